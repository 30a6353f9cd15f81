"""Before the flop, many hands against many: on how many boards each beats each other."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .boards import (
    ABSENT,
    BOARD_RANKS,
    OFF_SUIT_TYPE,
    PAIR_COUNTS,
    PAIR_OF,
    TYPE_OFF_SUIT,
    TYPE_PAIRS,
    Integers,
    SuitedBoards,
    blind_strengths,
    off_suit,
    rank_counts,
    suit_mask,
    suited_boards,
    type_of,
    ways,
)
from .cards import Hand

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
        if len(live):
            total += (ways(free, boards.groups) * _added_wins(boards, live, types, others)).sum(
                axis=0
            )
    return total


def _added_wins(
    boards: SuitedBoards, live: Integers, types: Integers, others: Integers
) -> Integers:
    """By group, type and other type, the boards won less those that the blind count has as won."""
    words_in_group = -(-len(live) // 64)

    def rows(table: Integers, side: Integers) -> Integers:
        """Each group is filled up to whole words of 64 boards."""
        filled = np.zeros((len(side), len(table), 64 * words_in_group), table.dtype)
        for row, kind in zip(filled, side, strict=True):
            row[:, : len(live)] = table[:, kind, live]
        return filled.reshape(len(side), -1)

    ours, theirs = rows(boards.true, types), rows(boards.true, others)
    here, there = _bits(ours != ABSENT), _bits(theirs != ABSENT)
    # Blind strengths depend on the ranks alone, so each two pairs of ranks are compared once.
    (pairs, pair_of), (other_pairs, other_pair_of) = (
        np.unique(OFF_SUIT_TYPE[TYPE_PAIRS[side]], return_inverse=True) for side in (types, others)
    )
    against = rows(boards.blind, other_pairs)
    blind = [_bits(own > against) for own in rows(boards.blind, pairs)]
    added = np.zeros((len(boards.groups), len(types), len(others)), np.int16)
    step = _BLOCK // ours.shape[1]
    for start in range(0, len(others), step):
        block = slice(start, start + step)
        changed = np.count_nonzero(np.minimum(types, others[start]) < boards.flush_types)
        words = np.empty((changed, *there[block].shape), np.uint8)
        for row in range(changed):
            dealt = here[row] & there[block]
            won = _bits(ours[row] > theirs[block]) & dealt
            counted = blind[pair_of[row]][other_pair_of[block]] & dealt
            np.subtract(np.bitwise_count(won), np.bitwise_count(counted), out=words[row])
        # Each difference is between -64 and 64, so it is right as a signed byte.
        by_word = words.view(np.int8).reshape(*words.shape[:2], len(added), words_in_group)
        for word in by_word.T:
            added[:, :changed, block] += word.swapaxes(1, 2)
    return added


def _bits(truths: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.packbits(truths, axis=1).view(np.uint64)
