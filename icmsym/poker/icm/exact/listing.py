"""Exact equity by listing the sets: for few players or few prizes, whatever the chip counts."""

from math import comb

from flint import fmpq

from icmsym.base.exact import pairwise_sum
from icmsym.poker.icm.field import Field

from .weights import set_weights


def by_listing(field: Field) -> dict[int, fmpq]:
    """For each stack, the sum in `weights.py`: over all sets, less those that hold the player.

    The sets form a tree in which a child adds players of a later stack. The sum below a child is
    part of its parent's and is also over sets that hold those players, so it is used twice.
    """
    weights = set_weights(field.players, field.prizes)
    groups = list(field.counts.items())
    holding: list[list[fmpq]] = [[] for _ in groups]

    def below(first: int, size: int, left: int, ways: int) -> fmpq:
        term, room = fmpq(ways * weights[size], left), len(weights) - 1 - size
        if not room or first == len(groups):
            return term
        parts = [term]
        for group in reversed(range(first, len(groups))):
            stack, count = groups[group]
            for taken in range(1, min(count, room) + 1):
                choices = ways * comb(count, taken)
                part = below(group + 1, size + taken, left - taken * stack, choices)
                parts.append(part)
                holding[group].append(part if count == 1 else part * taken / count)
        return pairwise_sum(parts)

    everything = below(0, 0, field.total, 1)
    return {
        stack: everything - pairwise_sum(parts)
        for (stack, _), parts in zip(groups, holding, strict=True)
    }
