"""Gauss's rule for the infinitely many early nodes. See proofs/bounds.md."""

from typing import NamedTuple

from flint import acb_poly, arb, arb_poly

from icmsym.base.precision import working_precision

POINTS = 16
# The coefficients cancel, the more so the longer the step.
_SPARE_BITS = 100


class GaussRule(NamedTuple):
    """For the measure with the mass x at each x = exp(-j * step), j = 0, 1, ...

    `norm` is the integral of the square of the monic polynomial whose roots are the points.
    """

    points: list[arb]
    weights: list[arb]
    norm: arb


def gauss_rule(step: float, bits: int) -> GaussRule:
    """The points and weights are balls with at least so many bits right."""
    with working_precision(bits + 3 * _SPARE_BITS):
        q = (-arb(step)).exp()
        moments = [1 / (1 - q ** (power + 1)) for power in range(2 * POINTS + 1)]
        monic = _little_q_legendre(q)
        roots = acb_poly(monic).roots(tol=arb(2) ** -(bits + _SPARE_BITS))
        points, slope = [root.real for root in roots], monic.derivative()
        # The integral over x of (monic(x) - monic(y)) / (x - y), as a polynomial in y.
        associated = arb_poly((monic * arb_poly(moments[POINTS - 1 :: -1])).coeffs()[POINTS:])
        weights = [associated(point) / slope(point) for point in points]
        norm = sum((c * m for c, m in zip(monic.coeffs(), moments[POINTS:], strict=True)), arb(0))
    if min(ball.rel_accuracy_bits() for ball in points + weights) < bits:
        raise ArithmeticError("Gauss's rule was not found to the precision that is needed")
    return GaussRule(points, weights, norm)


def _little_q_legendre(q: arb) -> arb_poly:
    """The measure's monic orthogonal polynomial."""
    terms = [arb(1)]
    for r in range(POINTS):
        ratio = q * (1 - q ** (r - POINTS)) * (1 - q ** (r + POINTS + 1)) / (1 - q ** (r + 1)) ** 2
        terms.append(terms[-1] * ratio)
    return arb_poly([term / terms[-1] for term in terms])
