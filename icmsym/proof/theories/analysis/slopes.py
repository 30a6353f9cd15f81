"""Derivatives at a point. Near it, the function is first written with what the kernel's rule
knows: definitions are unfolded, the branch that is taken is chosen, and a table is expanded."""

from collections.abc import Iterable
from contextlib import suppress

from icmsym.proof.derived.connectives import OPPOSITE, denying, follows
from icmsym.proof.derived.equations import flip, itself, link, with_definedness
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, definition
from icmsym.proof.kernel.propositions import lazily, tautology
from icmsym.proof.kernel.terms import (
    SIGNS,
    SYMBOLS,
    ZERO,
    KernelError,
    Relation,
    Term,
    abstract,
    claim,
    fold,
    opened,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.notation import is_formula
from icmsym.proof.language.poker import TABLES
from icmsym.proof.model.tables import as_payout
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import gap_of, same, then
from icmsym.proof.tactics.theory import Theory
from icmsym.proof.tactics.tidying import normal

from .monotony import Pointwise, has_slope, throughout
from .shapes import log

_MOST_ROUNDS = 40


def slope_equation(context: Context, slope: Term) -> Theorem:
    """`slope = its value`. Raises NotShown unless the side conditions are shown."""
    return context.settle(_worked_out(context, slope, {}))


def _worked_out(context: Context, slope: Term, point: dict[Term, Term]) -> Theorem:
    """Its side conditions are open. `point` has the values of the variables of outer slopes."""
    function, at = slope.args
    name = context.new_name(function.name, slope, *point)
    term = opened(function, name)
    if not _rough_parts(term, name):
        return algebra.derivative(slope)
    equation = _nearby(context, term, name, point | {name: substitute(at, point)})
    term = equation.conclusion.right
    # The stand-in is defined only where it equals the function.
    guards = sorted((_guard(h) for h in equation.hypotheses if name in gap_of(h).free), key=repr)
    guarded = term + 0 * add_up(dict.fromkeys(guards))
    known = algebra.derivative(Term("slope", (abstract(name, guarded), at)))
    value = algebra.derivative(Term("slope", (abstract(name, term), at))).conclusion.right
    known = then(known, same(known.conclusion.right, value))

    def pointwise(_: Context, __: Relation, other: Term) -> Theorem:
        return logic.instantiate(then(equation, same(term, guarded)), {name: other})

    return _carried(context, slope, known, pointwise)


def _nearby(context: Context, term: Term, name: Term, point: dict[Term, Term]) -> Theorem:
    """`term = t`, where t has no rough part. It assumes what holds at the point."""
    steps: list[Theorem] = []
    while (rough := _rough_parts(term, name)) and len(steps) < _MOST_ROUNDS:
        laws = [_smoother(context, part, point) for part in rough]
        steps.append(logic.rewrite(with_definedness(itself(term), laws), *laws))
        term = steps[-1].conclusion.right
    return link(*steps)


def _carried(context: Context, slope: Term, known: Theorem, agree: Pointwise) -> Theorem:
    """A slope, from that of a function which agrees with this one wherever it is defined."""
    (f, a), (other, _, value) = slope.args, known.conclusion
    law = context.use("slope-nearby", f=f, h=other.args[0], a=a, c=value)
    # The law has its own names for the bound variables.
    wanted = [h for h in law.hypotheses if h.left.op == "slope" and h.right is value]
    law = throughout(_without_slopes(context), law, agree)
    law = logic.discharge(law, *(tautology(h, known) for h in wanted))
    return tautology(relate(slope, "=", value), law)


def _without_slopes(context: Context) -> Context:
    """A new context would tidy its facts again, and so start on the same slope."""

    def is_plain(*relations: Relation) -> bool:
        return all("slope" not in side.operations for side in sides(relations))

    theorems = [t for t in context.theorems if is_plain(t.conclusion, *t.hypotheses)]
    return context.afresh(filter(is_plain, context.hypotheses), theorems)


def _rough_parts(term: Term, name: Term) -> list[Term]:
    """The outermost that vary, and that the kernel's rule has no slope for."""

    def is_rough(node: Term) -> bool:
        return bool(node.args) and name in node.free and SYMBOLS[node.op].slope is None

    return [*filter(is_rough, subterms([term], lambda node: () if is_rough(node) else node.args))]


def _smoother(context: Context, part: Term, point: dict[Term, Term]) -> Theorem:
    def holds(relation: Relation) -> bool:
        return context.may_show(logic.instance(relation, point)) is not None

    match part.op, part.args:
        case "slope", _:
            return _worked_out(context, part, point)
        case "icm" | "payout", _:
            return _as_equity(part)
        case "equity", (stacks, prizes) if not can_expand(len(stacks.args), len(prizes.args)):
            pass
        case "min" | "max", (one, other):
            return branch(part, holds(one < other) == (part.op == "max"))
        case "if", (condition, one, other) if condition.op in SIGNS:
            taken = claim(condition)
            if holds(taken):
                return tautology(
                    relate(part, "=", one), lazily(part), itself(one), logic.assume(taken)
                )
            contrary = denying(logic.assume(taken._replace(op=OPPOSITE[taken.op])))
            return tautology(relate(part, "=", other), lazily(part), itself(other), contrary)
        case _ if definition(part) is not None:
            return algebra.by_definition(part)
    raise NotShown(relate(part, "=", part))


def _guard(condition: Relation) -> Term:
    """A term that is defined only where the condition holds, and on an open set."""
    while condition.left.op == "or":  # A power is defined where its base is positive.
        condition = claim(condition.left.args[0])
    if condition.op == "=" or is_formula(condition):
        raise NotShown(condition)
    gap = gap_of(condition)
    return 1 / gap if condition.op == "!=" else log(gap if condition.op[0] == ">" else -gap)


def _of_equities(context: Context, slope: Term) -> Theorem | None:
    """A table that cannot be expanded has the slopes of its `equity`, which is smooth."""

    def renamed(node: Term, args: list[Term]) -> Term:
        return Term("equity", tuple(args)) if node.op in TABLES else node.with_args(args)

    def equation(term: Term) -> Theorem:
        """It assumes that the right side is defined."""
        if term.op == "slope":
            known = itself(fold(term, renamed))
            return _carried(context, term, known, lambda _, goal, __: equation(goal.left))
        tables = (t for t in subterms([term]) if t.op in ("icm", "payout"))
        return logic.rewrite(itself(term), *map(_as_equity, tables))

    return context.settle(equation(slope)) if fold(slope, renamed) is not slope else None


def _as_diff(context: Context, slope: Term) -> Theorem | None:
    """A smooth term that cannot be written out, such as g at a list, has its `diff` as slope."""
    with suppress(NotShown, KernelError):
        return context.settle(algebra.differentiable(slope))
    return None


def _as_equity(table: Term) -> Theorem:
    back = flip(as_payout(Term("equity", table.args)))
    return back if table.op == "payout" else link(as_payout(table), back)


def _as_limit(context: Context, slope: Term, value: Term) -> Theorem:
    """`slope = value iff limit = value`"""
    return context.use("derivative", f=slope.args[0], a=slope.args[1], c=value)


def _by_its_limit(context: Context, slope: Term) -> Theorem | None:
    limit = _as_limit(context, slope, ZERO).conclusion.left.args[1].args[0]
    found = normal(context, limit)
    if (value := found.conclusion.right).op == limit.op:
        return None
    return tautology(relate(slope, "=", value), found, _as_limit(context, slope, value))


def _by_continuity(context: Context, limit: Term) -> Theorem:
    law = context.use("differentiable-continuous", f=limit.args[0], a=limit.args[1])
    law = logic.discharge(law, *(has_slope(h.left) for h in law.hypotheses if h.left.op == "slope"))
    return tautology(law.conclusion._replace(left=limit), context.settle(law))


class Slopes(Theory):
    symbols = frozenset(["slope", "limit_at"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        if atom.op == "limit_at":  # The first lemmas need this before the laws of limits.
            return _by_continuity(context, atom)
        with suppress(NotShown, KernelError):
            return slope_equation(context, atom)
        if not atom.free:
            return _by_its_limit(context, atom)
        return _of_equities(context, atom) or _as_diff(context, atom)

    def facts_about(self, context: Context, atom: Term) -> Iterable[Theorem]:
        """The laws of limits may show that a slope which is supposed to exist does not."""
        exists = context.known(relate(atom, "=", atom))
        if atom.op != "slope" or atom.free or exists is None:
            return []
        law = _as_limit(context, atom, atom)
        return [follows(law.conclusion.left.args[1], law, exists)]

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        if goal.left is not goal.right or goal.left.op != "slope":
            return None
        (function, point), name = goal.left.args, context.new_name("t", goal.left)
        as_derivative = algebra.differentiable(Term("slope", (function, name)))
        anywhere = logic.chain(as_derivative, flip(as_derivative))
        return logic.instantiate(anywhere, {name: point})
