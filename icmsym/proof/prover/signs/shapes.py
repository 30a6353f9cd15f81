"""Terms seen as polynomials: their monomials, their factors, their coefficients in a variable."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from icmsym.proof.kernel.definitions import add_up, multiply, unfold
from icmsym.proof.kernel.normal_form import Form, Ring
from icmsym.proof.kernel.terms import ONE, Term, fold
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.linear import Linear, linear_form, linear_term
from icmsym.proof.prover.polynomials import number_term, polynomial_term

# A longer polynomial is never written out as a term, which would cost more than it could gain.
MOST_TERMS = 2000


class Product(NamedTuple):
    """A number times powers of distinct irreducible polynomials."""

    coefficient: Term
    powers: dict[Term, int]

    @property
    def term(self) -> Term:
        factors = [base if n == 1 else base**n for base, n in self.powers.items()]
        return multiply(factors if self.coefficient is ONE else [self.coefficient, *factors])


@lru_cache(maxsize=1 << 10)
def length(term: Term) -> int:
    """The number of distinct parts, as it is written."""
    parts: dict[Term, None] = {}
    fold(term, lambda *_: None, done=parts)
    return len(parts)


@lru_cache(maxsize=1 << 4)
def normal_form(term: Term, *variables: Term) -> tuple[Ring, Form]:
    """The ring's atoms are these variables, then the term's others by name."""
    ring = Ring(*variables, *in_order(term.free))
    return ring, ring.form(unfold(term))


def expanded(term: Term, *variables: Term) -> tuple[Ring, fmpq_mpoly]:
    """The numerator, which is the whole of a polynomial."""
    ring, form = normal_form(term, *variables)
    return ring, ring.expand(form)


@lru_cache(maxsize=1 << 10)
def factors_of(term: Term) -> Product | None:
    """None if a factor is too long."""
    ring, form = normal_form(term)
    coefficient = form.coefficient
    powers: dict[Term, int] = {}
    for factor, power in form.powers.items() if coefficient else ():
        if len(factor.polynomial) > 10 * MOST_TERMS:
            return None
        content, parts = factor.polynomial.factor()
        coefficient *= content**power
        for part, n in parts:
            if len(part) > MOST_TERMS:
                return None
            base = polynomial_term(part, ring)
            powers[base] = powers.get(base, 0) + int(n) * power
    return Product(number_term(coefficient), {base: n for base, n in powers.items() if n})


@lru_cache(maxsize=1 << 12)
def monomials(polynomial: Term) -> dict[Hashable, fmpq]:
    """Coefficients, under keys that are alike for all rings."""
    ring, total = expanded(polynomial)
    return {
        tuple((atom, int(n)) for atom, n in zip(ring.atoms, exponents, strict=False) if n): value
        for exponents, value in total.terms()
    }


def is_polynomial(term: Term) -> bool:
    product = factors_of(term)
    return product is not None and all(n > 0 for n in product.powers.values())


@lru_cache(maxsize=1 << 12)
def as_linear(term: Term) -> Linear | None:
    """Also for a term that is linear only once it is worked out."""
    if (written := linear_form(term)) is not None:
        return written
    ring, form = normal_form(term)
    degree = sum(f.polynomial.total_degree() * abs(n) for f, n in form.powers.items())
    if form.coefficient and (degree > 1 or any(n < 0 for n in form.powers.values())):
        return None
    return linear_form(polynomial_term(ring.expand(form), ring))


def primitive(form: Linear) -> tuple[Fraction, Term]:
    """A positive scale, and the form times that scale, with coprime integer coefficients."""
    below = lcm(*(weight.denominator for weight in form.values()))
    scale = Fraction(below, gcd(*(int(weight * below) for weight in form.values())) or 1)
    return scale, linear_term({atom: weight * scale for atom, weight in form.items()})


@lru_cache(maxsize=1 << 8)
def by_powers(polynomial: Term, variable: Term) -> dict[int, Term]:
    """The coefficient of each power of the variable that occurs."""
    ring, total = expanded(polynomial, variable)
    parts: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for (power, *others), value in total.terms():
        parts.setdefault(int(power), {})[0, *others] = value
    return {n: polynomial_term(ring.context.from_dict(part), ring) for n, part in parts.items()}


def weighted_sum(pairs: list[tuple[fmpq, Term]]) -> Term:
    return add_up(term if weight == 1 else number_term(weight) * term for weight, term in pairs)
