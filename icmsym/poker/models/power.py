"""The ICM on stack^exponent. Above 1 large stacks do better than their chips, and below 1 worse.

A whole exponent is exact. Any other makes the powers irrational as a rule, so they are rounded,
and the ICM is computed exactly on the rounded ones. docs/methods/models.md bounds the error.
"""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import ClassVar

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import of_any_length, parse_fraction
from icmsym.poker.icm.bounds.intervals import Interval
from icmsym.poker.icm.budget import EXACT_BUDGET, OnPartDone
from icmsym.poker.icm.field import AfterAllIns, after_all_in

from .chances import Accuracy, Equities, Order, Places
from .icm import Icm
from .interface import GivesBounds, SearchTotals, Situation

MAX_EXPONENT = 100
MAX_POWER_DIGITS = 2_000
MAX_APPROXIMATE_DIGITS = 1_000
GUARD_DIGITS = 20
# Of the guard digits, so many survive the powers and an order of up to 100,000 players.
SURE_DIGITS = 7


class Power(GivesBounds):
    search_totals: ClassVar[SearchTotals] = {
        players: (3 * default // 4, limit)
        for players, (default, limit) in Icm.search_totals.items()
    }

    def __init__(self, name: str, digits: int, exponent: str) -> None:
        super().__init__(name, digits)
        self.exponent = _read_exponent(exponent)
        self._accuracy = Accuracy(None if self.exponent.denominator == 1 else digits)
        self._icm = Icm("icm", digits)
        if not self._accuracy.exact and digits > MAX_APPROXIMATE_DIGITS:
            raise LimitError(
                f"an exponent that is not whole gives at most {MAX_APPROXIMATE_DIGITS:,} digits"
            )

    def live_places(self, stacks: ExactAmounts) -> Places:
        return self.places(stacks)

    def seconds(self, situations: Iterable[Situation]) -> float:
        return self._icm.seconds(self._raised(situation, self.digits) for situation in situations)

    def live_orders(self, stacks: ExactAmounts) -> tuple[dict[Order, Fraction], Accuracy]:
        orders, _ = self._icm.live_orders(self._powers(stacks, self.digits))
        return orders, self._accuracy

    def places(self, stacks: ExactAmounts, count: int | None = None) -> Places:
        try:
            found = self._icm.places(self._powers(stacks, self.digits), count)
        except LimitError as error:
            # The ICM's advice names a function that takes no model.
            raise LimitError(str(error).partition(", or bound")[0]) from None
        return replace(found, digits=self._accuracy.digits)

    def equities(self, stacks: ExactAmounts, prizes: ExactAmounts) -> Equities:
        raised = self._raised(Situation(stacks, prizes), self.digits)
        if self._icm.seconds([raised]) > EXACT_BUDGET:
            raise self.too_costly(
                f"{raised.description} are too many for the {self.title} with these stacks",
                "the command icmsym equity gives proven bounds",
            )
        return replace(self._icm.equities(*raised), digits=self._accuracy.digits)

    def bounds(
        self, situation: Situation, digits: int, progress: OnPartDone
    ) -> tuple[Interval, ...]:
        found = self._icm.bounds(self._raised(situation, digits), digits, progress)
        slack = 0 if self._accuracy.exact else Fraction(1, 10 ** (digits + SURE_DIGITS))
        return tuple(
            (of_any_length(low * (1 - slack)), of_any_length(high * (1 + slack)))
            for low, high in found
        )

    def all_in_bounds(
        self, situation: Situation, digits: int, progress: OnPartDone
    ) -> AfterAllIns[Interval]:
        """A table for each all-in. The ICM's short cut needs weights whose sum stays the same."""
        stacks, prizes = situation
        pairs = [*permutations(range(len(stacks)), 2)]
        tables = [Situation(after_all_in(stacks, *pair), prizes) for pair in pairs]
        won = dict(zip(pairs, self.bounds_of_each(tables, digits, progress), strict=True))
        return {(i, j): (won[i, j][i], won[j, i][i]) for i, j in pairs}

    def bounds_seconds(self, situation: Situation, digits: int, *, all_ins: bool = False) -> float:
        tables = len(situation.stacks) ** 2 if all_ins else 1
        return tables * self._icm.bounds_seconds(self._raised(situation, digits), digits)

    def quick_digits(self, situation: Situation) -> int:
        return self._icm.quick_digits(self._raised(situation, self.digits))

    def _raised(self, situation: Situation, digits: int) -> Situation:
        return Situation(self._powers(situation.stacks, digits), situation.prizes)

    def _powers(self, stacks: ExactAmounts, digits: int) -> ExactAmounts:
        """A player without chips stays out, also under the exponent 0."""
        return tuple(stack and _power(stack, self.exponent, digits) for stack in stacks)


@lru_cache(maxsize=4096)
def _power(stack: Fraction, exponent: Fraction, digits: int) -> Fraction:
    longest = MAX_POWER_DIGITS // max(exponent, Fraction(1))
    if max(stack.numerator, stack.denominator) >= 10**longest:
        raise LimitError(
            f"the power model takes stacks whose powers have up to {MAX_POWER_DIGITS:,} digits; "
            "round the stacks, or lower the exponent"
        )
    if exponent.denominator == 1:
        return stack**exponent.numerator
    # Each of these operations is correctly rounded, which `Context.power` does not promise.
    rounding = Context(prec=digits + GUARD_DIGITS)
    logarithm = rounding.ln(rounding.divide(stack.numerator, stack.denominator))
    factor = rounding.divide(exponent.numerator, exponent.denominator)
    return Fraction(rounding.exp(rounding.multiply(factor, logarithm)))


def _read_exponent(text: str) -> Fraction:
    try:
        exponent = parse_fraction(text)
    except InputError:
        raise InputError(
            f"{quoted(text)} is not an exponent; write the model like power:2 or power:1.13"
        ) from None
    if not 0 <= exponent <= MAX_EXPONENT:
        raise LimitError(f"the power model takes an exponent from 0 to {MAX_EXPONENT}")
    return exponent
