"""Bubble factors: what an all-in risks, over what it can win."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from typing import TypeAlias, TypeVar

from flint import fmpq

from icmsym.base.amounts import Amounts, ExactAmounts
from icmsym.base.errors import LimitError
from icmsym.poker.icm.bounds.intervals import BoundedQuotient, Interval, minus, over
from icmsym.poker.icm.budget import BOUNDS_BUDGET, EXACT_BUDGET, OnPartDone
from icmsym.poker.models.interface import GivesBounds, Situation, TournamentModel
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks
from icmsym.render.blocks import Table
from icmsym.render.result import Shown

from .player_tables import CellRows, numbered, table_of_rows
from .valuation import value_tables

MAX_PLAYERS = 100
_TITLES = (
    "Bubble factor of the row against the column:",
    "Break-even chance of an all-in:",
    "Risk premium (break-even less 50%):",
)

Value = TypeVar("Value")
Entry = TypeVar("Entry")
ByOpponent: TypeAlias = tuple[tuple[Entry | None, ...], ...]


@dataclass(frozen=True, repr=False)
class BubbleFactors(Shown):
    """Tables `[player][opponent]` for an all-in of the smaller stack; None where there is none.

    Attributes:
        factors: The equity that the player can lose, over the equity that the player can win.
        break_even: The chance of winning that leaves the player's equity as it is.
        risk_premium: How far that chance lies above 1/2.
        method: "exact", with Fractions, or "approximate", with Decimals.
    """

    factors: ByOpponent[Fraction | Decimal]
    break_even: ByOpponent[Fraction | Decimal]
    risk_premium: ByOpponent[Fraction | Decimal]
    method: str

    def _blocks(self) -> list[Table]:
        grids = self.factors, self.break_even, self.risk_premium
        return bubble_tables(numbered(len(self.factors)), grids)


def bubble_tables(
    names: Sequence[str], grids: Sequence[CellRows], *, fractions: bool = False
) -> list[Table]:
    """The factors, the break-even chances and the risk premiums."""
    return [
        table_of_rows(title, names, names, cells, fractions=fractions, percent=percent)
        for title, cells, percent in zip(_TITLES, grids, (False, True, True), strict=True)
    ]


def bubble_factors(
    stacks: Amounts, prizes: Amounts, *, model: str | Model = "icm", digits: int | None = None
) -> BubbleFactors:
    """For each player and opponent, the equity that an all-in can lose over what it can win.

    Args:
        stacks: Each player's chips.
        prizes: From first place down.
        model: The name of a built-in model, or a `Model` of your own.
        digits: The significant digits of a built-in model that cannot be exact; 15 by default.

    Returns:
        The factors, with the break-even chances and risk premiums that go with them.

    Raises:
        InputError: An amount is negative or unreadable, nobody has chips, or the model is unknown.
        LimitError: There are more than 100 players, or the table is too large for the model.

    >>> bubble = bubble_factors([1, 1, 1], [300, 300])
    >>> bubble.factors[0][1], bubble.break_even[0][1], bubble.risk_premium[0][1]
    (Fraction(2, 1), Fraction(2, 3), Fraction(1, 6))
    """
    situation = Situation(checked_stacks(stacks), checked_prizes(prizes))
    model = resolve_model(model, digits=digits)
    check_players(situation.stacks)
    if bubble_seconds(model, situation) > EXACT_BUDGET:
        raise model.too_costly(
            f"{situation.description} are too many for exact bubble factors with these stacks",
            "icmsym equity --bubble gives proven bounds, and icmsym.wager one all-in",
        )
    found = value_tables(_all_in_tables(situation.stacks), situation.prizes, model)

    def odds(now: fmpq, won: fmpq, lost: fmpq) -> tuple[Fraction | Decimal | None, ...]:
        loss, gain = now - lost, won - now
        swing = loss + gain
        pairs = (loss, gain), (loss, swing), ((loss - gain) / 2, swing)
        return tuple(found.quotient(*pair) for pair in pairs)

    factors, break_even, risk_premium = _grids(situation.stacks, found.tables, odds)
    return BubbleFactors(factors, break_even, risk_premium, found.method)


def bubble_bounds(
    model: GivesBounds, situation: Situation, digits: int, progress: OnPartDone
) -> tuple[ByOpponent[BoundedQuotient], ...]:
    def odds(now: Interval, won: Interval, lost: Interval) -> tuple[BoundedQuotient | None, ...]:
        loss, half = minus(now, lost), Fraction(1, 2)
        break_even = over(loss, minus(won, lost))
        premium = minus(break_even, (half, half)) if isinstance(break_even, tuple) else break_even
        return over(loss, minus(won, now)), break_even, premium

    all_ins = [Situation(table, situation.prizes) for table in _all_in_tables(situation.stacks)]
    return _grids(situation.stacks, model.bounds_of_each(all_ins, digits, progress), odds)


def check_players(stacks: ExactAmounts) -> None:
    if len(stacks) > MAX_PLAYERS:
        raise LimitError(
            f"bubble factors are given for at most {MAX_PLAYERS} players, not {len(stacks):,}"
        )


def bubble_seconds(model: TournamentModel, situation: Situation) -> float:
    """The divisions cost about as much again as the tables."""
    typical, tables = _typical_all_in(situation)
    return 2 * tables * model.seconds([typical])


def check_bubble_bounds(model: GivesBounds, situation: Situation, digits: int) -> None:
    typical, tables = _typical_all_in(situation)
    if tables * model.bounds_seconds(typical, digits) > BOUNDS_BUDGET:
        raise LimitError(
            f"bubble factors for {typical.description} are past the limit, even as bounds; "
            "ask for fewer digits"
        )


def _typical_all_in(situation: Situation) -> tuple[Situation, int]:
    """For estimates: the table after the shortest stack doubles up, and how many tables are due."""
    live = sorted(filter(None, situation.stacks))
    table = _after_all_in(tuple(live), 0, len(live) - 1)
    return Situation(table, situation.prizes), len(live) * (len(live) - 1) + 1


def _all_in_tables(stacks: ExactAmounts) -> Iterator[ExactAmounts]:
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


def _grids(
    stacks: ExactAmounts,
    values: Sequence[Sequence[Value]],
    odds: Callable[[Value, Value, Value], tuple[Entry | None, ...]],
) -> tuple[ByOpponent[Entry], ...]:
    """Three tables of `odds(now, won, lost)`, from the values of `_all_in_tables`."""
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
