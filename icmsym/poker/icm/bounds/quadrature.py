"""Choosing the nodes. Nothing here is trusted: `error_terms.py` bounds the error of any choice."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, exp, floor, log, pi
from typing import NamedTuple

import numpy as np

from .race import Array

# Covers the rounding of a share times a time, with much to spare.
TIME_SLACK = 1.001
_ANGLES = np.geomspace(0.005, 1.55, 60)
_TILTS = np.geomspace(0.01, 4000, 32)[:, None]
# A batch should fit the processor's cache, yet give NumPy's inner loops some length.
_BATCH_CLOCKS, _FEWEST_NODES = 2**15, 16


class Batch(NamedTuple):
    """Nodes that are evaluated together, following only the first `places` prizes."""

    nodes: range
    places: int


@dataclass(frozen=True)
class Plan:
    """Node j is at time exp(j * step). `angle` and `tilt` are free constants of the error terms."""

    step: float
    angle: float
    tilt: float
    batches: tuple[Batch, ...]

    @property
    def nodes(self) -> range:
        return range(self.batches[0].nodes.start, self.batches[-1].nodes.stop)


def plan(shares: Array, paid: int, relative: float, per_share: float) -> Plan:
    """Aim at a `relative` error of the rule, and at leaving out `per_share` times a share."""
    steps = 2 * pi * _ANGLES / (log(3 / relative) - paid * np.log(np.cos(_ANGLES)))
    step, angle = float(steps.max()), float(_ANGLES[steps.argmax()])
    each_part = log(per_share / 4)
    with np.errstate(under="ignore"):
        last, tilt = _last_node(shares, paid, step, each_part)
    nodes = range(floor(each_part / step), last + 1)
    places = _places_followed(nodes, paid, step, each_part)
    size = max(_BATCH_CLOCKS // len(shares), _FEWEST_NODES)
    return Plan(step, angle, tilt, tuple(_batches(nodes, list(places), size)))


def _last_node(shares: Array, paid: int, step: float, target: float) -> tuple[int, float]:
    """The first node by which the prizes are all but surely taken, and the tilt that shows it."""
    slowest = float(np.sort(shares)[: len(shares) - paid + 1].sum())
    target -= log((1 + step) * paid / slowest)
    tilted, rest = np.exp(-_TILTS), -np.expm1(-_TILTS)
    gentle = _TILTS[:, 0] < 600

    def chernoff(node: int) -> Array:
        x = shares * exp(node * step)
        logs = np.empty(len(_TILTS))
        logs[gentle] = np.log(tilted[gentle] + rest[gentle] * np.exp(-x)).sum(axis=1)
        logs[~gentle] = np.logaddexp(-_TILTS[~gentle], -x).sum(axis=1)
        exponents: Array = logs + (paid - 1) * _TILTS[:, 0]
        return exponents

    latest = ceil(log(float(_TILTS.max() + 20) / shares.min()) / step)
    node = bisect_left(range(latest), True, key=lambda node: bool(chernoff(node).min() <= target))
    return node, float(_TILTS[chernoff(node).argmin(), 0])


def _places_followed(nodes: range, paid: int, step: float, target: float) -> Iterator[int]:
    """Early on few clocks have rung, so the later prizes can be left out."""
    target -= log(step * len(nodes))
    places = 1
    for node in nodes:
        time = exp(node * step) * TIME_SLACK
        while places < paid and (
            places <= time or log(time) + places - time + places * log(time / places) > target
        ):
            places += 1
        yield places


def _batches(nodes: range, places: list[int], size: int) -> Iterator[Batch]:
    start = 0
    for stop in range(1, len(nodes) + 1):
        length = stop - start
        if stop == len(nodes) or length == size or (
            length >= _FEWEST_NODES and places[stop] > 1.25 * places[start] + 8
        ):  # fmt: skip
            yield Batch(nodes[start:stop], places[stop - 1])
            start = stop
