"""Before the flop, every three classes of starting hands: how often each order comes about.

Counts are products of matrices, which are fast only in floats. Every entry and every partial sum
is a whole number that its type of float holds exactly, and `_whole` checks the bounds.
"""

from collections.abc import Callable
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icmsym.base.one_thread import one_thread

from .boards import (
    ABSENT,
    BOARD_RANKS,
    PAIR_COUNTS,
    PAIR_RANKS,
    TYPE_MASKS,
    TYPE_OFF_SUIT,
    TYPE_PAIRS,
    Integers,
    blind_strengths,
    suited_boards,
    type_of,
    ways,
)
from .starting_hands import CLASS_OF, CLASSES, HANDS

BOARDS = comb(46, 5)
ABOVE, BELOW = 0, 1


class Patterns(NamedTuple):
    """Counts of deals by three classes `[i, j, k]`. Every order is one of these, with its players
    renamed."""

    no_tie: Integers  # i > j > k
    tie_for_first: Integers  # i = j > k
    tie_for_last: Integers  # i > j = k
    all_tied: Integers


class Kinds:
    """Hands that share a class and a type: renaming the other suits turns one into another."""

    def __init__(self) -> None:
        labels = np.array([(CLASS_OF[hand], type_of(hand, 0)) for hand in HANDS])
        found, self.examples, self.of_hand, self.sizes = np.unique(
            labels, axis=0, return_index=True, return_inverse=True, return_counts=True
        )
        self.classes, self.types = found.T
        self.cards = np.array(HANDS)

    def pairs_beside(self, kind: int) -> Integers:
        """By the kinds of two more hands, the ways to deal them and a hand of this kind."""
        free = ~np.isin(self.cards, self.cards[self.examples[kind]]).any(axis=1)
        kinds = self.of_hand.ravel()[free]
        count = np.bincount(kinds, minlength=len(self.sizes))
        holding = np.zeros((len(count), 52), np.int64)
        np.add.at(holding, (kinds[:, None], self.cards[free]), 1)
        # A hand beside itself shares two cards, and is taken away twice.
        pairs: Integers = np.outer(count, count) - holding @ holding.T + np.diag(count)
        return pairs * int(self.sizes[kind])

    def by_class(self, counts: Integers) -> Integers:
        starts = np.searchsorted(self.classes, range(len(CLASSES)))
        return np.add.reduceat(np.add.reduceat(counts, starts, axis=-1), starts, axis=-2)


@one_thread()
def count_patterns(report: Callable[[int, int], None]) -> Patterns:
    kinds = Kinds()
    around = np.zeros((len(CLASSES), 4, len(CLASSES), len(CLASSES)), np.int64)
    for pair in range(len(PAIR_RANKS)):
        report(pair, len(PAIR_RANKS))
        for middle, counts in count_around(pair, kinds).items():
            around[middle] = counts
    between, last, first, deals = around.swapaxes(0, 1)
    no_tie = between.swapaxes(0, 1)
    tie_for_first = last.transpose(1, 2, 0) - no_tie - no_tie.swapaxes(0, 1)
    tie_for_last = first - no_tie - no_tie.swapaxes(1, 2)
    # Unless all tie, one player is alone in first place or two share it.
    decided = first + tie_for_first.transpose(2, 0, 1)
    all_tied = deals - decided - decided.transpose(1, 0, 2) - decided.transpose(1, 2, 0)
    return Patterns(no_tie, tie_for_first, tie_for_last, all_tied)


def count_around(pair: int, kinds: Kinds) -> dict[int, Integers]:
    """For each class with these two ranks, four tables by the classes of two more hands: the deals
    where it is between them (the row's hand above), alone last, alone first, and all deals."""
    blind, found = _blind_sides(pair), dict[int, Integers]()
    by_pair, by_type = (np.ix_(index, index) for index in (TYPE_PAIRS[kinds.types], kinds.types))
    for middle in np.flatnonzero(TYPE_PAIRS == pair):
        correction = _corrected_sides(int(middle))
        # Over whole classes the four suits' corrections are equal.
        boards = [
            blind[:, a, :, b][by_pair] + 4 * correction[:, a, :, b][by_type]
            for a, b in ((ABOVE, BELOW), (ABOVE, ABOVE), (BELOW, BELOW))
        ]
        counts = np.stack([*boards, np.full_like(boards[0], BOARDS)])
        for kind in np.flatnonzero(kinds.types == middle):
            name = int(kinds.classes[kind])
            found[name] = found.get(name, 0) + kinds.by_class(
                counts * kinds.pairs_beside(int(kind))
            )
    return found


