"""Padé's approximants to exp and log, Taylor's polynomials among them. Each is a bound on either
side of its centre, since the error over a suitable divisor has a derivative of one sign."""

from collections.abc import Iterator
from functools import cache
from math import factorial
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.terms import ONE, ZERO, Term, variable
from icmsym.proof.prover.polynomials import written

from .shapes import exp

T = variable("argument ")
HIGHEST_ORDER = 13


class Approximant(NamedTuple):
    """`function(T)` is near `top/bottom`, with an error like `(T - centre)^(order + 1)`."""

    function: str
    order: int
    top: Term
    bottom: Term

    @property
    def centre(self) -> Term:
        return ZERO if self.function == "exp" else ONE

    @property
    def error(self) -> Term:
        return self.bottom * Term(self.function, (T,)) - self.top

    def divisor(self, *, is_above: bool) -> Term:
        """It is positive on that side of the centre."""
        if self.function == "log":
            return self.bottom
        return self.top if is_above else self.bottom * exp(T)


@cache
def approximants(function: str) -> list[Approximant]:
    """The roughest first."""
    of_order = _of_exp if function == "exp" else _of_log
    return [
        Approximant(function, order, _written(top), _written(bottom))
        for order in range(HIGHEST_ORDER + 1)
        for top, bottom in of_order(order)
    ]


def _of_exp(order: int) -> Iterator[tuple[fmpq_poly, fmpq_poly]]:
    series = fmpq_poly([fmpq(1, factorial(n)) for n in range(order + 1)])
    for degree in dict.fromkeys([order, 0, (order + 1) // 2, order // 2]):
        yield _pade(series, order, degree)


def _of_log(order: int) -> Iterator[tuple[fmpq_poly, fmpq_poly]]:
    series = fmpq_poly([0, *(fmpq((-1) ** n, n + 1) for n in range(order))])
    top, bottom = (part(fmpq_poly([-1, 1])) for part in _pade(series, order, (order + 1) // 2))
    yield top, bottom
    if order % 2:  # From log(t) = -log(1/t).
        yield -fmpq_poly(top.coeffs()[::-1]), fmpq_poly([0, *bottom.coeffs()[::-1]])


def _pade(series: fmpq_poly, order: int, degree: int) -> tuple[fmpq_poly, fmpq_poly]:
    """By Euclid's algorithm, stopped where the numerator has this degree."""
    before, top = fmpq_poly([0, 1]) ** (order + 1), series
    earlier, bottom = fmpq_poly([0]), fmpq_poly([1])
    while top.degree() > degree:
        quotient, rest = divmod(before, top)
        before, top, earlier, bottom = top, rest, bottom, earlier - quotient * bottom
    return top / bottom[0], bottom / bottom[0]


def _written(polynomial: fmpq_poly) -> Term:
    return written({(T,) * n: as_fraction(c) for n, c in enumerate(polynomial.coeffs()) if c})
