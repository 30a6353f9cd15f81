"""Big rationals: FLINT's while computing, and Fractions for the user."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, cast

from flint import fmpq, fmpz

from ..exact import fraction_text

# Python prints integers of up to 4,300 digits, which is a little over this many bits.
_PRINTABLE_BITS = 14_000


class LongFraction(Fraction):
    """A Fraction that prints although its digits are past the interpreter's limit."""

    __slots__ = ()

    def __str__(self) -> str:
        return fraction_text(self)

    def __repr__(self) -> str:
        return f"Fraction({fmpz(self.numerator)}, {fmpz(self.denominator)})"

    def __format__(self, spec: str, /) -> str:
        return super().__format__(spec) if spec else str(self)


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction copies a Rational as it stands, where two integers would cost a quadratic gcd."""

    numerator: int
    denominator: int


def as_fraction(value: fmpq) -> Fraction:
    kind = LongFraction if value.height_bits() > _PRINTABLE_BITS else Fraction
    return kind(cast(Fraction, _LowestTerms(int(value.p), int(value.q))))


def printable(value: Fraction | Decimal) -> Fraction | Decimal:
    return as_fraction(as_fmpq(value)) if isinstance(value, Fraction) else value


def as_fmpq(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def pairwise_sum(terms: Sequence[fmpq]) -> fmpq:
    """Adding in a tree keeps most of the additions small."""
    if len(terms) < 4:
        return sum(terms[1:], terms[0]) if terms else fmpq()
    middle = len(terms) // 2
    return pairwise_sum(terms[:middle]) + pairwise_sum(terms[middle:])
