"""Goals that follow from the facts alone: what rules and lemmas need on the way."""

from contextlib import suppress
from functools import partial

from icmsym.proof.derived.connectives import FALSE
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import (
    ZERO,
    KernelError,
    Relation,
    Term,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.signs.goal import NotShown

from .arithmetic import by_arithmetic
from .atoms import atoms_of, is_opaque, lists_in
from .cases import on_list, on_proposition, one_longer, waiting_lists
from .context import Context
from .definedness import by_theories, defined
from .elimination import Finish, eliminated
from .formulas import by_parts
from .quotients import is_linear
from .signs import contradiction, facts, has_sign
from .steps import both_ways, gap_of
from .tidying import normal, solve_equations

_MOST_LIST_SPLITS = 60


def absurd(context: Context, goal: Relation) -> Theorem:
    prepare(context)
    if (impossible := contradiction(context)) is None:
        raise NotShown(goal)
    return context.settle(logic.absurd(impossible, goal))


def prepare(context: Context) -> None:
    if context.parent:
        prepare(context.parent)
        context.solved = context.parent.solved | context.solved
    elif "equations" not in context.failed:
        context.failed.add("equations")
        solve_equations(context)


def decided(context: Context, term: Term, op: str, finish: Finish) -> Theorem | None:
    if op == "!=":
        either = decided(context, term, ">", finish) or decided(context, term, "<", finish)
        return either and logic.restate(either, relate(term, op, ZERO))
    try:
        found = eliminated(context, term, op, finish)
    except KernelError:
        return None
    if found is None and op == "=" and (low := decided(context, term, ">=", finish)):
        high = decided(context, term, "<=", finish)
        return high and both_ways(low, high)
    return found


def plainly(context: Context, term: Term, op: str) -> Theorem | None:
    has_pieces = not term.operations.isdisjoint(["sqrt", "abs", "min", "max"])
    is_plain = all(atom.op not in ("payout", "each") for atom in atoms_of(term))
    key = "arithmetic", term, op
    if not is_plain or (is_linear(term) and not has_pieces) or key in context.failed:
        return None
    context.failed.add(key)
    return by_arithmetic(context, relate(term, op, ZERO))


def directly(context: Context, goal: Relation) -> Theorem:
    """From the facts alone."""
    tidy = normal(context, gap_of(goal))
    term = tidy.conclusion.right
    sign = has_sign(context, term, goal.op)
    if sign is None and any(map(is_opaque, atoms_of(term))):
        sign = decided(context, term, goal.op, plainly)
    if (sign := sign or plainly(context, term, goal.op)) is None:
        raise NotShown(goal)
    return context.settle(logic.restate(logic.chain(tidy, sign), goal))


def side_goal(context: Context, goal: Relation, splits: int = _MOST_LIST_SPLITS) -> Theorem:
    """What a rule or a lemma needs. It is tried often, and must fail quickly."""
    prepare(context)
    if goal.left is goal.right and goal.op == "=":
        return defined(context, goal.left)
    if goal == FALSE:
        return absurd(context, goal)
    if is_formula(goal):
        facts(context)
        found = context.known(goal) or by_theories(context, goal)
        return found or by_parts(context, goal, Context.show)
    try:
        return directly(context, goal)
    except NotShown:
        if found := by_theories(context, goal):
            return found
        term = normal(context, gap_of(goal)).conclusion.right
        # A place among prizes that are written out is found by counting the players.
        if len(choices := [a for a in atoms_of(term) if a.op == "if"]) == 1 and splits:
            each_way = partial(_in_case, splits=splits - 1)
            return on_proposition(context, goal, choices[0].args[0], each_way, each_way)
        counted = [
            (members, at_end)
            for atom in atoms_of(term)
            for members, at_end in waiting_lists([atom])
            if atom.op == "call" and len(lists_in(atom)) == 1 and _has_written_list(atom)
        ]
        if not counted or not splits:
            raise
    members, at_end = counted[0]
    longer = one_longer(context, goal, members, at_end=at_end)
    empty, other = partial(_in_case, splits=0), partial(side_goal, splits=splits - 1)
    return on_list(context, goal, members, longer, empty, other)


def _has_written_list(call: Term) -> bool:
    """Its length puts an end to the cases."""
    return any(
        lists_in(pattern) and not lists_in(group)
        for clause in meaning_of(call.args[0]).clauses
        for pattern, group in zip(clause.patterns, call.args[1:], strict=True)
    )


def _in_case(context: Context, goal: Relation, splits: int) -> Theorem:
    with suppress(NotShown):
        return absurd(context, goal)
    return side_goal(context, goal, splits)
