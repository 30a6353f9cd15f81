"""Induction with the two cases written as proof scripts."""

from collections.abc import Callable
from typing import NamedTuple

from icmsym.proof.kernel import induction as rules
from icmsym.proof.kernel.logic import instances
from icmsym.proof.kernel.terms import Hypothesis, Relation, Term, items
from icmsym.proof.kernel.theorem import Statement, Theorem

from .calculation import Calculation
from .given import Given


class Induction(NamedTuple):
    theorem: Theorem
    base: Calculation
    step: Calculation


def by_induction(
    hypotheses: list[Hypothesis],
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
    advance = step(longer, rules.suppose(statement, members))
    theorem = rules.induction(statement, members, last, start.theorem, advance.theorem)
    return Induction(theorem, start, advance)
