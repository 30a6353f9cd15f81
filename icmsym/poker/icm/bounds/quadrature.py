"""Choosing the nodes. Nothing here is trusted: `error_terms.py` bounds the error of any choice."""

from bisect import bisect_left
from math import ceil, exp, floor, lgamma, log, pi
from typing import NamedTuple

import numpy as np

from .gauss import POINTS
from .race import Array, levels

_ANGLES = np.geomspace(0.005, 1.55, 60)
_TILTS = np.geomspace(0.01, 4000, 32)[:, None]
_LONGEST_STEP = 1.0
# Smaller chances would drown in the allowance for underflow.
_LEAST_NEGLIGIBLE = 1e-270


class Plan(NamedTuple):
    """Node j is at time exp(j * step), and Gauss's rule stands for all those before `nodes`.

    `angle` and `tilt` are free constants of the error terms.
    """

    step: float
    angle: float
    tilt: float
    nodes: range
    negligible: float


def plan(shares: Array, paid: int, relative: float, per_share: float) -> Plan:
    """Aim at a `relative` error of the rule, and at other errors of `per_share` times a share."""
    steps = 2 * pi * _ANGLES / (log(3 / relative) - paid * np.log(np.cos(_ANGLES)))
    step, angle = min(float(steps.max()), _LONGEST_STEP), float(_ANGLES[steps.argmax()])
    each_part = log(per_share / 5)
    with np.errstate(under="ignore"):
        last, tilt = _last_node(shares, paid, step, each_part)
    nodes = range(min(_first_node(step, each_part), last), last + 1)
    counts = 4 * len(shares) * levels(len(shares))
    negligible = exp(each_part - last * step) / (counts * (1 + step))
    return Plan(step, angle, tilt, nodes, negligible if negligible > _LEAST_NEGLIGIBLE else 0)


def _first_node(step: float, target: float) -> int:
    """Gauss's rule up to time T errs by about T (T/2)^order / order!."""
    order = 2 * POINTS
    return floor((target + lgamma(order + 1) + (order - 2) * log(2)) / (order + 1) / step) + 1


def _last_node(shares: Array, paid: int, step: float, target: float) -> tuple[int, float]:
    """The first node by which the prizes are all but surely taken, and the tilt that shows it."""
    slowest = float(np.sort(shares)[: len(shares) - paid + 1].sum())
    target -= log((1 + step) * paid / slowest)
    # Rounded down to a few values, the shares take the prizes half a step later at most.
    rungs, counts = np.unique(np.floor(2 * np.log(shares) / step), return_counts=True)

    def chernoff(node: int) -> Array:
        x = np.exp((rungs / 2 + node) * step)
        logs = np.logaddexp(-_TILTS, np.log(-np.expm1(-_TILTS)) - x)
        exponents: Array = logs @ counts + (paid - 1) * _TILTS[:, 0]
        return exponents

    latest = ceil(log(float(_TILTS.max() + 20) / shares.min()) / step) + 1
    node = bisect_left(range(latest), True, key=lambda node: bool(chernoff(node).min() <= target))
    return node, float(_TILTS[chernoff(node).argmin(), 0])
