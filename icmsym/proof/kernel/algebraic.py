"""Irrational numbers, by enclosures that are narrowed until they decide a comparison.

Each number is a/b for algebraic integers a and b whose conjugates are at most 2^top and 2^bottom,
in a field of degree at most d. The conjugates of a multiply to an integer, so a number that is not
zero is at least 2^-(bottom + top*(d - 1)): a narrower enclosure of zero shows that it is zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, total_ordering
from math import ceil, floor, isqrt, prod
from typing import Any, TypeAlias

from flint import fmpq, fmpz_poly

from .theorem import require


class TooWide(Exception):
    """More bits would tell."""


@dataclass(frozen=True)
class Root:
    """The root that halving finds between `low` and `high`. The constant term comes first."""

    polynomial: tuple[int, ...]
    low: Fraction
    high: Fraction

    @lru_cache(maxsize=256)  # noqa: B019
    def narrowed(self, bits: int) -> tuple[Fraction, Fraction]:
        at = fmpz_poly(list(self.polynomial))
        low, high = (fmpq(*end.as_integer_ratio()) for end in (self.low, self.high))
        require(low < high and at(low) * at(high) < 0, "the polynomial does not change sign")
        start = at(low)
        while (high - low) * 2**bits > 1:
            middle = (low + high) / 2
            low, high = (middle, high) if at(middle) * start > 0 else (low, middle)
        return Fraction(int(low.p), int(low.q)), Fraction(int(high.p), int(high.q))

    def enclosure(self, bits: int) -> Enclosure:
        # The root times the leading coefficient is an algebraic integer.
        size, degree = sum(map(abs, self.polynomial)).bit_length(), len(self.polynomial) - 1
        return Enclosure(self.narrowed(bits), size, size, {self: degree}, bits)


@total_ordering
class Enclosure:
    """`degrees` has the degree of each root that went into the number."""

    def __init__(
        self, ends: Sequence[Fraction], top: int, bottom: int, degrees: dict[object, int], bits: int
    ) -> None:
        low, high = floor(min(ends) * 2**bits), ceil(max(ends) * 2**bits)
        self.ends = Fraction(low, 2**bits), Fraction(high, 2**bits)
        self.top, self.bottom, self.degrees, self.bits = top, bottom, degrees, bits

    def sign(self) -> int:
        low, high = self.ends
        if low > 0 or high < 0:
            return 1 if low > 0 else -1
        needed = self.bottom + self.top * (prod(self.degrees.values()) - 1)
        if needed >= self.bits or (high - low) * 2**needed >= 1:
            raise TooWide
        return 0

    def root(self) -> Enclosure:
        """Of a number that is not negative."""
        low, high = (isqrt(max(int(end * 4**self.bits), 0)) for end in self.ends)
        ends = Fraction(low, 2**self.bits), Fraction(high + 1, 2**self.bits)
        top = (self.top + self.bottom + 1) // 2
        return Enclosure(ends, top, self.bottom, self.degrees | {object(): 2}, self.bits)

    def __add__(self, number: Real) -> Enclosure:
        other = enclosed(number, self.bits)
        top = max(self.top + other.bottom, other.top + self.bottom) + 1
        return self._with(other, [a + b for a in self.ends for b in other.ends], top)

    def __mul__(self, number: Real) -> Enclosure:
        other = enclosed(number, self.bits)
        ends = [a * b for a in self.ends for b in other.ends]
        return self._with(other, ends, self.top + other.top)

    def __pow__(self, power: int) -> Enclosure:
        if power >= 0:
            return prod([self] * power, start=enclosed(1, self.bits))
        if self.ends[0] <= 0 <= self.ends[1]:
            raise TooWide
        ends = [1 / end for end in self.ends]
        return Enclosure(ends, self.bottom, self.top, self.degrees, self.bits) ** -power

    def _with(self, other: Enclosure, ends: list[Fraction], top: int) -> Enclosure:
        bottom = self.bottom + other.bottom
        return Enclosure(ends, top, bottom, self.degrees | other.degrees, self.bits)

    def __eq__(self, other: Any) -> bool:
        return other is not None and (self + -1 * other).sign() == 0

    def __lt__(self, other: Real) -> bool:
        return (self + -1 * other).sign() < 0

    __radd__, __rmul__ = __add__, __mul__


Real: TypeAlias = Fraction | int | Enclosure


def enclosed(number: Real, bits: int) -> Enclosure:
    if isinstance(number, Enclosure):
        return number
    top, bottom = (part.bit_length() for part in number.as_integer_ratio())
    return Enclosure([Fraction(number)], top, bottom, {}, bits)
