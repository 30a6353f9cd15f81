"""Conditions on every member of a list, and lists that are built."""

from collections.abc import Iterator
from functools import partial

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import of_items, spread
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.sums import images_of
from icmsym.proof.kernel.terms import ZERO, Relation, Term, items, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.theory import Method, Prove, Theory

_ANY_LIST = Term("list", name="any ")
_SIGNS = {">": "positive", ">=": "not-negative"}


class Lists(Theory):
    symbols = frozenset(["least", "falling", "first", "call"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        """A prize among equal ones."""
        match atom.op, [group.args for group in atom.args]:
            case "first", [[built]] if level := _level(built):
                found = context.use("level-first", c=level, z=built.args[1])
            case "call", [_, [k], [built]] if atom.args[0].name == "prize" and _level(built):
                values = {"k": k, "c": built.args[0].args[0], "m": built.args[1]}
                found = context.use("equal-prizes", **values)
            case _:
                return None
        return tautology(relate(atom, "=", found.conclusion.right), context.settle(found))

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        if not _is_about_members(goal):
            return None
        if spread(goal) != [goal]:
            return _from_items(goal)
        if len(goal.left.args[0].args) != 1:
            return None
        (members,) = goal.left.args[0].args
        if goal.left.op == "least":
            return _member_by_member(context, goal, members)
        if level := _level(members):
            return tautology(goal, context.use("level-falls", c=level, z=members.args[1]))
        return None

    def shortcuts(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if _is_about_members(goal):
            yield partial(context.show, goal)
            if (parts := spread(goal)) != [goal]:
                yield lambda: context.settle(
                    logic.discharge(_from_items(goal), *(prove(context, part) for part in parts))
                )


def _level(members: Term) -> Term | None:
    """The value of each member, if the list is built of one value."""
    body = members.args[0].args[0] if members.op == "mapped" else None
    return None if body is None or body.reach else body


def _is_about_members(goal: Relation) -> bool:
    return goal.left.op in ("least", "falling") and goal.op in _SIGNS and goal.right is ZERO


def _from_items(goal: Relation) -> Theorem:
    general = logic.assume(relate(of_items(goal.left.op, _ANY_LIST), goal.op, 0))
    return logic.instantiate(general, {_ANY_LIST: goal.left.args[0]})


def _member_by_member(context: Context, goal: Relation, members: Term) -> Theorem | None:
    sign = _SIGNS[goal.op]
    if members.op == "mapped":
        function, inner = members.args
        return tautology(goal, context.use(f"values-{sign}", f=function, z=inner))
    if members.op != "list":
        return None
    if goal.op == ">=" and context.known(of_items("falling", members) >= 0):
        return context.use("falling-not-negative", m=items([members]))
    if context.depth:
        return _from_outside(context, goal)
    if images_of(members, context.conditions):
        return context.use(f"members-{sign}", z=items([members]))
    return None


def _from_outside(context: Context, goal: Relation) -> Theorem | None:
    """Inside a sum, to go by members would ask the same of the others, and so on without end."""
    for among in context.hypotheses:
        if among.left is goal.left and among.right.op == "least":
            return logic.chain(logic.assume(among), context.show(goal._replace(left=among.right)))
    outside = context
    while outside.depth and outside.parent:
        outside = outside.parent
    return None if outside.depth else outside.show(goal)
