"""The chance of each place."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from icmsym.base.amounts import ExactAmounts, whole_number
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fraction
from icmsym.poker.icm.exact.exact_icm import exact_equities, within_reach
from icmsym.poker.icm.field import Field
from icmsym.poker.models.interface import Model, is_icm, model_places, resolve_model
from icmsym.readers.arguments import checked_stacks


def place_chances(
    stacks: Iterable[object],
    *,
    places: int | None = None,
    model: str | Model = "icm",
    digits: int | None = None,
) -> tuple[tuple[Any, ...], ...]:
    """`[player][place]`, as Fractions: every place, or only the first so many `places`.

    >>> [str(chance) for chance in place_chances([50, 30, 20])[0]]
    ['1/2', '19/56', '9/56']
    """
    chips, model = checked_stacks(stacks), resolve_model(model, digits=digits)
    count = len(chips) if places is None else min(whole_number(places, "places"), len(chips))
    if not is_icm(model):
        found = model_places(model, chips)
        return tuple(tuple(map(found.labelled, row[:count])) for row in found.rows)
    if not places_within_reach(chips, count):
        raise LimitError(
            f"{len(chips):,} players and {count:,} places are too many for exact arithmetic with "
            "these stacks; ask for fewer places, or bound one place with icmsym.equity_bounds"
        )
    columns = (map(as_fraction, exact_equities(field)) for field in place_fields(chips, count))
    return tuple(zip(*reversed(list(columns)), strict=True))


def places_within_reach(stacks: ExactAmounts, count: int) -> bool:
    return within_reach(place_fields(stacks, count))


def place_fields(stacks: ExactAmounts, count: int) -> Iterator[Field]:
    """The chance of a place is the equity when it alone pays 1. The dearest comes first."""
    for place in reversed(range(count)):
        yield Field(stacks, [Fraction(0)] * place + [Fraction(1)])
