"""Proven bounds on the chances of each place and on bubble factors."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Final, Literal, TypeAlias

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError
from icmsym.poker.icm.field import Field
from icmsym.poker.tournament.bubble import Grid, all_in_tables, grids, typical_all_in
from icmsym.poker.tournament.places import place_fields

from .bounds import Interval, bounds_seconds, field_bounds
from .integration import BOUNDS_BUDGET, Progress

# Bounds on a gain that hold zero cannot show whether there is a quotient at all.
UNKNOWN: Final = "unknown"
Quotient: TypeAlias = Interval | Literal["unknown"]

MAX_CHANCES = 500_000


def places_seconds(stacks: ExactAmounts, count: int, digits: int) -> float:
    if count * len(stacks) > MAX_CHANCES:
        return float("inf")
    live = sum(map(bool, stacks))
    return count * bounds_seconds(next(place_fields(stacks, min(count, live))), digits)


def check_places(stacks: ExactAmounts, count: int, digits: int) -> None:
    if places_seconds(stacks, count, digits) > BOUNDS_BUDGET:
        raise LimitError(
            f"the chances of {count:,} places for {len(stacks):,} players are past the limit, even "
            "as bounds; for one place, give prizes that pay 1 there and 0 elsewhere"
        )


def place_bounds(
    stacks: ExactAmounts, count: int, digits: int, progress: Progress
) -> tuple[tuple[Interval, ...], ...]:
    columns = _each(place_fields(stacks, count), count, digits, progress)
    return tuple(zip(*reversed(columns), strict=True))


def check_bubble(stacks: ExactAmounts, prizes: ExactAmounts, digits: int) -> None:
    field, tables = typical_all_in(stacks, prizes)
    if tables * bounds_seconds(field, digits) > BOUNDS_BUDGET:
        raise LimitError(
            f"bubble factors for {field.description} are past the limit, even as bounds; "
            "ask for fewer digits"
        )


def bubble_bounds(
    stacks: ExactAmounts, prizes: ExactAmounts, digits: int, progress: Progress
) -> tuple[Grid[Quotient], ...]:
    fields = [Field(table, prizes) for table in all_in_tables(stacks)]
    return grids(stacks, _each(fields, len(fields), digits, progress), _odds)


def _each(
    fields: Iterable[Field], count: int, digits: int, progress: Progress
) -> list[tuple[Interval, ...]]:
    results = []
    for field in fields:
        results.append(field_bounds(field, digits))
        progress(len(results) / count)
    return results


def _odds(now: Interval, won: Interval, lost: Interval) -> tuple[Quotient | None, ...]:
    loss, half = _minus(now, lost), Fraction(1, 2)
    break_even = _over(loss, _minus(won, lost))
    premium = _minus(break_even, (half, half)) if isinstance(break_even, tuple) else break_even
    return _over(loss, _minus(won, now)), break_even, premium


def _minus(first: Interval, second: Interval) -> Interval:
    return first[0] - second[1], first[1] - second[0]


def _over(top: Interval, bottom: Interval) -> Quotient | None:
    if bottom[0] <= 0 <= bottom[1]:
        return UNKNOWN if any(bottom) else None
    corners = [above / below for above in top for below in bottom]
    return min(corners), max(corners)
