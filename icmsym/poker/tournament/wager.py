"""Every player's equity before and after a bet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import as_fmpq, as_fraction, pairwise_sum
from icmsym.poker.icm.exact.exact_icm import within_reach
from icmsym.poker.icm.field import Field
from icmsym.poker.models.interface import Model, is_icm, model_name, resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed
from icmsym.render.blocks import Table
from icmsym.render.result import Shown

from .equity_tables import numbered, wager_table
from .outcomes import TIES, Ending, busted_prizes, checked_endings
from .valuation import Number, value_tables


@dataclass(frozen=True)
class Outcome:
    """One way for the bet to end, with the stacks and equities that follow."""

    chance: Fraction
    stacks: ExactAmounts
    equities: tuple[Number, ...]


@dataclass(frozen=True, repr=False)
class Wager(Shown):
    """One entry for each player. `after` and `chip_change` are means over the outcomes."""

    names: tuple[str, ...]
    stacks: ExactAmounts
    before: tuple[Number, ...]
    after: tuple[Number, ...]
    change: tuple[Number, ...]
    chip_change: ExactAmounts
    outcomes: tuple[Outcome, ...]
    method: str
    _model: str

    @property
    def fair(self) -> bool:
        """Whether no player wins or loses chips on average."""
        return not any(self.chip_change)

    def latex(
        self, *, fragment: bool = False, fractions: bool = False, digits: int | None = None
    ) -> str:
        """The table as a document, or with `fragment` as a file for `\\input`."""
        from .wager_files import wager_latex

        return wager_latex(self, fragment=fragment, fractions=fractions, digits=digits)

    def csv(self, *, digits: int | None = None) -> str:
        """The table with each value as a decimal and, if the method is exact, as a fraction."""
        from .wager_files import wager_csv

        return wager_csv(self, digits)

    def _blocks(self) -> list[Table]:
        return [wager_table(self)]


def wager(
    stacks: Iterable[object],
    prizes: Iterable[object],
    outcomes: Iterable[tuple[object, Iterable[object]] | str],
    *,
    ties: str = "share",
    names: Iterable[str] | None = None,
    model: str | Model = "icm",
    digits: int | None = None,
) -> Wager:
    """Value a bet whose outcomes are pairs of a chance and each player's change in chips.

    Players who bust together share their places, or with `ties="stack"` are ranked by the stacks
    that they started with.

    >>> flip = wager([1, 1, 1], [1, 1], [("1/2", [1, -1, 0]), ("1/2", [-1, 1, 0])])
    >>> flip.fair, flip.change
    (True, (Fraction(-1, 6), Fraction(-1, 6), Fraction(1, 3)))
    """
    chips, paid = checked_stacks(stacks), checked_prizes(prizes)
    labels, model = _checked_names(names, len(chips)), resolve_model(model, digits=digits)
    if ties not in TIES:
        raise InputError(f'ties can be "share" or "stack", not {quoted(str(ties))}')
    endings = checked_endings(outcomes, chips)
    tables = [chips, *(ending.stacks for ending in endings)]
    if is_icm(model) and not within_reach(Field(table, paid) for table in tables):
        raise LimitError(
            f"{Field(chips, paid).description} are too many for an exact wager with these stacks "
            "and outcomes; icmsym equity --bounded gives proven bounds for each outcome's stacks"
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
            Outcome(*ending, tuple(map(found.equity, values)))
            for ending, values in zip(endings, later, strict=True)
        ),
        method=found.method,
        _model=model_name(model),
    )


def _means(endings: Sequence[Ending], rows: Sequence[Sequence[fmpq]]) -> list[fmpq]:
    chances = [as_fmpq(ending.chance) for ending in endings]
    return [
        pairwise_sum([chance * value for chance, value in zip(chances, column, strict=True)])
        for column in zip(*rows, strict=True)
    ]


def _checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    if names is None:
        return numbered(players)
    labels = tuple(map(str, listed(names, "names", "texts")))
    if len(labels) != players:
        raise InputError(f"there are {len(labels):,} names for {players:,} players")
    return labels
