"""Inequalities of sums: term by term, and by the usual bounds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, islice, product

from icmsym.proof.derived.equations import flip, itself, link
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    opened,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem, require
from icmsym.proof.prover.signs.facts import term_of
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics import examples, search
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.citing import discharged, instances_of, with_instances
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.elimination import WEAK
from icmsym.proof.tactics.formulas import as_rules
from icmsym.proof.tactics.quotients import Field, reduced
from icmsym.proof.tactics.signs import facts_about
from icmsym.proof.tactics.steps import gap_of, same
from icmsym.proof.tactics.theory import Method, Prove
from icmsym.proof.tactics.tidying import normal

from .atoms import defined, distance, is_known
from .ranges import Range, count, with_ends

_SCREENING_POINTS, _MOST_BOUNDED = 8, 4


def termwise(
    context: Context, goal: Relation, prove: Prove, *equations: Theorem
) -> Iterator[Method]:
    """The sums as they are written, once the equations are put in, and then their normal forms."""
    if goal.left.is_proposition or goal.op == "!=":
        return
    gap = gap_of(goal)
    forms = logic.rewrite(itself(gap), *equations), normal(context, gap)
    for form in {form.conclusion.right: form for form in forms}.values():
        for weighed in (form, *_with_known_totals(context, form)):
            totals = [a for a in atoms_of(weighed.conclusion.right) if a.op == "summation"]
            ends = (zip(total.args[1:], totals[0].args[1:], strict=True) for total in totals)
            if totals and all(distance(*pair) == 0 for pair in chain(*ends)):
                yield partial(_by_terms, context, goal, weighed, totals, prove)


def _with_known_totals(context: Context, form: Theorem) -> Iterator[Theorem]:
    """With what is no sum as a multiple of a sum whose value is given, as that of chances is."""
    term = form.conclusion.right
    for known in [*context.theorems, *map(logic.assume, context.given)]:
        total, op, value = known.conclusion
        if op == "=" and total.op == "summation" and "summation" not in value.operations:
            with suppress(KernelError):
                _, rest = _linear_in(term, [a for a in atoms_of(term) if a.op == "summation"])
                if rest is not ZERO and value is not ZERO:
                    back = logic.rewrite(itself(term - rest + rest * total / value), known)
                    yield link(form, same(term, back.conclusion.right), flip(back))


def _by_terms(
    context: Context, goal: Relation, form: Theorem, totals: Sequence[Term], prove: Prove
) -> Theorem:
    """What is no sum is shared equally among the terms, or else left as it is."""
    weights, rest = _linear_in(form.conclusion.right, totals)
    span = Range(context, totals[0])
    cores = [opened(total.args[0], span.k) for total in totals]
    body, split = span.joined([*zip(weights, cores, strict=True)])
    ends = [with_ends(itself(total), total, span.low, span.high) for total in totals]
    weak = WEAK.get(goal.op, goal.op)
    options = [relate(body, weak, 0)] if rest is not ZERO or weak == goal.op else []
    if goal.op not in WEAK or is_known(context, count(span.total) > 0):
        share = reduced(-rest / count(span.total))
        if context.may_show(relate(share, "=", share)) or is_known(context, count(span.total) > 0):
            options.insert(0, relate(body, goal.op, share))
    for wanted in dict.fromkeys(options):
        samples = examples.samples(span.inside.given, wanted)
        if all(is_true for _, is_true in islice(samples, _SCREENING_POINTS)):
            with suppress(NotShown):
                bound = logic.chain(flip(split), _compared(span, prove(span.inside, wanted)))
                return _finished(context, goal, logic.rewrite(form, *ends), bound, rest)
    raise NotShown(goal)


def _linear_in(term: Term, totals: Sequence[Term]) -> tuple[list[Term], Term]:
    """The weight of each total, and what is left. Raises KernelError unless they have none."""
    field = Field([term])
    rest, weights = field.of(term), []
    for total in totals:
        weight = field.slope(rest, total) or field.of(ZERO)
        weights.append(field.factored(weight))
        rest -= weight * field.of(total)
    left = atoms_of(*weights, field.factored(rest))
    require(set(totals).isdisjoint(left), "that is not linear in the totals")
    return weights, field.factored(rest)


def _compared(span: Range, shown: Theorem) -> Theorem:
    """The totals of the two sides."""
    if (op := shown.conclusion.op) == "=":
        return span.termwise(shown)
    rising = flip(shown) if op[0] == ">" else shown
    f, h = map(span.function, rising.conclusion[::2])
    found = span.by_terms("sum-compare" if "=" in op else "sum-compare-strict", rising, f=f, h=h)
    return flip(found) if op[0] == ">" else found


def _finished(
    context: Context, goal: Relation, form: Theorem, bound: Theorem, rest: Term
) -> Theorem:
    """The goal's gap is the left side of the bound, and the rest."""
    left, op, right = bound.conclusion
    margin = logic.restate(bound, relate(left - right, op, 0))
    wanted = WEAK.get(goal.op, goal.op) if op == goal.op else goal.op
    remainder = context.show(relate(right + rest, wanted, 0))
    total = algebra.structure((left - right) + (right + rest), margin, remainder)
    found = link(form, same(form.conclusion.right, total.conclusion.left), total)
    return context.settle(logic.restate(logic.side_conditions(total, found), goal))


