"""Making a goal homogeneous, so that its sums of squares need one coordinate fewer."""

from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ONE, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import by_degree

from .chart import connected
from .curved import polynomial_facts
from .facts import ONE_IS_POSITIVE, by_cases, op_of, rewritten, supposing, term_of, weakened
from .goal import Goal, Prover
from .region import Region, solution


def by_homogenising(prover: Prover, goal: Goal) -> Theorem | None:
    """An equation such as a*b*c = 1 can fix the scale. Then a form of one degree needs it no more.

    With an equation `high = low` between two forms, `high/low` is a 1 that has a degree.
    """
    region = goal.region
    facts = [*region.facets, *polynomial_facts(region)]
    uneven = [fact for fact in facts if len(by_degree(term_of(fact))) > 1]
    if len(uneven) != 1 or op_of(uneven[0]) != "=":
        return None
    [equation] = uneven
    sides, parts = by_degree(term_of(equation)), by_degree(goal.term)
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


def by_scaling_constants(prover: Prover, goal: Goal) -> Theorem | None:
    """A form with a coefficient such as sqrt(2) is a form in one more variable, sqrt(2)*(a + b).

    The constants are the variables that as many equations fix, apart from all others.
    """
    facts = [*goal.region.facets, *polynomial_facts(goal.region)]
    fixing = [fact for group in connected(facts) if _is_finite(group) for fact in group]
    constants = frozenset().union(*(term_of(fact).free for fact in fixing))
    others = [fact for fact in facts if fact not in fixing]
    facets = [fact for fact in others if fact in goal.region.facets]
    terms = [goal.term, *map(term_of, others)]
    if not (constants and facets) or any(len(by_degree(t, constants)) > 1 for t in terms):
        return None
    size = algebra.structure(add_up(map(term_of, facets)), *facets)

    def case(supposed: Theorem) -> Theorem | None:
        if op_of(supposed) != ">":
            return prover.show(goal.term, goal.op, goal.region.adding(supposed), quickly=True)
        down = {constant: constant / term_of(size) for constant in constants}
        up = {constant: constant * term_of(size) for constant in constants}
        scaled = [supposing(substitute(term_of(fact), down), op_of(fact)) for fact in fixing]
        kept = [*others, supposed]
        cone = Region().adding(*(supposing(term_of(f), op_of(f)) for f in kept), *scaled)
        if (found := prover.restated(substitute(goal.term, down), goal.op, cone)) is None:
            return None
        again = [
            carried(fact, substitute(term_of(other), up))
            for fact, other in zip(fixing, scaled, strict=True)
        ]
        # What the other facts rest on may speak of the constants, so they are supposed until now.
        proof = logic.discharge(logic.instantiate(found, up), *again, *kept)
        return logic.discharge(carried(proof, goal.term), weakened(supposed, "!="))

    if op_of(size) == ">":
        return case(size)
    return by_cases(term_of(size), ("<=", ">"), goal.relation, case)


def _is_finite(facts: list[Theorem]) -> bool:
    variables = frozenset().union(*(term_of(fact).free for fact in facts))
    return sum(op_of(fact) == "=" for fact in facts) >= len(variables)
