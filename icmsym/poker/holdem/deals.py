"""Who wins each deal from the flop on. NumPy holds only ranks and counts, never a float."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icmsym.base.errors import LimitError
from icmsym.base.progress import OnProgress

from .cards import Hand, strength, unseen
from .starting_hands import Range

MAX_DEALS = 2 * 10**9
MAX_ROUNDS = 10**6
MAX_WEIGHTS = 200_000

ByRunout: TypeAlias = NDArray[np.int16]
# Stands where a hand and a runout share a card. As it beats every hand, a maximum passes it on.
CLASH = np.int16(32_767)
_RANK_PAIRS = 13 * 13


class Strengths:
    """How strong the hero and every other hand end up, with a column for each runout.

    Without a hero, `hero` is weaker than every hand.
    """

    def __init__(self, hero: Sequence[int], board: Sequence[int], dead: Sequence[int] = ()) -> None:
        deck = unseen(hero, board, dead)
        self.hands: list[Hand] = list(combinations(deck, 2))
        runouts = list(combinations(deck, 5 - len(board)))
        table = _strengths([*self.hands, hero] if hero else self.hands, runouts, board)
        self.others = table[: len(self.hands)]
        self.hero = table[-1] if hero else np.zeros_like(table[-1])

    def heads_up(self) -> list[Fraction]:
        """The hero's share of the pot against each hand."""
        halves = 2 * (self.others < self.hero).sum(axis=1) + (self.others == self.hero).sum(axis=1)
        deals = (self.others != CLASH).sum(axis=1)
        return [Fraction(a, 2 * n) for a, n in zip(halves.tolist(), deals.tolist(), strict=True)]


def _strengths(
    hands: Sequence[Sequence[int]], runouts: Sequence[Sequence[int]], board: Sequence[int]
) -> ByRunout:
    """Deals of one kind are equally strong, so the evaluator sees one deal of each kind.

    Seven cards that hold a flush hold no full house or quads, so the ranks of that suit are all
    that counts. Without a flush the suits do not count at all.
    """
    hand_bits = _bits(hands)
    kinds = _rank_codes(hands)[:, None] * _RANK_PAIRS + _rank_codes(runouts)
    boards = [(*board, *runout) for runout in runouts]
    board_bits = _bits(boards)
    for suit in range(4):
        on_board, in_hand = (
            (bits >> 13 * suit & 0x1FFF).astype(np.int32) for bits in (board_bits, hand_bits)
        )
        columns = np.flatnonzero(np.bitwise_count(on_board) >= 3)
        suited = in_hand[:, None] | on_board[columns]
        is_flush = np.bitwise_count(suited) >= 5
        kinds[:, columns] = np.where(is_flush, _RANK_PAIRS**2 + suited, kinds[:, columns])
    clash = _RANK_PAIRS**2 + 0x2000
    kinds[hand_bits[:, None] & board_bits != 0] = clash
    examples = np.full(clash + 1, -1, np.int32)
    examples[kinds.ravel()] = np.arange(kinds.size, dtype=np.int32)
    by_kind = np.full(clash + 1, CLASH)
    met = np.flatnonzero(examples[:clash] >= 0)
    deals = (divmod(example, len(boards)) for example in examples[met].tolist())
    by_kind[met] = [strength(*hands[i], *boards[j]) for i, j in deals]
    return by_kind.take(kinds)


