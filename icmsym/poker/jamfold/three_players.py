"""The search for an equilibrium of a hand among three, in floats. Nothing here is trusted."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import prod
from typing import TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from icmsym.base.one_thread import one_thread
from icmsym.poker.holdem.orders import ORDERS, order_number
from icmsym.poker.holdem.starting_hands import SIZES
from icmsym.poker.holdem.tables import Counts

from .lemke import AffineGame, follow_path, on_same_support
from .payoffs import Payoffs
from .rules import TURNS, endings

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

PLACES = 10
# Each action is also taken by mistake, so that a turn which never comes has a sensible answer.
_MISTAKES = 2.0**-36
# Below this gain, who folded with what begins to matter.
_NEAR = 1e-6
_ENDINGS, _TURNS = endings(3), TURNS[3]
SEAT_OF_TURN = np.array([turn.seat for turn in _TURNS])
# By turn and ending: 1 if the player went all in there, -1 for a fold, 0 if the turn did not come.
SIGNS = np.array([
    [(e.turns[turn.seat] == t) * (1.0 if e.is_in[turn.seat] else -1.0) for e in _ENDINGS]
    for t, turn in enumerate(_TURNS)
])  # fmt: skip


def _action(turn: int | None, is_in: bool) -> Floats:
    """The chance of an action, as a combination of the six strategies and a constant."""
    unit = np.eye(len(_TURNS) + 1)
    jams: Floats = (
        unit[-1] if turn is None else _MISTAKES * unit[-1] + (1 - 2 * _MISTAKES) * unit[turn]
    )
    return jams if is_in else unit[-1] - jams


@cache
def _routes() -> Floats:
    """By turn, the linear map from a class's `_against` to the slope of a position's `chances`."""
    routes = np.zeros((len(_TURNS), 3, len(_ENDINGS), len(_TURNS) + 1, len(ORDERS[3])))
    for turn, e in np.argwhere(SIGNS):
        mover, ending = _TURNS[turn].seat, _ENDINGS[e]
        for seat in {0, 1, 2} - {mover}:
            third = 3 - mover - seat
            slope = _action(ending.turns[third], ending.is_in[third]) * SIGNS[turn, e]
            for order in ending.orders:
                number = order_number(order, [mover, third, seat])
                routes[turn, seat, e, :, number] = slope * (1 - 2 * _MISTAKES)
    return routes.reshape(len(_TURNS), 3, len(_ENDINGS), -1)


def advantages(chances: Floats, payoffs: Floats) -> Floats:
    """By turn and class, what going all in adds to the player's value. Leading axes stay."""
    found = np.empty((*chances.shape[:-3], len(_TURNS), chances.shape[-1]))
    for seat in range(3):
        turns = SEAT_OF_TURN == seat
        found[..., turns, :] = SIGNS[turns] * payoffs[..., seat, None, :] @ chances[..., seat, :, :]
    return found


def regrets(advantage: Floats, strategies: Floats) -> Floats:
    missed: Floats = np.maximum(advantage, 0) - advantage * strategies
    return missed


