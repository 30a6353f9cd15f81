"""When a theorem counts as a proof of a statement, and a point as a witness against it."""

from collections.abc import Sequence

from icmsym.proof.kernel.evaluation import Point, holds
from icmsym.proof.kernel.terms import Relation
from icmsym.proof.kernel.theorem import Theorem, require


def require_proof(
    theorem: Theorem, statement: Relation, hypotheses: Sequence[Relation], point: Point
) -> None:
    """The point shows that the hypotheses do not contradict each other."""
    require(theorem.conclusion == statement, "the steps prove something other than the statement")
    require(theorem.hypotheses <= set(hypotheses), "the steps assume more than is given")
    require(not theorem.suppositions, "the steps rest on an induction hypothesis")
    require(all(holds(h, point) for h in hypotheses), "the point does not satisfy the hypotheses")


def require_witness(statement: Relation, hypotheses: Sequence[Relation], point: Point) -> None:
    require(all(holds(h, point) for h in hypotheses), "the point does not satisfy the hypotheses")
    require(not holds(statement, point), "the statement holds at the point")
