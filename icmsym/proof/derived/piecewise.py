"""Roots, absolute values, extremes and truth values, case by case."""

from icmsym.proof.axioms import axiom
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.propositions import deduce, lazily, tautology
from icmsym.proof.kernel.terms import ONE, ZERO, Relation, Term, relate, truth, variable
from icmsym.proof.kernel.theorem import Theorem, require

from .equations import itself

_BRANCHES = {
    "abs": ("abs-above", "abs-below"),
    "min": ("min-first", "min-second"),
    "max": ("max-first", "max-second"),
}


def root_sign(root: Term) -> Theorem:
    return _at(root, "root-sign")


def root_squared(root: Term) -> Theorem:
    return _at(root, "root-squared")


def branch(term: Term, which: int) -> Theorem:
    """Branch 0 of `abs(t)` is t and branch 1 is -t; those of `min` and `max` are the arguments."""
    require(term.op in _BRANCHES and which in (0, 1), "there is no such branch")
    name = _BRANCHES[term.op][which]
    [condition] = axiom(name).hypotheses
    return logic.side_conditions(
        logic.assume(logic.instance(condition, _values(term))), _at(term, name)
    )


def is_true(theorem: Theorem) -> Theorem:
    """The truth of a comparison that holds is the number 1."""
    value = Term(theorem.conclusion.op, theorem.conclusion[::2])
    return tautology(relate(value, "=", ONE), lazily(value), itself(ONE), theorem)


def whether(relation: Relation, holds: Theorem, fails: Theorem) -> Theorem:
    """Split on a comparison: one case may assume it, the other that its truth is 0."""
    value = Term(relation.op, relation[::2])
    cases = deduce(relation, holds), deduce(relate(value, "=", ZERO), fails)
    require(truth(holds.conclusion) is truth(fails.conclusion), "the cases disagree")
    return tautology(holds.conclusion, lazily(value), itself(ZERO), *cases)


def _at(term: Term, name: str) -> Theorem:
    return logic.instantiate(axiom(name), _values(term))


def _values(term: Term) -> dict[Term, Term]:
    return dict(zip(map(variable, "xy"), term.args, strict=False))
