"""Proving "there is" for elementary terms: by a value, or by a change of sign."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice, product

from icmsym.base.exact import as_fraction
from icmsym.proof.derived.connectives import claims
from icmsym.proof.derived.quantifiers import obtained, witnessed
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, conditions
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    abstract,
    as_term,
    claim,
    opened,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.roots import complexity
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.theory import Method, Prove, Theory
from icmsym.proof.tactics.tidying import normal

from .elementary import Disguise
from .monotony import slope_at, throughout
from .regions import MIRRORED, WEAK
from .samples import Samples
from .shapes import exp, is_transcendental, roots_of

_MOST_TRIES = 3


def ways_to_exist(context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
    exists = goal.left
    name = context.new_name(exists.args[0].name, exists)
    parts = claims(opened(exists.args[0], name))
    if any(map(is_formula, parts)):
        return
    body = _Body(context, name, parts)
    for value in islice(body.values(), _MOST_TRIES):
        yield partial(_by_value, context, exists, value, prove)
    if len(equations := [part for part in parts if part.op == "="]) == 1:
        for ends in islice(body.changes_of_sign(equations[0]), _MOST_TRIES):
            yield partial(_by_sign_change, context, exists, name, equations[0], ends, prove)


class _Body:
    """What a "there is" says of its name, and samples of the other names."""

    def __init__(self, context: Context, name: Term, parts: Sequence[Relation]) -> None:
        self._name, self._disguise = name, Disguise(context)
        tidy = {part: normal(context, gap_of(part)).conclusion.right for part in parts}
        self._gaps = {part: self._disguise.of(gap) for part, gap in tidy.items()}
        self._is_plain = {p for p, gap in tidy.items() if self._disguise.hides_none(gap, name)}
        facts = self._disguise.facts_on(*tidy.values())
        known = (self._disguise.relation(fact.conclusion) for fact in facts)
        names = {other for gap in self._gaps.values() for other in gap.free}
        self._others = sorted(names - {name}, key=repr)
        self._samples = Samples([h for h in known if name not in h.left.free], self._others, 25)

    def values(self) -> Iterator[Term]:
        """Where a comparison turns or is at its best, and simple or extreme numbers."""
        gaps = [gap for gap in self._gaps.values() if is_transcendental(gap)]
        if not gaps or len(self._is_plain) < len(self._gaps):
            return
        smooth = (gap for gap in gaps if gap.operations.isdisjoint(["min", "max"]))
        slopes = [slope_at(gap, self._name) for gap in smooth]
        turns = [root for gap in (*gaps, *slopes) for root in roots_of(gap, self._name)]
        beside = (turn + step for turn in turns for step in (1, -1))
        for value in dict.fromkeys([*turns, *beside, *self._candidates]):
            if all(self._seems(part, part.op, value) for part in self._gaps):
                yield self._disguise.restored(value)

    def changes_of_sign(self, equation: Relation) -> Iterator[tuple[Term, Term, str]]:
        """Two ends, and how the equation's gap compares with 0 at the first."""
        others = [part for part in self._gaps if part != equation]
        candidates = [end for end in self._candidates if self._seems_smooth(equation, end)]
        for op in ("<", ">", "<=", ">="):
            lows = [end for end in candidates if self._seems(equation, op, end)]
            highs = [end for end in candidates if self._seems(equation, MIRRORED[op], end)]
            for low, high in product(lows, highs):
                inside = [low + (high - low) * Fraction(n, 1000) for n in (1, 250, 500, 999)]
                inside += [low, high] if op == WEAK[op] else []
                fits = (self._seems(part, part.op, value) for part in others for value in inside)
                is_interval = low is not high and self._samples.allow(high - low, ">")
                if is_interval and all(fits) and self._has_no_pole(equation, low, high):
                    yield self._disguise.restored(low), self._disguise.restored(high), op

    def _has_no_pole(self, equation: Relation, low: Term, high: Term) -> bool:
        divisors = (c.left for c in conditions(self._gaps[equation]) if c.op == "!=")
        at_ends = (
            substitute(d, {self._name: low}) * substitute(d, {self._name: high}) for d in divisors
        )
        return all(self._samples.allow(both, ">") for both in at_ends)

    def _seems(self, part: Relation, op: str, value: Term) -> bool:
        gap = substitute(self._gaps[part], {self._name: value})
        return part not in self._is_plain or self._samples.allow(gap, op)

    def _seems_smooth(self, part: Relation, value: Term) -> bool:
        with suppress(KernelError):
            slope = substitute(slope_at(self._gaps[part], self._name), {self._name: value})
            return self._samples.allow(slope**2, ">=")
        return True

    @cached_property
    def _candidates(self) -> list[Term]:
        return [*dict.fromkeys(self._simple_or_extreme())]

    def _simple_or_extreme(self) -> Iterator[Term]:
        bounds = [gap for part, gap in self._gaps.items() if part.op != "="]
        ends = [root for gap in bounds for root in roots_of(gap, self._name)]
        yield from [*ends, ZERO, ONE, -ONE, *self._others, *(1 / other for other in self._others)]
        large = add_up([ONE, *(Term("abs", (other,)) for other in self._others)])
        for step in (large, 1 / large, 2 * large, exp(large), exp(-large)) if self._others else ():
            for end in (ZERO, *ends):
                yield from (step, -step) if end is ZERO else (end + step, end - step)
        for gap in () if self._others else self._gaps.values():
            others = (relate(g, p.op, 0) for p, g in self._gaps.items() if g is not gap)
            inside = Samples([other for other in others if other.op != "="], [self._name])
            points = [*inside.all, *inside.low_points(gap), *inside.low_points(-gap)]
            numbers = {as_fraction(s.point[self._name]).limit_denominator(10**7) for s in points}
            yield from map(as_term, sorted(numbers, key=lambda n: (complexity(n), n)))


def _by_value(context: Context, exists: Term, value: Term, prove: Prove) -> Theorem:
    shown = prove(context, claim(opened(exists.args[0], value)))
    return context.settle(witnessed(exists, value, shown))


def _by_sign_change(
    context: Context,
    exists: Term,
    name: Term,
    equation: Relation,
    ends: tuple[Term, Term, str],
    prove: Prove,
) -> Theorem:
    low, high, op = ends
    function = abstract(name, equation.left - equation.right)
    theorem = "intermediate-value" if op == WEAK[op] else "sign-change"
    first, last = (opened(function, end) for end in (low, high))
    signs = prove(context, relate(first, op, 0)), prove(context, relate(last, MIRRORED[op], 0))
    order = prove(context, relate(low, op.replace(">", "<"), high))
    law = context.use(theorem, f=function, a=low, b=high)
    law = logic.discharge(law, algebra.structure(first * last, *signs), order)

    def is_continuous(case: Context, goal: Relation, point: Term) -> Theorem:
        with suppress(NotShown):
            return case.settle(case.use("differentiable-continuous", f=function, a=point))
        return prove(case, goal)

    root = context.settle(throughout(context, law, is_continuous))
    *between, zero = claims(opened(root.conclusion.left.args[0], name))
    inside, body = context.also(*between), opened(exists.args[0], name)
    others = [prove(inside, part) for part in claims(body) if part != equation]
    shown = tautology(claim(body), logic.restate(logic.assume(zero), equation), *others)
    context.attempt.methods[:] = ["a change of sign"]
    return obtained(root, name, witnessed(exists, name, shown))


class Roots(Theory):
    symbols = frozenset(["exists"])

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if goal.left.op == "exists":
            yield from ways_to_exist(context, goal, prove)
