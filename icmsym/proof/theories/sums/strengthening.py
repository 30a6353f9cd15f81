"""A fixed bound on a sum or a product, by induction on a bound that leaves room for the tail."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import floor

from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import KernelError, Relation, Term, opened
from icmsym.proof.kernel.theorem import Theorem, require
from icmsym.proof.tactics import search
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.cases import on_relation
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.counting import least_value
from icmsym.proof.tactics.quotients import Field
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.theory import Method, Prove

from .atoms import distance
from .ranges import KINDS

_LATEST_START = 20
_STEPS_TRIED = (*range(12), 20, 40, 80, 160)


def strengthened(context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
    gap = gap_of(goal)
    totals = [atom for atom in atoms_of(gap) if atom.op in KINDS]
    if goal.op in ("=", "!=") or len(totals) != 1 or len(gap.free) != 1:
        return
    [total], [n], field = totals, gap.free, Field([gap])
    slope, least = field.slope(value := field.of(gap), total), least_value(context, n)
    if slope is None or least is None or total.args[0].free or distance(total.args[2], n) is None:
        return
    if (bound := field.factored(field.of(total) - value / slope)).free or field.atoms_in(slope):
        return
    side = 1 if (_at(field.factored(slope), n, 0) > 0) == (goal.op[0] == "<") else -1
    for start in range(int(least.value), int(least.value) + _LATEST_START):
        if (tail := _tail(total, n, start, _at(bound, n, 0), side)) is not None:
            stronger = total <= bound - tail if side > 0 else total >= bound + tail
            later = partial(_from_stronger, stronger=stronger, n=n)
            yield partial(on_relation, context, goal, n >= start, later, prove)
            return


def _tail(total: Term, n: Term, start: int, bound: Fraction, side: int) -> Term | None:
    """A multiple of the last term, or of n times that, which samples show to survive a step."""
    last, is_sum = opened(total.args[0], total.args[2]), total.op == "summation"
    size = side * (last if is_sum else last - 1)
    for shape in (1 / n, size, n * size):
        with suppress(KernelError, ZeroDivisionError):
            most = side * (bound - _at(total, n, start)) / _at(shape, n, start)
            if most.denominator > 1000:
                most = Fraction(floor(most * 1000), 1000)

            def is_kept(m: int, shape: Term = shape, most: Fraction = most) -> bool:
                growth, scale = (1, 1) if is_sum else (_at(last, n, m + 1), bound)
                room = _at(shape, n, m) * growth - _at(shape, n, m + 1)
                return _at(shape, n, m) > 0 and most * room >= scale * _at(size, n, m + 1)

            if most > 0 and all(is_kept(start + step) for step in _STEPS_TRIED):
                return most * shape
    return None


def _at(term: Term, n: Term, value: int) -> Fraction:
    found = evaluate(term, {n: value})
    require(found is not None, "the term is undefined there")
    return found or Fraction(0)


def _from_stronger(context: Context, goal: Relation, stronger: Relation, n: Term) -> Theorem:
    return search.solve(context.also(theorems=[search.by_counting(context, stronger, n)]), goal)
