"""A correct calculator in floats, which shares nothing with the product."""


def float_icm(stacks, prizes):
    if len(stacks) > 12:
        raise ValueError("too many players")
    if min(*stacks, *prizes) < 0 or not any(stacks):
        raise ValueError("no such tournament")
    return by_recursion([float(stack) for stack in stacks], [float(prize) for prize in prizes])


def by_recursion(stacks, prizes):
    """Exact if given Fractions."""
    values = [0 * stack for stack in stacks]

    def award(left, place, chance):
        chips = sum(stacks[i] for i in left)
        for i in left if place < len(prizes) else ():
            if not chips:
                values[i] += chance * sum(prizes[place : len(stacks)]) / len(left)
            elif stacks[i]:
                wins = chance * stacks[i] / chips
                values[i] += wins * prizes[place]
                award([j for j in left if j != i], place + 1, wins)

    award(range(len(stacks)), 0, 1)
    return values
