"""Exact real numbers: fractions, and FLINT's balls around the others.

An algebraic number is a/b for algebraic integers a and b whose conjugates are at most 2^top and
2^bottom, in a field of degree at most d. The conjugates of a multiply to an integer, so a number
that is not zero is at least 2^-(bottom + top*(d - 1)): a smaller ball around zero shows that it is
zero. Of any other number, a ball can only show that it is not.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from typing import Any, NamedTuple, TypeAlias

from flint import arb, fmpq, fmpz

from .terms import KernelError

MOST_BITS, _HIGHEST_ROOT = 1 << 21, 64


class CannotTell(KernelError):
    """Evaluation gives no answer."""


class TooWide(CannotTell):
    """More bits might tell."""


class Height(NamedTuple):
    """`degrees` has the degree of each root that went into the number."""

    top: int
    bottom: int
    degrees: dict[object, int]


@total_ordering
@dataclass(eq=False)
class Enclosure:
    """`height` is None unless the number is known to be algebraic."""

    ball: arb
    height: Height | None

    def sign(self) -> int:
        if self.ball > 0 or self.ball < 0:
            return 1 if self.ball > 0 else -1
        if self.height:
            top, bottom, degrees = self.height
            if abs(self.ball) * arb(2) ** (bottom + top * (math.prod(degrees.values()) - 1)) < 1:
                return 0
        raise TooWide

    def root(self, degree: int) -> Enclosure:
        """Of a positive number."""
        if self.height is None:
            return Enclosure(self.ball.root(degree), None)
        top, bottom, degrees = self.height
        top = -(-(top + (degree - 1) * bottom) // degree)
        return Enclosure(self.ball.root(degree), Height(top, bottom, degrees | {object(): degree}))

    def __add__(self, number: Real) -> Enclosure:
        other = enclosed(number)
        return Enclosure(self.ball + other.ball, _joined(self.height, other.height, is_sum=True))

    def __mul__(self, number: Real) -> Enclosure:
        other = enclosed(number)
        return Enclosure(self.ball * other.ball, _joined(self.height, other.height, is_sum=False))

    def __pow__(self, power: int) -> Enclosure:
        ball = arb(1)
        for digit in f"{abs(power):b}":  # FLINT's own power of a ball around 0 is not a number.
            ball *= ball * self.ball if digit == "1" else ball
        ball = ball if power >= 0 else 1 / ball
        if self.height is None:
            return Enclosure(ball, None)
        top, bottom = (abs(power) * size for size in self.height[:2])
        top, bottom = (top, bottom) if power >= 0 else (bottom, top)
        return Enclosure(ball, Height(top, bottom, self.height.degrees))

    def __neg__(self) -> Enclosure:
        return Enclosure(-self.ball, self.height)

    def __sub__(self, other: Real) -> Enclosure:
        return self + -other

    def __rsub__(self, other: Real) -> Enclosure:
        return -self + other

    def __eq__(self, other: Any) -> bool:
        return other is self or (other is not None and (self - other).sign() == 0)

    def __lt__(self, other: Real) -> bool:
        return other is not self and (self - other).sign() < 0

    __radd__, __rmul__ = __add__, __mul__


Real: TypeAlias = Fraction | int | Enclosure


def _joined(one: Height | None, other: Height | None, *, is_sum: bool) -> Height | None:
    if one is None or other is None:
        return None
    top = max(one.top + other.bottom, other.top + one.bottom) + 1 if is_sum else one.top + other.top
    return Height(top, one.bottom + other.bottom, one.degrees | other.degrees)


def enclosed(number: Real) -> Enclosure:
    if isinstance(number, Enclosure):
        return number
    top, bottom = number.as_integer_ratio()
    return Enclosure(arb(fmpq(top, bottom)), Height(top.bit_length(), bottom.bit_length(), {}))


def compared(left: Real, right: Real) -> int:
    if isinstance(left, Enclosure) or isinstance(right, Enclosure):
        return 0 if left is right else (enclosed(left) - right).sign()
    return (left > right) - (left < right)


def quotient(top: Any, bottom: Any) -> Any:
    return None if bottom == 0 else top * bottom**-1


def total(numbers: Sequence[Real], *, is_sum: bool) -> Real:
    """Halves first, so that few of the fractions are long."""
    if len(numbers) < 2:
        return numbers[0] if numbers else Fraction(not is_sum)
    one, other = (total(numbers[start::2], is_sum=is_sum) for start in (0, 1))
    result = one + other if is_sum else one * other
    _require_small(isinstance(result, Enclosure) or _size(result) <= MOST_BITS)
    return result


def _size(number: Fraction | int) -> int:
    return max(abs(part) for part in number.as_integer_ratio()).bit_length() - 1


def floor(number: Real) -> Fraction:
    if not isinstance(number, Enclosure):
        return Fraction(number // 1)
    _require_small(abs(number.ball) < arb(2) ** MOST_BITS or not number.ball.is_finite())
    if not number.ball.rad() < 0.25:
        raise TooWide
    nearest = int((number.ball.mid().fmpq() + fmpq(1, 2)).floor())
    return Fraction(nearest - (number < nearest))


def as_integer(number: Real) -> int | None:
    return int(below) if number == (below := floor(number)) else None


def power(base: Real, exponent: Real) -> Real | None:
    is_positive = isinstance(exponent, Enclosure) and base > 0
    if not is_positive and (whole := as_integer(exponent)) is not None:
        if whole == 0 or (whole < 0 and base == 0):
            return None if whole else Fraction(1)
        if isinstance(base, Enclosure):
            return base**whole
        is_small = _size(base) * abs(whole) <= MOST_BITS
        return Fraction(base) ** whole if is_small else enclosed(base) ** whole
    if (sign := compared(base, 0)) <= 0:
        return Fraction(0) if sign == 0 and exponent > 0 else None
    if isinstance(exponent, Enclosure) or exponent.denominator > _HIGHEST_ROOT:
        return exp(exponent * (log(base) or 0))
    return power(_root(base, exponent.denominator), exponent.numerator)


def _root(number: Real, degree: int) -> Real:
    if not isinstance(number, Enclosure):
        root = Fraction(*(int(fmpz(part).root(degree)) for part in number.as_integer_ratio()))
        if root**degree == number:
            return root
    return enclosed(number).root(degree)


def exp(number: Real) -> Real:
    if not isinstance(number, Enclosure) and number == 0:
        return Fraction(1)
    return Enclosure(enclosed(number).ball.exp(), None)


def log(number: Real) -> Real | None:
    if not isinstance(number, Enclosure) and number == 1:
        return Fraction(0)
    return Enclosure(enclosed(number).ball.log(), None) if number > 0 else None


def factorial(number: Real) -> Fraction | None:
    if (n := as_integer(number)) is None or n < 0:
        return None
    _require_small(n * n.bit_length() <= MOST_BITS)
    return Fraction(math.factorial(n))


def binomial(upper: Real, lower: Real) -> Fraction | None:
    n, k = as_integer(upper), as_integer(lower)
    if n is None or k is None or n < 0:
        return None
    if not 0 <= k <= n:
        return Fraction(0)
    _require_small(min(k, n - k) * n.bit_length() <= MOST_BITS)
    return Fraction(math.comb(n, k))


def _require_small(condition: bool) -> None:
    if not condition:
        raise CannotTell("a number is too large to work out")
