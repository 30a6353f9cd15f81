"""The sign of a product from the signs of its irreducible factors."""

from collections.abc import Callable
from fractions import Fraction

from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.signs import comparison, negate
from icmsym.proof.kernel.terms import SIGNS, ZERO, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import Product, factors_of, length

from .facts import clash, implies, op_of, supposing, term_of
from .goal import Goal, Prover
from .groebner import by_equations


def is_irreducible(term: Term) -> bool:
    """Whether it is a polynomial, written just as factoring gives it."""
    product = factors_of(term)
    return product is not None and list(product.powers) == [term]


def by_factors(prover: Prover, goal: Goal) -> Theorem | None:
    product = factors_of(goal.term)
    if product is None or is_irreducible(goal.term):
        return None
    if goal.op == "=":
        return _vanishing(prover, goal, product)
    facts = []
    # A short factor that fails saves the work on the long ones.
    for base in sorted(product.powers, key=lambda base: len(base.free)):
        if ops := _needed(goal, product, base):
            found = (prover.show(base, op, goal.region) for op in ops)
            if (fact := next(filter(None, found), None)) is None:
                return None
            facts.append(fact)
    whole = algebra.structure(product.term, *facts)
    return carried(whole, goal.term) if implies(op_of(whole), goal.op) else None


def by_numerator(
    prover: Prover, goal: Goal, show: Callable[[Goal], Theorem | None]
) -> Theorem | None:
    """Take out the factors whose signs are easy, and `show` the sign of the others together."""
    if (product := factors_of(goal.term)) is None:
        return None
    facts, outside, inside = [], {}, {}
    odd = [base for base, power in product.powers.items() if power > 0 and power % 2]
    longest = max(odd, key=length, default=None)
    for base, power in product.powers.items():
        ops = (">", "<", "!=") if power < 0 else () if base is longest else (">", "<")
        # Nothing can be done without a divisor's sign, so that gets a full search too.
        tries = [(op, True) for op in ops] + [(op, False) for op in ops if power < 0]
        found = (prover.show(base, op, goal.region, quickly=quickly) for op, quickly in tries)
        if (fact := next(filter(None, found), None)) is None:
            if power < 0:
                return None
            inside[base] = power
            continue
        facts.append(fact)
        if op_of(fact) == "!=" and power % 2:
            inside[base], power = 1, power - 1
        outside[base] = power
    known = algebra.structure(Product(product.number, outside).term, *facts)
    if not inside:
        return carried(known, goal.term) if implies(op_of(known), goal.op) else None
    op = goal.op if op_of(known) == ">" else comparison(negate(SIGNS[goal.op]))
    core = Product(Fraction(1), inside).term
    if (sign := show(Goal(core, op, goal.region))) is None:
        return None
    return carried(algebra.structure(term_of(known) * core, known, sign), goal.term)


def as_factor(prover: Prover, goal: Goal) -> Theorem | None:
    """No factor is zero of what is not zero."""
    for fact in goal.region.others if goal.op == "!=" else ():
        product = factors_of(term_of(fact)) if 0 not in SIGNS[op_of(fact)] else None
        if product is None or product.powers.get(goal.term, 0) <= 0:
            continue
        below = [base for base, power in product.powers.items() if power < 0]
        divisors = [prover.show(base, "!=", goal.region, quickly=True) for base in below]
        if all(divisors):
            zero = algebra.structure(
                product.term, supposing(goal.term, "="), *filter(None, divisors)
            )
            never = logic.absurd(clash(fact, carried(zero, term_of(fact))), goal.relation)
            holds = supposing(goal.term, "!=")
            return logic.cases(goal.term, ZERO, holds, never, holds)
    return None


def _vanishing(prover: Prover, goal: Goal, product: Product) -> Theorem | None:
    """One factor is zero throughout, or the equations give the whole numerator."""
    above = Product(Fraction(1), {base: n for base, n in product.powers.items() if n > 0})
    below = Product(Fraction(1), {base: -n for base, n in product.powers.items() if n < 0})
    zero = next(filter(None, (prover.show(base, "=", goal.region) for base in above.powers)), None)
    if zero is None and len(above.powers) > 1:
        zero = by_equations(prover, Goal(above.term, "=", goal.region))
    facts = [zero, *(zero and prover.show(base, "!=", goal.region) for base in below.powers)]
    if not all(facts):
        return None
    whole = product.number * above.term / below.term
    return carried(algebra.structure(whole, *filter(None, facts)), goal.term)


def _needed(goal: Goal, product: Product, base: Term) -> list[str]:
    """The comparisons with zero, any one of which would do for this factor."""
    power = product.powers[base]
    may_vanish = power > 0 and 0 in SIGNS[goal.op]
    if power % 2 == 0 or goal.op == "!=":
        return [] if may_vanish else ["!="]
    ops = [">=", "<="] if may_vanish else [">", "<"]
    if len(product.powers) == 1:
        return [ops[(product.number < 0) != (-1 in SIGNS[goal.op])]]
    return ops
