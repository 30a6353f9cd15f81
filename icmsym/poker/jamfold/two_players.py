"""The exact equilibrium of a hand between the blinds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

import numpy as np
from flint import fmpq

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.poker.holdem.orders import ORDERS
from icmsym.poker.holdem.tables import Counts

from .lemke import AffineGame, Numbers, follow_path, on_same_support
from .payoffs import Payoffs
from .rules import endings

# In floats the small blind goes all in by mistake now and then, so that the big blind has a
# sensible answer even to a range that is empty.
_MISTAKES = 2.0**-36


def solve(
    table: Counts, payoffs: Payoffs, fixed: Mapping[int, Sequence[Fraction]]
) -> list[list[Fraction]]:
    """Floats find which classes mix. If they err, the path goes on from there in fractions."""
    size = len(table)
    stakes = _stakes(payoffs)
    free = np.repeat([turn not in fixed for turn in range(2)], size)
    start = np.array([as_fmpq(c) for t in range(2) for c in fixed.get(t, [Fraction(0)] * size)])
    scaled = np.array([row / (max(abs(row)) or 1) for row in stakes], float)
    rough = _game(table.astype(float), scaled, start.astype(float), free, _MISTAKES)
    near = np.array([fmpq(round(chance * 2**30), 2**30) for chance in follow_path(rough).tolist()])
    game = _game(table, stakes, np.where(free, near, start), free, 0)
    if (chances := on_same_support(game)) is None:
        chances = follow_path(game)
    return [list(map(as_fraction, row)) for row in chances.reshape(2, size)]


def _stakes(payoffs: Payoffs) -> Numbers:
    """By seat, what each order at the showdown wins over a big blind who folds, and then what a
    small blind who folds does."""
    paid = {
        (ending.is_in, order): amounts[:2]
        for ending, amounts in zip(endings(2), payoffs.amounts, strict=True)
        for order in ending.orders
    }
    called = [paid[(True, True), order] for order in ORDERS[2]]
    changes = np.array([*called, paid[(False, True), (0, 0)]], object) - np.array(
        paid[(True, False), (0, 0)], object
    )
    return np.array([list(map(fmpq, row)) for row in changes.T])


def _game(
    table: Numbers, stakes: Numbers, point: Numbers, free: Numbers, mistakes: float
) -> AffineGame:
    size, zeros = len(table), np.zeros(len(table), point.dtype) * point[0]
    # By the class whose chance changes, the order, and the opponent's class.
    seen_from = table, table.transpose(2, 1, 0)

    def effect(seat: int, counts: Numbers) -> Numbers:
        on_other = stakes[1 - seat, :-1] @ counts.astype(point.dtype)
        return np.concatenate([on_other, zeros] if seat else [zeros, on_other])

    deals = table.sum(axis=(1, 2)).astype(point.dtype)
    advantages = np.concatenate([deals * -stakes[0, -1], zeros])
    if mistakes:
        advantages += effect(0, table.sum(axis=0)) * mistakes
    for seat, chances in enumerate(point.reshape(2, size)):
        for chance in set(chances) - {0}:
            advantages += effect(seat, seen_from[seat][chances == chance].sum(axis=0)) * chance
    slope = cache(lambda i: effect(i // size, seen_from[i // size][i % size]))
    return AffineGame(point, advantages, slope, free)