def _bits(groups: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """Thirteen bits for each suit."""
    masks = [sum(1 << 13 * (card % 4) + card // 4 for card in cards) for cards in groups]
    return np.array(masks, np.int64)


def _rank_codes(groups: Sequence[Sequence[int]]) -> NDArray[np.int32]:
    codes = [sum(card // 4 * 13**i for i, card in enumerate(sorted(cards))) for cards in groups]
    return np.array(codes, np.int32)


class Tally(NamedTuple):
    """The number of deals that each set of players wins, and their weight. Bit 0 is the first."""

    deals: dict[int, int]
    weights: dict[int, Fraction]


class _Dealt(NamedTuple):
    """Some players' hands; for each runout, the best strength among them and who has it."""

    cards: int
    weight: Fraction
    best: ByRunout
    winners: ByRunout


def tally(
    ranges: Sequence[Range], board: Sequence[int], dead: Sequence[int], progress: OnProgress
) -> Tally:
    """No range holds a card of the board or a dead one."""
    hero = next(iter(ranges[0])) if len(ranges[0]) == 1 else ()
    if hero:
        ranges = [{h: w for h, w in r.items() if set(hero).isdisjoint(h)} for r in ranges[1:]]
    if not all(ranges):
        return Tally({}, {})
    _check_size(ranges, 52 - len(hero) - len(board) - len(dead), 5 - len(board))
    deals, weights = _against_hero(Strengths(hero, board, dead), ranges, progress)
    shift = 0 if hero else 1
    return Tally(
        {winners >> shift: count for winners, count in deals.items()},
        {winners >> shift: weight for winners, weight in weights.items()},
    )


def _check_size(ranges: Sequence[Range], cards: int, to_come: int) -> None:
    sizes = sorted(map(len, ranges))
    for count, limit, what in (
        (prod(sizes) * comb(cards - 2 * len(ranges), to_come), MAX_DEALS, "deals"),
        (prod(sizes[:-1]), MAX_ROUNDS, "ways to deal all ranges but the widest"),
        (prod(len(set(r.values())) for r in ranges), MAX_WEIGHTS, "combinations of weights"),
    ):
        if count > limit:
            raise LimitError(
                f"there are up to {count:,} {what}, and the limit is {limit:,}; "
                "narrow the ranges, or use fewer"
            )


def _against_hero(strengths: Strengths, ranges: Sequence[Range], progress: OnProgress) -> Tally:
    """The narrower ranges are dealt hand by hand, and the widest all at once."""
    *narrow, (last_bit, widest) = sorted(
        ((2 << seat, hands) for seat, hands in enumerate(ranges)), key=lambda s: len(s[1])
    )
    row_of = {hand: row for row, hand in enumerate(strengths.hands)}
    bits_of = dict(zip(strengths.hands, _bits(strengths.hands).tolist(), strict=True))
    rounds = prod(len(hands) for _, hands in narrow)

    def deal(so_far: _Dealt, seat: int, done: int) -> Iterator[_Dealt]:
        if seat == len(narrow):
            progress("Dealing", done, rounds)
            yield so_far
            return
        bit, hands = narrow[seat]
        for i, (hand, weight) in enumerate(hands.items()):
            if not so_far.cards & bits_of[hand]:
                own = strengths.others[row_of[hand]]
                dealt = _Dealt(
                    so_far.cards | bits_of[hand], so_far.weight * weight,
                    np.maximum(so_far.best, own), _winners(so_far, own, bit),
                )  # fmt: skip
                yield from deal(dealt, seat + 1, done * len(hands) + i)

    # Counts are kept apart by weight, so that fractions are multiplied only at the end.
    levels = {weight: i for i, weight in enumerate(dict.fromkeys(widest.values()))}
    sets = 2 << len(ranges)
    offsets = np.array([levels[weight] * sets for weight in widest.values()])
    last, last_cards = strengths.others[[row_of[hand] for hand in widest]], _bits(list(widest))
    counts: dict[Fraction, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for dealt in deal(_Dealt(0, Fraction(1), strengths.hero, np.ones_like(strengths.hero)), 0, 0):
        free = last_cards & dealt.cards == 0
        own = last[free]
        winners = _winners(dealt, own, last_bit) * (np.maximum(dealt.best, own) != CLASH)
        found = np.bincount((winners + offsets[free, None]).ravel())
        cells, same_weight = np.flatnonzero(found), counts[dealt.weight]
        for cell, count in zip(cells.tolist(), found[cells].tolist(), strict=True):
            same_weight[cell] += count
    return _weighed(counts, list(levels), sets)


def _winners(so_far: _Dealt, own: ByRunout, bit: int) -> ByRunout:
    return (own <= so_far.best) * so_far.winners + (own >= so_far.best) * np.int16(bit)


def _weighed(counts: dict[Fraction, dict[int, int]], levels: list[Fraction], sets: int) -> Tally:
    total = Tally(defaultdict(int), defaultdict(Fraction))
    for weight, cells in counts.items():
        for cell, count in cells.items():
            level, winners = divmod(cell, sets)
            if winners:
                total.deals[winners] += count
                total.weights[winners] += weight * levels[level] * count
    return total
