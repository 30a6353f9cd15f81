"""Terms seen as polynomials, and polynomials written as terms again."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import ARITHMETIC, add_up, definition, multiply, unfold
from icmsym.proof.kernel.normal_form import Form, Ring
from icmsym.proof.kernel.terms import ONE, ZERO, Term, as_term, fold
from icmsym.proof.language.problem import in_order

# The coefficient of each variable and each sum of a list; the constant is that of ONE.
Linear: TypeAlias = dict[Term, Fraction]
# A product of atoms, in a fixed order.
Monomial: TypeAlias = tuple[Term, ...]
Polynomial: TypeAlias = dict[Monomial, Fraction]
Exponents: TypeAlias = tuple[int, ...]
# A longer polynomial is never written out as a term, which would cost more than it could gain.
MOST_TERMS = 2000


def linear_form(term: Term, done: dict[Term, Linear | None] | None = None) -> Linear | None:
    """None unless the term is linear as written."""
    return _remembered(term) if done is None else fold(term, _combine, _parts, done)


def linear_term(form: Linear) -> Term:
    """The same term for equal forms."""
    ordered = sorted(form.items(), key=lambda entry: repr(entry[0]))
    return written({() if atom is ONE else (atom,): weight for atom, weight in ordered})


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

    number: Fraction
    powers: dict[Term, int]

    @property
    def term(self) -> Term:
        return product_of([(as_term(self.number), 1), *self.powers.items()])


def product_of(powers: Sequence[tuple[Term, int]]) -> Term:
    top, bottom = (
        [_raised(base, n * side) for base, n in powers if n * side > 0] for side in (1, -1)
    )
    above = multiply(part for part in top if part is not ONE)
    return above / multiply(bottom) if bottom else above


def factorization(
    factored: Iterable[tuple[tuple[fmpq, list[tuple[fmpq_mpoly, int]]], int]], ring: Ring
) -> Product:
    """Of a product of powers of polynomials, each as FLINT has factored it."""
    number, powers = fmpq(1), dict[Term, int]()
    for (content, parts), power in factored:
        number *= content**power
        for part, n in parts:
            base = polynomial_term(part, ring)
            powers[base] = powers.get(base, 0) + int(n) * power
    return Product(as_fraction(number), {base: n for base, n in powers.items() if n})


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
    powers = form.powers if form.coefficient else {}
    if any(len(factor.polynomial) > 10 * MOST_TERMS for factor in powers):
        return None
    factored = [(factor.polynomial.factor(), n) for factor, n in powers.items()]
    if any(len(part) > MOST_TERMS for (_, parts), _ in factored for part, _ in parts):
        return None
    return factorization([((form.coefficient, []), 1), *factored], ring)


def monomials(term: Term) -> Polynomial:
    """Of the numerator."""
    ring, total = expanded(term)
    return monomials_of(total, ring)


def monomials_of(polynomial: fmpq_mpoly, ring: Ring) -> Polynomial:
    def monomial(exponents: Exponents) -> Monomial:
        return tuple(a for a, n in zip(ring.atoms, exponents, strict=False) for _ in range(n))

    return {monomial(exponents): as_fraction(n) for exponents, n in polynomial.terms()}


def is_polynomial(term: Term) -> bool:
    product = factors_of(term)
    return product is not None and all(n > 0 for n in product.powers.values())


@lru_cache(maxsize=1 << 12)
def as_linear(term: Term) -> Linear | None:
    """Also for a term that is linear only once it is worked out."""
    if (as_written := linear_form(term)) is not None:
        return as_written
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
    return collected(monomials(polynomial), variable)


def collected(polynomial: Polynomial, atom: Term) -> dict[int, Term]:
    return _grouped(polynomial, lambda m: (m.count(atom), tuple(a for a in m if a is not atom)))


def by_degree(polynomial: Term, constants: frozenset[Term] = frozenset()) -> dict[int, Term]:
    """The homogeneous parts. The constants do not count towards a degree."""
    return _grouped(monomials(polynomial), lambda m: (sum(a not in constants for a in m), m))


def _grouped(
    polynomial: Polynomial, place: Callable[[Monomial], tuple[int, Monomial]]
) -> dict[int, Term]:
    """`place` gives each monomial its group, and what is left of it there."""
    groups: dict[int, Polynomial] = {}
    for monomial, weight in polynomial.items():
        group, kept = place(monomial)
        groups.setdefault(group, {})[kept] = weight
    return {n: written(groups[n]) for n in sorted(groups, reverse=True)}


def degree(polynomial: fmpq_mpoly) -> int:
    return int(polynomial.total_degree())


def exponents_of(polynomial: fmpq_mpoly) -> list[Exponents]:
    return [tuple(map(int, exponents)) for exponents in polynomial.monoms()]


def weighted_sum(pairs: list[tuple[fmpq, Term]]) -> Term:
    return add_up(term if weight == 1 else number_term(weight) * term for weight, term in pairs)


def polynomial_term(polynomial: fmpq_mpoly, ring: Ring) -> Term:
    return written(monomials_of(polynomial, ring))


def written(polynomial: Polynomial) -> Term:
    """The same term for equal polynomials, with what is added before what is taken away."""
    total = None
    for atoms, weight in sorted(polynomial.items(), key=lambda entry: (entry[1] < 0, not entry[0])):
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


def number_term(number: fmpq) -> Term:
    return as_term(as_fraction(number))
