"""The tables of a seed: first a fixed one for each known fault, then random ones of each kind."""

import random
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import cycle

from icmsym.base.errors import InputError, LimitError

from .tables import FULL_TABLE, NEEDED_EQUITY, SMALL_FIELD, PokerTable

MAX_COUNT = 20_000
USUAL_PRIZES = (50, 30, 20)

LANDMARKS = (
    PokerTable.of([50, 30, 20], [70, 30]),
    PokerTable.of([25, 87, 88], USUAL_PRIZES),
    PokerTable.of([70, 30, 0], USUAL_PRIZES),
    PokerTable.of([60, 40], USUAL_PRIZES),
    PokerTable.of([100], USUAL_PRIZES),
    PokerTable.of([10**16, 1, 1], USUAL_PRIZES),
    PokerTable.of([Fraction(n, 1000) for n in (5, 3, 2)], USUAL_PRIZES),
    PokerTable.of([70, 30], [30, 70]),
    PokerTable.of([100 * (1 + n * n % 23) + 100 * n for n in range(20)], range(200, 0, -10)),
    PokerTable.of([5000] * 1000, range(1500, 0, -10)),
    PokerTable.of([1, 2, 0], USUAL_PRIZES),
    PokerTable.of([60, 40, 0, 0], USUAL_PRIZES),
    PokerTable.of([4 * 10**9, 3 * 10**9, 2 * 10**9], USUAL_PRIZES),
    PokerTable.of([40, 10, 30, 20], [70, 30, 0]),
    PokerTable.of([40, 10, 30, 20], [50, 50]),
    PokerTable.of([30, 30, 30, 10], USUAL_PRIZES),
    PokerTable.of([4100, 900, 2600, 7300, 1500, 12000, 300, 5200, 3400], range(90, 0, -10)),
    PokerTable.of([100 * (1 + 5 * n % 13) for n in range(12)], USUAL_PRIZES),
)
# The audit runs these beside the cases of any seed.
EVERY_SIZE = tuple(
    PokerTable.of([500 + 300 * (7 * n % 11) for n in range(1, size + 1)], USUAL_PRIZES[:size])
    for size in range(2, FULL_TABLE + 1)
)
# What has no equities, under the reason.
INVALID = {
    "negative-stack": PokerTable.of([50, 60, -10], USUAL_PRIZES),
    "negative-prize": PokerTable.of([50, 30, 20], [70, 40, -10]),
    "no-chips": PokerTable.of([0, 0, 0], USUAL_PRIZES),
    "no-players": PokerTable.of([], USUAL_PRIZES),
}


