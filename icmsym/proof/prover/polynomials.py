"""Terms seen as polynomials, and polynomials written as terms again."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import ARITHMETIC, add_up, definition, multiply, unfold
from icmsym.proof.kernel.normal_form import Form, Ring
from icmsym.proof.kernel.terms import ONE, Term, as_term, fold
from icmsym.proof.language.problem import in_order

# The coefficient of each variable and each sum of a list; the constant is that of ONE.
Linear: TypeAlias = dict[Term, Fraction]
Exponents: TypeAlias = tuple[int, ...]
# A longer polynomial is never written out as a term, which would cost more than it could gain.
MOST_TERMS = 2000


def linear_form(term: Term, done: dict[Term, Linear | None] | None = None) -> Linear | None:
    """None unless the term is linear as written."""
    return _remembered(term) if done is None else fold(term, _combine, _parts, done)


def linear_term(form: Linear) -> Term:
    """The same term for equal forms."""
    ordered = sorted(form.items(), key=lambda entry: repr(entry[0]))
    return add_up(atom if weight == 1 else weight * atom for atom, weight in ordered)


@lru_cache(maxsize=1 << 12)
def _remembered(term: Term) -> Linear | None:
    return linear_form(term, {})


def _parts(node: Term) -> Sequence[Term]:
    if node.op == "sum" and (spelled := definition(node)) is not None:
        return [spelled]
    return node.args if node.op in ARITHMETIC else ()


def _combine(node: Term, forms: list[Linear | None]) -> Linear | None:
    match node.op, forms:
        case "number", []:
            return scaled({ONE: Fraction(1)}, node.value)
        case "variable" | "sum", []:
            return {node: Fraction(1)}
        case "sum", [spelled]:
            return spelled
        case "neg", [dict(a)]:
            return scaled(a, Fraction(-1))
        case "+" | "-", [dict(a), dict(b)]:
            total = dict(a)
            for atom, weight in b.items():
                total[atom] = total.get(atom, 0) + (weight if node.op == "+" else -weight)
            return {atom: weight for atom, weight in total.items() if weight}
        case "*", [dict(a), dict(b)] if a.keys() <= {ONE} or b.keys() <= {ONE}:
            constant, other = (a, b) if a.keys() <= {ONE} else (b, a)
            return scaled(other, constant.get(ONE, Fraction(0)))
        case "/", [dict(a), dict(b)] if b.keys() == {ONE}:
            return scaled(a, 1 / b[ONE])
    return None


def scaled(form: Linear, factor: Fraction | int) -> Linear:
    return {atom: weight * factor for atom, weight in form.items() if factor}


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
    highest = sum(degree(f.polynomial) * abs(n) for f, n in form.powers.items())
    if form.coefficient and (highest > 1 or any(n < 0 for n in form.powers.values())):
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
    return _grouped(polynomial, [variable], lambda powers: (powers[0], (0, *powers[1:])))


def by_degree(polynomial: Term, constants: frozenset[Term] = frozenset()) -> dict[int, Term]:
    """The homogeneous parts. The constants do not count towards a degree."""
    first = in_order(constants)
    return _grouped(polynomial, first, lambda powers: (sum(powers[len(first) :]), powers))


def _grouped(
    polynomial: Term, first: list[Term], place: Callable[[Exponents], tuple[int, Exponents]]
) -> dict[int, Term]:
    """`place` gives each monomial its group, and its exponents there."""
    ring, total = expanded(polynomial, *first)
    groups: dict[int, dict[Exponents, fmpq]] = {}
    for exponents, value in zip(exponents_of(total), total.coeffs(), strict=True):
        group, kept = place(exponents)
        groups.setdefault(group, {})[kept] = value
    return {n: polynomial_term(ring.context.from_dict(part), ring) for n, part in groups.items()}


def degree(polynomial: fmpq_mpoly) -> int:
    return int(polynomial.total_degree())


def exponents_of(polynomial: fmpq_mpoly) -> list[Exponents]:
    return [tuple(map(int, exponents)) for exponents in polynomial.monoms()]


def weighted_sum(pairs: list[tuple[fmpq, Term]]) -> Term:
    return add_up(term if weight == 1 else number_term(weight) * term for weight, term in pairs)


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
    def monomial(exponents: Exponents, coefficient: fmpq) -> Term:
        pairs = zip(ring.atoms, map(int, exponents), strict=False)
        powers = [atom if n == 1 else atom**n for atom, n in pairs if n]
        return multiply(powers if coefficient == 1 else [number_term(coefficient), *powers])

    return add_up(monomial(*entry) for entry in polynomial.terms())


def number_term(number: fmpq) -> Term:
    return as_term(as_fraction(number))
