"""The first player's expected prize at a point. This file is trusted, as the kernel is.

Working out the definition would take too long for a dozen players. The tests compare the two.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from flint import fmpq

from icmsym.proof.kernel.reals import Real, quotient


def icm(stacks: list[Real], prizes: list[Real]) -> Any:
    return payout(stacks, prizes) if max(stacks) > 0 else None


def equity(stacks: list[Real], prizes: list[Real]) -> Any:
    return payout(stacks, prizes) if min(stacks) > 0 else None


def payout(stacks: list[Real], prizes: list[Real]) -> Any:
    if min(stacks) < 0:
        return None
    if all(isinstance(number, Fraction) for number in (*stacks, *prizes)):
        return _rational_race(tuple(stacks), tuple(prizes))
    return _race(stacks, prizes, Fraction)


@lru_cache(maxsize=16)  # A witness is evaluated when found, when checked and when printed.
def _rational_race(stacks: tuple[Fraction, ...], prizes: tuple[Fraction, ...]) -> Fraction:
    """A large table's fractions have thousands of digits, which FLINT reduces far sooner."""
    chips, money = ([fmpq(*n.as_integer_ratio()) for n in part] for part in (stacks, prizes))
    value = _race(chips, money, fmpq)
    return Fraction(int(value.p), int(value.q))


def _race(stacks: list[Any], prizes: list[Any], number: Callable[[int], Any]) -> Any:
    """The best prize goes by chips, or else by lot. Equal stacks are counted together."""
    own, sizes = stacks[0], [size for size, _ in groupby(sorted(stacks[1:]))]

    @cache
    def race(counts: tuple[int, ...], place: int) -> Any:
        if all(prize == 0 for prize in prizes[place:]):
            return number(0)
        chips = own + sum(map(operator.mul, sizes, counts))
        is_empty = chips == 0
        total = (1 if is_empty else own) * prizes[place]
        for i, (size, count) in enumerate(zip(sizes, counts, strict=True)):
            if (weight := count * (1 if is_empty else size)) != 0:
                total += weight * race((*counts[:i], count - 1, *counts[i + 1 :]), place + 1)
        return quotient(total, number(1 + sum(counts)) if is_empty else chips)

    return race(tuple(map(stacks[1:].count, sizes)), 0)
