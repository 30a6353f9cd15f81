"""How strong a hand is on a board: the share of the unseen hands that it beats, ties counting half.

The board is taken as it stands, so on the flop or the turn a draw counts for nothing.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from .cards import SUITS, Hand, strength, unseen


def strength_on(board: Sequence[int], hand: Sequence[int]) -> Fraction:
    """
    >>> from icmsym.poker.holdem.cards import parse_cards
    >>> strength_on(parse_cards("AsKsQsJsTs", ""), parse_cards("2c2d", ""))
    Fraction(1, 2)
    """
    own, rest = strength(*hand, *board), unseen(board, hand)
    groups, halves = _alike(board, rest), 0
    pairs = [(a[0], b[0], len(a) * len(b)) for a, b in combinations(groups, 2)]
    pairs += [(a[0], a[1], comb(len(a), 2)) for a in groups if len(a) > 1]
    for first, second, count in pairs:
        other = strength(first, second, *board)
        halves += count * ((own > other) + (own >= other))
    return Fraction(halves, 2 * comb(len(rest), 2))


def strengths_on(board: Sequence[int]) -> dict[Hand, Fraction]:
    """Of every hand at once: its rank among all hands, less that among those it blocks."""
    rest = unseen(board)
    values = {hand: strength(*hand, *board) for hand in combinations(rest, 2)}
    everyone = sorted(values.values())
    holding = {card: sorted(v for hand, v in values.items() if card in hand) for card in rest}

    def halves(value: int, among: list[int]) -> int:
        return bisect_left(among, value) + bisect_right(among, value)

    # The hand ties with itself, and that half is taken away twice.
    return {
        hand: Fraction(
            halves(value, everyone) - sum(halves(value, holding[card]) for card in hand) + 1,
            2 * comb(len(rest) - 2, 2),
        )
        for hand, value in values.items()
    }


def _alike(board: Sequence[int], cards: Sequence[int]) -> list[list[int]]:
    """Cards of one rank play alike, but for one in the suit that could make a flush."""
    suit, count = Counter(card % len(SUITS) for card in board).most_common(1)[0]
    groups = defaultdict(list)
    for card in cards:
        groups[card // len(SUITS), count >= 3 and card % len(SUITS) == suit].append(card)
    return [*groups.values()]
