"""How uncertain an estimate is. SciPy is imported on use, so that bad input is refused at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Events: TypeAlias = NDArray[np.int64]

CONFIDENCE = 0.95


def error_of_sum(values: Floats, events: Events) -> float | None:
    """One standard error, if values of one event may hang together. One event gives none."""
    from scipy import stats

    distinct, event_of_value = np.unique(events, return_inverse=True)
    if len(distinct) < 2:
        return None
    by_event = np.bincount(event_of_value, values - values.mean())
    return float(len(distinct) * stats.sem(by_event))


def interval_around(estimate: float, error: float) -> tuple[float, float]:
    from scipy import stats

    low, high = stats.norm.interval(CONFIDENCE)
    return estimate + float(low) * error, estimate + float(high) * error


def interval_of_share(count: int, total: int) -> tuple[float, float]:
    """Clopper and Pearson's, which covers at least as often as it says."""
    from scipy import stats

    if not total:
        return 0.0, 1.0
    low, high = stats.binomtest(count, total).proportion_ci(CONFIDENCE, method="exact")
    return float(low), float(high)
