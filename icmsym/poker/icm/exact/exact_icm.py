"""Exact ICM equity, by whichever algorithm is cheaper."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flint import fmpq

from icmsym.base.exact import as_fmpq
from icmsym.poker.icm.field import Field

from .cost import BUDGET, counting_seconds, listing_seconds
from .counting import by_counting
from .listing import by_listing

Algorithm = Callable[[Field], dict[int, fmpq]]


class Choice(NamedTuple):
    seconds: float
    algorithm: Algorithm


def cheapest(field: Field) -> Choice:
    if not field.prizes:
        return Choice(2e-6 * len(field.chips), by_listing)
    # At a small table the estimates would take longer than the answer.
    if field.players <= 6 and max(field.total, *field.prizes) < 2**256:
        return Choice(2e-4 + 1e-6 * len(field.chips), by_listing)
    listing, counting = listing_seconds(field), counting_seconds(field)
    return Choice(listing, by_listing) if listing <= counting else Choice(counting, by_counting)


def within_reach(fields: Iterable[Field]) -> bool:
    """Whether all of these together fit the budget. It stops at the first that does not."""
    seconds = 0.0
    for field in fields:
        seconds += cheapest(field).seconds
        if seconds > BUDGET:
            return False
    return True


def exact_equities(field: Field, algorithm: Algorithm | None = None) -> tuple[fmpq, ...]:
    """However long it takes: ask `within_reach` first."""
    least, unit = as_fmpq(field.least), as_fmpq(field.unit)
    if field.prizes:
        sums = (algorithm or cheapest(field).algorithm)(field)
        by_stack = {stack: value * (unit * stack) + least for stack, value in sums.items()}
    else:
        by_stack = dict.fromkeys(field.counts, least)
    return field.seated(by_stack, as_fmpq(field.busted_share))
