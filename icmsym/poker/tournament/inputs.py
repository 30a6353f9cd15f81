"""Stacks and prizes as a Python caller gives them."""

import sys
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice

from icmsym.base.errors import InputError
from icmsym.base.exact import fraction_text, quoted
from icmsym.base.rationals import printable
from icmsym.readers.amounts import to_amount
from icmsym.readers.column import MAX_ENTRIES, check_count
from icmsym.readers.lists import split_list
from icmsym.readers.prizes import prizes_from_values

Amounts = tuple[Fraction, ...]


def listed(values: object, what: str, kind: str = "amounts") -> list[object]:
    """Any ordered collection, or one text such as `"5k,3k,2k"`."""
    if isinstance(values, str):
        return [*split_list(values, what)]
    if isinstance(values, Mapping | Set | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list of {kind}, not of type {type(values).__name__}")
    items = list(islice(values, MAX_ENTRIES + 1))
    check_count(len(items), f"the list of {what}")
    return items


def is_symbolic(value: object) -> bool:
    """Nothing can be a SymPy expression unless the caller has imported SymPy."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Expr) and not value.is_Number


def holding(value: object, what: str) -> Fraction:
    """One stack or prize."""
    if type(value) is not Fraction and is_symbolic(value):
        raise InputError(f"{what} is symbolic; only icmsym.equity takes symbols, under the ICM")
    amount = value if type(value) is Fraction else to_amount(value, what)
    if amount.numerator < 0:
        raise InputError(f"{what}: {quoted(fraction_text(amount))} is negative; give 0 or more")
    return printable(amount)


def checked_stacks(values: object) -> Amounts:
    stacks = tuple(holding(v, f"stack {i}") for i, v in enumerate(listed(values, "stacks"), 1))
    if not stacks:
        raise InputError("there are no stacks; give one for each player")
    if not any(stacks):
        raise InputError("all stacks are zero; at least one must be positive")
    return stacks


def checked_prizes(values: object) -> Amounts:
    """Prizes in percent are read as percentage points."""
    items = listed(values, "prizes")
    if any(isinstance(item, str) and "%" in item for item in items):
        return prizes_from_values(items).amounts
    return tuple(holding(item, f"prize {place}") for place, item in enumerate(items, 1))


def whole_number(value: object, what: str) -> int:
    number = to_amount(value, what)
    if number.denominator != 1 or number < 1:
        raise InputError(f"{what} must be a whole number, 1 or more")
    return int(number)
