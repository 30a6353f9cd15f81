"""The inputs that calculators are tried on, and the kinds that they fall into."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import fraction_text
from icmsym.poker.tournament.equity import equity

from .ratios import bubble_factor, needed_equity

# Up to here even a calculator that lists every finishing order answers at once.
SMALL_FIELD = 7
FULL_TABLE = 10
ORDINARY = "ordinary"
LARGE_FIELD = "large-field"
EQUITIES, BUBBLE_FACTOR, NEEDED_EQUITY = QUANTITIES = "equities", "bubble-factor", "needed-equity"


class PokerTable(NamedTuple):
    """A question for a calculator. Only the equity that a call needs takes blinds and an ante."""

    stacks: ExactAmounts
    prizes: ExactAmounts
    quantity: str = EQUITIES
    blinds: ExactAmounts = ()
    ante: Fraction = Fraction(0)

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

    def answer(self) -> ExactAmounts:
        """The equities, or one ratio; nothing if the table has none that it is fair to ask for."""
        if self.quantity == EQUITIES:
            return self.equities()
        if self.quantity == BUBBLE_FACTOR:
            ratio = bubble_factor(self.stacks, self.prizes)
        else:
            ratio = needed_equity(self.stacks, self.prizes, self.blinds, self.ante)
        return () if ratio is None else (ratio,)

    @property
    def is_fair(self) -> bool:
        if self.quantity == NEEDED_EQUITY and len(self.stacks) > FULL_TABLE:
            return False
        return self.quantity == EQUITIES or bool(self.answer())

    @property
    def scale(self) -> Fraction:
        """What an error is measured against: the pool, or for a ratio the larger of it and 1."""
        if self.quantity == EQUITIES:
            return sum(self.prizes, Fraction(0))
        return max(Fraction(1), *map(abs, self.answer()))

    def as_sent(self) -> dict[str, object]:
        """As a calculator gets it: whole numbers as integers and the others as floats."""
        given = {name: getattr(self, name) for name in arguments_for(self.quantity)}
        return {n: [*map(_sent, v)] if isinstance(v, tuple) else _sent(v) for n, v in given.items()}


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


def arguments_for(quantity: str) -> tuple[str, ...]:
    """What a calculator is given."""
    if quantity not in QUANTITIES:
        raise InputError(
            f"the quantity is one of {', '.join(QUANTITIES)}, not {quoted(str(quantity))}"
        )
    posts = ("blinds", "ante") if quantity == NEEDED_EQUITY else ()
    return "stacks", "prizes", *posts


def _sent(amount: Fraction) -> int | float:
    return int(amount) if amount.denominator == 1 else float(amount)


def listing(items: Sequence[str], most: int = 8) -> str:
    rest = f", ... ({len(items):,} in all)" if len(items) > most else ""
    return f"[{', '.join(items[:most])}{rest}]"


def amounts_text(amounts: ExactAmounts) -> str:
    """In the form that was sent, so that it can be pasted into a test."""
    return listing([fraction_text(x) if x.denominator == 1 else repr(float(x)) for x in amounts])
