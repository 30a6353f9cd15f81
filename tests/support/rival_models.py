"""Models as users would write them."""

from collections import Counter
from fractions import Fraction


def weitzman(stacks):
    """The next player out is drawn in proportion to 1/stack; the others share the chips evenly."""
    if len(stacks) == 1:
        return {(0,): 1}
    orders = Counter()
    for out, lost in enumerate(stacks):
        chance = 1 / lost / sum(1 / stack for stack in stacks)
        others = [player for player in range(len(stacks)) if player != out]
        for order, rest in weitzman([stacks[i] + lost / len(others) for i in others]).items():
            orders[*(others[i] for i in order), out] = chance * rest
    return orders


def float_weitzman(stacks):
    return weitzman([float(stack) for stack in stacks])


def by_lot(stacks):
    """Chips do not matter. The answer is a table, not orders."""
    return [[Fraction(1, len(stacks))] * len(stacks)] * len(stacks)
