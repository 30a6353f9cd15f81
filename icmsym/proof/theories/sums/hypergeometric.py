"""Gosper's algorithm with Zeilberger's parameters. It proposes certificates, and proves nothing.

A term is hypergeometric in k if each step of k multiplies it by a rational function of k.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import prod
from typing import NamedTuple

from flint import fmpq_mpoly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.terms import Term, fold, opened
from icmsym.proof.tactics.atoms import arithmetic_parts, atoms_of
from icmsym.proof.tactics.quotients import Field, Quotient

from .atoms import slope_in

_HIGHEST_DEGREE, _LONGEST_SHIFT = 24, 12


class Certificate(NamedTuple):
    """The terms times the weights add up to `partial_sum(k) - partial_sum(k - 1)`."""

    weights: list[Term]
    partial_sum: Term


@lru_cache(maxsize=1 << 10)
def ratio(term: Term, k: Term) -> Term | None:
    """`term(k + 1)/term(k)`, if that is seen to be a rational function of k."""
    following = {k: k + 1}
    for atom in (atom for atom in atoms_of(term) if k in atom.free and atom is not k):
        if (own := _ratio_of_atom(atom, k)) is None:
            return None
        following[atom] = atom * own
    return quotient(_replaced(term, following), term, k)


def quotient(top: Term, bottom: Term, k: Term) -> Term | None:
    """If it is a rational function of k."""
    field = Field([top, bottom])
    if field.of(bottom).top.is_zero():
        return None
    value = field.of(top) / field.of(bottom)
    is_rational = all(atom is k or k not in atom.free for atom in field.atoms_in(value))
    return field.factored(value) if is_rational else None


def _replaced(term: Term, values: dict[Term, Term]) -> Term:
    return fold(term, Term.with_args, arithmetic_parts, values)


def _ratio_of_atom(atom: Term, k: Term) -> Term | None:
    match atom.op, atom.args:
        case "power", (base, exponent) if k not in base.free:
            return None if (slope := _slope(exponent, k)) is None else base**slope
        case "factorial", (n,):
            if (slope := _slope(n, k)) is None:
                return None
            above = multiply(n + i for i in range(1, slope + 1))
            return above / multiply(n - i for i in range(-slope))
        case "binomial", (n, j):
            parts = [_ratio_of_atom(Term("factorial", (m,)), k) for m in (n, j, n - j)]
            return None if None in parts else reduce(Term.__truediv__, filter(None, parts))
        case "multiplication", (f, low, high) if k not in f.free | low.free:
            return opened(f, high + 1) if _slope(high, k) == 1 else None
    return None


def _slope(term: Term, k: Term) -> int | None:
    slope = slope_in(term, k)
    return slope if slope is not None and abs(slope) <= _LONGEST_SHIFT else None


def certificate(terms: Sequence[Term], k: Term) -> Certificate | None:
    """For hypergeometric terms whose quotients are rational. The last weight is not 0."""
    *_, last = terms
    if (step := ratio(last, k)) is None:
        return None
    field = Field([*terms, step, k])
    ring = _Ring(field.atoms.index(k))
    shares = [field.of(term) / field.of(last) for term in terms]
    common = reduce(_lcm, (share.bottom for share in shares))
    a, b, c = ring.gosper_form(field.of(step) * Quotient(common, ring.shifted(common, 1)))
    b = ring.shifted(b, -1)
    targets = [c * share.top * (common / share.bottom) for share in shares]
    degree = ring.degree_bound(a, b, max(map(ring.degree, targets)))
    if degree > _HIGHEST_DEGREE:
        return None
    powers = [ring.variable(a) ** i for i in range(degree + 1)]
    columns = [*(a * ring.shifted(x, 1) - b * x for x in powers), *(-t for t in targets)]
    if (values := _null_vector([ring.coefficients(column) for column in columns])) is None:
        return None
    x = sum((n * power for n, power in zip(values, powers, strict=False)), a * 0)
    partial_sum = Quotient.reduced(a * ring.shifted(x, 1), c * common) * field.of(last)
    weights = [field.factored(Quotient(n, a**0)) for n in values[len(powers) :]]
    return Certificate(weights, field.factored(partial_sum))


class _Ring:
    """Polynomials, as those in one of their variables."""

    def __init__(self, index: int) -> None:
        self._index = index

    def variable(self, like: fmpq_mpoly) -> fmpq_mpoly:
        return like.context().gens()[self._index]

    def degree(self, polynomial: fmpq_mpoly) -> int:
        return int(polynomial.degrees()[self._index])

    def shifted(self, polynomial: fmpq_mpoly, step: int) -> fmpq_mpoly:
        names = list(polynomial.context().gens())
        names[self._index] += step
        return polynomial.compose(*names)

    def coefficients(self, polynomial: fmpq_mpoly) -> list[fmpq_mpoly]:
        """The lowest first."""
        found = []
        while not polynomial.is_zero():
            found.append(polynomial.subs({self._index: 0}))
            polynomial = (polynomial - found[-1]) / self.variable(polynomial)
        return found

    def gosper_form(self, step: Quotient) -> tuple[fmpq_mpoly, fmpq_mpoly, fmpq_mpoly]:
        """As `a(k)/b(k)*c(k + 1)/c(k)`, where no a(k) and b(k + h) have a common factor."""
        a, b, c = step.top, step.bottom, step.top**0
        for h in range(1, _LONGEST_SHIFT + 1):
            if self.degree(shared := a.gcd(self.shifted(b, h))) > 0:
                a, b = a / shared, b / self.shifted(shared, -h)
                c *= prod(self.shifted(shared, -i) for i in range(1, h + 1))
        return a, b, c

    def degree_bound(self, a: fmpq_mpoly, b: fmpq_mpoly, target: int) -> int:
        """Of an x for which `a(k)*x(k + 1) - b(k)*x(k)` has the target's degree."""
        top = max(self.degree(a), self.degree(b))
        if self.degree(a - b) == top:
            return target - top
        gap = [*self.coefficients(b - a), *[a * 0] * top]
        root = Quotient.reduced(gap[top - 1], self.coefficients(a)[-1]) if top else None
        is_number = root and root.top.is_constant() and root.bottom.is_constant()
        special = as_fraction(root.top.leading_coefficient()) if root and is_number else Fraction(0)
        return max(target - top + 1, int(special) if special.denominator == 1 else 0)


def _lcm(one: fmpq_mpoly, other: fmpq_mpoly) -> fmpq_mpoly:
    return one * other / one.gcd(other)


def _null_vector(columns: Sequence[list[fmpq_mpoly]]) -> list[fmpq_mpoly] | None:
    """Multiples of the columns that add up to nothing. The last is not 0, and as few as can be."""
    one = columns[-1][0] ** 0
    zero, height = Quotient(one * 0, one), max(map(len, columns))
    rows = [[Quotient(c[i], one) if i < len(c) else zero for c in columns] for i in range(height)]
    pivots: dict[int, list[Quotient]] = {}
    for j in range(len(columns) - 1):
        if (row := next((row for row in rows if not row[j].top.is_zero()), None)) is not None:
            rows.remove(row)
            pivot = [entry / row[j] for entry in row]
            for other in (*rows, *pivots.values()):
                other[:] = [x - other[j] * y for x, y in zip(other, pivot, strict=True)]
            pivots[j] = pivot
    if any(not row[-1].top.is_zero() for row in rows):
        return None
    values = [zero - pivots[j][-1] if j in pivots else zero for j in range(len(columns) - 1)]
    common = reduce(_lcm, (value.bottom for value in values), one)
    return [*(value.top * (common / value.bottom) for value in values), common]
