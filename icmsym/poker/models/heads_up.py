"""Two players, on whom all fair models agree."""

from fractions import Fraction

from .chances import Places


def heads_up(stacks: tuple[Fraction, ...]) -> Places:
    share = stacks[0] / sum(stacks)
    return Places.from_orders({(0, 1): share, (1, 0): 1 - share})
