"""Terms as rational functions of their atoms, in lowest terms. No atom is unfolded."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq_mpoly

from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.terms import ZERO, KernelError, Term
from icmsym.proof.prover.polynomials import (
    Polynomial,
    Product,
    collected,
    factorization,
    monomials_of,
)

from .atoms import atoms_of, fingerprint

_MOST_TERMS = 300


@dataclass(frozen=True)
class Quotient:
    top: fmpq_mpoly
    bottom: fmpq_mpoly

    @staticmethod
    def reduced(top: fmpq_mpoly, bottom: fmpq_mpoly) -> Quotient:
        common = top.gcd(bottom)
        common *= (bottom / common).leading_coefficient()
        return Quotient(top / common, bottom / common)

    def __sub__(self, other: Quotient) -> Quotient:
        top = self.top * other.bottom - other.top * self.bottom
        return Quotient.reduced(top, self.bottom * other.bottom)

    def __mul__(self, other: Quotient) -> Quotient:
        return Quotient.reduced(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: Quotient) -> Quotient:
        return self * Quotient(other.bottom, other.top)


class Field:
    """The quotients of polynomials in the atoms of some terms."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.atoms = sorted(atoms_of(*terms), key=_order)
        self._ring = Ring(*self.atoms)
        self._index = {atom: i for i, atom in enumerate(self.atoms)}

    def of(self, term: Term) -> Quotient:
        """Raises KernelError if a divisor is zero everywhere."""
        form = self._ring.form(term)
        bottom = self._ring.context.constant(1)
        for factor, power in form.powers.items():
            bottom *= factor.polynomial ** max(-power, 0)
        return Quotient.reduced(self._ring.expand(form), bottom)

    def atoms_in(self, value: Quotient) -> list[Term]:
        degrees = zip(self.atoms, value.top.degrees(), value.bottom.degrees(), strict=False)
        return [atom for atom, above, below in degrees if above > 0 or below > 0]

    def degree(self, value: Quotient, atom: Term) -> int:
        """That of the numerator, less that of the denominator."""
        i = self._index[atom]
        return int(value.top.degrees()[i] - value.bottom.degrees()[i])

    def slope(self, value: Quotient, atom: Term, degree: int = 1) -> Quotient | None:
        """The leading coefficient, if the value is a polynomial of this degree in the atom."""
        i = self._index.get(atom)
        if i is None or value.top.degrees()[i] != degree or value.bottom.degrees()[i] > 0:
            return None
        return Quotient.reduced(value.top // self._ring.context.gens()[i] ** degree, value.bottom)

    def multiples_of(self, value: Quotient, atom: Term) -> Quotient:
        """The part of the numerator that has the atom as a factor, divided by the atom."""
        if (i := self._index.get(atom)) is None:
            return self.of(ZERO)
        part = value.top - value.top.subs({i: 0})
        return Quotient.reduced(part / self._ring.context.gens()[i], value.bottom)

    def monomials(self, polynomial: fmpq_mpoly) -> Polynomial:
        return monomials_of(polynomial, self._ring)

    def factors(self, value: Quotient) -> Product:
        return factorization([(value.top.factor(), 1), (value.bottom.factor(), -1)], self._ring)

    def factored(self, value: Quotient) -> Term:
        """A number times irreducible polynomials, over others."""
        return self.factors(value).term


@lru_cache(maxsize=1 << 14)
def expansion(term: Term) -> Polynomial | None:
    """None unless the term is a short polynomial in its atoms."""
    if term.op == "number":
        return {(): term.value} if term.value else {}
    if not term.args:
        return {(term,): Fraction(1)}
    field = Field([term])
    try:
        value = field.of(term)
    except KernelError:
        return None
    is_short = value.bottom.is_one() and len(value.top) <= _MOST_TERMS
    return field.monomials(value.top) if is_short else None


def is_linear(term: Term) -> bool:
    """In its atoms, once it is worked out."""
    polynomial = expansion(term)
    return polynomial is not None and all(len(monomial) < 2 for monomial in polynomial)


@lru_cache(maxsize=1 << 11)
def factors_of(term: Term) -> Product:
    """Raises KernelError if a divisor is zero everywhere."""
    field = Field([term])
    return field.factors(field.of(term))


def reduced(term: Term) -> Term:
    return factors_of(term).term


def coefficients_in(term: Term, atom: Term) -> list[Term]:
    """Of the atom's powers in the numerator, lowest first."""
    field = Field([term])
    parts = collected(field.monomials(field.of(term).top), atom)
    return [parts.get(power, ZERO) for power in range(max(parts, default=0) + 1)]


class Line(NamedTuple):
    """`slope*(atom - root)`"""

    slope: Term
    root: Term


@lru_cache(maxsize=1 << 11)
def linear_in(term: Term, atom: Term) -> Line | None:
    field = Field([term])
    try:
        value = field.of(term)
    except KernelError:
        return None
    if (slope := field.slope(value, atom)) is None:
        return None
    return Line(field.factored(slope), field.factored(field.of(atom) - value / slope))


def solutions(polynomial: Term, atom: Term) -> list[Term]:
    """Where it is zero, if its degree in the atom is 1 or 2."""
    match coefficients_in(polynomial, atom):
        case [c, b]:
            return [reduced(-c / b)]
        case [c, b, a]:
            root = Term("sqrt", (reduced((b * b - 4 * a * c) / (4 * a * a)),))
            return [reduced(-b / (2 * a) + side) for side in (root, -root)]
    return []


@lru_cache(maxsize=1 << 14)
def _order(atom: Term) -> tuple[bool, str, int]:
    return bool(atom.args), atom.name, fingerprint(atom, {})
