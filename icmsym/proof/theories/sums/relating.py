"""Equations between a total and the others at hand: by their ranges, or by telescoping."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from icmsym.proof.derived.connectives import follows
from icmsym.proof.derived.equations import flip, itself, rewrite_both
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    abstract,
    nameless,
    opened,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import Field, reduced
from icmsym.proof.tactics.steps import after, same, then
from icmsym.proof.tactics.tidying import normal

from .atoms import distance, is_known, others_like, tidy
from .hypergeometric import certificate, quotient, ratio
from .ranges import Range, by_range_law, count, over, trimmed

_FURTHEST = 8


def by_relation(context: Context, total: Term) -> Theorem | None:
    """In terms of earlier totals. Where that may divide by 0, the equation becomes a fact."""
    if (equation := _relation(context, total)) is None:
        return None
    with suppress(NotShown):
        return _solved(context, total, equation)
    context.add(equation)
    return None


def _solved(context: Context, total: Term, equation: Theorem) -> Theorem:
    gap = equation.conclusion.left - equation.conclusion.right
    field = Field([gap])
    if (slope := field.slope(value := field.of(gap), total)) is None:
        raise NotShown(equation.conclusion)
    factor, root = field.factored(slope), field.factored(field.of(total) - value / slope)
    if not is_known(context, not_zero := relate(factor, "!=", 0)):
        raise NotShown(not_zero)
    zero = logic.restate(equation, relate(gap, "=", 0))
    vanishes = algebra.structure(gap / factor, zero, context.show(not_zero))
    found = logic.restate(
        after(same(total - root, gap / factor), vanishes), relate(total, "=", root)
    )
    return context.settle(logic.side_conditions(zero, found))


def cuts(context: Context, total: Term) -> Iterator[Theorem]:
    """Where the range of another total of the same terms ends inside this one's, and conversely."""
    alike = (
        t for t in others_like(context, total) if nameless(t.args[0]) is nameless(total.args[0])
    )
    for other in [*alike, *_in_full(context, total)]:
        for whole, (_, low, high) in ((total, other.args), (other, total.args)):
            for m in (high, tidy(low - 1)):
                if all(distance(m, end) is None for end in whole.args[1:]):
                    with suppress(NotShown, KernelError):
                        yield by_range_law(context, whole, "split", m=m)


def _in_full(context: Context, total: Term) -> Iterator[Term]:
    """Over all of the list, or all of the row of Pascal's triangle, that its terms are from."""
    k = context.new_name("k ", total)
    atoms = atoms_of(opened(total.args[0], k))
    lists = [
        a.args[0] for a in atoms if a.op == "at" and a.args[1] is k and k not in a.args[0].free
    ]
    yield from (over(total, ONE, Term("len", (members,))) for members in lists[:1])
    if row := _row(atoms, k):
        yield over(total, ZERO, row)


def _row(atoms: Sequence[Term], k: Term) -> Term | None:
    """The n of a `binomial(n, k)` that has become factorials."""
    places = [a.args[0] for a in atoms if a.op == "factorial" and k in a.free]
    rows = [tidy(place + k) for place in places if place is not k]
    return rows[0] if len(places) == 2 and len(rows) == 1 and k not in rows[0].free else None


def _relation(context: Context, total: Term) -> Theorem | None:
    """An equation that is linear in the total, and has only earlier totals beside it."""
    near = [other for other in others_like(context, total) if _is_near(other, total)]
    near = [other for other in near if context.may_show(relate(other, "=", other))]
    for other in near:
        with suppress(NotShown, KernelError):
            if nameless(other.args[0]) is nameless(total.args[0]):
                return _by_hull(context, total, other)
    if total.op != "summation":
        return None
    k = context.new_name("k ", total, *near)
    if ratio(body := opened(total.args[0], k), k) is None:
        return None
    similar = [other for other in near if quotient(opened(other.args[0], k), body, k)]
    groups = [[], *([other] for other in similar)]
    for group in [*groups, similar] if len(similar) > 1 else groups:
        with suppress(NotShown, KernelError):
            if found := _by_telescoping(context, [*group, total], k):
                return found
    return _by_binomial_theorem(context, total, k)


