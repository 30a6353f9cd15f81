"""Uses of hypotheses that are not linear."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import SIGNS, ZERO, Term, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import (
    Product,
    by_powers,
    expanded,
    factors_of,
    is_polynomial,
    polynomial_term,
)

from .facts import clash, implies, op_of, rewritten, supposing, term_of, through, weakened
from .goal import Goal, Prover
from .region import Region, solution


def simplified(region: Region) -> Region:
    """Divide out the factors whose signs are plain, and notice a fact that is plainly false."""
    for fact in region.curved:
        actual = region.chart.sign(term_of(fact))
        if actual and not SIGNS[op_of(actual)] & SIGNS[op_of(fact)]:
            return Region(contradiction=clash(fact, actual))
        if actual and implies(op_of(actual), op_of(fact)):
            return simplified(region.without(fact))
        if shorter := _divided(fact, region):
            return simplified(region.without(fact).adding(shorter))
    return region


def _divided(fact: Theorem, region: Region) -> Theorem | None:
    if (product := factors_of(term_of(fact))) is None:
        return None
    signs = filter(None, map(region.chart.sign, product.powers))
    known = {term_of(sign): sign for sign in signs if op_of(sign) in ("<", ">")}
    left_over = {base: n for base, n in product.powers.items() if base not in known}
    if not known or any(n < 0 for n in left_over.values()):
        return None
    divisor = Product(product.number, {base: product.powers[base] for base in known}).term
    quotient = algebra.structure(term_of(fact) / divisor, fact, *known.values())
    return carried(quotient, Product(Fraction(1), left_over).term)


def polynomial_facts(region: Region) -> list[Theorem]:
    """The region's other equations and inequalities, each times the square of its divisors."""
    found = []
    for fact in region.others:
        if op_of(fact) == "!=" or (product := factors_of(term_of(fact))) is None:
            continue
        powers = {base: n if n > 0 else -n % 2 for base, n in product.powers.items()}
        if powers != product.powers:
            below = Product(
                Fraction(1), {b: (1 - n) // 2 for b, n in product.powers.items() if n < 0}
            )
            cleared = algebra.structure(term_of(fact) * below.term**2, fact)
            fact = carried(cleared, Product(product.number, powers).term)
        if product.powers:
            found.append(fact)
    return found


def by_hypothesis(prover: Prover, goal: Goal) -> Theorem | None:
    """Divide by a hypothesis h, and show the signs of m and r in `term = m*h + r`."""
    variables = in_order(goal.term.free.union(*(term_of(f).free for f in goal.region.others)))
    ring, whole = expanded(goal.term, *variables)
    for fact in goal.region.others:
        if not is_polynomial(term_of(fact)):
            continue
        parts = divmod(whole, expanded(term_of(fact), *variables)[1])
        times, rest = (polynomial_term(part, ring) for part in parts)
        if times is ZERO:
            continue
        region, weak = goal.region.without(fact), goal.op.rstrip("=") + "="
        if op_of(fact) == "=":
            options = [[(rest, goal.op)]]
        elif goal.op in ("=", "!=") or op_of(fact) == "!=":
            options = [[(rest, "="), (times, "!=")]] if goal.op == "!=" else []
        else:
            options = [[(times, weak), (rest, goal.op)], [(times, goal.op), (rest, weak)]]
        for option in options:
            found = [prover.show(term, op, region, quickly=True) for term, op in option]
            if all(found):
                total = algebra.structure(times * term_of(fact) + rest, fact, *filter(None, found))
                if implies(op_of(total), goal.op):
                    return carried(total, goal.term)
    return None


def by_elimination(
    prover: Prover, goal: Goal, ops: Sequence[str] = ("=", ">", ">=")
) -> Theorem | None:
    """Solve a hypothesis for a variable in which it is linear. An inequality leaves a slack."""
    for fact, variable, parts in linear_parts(goal.region, ops):
        region = goal.region.without(fact)
        is_needed = variable in goal.term.free or (op_of(fact) == "=" and not parts[1].free)
        if not is_needed or not (slope := prover.show(parts[1], "!=", region, quickly=True)):
            continue
        if op_of(fact) == "=":
            solved = solution(fact, variable, -parts.get(0, ZERO) / parts[1], parts[1])
            narrower = region.solving(logic.discharge(solved, slope))
            # Another choice would lead to much the same goal.
            return prover.restated(goal.term, goal.op, narrower)
        found = _with_slack(prover, goal, fact, variable, parts.get(0, ZERO), slope)
        if found or len(term_of(fact).free) > 2:
            return found
    return None


def linear_parts(region: Region, ops: Sequence[str]) -> list[tuple[Theorem, Term, dict[int, Term]]]:
    """Each hypothesis with each variable in which it is linear, the simplest slopes first."""
    found = [
        (fact, variable, parts)
        for fact in region.curved
        if op_of(fact) in ops and is_polynomial(term_of(fact))
        for variable in in_order(term_of(fact).free)
        if max(parts := by_powers(term_of(fact), variable), default=0) == 1
    ]
    return sorted(found, key=lambda entry: (op_of(entry[0]) != "=", len(entry[2][1].free)))


def _with_slack(
    prover: Prover, goal: Goal, fact: Theorem, variable: Term, rest: Term, slope: Theorem
) -> Theorem | None:
    """Prove the goal with the hypothesis's value as a variable in the place of `variable`."""
    moved = {variable: (variable - rest) / term_of(slope)}
    back = {variable: term_of(fact)}
    trip = algebra.identity(variable, substitute(moved[variable], back))
    trip = logic.discharge(trip, slope)
    kept = [*goal.region.facets, *goal.region.without(fact).others]
    supposed = [supposing(substitute(term_of(f), moved), op_of(f)) for f in kept]
    region = Region().adding(supposing(variable, op_of(fact)), *supposed)
    found = prover.restated(substitute(goal.term, moved), goal.op, region)
    if found is None:
        return None
    proof = logic.instantiate(weakened(found, goal.op), back)
    proof = logic.discharge(proof, fact, *(rewritten(f, trip) for f in kept))
    return through(logic.rewrite(algebra.identity(goal.term, goal.term), trip), proof)
