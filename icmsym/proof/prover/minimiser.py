"""Local minimisation in floating point. It only suggests where to look."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Floats: TypeAlias = NDArray[np.float64]
_STEP, _ITERATIONS = 1e-6, 60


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
