"""Points that stand for every sign pattern of some terms, along a few free variables.

This is the projection and lifting of cylindrical algebraic decomposition, kept to rational
points. It finds poles, isolated zeros and thin regions that no sample would hit.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from flint import fmpq, fmpq_mpoly

from icmsym.base.exact import as_fmpq
from icmsym.proof.kernel.definitions import unfold
from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.terms import KernelError, Term, as_term, fold
from icmsym.proof.prover.program import Point
from icmsym.proof.prover.roots import HIGHEST_DEGREE, telling_values

_MOST_POLYNOMIALS, _MOST_TERMS = 40, 300


def slice_points(borders: Sequence[Term], base: Point, free: Sequence[Term]) -> Iterator[Point]:
    """The other variables keep their values in `base`."""
    fixed = {variable: as_term(value) for variable, value in base.items() if variable not in free}
    ring = Ring(*free)
    polynomials: list[fmpq_mpoly] = []
    moving = [border for border in borders if not border.free.isdisjoint(free)]
    done = dict(fixed)
    for border in moving:
        with suppress(KernelError):  # A divisor is zero throughout the slice.
            form = ring.form(fold(unfold(border), Term.with_args, done=done))
            polynomials += [factor.polynomial for factor in form.powers]
    levels = [_irreducible(polynomials)]
    for last in range(len(free) - 1, 0, -1):
        levels.insert(0, _projection(levels[0], last))

    def lift(values: list[fmpq], point: Point) -> Iterator[Point]:
        if len(values) == len(free):
            yield point
            return
        known: dict[int | str, fmpq] = dict(enumerate(values))
        for value in telling_values(p.subs(known) for p in levels[len(values)]):
            longer = [*values, as_fmpq(value)]
            yield from lift(longer, point | {free[len(values)]: value})

    yield from lift([], base)


def _projection(polynomials: list[fmpq_mpoly], variable: int) -> list[fmpq_mpoly]:
    """Polynomials in the earlier variables, which vanish where roots meet or escape."""
    found = [p for p in polynomials if not p.degrees()[variable]]
    small = [p for p in polynomials if p.degrees()[variable] and len(p) <= _MOST_TERMS]
    for polynomial in small:
        lead = polynomial
        for _ in range(polynomial.degrees()[variable]):
            lead = lead.derivative(variable)
        found.append(lead)
    pairs = [*((p, p.derivative(variable)) for p in small), *combinations(small, 2)]
    for a, b in pairs:
        if a.total_degree() * b.total_degree() <= HIGHEST_DEGREE // variable:
            found.append(a.resultant(b, variable))
    return _irreducible(found)[:_MOST_POLYNOMIALS]


def _irreducible(polynomials: Iterable[fmpq_mpoly]) -> list[fmpq_mpoly]:
    small = (p for p in polynomials if p.total_degree() <= HIGHEST_DEGREE)
    return list({str(f): f for p in small for f, _ in p.factor()[1]}.values())
