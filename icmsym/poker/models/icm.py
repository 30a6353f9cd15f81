"""The Independent Chip Model: each place goes to a player who is left, in proportion to chips."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from icmsym.base.amounts import ExactAmounts
from icmsym.poker.icm.bounds.intervals import Interval
from icmsym.poker.icm.budget import EXACT_BUDGET, OnPartDone
from icmsym.poker.icm.exact.exact_icm import cheapest, exact_equities, exact_places, exact_seconds
from icmsym.poker.icm.field import AfterAllIns, Field

from .chances import EXACT, Accuracy, Equities, Order, Places
from .interface import GivesBounds, SearchTotals, Situation, TakesSymbols

if TYPE_CHECKING:
    from sympy import Expr


class Icm(TakesSymbols, GivesBounds):
    """Symbols and bounds are imported on use, so that exact values wait for no SymPy or NumPy."""

    title = "ICM"
    search_totals: ClassVar[SearchTotals] = {
        3: (80, 500),
        4: (60, 250),
        5: (48, 120),
        6: (38, 80),
        7: (34, 60),
        8: (32, 50),
        9: (30, 45),
    }

    def live_places(self, stacks: ExactAmounts) -> Places:
        return self.places(stacks)

    def seconds(self, situations: Iterable[Situation]) -> float:
        return exact_seconds(Field(*situation) for situation in situations)

    def live_orders(self, stacks: ExactAmounts) -> tuple[dict[Order, Fraction], Accuracy]:
        beginnings: dict[Order, Fraction] = {(): Fraction(1)}
        for _ in stacks:
            longer = {}
            for top, chance in beginnings.items():
                left = [player for player in range(len(stacks)) if player not in top]
                per_chip = chance / sum(stacks[player] for player in left)
                longer.update({(*top, player): per_chip * stacks[player] for player in left})
            beginnings = longer
        return beginnings, EXACT

    def places(self, stacks: ExactAmounts, count: int | None = None) -> Places:
        return Places(None, exact_places(stacks, count or len(stacks)))

    def equities(self, stacks: ExactAmounts, prizes: ExactAmounts) -> Equities:
        field = Field(stacks, prizes)
        seconds, algorithm = cheapest(field)
        if seconds > EXACT_BUDGET:
            raise self.too_costly(
                f"{field.description} are too many for exact arithmetic with these stacks",
                "icmsym.equity_bounds gives proven bounds",
            )
        return Equities(None, exact_equities(field, algorithm))

    def symbolic_equities(
        self, stacks: Sequence[object], prizes: Sequence[object]
    ) -> tuple["Expr", ...]:
        from icmsym.poker.icm.symbolic import symbolic_equity

        return symbolic_equity(stacks, prizes)

    def bounds(
        self, situation: Situation, digits: int, progress: OnPartDone
    ) -> tuple[Interval, ...]:
        from icmsym.poker.icm.bounds.bounds import field_bounds

        return field_bounds(Field(*situation), digits, progress)

    def all_in_bounds(
        self, situation: Situation, digits: int, progress: OnPartDone
    ) -> AfterAllIns[Interval]:
        from icmsym.poker.icm.bounds.bounds import all_in_bounds

        return all_in_bounds(Field(*situation), digits, progress)

    def bounds_seconds(self, situation: Situation, digits: int, *, all_ins: bool = False) -> float:
        from icmsym.poker.icm.bounds.bounds import bounds_seconds

        return bounds_seconds(Field(*situation), digits, all_ins=all_ins)

    def quick_digits(self, situation: Situation) -> int:
        from icmsym.poker.icm.bounds.bounds import quick_digits

        return quick_digits(Field(*situation))
