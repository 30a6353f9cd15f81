"""Exact ICM equities and chances of places, by whichever algorithm is cheaper."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.poker.icm.budget import EXACT_BUDGET
from icmsym.poker.icm.field import Field

from .cost import counting_seconds, listing_seconds
from .counting import by_counting
from .listing import by_listing

Algorithm = Callable[[Field], dict[int, fmpq]]


class PricedAlgorithm(NamedTuple):
    seconds: float
    algorithm: Algorithm


def cheapest(field: Field) -> PricedAlgorithm:
    if not field.prizes:
        return PricedAlgorithm(2e-6 * len(field.chips), by_listing)
    # At a small table the estimates would take longer than the answer.
    if field.players <= 6 and max(field.total, *field.prizes) < 2**256:
        return PricedAlgorithm(2e-4 + 1e-6 * len(field.chips), by_listing)
    listing = PricedAlgorithm(listing_seconds(field), by_listing)
    counting = PricedAlgorithm(counting_seconds(field), by_counting)
    return listing if listing.seconds <= counting.seconds else counting


def exact_seconds(fields: Iterable[Field]) -> float:
    """For all of these together. The count stops once it is past the budget."""
    seconds = 0.0
    for field in fields:
        seconds += cheapest(field).seconds
        if seconds > EXACT_BUDGET:
            break
    return seconds


def exact_equities(field: Field, algorithm: Algorithm | None = None) -> tuple[fmpq, ...]:
    """However long it takes: ask for the seconds first."""
    least, unit = as_fmpq(field.least), as_fmpq(field.unit)
    if field.prizes:
        sums = (algorithm or cheapest(field).algorithm)(field)
        by_stack = {stack: value * (unit * stack) + least for stack, value in sums.items()}
    else:
        by_stack = dict.fromkeys(field.counts, least)
    return field.seated(by_stack, as_fmpq(field.busted_share))


def exact_places(stacks: ExactAmounts, count: int) -> tuple[ExactAmounts, ...]:
    """`[player][place]`, for the first so many places."""
    if exact_seconds(Field(stacks, prizes) for prizes in single_prizes(count)) > EXACT_BUDGET:
        raise LimitError(
            f"{len(stacks):,} players and {count:,} places are too many for exact arithmetic with "
            "these stacks; ask for fewer places, or bound one place with icmsym.equity_bounds"
        )
    columns = [exact_equities(Field(stacks, prizes)) for prizes in single_prizes(count)]
    return tuple(tuple(map(as_fraction, row)) for row in zip(*reversed(columns), strict=True))


def single_prizes(count: int) -> Iterator[ExactAmounts]:
    """The chance of a place is the equity when it alone pays 1. The dearest place comes first."""
    for place in reversed(range(count)):
        yield (Fraction(0),) * place + (Fraction(1),)
