"""One pass of the trapezoid rule, with its errors added on."""

from collections.abc import Iterator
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

# For each case, bounds on an equity if the largest of the field's prizes were 1. A case is a tuple
# of stacks, of which the first is the one that is valued.
Case: TypeAlias = tuple[int, ...]
Enclosures: TypeAlias = dict[Case, tuple[fmpq, fmpq]]

# Allowed on top of the relative width, since an equity can be too small for a float.
FLOOR = fmpq(1, 10**280)
MAX_RATIO_DIGITS = 200
# The parts of the width for the rule and for floats, on each side, and for what is left out.
_RULE, _FLOATS, _LEFT_OUT = 0.05, 0.38, 0.1


class Integration:
    """The bounds always hold. They have the digits if no equity is below `guess` times a share."""

    def __init__(self, field: Field, digits: int, guess: float) -> None:
        self.field, self.stacks, width = field, list(field.counts.elements()), 10.0**-digits
        if field.total > self._shortest() * 10**MAX_RATIO_DIGITS:
            raise LimitError(f"bounds need every stack to hold 1e-{MAX_RATIO_DIGITS} of the chips")
        self.precision = 64 + 4 * digits + field.players.bit_length()
        slow = np.array([stack / field.total for stack in self._slow_stacks()])
        per_share = _LEFT_OUT * max(width * guess, float(arb(FLOOR)))
        self.plan = plan(slow, len(field.prizes), _RULE * width, per_share)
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
            sums = self._sums(progress)
            factor = float_factor(field, self.plan) if self.in_floats else arb(1)
            error, step, tiny = rule_error(field, self.plan), arb(self.plan.step), arb(UNDERFLOW)
            if not error < 1:
                raise ArithmeticError("the step is too long for the trapezoid rule's error term")
            down, up = 1 / (factor * (1 + error)), factor / (1 - error)
            per_chip = left_out(field, self.plan, self._slow_stacks()) / field.total
            return {
                case: (
                    max(_exactly(((step * total - tiny) * down).lower()), fmpq(0)),
                    min(
                        _exactly(((step * total + tiny + per_chip * case[0]) * up).upper()), fmpq(1)
                    ),
                )
                for case, total in sums.items()
            }

    def _shortest(self) -> int:
        return min(self.stacks)

    def _slow_stacks(self) -> list[int]:
        """Stacks whose clocks take the prizes no sooner than those of any of the cases do."""
        return self.stacks

    def _sums(self, progress: OnPartDone) -> dict[Case, float | arb]:
        shares = self._divided(self.stacks, self.field.total)
        sums = np.zeros_like(shares)
        for prizes, times in self._batches(progress):
            sums += integrand_sums(shares, prizes, times)
        return {(stack,): total for stack, total in zip(self.stacks, sums.tolist(), strict=True)}

    def _batches(self, progress: OnPartDone) -> Iterator[tuple[Array, Array]]:
        """The prizes that are followed, and the times."""
        prizes, done = self._divided(self.field.prizes, max(self.field.prizes)), 0.0
        for batch in self.plan.batches:
            times = np.array([time_of(node, self.plan) for node in batch.nodes], prizes.dtype)
            yield prizes[: batch.places], times
            done += self._seconds(batch)
            progress(done / self.seconds)

    def _divided(self, amounts: list[int], divisor: int) -> Array:
        if self.in_floats:
            return np.array([amount / divisor for amount in amounts])
        return np.array([arb(amount) / divisor for amount in amounts], object)

    def _seconds(self, batch: Batch) -> float:
        operations = len(batch.nodes) * self.field.players * (batch.places + 20)
        return 3e-4 + operations * (2.5e-9 if self.in_floats else 1e-6)


def _exactly(point: arb) -> fmpq:
    mantissa, exponent = point.man_exp()
    return mantissa * fmpq(2) ** exponent
