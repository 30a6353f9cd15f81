"""Integrals: cut where the integrand changes or has a pole, then the fundamental theorem."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from icmsym.proof.derived.equations import itself, with_definedness
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import (
    SIGNS,
    SYMBOLS,
    KernelError,
    Term,
    abstract,
    fold,
    opened,
    relate,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import reduced
from icmsym.proof.tactics.steps import then
from icmsym.proof.tactics.tidying import Undecided, normal
from icmsym.proof.theories.analysis.shapes import log, roots_of

from .approaches import continuity
from .outcomes import (
    LIMITING,
    VALUE,
    WorkOut,
    cite,
    decide,
    everywhere,
    in_both_cases,
    named,
    settled,
    through,
    value_of,
)
from .pieces import piece
from .proposals import antiderivatives, by_parts

_IMPROPER = {
    "integral_above": ("integral-to-infinity", "fa"),
    "integral_below": ("integral-from-minus-infinity", "fb"),
    "integral_over_line": ("integral-over-line", "f"),
}
_MOST_ROUNDS, _MARGIN = 40, Fraction(1, 100)


def integral(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    for known in _beside(context, atom):
        with suppress(NotShown, KernelError):
            return _from_known(context, atom, known, work_out)
    if atom.op in _IMPROPER:
        axiom, names = _IMPROPER[atom.op]
        values = dict(zip(names, atom.args, strict=True))
        return through(context, atom, context.use(axiom, c=VALUE, **values), work_out)
    function, low, high = atom.args
    if context.may_show(low < high):
        return _upwards(context, atom, work_out)
    if same := context.may_show(relate(high, "=", low)):
        return named(atom, cite(context, "integral-no-width", same, f=function, a=low, b=high))
    if context.may_show(low >= high):
        law = context.use("integral-backwards", f=function, a=low, b=high, c=VALUE)
        return through(context, atom, law, work_out)
    return in_both_cases(context, atom, low < high, work_out)


def _upwards(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    function, low, high = atom.args
    name = context.new_name(function.name, atom)
    if any(t.op == "apply" and t.reach and not t.args[0].args for t in subterms([function])):
        raise NotShown(relate(atom, "=", atom))
    inside = context.also(low < name, name < high)
    try:
        equation = smoothed(inside, opened(function, name), name, work_out)
        if (smooth := equation.conclusion.right) is equation.conclusion.left:
            law = _fundamental(inside, atom, name)
        else:
            values = {"f": function, "h": abstract(name, smooth), "a": low, "b": high}
            law = everywhere(context.use("integral-same", c=VALUE, **values), name, equation)
    except Undecided as error:
        if name not in (formula := truth(error.relation)).free:
            raise
        cut = _cut(context, formula, name, low, high)
        law = context.use("integral-split", f=function, a=low, m=cut, b=high, c=VALUE)
    return through(context, atom, law, work_out)


def smoothed(inside: Context, term: Term, name: Term, work_out: WorkOut) -> Theorem:
    """`term = a normal form` that has only the piece that applies of each piecewise part."""

    def is_rough(node: Term) -> bool:
        is_varying = bool(node.args) and name in node.free
        return is_varying and (node.op == "abs" or SYMBOLS[node.op].slope is None)

    def replaced(part: Term) -> Theorem | None:
        if part.op not in LIMITING:
            return piece(inside, part, partial(decide, inside))
        return outcome if value_of(outcome := work_out(inside, part)) is not None else None

    equation = itself(term)
    for _ in range(_MOST_ROUNDS):
        outermost = subterms([equation.conclusion.right], lambda t: () if is_rough(t) else t.args)
        if not (found := [*filter(None, map(replaced, filter(is_rough, outermost)))]):
            break
        equation = with_definedness(logic.rewrite(equation, *found), found)
    return settled(inside, then(equation, normal(inside, equation.conclusion.right)))


def _cut(context: Context, formula: Term, name: Term, low: Term, high: Term) -> Term:
    """A point between the ends at which one of the formula's comparisons turns."""
    for left, right in (t.args for t in subterms([formula]) if t.op in SIGNS and t.is_closed):
        for root in roots_of(left - right, name):
            if name in root.free or not context.may_show(relate(root, "=", root)):
                continue
            if context.may_show(root <= low) or context.may_show(root >= high):
                continue
            for weak, strict in ((low <= root, low < root), (root <= high, root < high)):
                if not context.may_show(weak):
                    raise Undecided(strict)
            return root
    raise NotShown(formula > 0)


