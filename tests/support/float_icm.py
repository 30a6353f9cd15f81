"""A correct calculator in floats, which shares nothing with the product."""

from collections import Counter


def float_icm(stacks, prizes):
    if len(stacks) > 12:
        raise ValueError("too many players")
    if min(*stacks, *prizes) < 0 or not any(stacks):
        raise ValueError("no such tournament")
    return by_recursion([float(stack) for stack in stacks], [float(prize) for prize in prizes])


def by_recursion(stacks, prizes):
    """Exact if given Fractions."""
    values = [0 * stack for stack in stacks]
    # The chance that each set of players is left, so that nine paid places take no time.
    chances = {tuple(range(len(stacks))): 1}
    for place, prize in enumerate(prizes):
        earlier, chances = chances, Counter()
        for left, chance in earlier.items():
            chips = sum(stacks[i] for i in left)
            for i in left:
                if not chips:
                    values[i] += chance * sum(prizes[place : len(stacks)]) / len(left)
                elif stacks[i]:
                    wins = chance * stacks[i] / chips
                    values[i] += wins * prize
                    chances[tuple(j for j in left if j != i)] += wins
    return values
