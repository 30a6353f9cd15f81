"""Polya's theorem: a form that is positive on a simplex has only positive coefficients once it
is multiplied by a high enough power of the sum of its variables."""

from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import add_up, multiply
from icmsym.proof.kernel.theorem import Theorem

from .facts import implies, op_of, term_of
from .goal import Goal, Prover
from .slack_polynomial import SlackPolynomial, doubt

_HIGHEST_POWER, _MOST_TERMS = 24, 10_000


def by_polya_multiplier(_: Prover, goal: Goal) -> Theorem | None:
    chart = goal.region.chart
    if chart.in_slacks(goal.term).free - chart.slacks.keys():
        return None
    form = SlackPolynomial(goal.term, chart)
    if (power := _power(form)) is None:
        return None
    sums = [add_up(form.facets[i] for i in group) for group in form.groups]
    facts = [goal.region.linear.show(total, ">") for total in sums]
    multiplier = multiply(sums) ** power
    found = chart.sign(goal.term * multiplier) if all(facts) else None
    if found is None or not implies(op_of(found), goal.op):
        return None
    quotient = algebra.structure(term_of(found) / multiplier, found, *filter(None, facts))
    return carried(quotient, goal.term)


def _power(form: SlackPolynomial) -> int | None:
    product, slacks = form.polynomial, form.polynomial.context().gens()
    for power in range(1, _HIGHEST_POWER + 1):
        for first, *others in form.groups:
            product *= sum((slacks[i] for i in others), slacks[first])
            if len(product) > _MOST_TERMS:
                return None
        if not doubt(product):
            return power
    return None
