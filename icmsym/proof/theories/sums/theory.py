"""Sums and products over a range, as the search asks about them."""

from collections.abc import Iterator
from functools import partial

from icmsym.proof.kernel.terms import ZERO, Relation, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.cases import on_relation
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.counting import counters, least_value
from icmsym.proof.tactics.theory import Method, Prove, Theory

from . import totals
from .comparing import termwise, with_bounds
from .ranges import KINDS
from .strengthening import strengthened


class Totals(Theory):
    symbols = frozenset(KINDS)

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        return totals.simpler(context, atom)

    def facts_about(self, context: Context, atom: Term) -> Iterator[Theorem]:
        return totals.facts_about(context, atom)

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        yield from termwise(context, goal, prove)
        if goal.op not in ("=", "!=") and not goal.left.is_proposition:
            yield partial(with_bounds, context, goal)
        # A recurrence between sums often says nothing at the least value.
        for name in counters(context, [goal])[: len(context.given) < len(context.hypotheses)]:
            least = least_value(context, name)
            if least is ZERO and not context.may_show(name > 0) and not context.may_show(name <= 0):
                yield partial(on_relation, context, goal, name > 0, prove, prove)

    def last_resorts(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        return strengthened(context, goal, prove)