class Position:
    """Strategies, and `chances[seat, ending, class]`: that the player holds the class, the others
    act as in the ending, and the hands finish as in it. A move costs only what it changes."""

    def __init__(self, table: Counts) -> None:
        self._table, size = table, len(table)
        whatever = table.sum(axis=1, dtype=float)
        self._deal = 1 / whatever.sum()
        self._seen = np.zeros((size, len(_TURNS), size))
        self._sums = np.zeros((size, len(_TURNS) + 1, len(ORDERS[3]), size))
        self._sums[:, -1] = whatever * self._deal
        self.strategies = np.zeros((len(_TURNS), size))
        self.chances = np.zeros((3, len(_ENDINGS), size))
        by_order = self._sums[:, -1].sum(axis=0)
        for seat, e in np.ndindex(3, len(_ENDINGS)):
            ending, others = _ENDINGS[e], [other for other in range(3) if other != seat]
            acting = prod(_action(ending.turns[i], ending.is_in[i])[-1] for i in others)
            orders = [order_number(order, [*others, seat]) for order in ending.orders]
            self.chances[seat, e] = acting * by_order[orders].sum(axis=0)
        # Best first, by the chance to beat two random hands.
        firsts = by_order[[order[-1] == 0 for order in ORDERS[3]]].sum(axis=0)
        self._ranking = np.argsort(-firsts / SIZES)

    def first_guess(self) -> Floats:
        shares = np.empty(len(SIZES))
        shares[self._ranking] = np.cumsum(np.take(SIZES, self._ranking)) / sum(SIZES)
        return (shares < np.array([0.35, 0.6, 0.15, 0.2, 0.35, 0.1])[:, None]).astype(float)

    def move_to(self, strategies: Floats) -> None:
        for seat in range(3):
            turns = np.flatnonzero(SEAT_OF_TURN == seat)
            for turn in turns:
                steps = strategies[turn] - self.strategies[turn]
                if changed := np.flatnonzero(steps).tolist():
                    total = sum(steps[i] * self._against(i) for i in changed)
                    self.chances += _routes()[turn] @ total
            self.strategies[turns] = strategies[turns]

    def jump_to(self, strategies: Floats, chances: Floats) -> None:
        """Return to a position whose chances were kept."""
        self.strategies, self.chances = strategies.copy(), chances.copy()

    def gain(self, payoffs: Floats, free: Flags) -> float:
        """Of all three players together."""
        return float(regrets(advantages(self.chances, payoffs), self.strategies)[free].sum())

    def improve(self, payoffs: Floats, free: Flags, goal: float, steps: int) -> None:
        """Newton's method: solve the affine game that agrees here, and go towards its solution."""
        gain = self.gain(payoffs, free)
        best = gain, self.strategies.copy()
        for step in range(steps):
            start, game = self.strategies.copy(), self._affine_game(payoffs, free)
            # A turn that hardly ever comes adds nothing to the gain, and is looked at by itself.
            worst = regrets(game.advantages, game.point)[game.free].max(initial=0)
            if gain <= goal and worst <= max(1e3 * goal, 1e-4):
                return
            target = on_same_support(game)
            if target is None:
                is_far = gain > _NEAR or step % 4 == 3
                target = follow_path(_without_folds(game) if is_far else game, step)
            way = target.reshape(start.shape) - start
            for part in (1, 0.5, 0.25):
                self.move_to(start + part * way)
                if (reached := self.gain(payoffs, free)) < max(gain, goal):
                    break
            gain = reached
            if gain <= max(best[0], goal):
                best = gain, self.strategies.copy()
        self.move_to(best[1])

    def _affine_game(self, payoffs: Floats, free: Flags) -> AffineGame:
        """Each advantage is given that the player holds the class and has the turn."""
        size = self.strategies.shape[1]
        reach = np.einsum("te,tec->tc", SIGNS > 0, self.chances[SEAT_OF_TURN]).clip(1e-16)
        weights = SIGNS * payoffs[SEAT_OF_TURN]
        maps = np.einsum("te,mtex->mtx", weights, _routes()[:, SEAT_OF_TURN])
        return AffineGame(
            self.strategies.flatten(),
            (advantages(self.chances, payoffs) / reach).ravel(),
            cache(lambda i: (maps[i // size] @ self._against(i % size) / reach).ravel()),
            free.repeat(size),
        )

    def _against(self, hand: int) -> Floats:
        """By a second player's strategy, the order, and the class of a third: the chance of the
        deals where the first holds this class and the second goes all in."""
        steps = self.strategies - self._seen[hand]
        changed, sums = np.flatnonzero(steps.any(axis=0)), self._sums[hand]
        if len(changed):
            counts = self._table[hand].take(changed, axis=0).reshape(len(changed), -1).astype(float)
            sums[:-1] += (steps[:, changed] * self._deal @ counts).reshape(sums[:-1].shape)
            self._seen[hand] = self.strategies
        found: Floats = sums.reshape(-1, sums.shape[-1])
        return found


def _without_folds(game: AffineGame) -> AffineGame:
    """The same, but blind to who folded with what. Earlier folds scale an advantage and hardly
    change its sign, yet a long step along their tangent does change it."""
    size = len(game.point) // len(_TURNS)
    kept = np.array([
        [t.before[: mover.seat + 1] != (*mover.before, False) for t in _TURNS] for mover in _TURNS
    ]).repeat(size, axis=1)  # fmt: skip
    return game._replace(slope=cache(lambda i: game.slope(i) * kept[i // size]))


def as_decimals(strategies: Floats) -> list[list[Fraction]]:
    whole = np.rint(strategies.clip(0, 1) * 10**PLACES).astype(np.int64).tolist()
    fractions = {n: Fraction(n, 10**PLACES) for n in set().union(*whole)}
    return [[fractions[n] for n in row] for row in whole]


@one_thread()
def solve(
    table: Counts, payoffs: Payoffs, fixed: Mapping[int, Sequence[Fraction]]
) -> list[list[Fraction]]:
    free, position = np.array([turn not in fixed for turn in range(len(_TURNS))]), Position(table)
    start = position.first_guess()
    for turn, chances in fixed.items():
        start[turn] = chances
    if free.any():
        position.move_to(start)
        position.improve(_from_0_to_1(payoffs), free, goal=1e-13, steps=60)
    found = as_decimals(position.strategies)
    return [list(fixed.get(turn, chances)) for turn, chances in enumerate(found)]


def _from_0_to_1(payoffs: Payoffs) -> Floats:
    """By seat and ending. Scaling comes before rounding, so that a small stake keeps its digits."""
    amounts = np.array(payoffs.amounts, object).T[:3]
    return np.array([
        [float(fmpq(x - min(row), max(row) - min(row) or 1)) for x in row] for row in amounts
    ])  # fmt: skip
