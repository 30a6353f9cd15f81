"""Every coin-flip bet with one total of chips: the piece of a search that a worker gets."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from icmsym.base.exact import as_fraction
from icmsym.poker.models.chances import Accuracy, coarsest
from icmsym.poker.models.interface import TournamentModel

Chips: TypeAlias = tuple[int, ...]
# Past this size a common denominator costs more than it saves.
MAX_DENOMINATOR_BITS = 20_000


@dataclass(frozen=True)
class FlipQuestion:
    """The bettors have the first seats."""

    theorem: str
    players: int
    bettors: int
    prizes: tuple[Fraction, ...]
    busts: bool
    model: TournamentModel

    @property
    def watched(self) -> range:
        """The players of whom the theorem speaks."""
        return range(self.bettors) if self.sign > 0 else range(self.bettors, self.players)

    @property
    def sign(self) -> int:
        """The sign of a change in equity that contradicts the theorem."""
        return 1 if self.theorem == "theorem-1" else -1

    @property
    def least_stack(self) -> int:
        return 0 if self.busts else 1

    @property
    def smallest_total(self) -> int:
        """Two bettors stake a chip each, and three stake 1, 1 and 2."""
        stakes = 2 * (self.bettors - 1)
        return stakes + self.bettors * self.least_stack + self.players - self.bettors

    def noise(self, accuracy: Accuracy) -> Fraction:
        """The largest change in an equity that the model's errors alone could make."""
        if accuracy.digits is None:
            return Fraction(0)
        return sum(self.prizes) * Fraction(2, 10**accuracy.digits)


class CoinFlip(NamedTuple):
    stacks: Chips
    bet: Chips
    player: int
    before: Fraction
    after: Fraction


class FlipTally(NamedTuple):
    first: CoinFlip | None
    bets: int
    accuracy: Accuracy


class _Valued(NamedTuple):
    digits: int | None
    values: tuple[Fraction, ...]


def search_total(question: FlipQuestion, total: int) -> FlipTally:
    """The counterexample that is first by its stacks, then its bet, then its player."""
    equities = _equities_by_position(question)
    found, bets, digits = [], 0, set()
    smallest = question.least_stack + 1
    for staked in range(question.bettors * smallest, total + 1):
        for bystanders in _ascending(question.players - question.bettors, total - staked):
            splits = _splits(question.bettors, staked, question.least_stack)
            table = {split: equities(split + bystanders) for split in splits}
            tally = _search_table(question, table, staked)
            if tally.first:
                stacks, bet = tally.first.stacks, tally.first.bet
                idle = (0,) * len(bystanders)
                found.append(tally.first._replace(stacks=stacks + bystanders, bet=bet + idle))
            bets += tally.bets
            digits.add(tally.accuracy.digits)
    return FlipTally(min(found, default=None), bets, coarsest(digits))


def _ascending(count: int, total: int, least: int = 1) -> Iterator[Chips]:
    """Stacks that never fall from left to right, in dictionary order."""
    if count == 0:
        yield from [()] if total == 0 else []
    elif count == 1:
        yield from [(total,)] if total >= least else []
    else:
        for first in range(least, total // count + 1):
            yield from ((first, *rest) for rest in _ascending(count - 1, total - first, first))


def _splits(count: int, total: int, least: int) -> Iterator[Chips]:
    for front in product(range(least, total + 1), repeat=count - 1):
        if total - sum(front) >= least:
            yield (*front, total - sum(front))


def _equities_by_position(question: FlipQuestion) -> Callable[[Chips], _Valued]:
    def ask(stacks: Chips) -> _Valued:
        found = question.model.equities(tuple(map(Fraction, stacks)), question.prizes)
        return _Valued(found.digits, tuple(map(as_fraction, found.values)))

    if not question.model.treats_seats_alike:
        return ask
    ask_once = cache(ask)

    def by_symmetry(stacks: Chips) -> _Valued:
        in_order = tuple(sorted(stacks))
        known = ask_once(in_order)
        return _Valued(known.digits, tuple(known.values[in_order.index(s)] for s in stacks))

    return by_symmetry


def _search_table(question: FlipQuestion, table: Mapping[Chips, _Valued], staked: int) -> FlipTally:
    """Every bet beside one set of bystanders. `table` has each split of the bettors' chips."""
    accuracy = coarsest({entry.digits for entry in table.values()})
    # A split's key is linear in its stacks, so a bet adds the same step to any key.
    width = staked + 1
    keys = [_key(split, width) for split in table]
    columns = []
    for player in question.watched:
        exact = [question.noise(accuracy), *(entry.values[player] for entry in table.values())]
        noise, *values = _without_denominators(exact)
        signed = {key: question.sign * value for key, value in zip(keys, values, strict=True)}
        columns.append((player, signed, noise))

    bets = 0
    for stacks in _ascending(question.bettors, staked, question.least_stack + 1):
        here, steps = _key(stacks, width), _steps(stacks, question.least_stack, width)
        bets += len(steps)
        wrong: list[tuple[int, int]] = []
        for player, signed, noise in columns:
            bar = 2 * (signed[here] + noise)
            wrong += [(s, player) for s in steps if signed[here + s] + signed[here - s] > bar]
        if wrong:
            step, player = min(wrong)
            splits = dict(zip(keys, table, strict=True))
            won, lost = splits[here + step], splits[here - step]
            bet = tuple(after - before for after, before in zip(won, stacks, strict=True))
            after = (table[won].values[player] + table[lost].values[player]) / 2
            first = CoinFlip(stacks, bet, player, table[stacks].values[player], after)
            return FlipTally(first, bets, accuracy)
    return FlipTally(None, bets, accuracy)


def _key(split: Chips, width: int) -> int:
    return split[0] if len(split) == 2 else split[0] * width + split[1]


def _steps(stacks: Chips, least: int, width: int) -> Sequence[int]:
    """The keys of the bets in which every stack moves, the first upwards, and none too far."""
    first, *others = (stack - least for stack in stacks)
    if len(others) == 1:
        return range(1, first + 1)
    second, third = others
    return [
        a * width + b
        for a in range(1, first + 1)
        for b in range(-second, min(second, third - a) + 1)
        if b and a + b
    ]


def _without_denominators(values: list[Fraction]) -> Sequence[int | Fraction]:
    """The same values times a positive number. Integers compare many times faster."""
    scale = 1
    for denominator in {value.denominator for value in values}:
        scale = math.lcm(scale, denominator)
        if scale.bit_length() > MAX_DENOMINATOR_BITS:
            return values
    return [value.numerator * (scale // value.denominator) for value in values]
