"""The 2,598,960 boards as a few kinds, and the strength of every hand on each kind.

A count over all boards is a count that is blind to suits, plus a correction for each suit over
the boards that hold three or more of it. docs/methods/jamfold.md has the argument.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .cards import Hand, strength
from .starting_hands import HANDS

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
# The strength of a hand that shares a card with the board.
ABSENT = 0


def _multisets(size: int) -> Integers:
    """Ranks in rising order, none more often than a deck has it."""
    found = combinations_with_replacement(range(13), size)
    return np.array([r for r in found if size < 5 or r[0] != r[4]], np.int64)


def rank_counts(cards: Iterable[int]) -> Integers:
    return np.bincount(np.array([card // 4 for card in cards], np.int64), minlength=13)


def suit_mask(cards: Iterable[int], suit: int) -> int:
    return sum(1 << card // 4 for card in cards if card % 4 == suit)


def off_suit(cards: Iterable[int], suit: int) -> Integers:
    return rank_counts(card for card in cards if card % 4 != suit)


def ways(free: Integers, multisets: Integers) -> Integers:
    """In how many ways each multiset of ranks can be drawn, with `free[rank, ...]` cards left."""
    binomials = [np.ones_like(free, order="C")]
    for drawn in range(min(multisets.shape[1], 4)):
        binomials.append(binomials[-1] * (free - drawn) // (drawn + 1))
    table = np.array(binomials)
    count = np.ones((len(multisets), *free.shape[1:]), free.dtype)
    for i, ranks in enumerate(multisets.T):
        same = multisets == ranks[:, None]
        count *= table[same.sum(axis=1) * (same.argmax(axis=1) == i), ranks]
    return count


BOARD_RANKS, PAIR_RANKS = _multisets(5), _multisets(2)
PAIR_COUNTS = np.array([np.bincount(ranks, minlength=13) for ranks in PAIR_RANKS])
_PAIRS = {tuple(ranks): i for i, ranks in enumerate(PAIR_RANKS.tolist())}
PAIR_OF = {hand: _PAIRS[hand[1] // 4, hand[0] // 4] for hand in HANDS}

# Seen from one suit, a hand is one of 338 types: its two ranks, and which of them are in the suit.
_TYPES = sorted(
    {(suit_mask(hand, 0), PAIR_OF[hand]) for hand in HANDS}, key=lambda t: (-t[0].bit_count(), t)
)
_TYPE_NUMBERS = {kind: i for i, kind in enumerate(_TYPES)}
TYPE_MASKS, TYPE_PAIRS = np.array(_TYPES).T
# By pair of ranks, the type that holds no card of the suit.
OFF_SUIT_TYPE = np.array([_TYPE_NUMBERS[0, pair] for pair in range(len(PAIR_RANKS))])
# By rank and type.
TYPE_OFF_SUIT = np.ascontiguousarray(
    PAIR_COUNTS[TYPE_PAIRS].T - (TYPE_MASKS >> np.arange(13)[:, None] & 1), np.int8
)


def type_of(hand: Hand, suit: int) -> int:
    return _TYPE_NUMBERS[suit_mask(hand, suit), PAIR_OF[hand]]


class SuitedBoards(NamedTuple):
    """The boards with so many cards of one suit: a group of off-suit ranks, and a mask in the suit.

    `true` and `blind` are strengths by group, type and mask. They differ only for the types
    before `flush_types`, which hold enough of the suit.
    """

    groups: Integers
    masks: Integers
    flush_types: int
    true: Integers
    blind: Integers


@cache
def blind_strengths() -> Integers:
    """By pair of ranks and ranks of the board, as if there were no flushes."""
    codes = _code(PAIR_RANKS)[:, None] + _code(BOARD_RANKS)
    _, examples, where = np.unique(codes, return_index=True, return_inverse=True)
    pairs, boards = np.divmod(examples, len(BOARD_RANKS))
    ranks = np.sort(np.hstack([PAIR_RANKS[pairs], BOARD_RANKS[boards]]))
    # Dealing the suits in turn repeats no card and makes no flush.
    cards = 4 * ranks + np.arange(7) % 4
    possible = (ranks[:, :3] != ranks[:, 4:]).all(axis=1)
    found = np.full(len(ranks), ABSENT, np.int16)
    found[possible] = [strength(*seven) for seven in cards[possible].tolist()]
    return found[where].reshape(codes.shape)


@cache
def suited_boards() -> tuple[SuitedBoards, ...]:
    flushes = np.full(1 << 13, ABSENT, np.int16)
    for size in (5, 6, 7):
        for ranks in combinations(range(13), size):
            flushes[sum(1 << rank for rank in ranks)] = strength(*(4 * rank for rank in ranks))
    return tuple(_suited_boards(size, flushes) for size in (3, 4, 5))


def _suited_boards(size: int, flushes: Integers) -> SuitedBoards:
    groups, in_suit = _multisets(5 - size), np.array(list(combinations(range(13), size)))
    masks, codes = (1 << in_suit).sum(axis=1), _code(BOARD_RANKS)
    order = np.argsort(codes)
    columns = order[np.searchsorted(codes[order], _code(groups)[:, None] + _code(in_suit))]
    present = TYPE_MASKS[:, None] & masks == 0
    blind = np.stack([blind_strengths()[:, column][TYPE_PAIRS] * present for column in columns])
    true = np.maximum(blind, flushes[TYPE_MASKS[:, None] | masks] * present)
    flush_types = int((np.bitwise_count(TYPE_MASKS) + size >= 5).sum())
    return SuitedBoards(groups, masks, flush_types, true, blind)


def _code(multisets: Integers) -> Integers:
    """The codes of two multisets add up to that of their union."""
    codes: Integers = (8**multisets).sum(axis=1)
    return codes
