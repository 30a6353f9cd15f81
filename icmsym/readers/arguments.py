"""Stacks and prizes as a Python caller gives them."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice

from icmsym.base.amounts import ExactAmounts, check_units, holding
from icmsym.base.errors import InputError

from .column import MAX_ENTRIES, check_count
from .lists import split_list
from .prizes import prizes_from_values


def listed(
    values: object, what: str, kind: str = "amounts", *, count: int | None = None
) -> list[object]:
    """Any ordered collection, or one text such as `"5k,3k,2k"`. See `split_list` for `count`."""
    if isinstance(values, str):
        return [*split_list(values, what, count)]
    if isinstance(values, Mapping | Set | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list of {kind}, not of type {type(values).__name__}")
    items = list(islice(values, MAX_ENTRIES + 1))
    check_count(len(items), f"the list of {what}")
    return items


def numbered(values: Iterable[object], noun: str) -> list[tuple[str, object]]:
    """Each value after its name in a message, as `check_units` takes them."""
    return [(f"{noun} {number}", value) for number, value in enumerate(values, 1)]


def checked_stacks(values: object) -> ExactAmounts:
    stacks = _holdings(listed(values, "stacks"), "stack")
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
    return _holdings(items, "prize")


def _holdings(values: list[object], noun: str) -> ExactAmounts:
    named = numbered(values, noun)
    amounts = tuple(holding(value, what) for what, value in named)
    check_units(named)
    return amounts
