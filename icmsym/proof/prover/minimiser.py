"""Values and local minima in floating point. They only suggest where to look."""

import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from icmsym.proof.kernel.terms import Term

from .program import Operations, Program

Floats: TypeAlias = NDArray[np.float64]
_STEP, _ITERATIONS = 1e-6, 60
_OPERATIONS: Operations = {
    "/": np.divide,
    "^": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "sqrt": lambda square, _: np.sqrt(np.maximum(square, 0)),
}


def in_floats(program: Program, variables: Sequence[Term], points: Floats) -> Floats:
    """A row for each point, and a column for each of the program's terms."""
    columns = program.in_floats(dict(zip(variables, points.T, strict=True)), _OPERATIONS)
    table = np.empty((len(points), len(columns)), points.dtype)
    for i, column in enumerate(columns):
        table[:, i] = column
    return table


def local_minimum(values: Callable[[Floats], Floats], start: Floats, equations: int) -> Floats:
    """Where SLSQP ends, which may be no minimum and may break the constraints.

    `values` has a row for each row of points: the objective, then `equations` values that must be
    zero, then any that must not be negative.
    """
    shifts = np.vstack([np.zeros(len(start)), np.eye(len(start)), -np.eye(len(start))])

    @lru_cache(maxsize=2)
    def with_slopes(key: bytes) -> tuple[Floats, Floats]:
        point = np.frombuffer(key)
        steps = _STEP * np.maximum(abs(point), 0.01)
        table = np.nan_to_num(values(point + shifts * steps), nan=0, posinf=1e30, neginf=-1e30)
        above, below = np.split(table[1:], 2)
        return table[0], np.ascontiguousarray((above - below).T / (2 * steps))

    def part(which: int, rows: int | slice) -> Callable[[Floats], Floats]:
        return lambda point: with_slopes(point.tobytes())[which][rows].copy()

    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        kinds = {"eq": slice(1, 1 + equations), "ineq": slice(1 + equations, None)}
        constraints = [
            {"type": kind, "fun": part(0, rows), "jac": part(1, rows)}
            for kind, rows in kinds.items()
            if len(part(0, rows)(start))
        ]
        options = {"maxiter": _ITERATIONS, "ftol": 1e-15}
        found = minimize(  # type: ignore[call-overload]  # The stubs want a scalar objective.
            part(0, 0), start, jac=part(1, 0), method="SLSQP", constraints=constraints,
            options=options,
        )  # fmt: skip
    return np.asarray(found.x)
