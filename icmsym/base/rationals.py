"""Big rationals: FLINT's while computing, and Fractions for the user."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10
from numbers import Rational
from typing import NamedTuple, cast

from flint import fmpq, fmpz

from .exact import fraction_text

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


def printable(value: Fraction) -> Fraction:
    long = max(value.numerator.bit_length(), value.denominator.bit_length()) > _PRINTABLE_BITS
    return LongFraction(value) if long else value


def as_fmpq(value: Fraction | int) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def pairwise_sum(terms: Sequence[fmpq]) -> fmpq:
    """Adding in a tree keeps most of the additions small."""
    if len(terms) < 4:
        return sum(terms[1:], terms[0]) if terms else fmpq()
    middle = len(terms) // 2
    return pairwise_sum(terms[:middle]) + pairwise_sum(terms[middle:])


def magnitude(value: Fraction) -> int:
    """The power of ten of the leading digit; 0 for zero.

    >>> [magnitude(Fraction(text)) for text in ("1000", "999.9", "-0.05")]
    [3, 2, -2]
    """
    if not value:
        return 0
    top, bottom = abs(value.numerator), value.denominator
    power = floor((top.bit_length() - bottom.bit_length() + 1) * log10(2)) + 1
    while top * 10 ** max(-power, 0) < bottom * 10 ** max(power, 0):
        power -= 1
    return power
