"""A sign from a positive combination of facts about polynomials, found by linear programming."""

from collections.abc import Sequence

from flint import fmpq

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ZERO, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import number_term
from icmsym.proof.prover.simplex_method import Vector, nonnegative_weights, strict_weights

from .facts import carried, op_of, term_of
from .shapes import monomials, weighted_sum


def combination(term: Term, op: str, facts: Sequence[Theorem]) -> Theorem | None:
    """Show `term op 0` for an inequality `op`, from facts that are `> 0`, `>= 0` or `= 0`."""
    side = 1 if op in (">", ">=") else -1
    vectors: list[Vector] = [monomials(term_of(fact)) for fact in facts]
    goal = {key: side * value for key, value in monomials(term).items()}
    if op in (">=", "<="):
        weights, scale = nonnegative_weights(vectors, goal), fmpq(1)
    else:
        is_strict = [op_of(fact) == ">" for fact in facts]
        weights, scale = strict_weights(vectors, is_strict, goal) or (None, fmpq(0))
    if weights is None:
        return None
    total = weighted_sum([(weight, term_of(facts[i])) for i, weight in weights.items()])
    used = [facts[i] for i in weights]
    if scale == 0:
        return logic.absurd(carried(algebra.structure(total, *used), ZERO), relate(term, op, ZERO))
    return carried(algebra.structure(number_term(side / scale) * total, *used), term)
