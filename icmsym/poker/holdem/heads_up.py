"""Before the flop, many hands against many: on how many boards each beats each other."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .boards import (
    ABSENT,
    BOARD_RANKS,
    PAIR_COUNTS,
    PAIR_OF,
    TYPE_OFF_SUIT,
    Integers,
    blind_strengths,
    off_suit,
    rank_counts,
    suit_mask,
    suited_boards,
    type_of,
    ways,
)
from .cards import Hand

_UNBEATEN = 32_767
# So many strengths at a time stay in the processor's cache.
_BLOCK = 240_000


def disjoint(hands: Sequence[Hand], others: Sequence[Hand]) -> Integers:
    """1 where two hands share no card, and otherwise 0."""
    rows, columns = (np.array([1 << a | 1 << b for a, b in side]) for side in (hands, others))
    return np.where(rows[:, None] & columns, 0, 1)


def boards_won(hands: Sequence[Hand], others: Sequence[Hand], dead: Sequence[int] = ()) -> Integers:
    """A row for each hand and a column for each other; 0 where the two share a card."""
    pairs, rows = np.unique([PAIR_OF[hand] for hand in hands], return_inverse=True)
    other_pairs, columns = np.unique([PAIR_OF[hand] for hand in others], return_inverse=True)
    won = _blind_wins(pairs, other_pairs, 4 - rank_counts(dead))[np.ix_(rows, columns)]

    @cache
    def correction(types: tuple[int, ...], other_types: tuple[int, ...], *gone: int) -> Integers:
        return _correction(np.array(types), np.array(other_types), gone[0], np.array(gone[1:]))

    for suit in range(4):
        types, rows = np.unique([type_of(hand, suit) for hand in hands], return_inverse=True)
        against, columns = np.unique([type_of(hand, suit) for hand in others], return_inverse=True)
        gone = suit_mask(dead, suit), *off_suit(dead, suit)
        won += correction(tuple(types), tuple(against), *gone)[np.ix_(rows, columns)]
    return won * disjoint(hands, others)


def _blind_wins(pairs: Integers, others: Integers, free: Integers) -> Integers:
    strengths = blind_strengths()
    left = (free - PAIR_COUNTS[pairs, None] - PAIR_COUNTS[others]).astype(np.int16)
    distinct, where = np.unique(left.reshape(-1, 13), axis=0, return_inverse=True)
    weights = ways(distinct.T, BOARD_RANKS).T.copy()
    return np.array([
        (weights[row] * (strengths[pair] > strengths[others])).sum(axis=1, dtype=np.int64)
        for pair, row in zip(pairs, where.reshape(len(pairs), -1), strict=True)
    ])  # fmt: skip


def _correction(types: Integers, others: Integers, dead_mask: int, dead: Integers) -> Integers:
    """What flushes in one suit add to the blind count. Both lists of types are sorted."""
    total = np.zeros((len(types), len(others)), np.int64)
    free = (3 - dead[:, None]).astype(np.int8) - TYPE_OFF_SUIT[:, types]
    free = free[:, :, None] - TYPE_OFF_SUIT[:, None, others]
    for boards in suited_boards():
        live = np.flatnonzero(boards.masks & dead_mask == 0)
        if not len(live):
            continue
        true, blind = (
            _count_wins(table.take(live, axis=2), types, others, boards.flush_types)
            for table in (boards.true, boards.blind)
        )
        total += (ways(free, boards.groups) * (true - blind)).sum(axis=0)
    return total


def _count_wins(table: Integers, types: Integers, others: Integers, flush_types: int) -> Integers:
    """By group, type and other type, the boards won. Pairs that make no flush may be left at 0."""
    groups, _, masks = table.shape
    # Each group is filled up to whole words of 64 boards.
    ours, theirs = (
        np.pad(table.swapaxes(0, 1)[side], [(0, 0), (0, 0), (0, -masks % 64)]).reshape(
            len(side), -1
        )
        for side in (types, others)
    )
    theirs[theirs == ABSENT] = _UNBEATEN
    words = np.zeros((len(types), len(others), ours.shape[1] // 64), np.uint8)
    step = _BLOCK // ours.shape[1]
    for start in range(0, len(others), step):
        block = slice(start, start + step)
        for row in np.flatnonzero(np.minimum(types, others[start]) < flush_types):
            won = np.packbits(ours[row] > theirs[block], axis=1)
            np.bitwise_count(won.view(np.uint64), out=words[row, block])
    by_group = words.reshape(len(types), len(others), groups, -1)
    count: Integers = np.einsum("togw->gto", by_group, dtype=np.int16)
    return count
