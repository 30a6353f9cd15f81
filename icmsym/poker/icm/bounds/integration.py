"""One pass of the trapezoid rule, with its errors added on."""

from collections.abc import Iterator
from math import floor, log10, sqrt
from typing import TypeAlias

import numpy as np
from flint import arb, fmpq

from icmsym.base.errors import LimitError
from icmsym.base.precision import working_precision
from icmsym.poker.icm.budget import BOUNDS_BUDGET, OnPartDone
from icmsym.poker.icm.field import Field

from . import error_terms
from .gauss import POINTS, GaussRule, gauss_rule
from .quadrature import plan
from .race import Array, Nodes, integrand_sums

# For each case, exact bounds on an equity if the largest of the field's prizes were 1. A case is a
# tuple of stacks, of which the first is the one that is valued.
Case: TypeAlias = tuple[int, ...]
Enclosures: TypeAlias = dict[Case, tuple[arb, arb]]

# Allowed on top of the relative width, since an equity can be too small for a float.
FLOOR = fmpq(1, 10**280)
MAX_RATIO_DIGITS = 200
# The parts of the width for the rule and for floats, on each side, and for what is left out.
_RULE, _FLOATS, _LEFT_OUT = 0.05, 0.38, 0.1
# A batch of nodes should fit the processor's cache, yet give NumPy's inner loops some length.
_BATCH_CLOCKS, _FEWEST_NODES = 12_000, 4


class Integration:
    """The bounds always hold. They have the digits if no equity is below `guess` times a share."""

    follows_all_counts = False

    def __init__(self, field: Field, digits: int, guess: float) -> None:
        self.field, self.stacks, width = field, sorted(field.counts.elements()), 10.0**-digits
        if field.total > self._shortest() * 10**MAX_RATIO_DIGITS:
            raise LimitError(f"bounds need every stack to hold 1e-{MAX_RATIO_DIGITS} of the chips")
        self.precision = 64 + 4 * digits + field.players.bit_length()
        slow = np.array([stack / field.total for stack in self._slow_stacks()])
        per_share = _LEFT_OUT * max(width * guess, float(arb(FLOOR)))
        self.plan = plan(slow, len(field.prizes), _RULE * width, per_share)
        if self.follows_all_counts:
            self.plan = self.plan._replace(negligible=0)
        with working_precision(self.precision + 64):
            float_error = float(error_terms.float_factor(field, self.plan) - 1)
        self.float_digits = floor(log10(_FLOATS / float_error))
        self.in_floats = digits <= self.float_digits
        self.seconds = 3e-3 + 1e-5 * field.players + self._race_seconds()

    def enclosures(self, progress: OnPartDone) -> Enclosures:
        field = self.field
        if self.seconds > BOUNDS_BUDGET:
            advice = "fewer digits" if self.in_floats else f"{self.float_digits} digits or fewer"
            raise LimitError(
                f"bounds for {field.description} would take about {self.seconds / 60:,.0f} "
                f"minutes, past the limit of {BOUNDS_BUDGET / 60:.0f}; ask for {advice}"
            )
        with working_precision(self.precision):
            rule = gauss_rule(self.plan.step, self.precision)
            return self._with_errors(self._sums(self._batches(rule, progress)), rule)

    def _with_errors(self, sums: dict[Case, float | arb], rule: GaussRule) -> Enclosures:
        field, chosen = self.field, self.plan
        factor = error_terms.float_factor(field, chosen) if self.in_floats else arb(1)
        error, tiny = error_terms.rule_error(field, chosen), arb(error_terms.UNDERFLOW)
        heaviest = max(w / x for x, w in zip(rule.points, rule.weights, strict=True)) * chosen.step
        if not (error < 1 and factor < 2 and heaviest < 100 and chosen.step <= 1):
            raise ArithmeticError("the error terms do not hold for so coarse a computation")
        early = error_terms.early_error(chosen, rule)
        late = error_terms.late_nodes(field, chosen, self._slow_stacks())
        unlikely = error_terms.counts_not_followed(field, chosen)
        # What each chip of the valued stack takes from the sum, or adds to it.
        less, more = early * factor / field.total, (early + late + unlikely) / field.total
        down, up = 1 / (factor * (1 + error)), factor / (1 - error)
        zero, one = arb(0), arb(1)
        return {
            case: (
                max(((total - (less * case[0] + tiny)) * down).lower(), zero),
                min(((total + (more * case[0] + tiny)) * up).upper(), one),
            )
            for case, total in sums.items()
        }

    def _shortest(self) -> int:
        return self.stacks[0]

    def _slow_stacks(self) -> list[int]:
        """Stacks whose clocks take the prizes no sooner than those of any of the cases do."""
        return self.stacks

    def _sums(self, batches: Iterator[Nodes]) -> dict[Case, float | arb]:
        shares, prizes = self._divided(self.stacks, self.field.total), self._prizes()
        sums = np.zeros_like(shares)
        for nodes in batches:
            sums += integrand_sums(shares, prizes, nodes, self.plan.negligible)
        return {(stack,): total for stack, total in zip(self.stacks, sums.tolist(), strict=True)}

    def _batches(self, rule: GaussRule, progress: OnPartDone) -> Iterator[Nodes]:
        step, nodes = arb(self.plan.step), self.plan.nodes
        latest = error_terms.time_of(nodes[0] - 1, self.plan)
        early = sorted(zip(rule.points, rule.weights, strict=True))
        table = np.array(
            [(latest * point, step * weight / point) for point, weight in early]
            + [(error_terms.time_of(node, self.plan), step) for node in nodes],
            float if self.in_floats else object,
        )
        count = -(-len(table) // max(_BATCH_CLOCKS // self.field.players, _FEWEST_NODES))
        for done, batch in enumerate(np.array_split(table, count), 1):
            yield Nodes(*batch.T)
            progress(done / count)

    def _prizes(self) -> Array:
        return self._divided(self.field.prizes, max(self.field.prizes))

    def _divided(self, amounts: list[int], divisor: int) -> Array:
        if self.in_floats:
            return np.array([amount / divisor for amount in amounts])
        return np.array([arb(amount) / divisor for amount in amounts], object)

    def _race_seconds(self) -> float:
        paid, clocks = len(self.field.prizes), (POINTS + len(self.plan.nodes)) * self.field.players
        # Each level of the tree costs the same once a group's likely counts are fewer than all.
        each = min(paid, 60 + 4 * sqrt(paid)) if self.plan.negligible and self.in_floats else paid
        return 3e-4 + clocks * (each + 20) * (2e-9 if self.in_floats else 1e-6)
