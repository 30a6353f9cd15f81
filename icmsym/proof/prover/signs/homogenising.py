"""An equation such as a*b*c = 1 can fix the scale. Then a form of one degree needs it no more."""

from flint import fmpq

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ONE, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import polynomial_term

from .curved import polynomial_facts
from .facts import ONE_IS_POSITIVE, carried, op_of, rewritten, term_of
from .goal import Goal, Prover
from .region import Region, solution
from .shapes import expanded


def by_homogenising(prover: Prover, goal: Goal) -> Theorem | None:
    """With an equation `high = low` between two forms, `high/low` is a 1 that has a degree."""
    region = goal.region
    facts = [*region.facets, *polynomial_facts(region)]
    uneven = [fact for fact in facts if len(_by_degree(term_of(fact))) > 1]
    if len(uneven) != 1 or op_of(uneven[0]) != "=":
        return None
    [equation] = uneven
    sides, parts = _by_degree(term_of(equation)), _by_degree(goal.term)
    step, top = max(sides) - min(sides), max(parts)
    if len(sides) > 2 or any((top - degree) % step for degree in parts):
        return None
    high, low = sides[max(sides)], -sides[min(sides)]
    cone = Region().adding(*(fact for fact in facts if fact is not equation))
    if (nonzero := prover.show(low, "!=", cone, quickly=True)) is None:
        return None
    unit = high / low
    is_one = logic.discharge(solution(equation, unit, ONE, low), nonzero)
    form = add_up(part * unit ** ((top - degree) // step) for degree, part in parts.items())
    positive = logic.chain(is_one, ONE_IS_POSITIVE)
    if (found := prover.restated(form, goal.op, cone.adding(positive))) is None:
        return None
    return carried(rewritten(logic.discharge(found, nonzero), is_one), goal.term)


def _by_degree(polynomial: Term) -> dict[int, Term]:
    ring, whole = expanded(polynomial)
    parts: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for exponents, value in whole.terms():
        parts.setdefault(int(sum(exponents)), {})[exponents] = value
    return {n: polynomial_term(ring.context.from_dict(part), ring) for n, part in parts.items()}
