"""One hand of jam or fold written out plainly, apart from the product's rules and checks."""

from fractions import Fraction as F
from itertools import permutations, product

import numpy as np

from icmsym.poker.holdem.orders import ORDERS
from icmsym.poker.holdem.starting_hands import CLASSES

NAMES = {
    2: {"": "sb", "J": "bb-after-sb"},
    3: {
        "": "btn", "F": "sb", "J": "sb-after-btn",
        "JF": "bb-after-btn", "FJ": "bb-after-sb", "JJ": "bb-after-both",
    },
}  # fmt: skip


def stacks_after(stacks, blinds, ante, actions, order):
    """Chip by chip: each goes to the best hand among those who are in and have matched it."""
    posts = [0, *blinds][-len(actions) :]
    put_in = [s if a == "J" else min(s, ante + b) for s, a, b in zip(stacks, actions, posts)]  # noqa: B905
    after = [F(s) for s in stacks]
    for payer, chips in enumerate(put_in):
        for chip in range(1, chips + 1):
            rivals = [i for i, a in enumerate(actions) if a == "J" and put_in[i] >= chip] or [payer]
            winners = [i for i in rivals if order[i] == min(order[j] for j in rivals)]
            after[payer] -= 1
            for i in winners:
                after[i] += F(1, len(winners))
    return after


def equities(before, after, prizes):
    prizes = [*prizes, *[0] * len(after)]
    alive, found = [i for i, s in enumerate(after) if s], [F(0)] * len(after)
    for order in permutations(alive):
        chance = F(1)
        for place, i in enumerate(order):
            chance *= F(after[i]) / sum(after[j] for j in order[place:])
        for place, i in enumerate(order):
            found[i] += chance * prizes[place]
    out = [before[i] for i, s in enumerate(after) if not s]
    for i in set(range(len(after))) - set(alive):
        first, tied = len(alive) + sum(s > before[i] for s in out), out.count(before[i])
        found[i] = F(sum(prizes[first : first + tied]), tied)
    return found


def outcome_chances(table, hands):
    """The chance of each line of actions and order of hands, in floats. `hands` is by decision."""
    players = table.ndim - 1
    total = table.sum(dtype=float)
    for actions in map("".join, product("JF", repeat=players)):
        if actions == "F" * players:
            continue
        reach = []
        for seat, action in enumerate(actions):
            name = NAMES[players].get(actions[:seat])
            jams = np.array([float(hands[name][c]) if name else 1.0 for c in CLASSES])
            reach.append(jams if action == "J" else 1 - jams)
        counts = sum(table[i] * weight for i, weight in enumerate(reach[0]) if weight)
        if np.ndim(counts):
            counts = counts if players == 2 else np.tensordot(reach[1], counts, 1)
            for order, count in zip(ORDERS[players], counts @ reach[-1], strict=True):
                yield actions, order, count / total


def values(table, hands, stacks, blinds, ante=0, prizes=None):
    found = np.zeros(len(stacks))
    for actions, order, chance in outcome_chances(table, hands):
        after = stacks_after(stacks, blinds, ante, actions, order)
        found += chance * np.array(equities(stacks, after, prizes) if prizes else after, float)
    return found.tolist()
