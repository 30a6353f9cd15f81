"""The sign of a term, from its sign at an anchor and that of its derivative on the way there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from icmsym.proof.derived.connectives import claims, supposing
from icmsym.proof.derived.equations import flip, link
from icmsym.proof.derived.quantifiers import for_all
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    Relation,
    Term,
    abstract,
    claim,
    opened,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.signs.facts import as_fact
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.cases import on_relation
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import gap_of

from .regions import Region, Show, as_sum
from .shapes import linear_in, roots_of

# Proves a goal about the name, in a context that says where the name is.
Pointwise: TypeAlias = Callable[[Context, Relation, Term], Theorem]


def slope_at(term: Term, name: Term) -> Term:
    return algebra.derivative(Term("slope", (abstract(name, term), name))).conclusion.right


def throughout(context: Context, law: Theorem, prove: Pointwise) -> Theorem:
    """The law, without its hypotheses of the form `forall x: ... implies ...`."""
    proofs = []
    for formula in sorted((h.left for h in law.hypotheses if h.left.op == "forall"), key=repr):
        name = context.new_name("t", formula, law.conclusion.left, law.conclusion.right)
        premise, wanted = opened(formula.args[0], name).args
        case = context.also(*claims(premise))
        shown = case.settle(prove(case, claim(wanted), name))
        proofs.append(for_all(formula, name, supposing(premise, shown)))
    return logic.discharge(law, *proofs)


def has_slope(slope: Term) -> Theorem:
    equation = algebra.derivative(slope)
    return link(equation, flip(equation))


def anchors(region: Region, term: Term, name: Term, slope: Term) -> Iterator[Term]:
    """Values of the name towards which the term seems to fall, and at which it is not negative."""
    ends = [root for h in region.hypotheses for root in roots_of(gap_of(h), name)]
    plain = (
        root
        for atom in subterms([term])
        if atom.op in ("exp", "log")
        for root in roots_of(atom.args[0] - (ONE if atom.op == "log" else ZERO), name)
    )
    others = sorted(term.free - {name}, key=repr)
    for anchor in dict.fromkeys([*ends, *roots_of(slope, name), *plain, ZERO, ONE, *others]):
        on_the_way = (substitute(slope, {name: anchor + (name - anchor) / n}) for n in (2, 100))
        if (
            name not in anchor.free
            and region.samples.allow(substitute(term, {name: anchor}), ">=")
            and region.samples.allow((name - anchor) * slope, ">=")
            and all(region.samples.allow((name - anchor) * there, ">=") for there in on_the_way)
        ):
            yield anchor


def from_anchor(
    region: Region, term: Term, op: str, name: Term, anchor: Term, show: Show
) -> Theorem:
    """`term > 0` or `term >= 0`, by the mean value theorem."""
    context, start = region.context, substitute(term, {name: anchor})
    base = None
    if op == ">" and region.samples.allow(start, ">"):
        with suppress(NotShown):
            base = show(region, start, ">")
    is_strict = op == ">" and base is None
    base = base or show(region, start, ">=")

    def on(side: str, case: Context) -> Theorem:
        rising = term if side == ">" else -term
        slope = show(
            _between(region, name, anchor, side), slope_at(rising, name), op if is_strict else ">="
        )

        def pointwise(_: Context, goal: Relation, point: Term) -> Theorem:
            if goal.op == "=":
                return has_slope(goal.left)
            return logic.chain(
                algebra.derivative(goal.left), logic.instantiate(slope, {name: point})
            )

        low, high = (anchor, name) if side == ">" else (name, anchor)
        law = "rising-strictly" if is_strict else "rising"
        step = throughout(case, case.use(law, f=abstract(name, rising), a=low, b=high), pointwise)
        return case.settle(logic.restate(as_sum(term, base, as_fact(step)), relate(term, op, 0)))

    for side in (">", "<"):
        if context.may_show(relate(name, side + "=", anchor)):
            return on(side, context)
    return on_relation(
        context, relate(term, op, 0), name > anchor,
        lambda case, _: on(">", case), lambda case, _: on("<", case),
    )  # fmt: skip


def _between(region: Region, name: Term, anchor: Term, side: str) -> Region:
    """On one side of the anchor, with the hypotheses that stay true on the way to it."""

    def stays(hypothesis: Relation) -> bool:
        if name not in (gap := gap_of(hypothesis)).free:
            return True
        line = linear_in(gap, name)
        if line is None or name in (line.root + line.slope).free or hypothesis.op in ("=", "!="):
            return False
        return region.samples.allow(line.slope, "<" if hypothesis.op[0] == side else ">")

    kept = filter(stays, region.hypotheses)
    return region.other([*kept, relate(name, side, anchor)], region.names)
