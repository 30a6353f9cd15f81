"""Limits of every kind, as limits at infinity."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from icmsym.proof.derived.connectives import denying
from icmsym.proof.derived.equations import flip, link
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import conditions, defined
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import KernelError, Term, claim, opened, relate, truth
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import then

from .asymptotics import Asymptotics
from .expansions import step, worked_out_far
from .outcomes import (
    LIMITING,
    VALUE,
    WorkOut,
    cite,
    decide,
    denied,
    for_lack_of,
    named,
    opposite,
    through,
    undefined,
    value_of,
)
from .pieces import truth_of

_LAWS = {
    "limit_at": "limit-from-both-sides",
    "limit_above": "limit-from-above",
    "limit_below": "limit-from-below",
    "limit_at_minus_infinity": "limit-at-minus-infinity",
    "sequence_limit": "limit-of-sequence",
}
LIMITS = frozenset([*_LAWS, "limit_at_infinity"])


def limit(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    if atom.op == "limit_at_infinity":
        return _at_infinity(context, atom, work_out)
    if atom.args[1:]:
        with suppress(NotShown, KernelError):
            return _by_continuity(context, atom)
    if atom.op == "limit_at":
        return _from_both_sides(context, atom, work_out)
    try:
        return through(context, atom, _law(context, atom, VALUE), work_out)
    except NotShown:
        if atom.op != "sequence_limit":
            raise
    return _oscillating(context, atom, work_out)


def _law(context: Context, atom: Term, value: Term) -> Theorem:
    return context.use(_LAWS[atom.op], c=value, **dict(zip("fa", atom.args, strict=False)))


def continuity(context: Context, function: Term, point: Term) -> Theorem:
    """`limit(f(x) for x -> a) = f(a)`, given what it takes to have a derivative."""
    slope = algebra.derivative(Term("slope", (function, point)))
    return cite(context, "differentiable-continuous", link(slope, flip(slope)), f=function, a=point)


def _by_continuity(context: Context, atom: Term) -> Theorem:
    both = context.settle(continuity(context, *atom.args))
    left, _, value = both.conclusion
    return tautology(relate(atom, "=", value), both, _law(context, left, value))


def _from_both_sides(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    sides = [Term(op, atom.args) for op in ("limit_below", "limit_above")]
    supposed, law = logic.assume(claim(defined(atom))), _law(context, atom, atom)
    needed = [tautology(relate(side, "=", atom), law, supposed) for side in sides]
    if found := _unless_they_agree(context, atom, needed, work_out):
        return found
    below, above = (work_out(context, side) for side in sides)
    value = below.conclusion.right
    above = then(above, context.show(relate(above.conclusion.right, "=", value)))
    return tautology(relate(atom, "=", value), _law(context, atom, value), below, above)


def _oscillating(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    """Its even terms and its odd terms may have different limits."""
    supposed = logic.assume(claim(defined(atom)))
    needed = [
        cite(context, "every-other-term", supposed, f=atom.args[0], j=j, c=atom) for j in (0, 1)
    ]
    if found := _unless_they_agree(context, atom, needed, work_out):
        return found
    raise NotShown(supposed.conclusion)


def _unless_they_agree(
    context: Context, atom: Term, needed: list[Theorem], work_out: WorkOut
) -> Theorem | None:
    """That it is undefined. Each needed theorem says that another limit equals it otherwise."""
    values = []
    for same in needed:
        if value_of(outcome := work_out(context, same.conclusion.left)) is None:
            return denied(atom, tautology(undefined(atom), link(same, flip(same)), outcome))
        values.append(link(flip(outcome), same))
    agree = link(values[0], flip(values[1]))
    if decide(context, agree.conclusion):
        return None
    differ = denying(context.show(opposite(agree.conclusion)))
    return denied(atom, tautology(undefined(atom), agree, differ))


def _at_infinity(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    name = context.new_name("x", atom)
    body, floor = opened(atom.args[0], name), Term("floor", (name,))
    is_sequence = name not in subterms([body], lambda node: () if node is floor else node.args)
    far = Asymptotics(context, name, floor if is_sequence else name, partial(step, work_out))
    for known in _known_limits(context):
        far.limits[opened(known.conclusion.left.args[0], name)] = known
    if lacking := _lacking(far, body, work_out):
        fact = far.eventually(for_lack_of(body, lacking))
        return named(atom, far.cite("no-limit-undefined", fact, f=body))
    return named(atom, far.limit(body))


def _lacking(far: Asymptotics, body: Term, work_out: WorkOut) -> Theorem | None:
    """The denial of something that the body needs, if that is eventually false."""
    for condition in (c for c in conditions(body) if far.varies(c.left, c.right)):
        with suppress(NotShown):
            if condition.left is not condition.right:
                is_true, shown = truth_of(truth(condition), far.holds)
            elif condition.left.op in LIMITING:
                is_true = (
                    value_of(shown := worked_out_far(work_out, far, condition.left)) is not None
                )
            else:
                continue
            if not is_true:
                return shown
    return None


def _known_limits(context: Context) -> Iterator[Theorem]:
    """What the hypotheses say of functions about which nothing else is known."""
    known = [*map(logic.assume, context.hypotheses), *context.theorems]
    while known:
        left, op, right = (fact := known.pop()).conclusion
        if op == "=" and left.op in LIMITS and "apply" in left.operations:
            if left.op == "limit_at_infinity":
                yield fact
                continue
            law = logic.side_conditions(fact, _law(context, left, right))
            others = law.conclusion.left.args[1]
            parts = others.args if others.op == "and" else [others]
            known += [tautology(claim(part), law, fact) for part in parts]
