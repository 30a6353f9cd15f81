"""Derivatives at a point. Near it, the function is first written with what the kernel's rule
knows: definitions are unfolded, the branch that is taken is chosen, and a table is expanded."""

from contextlib import suppress

from icmsym.proof.derived.connectives import OPPOSITE, denying
from icmsym.proof.derived.equations import flip, itself, link
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import algebra, logic, model
from icmsym.proof.kernel.definitions import add_up, definition
from icmsym.proof.kernel.propositions import lazily, tautology
from icmsym.proof.kernel.terms import (
    SIGNS,
    SYMBOLS,
    KernelError,
    Relation,
    Term,
    abstract,
    claim,
    opened,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import gap_of, same, then
from icmsym.proof.tactics.theory import Theory

from .monotony import throughout
from .shapes import log

_MOST_ROUNDS = 40


def slope_equation(context: Context, slope: Term) -> Theorem:
    """`slope = its value`. Raises NotShown unless the side conditions are shown."""
    equation = _worked_out(context, slope, {})
    return context.settle(equation)


def _worked_out(context: Context, slope: Term, point: dict[Term, Term]) -> Theorem:
    """Its side conditions are open. `point` has the values of the variables of outer slopes."""
    function, at = slope.args
    with suppress(KernelError):
        return algebra.derivative(slope)
    name = context.new_name(function.name, slope, *point)
    point = point | {name: substitute(at, point)}
    term = opened(function, name)
    steps: list[Theorem] = []
    for _ in range(_MOST_ROUNDS):
        if not (rough := _rough_parts(term, name)):
            break
        laws = [_smoother(context, part, point) for part in rough]
        steps.append(logic.rewrite(itself(term), *laws))
        term = steps[-1].conclusion.right
    equation = link(*steps)
    # The stand-in is defined only where it equals the function.
    guards = sorted((_guard(h) for h in equation.hypotheses if name in gap_of(h).free), key=repr)
    guarded = term + 0 * add_up(dict.fromkeys(guards))
    known = algebra.derivative(Term("slope", (abstract(name, guarded), at)))
    value = algebra.derivative(Term("slope", (abstract(name, term), at))).conclusion.right
    known = then(known, same(known.conclusion.right, value))
    law = context.use("slope-nearby", f=function, h=abstract(name, guarded), a=at, c=value)

    def pointwise(case: Context, goal: Relation, other: Term) -> Theorem:
        there = logic.instantiate(then(equation, same(term, guarded)), {name: other})
        return there

    # The law has its own names for the bound variables.
    wanted = (h for h in law.hypotheses if h.left.op == "slope" and h.right is value)
    law = logic.discharge(
        throughout(context, law, pointwise), *(tautology(h, known) for h in wanted)
    )
    return tautology(relate(slope, "=", value), law)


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
        case "icm", _:
            return model.as_payout(part)
        case "payout", _:
            return flip(model.as_payout(Term("equity", part.args)))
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
    if condition.op == "=" or is_formula(condition):
        raise NotShown(condition)
    gap = gap_of(condition)
    return 1 / gap if condition.op == "!=" else log(gap if condition.op[0] == ">" else -gap)


class Slopes(Theory):
    symbols = frozenset(["slope", "limit_at"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        if atom.op == "slope":
            return slope_equation(context, atom)
        function, point = atom.args
        law = context.settle(context.use("differentiable-continuous", f=function, a=point))
        return tautology(law.conclusion._replace(left=atom), law)
