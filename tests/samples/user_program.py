"""A program as a user would write it. It runs, and passes strict mypy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_type

import icmsym

PRIZES: list[icmsym.Amount] = [50, "30", Fraction(20)]


def leader_equity(stacks: Sequence[icmsym.Amount]) -> Fraction:
    return max(icmsym.equity(stacks, PRIZES))


def chip_chop(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    return [stack / sum(stacks) * sum(prizes) for stack in stacks]


print(leader_equity(["5k", 3000, 2000.0]))
low, high = icmsym.equity_bounds([5, 3, 2], PRIZES)[0]
assert_type(high - low, Fraction)

flip = icmsym.wager([5, 3, 2], PRIZES, [("1/2", [1, -1, 0]), ("1/2", [-1, 1, 0])])
assert_type(flip.fair, bool)
assert_type(flip.latex(fragment=True), str)

claim = icmsym.prove("h*(1 - h) < 1/4", given="0 <= h <= 1")
if claim.witness is not None:
    assert_type(claim.witness["h"], icmsym.WitnessValue)

for finding in icmsym.verify("wager-range"):
    assert_type(finding.scope, str)

for equilibrium in icmsym.nash([[2, 0], [0, 1]], [[1, 0], [0, 2]]):
    assert_type(equilibrium.row[0], Fraction)

assert_type(icmsym.showdown("QsJs", "JJ", board="KhJd8c2c3d").equities[0], Fraction)

assert_type(icmsym.audit(chip_chop, count=1).ok, bool)

try:
    icmsym.equity([5, -3], PRIZES)
except icmsym.InputError as error:
    print(error)
