"""Points that stand for every sign pattern of some terms, along a few free variables.

This is the projection and lifting of cylindrical algebraic decomposition, lifted over rational
values only. It finds poles, isolated zeros and thin regions that no sample would hit.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

from flint import fmpq, fmpq_mpoly

from icmsym.base.exact import as_fmpq
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.terms import Term, as_term, fold
from icmsym.proof.prover.formulas import opened
from icmsym.proof.prover.program import Point
from icmsym.proof.prover.roots import HIGHEST_DEGREE, real_roots, roughly, telling_values

from .borders import border_polynomials

_MOST_POLYNOMIALS, _MOST_TERMS, _MOST_POINTS = 40, 300, 300


def slice_points(borders: Sequence[Term], base: Point, free: Sequence[Term]) -> Iterator[Point]:
    """The other variables keep their values in `base`."""
    levels = _levels(borders, base, free)

    def lift(values: list[fmpq], point: Point) -> Iterator[Point]:
        if len(values) == len(free):
            yield point
            return
        known: dict[int | str, fmpq] = dict(enumerate(values))
        for value in telling_values(p.subs(known) for p in levels[len(values)]):
            longer = [*values, as_fmpq(value)]
            yield from lift(longer, point | {free[len(values)]: value})

    yield from lift([], base)


def irrational_points(
    borders: Sequence[Term], base: Point, free: Sequence[Term]
) -> Iterator[dict[Term, Fraction | Root]]:
    """Where borders meet or turn, the nearest to `base` first. Most are on no border at all."""
    choices = []
    for variable in free:
        order = [variable, *(other for other in free if other is not variable)]
        roots = real_roots(_levels(borders, base, order)[0])
        choices.append(sorted(roots, key=lambda root: abs(roughly(root) - base[variable])))
    most = int(_MOST_POINTS ** (1 / len(free)))
    for values in product(*(roots[:most] for roots in choices)):
        if any(isinstance(value, Root) for value in values):
            yield {**base, **dict(zip(free, values, strict=True))}


def _levels(borders: Sequence[Term], base: Point, free: Sequence[Term]) -> list[list[fmpq_mpoly]]:
    """Polynomials in the first free variable, in the first two, and so on."""
    fixed = {variable: as_term(value) for variable, value in base.items() if variable not in free}
    moving = [opened(border) for border in borders if not border.free.isdisjoint(free)]
    cut = [fold(border, Term.with_args, done=fixed) for border in moving]
    levels = [_irreducible(border_polynomials(cut, free))]
    for last in range(len(free) - 1, 0, -1):
        levels.insert(0, _projection(levels[0], last))
    return levels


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
