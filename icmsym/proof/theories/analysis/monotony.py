"""The sign of a term, from its sign at an anchor and that of its derivative on the way there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias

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
from icmsym.proof.prover.polynomials import length
from icmsym.proof.prover.signs.facts import as_fact
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.cases import on_relation
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import coefficients_in, linear_in, reduced
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.theory import Method

from .regions import Goal, Region, as_product, as_sum
from .shapes import denominator_of, difficulty, monic, roots_of, transcendental_atoms

_MOST_TRIES = 3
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


class Quotient(NamedTuple):
    """A goal's term over a positive divisor, and the derivative of that in a name."""

    divisor: Term
    term: Term
    name: Term
    slope: Term


def by_slopes(goal: Goal) -> Iterator[Method]:
    def method(quotient: Quotient, anchor: Term) -> Theorem:
        shown = from_anchor(goal._replace(term=quotient.term), quotient.name, anchor)
        return as_product(goal.term, shown, goal.sign(quotient.divisor, ">"))

    found = ((q, a) for q in quotients(goal) for a in islice(_anchors(goal.region, q), 1))
    return (partial(method, *pair) for pair in islice(found, _MOST_TRIES))


def quotients(goal: Goal) -> list[Quotient]:
    """Dividing by an atom's coefficient lets the derivative lose a part. The simplest is first."""
    term, below = goal.term, denominator_of(goal.term)
    parts = [ONE]
    for atom in transcendental_atoms(term):
        coefficients = coefficients_in(term, atom)
        parts += [*coefficients, *(c * atom for c in coefficients[1:2] if atom.op == "exp")]
    found = []
    for shape in dict.fromkeys(monic(part / below) for part in (below, *parts)):
        if (side := goal.region.samples.comparison(shape)) in (">", "<"):
            divisor = shape if side == ">" else -shape
            quotient = term if divisor is ONE else reduced(term / divisor)
            for name in sorted(term.free, key=repr):
                found.append(Quotient(divisor, quotient, name, reduced(slope_at(quotient, name))))
    goal.region.context.attempt.spend(sum(length(quotient.slope) for quotient in found) // 10)
    return sorted(found, key=lambda quotient: difficulty(quotient.slope))


def _anchors(region: Region, quotient: Quotient) -> Iterator[Term]:
    """Values of the name towards which the term seems to fall, and at which it is not negative."""
    _, term, name, slope = quotient
    ends = region.ends_of(name)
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


def from_anchor(goal: Goal, name: Term, anchor: Term) -> Theorem:
    """By the mean value theorem."""
    region, term, op, show = goal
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
