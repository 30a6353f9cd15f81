"""Signs of a polynomial from squares: a completed square, or a combination with hypotheses."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, islice

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.terms import ONE, ZERO, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order

from .combination import combination
from .facts import ONE_IS_POSITIVE, carried, op_of, term_of
from .goal import Goal, Prover
from .shapes import by_powers, expanded, is_polynomial

_MOST_PRODUCTS = 400


def by_completed_square(prover: Prover, goal: Goal) -> Theorem | None:
    """With u a power of a variable, a u^2 + b u + c = ((2 a u + b)^2 + 4 a c - b^2) / (4 a)."""
    for variable in in_order(goal.term.free):
        parts = by_powers(goal.term, variable)
        half, odd = divmod(max(parts), 2)
        if odd or not half or not parts.keys() <= {0, half, 2 * half}:
            continue
        a, b, c = (parts.get(n * half, ZERO) for n in (2, 1, 0))
        for op in goal.inequalities:
            lead = prover.show(a, op[0], goal.region, quickly=True)
            rest = lead and prover.show(4 * a * c - b**2, f">{op[1:]}", goal.region, quickly=True)
            if lead and rest:
                completed = ((2 * a * variable**half + b) ** 2 + term_of(rest)) / (4 * a)
                return carried(algebra.structure(completed, lead, rest), goal.term)
    return None


def by_products_and_squares(_: Prover, goal: Goal) -> Theorem | None:
    """A combination of products of hypotheses, each times the square of a monomial or binomial."""
    region = goal.region
    facts = [*region.facets, *(f for f in region.curved if op_of(f) != "!=")]
    facts = [fact for fact in facts if is_polynomial(term_of(fact))]
    variables = in_order(goal.term.free.union(*(term_of(fact).free for fact in facts)))
    lowest = max(map(_degree, [goal.term, *map(term_of, facts)]))
    for degree in (lowest, lowest + 1):
        products = list(islice(_products(facts, variables, degree), _MOST_PRODUCTS + 1))
        for op in goal.inequalities if len(products) <= _MOST_PRODUCTS else ():
            if found := combination(goal.term, op, products):
                return found
    return None


def _degree(polynomial: Term) -> int:
    return int(expanded(polynomial)[1].total_degree())


def _monomials(variables: list[Term], degree: int) -> Iterator[Term]:
    for count in range(degree + 1):
        yield from map(multiply, combinations_with_replacement(variables, count))


def _products(facts: list[Theorem], variables: list[Term], degree: int) -> Iterator[Theorem]:
    degrees = {fact: _degree(term_of(fact)) for fact in facts}
    inequalities = [fact for fact in facts if op_of(fact) != "="]
    products = [(ONE_IS_POSITIVE, degree, 0)]
    for product, room, first in products:  # The list grows as it is read.
        yield product
        term = term_of(product)
        bases = list(islice(_monomials(variables, room // 2), _MOST_PRODUCTS))
        yield from (algebra.structure(term * m**2, product) for m in bases if m is not ONE)
        for a, b in combinations(bases, 2):
            yield from (algebra.structure(term * both**2, product) for both in (a - b, a + b))
        for i, fact in enumerate(inequalities[first:], first):
            if degrees[fact] <= room:
                longer = algebra.structure(term * term_of(fact), product, fact)
                products.append((longer, room - degrees[fact], i))
    for fact in facts:
        for m in _monomials(variables, degree - degrees[fact]) if op_of(fact) == "=" else ():
            yield from (algebra.structure(times * term_of(fact), fact) for times in (m, -m))
