"""Integers: which terms are integers, and that none lies strictly between two that follow."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import ceil, floor, gcd, lcm
from typing import NamedTuple

from flint import fmpq_poly

from icmsym.base.exact import as_fmpq
from icmsym.proof.derived.connectives import parts, transported
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import whole
from icmsym.proof.kernel.terms import LISTS, ONE, Relation, Term, as_term, items, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import Monomial, written
from icmsym.proof.prover.signs.facts import op_of, term_of
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.cases import on_relation
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import expansion
from icmsym.proof.tactics.side_goals import absurd, directly
from icmsym.proof.tactics.signs import facts, facts_about, has_sign
from icmsym.proof.tactics.steps import after, both_ways, gap_of, same
from icmsym.proof.tactics.theory import Method, Prove, Theory
from icmsym.proof.tactics.tidying import canonical, normal

_FEW_VALUES = 24


class Integers(Theory):
    symbols = frozenset(["integer", "floor", "len"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        """The floor of an integer plus a fraction."""
        term = atom.args[0]
        if atom.op != "floor" or term.op != "+" or not context.may_show(whole(term.args[0]) > 0):
            return None
        return context.settle(context.use("floor-of-sum", n=term.args[0], x=term.args[1]))

    def facts_about(self, context: Context, atom: Term) -> Iterable[Theorem]:
        return parts(context.use("floor-bounds", x=atom.args[0])) if atom.op == "floor" else ()

    def consequences(self, context: Context, fact: Theorem) -> Iterator[Theorem]:
        term, op = term_of(fact), op_of(fact)
        for side in (1,) if op in (">", ">=") else (1, -1):
            if (bound := _as_bound(context, side * term if side < 0 else term)) is None:
                return
            is_strict = op in (">", "!=")
            if is_strict or bound.root.denominator > 1:
                with suppress(NotShown):
                    yield _above(context, bound.integer, floor(bound.root))

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        if goal.left.op == "integer":
            return _is_integer(context, goal.left.args[0])
        if goal.left.is_proposition or goal.op == "!=" or goal.left is goal.right:
            return None
        gap = normal(context, gap_of(goal)).conclusion.right
        if goal.op == "=":
            if _as_bound(context, gap) is None:
                return None
            low, high = (context.show(relate(gap_of(goal), op, 0)) for op in (">=", "<="))
            return logic.restate(both_ways(low, high), goal)
        if (bound := _as_bound(context, gap if goal.op[0] == ">" else -gap)) is None:
            return None
        below = ceil(bound.root) - 1 if "=" in goal.op else floor(bound.root)
        if below == bound.root:
            return None
        tighter = context.settle(_above(context, bound.integer, below))
        return directly(context.also(theorems=[tighter]), goal)

    def shortcuts(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        for name, (low, high) in _ranges(context).items():
            if low == high:
                yield partial(_value_by_value, context, goal, name, low, high, prove)

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if goal.left.op != "exists":
            yield partial(context.show, goal)
        for name, (low, high) in _ranges(context).items():
            if 0 < high - low < _FEW_VALUES:
                yield partial(_value_by_value, context, goal, name, low, high, prove)
        if goal.op == "!=":
            yield partial(on_relation, context, goal, goal, Context.show, absurd)
        if not goal.left.is_proposition:
            for relation in _gaps(context, goal):
                yield partial(on_relation, context, goal, relation, prove, prove)


class _Bound(NamedTuple):
    """A positive multiple of `integer - root`. The integer has no common factor."""

    integer: dict[Monomial, Fraction]
    root: Fraction


def _as_bound(context: Context, term: Term) -> _Bound | None:
    form = expansion(term) or {}
    varying = {monomial: weight for monomial, weight in form.items() if monomial}
    if not varying or not all(_is_whole_atom(context, a) for m in varying for a in m):
        return None
    weights = varying.values()
    unit = Fraction(gcd(*(w.numerator for w in weights)), lcm(*(w.denominator for w in weights)))
    return _Bound({m: w / unit for m, w in varying.items()}, -form.get((), Fraction(0)) / unit)


def _is_whole_atom(context: Context, atom: Term) -> bool:
    return atom.op == "len" or context.known(whole(atom) > 0) is not None


def _above(context: Context, integer: dict[Monomial, Fraction], number: int) -> Theorem:
    """`integer - number - 1 >= 0`, if the facts put the integer above the number."""
    gap, tighter = (
        written({m: w for m, w in {**integer, (): Fraction(-n)}.items() if w})
        for n in (number, number + 1)
    )
    if (positive := has_sign(context, gap, ">")) is None:
        raise NotShown(gap > 0)
    step = logic.discharge(context.use("integer-gap", n=gap), positive)
    return after(same(tighter, gap - 1), logic.restate(step, gap - 1 >= 0))


def _is_integer(context: Context, term: Term) -> Theorem:
    with suppress(NotShown):
        return _as_written(context, term)
    for known in context.theorems:
        if known.conclusion.op == "=" and known.conclusion.left is term:
            with suppress(NotShown):
                return transported(whole(term), known, _as_written(context, known.conclusion.right))
    equation = canonical(context, term)
    if (tidy := equation.conclusion.right) is term:
        raise NotShown(whole(term) > 0)
    return transported(whole(term), equation, _as_written(context, tidy))


def _as_written(context: Context, term: Term) -> Theorem:
    if known := context.known(whole(term) > 0):
        return known
    match term.op, term.args:
        case "number", _ if term.value.denominator == 1:
            return algebra.compute(whole(term) > 0)
        case "+" | "*", (one, other):
            law = "integer-sum" if term.op == "+" else "integer-product"
            halves = _as_written(context, one), _as_written(context, other)
            return logic.discharge(context.use(law, m=one, n=other), *halves)
        case "-", (one, other):
            return _as_equal(context, term, one + as_term(-1) * other)
        case "neg", (one,):
            return _as_equal(context, term, as_term(-1) * one)
        case "^", (base, power) if 0 <= power.value <= _FEW_VALUES:
            return _as_equal(
                context, term, base ** int(power.value - 1) * base if power.value else ONE
            )
        case "len", (members,) if len(members.args) == 1 and members.args[0].op in LISTS:
            return context.use("length-integer", z=items(members.args))
    if atoms_of(term) == (term,) and term.args:
        facts_about(context, term)
        if known := context.known(whole(term) > 0):
            return known
    raise NotShown(whole(term) > 0)


def _as_equal(context: Context, term: Term, other: Term) -> Theorem:
    return transported(whole(term), same(term, other), _as_written(context, other))


def _ranges(context: Context) -> dict[Term, tuple[int, int]]:
    """The integer variables that single facts bound on both sides."""
    lows: dict[Term, int] = {}
    highs: dict[Term, int] = {}
    for fact in facts(context):
        bound = _as_bound(context, term_of(fact)) if op_of(fact) == ">=" else None
        match list(bound.integer.items()) if bound else []:
            case [((name,), sign)] if bound and name.op == "variable":
                ends = lows if sign > 0 else highs
                ends[name] = max(ceil(bound.root), ends.get(name, ceil(bound.root)))
    return {name: (low, -highs[name]) for name, low in lows.items() if name in highs}


def _value_by_value(
    context: Context, goal: Relation, name: Term, low: int, high: int, prove: Prove
) -> Theorem:
    rest = partial(_value_by_value, name=name, low=low + 1, high=high, prove=prove)
    return on_relation(context, goal, relate(name, "=", low), prove, rest if low < high else absurd)


def _gaps(context: Context, goal: Relation) -> Iterator[Relation]:
    """A goal that fails only between two integers holds on either side: split at a root or 0."""
    form = expansion(normal(context, gap_of(goal)).conclusion.right) or {}
    names = {atom for monomial in form for atom in monomial}
    if len(names) == 1 and _is_whole_atom(context, name := names.pop()):
        degree = max(map(len, form))
        polynomial = fmpq_poly(
            [as_fmpq(form.get((name,) * n, Fraction(0))) for n in range(degree + 1)]
        )
        roots = (-part[0] / part[1] for part, _ in polynomial.factor()[1] if part.degree() == 1)
        for cut in [*(int(root.floor()) for root in roots), 0]:
            if not context.may_show(name > cut) and not context.may_show(name <= cut):
                yield name > cut
                return
