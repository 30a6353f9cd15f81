"""The integrand of docs/methods/bounds.md, for every player at once.

The arrays hold floats or, for more digits than floats have, balls. Apart from the exponentials
there are only sums and products of nonnegative numbers, so `roundings` bounds the relative error.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# An exponential is assumed right to 4 units in the last place, which is within 9 roundings.
EXP_ROUNDINGS = 9
# Beyond this, x * exp(-x) is below the smallest float.
_LARGEST_EXPONENT = 800.0


def integrand_sums(shares: Array, prizes: Array, times: Array) -> Array:
    """For each player, the sum over the times of x exp(-x) E[prize], where x = share * time."""
    with np.errstate(under="ignore"):
        x, clocks = _clocks(shares, times)
        expected = _expected_prizes(clocks[: len(prizes)], prizes)
        sums: Array = (x * clocks[0] * expected).sum(axis=1)
    return sums


def all_in_sums(shares: Array, after: Array, prizes: Array, times: Array) -> Array:
    """The like sums after all-ins of each of these players with one more player, the opponent.

    `after[outcome]` holds each player's share, and then the opponent's. Nobody else's clock
    changes, so two races without the opponent serve every player and outcome.
    """
    with np.errstate(under="ignore"):
        others = _clocks(shares, times)[1][: len(prizes)]
        one_lower = np.append(prizes[1:], prizes[0] * 0)
        ahead, behind = (_expected_prizes(others, paid) for paid in (prizes, one_lower))
        x, (silent, rung) = _clocks(after, times)
        expected = silent[:, 1] * ahead + rung[:, 1] * behind
        sums: Array = (x[:, 0] * silent[:, 0] * expected).sum(axis=-1)
    return sums


def _clocks(shares: Array, times: Array) -> tuple[Array, Array]:
    """Each share times each time, and the chances that its clock is silent and that it has rung."""
    x = np.multiply.outer(shares, times)
    if x.dtype != object:
        np.minimum(x, _LARGEST_EXPONENT, out=x)
    return x, np.stack([np.exp(-x), -np.expm1(-x)])


def roundings(players: int, paid: int, nodes: int) -> int:
    """The most roundings that one term of a player's sum over all the nodes goes through."""
    count, groups, length = EXP_ROUNDINGS * players + 5 + nodes, players, min(2, paid)
    while groups > 1:
        groups = (groups + 1) // 2
        # One product and length - 1 sums, for each pair going up and for one pair going down.
        count += (groups + 1) * length
        length = min(2 * length - 1, paid)
    return count


def _expected_prizes(rung: Array, prizes: Array) -> Array:
    """Each player's expected prize, given how many of the other clocks have rung.

    `rung[c, g, t]` is the chance that c clocks of group g have rung by time t. Going up, the
    groups merge in pairs. Going down, `worth[c, g, t]` is the expected prize if they have.
    """
    pairs = []
    while (groups := rung.shape[1]) > 1:
        if groups % 2:
            nobody = np.zeros_like(rung[:, :1])
            nobody[0] = 1
            rung = np.concatenate([rung, nobody], axis=1)
        left, right = np.split(rung, 2, axis=1)
        pairs.append((left, right, groups))
        length = min(2 * len(left) - 1, len(prizes))
        rung = _slide(left, right[::-1], length, lead=len(left) - 1)
    worth = np.broadcast_to(prizes[:, None, None], (len(prizes), *rung.shape[1:]))
    for left, right, groups in reversed(pairs):
        halves = [_slide(worth, other, len(other)) for other in (right, left)]
        worth = np.concatenate(halves, axis=1)[:, :groups]
    expected: Array = worth[0]
    return expected


def _slide(values: Array, weights: Array, length: int, lead: int = 0) -> Array:
    """Row c is the sum over a of weights[a] * values[c + a - lead]; missing values are zero."""
    padded = np.zeros((length + len(weights) - 1, *values.shape[1:]), values.dtype)
    padded[lead : lead + len(values)] = values
    windows = sliding_window_view(padded, len(weights), axis=0)
    rows: Array = np.einsum("cgta,agt->cgt", windows, weights)
    return rows
