"""Comparing sums over one range, term by term."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product

from icmsym.proof.derived.equations import flip, itself, link
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    Relation,
    Term,
    fold,
    opened,
    relate,
    substitute,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.given import NotShown
from icmsym.proof.tactics import examples
from icmsym.proof.tactics.atoms import arithmetic_parts, atoms_of
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.elimination import WEAK
from icmsym.proof.tactics.steps import gap_of, same
from icmsym.proof.tactics.theory import Method, Prove
from icmsym.proof.tactics.tidying import normal

from .atoms import distance, factored
from .ranges import Range, count, with_ends

_SCREENING_POINTS = 8


def termwise(
    context: Context, goal: Relation, prove: Prove, *equations: Theorem
) -> Iterator[Method]:
    """The sums as they are written, once the equations are put in, and then their normal forms."""
    if goal.left.is_proposition or goal.op == "!=":
        return
    gap = gap_of(goal)
    forms = logic.rewrite(itself(gap), *equations), normal(context, gap)
    for form in {form.conclusion.right: form for form in forms}.values():
        term = form.conclusion.right
        totals = [atom for atom in atoms_of(term) if atom.op == "summation"]
        if totals and all(
            distance(t.args[i], totals[0].args[i]) == 0 for t in totals for i in (1, 2)
        ):
            yield partial(_by_terms, context, goal, form, totals, prove)


def _by_terms(
    context: Context, goal: Relation, form: Theorem, totals: Sequence[Term], prove: Prove
) -> Theorem:
    """What is no sum is shared equally among the terms, or else left as it is."""
    weights, rest = _linear_in(form.conclusion.right, totals, goal)
    span = Range(context, totals[0])
    body, split = span.joined(
        [(w, opened(t.args[0], span.k)) for w, t in zip(weights, totals, strict=True)]
    )
    ends = [with_ends(itself(total), total, span.low, span.high) for total in totals]
    has_terms = context.may_show(count(totals[0]) > 0)
    strict = goal.op if has_terms else WEAK.get(goal.op, goal.op)
    shares = [ZERO] if rest is ZERO else [factored(-rest / count(totals[0])), ZERO]
    if rest is not ZERO and not context.may_show(relate(shares[0], "=", shares[0])):
        context.waiting[truth(count(totals[0]) > 0)] = None
        del shares[0]
    for share, op in product(shares, dict.fromkeys([strict, WEAK.get(goal.op, goal.op)])):
        wanted = relate(body, op, share)
        if op != goal.op and rest is not ZERO and share is not ZERO:
            continue
        samples = examples.samples(span.inside.given, wanted)
        if all(is_true for _, is_true in islice(samples, _SCREENING_POINTS)):
            with suppress(NotShown):
                bound = logic.chain(flip(split), _compared(span, prove(span.inside, wanted)))
                return _finished(context, goal, logic.rewrite(form, *ends), bound, rest)
    raise NotShown(goal)


def _linear_in(term: Term, totals: Sequence[Term], goal: Relation) -> tuple[list[Term], Term]:
    names = {total: variable(f"total {i}") for i, total in enumerate(totals)}
    hidden = fold(term, Term.with_args, arithmetic_parts, dict(names))
    rest = substitute(hidden, dict.fromkeys(names.values(), ZERO))
    weights = [
        substitute(hidden, {n: ONE if n is own else ZERO for n in names.values()}) - rest
        for own in names.values()
    ]
    same(hidden, add_up([*map(Term.__mul__, weights, names.values()), rest]))
    return [*map(factored, weights)], factored(rest)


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
