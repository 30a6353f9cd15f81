"""One amount as people write it: `5000`, `5k`, `$1,250.50`, `5.000,00`, `1/3`, `30%`.

Every argument and every cell of a file is read here. Text is never evaluated.
"""

import re
import sys
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, SupportsFloat, TypeAlias

from .errors import InputError, LimitError, quoted
from .exact import LongFraction, fraction_text, of_any_length, to_fraction

if TYPE_CHECKING:
    from sympy import Expr


class Expression(Protocol):
    """A SymPy expression, named by its shape because SymPy is slow to import and has no types."""

    @property
    def free_symbols(self) -> Iterable[object]: ...


Amount: TypeAlias = int | float | Fraction | Decimal | SupportsFloat | str
"""A Python, NumPy or SymPy number, or its text: `5000`, `"2.5k"`, `"1/3"`. It is read exactly."""
Amounts: TypeAlias = Iterable[Amount] | str
"""Amounts in order: a list, a tuple, a NumPy array, or one line such as `"5k,3k,2k"`."""
SymbolicAmount: TypeAlias = Amount | Expression
"""An amount, or a SymPy expression."""
SymbolicAmounts: TypeAlias = Iterable[SymbolicAmount] | str
"""Amounts in order, among which SymPy expressions may be."""
ExactAmounts: TypeAlias = tuple[Fraction, ...]

MAX_LENGTH = 100_000
MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6}
CURRENCY = r"(?:US|CA?|AU?|NZ|HK|R|T)?\$|[€£¥₹₽₩₱₺]|USD|EUR|GBP|CAD|AUD|CHF|BRL|INR|SEK|JPY"
UNIT = rf"{CURRENCY}|%|BBs?|chips?"
BIG_BLINDS, PERCENT = "BB", "%"
_SYNONYMS = {"EUR": "€", "GBP": "£", "USD": "$", "US$": "$", "CHIP": "chips"}

_LOOKALIKES = str.maketrans("\u2212\u2013\u2019\u00a0\u202f\u2009", "--'   ")
_LOOKALIKES |= {ord(plain) + 0xFEE0: ord(plain) for plain in "0123456789.,%$"}  # Full width.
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


class Readings(NamedTuple):
    """`values` has the value under each decimal mark that fits: `3.000` is 3 or 3000."""

    values: dict[str, Fraction]
    unit: str


class Measured(LongFraction):
    """An amount that remembers the unit in which it was read. Arithmetic gives plain Fractions."""

    unit = ""

    def __reduce__(self) -> tuple[Any, ...]:
        return Measured, (self.numerator, self.denominator), {"unit": self.unit}

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self


def measured(value: Fraction, unit: str) -> Fraction:
    if not unit:
        return value
    amount = Measured(value)
    amount.unit = unit
    return amount


def unit_of(value: object) -> str:
    """`BB`, `%`, `chips` or a currency; empty for a bare number, and for what is no amount.

    >>> unit_of("10 bb"), unit_of("5 EUR"), unit_of(10)
    ('BB', '€', '')
    """
    if isinstance(value, str):
        return _unit(found) if (found := _match(value)) else ""
    return value.unit if isinstance(value, Measured) else ""


def _unit(found: re.Match[str]) -> str:
    unit = (found["before"] or found["after"] or "").upper().rstrip("S")
    return _SYNONYMS.get(unit, unit)


def check_units(amounts: Iterable[tuple[str, object]]) -> None:
    """Amounts that are combined, each after its name in a message, must be in one unit.

    A bare number may be chips or money, but not big blinds or a share. Zero needs no unit.
    """
    units = [(what, value, unit_of(value)) for what, value in amounts]
    marked = (item for item in units if item[2] and _needs_unit(item[1]))
    _, first, unit = next(marked, ("", None, ""))
    for what, value, other in units:
        if other != unit and (other or unit in (BIG_BLINDS, PERCENT)) and _needs_unit(value):
            raise InputError(
                f"{what}: {_shown(value)} and {_shown(first)} are in different units; "
                "write them all in one"
            )


def _needs_unit(value: object) -> bool:
    """A name or a symbol takes the unit of the rest."""
    if isinstance(value, str):
        return bool((found := _match(value)) and re.search("[1-9]", found["digits"]))
    return isinstance(value, Number) and bool(value)


def is_amount(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) or _match(text))


def _match(text: str) -> re.Match[str] | None:
    found = _AMOUNT.fullmatch(text.translate(_LOOKALIKES).strip())
    if not found or (found["sign"] and found["late_sign"]):
        return None
    return found if any(form.fullmatch(found["digits"]) for form in _DIGITS.values()) else None


def readings_of(text: str, what: str) -> Readings:
    """Every reading of the text. `what` opens the message if there is none."""
    if _PLAIN.fullmatch(text):
        return Readings(dict.fromkeys(_DIGITS, Fraction(int(text))), "")
    if len(text) > MAX_LENGTH:
        raise LimitError(f"{what}: a number is longer than the limit of {MAX_LENGTH:,} characters")
    if not (found := _match(text)):
        cause = f"{quoted(text)} is not a number" if text.strip() else "the number is missing"
        raise InputError(f"{what}: {cause}; write it like 5000, 2.5k or 1/3")
    _check_is_one_amount(found, what)
    unit, values = _unit(found), {}
    for mark, form in _DIGITS.items():
        digits = form.fullmatch(found["digits"])
        if digits and not (digits["gap"] and (unit == "%" or found["exponent"])):
            plain = re.sub(r"\D", "", digits["whole"]) + "." + (digits["part"] or "")
            values[mark] = _scaled(plain, found, what)
    if not values:
        raise InputError(f"{what}: {quoted(text)} is not a number; leave out its separators")
    return Readings(values, unit)


