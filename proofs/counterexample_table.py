"""The paper's three-way counterexample, from all 24 finishing orders, in plain SymPy."""

from itertools import permutations

from lemma_1 import p
from sympy import Rational

STACKS = (140, 10, 10, 50)
BET = (16, -8, -8, 0)
PRIZES = (1, 1, 1, 0)
PRINTED = [("0.9952", "0.9914"), ("0.5256", "0.5316"), ("0.5256", "0.5316"), ("0.9536", "0.9455")]


def equity(player, stacks):
    shares = [Rational(stack, sum(stacks)) for stack in stacks]
    return sum(
        p(*(shares[i] for i in order)) * PRIZES[order.index(player)]
        for order in permutations(range(len(stacks)))
    )


if __name__ == "__main__":
    endings = [[s + side * b for s, b in zip(STACKS, BET, strict=True)] for side in (1, -1)]
    for player, name in enumerate("ABCD"):
        exact = equity(player, STACKS), sum(equity(player, stacks) for stacks in endings) / 2
        for value, printed in zip(exact, PRINTED[player], strict=True):
            if abs(value - Rational(printed)) > Rational(1, 20000):
                raise SystemExit(f"{name}: {value} does not round to {printed}")
        print(f"{name}: {exact[0]} before, {exact[1]} after")
