"""Rational functions of atoms in lowest terms, and the terms that write them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from flint import fmpq_mpoly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, as_term

from .atoms import atoms_of, fingerprint

# A product of atoms, in a fixed order.
Monomial: TypeAlias = tuple[Term, ...]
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

    def factors_in(self, value: Quotient, atom: Term) -> Iterator[list[Term]]:
        """Each factor of the numerator as its coefficients of the atom's powers, lowest first."""
        for factor, _ in value.top.factor()[1]:
            found = self.monomials(factor)
            yield [
                written(
                    {
                        tuple(a for a in m if a is not atom): n
                        for m, n in found.items()
                        if m.count(atom) == power
                    }
                )
                for power in range(max(m.count(atom) for m in found) + 1)
            ]

    def monomials(self, polynomial: fmpq_mpoly) -> dict[Monomial, Fraction]:
        return {
            tuple(a for a, n in zip(self.atoms, powers, strict=False) for _ in range(n)): (
                as_fraction(coefficient)
            )
            for powers, coefficient in polynomial.terms()
        }

    def factored(self, value: Quotient) -> Term:
        """A number times irreducible polynomials, over others."""
        if value.top.is_zero():
            return ZERO
        (high, above), (low, below) = value.top.factor(), value.bottom.factor()
        top, bottom = (
            [_raised(written(self.monomials(part)), int(n)) for part, n in parts]
            for parts in (above, below)
        )
        number = as_term(as_fraction(high / low))
        product = multiply(top if number is ONE else [number, *top])
        return product / multiply(bottom) if bottom else product


@lru_cache(maxsize=1 << 14)
def expansion(term: Term) -> dict[Monomial, Fraction] | None:
    """None unless the term is a short polynomial in its atoms."""
    if not term.args or term.op == "number":
        return (
            {(term,): Fraction(1)}
            if term.op != "number"
            else {(): term.value}
            if term.value
            else {}
        )
    field = Field([term])
    try:
        value = field.of(term)
    except KernelError:
        return None
    is_short = value.bottom.is_one() and len(value.top) <= _MOST_TERMS
    return field.monomials(value.top) if is_short else None


def written(monomials: dict[Monomial, Fraction]) -> Term:
    """The same term for equal polynomials, with what is added before what is taken away."""
    total = None
    for atoms, weight in sorted(monomials.items(), key=lambda entry: (entry[1] < 0, not entry[0])):
        size = abs(weight) if total is not None else weight
        powers = [_raised(atom, atoms.count(atom)) for atom in dict.fromkeys(atoms)]
        part = multiply(powers if abs(size) == 1 and powers else [as_term(size), *powers])
        if total is None:
            total = -part if size == -1 and powers else part
        else:
            total = total + part if weight > 0 else total - part
    return total or ZERO


def _raised(base: Term, power: int) -> Term:
    return base if power == 1 else base**power


@lru_cache(maxsize=1 << 14)
def _order(atom: Term) -> tuple[bool, str, int]:
    return bool(atom.args), atom.name, fingerprint(atom, {})
