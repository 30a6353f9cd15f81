"""Exact bounds on what the players of a tournament have, and on what they could have.

If no way of playing one hand raises a player's `upper` on average, no strategy is worth more than
`upper`. If the hand as played does not lower `lower`, the strategies are worth that at least. Both
are required strictly, which also shows that the game ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from icmsym.base.progress import OnProgress
from icmsym.poker.holdem.tables import Counts

from .check import HandCheck, RowSums, Strategies
from .payoffs import Payoffs
from .tournament import Tournament


class ClaimedBounds(NamedTuple):
    """Strategies by state, and claimed bounds by position, as whole multiples of `unit`."""

    strategies: Sequence[Strategies]
    lower: list[int]
    upper: list[int]
    unit: fmpq


def holds(table: Counts, game: Tournament, claim: ClaimedBounds, progress: OnProgress) -> bool:
    if not len(claim.lower) == len(claim.upper) == 3 * len(game.states) or claim.unit <= 0:
        return False
    lower = claim.lower + [int((value / claim.unit).floor()) for value in game.final]
    upper = claim.upper + [int((value / claim.unit).ceil()) for value in game.final]
    sums = RowSums(table)
    for state, (free, strategies) in enumerate(zip(game.free, claim.strategies, strict=True)):
        progress("Checking each state exactly", state, len(game.states))
        if any(set(row) != {1} for row, may in zip(strategies, free, strict=True) if not may):
            return False
        check = HandCheck(sums, strategies)
        low, high = (after_hand(game, state, bound) for bound in (lower, upper))
        for seat in range(3):
            turns = [i for i, turn in enumerate(check.turns) if turn.seat == seat and free[i]]
            best = check.value(high, seat) + sum(check.gain(high, turn) for turn in turns)
            if best >= upper[3 * state + seat] or check.value(low, seat) <= lower[3 * state + seat]:
                return False
    return True


def after_hand(game: Tournament, state: int, values: Sequence[int]) -> Payoffs:
    """The payoffs of one hand, if each position has these values."""
    by_ending = zip(*game.successors[state], strict=True)
    return Payoffs([[values[a] + values[b] for a, b in seats] for seats in by_ending], 2)
