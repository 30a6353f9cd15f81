"""Induction with the two cases written as proof scripts."""

from collections.abc import Callable
from typing import NamedTuple

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel import induction as rules
from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.logic import instances
from icmsym.proof.kernel.terms import Relation, Term, as_term, items, relate
from icmsym.proof.kernel.theorem import Statement, Theorem

from .calculation import Calculation
from .given import Given


class Induction(NamedTuple):
    theorem: Theorem
    base: Calculation
    step: Calculation


def by_induction(
    hypotheses: list[Relation],
    conclusion: Relation,
    members: Term,
    last: Term,
    base: Callable[[Given], Calculation],
    step: Callable[[Given, Theorem], Calculation],
) -> Induction:
    """Each script gets the hypotheses of its case, and the step also the induction hypothesis."""
    statement = Statement(frozenset(hypotheses), conclusion)
    start = base(Given(*instances(hypotheses, {members: items([])})))
    longer = Given(*instances(hypotheses, {members: items([members, last])}))
    supposed = rules.suppose(statement, members)
    length = of_items("len", members)
    at_limit = relate(of_items("len", members, last), "=", rules.LIMIT)
    longer_by_one = Given(at_limit).equal(length + 1, at_limit.left)
    advance = step(longer.also(length < rules.LIMIT), supposed)
    below = logic.chain(
        logic.restate(
            logic.chain(
                algebra.identity(length - (length + 1), as_term(-1)), algebra.structure(as_term(-1))
            ),
            length < length + 1,
        ),
        logic.chain(longer_by_one, logic.assume(at_limit)),
    )
    shown = logic.discharge(advance.theorem, below)
    whole = Statement(statement.hypotheses | {relate(length, "=", rules.LIMIT)}, conclusion)
    both = rules.list_cases(whole, members, items([members, last]), start.theorem, shown)
    return Induction(rules.induction(statement, members, both), start, advance)
