"""Induction, on a list or a natural number. The kernel, not the author, says what must be shown."""

from .definitions import of_items, whole
from .logic import instance, instances
from .terms import Relation, Term, items, relate
from .theorem import (
    Inference,
    Statement,
    Supposition,
    Theorem,
    require,
    require_new,
    rule,
    sides,
    suppositions_of,
)

# The size at which an induction stands. No rule can replace it, or differentiate by it.
LIMIT = Term("limit")


@rule
def suppose(statement: Statement, members: Term) -> Inference:
    """The induction hypothesis, side conditions and all. It marks whatever is derived from it."""
    size, is_natural = _size(members)
    hypotheses = [*statement.hypotheses, *is_natural, size < LIMIT]
    return Inference(statement.conclusion, [], hypotheses, [Supposition(statement, members)])


@rule
def induction(statement: Statement, members: Term, step: Theorem) -> Inference:
    """What holds at a size whenever it holds at all smaller ones, holds at every size."""
    size, is_natural = _size(members)
    require_new([LIMIT], [size, *sides([statement.conclusion, *statement.hypotheses])])
    given = statement.hypotheses.union(is_natural)
    _require_shown(statement._replace(hypotheses=given | {relate(size, "=", LIMIT)}), step, "step")
    allowed = {Supposition(statement, members)}
    require(suppositions_of(step) <= allowed, "the step rests on another induction hypothesis")
    return Inference(statement.conclusion, hypotheses=given)


def _size(members: Term) -> tuple[Term, list[Relation]]:
    """The length of a list, or a term with what makes it a natural number."""
    if members.op in ("list", "bets"):
        return of_items("len", members), []
    require(not members.is_random, "the size would depend on the outcome")
    return members, [whole(members) > 0, members >= 0]


@rule
def list_cases(
    statement: Statement, members: Term, longer: Term, empty: Theorem, other: Theorem
) -> Inference:
    """A list is empty, or is `longer`: a list with one more member before or after it."""
    kinds = {"list": ["list", "variable"], "bets": ["bet", "bets"]}.get(members.op)
    is_general = longer.op == "items" and sorted(item.op for item in longer.args) == kinds
    require(is_general, "the second case must be one member and a list")
    require_new({*longer.args} - {members}, sides([statement.conclusion, *statement.hypotheses]))
    _require_shown(with_members(statement, members, items([])), empty, "empty case")
    _require_shown(with_members(statement, members, longer), other, "second case")
    return Inference(statement.conclusion, [], statement.hypotheses, suppositions_of(empty, other))


def with_members(statement: Statement, members: Term, value: Term) -> Statement:
    hypotheses = instances(statement.hypotheses, {members: value})
    return Statement(frozenset(hypotheses), instance(statement.conclusion, {members: value}))


def _require_shown(wanted: Statement, theorem: Theorem, name: str) -> None:
    require(theorem.conclusion == wanted.conclusion, f"the {name} proves something else")
    require(theorem.hypotheses <= wanted.hypotheses, f"the {name} assumes too much")
