"""Bubble factors: what an all-in risks, over what it can win."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TypeAlias, TypeVar

from flint import fmpq

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError
from icmsym.poker.icm.exact.cost import BUDGET
from icmsym.poker.icm.exact.exact_icm import cheapest
from icmsym.poker.icm.field import Field
from icmsym.poker.models.interface import Model, is_icm, resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks
from icmsym.render.blocks import Table
from icmsym.render.result import Shown

from .equity_tables import bubble_tables, numbered
from .valuation import Number, value_tables

MAX_PLAYERS = 100

Value = TypeVar("Value")
Entry = TypeVar("Entry")
Grid: TypeAlias = tuple[tuple[Entry | None, ...], ...]


@dataclass(frozen=True, repr=False)
class BubbleFactors(Shown):
    """Tables `[player][opponent]` for an all-in of the smaller stack; None where there is none.

    `break_even` is the chance of winning that leaves the player's equity as it is, and
    `risk_premium` is how far that lies above 1/2. `method` is "exact" or "approximate".
    """

    factors: Grid[Number]
    break_even: Grid[Number]
    risk_premium: Grid[Number]
    method: str

    def _blocks(self) -> list[Table]:
        names = numbered(len(self.factors))
        return bubble_tables(names, self.factors, self.break_even, self.risk_premium)


def bubble_factors(
    stacks: Iterable[object],
    prizes: Iterable[object],
    *,
    model: str | Model = "icm",
    digits: int | None = None,
) -> BubbleFactors:
    """For each player and opponent, the equity that an all-in can lose over what it can win.

    >>> bubble = bubble_factors([1, 1, 1], [300, 300])
    >>> bubble.factors[0][1], bubble.break_even[0][1], bubble.risk_premium[0][1]
    (Fraction(2, 1), Fraction(2, 3), Fraction(1, 6))
    """
    chips, paid = checked_stacks(stacks), checked_prizes(prizes)
    model = resolve_model(model, digits=digits)
    check_players(chips)
    if is_icm(model) and not bubble_within_reach(chips, paid):
        raise LimitError(
            f"{Field(chips, paid).description} are too many for exact bubble factors with these "
            "stacks; icmsym equity --bubble gives proven bounds, and icmsym.wager one all-in"
        )
    found = value_tables(all_in_tables(chips), paid, model)

    def odds(now: fmpq, won: fmpq, lost: fmpq) -> tuple[Number | None, ...]:
        loss, gain = now - lost, won - now
        swing = loss + gain
        pairs = (loss, gain), (loss, swing), ((loss - gain) / 2, swing)
        return tuple(found.quotient(*pair) for pair in pairs)

    factors, break_even, risk_premium = grids(chips, found.tables, odds)
    return BubbleFactors(factors, break_even, risk_premium, found.method)


def check_players(stacks: ExactAmounts) -> None:
    if len(stacks) > MAX_PLAYERS:
        raise LimitError(
            f"bubble factors are given for at most {MAX_PLAYERS} players, not {len(stacks):,}"
        )


def bubble_within_reach(stacks: ExactAmounts, prizes: ExactAmounts) -> bool:
    """The divisions cost about as much again as the tables."""
    field, tables = typical_all_in(stacks, prizes)
    return 2 * tables * cheapest(field).seconds <= BUDGET


def typical_all_in(stacks: ExactAmounts, prizes: ExactAmounts) -> tuple[Field, int]:
    """For estimates: the table after the shortest stack doubles up, and how many tables are due."""
    live = sorted(filter(None, stacks))
    table = _after_all_in(tuple(live), 0, len(live) - 1)
    return Field(table, prizes), len(live) * (len(live) - 1) + 1


def all_in_tables(stacks: ExactAmounts) -> Iterator[ExactAmounts]:
    """The table as it is, then after each all-in. Those who are out already are left out."""
    live = tuple(filter(None, stacks))
    yield live
    for winner, loser in permutations(range(len(live)), 2):
        yield _after_all_in(live, winner, loser)


def _after_all_in(stacks: ExactAmounts, winner: int, loser: int) -> ExactAmounts:
    after, stake = list(stacks), min(stacks[winner], stacks[loser])
    after[winner] += stake
    after[loser] -= stake
    return tuple(after)


def grids(
    stacks: ExactAmounts,
    values: Sequence[Sequence[Value]],
    odds: Callable[[Value, Value, Value], tuple[Entry | None, ...]],
) -> tuple[Grid[Entry], ...]:
    """Three tables of `odds(now, won, lost)`, from the values of `all_in_tables`."""
    seats = [seat for seat, stack in enumerate(stacks) if stack]
    after = dict(zip(permutations(range(len(seats)), 2), values[1:], strict=True))
    cells = {
        (seats[i], seats[j]): odds(values[0][i], after[i, j][i], after[j, i][i]) for i, j in after
    }
    everyone = range(len(stacks))
    return tuple(
        tuple(tuple(cells.get((i, j), [None] * 3)[part] for j in everyone) for i in everyone)
        for part in range(3)
    )
