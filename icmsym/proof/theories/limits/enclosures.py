"""Bounds on an integral without a closed form, from polynomials below and above its integrand."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import cos, pi
from typing import NamedTuple

from flint import fmpq_mat, fmpq_poly

from icmsym.base.exact import as_fmpq, as_fraction, magnitude
from icmsym.proof.kernel.terms import Term, abstract, opened, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.given import NotShown
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import written
from icmsym.proof.tactics.theory import Prove
from icmsym.proof.theories.analysis.samples import ELEMENTARY, Sample

from .integrals import is_defined
from .outcomes import cite, everywhere

_DEGREES, _CHECKS = (0, 2, 4, 6, 8, 11, 14), 120


class Enclosure(NamedTuple):
    """Numbers that seem to lie below and above a term, and a way to prove it."""

    low: Fraction
    high: Fraction
    proof: Callable[[Prove], list[Theorem]]


def near(term: Term, point: dict[Term, Fraction] | None = None) -> Fraction:
    """A guess at its value. Raises NotShown if there is none."""
    sample = Sample({name: as_fmpq(value) for name, value in (point or {}).items()})
    is_known = term.operations <= ELEMENTARY and term.free <= sample.point.keys()
    if (ball := sample.value(term) if is_known else None) is None:
        raise NotShown(relate(term, "=", term))
    return as_fraction(ball.mid().fmpq() if hasattr(ball, "mid") else ball)


def of_integral(context: Context, atom: Term) -> Iterator[Enclosure]:
    """Ever narrower ones."""
    name = context.new_name(atom.args[0].name, atom)
    integrand, (low, high) = opened(atom.args[0], name), map(near, atom.args[1:])

    def value(x: Fraction) -> Fraction:
        return near(integrand, {name: x})

    checks = [low + (high - low) * Fraction(i, _CHECKS) for i in range(_CHECKS + 1)]
    for degree in _DEGREES if low < high else ():
        fit = _interpolated(value, low, high, degree)
        error = max(abs(value(x) - as_fraction(fit(as_fmpq(x)))) for x in checks)
        unit = Fraction(10) ** magnitude(error or Fraction(1, 10**30))
        # Short coefficients make short proofs, and cost a little of the margin.
        steps = (
            unit / 100 / 10 ** (i * max(magnitude(abs(low) + abs(high)), 0))
            for i in range(degree + 1)
        )
        short = fmpq_poly(
            [
                as_fmpq(round(as_fraction(c) / s) * s)
                for c, s in zip(fit.coeffs(), steps, strict=False)
            ]
        )
        margin = as_fmpq((error * 3 // (2 * unit) + 1) * unit)
        sides = short - margin, short + margin
        areas = (
            as_fraction(p.integral()(as_fmpq(high)) - p.integral()(as_fmpq(low))) for p in sides
        )
        bounds = [
            written({(name,) * i: as_fraction(c) for i, c in enumerate(p.coeffs()) if c})
            for p in sides
        ]
        yield Enclosure(*areas, partial(_between, context, atom, name, *bounds))


def _interpolated(
    value: Callable[[Fraction], Fraction], low: Fraction, high: Fraction, degree: int
) -> fmpq_poly:
    """At Chebyshev's nodes."""
    shares = (Fraction(1 - cos(pi * (i + 0.5) / (degree + 1))) / 2 for i in range(degree + 1))
    nodes = [low + (high - low) * share.limit_denominator(1000) for share in shares]
    powers = fmpq_mat([[as_fmpq(x**i) for i in range(degree + 1)] for x in nodes])
    return fmpq_poly(powers.solve(fmpq_mat([[as_fmpq(value(x))] for x in nodes])).entries())


def _between(
    context: Context, atom: Term, name: Term, below: Term, above: Term, prove: Prove
) -> list[Theorem]:
    function, low, high = atom.args
    inside, integrand = context.also(low < name, name < high), opened(function, name)
    found = []
    for lesser, greater in ((below, integrand), (integrand, above)):
        f, h = abstract(name, lesser), abstract(name, greater)
        law = cite(context, "integral-compare", is_defined(context, atom), f=f, h=h, a=low, b=high)
        found.append(context.settle(everywhere(law, name, prove(inside, lesser <= greater))))
    return found
