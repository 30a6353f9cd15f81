"""Induction over lists of any length. The kernel, not the author, says what must be shown."""

from .logic import instance, instances
from .terms import Term, items
from .theorem import (
    Inference,
    Statement,
    Supposition,
    Theorem,
    require,
    rule,
    suppositions_of,
    terms_of,
)


def base_case(statement: Statement, members: Term) -> Statement:
    return _with_members(statement, members, items([]))


def step_case(statement: Statement, members: Term, last: Term) -> Statement:
    mentioned = [statement.conclusion, *statement.hypotheses]
    is_new = all(last not in term.free for part in mentioned for term in terms_of(part))
    require(last.op == "variable" and is_new, "the added member must be a new variable")
    return _with_members(statement, members, items([members, last]))


def _with_members(statement: Statement, members: Term, value: Term) -> Statement:
    require(members.op == "list", "induction runs over a list")
    hypotheses = instances(statement.hypotheses, {members: value})
    return Statement(frozenset(hypotheses), instance(statement.conclusion, {members: value}))


@rule
def suppose(statement: Statement, members: Term) -> Inference:
    """The induction hypothesis, side conditions and all. It marks whatever is derived from it."""
    supposition = Supposition(statement, members)
    return Inference(statement.conclusion, [], statement.hypotheses, [supposition])


@rule
def induction(
    statement: Statement, members: Term, last: Term, base: Theorem, step: Theorem
) -> Inference:
    for name, theorem, wanted in (
        ("base", base, base_case(statement, members)),
        ("step", step, step_case(statement, members, last)),
    ):
        require(theorem.conclusion == wanted.conclusion, f"the {name} proves something else")
        require(theorem.hypotheses <= wanted.hypotheses, f"the {name} assumes too much")
    require(not suppositions_of(base), "the base rests on an induction hypothesis")
    allowed = {Supposition(statement, members)}
    require(suppositions_of(step) <= allowed, "the step rests on another induction hypothesis")
    return Inference(statement.conclusion, hypotheses=statement.hypotheses)
