"""The integrand of proofs/bounds.md, for every player at once.

The arrays hold floats or, for more digits than floats have, balls. Apart from the exponentials
there are only sums and products of nonnegative numbers, so `roundings` bounds the relative error.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# An exponential is assumed right to 4 units in the last place, which is within 9 roundings.
EXP_ROUNDINGS = 9
# Beyond this, x * exp(-x) is below the smallest float.
_LARGEST_EXPONENT = 800.0


class Nodes(NamedTuple):
    times: Array
    weights: Array


def integrand_sums(shares: Array, prizes: Array, nodes: Nodes, negligible: float) -> Array:
    """For each player, the weighted sum of x exp(-x) E[prize], where x = share * time.

    Counts of rung clocks that have a `negligible` chance are not followed. There are most of
    those if the shares are sorted, for then the groups of one size are much alike.
    """
    with np.errstate(under="ignore"):
        x, clocks = _clocks(shares, nodes.times)
        expected = _expected_prizes(clocks, prizes, negligible)
        sums: Array = (x * clocks[0] * expected) @ nodes.weights
    return sums


def all_in_sums(shares: Array, after: Array, prizes: Array, nodes: Nodes) -> Array:
    """The like sums after all-ins of each of these players with one more player, the opponent.

    `after[outcome]` holds each player's share, and then the opponent's. Nobody else's clock
    changes, so two races without the opponent serve every player and outcome.
    """
    with np.errstate(under="ignore"):
        others = _clocks(shares, nodes.times)[1]
        one_lower = np.append(prizes[1:], prizes[0] * 0)
        ahead, behind = (_expected_prizes(others, paid, 0) for paid in (prizes, one_lower))
        x, (silent, rung) = _clocks(after, nodes.times)
        expected = silent[:, 1] * ahead + rung[:, 1] * behind
        sums: Array = (x[:, 0] * silent[:, 0] * expected) @ nodes.weights
    return sums


def _clocks(shares: Array, times: Array) -> tuple[Array, Array]:
    """Each share times each time, and the chances that its clock is silent and that it has rung."""
    x = np.multiply.outer(shares, times)
    if x.dtype != object:
        np.minimum(x, _LARGEST_EXPONENT, out=x)
    return x, np.stack([np.exp(-x), -np.expm1(-x)])


def levels(players: int) -> int:
    """The height of the tree. Clocks that never ring fill it up to a power of two."""
    return max(players - 1, 1).bit_length()


def roundings(players: int, paid: int, nodes: int) -> int:
    """The most roundings that one term of a player's sum over all the nodes goes through."""
    count = EXP_ROUNDINGS * players + 9 + nodes
    for level in range(levels(players)):
        groups = 2**level * 2
        size, larger = divmod(players, groups)
        # A sum of products has as many terms as the smaller group of a pair has counts. A group
        # without players changes nothing.
        larger = max(larger - groups // 2, 0)
        count += larger * min(size + 2, paid)
        count += (groups // 2 - larger) * min(size + 1, paid) if size else 0
        count += min(size + 2, paid)  # Going down.
    return count


def _expected_prizes(clocks: Array, prizes: Array, negligible: float) -> Array:
    """Each player's expected prize, given how many of the other clocks have rung.

    `rung[c, g, t]` is the chance that `fewest + c` clocks of group g have rung by time t. Going
    up, the groups merge in pairs. Going down, `worth[c, g, t]` is the expected prize if they have.
    """
    _, players, times = clocks.shape
    seats = 2 ** levels(players)
    # One block for the whole tree is reused by the next batch, where many would be paged in anew.
    tree: Array = np.empty((levels(players), 2 * seats, times), clocks.dtype)
    rung: Array = tree[0].reshape(2, seats, times)
    rung[:, :players], rung[0, players:], rung[1, players:] = clocks, 1, 0
    fewest, merged = 0, list[tuple[Array, int]]()
    while True:
        pairs = rung.reshape(len(rung), 2, -1, times)
        groups, fewest = pairs.shape[2], 2 * fewest
        most = min(fewest + 2 * len(rung) - 2, len(prizes) - 1, -(-players // groups))
        if most < fewest:
            return np.zeros((players, times), clocks.dtype)
        if groups == 1:
            break
        rung = tree[len(merged) + 1, : (most - fewest + 1) * groups].reshape(-1, groups, times)
        windows = _windows(pairs[:, 0], len(rung), len(pairs), lead=len(pairs) - 1)
        np.einsum("cagt,agt->cgt", windows, pairs[::-1, 1], out=rung)
        kept = _counts_that_matter(rung, negligible)
        merged.append((pairs, kept.start))
        rung, fewest = rung[kept], fewest + kept.start
    worth = np.tile(prizes[fewest : most + 1, None, None], times)
    for halves, skipped in [(pairs, 0), *reversed(merged)]:
        # A single player's own clock is silent.
        length = 1 if halves.shape[2] * 2 == seats else len(halves)
        windows = _windows(worth, length, len(halves), lead=skipped)
        worth = np.empty_like(halves[:length])
        for half in (0, 1):
            np.einsum("cagt,agt->cgt", windows, halves[:, 1 - half], out=worth[:, half])
        worth = worth.reshape(length, -1, times)
    expected: Array = worth[0, :players]
    return expected


def _counts_that_matter(rung: Array, negligible: float) -> slice:
    """Outside these rows, every group's chance is below `negligible` at every time."""
    kept = np.flatnonzero(~(rung < negligible).all(axis=(1, 2))).tolist() or [0]
    return slice(kept[0], kept[-1] + 1)


def _windows(values: Array, length: int, width: int, lead: int) -> Array:
    """Entry [c, a] is values[c + a - lead], or zero where there is none."""
    padded = np.zeros((length + width - 1, *values.shape[1:]), values.dtype)
    padded[lead : lead + len(values)] = values[: len(padded) - lead]
    shape, strides = (length, width, *padded.shape[1:]), (padded.strides[0], *padded.strides)
    return as_strided(padded, shape, strides, writeable=False)
