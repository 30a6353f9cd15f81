"""Tournaments and hands that are made up, from an exponent or a rate of bluffs that is known."""

import numpy as np

BOARD = "KsQs9h", "8d", "6c"
BLUFF, VALUE, CALLER = "3c2d", "JhTd", "AhKd"


def finishes(rng, players, exponent):
    """Shares in the order of a finish under the ICM on stack^exponent, which is a race."""
    shares = rng.dirichlet([2] * players)
    return shares[np.argsort(rng.exponential(size=players) / shares**exponent)]


def finishes_table(seed, snapshots, exponent, players=(3, 9)):
    rng, lines = np.random.default_rng(seed), ["snapshot,event,stack,place"]
    for n in range(snapshots):
        shares = finishes(rng, rng.integers(*players, endpoint=True), exponent)
        lines += [f"{n},{n},{int(10**7 * x) + 1},{place}" for place, x in enumerate(shares, 1)]
    return "\n".join(lines)


def hand(*river, bettor=BLUFF, caller=CALLER, **fields):
    """Heads-up, checked to a river with 100 in the pot. p1 acts first there."""
    actions = [f"d dh p1 {caller}", f"d dh p2 {bettor}", "p2 cc", "p1 cc"]
    for cards in BOARD[:2]:
        actions += [f"d db {cards}", "p1 cc", "p2 cc"]
    usual = {
        "variant": "NT",
        "antes": [0, 0],
        "blinds_or_straddles": [25, 50],
        "min_bet": 10,
        "starting_stacks": [1000, 1000],
        "actions": [*actions, f"d db {BOARD[2]}", *river],
    }
    return "".join(f"{key} = {value!r}\n" for key, value in (usual | fields).items() if value)


def river_bet(chips, answer="f", **options):
    return hand("p1 cc", f"p2 cbr {chips}", f"p1 {answer}", **options)


def hands(*texts):
    return "\n".join(f"[{number}]\n{text}" for number, text in enumerate(texts, 1))
