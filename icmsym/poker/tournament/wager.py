"""Every player's equity before and after a bet."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, overload

from flint import fmpq

from icmsym.base.amounts import (
    Amount,
    Amounts,
    SymbolicAmount,
    SymbolicAmounts,
    check_units,
    is_symbolic,
)
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import as_fmpq, as_fraction, pairwise_sum
from icmsym.poker.icm.budget import EXACT_BUDGET
from icmsym.poker.models.interface import Situation, TakesSymbols
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed, numbered

from .outcomes import TIES, Ending, busted_prizes, checked_endings, given_outcomes
from .player_tables import checked_names
from .valuation import value_tables
from .wager_result import Wager, WagerOutcome

if TYPE_CHECKING:
    from .symbolic_results import SymbolicWager


@overload
def wager(  # type: ignore[overload-overlap]
    stacks: Amounts,
    prizes: Amounts,
    outcomes: Iterable[tuple[Amount, Amounts] | str],
    *,
    ties: str = ...,
    names: Iterable[str] | None = ...,
    model: str | Model = ...,
    digits: int | None = ...,
) -> Wager: ...
@overload
def wager(
    stacks: SymbolicAmounts,
    prizes: SymbolicAmounts,
    outcomes: Iterable[tuple[SymbolicAmount, SymbolicAmounts] | str],
    *,
    ties: str = ...,
    names: Iterable[str] | None = ...,
    model: str | Model = ...,
    digits: int | None = ...,
) -> "SymbolicWager": ...
def wager(
    stacks: SymbolicAmounts,
    prizes: SymbolicAmounts,
    outcomes: Iterable[tuple[SymbolicAmount, SymbolicAmounts] | str],
    *,
    ties: str = "share",
    names: Iterable[str] | None = None,
    model: str | Model = "icm",
    digits: int | None = None,
) -> "Wager | SymbolicWager":
    """Every player's equity before and after a bet.

    Args:
        stacks: Each player's chips before the bet.
        prizes: From first place down.
        outcomes: Pairs of a chance and each player's change in chips, or texts such as
            `"1/2:16,-8,-8,0"`. The chances add up to 1, and each outcome's changes to 0.
        ties: Players who bust together "share" their places, or are ranked by the "stack" that
            they started with.
        names: One for each player; by default "Player 1", and so on.
        model: The name of a built-in model, or a `Model` of your own.
        digits: The significant digits of a built-in model that cannot be exact; 15 by default.

    Returns:
        The equities and their changes, on average and in each outcome. Under the ICM any amount
        or chance may be symbolic, and then the result is a `SymbolicWager`.

    Raises:
        InputError: An amount or an outcome is impossible, or `ties` or the model is unknown,
            or the symbols' assumptions do not decide who busts, or in which order.
        LimitError: There are more than 1,000 outcomes, or the table is too large for the model.

    >>> flip = wager([1, 1, 1], [1, 1], [("1/2", [1, -1, 0]), ("1/2", [-1, 1, 0])])
    >>> flip.fair, flip.change
    (True, (Fraction(-1, 6), Fraction(-1, 6), Fraction(1, 3)))
    """
    held, offered = listed(stacks, "stacks"), listed(prizes, "prizes")
    if not any(map(is_symbolic, held)):
        checked_stacks(held)  # before the outcomes are measured against them
    labels, model = checked_names(names, len(held)), resolve_model(model, digits=digits)
    if ties not in TIES:
        raise InputError(f'ties can be "share" or "stack", not {quoted(str(ties))}')
    given = given_outcomes(outcomes, len(held))
    changes = (pair for o in given for pair in numbered(o.changes, f"{o.name}, change"))
    check_units([*numbered(held, "stack"), *changes])
    amounts = held + offered + [amount for o in given for amount in (o.chance, *o.changes)]
    if isinstance(model, TakesSymbols) and any(map(is_symbolic, amounts)):
        # Imported here, so that numbers do not wait for SymPy.
        from .symbolic_wager import symbolic_wager

        return symbolic_wager(held, offered, given, ties, labels)
    chips, paid = checked_stacks(held), checked_prizes(offered)
    endings = checked_endings(given, chips)
    tables = [chips, *(ending.stacks for ending in endings)]
    if model.seconds(Situation(table, paid) for table in tables) > EXACT_BUDGET:
        raise model.too_costly(
            f"{Situation(chips, paid).description} are too many for an exact wager with these "
            "stacks and outcomes",
            "icmsym equity --bounded gives proven bounds for each outcome's stacks",
        )
    found = value_tables(tables, paid, model)
    before, *later = map(list, found.tables)
    for values, ending in zip(later, endings, strict=True):
        for player, prize in busted_prizes(chips, ending.stacks, paid, ties).items():
            values[player] = as_fmpq(prize)
    after = _means(endings, later)
    mean_chips = _means(endings, [[*map(as_fmpq, ending.stacks)] for ending in endings])
    return Wager(
        names=labels,
        stacks=chips,
        before=tuple(map(found.equity, before)),
        after=tuple(map(found.equity, after)),
        change=tuple(found.difference(a - b) for a, b in zip(after, before, strict=True)),
        chip_change=tuple(
            as_fraction(mean - as_fmpq(stack))
            for mean, stack in zip(mean_chips, chips, strict=True)
        ),
        outcomes=tuple(
            WagerOutcome(*ending, tuple(map(found.equity, values)))
            for ending, values in zip(endings, later, strict=True)
        ),
        method=found.method,
        _model=model.name,
        _prizes=paid,
        _ties=ties,
    )


def _means(endings: Sequence[Ending], rows: Sequence[Sequence[fmpq]]) -> list[fmpq]:
    chances = [as_fmpq(ending.chance) for ending in endings]
    return [
        pairwise_sum([chance * value for chance, value in zip(chances, column, strict=True)])
        for column in zip(*rows, strict=True)
    ]
