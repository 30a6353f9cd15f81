"""An equilibrium of a game whose advantages are affine in the chances, by Lemke's path.

Each chance has an advantage: what going all in wins over folding. In equilibrium the chance is 1
where that is positive and 0 where it is negative. A bias towards one corner makes the corner the
only equilibrium; the path keeps an equilibrium while the bias shrinks to nothing. The same steps
run in floats and, on arrays of FLINT's fractions, exactly.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from flint import fmpq, fmpq_mat, fmpz
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[Any]
# In floats a path can go in circles, and a long one has left the region where the game is affine.
_MOST_FLOAT_STEPS = 1_500
_END = -1


class AffineGame(NamedTuple):
    """The advantages at `point`, and their `slope` in each chance. Only the `free` may move."""

    point: Numbers
    advantages: Numbers
    slope: Callable[[int], Numbers]
    free: NDArray[np.bool_]


def on_same_support(game: AffineGame) -> Numbers | None:
    """The equilibrium that mixes the same chances as the game's point, if there is one."""
    point, advantages = game.point.copy(), game.advantages
    if mixed := np.flatnonzero(game.free & (point > 0) & (point < 1)).tolist():
        slopes = np.array(list(map(game.slope, mixed)))
        try:
            steps = _solve(slopes[:, mixed].T, (-advantages[mixed]).tolist())
        except (np.linalg.LinAlgError, ZeroDivisionError):
            return None
        point[mixed] += steps
        # Only signs matter, and whole numbers spare a gcd for each class.
        scale = reduce(fmpz.lcm, [step.q for step in steps]) if steps.dtype == object else 1
        advantages = advantages * scale + (steps * scale) @ slopes
    noise = 0 if point.dtype == object else 1e-12
    is_wrong = ((advantages > noise) & (point < 1)) | ((advantages < -noise) & (point > 0))
    return None if is_wrong[game.free].any() or point.min() < 0 or point.max() > 1 else point


def follow_path(game: AffineGame, seed: int = 0) -> Numbers:
    """From the corner nearest to the game's point. In floats it may stop at its least bias."""
    is_exact = game.point.dtype == object
    one = fmpq(1) if is_exact else 1.0
    # -1 for a chance that is held at 0, 1 for one held at 1, and 0 for a mixed or a fixed one.
    side = np.where(2 * game.point > 1, 1, -1) * game.free
    chances = np.where(game.free, (side > 0).astype(int) * np.array(one), game.point)
    advantages = game.advantages.copy()
    for i in np.flatnonzero(chances != game.point).tolist():
        advantages += game.slope(i) * (chances[i] - game.point[i])
    # Random sizes keep two events from falling together.
    sizes = np.random.default_rng(seed).integers(1 << 40, 1 << 41, len(side))
    push = side * sizes * np.array(one / (1 << 40))
    needed = -side * advantages / sizes * (1 << 40)
    last = int(needed.argmax())
    if (bias := needed[last]) <= 0:
        return chances
    advantages += push * bias
    mixed, away = [last], -side[last]
    side[last] = 0
    best = bias, chances.copy()
    with suppress(np.linalg.LinAlgError):
        for _ in count() if is_exact else range(_MOST_FLOAT_STEPS):
            slopes = np.array([*map(game.slope, mixed), push])
            # The chance that was just freed leaves its bound, or the advantage of the one that was
            # just bound leaves zero. The mixed ones stay indifferent.
            system = slopes[:, [*mixed, last]].T
            if not side[last]:
                system[-1] = [0] * (len(mixed) - 1) + [1, 0]
            direction = _solve(system, [0] * len(mixed) + [int(away)])
            changes, (*moves, growth) = direction @ slopes, direction.tolist()
            # Each event comes after some length of step, and the first one is taken.
            events = [(-bias / growth, _END)] if growth < 0 else []
            for i, move in zip(mixed, moves, strict=True):
                if move:
                    events.append(((int(move > 0) - chances[i]) / move, i))
            if len(turning := (side * changes < 0).nonzero()[0]):
                lengths = advantages[turning] / changes[turning]
                first = lengths.argmax()
                events.append((-lengths[first], int(turning[first])))
            length, last = min(events, default=(0 * one, _END))
            length = max(length, 0 * one)
            chances[mixed] += direction[:-1] * length
            advantages += changes * length
            bias += growth * length
            if bias <= best[0]:
                best = bias, chances.copy()
            if last == _END:
                break
            if side[last]:
                mixed.append(last)
                away, side[last] = -side[last], 0
            else:
                away = side[last] = 1 if moves[mixed.index(last)] > 0 else -1
                mixed.remove(last)
                chances[last] = one * int(away > 0)
    return best[1] if is_exact else best[1].clip(0, 1)


def _solve(rows: Numbers, wanted: list[Any]) -> Numbers:
    if rows.dtype != object:
        return np.linalg.solve(rows, wanted)
    return np.array(fmpq_mat(rows.tolist()).solve(fmpq_mat(len(rows), 1, wanted)).entries(), object)
