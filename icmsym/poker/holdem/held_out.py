"""Whether a fit's tells help on showdowns that it has not seen. The scores are estimates."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float64]"
# A showdown whose leverage is this close to 1 is all that the fit knows of some tell.
_ALONE = 1e-9


class HeldOut(NamedTuple):
    """Mean Brier scores, summed over the classes: from 0 to 2, and lower is better.

    Attributes:
        score: Of the chances that the tells give.
        base: Of the base rates, the classes' shares of the fitted showdowns.
        error: The standard error of their difference; None for a single showdown.
        helps: Whether `score` is below `base` by more than two standard errors.
        showdowns: How many were scored.
    """

    score: float
    base: float
    error: float | None
    helps: bool
    showdowns: int


def leave_one_out(
    values: Sequence[Sequence[Fraction]], members: Sequence[int], classes: int
) -> HeldOut | None:
    """Each showdown as the fit on all the others reads it, which takes no second fit."""
    import numpy as np

    if len(members) < 2:
        return None
    # The origin moves in exact arithmetic, or a tell such as a date would lose its digits.
    x = [[1, *(a - b for a, b in zip(row, values[0], strict=True))] for row in values]
    y = _indicators(members, classes)
    basis, _ = np.linalg.qr(np.array(x, dtype=float))
    room = 1 - (basis**2).sum(axis=1, keepdims=True)
    rates = (y.sum(axis=0) - y) / (len(y) - 1)
    read = y - (y - basis @ (basis.T @ y)) / np.maximum(room, _ALONE)
    return _compare(np.where(room > _ALONE, read, rates), rates, y)


def on_others(
    coefficients: Sequence[Sequence[Fraction]],
    rates: Sequence[Fraction],
    values: Sequence[Sequence[Fraction]],
    members: Sequence[int],
) -> HeldOut:
    import numpy as np

    x = np.array([[1, *row] for row in values], dtype=float)
    read = x @ np.array(coefficients, dtype=float).T
    return _compare(read, np.array(rates, dtype=float), _indicators(members, len(rates)))


def _indicators(members: Sequence[int], classes: int) -> Floats:
    import numpy as np

    return np.equal.outer(members, range(classes)).astype(float)


def _compare(read: Floats, rates: Floats, y: Floats) -> HeldOut:
    from scipy.stats import sem

    kept = read.clip(min=0)
    scores, base = (
        ((chances - y) ** 2).sum(axis=1)
        for chances in (kept / kept.sum(axis=1, keepdims=True), rates)
    )
    gains = (base - scores).round(12)  # Or rounding alone could pass for a steady gain.
    error = None if len(y) < 2 else float(sem(gains)) if gains.min() < gains.max() else 0.0
    helps = error is not None and bool(gains.mean() > 2 * error)
    return HeldOut(float(scores.mean()), float(base.mean()), error, helps, len(y))
