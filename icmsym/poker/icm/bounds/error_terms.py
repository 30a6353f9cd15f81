"""The error terms of proofs/bounds.md, in ball arithmetic at the caller's precision.

Time is measured so that the shares sum to 1, and money so that the largest prize is 1.
"""

from collections import Counter
from math import factorial

from flint import arb, fmpq

from icmsym.poker.icm.field import Field

from .gauss import POINTS, GaussRule
from .quadrature import Plan
from .race import levels, roundings

UNIT_ROUNDOFF = fmpq(1, 2**53)
# A share times a time: each is rounded, and so is their product.
ARGUMENT_ERROR = 6 * UNIT_ROUNDOFF
# Covers that error, even in the 33rd power.
TIME_SLACK = fmpq(1001, 1000)
UNDERFLOW = fmpq(1, 2**950)


def time_of(node: int, plan: Plan) -> arb:
    return (arb(plan.step) * node).exp()


def rule_error(field: Field, plan: Plan) -> arb:
    """The relative error of the trapezoid rule over all its infinitely many nodes."""
    angle = arb(plan.angle)
    return 2 / (angle.cos() ** len(field.prizes) * (2 * arb.pi() * angle / plan.step).expm1())


def early_error(plan: Plan, rule: GaussRule) -> arb:
    """Times a player's share, this bounds how far Gauss's rule is from the nodes it stands for."""
    order, latest = 2 * POINTS, time_of(plan.nodes[0] - 1, plan)
    derivative = fmpq(2 ** (order - 1), factorial(order))
    return TIME_SLACK * derivative * rule.norm * latest ** (order + 1) * plan.step


def late_nodes(field: Field, plan: Plan, slow: list[int]) -> arb:
    """Times a share, this bounds the nodes after the last.

    The prizes are taken no later than by the `slow` stacks alone.
    """
    paid, z = len(field.prizes), (-arb(plan.tilt)).exp()
    per_chip, rest = -time_of(plan.nodes[-1], plan) / field.total, 1 - z
    prize_left = 1 / z ** (paid - 1)
    for stack, count in Counter(slow).items():
        prize_left *= (z + rest * (per_chip * stack).exp()) ** count
    slowest = sum(sorted(slow)[: len(slow) - paid + 1])
    return (1 + arb(plan.step)) * prize_left * paid * field.total / slowest


def counts_not_followed(field: Field, plan: Plan) -> arb:
    """Times a share, this bounds the terms in which a group's count has a negligible chance."""
    if not plan.negligible:
        return arb(0)
    chance = 2 * (arb(plan.negligible) + UNDERFLOW)
    counts = 2 * field.players * levels(field.players)
    return chance * counts * (1 + arb(plan.step)) * time_of(plan.nodes[-1], plan) * TIME_SLACK


def float_factor(field: Field, plan: Plan) -> arb:
    """Floats make a sum larger or smaller by this factor at most, underflow aside."""
    paid, error = len(field.prizes), arb(ARGUMENT_ERROR)
    count = roundings(field.players, paid, POINTS + len(plan.nodes))
    return ((1 + error) / (1 - error)) ** paid / (1 - arb(UNIT_ROUNDOFF)) ** count
