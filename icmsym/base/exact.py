"""Exact numbers of any length: FLINT's while computing, Fractions for the user, and their text.

Python refuses to convert integers of more than 4,300 digits, and that limit belongs to the
importing program, so the conversions go through FLINT.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, log10
from numbers import Rational, Real
from typing import NamedTuple, cast

from flint import fmpq, fmpz

from .errors import InputError, LimitError, quoted

MAX_EXPONENT = 10_000
# Python prints integers of up to 4,300 digits, which is a little over this many bits.
_PRINTABLE_BITS = 14_000
_RATIO = re.compile(r"([+-]?)(\d+)\s*/\s*(\d+)", re.ASCII)
_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,9}))?", re.ASCII)


def to_fraction(value: object) -> Fraction:
    """Read any Python, NumPy or SymPy number. A float is the decimal that it prints as."""
    # A Fraction keeps the NumPy integers that it was made of, and those overflow.
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal | Real):
        return parse_fraction(str(value))
    raise InputError(f"{quoted(repr(value))} is not a number")


def parse_fraction(text: str) -> Fraction:
    """Read `12`, `-1/3`, `0.25` or `1e6`."""
    if ratio := _RATIO.fullmatch(text.strip()):
        sign, top, bottom = ratio.groups()
        if fmpz(bottom) == 0:
            raise InputError(f"{quoted(text)} divides by zero")
        value = Fraction(int(fmpz(top)), int(fmpz(bottom)))
    elif decimal := _DECIMAL.fullmatch(text.strip()):
        sign, whole, part, exponent = decimal.groups("")
        if abs(int(exponent or 0)) > MAX_EXPONENT:
            raise LimitError(f"{quoted(text)} has an exponent past the limit of {MAX_EXPONENT}")
        value = int(fmpz(whole + part)) * Fraction(10) ** (int(exponent or 0) - len(part))
    else:
        raise InputError(f"{quoted(text)} is not a number")
    return -value if sign == "-" else value


def fraction_text(value: Fraction | int) -> str:
    """`2269/2280` or `3`: the form that JSON output uses."""
    top = str(fmpz(value.numerator))
    return top if value.denominator == 1 else f"{top}/{fmpz(value.denominator)}"


def decimal_text(value: Fraction | int, places: int) -> str:
    """Rounded to so many places, halves away from zero."""
    scaled = (2 * abs(value.numerator) * 10**places // value.denominator + 1) // 2
    digits = fraction_text(scaled).rjust(places + 1, "0")
    sign = "-" if value.numerator < 0 and scaled else ""
    return sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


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


def of_any_length(value: Fraction) -> Fraction:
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