def _fundamental(inside: Context, atom: Term, name: Term) -> Theorem:
    function, low, high = atom.args
    integrand = opened(function, name)
    is_continuous = settled(inside, continuity(inside, function, name))
    for proposal in antiderivatives(integrand, name):
        with suppress(NotShown, KernelError):
            primitive = abstract(name, _with_positive_logs(inside, proposal))
            slope = settled(inside, algebra.derivative(Term("slope", (primitive, name))))
            slope = then(slope, inside.show(relate(slope.conclusion.right, "=", integrand)))
            law = inside.use("antiderivative", f=function, h=primitive, a=low, b=high, c=VALUE)
            return everywhere(law, name, slope, is_continuous)
    raise NotShown(relate(atom, "=", atom))


def _with_positive_logs(inside: Context, term: Term) -> Term:
    def mended(node: Term, args: list[Term]) -> Term:
        is_negative = node.op == "log" and not decide(inside, args[0] > 0)
        return log(-args[0]) if is_negative else node.with_args(args)

    return fold(term, mended, lambda node: node.args if "log" in node.operations else ())


def _beside(context: Context, atom: Term) -> Iterator[Theorem]:
    """The values of other integrals between the same ends, where those have been given or shown."""
    for fact in [*context.theorems, *map(logic.assume, context.hypotheses)]:
        left, op, _ = fact.conclusion
        if op == "=" and left.op == atom.op and left.args[1:] == atom.args[1:] and left is not atom:
            yield fact


def _from_known(context: Context, atom: Term, known: Theorem, work_out: WorkOut) -> Theorem:
    """By parts: the integrand is a multiple of the known one, and a derivative."""
    other, _, value = known.conclusion
    name = context.new_name("x", atom, other)
    ends = dict(zip("ab", atom.args[1:], strict=False))
    if atom.op not in ("integral", "integral_above"):
        raise NotShown(known.conclusion)
    inside = context.also(ends["a"] < name, *(name < high for high in atom.args[2:]))
    term, kernel = (opened(t.args[0], name) for t in (atom, other))
    tidy, simple = (normal(inside, t).conclusion.right for t in (term, kernel))
    if (found := by_parts(tidy, simple, name, may_remain=True)) is None:
        raise NotShown(known.conclusion)
    rest = reduced(tidy - found.multiple * simple)
    alone = context.afresh(
        [h for h in context.hypotheses if h != known.conclusion],
        [theorem for theorem in context.theorems if theorem is not known],
    )
    outcome = work_out(alone, atom.with_args([abstract(name, rest), *atom.args[1:]]))
    if (part := value_of(outcome)) is None:
        raise NotShown(known.conclusion)
    law = cite(
        context, "integral-linear" if atom.op == "integral" else "improper-linear", known, outcome,
        f=other.args[0], h=outcome.conclusion.left.args[0], s=atom.args[0],
        c=found.multiple, d=1, u=value, v=part, **ends,
    )  # fmt: skip
    pointwise = inside.show(relate(term, "=", found.multiple * kernel + 1 * rest))
    return named(atom, everywhere(law, name, pointwise))


def is_defined(context: Context, atom: Term) -> Theorem:
    """Since the integrand is continuous from somewhat below one end to somewhat above the other."""
    function, low, high = atom.args
    name = context.new_name(function.name, atom)
    for left, right in ((low - 1, high + 1), (low - _MARGIN, high + _MARGIN), (low / 2, 2 * high)):
        with suppress(NotShown):
            around = context.also(left < name, name < right)
            law = context.use("integral-defined", f=function, a=low, b=high, l=left, r=right)
            law = everywhere(law, name, around.settle(continuity(around, function, name)))
            return tautology(relate(atom, "=", atom), context.settle(law))
    raise NotShown(relate(atom, "=", atom))
