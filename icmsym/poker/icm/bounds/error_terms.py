"""The error terms of docs/methods/bounds.md, in ball arithmetic at the caller's precision.

Time is measured so that the shares sum to 1, and money so that the largest prize is 1.
"""

from collections import Counter

from flint import arb, fmpq

from icmsym.poker.icm.field import Field

from .quadrature import TIME_SLACK, Plan
from .race import roundings

UNIT_ROUNDOFF = fmpq(1, 2**53)
# A share times a time: each is rounded, and so is their product.
ARGUMENT_ERROR = 6 * UNIT_ROUNDOFF
UNDERFLOW = fmpq(1, 2**950)


def time_of(node: int, plan: Plan) -> arb:
    return (arb(plan.step) * node).exp()


def rule_error(field: Field, plan: Plan) -> arb:
    """The relative error of the trapezoid rule over all its infinitely many nodes."""
    angle = arb(plan.angle)
    return 2 / (angle.cos() ** len(field.prizes) * (2 * arb.pi() * angle / plan.step).expm1())


def left_out(field: Field, plan: Plan, slow: list[int]) -> arb:
    """Times a player's share, this bounds all the terms of the rule that are not evaluated.

    The prizes are taken no later than by the `slow` stacks alone.
    """
    early = time_of(plan.nodes[0], plan)
    return early + _late(field, plan, slow) + _prizes_not_followed(field, plan)


def float_factor(field: Field, plan: Plan) -> arb:
    """Floats make a sum larger or smaller by this factor at most, underflow aside."""
    paid, error = len(field.prizes), arb(ARGUMENT_ERROR)
    count = roundings(field.players, paid, len(plan.nodes))
    return ((1 + error) / (1 - error)) ** paid / (1 - arb(UNIT_ROUNDOFF)) ** count


def _late(field: Field, plan: Plan, slow: list[int]) -> arb:
    paid, z = len(field.prizes), (-arb(plan.tilt)).exp()
    per_chip, rest = time_of(plan.nodes[-1], plan) / field.total, 1 - z
    prize_left = 1 / z ** (paid - 1)
    for stack, count in Counter(slow).items():
        prize_left *= (z + rest * (-per_chip * stack).exp()) ** count
    slowest = sum(sorted(slow)[: len(slow) - paid + 1])
    return (1 + arb(plan.step)) * prize_left * paid * field.total / slowest


def _prizes_not_followed(field: Field, plan: Plan) -> arb:
    total = arb(0)
    for nodes, places in plan.batches:
        if places < len(field.prizes):
            time = time_of(nodes[-1], plan) * TIME_SLACK
            chance = (places - time).exp() * (time / places) ** places if time < places else 1
            total += time * chance * len(nodes) * plan.step
    return total