def with_bounds(context: Context, goal: Relation) -> Theorem:
    """From the usual bounds on the sums at hand: by single terms, and by Cauchy and Schwarz."""
    term = normal(context, gap_of(goal)).conclusion.right
    rules = (rule for lemma in context.lemmas for rule in as_rules(lemma))
    cited = [i for rule in rules for i in instances_of(context, rule, [*goal[::2], term])]
    inner = with_instances(context, cited)
    atoms = atoms_of(term, *map(term_of, facts_about(inner, term)))
    totals = [atom for atom in atoms if atom.op == "summation"][:_MOST_BOUNDED]
    bounds = [b for total in totals for b in _by_single_terms(inner, total, atoms)]
    if not (bounds := [*_cauchy_schwarz(inner, totals), *bounds]):
        raise NotShown(goal)
    return discharged(context, search.solve(inner.also(theorems=bounds).citing([]), goal), cited)


def _by_single_terms(context: Context, total: Term, atoms: Sequence[Term]) -> Iterator[Theorem]:
    """Terms that rise or fall lie between the first and the last. None is above a positive sum."""
    span, f = Range(context, total), total.args[0]
    for end, op in product((span.low, span.high), ("<=", ">=")):
        with suppress(NotShown, KernelError):
            defined(context, value := opened(f, end))
            yield _compared(span, span.inside.show(relate(span.body, op, value)))
    kinds = {(a.op, a.args[:-1]) for a in atoms_of(span.body) if a.args[-1:] == (span.k,)}
    for j in dict.fromkeys(a.args[-1] for a in atoms if (a.op, a.args[:-1]) in kinds):
        with suppress(NotShown, KernelError):
            yield span.by_terms("sum-term", span.inside.show(span.body >= 0), f=f, j=j)


def _cauchy_schwarz(context: Context, totals: Sequence[Term]) -> Iterator[Theorem]:
    for total in totals[:1]:
        span = Range(context, total)
        alike = [opened(t.args[0], span.k) for t in totals if t.args[1:] == total.args[1:]]
        for s, (f, h) in product([*alike, ONE], combinations([*alike, ONE], 2)):
            if reduced(f * h - (s.args[0] if s.op == "sqrt" else s**2)) is ZERO:
                with suppress(NotShown, KernelError):
                    shown = [*map(span.inside.show, [f >= 0, h >= 0, s**2 <= f * h])]
                    bodies = {"f": span.function(f), "h": span.function(h), "s": span.function(s)}
                    yield span.by_terms("sum-cauchy-schwarz", *shown, **bodies)
