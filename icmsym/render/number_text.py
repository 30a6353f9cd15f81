"""Equities and chances as decimals. Bounds round outward, and nothing but zero prints as zero."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import TypeAlias

from icmsym.base.exact import decimal_text, fraction_text, magnitude

# An exact value, an approximate one, bounds, a word, or no value at all.
Cell: TypeAlias = Fraction | Decimal | tuple[Fraction, Fraction] | str | None

SHOWN_DIGITS = 6
_SMALLEST_PLAIN = -7
# In characters: a fraction beside its decimal, and one that stands alone.
_LONGEST_FRACTION, _LONGEST_ALONE = 20, 25
_MOST_PLACES = 30


def column_places(values: Iterable[Fraction | Decimal], digits: int | None = None) -> int:
    """The decimal places that give the largest value so many digits, and cents at least."""
    largest = max((magnitude(Fraction(value)) for value in values if value), default=0)
    return max((digits or SHOWN_DIGITS) - 1 - largest, 2)


def rounded(value: Fraction | Decimal, places: int) -> str:
    """An approximate value is not padded with zeros that it may not have.

    >>> rounded(Fraction(2, 3), 4), rounded(Fraction(-2, 3 * 10**9), 4), rounded(Decimal("0.7"), 4)
    ('0.6667', '-6.7e-10', '0.7')
    """
    exact, last = Fraction(value), _last_digit(value, -places)
    if not exact:
        return decimal_text(0, max(-last, 0))
    if abs(exact.numerator) * 10**places * 2 < exact.denominator:
        power = magnitude(exact)
        return _scientific(exact, power, min(power - _last_digit(value, power - 1), 1))
    return decimal_text(exact, max(min(places, -last), 0))


def _last_digit(value: Fraction | Decimal, otherwise: int) -> int:
    return int(value.as_tuple().exponent) if isinstance(value, Decimal) else otherwise


def outward(low: Fraction, high: Fraction, digits: int) -> tuple[str, str]:
    """Decimals of so many significant digits, at or below `low` and at or above `high`.

    >>> outward(Fraction(2, 3), Fraction(2, 3), 3)
    ('0.666', '0.667')
    """
    power = magnitude(max(abs(low), abs(high)))
    unit = Fraction(10) ** (power - digits + 1)
    ends = floor(low / unit) * unit, ceil(high / unit) * unit
    if power < _SMALLEST_PLAIN:
        return _scientific(ends[0], power, digits - 1), _scientific(ends[1], power, digits - 1)
    places = max(digits - 1 - power, 0)
    return decimal_text(ends[0], places), decimal_text(ends[1], places)


def _scientific(value: Fraction, power: int, places: int) -> str:
    return f"{decimal_text(value / Fraction(10) ** power, places)}e{power}" if value else "0"


def cell_text(cell: Cell, places: int, *, percent: bool = False) -> str:
    if cell is None or isinstance(cell, str):
        return cell or "-"
    scale, sign = (100, "%") if percent else (1, "")
    if isinstance(cell, tuple) and cell[0] == cell[1] and cell[0].denominator == 1:
        return fraction_text(cell[0] * scale) + sign
    if isinstance(cell, tuple):
        return "..".join(outward(cell[0] * scale, cell[1] * scale, places + 2)) + sign
    if isinstance(cell, Decimal):
        negative, digits, exponent = cell.as_tuple()
        return rounded(Decimal((negative, digits, int(exponent) + 2 * percent)), places) + sign
    return rounded(cell * scale, places) + sign


def amount_text(amount: Fraction) -> str:
    """A stack as it was probably typed: `5000`, `12.5` or `1/3`."""
    if 10**20 % amount.denominator or amount.denominator == 1:
        return fraction_text(amount)
    return decimal_text(amount, 20).rstrip("0")


def json_value(cell: Cell) -> object:
    """An approximate value is a decimal string; `print_json` writes the Fractions."""
    return f"{cell:f}" if isinstance(cell, Decimal) else cell


def decimal(value: Fraction) -> str:
    """Four places, or as many more as it takes to tell the value from a whole number."""
    places, distance = 4, abs(value - round(value))
    while distance and distance * 10**places < 10 and places < _MOST_PLACES:
        places += 1
    return rounded(value, places)


def brief(value: Fraction) -> str:
    """`3`, `2/3 (0.6667)`, or the decimal alone where the fraction is too long to read."""
    exact = fraction_text(value)
    if value.denominator == 1:
        return exact
    return f"{exact} ({decimal(value)})" if len(exact) <= _LONGEST_FRACTION else decimal(value)


def exact_or_about(value: Fraction | Decimal, places: int) -> str:
    """`2/3`, or `about 0.6667` where the value is approximate or its fraction is too long."""
    if isinstance(value, Fraction) and len(exact := fraction_text(value)) <= _LONGEST_ALONE:
        return exact
    return f"about {rounded(value, places)}"
