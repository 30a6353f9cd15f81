"""Arithmetic on the sets of signs that a number may have."""

from functools import cache
from typing import TypeAlias

from .terms import SIGNS, KernelError

Signs: TypeAlias = frozenset[int]
ANY: Signs = frozenset([-1, 0, 1])


def sign_of(is_positive: bool, is_negative: bool) -> Signs:
    return frozenset([is_positive - is_negative])


@cache
def negate(signs: Signs) -> Signs:
    return frozenset(-s for s in signs)


@cache
def add_signs(first: Signs, second: Signs) -> Signs:
    return frozenset(s for a in first for b in second for s in (ANY if a * b < 0 else [a or b]))


@cache
def multiply_signs(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


def power_signs(signs: Signs, exponent: int) -> Signs:
    if exponent < 0 and 0 in signs:
        raise KernelError("a divisor is not known to be nonzero")
    return frozenset(1 if exponent == 0 else s if exponent % 2 else abs(s) for s in signs)


def comparison(signs: Signs) -> str:
    for op, allowed in SIGNS.items():
        if allowed == signs:
            return op
    raise KernelError("no sign follows")
