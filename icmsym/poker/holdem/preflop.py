"""Who wins each deal before the flop, counted over every board."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, lcm, prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from icmsym.base.errors import InputError, LimitError
from icmsym.base.progress import OnProgress

from .boards import (
    BOARD_RANKS,
    PAIR_COUNTS,
    PAIR_OF,
    TYPE_MASKS,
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
from .cards import Hand, card_names
from .deals import Tally
from .heads_up import boards_won, disjoint
from .orders import ORDERS
from .starting_hands import Chances, Range, class_weights, split_class
from .tables import Counts, has_three_way_table, heads_up_table, three_way_table

LongIntegers: TypeAlias = NDArray[np.object_]

MAX_MATCHUPS = 50_000
# Up to here, one matchup at a time is as fast as any other way.
_FEW_MATCHUPS = 500


def tally(ranges: Sequence[Range], dead: Sequence[int], progress: OnProgress) -> Tally:
    """No range holds a dead card."""
    known = {card for hands in ranges if len(hands) == 1 for hand in hands for card in hand}
    live = [
        {hand: w for hand, w in hands.items() if len(hands) == 1 or known.isdisjoint(hand)}
        for hands in ranges
    ]
    matchups = prod(map(len, live))
    if matchups > _FEW_MATCHUPS and len(ranges) == 2:
        return _two_ranges(live[0], live[1], dead)
    by_class = len(ranges) == 3 and not dead and sum(map(bool, map(split_class, ranges))) <= 1
    if by_class and matchups > (_FEW_MATCHUPS if has_three_way_table() else MAX_MATCHUPS):
        return _three_ranges(ranges, progress)
    if matchups > MAX_MATCHUPS:
        raise LimitError(
            f"there are up to {matchups:,} ways to deal the hands, and the limit before the flop "
            f"is {MAX_MATCHUPS:,} for more than two players; narrow the ranges, or use fewer"
        )
    return _each_matchup(live, dead, progress)


def shares_against(hand: Hand, others: Sequence[Hand], dead: Sequence[int]) -> list[Fraction]:
    """The hand's share of the pot against each of the others."""
    boards = comb(48 - len(dead), 5)
    ahead = boards_won([hand], others, dead)[0] - boards_won(others, [hand], dead)[:, 0]
    return [Fraction(boards + lead, 2 * boards) for lead in ahead.tolist()]


def class_chances(against: Range) -> list[Chances]:
    """For each class. It holds all suits alike, so the suits of the range make no difference."""
    return [_chances(counts) for counts in _class_counts(against)]


def heads_up_chances(hands: Range, against: Range) -> Chances:
    if not (split_class(hands) and split_class(against)):
        return _chances(_whole(class_weights(hands))[0] @ _class_counts(against))
    weights = _two_ranges(hands, against, ()).weights
    if not any(weights.values()):
        taken = card_names(sorted(set().union(*hands) & set().union(*against)))
        raise InputError(f"a card is dealt twice: each hand of the range needs one of {taken}")
    return _chances([weights[0b01], weights[0b11], weights[0b10]])


def _class_counts(against: Range) -> LongIntegers:
    """For each class, its wins, ties and losses, in proportion to their chances."""
    by_order = _weighed(heads_up_table(), _whole(class_weights(against))[0])
    return by_order[[ORDERS[2].index(order) for order in ((1, 0), (0, 0), (0, 1))]].T


def _chances(counts: Sequence[Fraction] | LongIntegers) -> Chances:
    return Chances(*(Fraction(count, sum(counts)) for count in counts))


