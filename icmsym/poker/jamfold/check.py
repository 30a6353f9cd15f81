"""What a set of strategies is worth, and what each player could gain: in integers, with no search.

A player decides at most once in a hand, so the best change of strategy takes the better action
with each class at each turn.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb, lcm, prod
from typing import NamedTuple, TypeAlias

import numpy as np
from flint import fmpq, fmpz
from numpy.typing import NDArray

from icmsym.poker.holdem.orders import order_number
from icmsym.poker.holdem.tables import Counts

from .payoffs import Payoffs
from .rules import TURNS, endings

# By turn and class, the chance of going all in.
Strategies: TypeAlias = Sequence[Sequence[Fraction]]
# Python's or FLINT's integers, which cannot overflow.
Integers: TypeAlias = NDArray[np.object_]
Sums: TypeAlias = NDArray[np.int64]
# One class is in at most 12 * 1225 * 1128 * C(46, 5) deals: under 2^45, which leaves 18 bits.
_DIGIT = 18


class RowSums:
    """Sums of a table's rows. Each starts from a recent one, as neighbouring ranges are alike."""

    def __init__(self, table: Counts) -> None:
        self.table, self._recent = table, deque[tuple[NDArray[np.bool_], Sums]](maxlen=16)

    def of(self, rows: NDArray[np.bool_]) -> Sums:
        nothing = np.zeros_like(rows), np.zeros(self.table.shape[1:], np.int64)
        known, total = min([nothing, *self._recent], key=lambda k: np.count_nonzero(k[0] != rows))
        total = total.copy()
        for row in np.flatnonzero(known != rows):
            (np.add if rows[row] else np.subtract)(total, self.table[row], out=total)
        self._recent.append((rows, total))
        return total


class HandCheck:
    """`deals[seat][ending][class]` counts the deals where that player holds the class, the others
    act as in the ending, and the hands finish as in it. All deals together count as `total`."""

    def __init__(self, sums: RowSums, strategies: Strategies) -> None:
        self.players = sums.table.ndim - 1
        self.turns, self.endings = TURNS[self.players], endings(self.players)
        self.one = lcm(*{chance.denominator for row in strategies for chance in row})
        self.jams: Integers = np.array(
            [[c.numerator * (self.one // c.denominator) for c in row] for row in strategies], object
        )
        if self.jams.shape != (len(self.turns), len(sums.table)):
            raise ValueError("a chance is needed for each turn and class")
        if self.jams.min() < 0 or self.jams.max() > self.one:
            raise ValueError("a chance is not between 0 and 1")
        hands = prod(comb(52 - 2 * seat, 2) for seat in range(self.players))
        self.total = hands * comb(52 - 2 * self.players, 5) * self.one ** (self.players - 1)

        digits = cache(lambda turn, is_in: _digits(self._chances(turn, is_in)))
        self.deals = np.zeros((self.players, len(self.endings), len(sums.table)), object)
        for turn, views in _views(self.players).items():
            jams = self._chances(turn, True)
            for jam in set(jams):
                counts = sums.of(jams == jam)
                for seat, e, (first, *second), orders in views:
                    ending = self.endings[e]
                    if weight := jam if ending.is_in[first] else self.one - jam:
                        found = counts[..., orders, :].sum(axis=-2)
                        if second:
                            turn_and_action = ending.turns[second[0]], ending.is_in[second[0]]
                            self.deals[seat, e] += _dot(digits(*turn_and_action), found) * weight
                        else:
                            self.deals[seat, e] += found.astype(object) * weight
        self._reached = [
            deals @ self._chances(ending.turns[0], ending.is_in[0])
            for deals, ending in zip(self.deals[0], self.endings, strict=True)
        ]

    def value(self, payoffs: Payoffs, player: int) -> fmpq:
        total = sum(
            n * paid[player] for n, paid in zip(self._reached, payoffs.amounts, strict=True)
        )
        return fmpq(total, self.total * self.one * payoffs.divisor)

    def chance_of(self, turn: int) -> fmpq:
        return fmpq(sum(self._reached[e] for e, _, _ in self._through(turn)), self.total * self.one)

    def gain(self, payoffs: Payoffs, turn: int) -> fmpq:
        """The most that the player wins by any change at this turn."""
        lead = self._lead(payoffs, turn)
        missed = np.maximum(lead, 0).sum() * self.one - lead @ self.jams[turn]
        return fmpq(missed, self.total * self.one * payoffs.divisor)

    def gains_by_class(self, payoffs: Payoffs, turn: int) -> list[fmpq | None]:
        """What going all in wins over folding, given the class; None if the turn never comes."""
        times = np.sum([deals for _, is_in, deals in self._through(turn) if is_in], axis=0)
        pairs = zip(self._lead(payoffs, turn), times, strict=True)
        return [fmpq(lead, fmpz(n) * payoffs.divisor) if n else None for lead, n in pairs]

    def _lead(self, payoffs: Payoffs, turn: int) -> Integers:
        seat, lead = self.turns[turn].seat, np.zeros(self.jams.shape[1], object)
        for ending, is_in, deals in self._through(turn):
            lead += deals * (payoffs.amounts[ending][seat] * (1 if is_in else -1))
        return lead

    def _through(self, turn: int) -> list[tuple[int, bool, Integers]]:
        seat = self.turns[turn].seat
        found = enumerate(zip(self.endings, self.deals[seat], strict=True))
        return [(i, e.is_in[seat], deals) for i, (e, deals) in found if e.turns[seat] == turn]

    def _chances(self, turn: int | None, is_in: bool) -> Integers:
        jams = np.full(self.jams.shape[1], self.one, object) if turn is None else self.jams[turn]
        return jams if is_in else self.one - jams


class _View(NamedTuple):
    """An ending as one seat sees it: the other seats, and the orders with this seat last."""

    seat: int
    ending: int
    others: list[int]
    orders: list[int]


@cache
def _views(players: int) -> dict[int | None, list[_View]]:
    """By the turn of the first other seat."""
    views = defaultdict(list)
    for seat in range(players):
        others = [other for other in range(players) if other != seat]
        for e, ending in enumerate(endings(players)):
            orders = [order_number(order, [*others, seat]) for order in ending.orders]
            views[ending.turns[others[0]]].append(_View(seat, e, others, orders))
    return views


def _digits(weights: Integers) -> Sums:
    shifts = range(0, weights.max().bit_length() + 1, _DIGIT)
    return np.array([(weights >> shift) % (1 << _DIGIT) for shift in shifts], np.int64)


def _dot(digits: Sums, counts: Sums) -> Integers:
    """The weighted sum of the rows, one digit of the weights at a time."""
    parts = np.einsum("dr,rc->dc", digits, counts).astype(object)
    return np.asarray(sum(part << _DIGIT * i for i, part in enumerate(parts)))
