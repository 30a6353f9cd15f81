"""The kernel's normal forms, written as terms again."""

from flint import fmpq, fmpq_mpoly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import add_up, multiply, unfold
from icmsym.proof.kernel.normal_form import Ring
from icmsym.proof.kernel.terms import Term, as_term


def factored(term: Term, most_terms: int = 40) -> Term | None:
    """An equal product of powers of polynomials, unless one of them is longer than `most_terms`."""
    unfolded = unfold(term)
    ring = Ring(unfolded)
    form = ring.form(unfolded)
    if any(len(factor.polynomial) > most_terms for factor in form.powers):
        return None
    powers = [polynomial_term(f.polynomial, ring) ** n for f, n in form.powers.items()]
    return multiply([number_term(form.coefficient), *powers])


def polynomial_term(polynomial: fmpq_mpoly, ring: Ring) -> Term:
    def monomial(exponents: tuple[int, ...], coefficient: fmpq) -> Term:
        pairs = zip(ring.atoms, map(int, exponents), strict=False)
        powers = [atom if n == 1 else atom**n for atom, n in pairs if n]
        return multiply(powers if coefficient == 1 else [number_term(coefficient), *powers])

    return add_up(monomial(*entry) for entry in polynomial.terms())


def number_term(number: fmpq) -> Term:
    return as_term(as_fraction(number))
