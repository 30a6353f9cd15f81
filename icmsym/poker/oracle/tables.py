"""The inputs that calculators are tried on, and the kinds that they fall into."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.base.exact import fraction_text
from icmsym.poker.tournament.equity import equity

# Up to here even a calculator that lists every finishing order answers at once.
SMALL_FIELD = 7
FULL_TABLE = 10
ORDINARY = "ordinary"
LARGE_FIELD = "large-field"


class PokerTable(NamedTuple):
    stacks: ExactAmounts
    prizes: ExactAmounts

    @classmethod
    def of(cls, stacks: Iterable[int | Fraction], prizes: Iterable[int | Fraction]) -> "PokerTable":
        return cls(tuple(map(Fraction, stacks)), tuple(map(Fraction, prizes)))

    @property
    def traits(self) -> list[str]:
        """What sets the table apart from an ordinary one, the most unusual first."""
        return [kind for kind, applies in TRAITS.items() if applies(self)]

    @property
    def kind(self) -> str:
        return next(iter(self.traits), ORDINARY)

    def equities(self) -> ExactAmounts:
        return equity(self.stacks, self.prizes)

    def as_sent(self) -> dict[str, list[int | float]]:
        """As a calculator gets it: whole numbers as integers and the others as floats."""
        return {
            name: [int(amount) if amount.denominator == 1 else float(amount) for amount in amounts]
            for name, amounts in zip(self._fields, self, strict=True)
        }


TRAITS: dict[str, Callable[[PokerTable], bool]] = {
    LARGE_FIELD: lambda table: len(table.stacks) > SMALL_FIELD,
    "one-player": lambda table: len(table.stacks) == 1,
    "busted": lambda table: 0 in table.stacks,
    "surplus-prizes": lambda table: len(table.prizes) > len(table.stacks),
    "huge-ratio": lambda table: max(table.stacks) >= 10**6 * min(filter(None, table.stacks)),
    "huge-stacks": lambda table: sum(table.stacks) >= 2**31,
    "fractions": lambda table: any(x.denominator > 1 for x in table.stacks + table.prizes),
    "zero-prizes": lambda table: 0 in table.prizes,
    "rising-prizes": lambda table: any(a < b for a, b in pairwise(table.prizes)),
    "equal-prizes": lambda table: len(set(table.prizes)) < len(table.prizes),
    "equal-stacks": lambda table: len(set(table.stacks)) < len(table.stacks),
}
KINDS = (ORDINARY, *TRAITS)


def listing(items: Sequence[str], most: int = 8) -> str:
    rest = f", ... ({len(items):,} in all)" if len(items) > most else ""
    return f"[{', '.join(items[:most])}{rest}]"


def amounts_text(amounts: ExactAmounts) -> str:
    """In the form that was sent, so that it can be pasted into a test."""
    return listing([fraction_text(x) if x.denominator == 1 else repr(float(x)) for x in amounts])
