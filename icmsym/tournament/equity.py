"""Exact ICM equity."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations

from ..exact import to_fraction


def equity(stacks: Iterable[object], prizes: Iterable[object]) -> tuple[Fraction, ...]:
    """Each player's expected prize. Players without chips share the bottom places."""
    chips = [to_fraction(stack) for stack in stacks]
    paid = [*map(to_fraction, prizes), *[Fraction(0)] * len(chips)][: len(chips)]
    alive = [i for i, stack in enumerate(chips) if stack]
    out = len(chips) - len(alive)
    values = [Fraction(0) if stack else sum(paid[len(alive) :]) / Fraction(out) for stack in chips]
    for order in permutations(alive):
        chance, left = Fraction(1), sum(chips)
        for i in order:
            chance, left = chance * chips[i] / left, left - chips[i]
        for place, i in enumerate(order):
            values[i] += chance * paid[place]
    return tuple(values)
