"""What every model answers, what some can do besides, and what that costs.

Stacks and prizes arrive here already read: Fractions, none negative, and some stack positive.
Answers are rational even when they are approximate, so pass each through its `labelled` before
a user sees it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeAlias

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import as_fmpq
from icmsym.poker.icm.bounds.intervals import Interval
from icmsym.poker.icm.budget import OnPartDone
from icmsym.poker.icm.field import AfterAllIns, Field

from .chances import Accuracy, Equities, Order, Places

if TYPE_CHECKING:
    from sympy import Expr

# For each number of players, the total of chips at which a search stops by default (which takes
# seconds), and the furthest that it may be asked to go.
SearchTotals: TypeAlias = Mapping[int, tuple[int, int]]


class Situation(NamedTuple):
    stacks: ExactAmounts
    prizes: ExactAmounts

    @property
    def description(self) -> str:
        return Field(*self).description


class TournamentModel(ABC):
    """A model needs only `live_places` and `search_totals`; it may override the rest for speed.

    It works to so many significant `digits` where it cannot be exact.
    """

    search_totals: ClassVar[SearchTotals]
    treats_seats_alike: ClassVar[bool] = True

    def __init__(self, name: str, digits: int) -> None:
        self.name, self.digits = name, digits

    @property
    def title(self) -> str:
        return f"{self.name} model"

    @abstractmethod
    def live_places(self, stacks: ExactAmounts) -> Places:
        """For two or more stacks, all positive. What is past the model's limits is refused."""

    def seconds(self, situations: Iterable[Situation]) -> float:
        """An estimate for all their equities; 0 if the model's own limits keep it quick."""
        return 0.0

    def live_orders(self, stacks: ExactAmounts) -> tuple[Mapping[Order, Fraction], Accuracy]:
        """The chance of each finishing order, for stacks that are all positive."""
        places = self._live(stacks)
        if places.orders is None:
            raise InputError(
                f"the model {quoted(self.name)} returns a table of places, which does not "
                "settle the orders; let it return a mapping from orders to chances"
            )
        return places.orders, places

    def places(self, stacks: ExactAmounts, count: int | None = None) -> Places:
        """The first so many places, or all. Players without chips share the bottom ones."""
        live = self._live(tuple(filter(None, stacks)))
        rows, zero, busted = iter(live.rows), (Fraction(0),), len(stacks) - len(live.rows)
        bottom = zero * len(live.rows) + tuple(Fraction(1, busted) for _ in range(busted))
        seated = (next(rows) + zero * busted if stack else bottom for stack in stacks)
        return Places(live.digits, tuple(row[:count] for row in seated))

    def equities(self, stacks: ExactAmounts, prizes: ExactAmounts) -> Equities:
        """Each player's expected prize. A place that nobody can take pays nothing."""
        places = self.places(stacks)
        values = (
            sum(chance * prize for chance, prize in zip(row, prizes, strict=False))
            for row in places.rows
        )
        return Equities(places.digits, tuple(map(as_fmpq, values)))

    def too_costly(self, cause: str, advice_on_bounds: str) -> LimitError:
        """The refusal of work that is past the budget."""
        return LimitError(cause)

    def __call__(self, stacks: ExactAmounts, /) -> tuple[tuple[Fraction | Decimal, ...], ...]:
        """So it is a `Model` too, and the public functions take it."""
        return self.places(stacks).labelled_rows()

    def _live(self, stacks: ExactAmounts) -> Places:
        if len(stacks) == 1:
            return Places.from_orders({(0,): Fraction(1)})
        return self.live_places(stacks)


class TakesSymbols(TournamentModel):
    @abstractmethod
    def symbolic_equities(
        self, stacks: Sequence[object], prizes: Sequence[object]
    ) -> tuple["Expr", ...]:
        """For amounts as the user gave them, of which at least one is symbolic."""


class GivesBounds(TournamentModel):
    """A model with proven bounds, for situations whose exact values cost too much."""

    @abstractmethod
    def bounds(
        self, situation: Situation, digits: int, progress: OnPartDone
    ) -> tuple[Interval, ...]: ...

    @abstractmethod
    def all_in_bounds(
        self, situation: Situation, digits: int, progress: OnPartDone
    ) -> AfterAllIns[Interval]:
        """For stacks that are all positive."""

    @abstractmethod
    def bounds_seconds(
        self, situation: Situation, digits: int, *, all_ins: bool = False
    ) -> float: ...

    @abstractmethod
    def quick_digits(self, situation: Situation) -> int:
        """The digits of bounds when the user asks for no number of them."""

    def bounds_of_each(
        self, situations: Sequence[Situation], digits: int, progress: OnPartDone
    ) -> list[tuple[Interval, ...]]:
        results = []
        for situation in situations:
            results.append(self.bounds(situation, digits, lambda done: None))
            progress(len(results) / len(situations))
        return results

    def too_costly(self, cause: str, advice_on_bounds: str) -> LimitError:
        return LimitError(f"{cause}; {advice_on_bounds}")
