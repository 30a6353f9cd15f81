"""One amount as people write it: `5000`, `5k`, `$1,250.50`, `5.000,00`, `1/3`, `30%`."""

import re
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import parse_fraction, quoted, to_fraction

MAX_LENGTH = 100_000
MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6}
CURRENCY = r"(?:US|CA?|AU?|NZ|HK|R|T)?\$|[€£¥₹₽₩₱₺]|USD|EUR|GBP|CAD|AUD|CHF|BRL|INR|SEK|JPY"
UNIT = rf"{CURRENCY}|%|BBs?|chips?"

_LOOKALIKES = str.maketrans("\u2212\u2013\u2019\u00a0\u202f\u2009", "--'   ")
# Most cells of a large field are like this, and are read many times faster for it.
_PLAIN = re.compile("[0-9]{1,30}")
_AMOUNT = re.compile(
    rf"(?P<sign>[+-]?)(?:(?P<before>{CURRENCY}) *(?P<late_sign>[+-]?))?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'_]| (?=[0-9]))*)"
    r"(?:(?P<exponent>e[+-]?[0-9]{1,9})| ?/ ?(?P<divisor>[0-9]+))?"
    rf" ?(?P<multiplier>[km]?) ?(?P<after>{UNIT})?",
    re.IGNORECASE | re.ASCII,
)
# Digits by their decimal mark. Groups are of three, or of two as in 1,00,000.
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{group} '_])(?:\d{{3}}(?P=gap))*\d{{3}}"
        rf"|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}})(?:[{mark}](?P<part>\d*))?"
    )
    for mark, group in (".,", ",.")
}


class Amount(NamedTuple):
    """`values` has the value under each decimal mark that fits: `3.000` is 3 or 3000."""

    values: dict[str, Fraction]
    unit: str


def is_amount(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) or _match(text))


def _match(text: str) -> re.Match[str] | None:
    found = _AMOUNT.fullmatch(text.translate(_LOOKALIKES).strip())
    if not found or (found["sign"] and found["late_sign"]):
        return None
    return found if any(form.fullmatch(found["digits"]) for form in _DIGITS.values()) else None


def read_amount(text: str, what: str) -> Amount:
    """Every reading of the text. `what` opens the message if there is none."""
    if _PLAIN.fullmatch(text):
        return Amount(dict.fromkeys(_DIGITS, Fraction(int(text))), "")
    if len(text) > MAX_LENGTH:
        raise LimitError(f"{what}: a number is longer than the limit of {MAX_LENGTH:,} characters")
    if not (found := _match(text)):
        cause = f"{quoted(text)} is not a number" if text.strip() else "the number is missing"
        raise InputError(f"{what}: {cause}; write it like 5000, 2.5k or 1/3")
    unit = (found["before"] or found["after"] or "").upper().rstrip("S")
    values = {}
    for mark, form in _DIGITS.items():
        digits = form.fullmatch(found["digits"])
        if digits and not (digits["gap"] and (unit == "%" or found["exponent"])):
            plain = re.sub(r"\D", "", digits["whole"]) + "." + (digits["part"] or "")
            values[mark] = _scaled(plain, found, what)
    if not values:
        raise InputError(f"{what}: {quoted(text)} is not a number; leave out its separators")
    return Amount(values, "" if unit == "CHIP" else unit)


def _scaled(digits: str, found: re.Match[str], what: str) -> Fraction:
    value = _exactly(digits + (found["exponent"] or ""), what)
    divisor = _exactly(found["divisor"], what) if found["divisor"] else 1
    if not divisor:
        raise InputError(f"{what}: {quoted(found[0])} divides by zero")
    sign = -1 if "-" in (found["sign"], found["late_sign"]) else 1
    return value * (sign * MULTIPLIERS[found["multiplier"].lower()]) / divisor


def _exactly(value: object, what: str) -> Fraction:
    try:
        return parse_fraction(value) if isinstance(value, str) else to_fraction(value)
    except InputError as error:
        raise type(error)(f"{what}: {error}") from None


def with_unit(text: str, what: str) -> tuple[Fraction, str]:
    """Outside a file, a dot is a decimal point and a comma groups thousands."""
    values, unit = read_amount(text, what)
    if "." not in values:
        raise InputError(
            f"{what}: {quoted(text)} is not a number here, where a dot is the decimal point "
            "and a comma groups thousands"
        )
    return values["."], unit


def parse_amount(text: str, what: str) -> Fraction:
    """One amount from the command line, of either sign.

    A percentage is refused, since its meaning depends on the place: see `to_chance` for a
    probability and `prizes.prizes_from_values` for prizes.

    >>> parse_amount("-2.5k", "--bet")
    Fraction(-2500, 1)
    """
    value, unit = with_unit(text, what)
    if unit == "%":
        raise InputError(f"{what}: {quoted(text)} is a percentage; give the amount itself")
    return value


def to_amount(value: object, what: str) -> Fraction:
    """Any Python, NumPy or SymPy number, or text as `parse_amount` reads it."""
    return parse_amount(value, what) if isinstance(value, str) else _exactly(value, what)


def to_chance(value: object, what: str) -> Fraction:
    """As `to_amount`, but `25%` is 1/4. The caller checks the range."""
    if not isinstance(value, str):
        return _exactly(value, what)
    number, unit = with_unit(value, what)
    return number / 100 if unit == "%" else number
