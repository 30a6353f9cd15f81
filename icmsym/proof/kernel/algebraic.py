"""An irrational value of a point: a root of a polynomial."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from flint import fmpq, fmpz_poly

from .reals import Enclosure, Height, enclosed
from .theorem import require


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
        low, high = (enclosed(end).ball for end in self.narrowed(bits))
        return Enclosure(low.union(high), Height(size, size, {self: degree}))