def _check_is_one_amount(found: re.Match[str], what: str) -> None:
    """`1,840 / 46` and `4500/45bb` give a stack in two units, and `$10bb` cannot be in both."""
    after = (found["after"] or "").upper().rstrip("S")
    if found["before"] and after in (BIG_BLINDS, PERCENT):
        raise InputError(f"{what}: {quoted(found[0])} has two units; keep one")
    if not found["divisor"]:
        return
    is_grouped = re.search(r"[, '_]|\.\d{3}(?!\d)", found["digits"])
    is_improper = Decimal(re.sub(r"\D", "", found["digits"])) > Decimal(found["divisor"])
    if is_grouped or found["multiplier"] or (after == BIG_BLINDS and is_improper):
        raise InputError(
            f"{what}: {quoted(found[0])} may be a fraction or two amounts; "
            "give one amount, as a decimal or as a plain fraction like 1000/3"
        )


def _scaled(digits: str, found: re.Match[str], what: str) -> Fraction:
    value = _exactly(digits + (found["exponent"] or ""), what)
    divisor = _exactly(found["divisor"], what) if found["divisor"] else 1
    if not divisor:
        raise InputError(f"{what}: {quoted(found[0])} divides by zero")
    sign = -1 if "-" in (found["sign"], found["late_sign"]) else 1
    return value * (sign * MULTIPLIERS[found["multiplier"].lower()]) / divisor


def _exactly(value: object, what: str) -> Fraction:
    try:
        return to_fraction(value)
    except InputError as error:
        raise type(error)(f"{what}: {error}") from None


def with_unit(text: str, what: str) -> tuple[Fraction, str]:
    """Outside a file, a dot is a decimal point and a comma groups thousands."""
    values, unit = readings_of("/".join(map(str.strip, text.split("/", 1))), what)
    if "." not in values:
        raise InputError(
            f"{what}: {quoted(text)} is not a number here, where a dot is the decimal point "
            "and a comma groups thousands"
        )
    return values["."], unit


def to_amount(value: object, what: str) -> Fraction:
    """Any Python, NumPy or SymPy number, or its text, of either sign.

    A percentage is refused, since its meaning depends on the place: see `to_chance`.

    >>> to_amount("-2.5k", "--bet")
    Fraction(-2500, 1)
    """
    if not isinstance(value, str):
        return _exactly(value, what)
    number, unit = with_unit(value, what)
    if unit == "%":
        raise InputError(f"{what}: {quoted(value)} is a percentage; give the amount itself")
    return number


def to_chance(value: object, what: str) -> Fraction:
    """As `to_amount`, but `25%` is 1/4. The caller checks the range."""
    if not isinstance(value, str):
        return _exactly(value, what)
    number, unit = with_unit(value, what)
    return number / 100 if unit == "%" else number


def whole_number(value: object, what: str) -> int:
    number = to_amount(value, what)
    if number.denominator != 1 or number < 1:
        raise InputError(f"{what} must be a whole number, 1 or more")
    return int(number)


def holding(value: object, what: str) -> Fraction:
    """One stack or prize: a number, 0 or more."""
    if is_symbolic(value):
        raise InputError(
            f"{what} is symbolic; only icmsym.equity, place_chances, wager and bubble_factors "
            "take symbols, under the ICM"
        )
    amount = to_amount(value, what)
    if amount.numerator < 0:
        raise InputError(f"{what}: {_shown(amount)} is negative; give 0 or more")
    return of_any_length(amount)


def is_symbolic(value: object) -> bool:
    """Nothing can be a SymPy expression unless the caller has imported SymPy."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Expr) and not value.is_Number


def to_expression(
    value: object, what: str = "an amount", read: Callable[[object, str], Fraction] = to_amount
) -> "Expr":
    """An expression with its floats made exact, or else the number that `read` finds."""
    from sympy import Expr, Float, Rational, S

    if isinstance(value, Expr) and not isinstance(value, Float) and value is not S.NaN:
        return value.xreplace({n: to_expression(n, what) for n in value.atoms(Float)})
    number = read(value, what)
    return Rational(number.numerator, number.denominator)


def read_stake(value: object, what: str) -> Any:
    """A Fraction or a real expression that is not negative."""
    stake = _real(value, what) if is_symbolic(value) else to_amount(value, what)
    if is_negative(stake):
        raise InputError(f"{what}, {_shown(stake)}, is negative; give 0 or more")
    return stake


def read_chance(value: object, what: str) -> Any:
    """A Fraction or a real expression that is not outside [0, 1]."""
    chance = _real(value, what) if is_symbolic(value) else to_chance(value, what)
    if is_negative(chance) or is_negative(1 - chance):
        raise InputError(
            f"{what}, {_shown(chance)}, is outside [0, 1]; give a chance such as 1/2, 0.3 or 30%"
        )
    return chance


def _real(value: object, what: str) -> "Expr":
    expression = to_expression(value, what)
    if expression.is_real is False:
        raise InputError(f"{what}, {_shown(expression)}, is not a real number")
    return expression


def is_negative(value: Any) -> bool:
    """A symbol counts only if its assumptions make it so."""
    return value < 0 if isinstance(value, Fraction) else bool(value.is_negative)


def _shown(value: object) -> str:
    if isinstance(value, Fraction):
        return quoted(f"{fraction_text(value)} {unit_of(value)}".strip())
    return quoted(fraction_text(value) if type(value) is int else str(value))
