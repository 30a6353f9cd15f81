"""Roots, absolute values, minima and maxima, and the truth of a comparison as a number."""

from .definitions import conditions
from .terms import Relation, Term, relate
from .theorem import Inference, Theorem, require, rule, suppositions_of


@rule
def root_sign(root: Term) -> Inference:
    require(root.op == "sqrt", "that is no root")
    return Inference(root >= 0, hypotheses=conditions(root))


@rule
def root_squared(root: Term) -> Inference:
    require(root.op == "sqrt", "that is no root")
    return Inference(relate(root**2, "=", root.args[0]), hypotheses=conditions(root))


@rule
def branch(term: Term, which: int) -> Inference:
    """Branch 0 of `abs(t)` is t and branch 1 is -t; those of `min` and `max` are the arguments."""
    require(term.op in ("abs", "min", "max") and which in (0, 1), "there is no such branch")
    one, other = term.args[0], term.args[-1]
    value = (one, -one if term.op == "abs" else other)[which]
    op = ">=" if (term.op == "min") == (which == 1) else "<="
    return Inference(
        relate(term, "=", value), hypotheses=[relate(one, op, 0 if term.op == "abs" else other)]
    )


def _truth(relation: Relation) -> Term:
    return Term(relation.op, (relation.left, relation.right))


@rule
def is_true(theorem: Theorem) -> Inference:
    return Inference(relate(_truth(theorem.conclusion), "=", 1), [theorem])


@rule
def whether(relation: Relation, holds: Theorem, fails: Theorem) -> Inference:
    """Split on a relation: one case may assume it, the other that its truth is 0."""
    value = _truth(relate(*relation))
    require(holds.conclusion == fails.conclusion, "the cases disagree")
    require(not value.is_random, "the case would depend on the outcome")
    hypotheses = holds.hypotheses - {relation} | fails.hypotheses - {relate(value, "=", 0)}
    return Inference(holds.conclusion, [], hypotheses, suppositions_of(holds, fails))
