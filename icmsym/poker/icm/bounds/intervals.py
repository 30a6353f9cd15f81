"""Pairs of bounds, and their differences and quotients."""

from fractions import Fraction
from typing import Final, Literal, TypeAlias

Interval: TypeAlias = tuple[Fraction, Fraction]
# Bounds on a divisor that hold zero cannot show whether there is a quotient at all.
UNKNOWN: Final = "unknown"
BoundedQuotient: TypeAlias = Interval | Literal["unknown"]

BOUND_DIGITS, MAX_BOUND_DIGITS = 10, 100


def minus(first: Interval, second: Interval) -> Interval:
    return first[0] - second[1], first[1] - second[0]


def over(top: Interval, bottom: Interval) -> BoundedQuotient | None:
    """None if the divisor is exactly zero."""
    if bottom[0] <= 0 <= bottom[1]:
        return UNKNOWN if any(bottom) else None
    if bottom[0] < 0:
        top, bottom = (-top[1], -top[0]), (-bottom[1], -bottom[0])
    return top[0] / bottom[top[0] >= 0], top[1] / bottom[top[1] < 0]
