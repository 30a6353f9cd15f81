"""The last resort: tables are written out, and the prover uses all that it knows."""

from contextlib import suppress

from icmsym.proof.derived.equations import itself
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import (
    LISTS,
    Relation,
    Term,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import TRUTHS, is_formula
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.prover.signs.goal import NotShown

from . import averages
from .arithmetic import by_arithmetic
from .atoms import subterms
from .cases import on_relation
from .citing import discharged, instances_of, with_instances
from .context import Context
from .formulas import by_parts
from .side_goals import prepare
from .signs import facts, has_sign
from .steps import gap_of, items_of
from .tidying import Undecided, normal

_MOST_NUMERIC_PLAYERS = 10


def expanding(context: Context, goal: Relation) -> Theorem:
    gap = normal(context, gap_of(goal)).conclusion.right
    tables = [
        t for t in subterms([gap, goal.left, goal.right]) if t.op in ("icm", "payout", "equity")
    ]
    listed = [t for t in tables if not any(item.op in LISTS for item in items_of(t))]
    if len(listed) < len(tables):
        raise NotShown(goal)
    for table in listed:
        players, prizes = (len(part.args) for part in table.args)
        if not can_expand(players, prizes) and (table.free or players > _MOST_NUMERIC_PLAYERS):
            raise NotShown(goal)
    expanded = context.afresh(context.hypotheses, context.theorems)
    expanded.expands = True
    return _thoroughly(expanded, goal)


def _thoroughly(context: Context, goal: Relation) -> Theorem:
    prepare(context)
    try:
        if is_formula(goal):
            with suppress(NotShown):
                return by_parts(context, goal, _thoroughly)
            tidy = _normal_formula(context, goal.left)
        else:
            tidy = normal(context, gap_of(goal))
        facts(context)
    except Undecided as waiting:
        context.attempt.spend(100)
        return on_relation(context, goal, waiting.relation, _thoroughly_afresh, _thoroughly_afresh)
    term = tidy.conclusion.right
    if "payout" in term.operations and "E" not in term.operations:
        raise NotShown(goal)  # Nothing is gained by a variable in place of a table.
    found = [
        i
        for lemma in context.lemmas
        for i in instances_of(context, lemma, [goal.left, goal.right, term])
    ]
    inner = with_instances(context, found)
    averaged = "E" in term.operations and averages.by_outcomes(inner, term, goal.op, _thoroughly)
    sign = (
        averaged
        or has_sign(inner, term, goal.op)
        or by_arithmetic(inner, relate(term, goal.op, 0), thoroughly=True)
    )
    if sign is None:
        raise NotShown(goal)
    return discharged(context, inner.settle(logic.restate(logic.chain(tidy, sign), goal)), found)


def _thoroughly_afresh(context: Context, goal: Relation) -> Theorem:
    return _thoroughly(context.afresh(context.hypotheses, context.theorems), goal)


def _normal_formula(context: Context, truth: Term) -> Theorem:
    compared = [
        node
        for node in subterms([truth], lambda n: n.args if n.op in TRUTHS else ())
        if node.op not in TRUTHS
    ]
    return logic.rewrite(
        itself(truth), *(context.settle(normal(context, side)) for side in compared if side.args)
    )