class Dice:
    """Python promises the same sequence in every release for `random()` alone."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(f"icmsym {seed}").random

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def distinct(self, count: int, high: int) -> list[int]:
        rolls: dict[int, None] = {}
        while len(rolls) < count:
            rolls[self.roll(1, high)] = None
        return list(rolls)

    def shuffled(self, items: list[int]) -> list[int]:
        return sorted(items, key=lambda _: self._random())

    def stacks(self, fewest: int = 2, most: int = SMALL_FIELD) -> list[int]:
        """Small tables come up more often: they are quick, and show faults as well."""
        players = min(self.roll(fewest, most), self.roll(fewest + 2, most + 2))
        unit = 10 ** self.roll(0, 3)
        return [unit * n for n in self.distinct(players, 10 ** self.roll(1, 3))]

    def prizes(self, fewest: int, most: int) -> list[int]:
        """At least 100 in all, so that one tolerance suits a calculator that rounds to cents."""
        steps = sorted(self.distinct(self.roll(fewest, most), 60), reverse=True)
        unit = 10 ** self.roll(1, 3)
        return [unit * (step + 10 * (place == 0)) for place, step in enumerate(steps)]


def _ordinary(dice: Dice) -> PokerTable:
    stacks = dice.stacks()
    return PokerTable.of(stacks, dice.prizes(1, len(stacks)))


def _busted(dice: Dice) -> PokerTable:
    stacks = dice.shuffled(dice.stacks(most=4)[dice.roll(0, 1) :] + [0] * dice.roll(1, 3))
    return PokerTable.of(stacks, dice.prizes(1, len(stacks)))


def _surplus_prizes(dice: Dice) -> PokerTable:
    stacks = dice.stacks(most=5)[dice.roll(0, 1) :]
    return PokerTable.of(stacks, dice.prizes(len(stacks) + 1, len(stacks) + 3))


def _huge_ratio(dice: Dice) -> PokerTable:
    giants = [n * 10 ** dice.roll(8, 15) for n in dice.distinct(dice.roll(1, 2), 9)]
    stacks = dice.shuffled(giants + dice.distinct(dice.roll(1, 3), 20))
    return PokerTable.of(stacks, dice.prizes(2, len(stacks)))


def _huge_stacks(dice: Dice) -> PokerTable:
    stacks, prizes, *_ = _ordinary(dice)
    return PokerTable.of([stack * 2**31 for stack in stacks], prizes)


def _fractions(dice: Dice) -> PokerTable:
    stacks, prizes, *_ = _ordinary(dice)
    scale = 10 ** dice.roll(1, 12)
    cents = [Fraction(dice.roll(1, 99), 100) for _ in prizes]
    return PokerTable.of([s / scale for s in stacks], map(Fraction.__add__, prizes, cents))


def _rising_prizes(dice: Dice) -> PokerTable:
    stacks = dice.stacks()
    best, *others = dice.prizes(2, len(stacks))
    return PokerTable.of(stacks, [*dice.shuffled(others), best])


def _zero_prizes(dice: Dice) -> PokerTable:
    stacks = dice.stacks(fewest=3)
    prizes = dice.prizes(1, len(stacks) - 1)
    prizes.insert(dice.roll(1, len(prizes)), 0)
    return PokerTable.of(stacks, prizes)


def _equal_prizes(dice: Dice) -> PokerTable:
    stacks = dice.stacks(fewest=3)
    prizes = dice.prizes(1, 2)
    return PokerTable.of(stacks, prizes + prizes[-1:] * dice.roll(1, len(stacks) - len(prizes)))


def _equal_stacks(dice: Dice) -> PokerTable:
    stacks = dice.stacks(most=4)[dice.roll(0, 1) :]
    stacks = dice.shuffled(stacks + stacks[:1] * dice.roll(1, 3))
    return PokerTable.of(stacks, dice.prizes(1, len(stacks)))


_MAKERS: tuple[Callable[[Dice], PokerTable], ...] = (
    *(_ordinary, _busted, _surplus_prizes, _huge_ratio),
    *(_ordinary, _fractions, _rising_prizes, _equal_stacks),
    *(_ordinary, _huge_stacks, _zero_prizes, _equal_prizes),
)


def tables(seed: int) -> Iterator[PokerTable]:
    """Endless, with no table twice."""
    yield from LANDMARKS
    dice, seen = Dice(seed), set(LANDMARKS)
    for make in cycle(_MAKERS):
        if (table := make(dice)) not in seen:
            seen.add(table)
            yield table


def asking(quantity: str, drawn: Iterable[PokerTable]) -> Iterator[PokerTable]:
    """Those of the tables at which it is fair to ask for the quantity, with blinds if need be."""
    for number, table in enumerate(drawn):
        asked = table._replace(quantity=quantity)
        if quantity == NEEDED_EQUITY:
            # Twenty times the chips, so that whole blinds fit into the shortest stack.
            unit = min(table.stacks)
            small, ante = unit * (1 + number % 5), unit * (number % 7 % 2)
            stacks = tuple(20 * stack for stack in table.stacks)
            asked = asked._replace(stacks=stacks, blinds=(small, 2 * small), ante=ante)
        if asked.is_fair:
            yield asked


def check_draw(seed: int, count: int) -> None:
    if not (isinstance(seed, int) and isinstance(count, int) and abs(seed) < 2**53 and count > 0):
        raise InputError("the seed is a whole number below 2^53, and the count a positive one")
    if count > MAX_COUNT:
        raise LimitError(f"the limit is {MAX_COUNT:,} cases; for more, use several seeds")
