"""Bubble factors: what an all-in risks, over what it can win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import chain, permutations
from typing import TYPE_CHECKING, TypeAlias, TypeVar, overload

from flint import fmpq

from icmsym.base.amounts import Amounts, ExactAmounts, SymbolicAmounts, is_symbolic
from icmsym.base.errors import LimitError
from icmsym.poker.icm.bounds.intervals import BoundedQuotient, Interval, minus, over
from icmsym.poker.icm.budget import BOUNDS_BUDGET, EXACT_BUDGET, OnPartDone
from icmsym.poker.icm.field import AfterAllIns, after_all_in
from icmsym.poker.models.interface import GivesBounds, Situation, TakesSymbols, TournamentModel
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed
from icmsym.render.blocks import Table
from icmsym.render.result import Shown

from .player_tables import CellRows, numbered, table_of_rows
from .valuation import value_tables

if TYPE_CHECKING:
    from .symbolic_results import SymbolicBubbleFactors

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


@overload
def bubble_factors(  # type: ignore[overload-overlap]
    stacks: Amounts, prizes: Amounts, *, model: str | Model = ..., digits: int | None = ...
) -> BubbleFactors: ...
@overload
def bubble_factors(
    stacks: SymbolicAmounts,
    prizes: SymbolicAmounts,
    *,
    model: str | Model = ...,
    digits: int | None = ...,
) -> "SymbolicBubbleFactors": ...
def bubble_factors(
    stacks: SymbolicAmounts,
    prizes: SymbolicAmounts,
    *,
    model: str | Model = "icm",
    digits: int | None = None,
) -> "BubbleFactors | SymbolicBubbleFactors":
    """For each player and opponent, the equity that an all-in can lose over what it can win.

    Args:
        stacks: Each player's chips.
        prizes: From first place down.
        model: The name of a built-in model, or a `Model` of your own.
        digits: The significant digits of a built-in model that cannot be exact; 15 by default.

    Returns:
        The factors, with the break-even chances and risk premiums that go with them. Under the
        ICM, stacks and prizes may be symbolic, and then the result is a `SymbolicBubbleFactors`.

    Raises:
        InputError: An amount is negative or unreadable, nobody has chips, the model is unknown,
            or the symbols' assumptions do not decide which of two stacks covers the other.
        LimitError: There are more than 100 players, or the table is too large for the model.

    >>> bubble = bubble_factors([1, 1, 1], [300, 300])
    >>> bubble.factors[0][1], bubble.break_even[0][1], bubble.risk_premium[0][1]
    (Fraction(2, 1), Fraction(2, 3), Fraction(1, 6))
    """
    chips, paid = listed(stacks, "stacks"), listed(prizes, "prizes")
    model = resolve_model(model, digits=digits)
    check_players(chips)
    if isinstance(model, TakesSymbols) and any(map(is_symbolic, chips + paid)):
        # Imported here, so that numbers do not wait for SymPy.
        from .symbolic_bubble import symbolic_bubble_factors

        return symbolic_bubble_factors(chips, paid)
    situation = Situation(checked_stacks(chips), checked_prizes(paid))
    if bubble_seconds(model, situation) > EXACT_BUDGET:
        raise model.too_costly(
            f"{situation.description} are too many for exact bubble factors with these stacks",
            "icmsym equity --bubble gives proven bounds, and icmsym.wager one all-in",
        )
    live = _live(situation).stacks
    pairs = list(permutations(range(len(live)), 2))
    tables = chain([live], (after_all_in(live, *pair) for pair in pairs))
    found = value_tables(tables, situation.prizes, model)
    won = dict(zip(pairs, found.tables[1:], strict=True))
    after = {(i, j): (won[i, j][i], won[j, i][i]) for i, j in pairs}

    def odds(now: fmpq, won: fmpq, lost: fmpq) -> tuple[Fraction | Decimal | None, ...]:
        loss, gain = now - lost, won - now
        swing = loss + gain
        pairs = (loss, gain), (loss, swing), ((loss - gain) / 2, swing)
        return tuple(found.quotient(*pair) for pair in pairs)

    factors, break_even, risk_premium = _grids(situation.stacks, found.tables[0], after, odds)
    return BubbleFactors(factors, break_even, risk_premium, found.method)


def bubble_bounds(
    model: GivesBounds, situation: Situation, digits: int, progress: OnPartDone
) -> tuple[ByOpponent[BoundedQuotient], ...]:
    def odds(now: Interval, won: Interval, lost: Interval) -> tuple[BoundedQuotient | None, ...]:
        loss, half = minus(now, lost), Fraction(1, 2)
        break_even = over(loss, minus(won, lost))
        premium = minus(break_even, (half, half)) if isinstance(break_even, tuple) else break_even
        return over(loss, minus(won, now)), break_even, premium

    live = _live(situation)
    now = model.bounds(live, digits, lambda done: None)
    return _grids(situation.stacks, now, model.all_in_bounds(live, digits, progress), odds)


def check_players(stacks: Sequence[object]) -> None:
    if len(stacks) > MAX_PLAYERS:
        raise LimitError(
            f"bubble factors are given for at most {MAX_PLAYERS} players, not {len(stacks):,}"
        )


def bubble_seconds(model: TournamentModel, situation: Situation) -> float:
    """Judged by the shortest stack's doubling up. The divisions cost as much again."""
    live = tuple(sorted(filter(None, situation.stacks)))
    typical = Situation(after_all_in(live, 0, len(live) - 1), situation.prizes)
    return 2 * (len(live) * (len(live) - 1) + 1) * model.seconds([typical])


def check_bubble_bounds(model: GivesBounds, situation: Situation, digits: int) -> None:
    if model.bounds_seconds(live := _live(situation), digits, all_ins=True) > BOUNDS_BUDGET:
        raise LimitError(
            f"bubble factors for {live.description} are past the limit, even as bounds; "
            "ask for fewer digits"
        )


def _live(situation: Situation) -> Situation:
    return Situation(tuple(filter(None, situation.stacks)), situation.prizes)


def _grids(
    stacks: ExactAmounts,
    now: Sequence[Value],
    after: AfterAllIns[Value],
    odds: Callable[[Value, Value, Value], tuple[Entry | None, ...]],
) -> tuple[ByOpponent[Entry], ...]:
    """Three tables of `odds(now, won, lost)`, from values for the players who have chips."""
    seats = [seat for seat, stack in enumerate(stacks) if stack]
    cells = {(seats[i], seats[j]): odds(now[i], *values) for (i, j), values in after.items()}
    everyone = range(len(stacks))
    return tuple(
        tuple(tuple(cells.get((i, j), [None] * 3)[part] for j in everyone) for i in everyone)
        for part in range(3)
    )
