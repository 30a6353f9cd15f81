"""Where to cut a region in two, so that each part is easier."""

from itertools import combinations
from typing import NamedTuple

from icmsym.proof.kernel.terms import ZERO, Term
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import as_linear, expanded, factors_of, number_term
from icmsym.proof.prover.roots import real_parts, simplest_between

from .facts import op_of, term_of
from .goal import Goal
from .region import Region
from .slack_polynomial import SlackPolynomial, doubt

_TERMS_OF_A_GOAL = 3000


class Cut(NamedTuple):
    """`cost` is the work of choosing it, in goals."""

    term: Term
    ops: tuple[str, ...] = ("<", ">=")
    cost: int = 0


def _at_zero(term: Term) -> Cut:
    return Cut(term, ("=", "<", ">"))


def towards_simplex(region: Region) -> Cut | None:
    """Comparing one facet from each side of a dependence makes the dependence shorter."""
    if not region.chart.circuits:
        return None
    circuit = min(region.chart.circuits, key=len)
    above = [number_term(weight) * facet for weight, facet in circuit if weight > 0]
    below = [number_term(-weight) * facet for weight, facet in circuit if weight < 0]
    return Cut(above[0] - below[-1]) if below else None


def at_boundary(region: Region) -> Cut | None:
    """Treat the inside and one face of a closed region separately."""
    return next((_at_zero(term_of(f)) for f in region.facets if op_of(f) == ">="), None)


def at_hypothesis(region: Region) -> Cut | None:
    """Where a linear factor of a hypothesis vanishes."""
    for fact in region.others:
        product = factors_of(term_of(fact))
        for base in product.powers if product else ():
            if as_linear(base) is not None and not is_settled(base, region, ("<", ">")):
                return _at_zero(base)
    return None


def at_factor(goal: Goal) -> Cut | None:
    product = factors_of(goal.term)
    bases = [base for base in (product.powers if product else ()) if as_linear(base) is not None]
    return next((Cut(base) for base in bases if not is_settled(base, goal.region)), None)


def at_roots(goal: Goal) -> Cut | None:
    """In one variable, coefficients agree in sign once no root lies in the disc over the interval.

    So cut just to the left and just to the right of each complex root.
    """
    if len(goal.term.free) != 1:
        return None
    [variable] = goal.term.free
    for middle, height in real_parts(expanded(goal.term)[1]):
        for start in (middle - height, middle + height / 4):
            point = simplest_between(start, start + height * 3 / 4)
            if not is_settled(variable - point, goal.region):
                return Cut(variable - point)
    return None


def at_symmetry(goal: Goal) -> Cut | None:
    """Order two variables that the polynomial treats alike: it often vanishes where they meet."""
    variables = in_order(goal.term.free)
    whole = expanded(goal.term)[1]
    gens = whole.context().gens()
    for i, j in combinations(range(len(variables)), 2):
        swapped = whole.compose(*(gens[{i: j, j: i}.get(k, k)] for k in range(len(gens))))
        if swapped == whole and not is_settled(variables[i] - variables[j], goal.region):
            return Cut(variables[i] - variables[j])
    return None


def at_unbounded(goal: Goal) -> Cut | None:
    """Give a sign to a variable that no facet bounds."""
    chart = goal.region.chart
    terms = [goal.term, *map(term_of, goal.region.curved)]
    free = {v for term in terms for v in chart.in_slacks(term).free} - chart.slacks.keys()
    return Cut(in_order(free)[0]) if free else None


def between_facets(goal: Goal, *, evenly: bool) -> Cut | None:
    """Compare the two facets that leave the least doubt, which homes in on a zero at a corner.

    That can halve one edge for ever. To cut `evenly` is to take the edge between the two simplest
    corners instead, so that every edge gets its turn.
    """
    options, terms = [], 0
    for term in (goal.term, *map(term_of, goal.region.curved)):
        form = SlackPolynomial(term, goal.region.chart)
        before = doubt(form.polynomial)
        for difference, halves in form.halvings():
            terms += sum(map(len, halves))
            doubts = [doubt(half) for half in halves]
            height = sum(goal.region.chart.heights[facet] for facet in difference.args)
            rank = any(doubts), height if evenly else all(doubts), sum(doubts) / before
            options.append((rank, difference))
    if not options:
        return None
    return Cut(min(options, key=lambda option: option[0])[1], cost=terms // _TERMS_OF_A_GOAL)


def is_settled(term: Term, region: Region, ops: tuple[str, ...] = ("<=", ">=")) -> bool:
    return term is ZERO or any(region.linear.show(term, op) for op in ops)
