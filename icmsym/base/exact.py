"""Exact numbers, from and to text of any length.

Python refuses to convert integers of more than 4,300 digits, and that limit belongs to the
importing program, so the conversions go through FLINT.
"""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from flint import fmpz

from .errors import InputError, LimitError

MAX_EXPONENT = 10_000
_RATIO = re.compile(r"([+-]?)(\d+)\s*/\s*(\d+)", re.ASCII)
_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,9}))?", re.ASCII)


def to_fraction(value: object) -> Fraction:
    """Read any Python, NumPy or SymPy number. A float is the decimal that it prints as."""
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
    scaled = int(abs(value) * 10**places + Fraction(1, 2))
    digits = fraction_text(scaled).rjust(places + 1, "0")
    sign = "-" if value < 0 and scaled else ""
    return sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quoted(text: str, limit: int = 40) -> str:
    """Users' text as it goes into a message: short, and in quotes."""
    return f'"{shortened(text, limit)}"'