def _by_binomial_theorem(context: Context, total: Term, k: Term) -> Theorem | None:
    """Where the terms are a rational function times those of some `(x + y)^n`."""
    body = opened(total.args[0], k)
    if (n := _row(atoms_of(body), k)) is None or distance(n, total.args[2]) is None:
        return None
    powers = [atom for atom in atoms_of(body) if atom.op == "power" and k in atom.free]
    y = multiply(p.args[0] for p in powers if k not in tidy(p.args[1] + k).free)
    field = Field([body, k])
    geometric = multiply(p ** field.degree(field.of(body), p) for p in powers)
    x = reduced(y * (ratio(geometric, k) or ONE))
    law = context.settle(context.use("binomial-theorem", x=x, y=y, n=n))
    span = Range(context, law.conclusion.left)
    model = span.termwise(normal(span.inside, span.body))
    if not quotient(opened(model.conclusion.right.args[0], k), body, k):
        return None
    found = _by_telescoping(context, [model.conclusion.right, total], k)
    return found and rewrite_both(found, logic.chain(flip(model), law))


def _is_near(one: Term, other: Term) -> bool:
    gaps = map(distance, one.args[1:], other.args[1:])
    return all(gap is not None and abs(gap) <= _FURTHEST for gap in gaps)


def _ends(totals: Sequence[Term], place: int) -> list[Term]:
    """The lowest first."""
    ends = [total.args[place] for total in totals]
    return sorted(ends, key=lambda end: distance(end, ends[0]) or 0)


def _by_hull(context: Context, total: Term, other: Term) -> Theorem:
    lows, highs = _ends([total, other], 1), _ends([total, other], 2)
    hull = over(total, lows[0], highs[-1])
    one, two = (trimmed(context, hull, *part.args[1:]) for part in (total, other))
    return logic.chain(flip(one), two)


def _by_telescoping(context: Context, totals: Sequence[Term], k: Term) -> Theorem | None:
    if (found := certificate([opened(total.args[0], k) for total in totals], k)) is None:
        return None
    low, high = _ends(totals, 1)[-1], _ends(totals, 2)[0]
    partial_sum = abstract(k, found.partial_sum)
    # The partial sum may have a pole just outside the range, or at an end of it.
    for first, last in ((0, 0), (1, 0), (1, 1)):
        ends = tidy(low + first), tidy(high - last)
        if not is_known(context, count(over(totals[0], *ends)) >= 0):
            return None
        borders = opened(partial_sum, ends[0] - 1), opened(partial_sum, ends[1])
        if all(context.may_show(relate(border, "=", border)) for border in borders):
            return _telescoped(context, totals, found.weights, partial_sum, *ends)
    return None


def _telescoped(
    context: Context,
    totals: Sequence[Term],
    weights: Sequence[Term],
    partial_sum: Term,
    low: Term,
    high: Term,
) -> Theorem:
    span = Range(context, over(totals[-1], low, high))
    cores = [opened(total.args[0], span.k) for total in totals]
    body, split = span.joined([*zip(weights, cores, strict=True)])
    step = relate(body, "=", opened(partial_sum, span.k) - opened(partial_sum, span.k - 1))
    closed = span.by_terms(
        "sum-telescopes", _identity(span.inside, step), f=span.function(body), s=partial_sum
    )
    parts = [
        follows(Term("=", (span.of(core), part.conclusion.right)), part)
        for total, core in zip(totals, cores, strict=True)
        for part in [_part_of(context, total, low, high)]
    ]
    return context.settle(logic.rewrite(logic.chain(flip(closed), split), *parts))


def _part_of(context: Context, total: Term, low: Term, high: Term) -> Theorem:
    """The total over a shorter range, as the whole less the terms beyond that."""
    if (part := over(total, low, high)) is total:
        return itself(total)
    return _solved(context, part, trimmed(context, total, low, high))


def _identity(context: Context, goal: Relation) -> Theorem:
    """It is nearly always one between the normal forms."""
    left, right = (normal(context, side) for side in goal[::2])
    with suppress(KernelError):
        middle = same(left.conclusion.right, right.conclusion.right)
        return then(left, after(middle, flip(right)))
    return context.show(goal)
