"""The normal form of a sum or a product over a range, and what is known of its sign."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod

from icmsym.proof.derived.equations import itself
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up, whole
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    HEADS,
    LISTS,
    ONE,
    SIGNS,
    ZERO,
    KernelError,
    Term,
    opened,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import written
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of, subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import Field, Quotient, reduced
from icmsym.proof.tactics.signs import sign
from icmsym.proof.tactics.steps import items_of, same, then
from icmsym.proof.tactics.tidying import normal, pieces_of

from .atoms import (
    computed,
    distance,
    first_of,
    is_known,
    is_news,
    normal_atoms,
    offset,
    slope_in,
    tidy,
)
from .hypergeometric import quotient, ratio
from .members import over_list
from .ranges import KINDS, Range, by_range_law, count, trimmed
from .relating import by_relation, cuts

_MOST_WRITTEN_OUT, _MOST_PEELED = 60, 8
_SIGN_LAWS = {
    "summation": {
        ">": "sum-positive",
        ">=": "sum-not-negative",
        "<": "sum-compare-strict",
        "<=": "sum-compare",
    },
    "multiplication": {
        ">": "product-above-zero",
        ">=": "product-not-negative",
        "!=": "product-nonzero",
    },
}


def simpler(context: Context, total: Term) -> Theorem | None:
    if total in normal_atoms(context, total.op):
        return None
    ways = _written_out, _peeled, _by_terms, over_list, by_relation
    return computed(total) or first_of(context, total, *ways)


def _written_out(context: Context, total: Term) -> Theorem | None:
    _, low, high = total.args
    size = distance(high + 1, low)
    if size is not None and 0 < size <= _MOST_WRITTEN_OUT:
        return trimmed(context, total, low, tidy(low - 1))
    return by_range_law(context, total, "empty") if context.may_show(high < low) else None


def _peeled(context: Context, total: Term) -> Theorem | None:
    _, low, high = total.args
    if high.op != "number" and 0 < offset(high) <= _MOST_PEELED and context.may_show(low <= high):
        return trimmed(context, total, low, tidy(high - 1))
    return None


def _by_terms(context: Context, total: Term) -> Theorem | None:
    """With the terms in normal form, and a sum as multiples of simpler sums."""
    if total.args[0].args[0].reach == 0:
        return _of_constant(context, total)
    span = Range(context, total)
    equation = _with_branches_taken(span.inside, normal(span.inside, span.body))
    body = equation.conclusion.right
    if found := _cut_at_turn(span, body):
        return found
    if total.op == "multiplication":
        tidier = then(equation, same(body, reduced(body)))
        return None if tidier.conclusion.right is span.body else span.termwise(tidier)
    parts = _pieces(span, body)
    if parts != [(ONE, span.body)]:
        return span.in_pieces(equation, parts)
    return _reindexed(span)


def _with_branches_taken(context: Context, equation: Theorem) -> Theorem:
    for atom in atoms_of(equation.conclusion.right):
        for which in (0, 1) if atom.op in ("abs", "min", "max") else ():
            with suppress(NotShown):
                equation = logic.rewrite(equation, context.settle(branch(atom, which)))
                break
    return equation


def _of_constant(context: Context, total: Term) -> Theorem | None:
    value = opened(total.args[0], 0)
    if value is (ZERO if total.op == "summation" else ONE):
        return by_range_law(context, total, "trivial")
    if not is_known(context, count(total) >= 0):
        return None
    span = Range(context, total)
    return span.by_terms(f"{KINDS[total.op]}-constant", itself(value), f=total.args[0], c=value)


def _pieces(span: Range, body: Term) -> list[tuple[Term, Term]]:
    """Hypergeometric terms of one kind stay together, since their sum may telescope."""
    k = span.k
    groups: list[list[tuple[Term, Term]]] = []
    for weight, core in pieces_of(span.inside, body, lambda part: k in part.free):
        like = (g for g in groups if ratio(core, k) and quotient(core, g[0][1], k))
        if (group := next(like, None)) is None:
            groups.append(group := [])
        group.append((weight, core))
    found = (_without_constants(add_up(w * core for w, core in group), k) for group in groups)
    return [(weight, core) for weight, core in found if weight is not ZERO] or [(ONE, ZERO)]


def _without_constants(term: Term, k: Term) -> tuple[Term, Term]:
    field = Field([term])
    value = field.of(term)
    if value.top.is_zero():
        return ZERO, ONE
    top, bottom = (
        prod(
            (f**n for f, n in part.factor()[1] if k in written(field.monomials(f)).free),
            start=part**0,
        )
        for part in (value.top, value.bottom)
    )
    core = Quotient(top, bottom)
    return field.factored(value / core), field.factored(core)


def _reindexed(span: Range) -> Theorem | None:
    """So that of `f(k + 1)` and `f(n - k)` is a sum of `f(k)`."""
    k = span.k
    if ratio(span.body, k):
        return None
    places = [
        (atom, place)
        for atom in atoms_of(span.body)
        if atom.op in ("apply", "at", "sqrt", "log", "call")
        for place in items_of(atom)[0 if atom.op == "call" else -1 :]
        if place.op not in (*LISTS, *FUNCTIONS, *HEADS) and slope_in(place, k) in (1, -1)
    ]

    def rank(atom: Term, place: Term) -> tuple[str, bool, int, int]:
        """The same one stays first once its place is k."""
        kind = atom.op + repr([item for item in items_of(atom) if item is not place])
        return kind, slope_in(place, k) == -1, len(place.free), offset(place)

    if not places or (place := min(places, key=lambda pair: rank(*pair))[1]) is k:
        return None
    if slope_in(place, k) == 1:
        return by_range_law(span.outside, span.total, "shift", c=tidy(place - k))
    return by_range_law(span.outside, span.total, "reverse", c=tidy(place + k))


def _cut_at_turn(span: Range, body: Term) -> Theorem | None:
    """In two, where an `if`, `abs`, `min` or `max` among the terms changes its branch."""
    context = span.outside
    for m in _turns(span, body):
        if not context.may_show(m < span.low) and not context.may_show(m >= span.high):
            is_inside = all(is_known(context, c) for c in (span.low - 1 <= m, m <= span.high))
            return by_range_law(context, span.total, "split", m=m) if is_inside else None
    return None


def _turns(span: Range, body: Term) -> Iterator[Term]:
    """The integers after which a comparison of k may turn."""
    for atom in atoms_of(body):
        match atom.op, atom.args:
            case "if", (condition, *_):
                pairs = [t.args for t in subterms([condition]) if t.op in SIGNS and t.is_closed]
            case "abs" | "min" | "max", args:
                pairs = [(*args, ZERO)[:2]]
            case _:
                pairs = []
        for gap in (one - other for one, other in pairs):
            if (slope := slope_in(gap, span.k)) in (1, -1):
                root = tidy(span.k - gap if slope == 1 else span.k + gap)
                if span.outside.may_show(whole(root) > 0):
                    yield from (tidy(root - 1), root)


def facts_about(context: Context, total: Term) -> Iterator[Theorem]:
    if not is_news(context, total):
        return
    span = Range(context, total)
    equation = normal(span.inside, span.body)
    if known := sign(span.inside, equation.conclusion.right):
        for op, law in _SIGN_LAWS[total.op].items():
            with suppress(NotShown, KernelError):
                shown = logic.restate(logic.chain(equation, known), relate(span.body, op, 0))
                yield span.by_terms(law, shown, f=total.args[0], h=span.function(ZERO))
                break
    yield from cuts(context, total)