def _each_matchup(ranges: Sequence[Range], dead: Sequence[int], progress: OnProgress) -> Tally:
    """Matchups that look alike without suits, or from one suit, share that part of their count."""
    gone = [(suit_mask(dead, suit), tuple(off_suit(dead, suit))) for suit in range(4)]
    parts: dict[tuple[object, ...], dict[int, int]] = {}
    counts: dict[Fraction, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for done, (hands, weight) in enumerate(_matchups(ranges)):
        progress("Dealing", done, prod(map(len, ranges)))
        pairs = tuple(PAIR_OF[hand] for hand in hands)
        if pairs not in parts:
            parts[pairs] = _blind_winners(list(pairs), dead)
        found = [parts[pairs]]
        for suit, (mask, others) in enumerate(gone):
            types = [type_of(hand, suit) for hand in hands]
            if (key := (mask, others, *types)) not in parts:
                parts[key] = _corrected_winners(types, mask, np.array(others))
            found.append(parts[key])
        same_weight = counts[weight]
        for winners, count in (item for part in found for item in part.items()):
            same_weight[winners] += count
    total = Tally(defaultdict(int), defaultdict(Fraction))
    for weight, same_weight in counts.items():
        for winners, count in same_weight.items():
            total.deals[winners] += count
            total.weights[winners] += weight * count
    return total


def _matchups(ranges: Sequence[Range]) -> Iterator[tuple[Sequence[Hand], Fraction]]:
    for hands in product(*ranges):
        if len({card for hand in hands for card in hand}) == 2 * len(hands):
            weights = (weights[hand] for weights, hand in zip(ranges, hands, strict=True))
            yield hands, prod(weights, start=Fraction(1))


def _blind_winners(pairs: list[int], dead: Sequence[int]) -> dict[int, int]:
    free = 4 - rank_counts(dead) - PAIR_COUNTS[pairs].sum(axis=0)
    counts = np.zeros(1 << len(pairs), np.int64)
    np.add.at(counts, _winners(blind_strengths()[pairs]), ways(free, BOARD_RANKS))
    return _nonzero(counts)


def _corrected_winners(types: list[int], dead_mask: int, dead: Integers) -> dict[int, int]:
    """What flushes in one suit add to the blind count, or take from it."""
    taken = dead_mask | TYPE_MASKS[types].sum()
    free = 3 - dead - TYPE_OFF_SUIT[:, types].sum(axis=1)
    counts = np.zeros(1 << len(types), np.int64)
    for boards in suited_boards():
        if min(types) < boards.flush_types:
            live = np.flatnonzero(boards.masks & taken == 0)
            weights = ways(free, boards.groups).repeat(len(live))
            for sign, table in ((1, boards.true), (-1, boards.blind)):
                winners = _winners(table.swapaxes(0, 1)[types].take(live, axis=2))
                np.add.at(counts, winners.ravel(), sign * weights)
    return _nonzero(counts)


def _winners(strengths: Integers) -> Integers:
    """For each board, a bit for each player who has the best hand."""
    best = strengths.max(axis=0)
    bits = [(own == best) * np.int16(1 << seat) for seat, own in enumerate(strengths)]
    winners: Integers = np.bitwise_or.reduce(bits)
    return winners


def _nonzero(counts: Integers) -> dict[int, int]:
    return {winners: int(counts[winners]) for winners in np.flatnonzero(counts).tolist()}


def _two_ranges(first: Range, second: Range, dead: Sequence[int]) -> Tally:
    hands, others = list(first), list(second)
    won = boards_won(hands, others, dead)
    lost = (won if hands == others else boards_won(others, hands, dead)).T
    tied = disjoint(hands, others) * comb(48 - len(dead), 5) - won - lost
    (rows, per_row), (columns, per_column) = (_whole(list(r.values())) for r in (first, second))
    outcomes = {0b01: won, 0b10: lost, 0b11: tied}
    return Tally(
        {winners: int(counts.sum()) for winners, counts in outcomes.items()},
        {
            winners: Fraction(_weighed(counts, rows) @ columns, per_row * per_column)
            for winners, counts in outcomes.items()
        },
    )


def _three_ranges(ranges: Sequence[Range], progress: OnProgress) -> Tally:
    """Against ranges that treat all suits alike, the hands of a class have equal counts."""
    table = three_way_table(progress)

    def by_winners(weighted: Sequence[Range]) -> dict[int, Fraction]:
        (a, b, c), divisors = zip(*(_whole(class_weights(r)) for r in weighted), strict=True)
        counts = np.tensordot(b, _weighed(table, a), 1) @ c
        found: dict[int, Fraction] = defaultdict(Fraction)
        for order, count in zip(ORDERS[3], counts, strict=True):
            winners = sum(1 << seat for seat, place in enumerate(order) if place == 0)
            found[winners] += Fraction(count, prod(divisors))
        return found

    deals = by_winners([dict.fromkeys(hands, Fraction(1)) for hands in ranges])
    return Tally({winners: int(count) for winners, count in deals.items()}, by_winners(ranges))


def _whole(weights: Sequence[Fraction]) -> tuple[LongIntegers, int]:
    """Numerators over one denominator."""
    divisor = lcm(*(weight.denominator for weight in weights))
    return np.array([int(weight * divisor) for weight in weights], object), divisor


def _weighed(counts: Integers | Counts, weights: LongIntegers) -> LongIntegers:
    """The weighted sum of the rows. Those of one weight are added first, in machine integers."""
    total = np.zeros(counts.shape[1:], object)
    for weight in set(weights) - {0}:
        total += counts[weights == weight].sum(axis=0, dtype=np.int64).astype(object) * weight
    return total
