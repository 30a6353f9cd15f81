"""The two gates: nothing is called proved or refuted without passing one."""

from collections.abc import Sequence

from .evaluation import Point, holds
from .terms import Relation
from .theorem import Theorem, require, suppositions_of


def require_proof(
    theorem: Theorem, statement: Relation, hypotheses: Sequence[Relation], point: Point
) -> None:
    """The point shows that the hypotheses do not contradict each other."""
    require(not suppositions_of(theorem), "the steps rest on an induction hypothesis")
    require(theorem.conclusion == statement, "the steps prove something other than the statement")
    require(theorem.hypotheses <= set(hypotheses), "the steps assume more than is given")
    _require_inside(hypotheses, point)


def require_witness(statement: Relation, hypotheses: Sequence[Relation], point: Point) -> None:
    _require_inside(hypotheses, point)
    require(not holds(statement, point), "the statement holds at the witness")


def _require_inside(hypotheses: Sequence[Relation], point: Point) -> None:
    require(all(holds(h, point) for h in hypotheses), "the point does not satisfy the hypotheses")
