"""A tournament cut down to what the algorithms need: the live players, in whole numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import TypeAlias, TypeVar

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError

MAX_DENOMINATOR_DIGITS = 5_000
_MAX_DENOMINATOR = 10**MAX_DENOMINATOR_DIGITS

Value = TypeVar("Value")
# For a player's seat and an opponent's: the player's equity if their all-in is won, and if lost.
AfterAllIns: TypeAlias = Mapping[tuple[int, int], tuple[Value, Value]]


class Field:
    """Everyone with chips is sure of the `least` prize, and plays for `unit * prizes[place]` more.

    `prizes` has no zeros at its end. Players with equal stacks have equal equities, so `counts`
    holds each live stack once. Those without chips each get `busted_share`.
    """

    def __init__(self, stacks: Sequence[Fraction], prizes: Sequence[Fraction]) -> None:
        self.chips, _ = _whole_numbers(stacks, "stacks")
        self.counts = Counter(filter(None, self.chips))
        self.players, self.total = self.counts.total(), sum(self.chips)

        paid, self.unit = _whole_numbers(prizes[: len(stacks)], "prizes")
        self._paid = len(paid)
        busted = len(stacks) - self.players
        self.busted_share = self.unit * sum(paid[self.players :]) / max(busted, 1)
        least = min(paid[: self.players]) if len(paid) >= self.players else 0
        self.least = self.unit * least
        self.prizes = [prize - least for prize in paid[: self.players]]
        while self.prizes and not self.prizes[-1]:
            self.prizes.pop()

    @property
    def description(self) -> str:
        return f"{self.players:,} players and {self._paid:,} prizes"

    def seated(self, by_stack: Mapping[int, Value], busted: Value) -> tuple[Value, ...]:
        """One value for each player, in the order in which they were given."""
        return tuple(by_stack[chips] if chips else busted for chips in self.chips)


def after_all_in(stacks: ExactAmounts, winner: int, loser: int) -> ExactAmounts:
    after, stake = list(stacks), min(stacks[winner], stacks[loser])
    after[winner] += stake
    after[loser] -= stake
    return tuple(after)


def _whole_numbers(amounts: Sequence[Fraction], what: str) -> tuple[list[int], Fraction]:
    """The amounts in their largest common unit, and that unit."""
    denominator = 1
    for other in {amount.denominator for amount in amounts}:
        denominator = lcm(denominator, other)
        if denominator > _MAX_DENOMINATOR:
            raise LimitError(
                f"the {what} have no common denominator within the limit of "
                f"{MAX_DENOMINATOR_DIGITS:,} digits; round them"
            )
    scaled = [amount.numerator * (denominator // amount.denominator) for amount in amounts]
    divisor = gcd(*scaled) or 1
    return [amount // divisor for amount in scaled], Fraction(divisor, denominator)
