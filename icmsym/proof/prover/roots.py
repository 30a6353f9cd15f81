"""Simple rationals, and where the roots of a polynomial in one variable lie."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import Any

from flint import fmpq_mpoly, fmpq_poly

from icmsym.base.exact import as_fraction, magnitude
from icmsym.base.precision import working_precision
from icmsym.proof.kernel.algebraic import Root

from .program import BITS

HIGHEST_DEGREE = 150  # Past this, isolating the roots takes seconds.
_HIGHEST_ROUNDED, _PLACES = 12, 6


def complexity(value: Fraction) -> int:
    """Small integers come first, and a positive number before its negative."""
    return 2 * abs(value.numerator) + 5 * (value.denominator - 1) + (value < 0)


def simplest_between(low: Fraction | None, high: Fraction | None) -> Fraction:
    """The rational with the smallest terms strictly between the two. None is unbounded.

    >>> simplest_between(Fraction(3, 10), Fraction(1, 2))
    Fraction(1, 3)
    """
    if high is not None and high <= 0:
        return -simplest_between(-high, None if low is None else -low)
    if low is None or low < 0:
        return Fraction(0)
    wholes = []  # the continued fraction that the two ends share
    while high is not None and floor(low) + 1 >= high:
        whole = floor(low)
        wholes.append(whole)
        low, high = 1 / (high - whole), 1 / (low - whole) if low > whole else None
    value = Fraction(floor(low) + 1)
    for whole in reversed(wholes):
        value = whole + 1 / value
    return value


def telling_values(polynomials: Iterable[fmpq_mpoly]) -> list[Fraction]:
    """Every rational root, and a simple value in each gap between real roots, simplest first."""
    spans = _isolated(polynomials)
    exact = [low for low, _, factor in spans if factor.degree() == 1]
    lows, highs = [None, *(high for _, high, _ in spans)], [*(low for low, _, _ in spans), None]
    gaps = [(a, b) for a, b in zip(lows, highs, strict=True) if a is None or b is None or a < b]
    return sorted({*exact, *(simplest_between(*gap) for gap in gaps)}, key=_rank)


def real_roots(polynomials: Iterable[fmpq_mpoly]) -> list[Fraction | Root]:
    """An irrational one has its least polynomial, and decimals that enclose no other root of it."""
    spans = _isolated(polynomials)
    found: list[Fraction | Root] = []
    for low, high, factor in spans:
        others = [(a, b) for a, b, f in spans if f is factor and a != low]
        for places in range(_PLACES, 3000) if factor.degree() > 1 else ():
            unit = Fraction(10) ** (min(magnitude(low), 0) - places)
            below, above = floor(low / unit) * unit, ceil(high / unit) * unit
            if all(b < below or above < a for a, b in others):
                found.append(Root(tuple(map(int, factor.numer().coeffs())), below, above))
                break
        else:
            found += [low] if low == high else []
    return found


def rounded_roots(polynomial: fmpq_mpoly) -> list[Fraction]:
    """The real ones, to as many bits as a program's irrational numbers have."""
    single = univariate(polynomial)
    roots = _roots(single, BITS) if 0 < single.degree() <= _HIGHEST_ROUNDED else []
    return [_exact(root.real.mid()) for root in roots if root.imag.is_zero()]


@lru_cache(maxsize=1 << 10)
def nearly(value: Fraction | Root) -> Fraction:
    """To as many bits as a program's irrational numbers have."""
    if not isinstance(value, Root):
        return value
    roots = _roots(fmpq_poly(list(value.polynomial)), BITS)
    middles = (_exact(root.real.mid()) for root in roots if root.imag.is_zero())
    return min(middles, key=lambda middle: abs(2 * middle - value.low - value.high))


def roughly(value: Fraction | Root) -> Fraction:
    return value.low if isinstance(value, Root) else value


def _isolated(polynomials: Iterable[fmpq_mpoly]) -> list[tuple[Fraction, Fraction, fmpq_poly]]:
    """The ends of an interval around each real root, in order, and its irreducible factor."""
    factors = {str(f): f for p in polynomials for f, _ in univariate(p).factor()[1]}
    exact = [(as_fraction(-f[0] / f[1]), f) for f in factors.values() if f.degree() == 1]
    curved = [f for f in factors.values() if f.degree() > 1]
    for bits in (64, 512, 8192):
        spans = [(root, root, factor) for root, factor in exact]
        for root, factor in ((r, f) for f in curved for r in _roots(f, bits) if r.imag.is_zero()):
            middle, radius = _exact(root.real.mid()), _exact(root.real.rad())
            spans.append((middle - radius, middle + radius, factor))
        spans.sort(key=lambda span: span[:2])
        if all(before[1] < after[0] for before, after in pairwise(spans)):
            break
    return spans


def real_parts(polynomial: fmpq_mpoly) -> Iterator[tuple[Fraction, Fraction]]:
    """The real part and the height of each root above the real axis, nearly."""
    single = univariate(polynomial)
    bits = 64 + 2 * single.numer().height_bits()
    for root in _roots(single, bits) if single.degree() <= HIGHEST_DEGREE else ():
        if root.imag > 0:
            yield _exact(root.real.mid()), _exact(root.imag.mid())


def _rank(value: Fraction) -> tuple[int, Fraction]:
    return complexity(value), value


def univariate(polynomial: fmpq_mpoly) -> fmpq_poly:
    by_power = {int(sum(exponents)): value for exponents, value in polynomial.terms()}
    return fmpq_poly([by_power.get(n, 0) for n in range(max(by_power, default=0) + 1)])


def _roots(polynomial: fmpq_poly, bits: int) -> list[Any]:
    with working_precision(bits):
        with_multiplicities: Any = polynomial.complex_roots()
    return [root for root, _ in with_multiplicities]


def _exact(number: Any) -> Fraction:
    mantissa, exponent = number.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)
