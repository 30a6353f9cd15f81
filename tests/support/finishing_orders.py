"""The ICM by plain enumeration of finishing orders, and tables to try it on."""

from fractions import Fraction
from itertools import permutations

from hypothesis import strategies as st

STACK = st.one_of(
    st.integers(0, 6),
    st.integers(1, 10**6),
    st.sampled_from([1, 10**8, 10**16]),
    st.fractions(0, 10, max_denominator=12),
)
PRIZE = st.one_of(st.integers(0, 3), st.integers(0, 1000), st.fractions(0, 5, max_denominator=6))


def stack_lists(stack=STACK, most=6):
    return st.lists(stack, min_size=1, max_size=most).filter(any)


def prize_lists(most=7):
    return st.lists(PRIZE, max_size=most)


def enumerated_places(stacks):
    alive = [i for i, stack in enumerate(stacks) if stack]
    out = len(stacks) - len(alive)
    rows = [[Fraction(0)] * len(stacks) for _ in stacks]
    for order in permutations(alive):
        chance, left = Fraction(1), sum(stacks)
        for i in order:
            chance, left = chance * stacks[i] / left, left - stacks[i]
        for place, i in enumerate(order):
            rows[i][place] += chance
    for row, stack in zip(rows, stacks, strict=True):
        if not stack:
            row[len(alive) :] = [Fraction(1, out)] * out
    return tuple(map(tuple, rows))


def enumerated(stacks, prizes):
    return tuple(
        sum((chance * prize for chance, prize in zip(row, prizes, strict=False)), Fraction(0))
        for row in enumerated_places(stacks)
    )


def uneven(players):
    """Large stacks with no common factor, and few equal sums."""
    return [100_000 + pow(7, player + 11, 899_981) for player in range(players)]


def ladder(paid):
    """Falling prizes. Equal steps would make a poor test: nearly all their weights are zero."""
    return [10**6 // place for place in range(1, paid + 1)]
