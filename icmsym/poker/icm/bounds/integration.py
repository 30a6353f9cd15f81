"""One pass of the trapezoid rule, with its errors added on."""

from math import floor, log10
from typing import TypeAlias

import numpy as np
from flint import arb, fmpq

from icmsym.base.errors import LimitError
from icmsym.base.precision import working_precision
from icmsym.poker.icm.budget import BOUNDS_BUDGET, OnPartDone
from icmsym.poker.icm.field import Field

from .error_terms import UNDERFLOW, float_factor, left_out, rule_error, time_of
from .quadrature import Batch, plan
from .race import Array, integrand_sums

# For each live stack, bounds on its equity if the largest of the field's prizes were 1.
Enclosures: TypeAlias = dict[int, tuple[fmpq, fmpq]]

# Allowed on top of the relative width, since an equity can be too small for a float.
FLOOR = fmpq(1, 10**280)
MAX_RATIO_DIGITS = 200
# The parts of the width for the rule and for floats, on each side, and for what is left out.
_RULE, _FLOATS, _LEFT_OUT = 0.05, 0.38, 0.1


class Integration:
    """The bounds always hold. They have the digits if no equity is below `guess` times a share."""

    def __init__(self, field: Field, digits: int, guess: float) -> None:
        if field.total > min(field.counts) * 10**MAX_RATIO_DIGITS:
            raise LimitError(f"bounds need every stack to hold 1e-{MAX_RATIO_DIGITS} of the chips")
        self.field, self.stacks, width = field, list(field.counts.elements()), 10.0**-digits
        self.precision = 64 + 4 * digits + field.players.bit_length()
        self.shares = np.array([stack / field.total for stack in self.stacks])
        per_share = _LEFT_OUT * max(width * guess, float(arb(FLOOR)))
        self.plan = plan(self.shares, len(field.prizes), _RULE * width, per_share)
        with working_precision(self.precision + 64):
            float_error = float(float_factor(field, self.plan) - 1)
        self.float_digits = floor(log10(_FLOATS / float_error))
        self.in_floats = digits <= self.float_digits
        self.seconds = 1e-3 + 2e-5 * field.players + sum(map(self._seconds, self.plan.batches))

    def enclosures(self, progress: OnPartDone) -> Enclosures:
        field = self.field
        if self.seconds > BOUNDS_BUDGET:
            advice = "fewer digits" if self.in_floats else f"{self.float_digits} digits or fewer"
            raise LimitError(
                f"bounds for {field.description} would take about {self.seconds / 60:,.0f} "
                f"minutes, past the limit of {BOUNDS_BUDGET / 60:.0f}; ask for {advice}"
            )
        with working_precision(self.precision):
            sums = dict(zip(self.stacks, self._sums(progress).tolist(), strict=True))
            factor = float_factor(field, self.plan) if self.in_floats else arb(1)
            error, step, tiny = rule_error(field, self.plan), arb(self.plan.step), arb(UNDERFLOW)
            if not error < 1:
                raise ArithmeticError("the step is too long for the trapezoid rule's error term")
            down, up = 1 / (factor * (1 + error)), factor / (1 - error)
            per_chip = left_out(field, self.plan) / field.total
            return {
                stack: (
                    max(_exactly(((step * total - tiny) * down).lower()), fmpq(0)),
                    min(_exactly(((step * total + tiny + per_chip * stack) * up).upper()), fmpq(1)),
                )
                for stack, total in sums.items()
            }

    def _sums(self, progress: OnPartDone) -> Array:
        field, top = self.field, max(self.field.prizes)
        if self.in_floats:
            shares, prizes = self.shares, np.array([prize / top for prize in field.prizes])
        else:
            shares = np.array([arb(stack) / field.total for stack in self.stacks], object)
            prizes = np.array([arb(prize) / top for prize in field.prizes], object)
        sums, done = np.zeros_like(shares), 0.0
        for batch in self.plan.batches:
            times = np.array([time_of(node, self.plan) for node in batch.nodes], shares.dtype)
            sums += integrand_sums(shares, prizes[: batch.places], times)
            done += self._seconds(batch)
            progress(done / self.seconds)
        return sums

    def _seconds(self, batch: Batch) -> float:
        operations = len(batch.nodes) * self.field.players * (batch.places + 20)
        return 3e-4 + operations * (2.5e-9 if self.in_floats else 1e-6)


def _exactly(point: arb) -> fmpq:
    mantissa, exponent = point.man_exp()
    return mantissa * fmpq(2) ** exponent
