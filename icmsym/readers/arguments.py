"""Stacks and prizes as a Python caller gives them."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice

from icmsym.base.amounts import ExactAmounts, holding
from icmsym.base.errors import InputError

from .column import MAX_ENTRIES, check_count
from .lists import split_list
from .prizes import prizes_from_values


def listed(values: object, what: str, kind: str = "amounts") -> list[object]:
    """Any ordered collection, or one text such as `"5k,3k,2k"`."""
    if isinstance(values, str):
        return [*split_list(values, what)]
    if isinstance(values, Mapping | Set | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list of {kind}, not of type {type(values).__name__}")
    items = list(islice(values, MAX_ENTRIES + 1))
    check_count(len(items), f"the list of {what}")
    return items


def checked_stacks(values: object) -> ExactAmounts:
    stacks = tuple(holding(v, f"stack {i}") for i, v in enumerate(listed(values, "stacks"), 1))
    if not stacks:
        raise InputError("there are no stacks; give one for each player")
    if not any(stacks):
        raise InputError("all stacks are zero; at least one must be positive")
    return stacks


def checked_prizes(values: object) -> ExactAmounts:
    """Prizes in percent are read as percentage points."""
    items = listed(values, "prizes")
    if any(isinstance(item, str) and "%" in item for item in items):
        return prizes_from_values(items).amounts
    return tuple(holding(item, f"prize {place}") for place, item in enumerate(items, 1))
