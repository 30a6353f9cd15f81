"""A sign from a positive combination of facts about polynomials, found by linear programming."""

from collections.abc import Sequence

from flint import fmpq

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ZERO, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import number_term

from .facts import carried, op_of, term_of
from .shapes import monomials, weighted_sum
from .simplex_method import Vector, nonnegative_weights

_STRICT = "the weight of the strict facts"


def combination(term: Term, op: str, facts: Sequence[Theorem]) -> Theorem | None:
    """Show `term op 0` for an inequality `op`, from facts that are `> 0`, `>= 0` or `= 0`."""
    side = 1 if op in (">", ">=") else -1
    vectors: list[Vector] = [monomials(term_of(fact)) for fact in facts]
    goal = {key: side * value for key, value in monomials(term).items()}
    if op in (">=", "<="):
        weights, scale = nonnegative_weights(vectors, goal), fmpq(1)
    else:
        # A multiple of the goal must be a combination in which the strict facts have weight 1.
        marks: list[Vector] = [{_STRICT: fmpq(1)} if op_of(fact) == ">" else {} for fact in facts]
        vectors = [{**vector, **mark} for vector, mark in zip(vectors, marks, strict=True)]
        vectors.append({key: -value for key, value in goal.items()})
        weights = nonnegative_weights(vectors, {_STRICT: fmpq(1)})
        scale = weights.pop(len(facts), fmpq(0)) if weights else fmpq(0)
    if weights is None:
        return None
    total = weighted_sum([(weight, term_of(facts[i])) for i, weight in weights.items()])
    used = [facts[i] for i in weights]
    if scale == 0:
        return logic.absurd(carried(algebra.structure(total, *used), ZERO), relate(term, op, ZERO))
    return carried(algebra.structure(number_term(side / scale) * total, *used), term)