def _sides(strengths: Integers, middle: int) -> Integers:
    """Two rows for each hand: 1 on the boards where it is above the middle hand, then below it."""
    own = strengths[middle]
    sides = np.empty((len(strengths), 2, len(own)), np.bool_)
    np.greater(strengths, own, out=sides[:, ABOVE])
    np.logical_and(strengths < own, strengths != ABSENT, out=sides[:, BELOW])
    return sides.view(np.int8).reshape(-1, len(own))


def _blind_sides(middle: int) -> Integers:
    """`[pair, side, pair, side]`: the boards that put two more hands on those sides, without suits.

    Deal the board first, and then the four other cards. That count is a product but for the ranks
    which the two hands share, and multiplying those out leaves four products of matrices.
    """
    free = 4 - PAIR_COUNTS[middle]
    left = free[:, None] - (BOARD_RANKS == np.arange(13)[:, None, None]).sum(axis=2)
    low, high = np.repeat(PAIR_RANKS, 2, axis=0).T
    for_low, for_high = left[low], left[high] - (low == high)[:, None]
    sides = _sides(blind_strengths(), middle).astype(np.float64)
    rows = sides * for_low * for_high * ways(free, BOARD_RANKS)
    held = np.repeat(PAIR_COUNTS, 2, axis=0)
    taken_low, taken_high = held[:, low], held[:, high]
    both, only_low, only_high, neither = (
        _whole(rows @ (sides * factor).T, comb(50, 5) * 4**4)
        for factor in (for_low * for_high, for_low, for_high, 1)
    )
    deals = both - taken_high * only_low - taken_low * only_high + taken_low * taken_high * neither
    draws = free[low], free[high] - (low == high)
    cards = (draws[0] * draws[1])[:, None] * (draws[0] - taken_low) * (draws[1] - taken_high)
    boards: Integers = deals // np.maximum(cards, 1)
    return boards.reshape(len(PAIR_RANKS), 2, -1, 2)


def _corrected_sides(middle: int) -> Integers:
    """`[type, side, type, side]`: what flushes in one suit add to the blind count.

    With T and B the true and blind sides, T T' - B B' is the symmetric part of (T - B)(T + B)'.
    Unless the middle hand can make a flush, T - B is zero for all but the types that can.
    """
    count = len(TYPE_MASKS)
    total = np.zeros((count, 2, 2, count), np.float32)
    free = (3 - TYPE_OFF_SUIT[:, [middle]] - TYPE_OFF_SUIT)[:, :, None] - TYPE_OFF_SUIT[:, None]
    most = 0
    for boards in suited_boards():
        live = np.flatnonzero(boards.masks & TYPE_MASKS[middle] == 0)
        changed = count if middle < boards.flush_types else boards.flush_types
        weights = ways(free[:, :changed], boards.groups)
        most += 2 * len(live) * int(np.abs(weights).max(axis=(1, 2)).sum())
        for weight, *tables in zip(weights, boards.true, boards.blind, strict=True):
            true, blind = (_sides(table.take(live, axis=1), middle) for table in tables)
            difference = (true[: 2 * changed] - blind[: 2 * changed]).astype(np.float32)
            both = (true + blind).reshape(count, 2, -1).swapaxes(0, 1).astype(np.float32, order="C")
            product = (difference @ both.reshape(2 * count, -1).T).reshape(changed, 2, 2, count)
            product *= weight[:, None, None].astype(np.float32)
            total[:changed] += product
    doubled = _whole(total, most).swapaxes(2, 3).reshape(2 * count, -1)
    return ((doubled + doubled.T) // 2).reshape(count, 2, count, 2)


def _whole(sums: NDArray[np.floating[Any]], most: int) -> Integers:
    """Sums of whole numbers whose absolute values add up to `most` or less."""
    if most >= 2 ** (np.finfo(sums.dtype).nmant + 1):
        raise OverflowError(f"{sums.dtype} would round sums of up to {most:,}")
    return sums.astype(np.int64)
