"""How strong a hand is on a board: the share of the unseen hands that it beats, ties counting half.

The board is taken as it stands, so on the flop or the turn a draw counts for nothing.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb

from .cards import SUITS, Hand, strength, unseen


def strength_on(board: Sequence[int], hand: Sequence[int]) -> Fraction:
    """
    >>> from icmsym.poker.holdem.cards import parse_cards
    >>> strength_on(parse_cards("AsKsQsJsTs", ""), parse_cards("2c2d", ""))
    Fraction(1, 2)
    """
    own, rest = strength(*hand, *board), unseen(board, hand)
    halves = 0
    for cards, count in _alike(board, rest):
        other = strength(*cards, *board)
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


def _alike(board: Sequence[int], cards: Sequence[int]) -> Iterator[tuple[Hand, int]]:
    """One hand of each kind, and how many there are. Suits matter only if they make a flush."""
    suit, on_board = Counter(card % len(SUITS) for card in board).most_common(1)[0]
    groups = defaultdict(list)
    for card in cards:
        groups[card // len(SUITS), on_board >= 3 and card % len(SUITS) == suit].append(card)
    examples, counts = {}, Counter[object]()
    for a, b in combinations_with_replacement(sorted(groups), 2):
        first, second = groups[a], groups[b]
        kind = (a, b) if on_board + a[1] + b[1] >= 5 else (a[0], b[0])
        if count := comb(len(first), 2) if a == b else len(first) * len(second):
            examples[kind] = first[0], second[-1]
            counts[kind] += count
    return ((hand, counts[kind]) for kind, hand in examples.items())
