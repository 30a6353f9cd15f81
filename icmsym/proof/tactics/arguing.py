"""Points at which it takes a proof, and not only arithmetic, to tell whether a relation holds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import TypeAlias

from icmsym.proof.derived.connectives import denial
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.evaluation import Argued, Point, as_terms, holds
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    SYMBOLS,
    KernelError,
    Relation,
    Term,
    substitute,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import variables_of

from . import examples
from .atoms import APPLIED
from .functions import cases_of, with_functions

# A proof without hypotheses of a statement without names, or None.
Argue: TypeAlias = Callable[[Relation], Theorem | None]
_FEW_POINTS, _MOST_POINTS, _MOST_ARGUMENTS = 4, 24, 6


def argued_point(
    hypotheses: Sequence[Relation],
    about: Relation,
    argue: Argue,
    *,
    is_broken: bool,
    most: int = _MOST_ARGUMENTS,
) -> Point | None:
    """A point that satisfies the hypotheses. If `is_broken`, the relation does not hold there."""
    broken = about if is_broken else None
    points = _points(hypotheses, variables_of([*hypotheses, about]), broken)
    likely = (point for point in points if _is_likely(hypotheses, broken, point))
    for point in islice(likely, most):
        if (found := argued(point, hypotheses, broken, argue)) is not None:
            return found
    return None


def plain_witness(hypotheses: Sequence[Relation], broken: Relation) -> Point | None:
    """One of the first few points with functions, if evaluation alone shows it to be a witness."""
    points = _points(hypotheses, variables_of([*hypotheses, broken]), None, _FEW_POINTS)
    wanted = _wanted(hypotheses, broken)
    return next((p for p in points if all(_truth(r, p) is is_true for r, is_true in wanted)), None)


def completed(
    chosen: Point, hypotheses: Sequence[Relation], about: Relation, argue: Argue
) -> Point | None:
    """A point with the author's values, in which a function may speak of the other names."""
    functions = {n: v for n, v in chosen.items() if n.op in FUNCTIONS and isinstance(v, Term)}
    fixed = {name: value for name, value in chosen.items() if name not in functions}
    with suppress(KernelError):
        values = as_terms(fixed)
        functions = {name: substitute(value, values) for name, value in functions.items()}
        given = logic.instances(hypotheses, values | functions)
        left = [name for name in variables_of([*hypotheses, about]) if name not in chosen]
        for rest in _points(given, left, None) if left else [{}]:
            numbers = as_terms(rest)
            point = {**rest, **fixed, **{f: substitute(v, numbers) for f, v in functions.items()}}
            if _is_likely(hypotheses, None, point):
                return argued(point, hypotheses, None, argue)
    return None


def argued(
    point: Point, hypotheses: Sequence[Relation], broken: Relation | None, argue: Argue
) -> Argued | None:
    """The point, with a proof of whatever cannot be worked out."""
    theorems = []
    for relation, is_true in _wanted(hypotheses, broken):
        if (found := _truth(relation, point)) is None:
            there = logic.instance(relation, as_terms(point))
            # A value for "there is" is sooner found than the search for its denial gives up.
            if not is_true and there.left.op == "exists" and argue(there):
                return None
            if (theorem := argue(there if is_true else denial(there))) is None:
                return None
            theorems.append(theorem)
        elif found != is_true:
            return None
    return Argued(point, theorems)


def _wanted(hypotheses: Sequence[Relation], broken: Relation | None) -> list[tuple[Relation, bool]]:
    return [*([] if broken is None else [(broken, False)]), *((h, True) for h in hypotheses)]


def _points(
    hypotheses: Sequence[Relation],
    names: Sequence[Term],
    broken: Relation | None,
    most: int = _MOST_POINTS,
) -> Iterator[Point]:
    functions = [name for name in names if name.op in FUNCTIONS]
    plain = [h for h in hypotheses if (h.left - h.right).operations.isdisjoint(_OUT_OF_REACH)]
    drawn = examples.extremes(plain, [n for n in names if n not in functions])
    for numbers in _unlike_first(islice(drawn, most)):
        yield from (
            with_functions(functions, hypotheses, broken, numbers) if functions else [numbers]
        )


def _unlike_first(points: Iterable[Point]) -> list[Point]:
    """What converges often depends on how its numbers compare with -1, 0 and 1."""
    ranks: Counter[object] = Counter()

    def rank(point: Point) -> int:
        numbers = [v for v in point.values() if isinstance(v, Fraction | int)]
        kind = tuple((v > end) - (v < end) for v in numbers for end in (-1, 0, 1))
        ranks[kind] += 1
        return ranks[kind]

    return sorted(points, key=rank)


def _is_likely(hypotheses: Sequence[Relation], broken: Relation | None, point: Point) -> bool:
    """Sampling is quicker than a proof that fails."""
    if any(_truth(r, point) is (not is_true) for r, is_true in _wanted(hypotheses, broken)):
        return False
    with suppress(KernelError):
        values = as_terms(point)
        for relation, is_true in _wanted(hypotheses, broken):
            there = logic.instance(relation, values)
            cases = cases_of(there if is_true else _nowhere(there))
            if any(_truth(case, {}) is False for case in islice(cases, 40)):
                return False
        return True
    return False


def _nowhere(relation: Relation) -> Relation:
    formula = truth(relation)
    if formula.op != "exists":
        return denial(relation)
    [predicate] = formula.args
    return Term("forall", (predicate.with_args([Term("not", predicate.args)]),)) > 0


def _truth(relation: Relation, point: Point) -> bool | None:
    with suppress(KernelError):
        return holds(relation, point)
    return None


_OUT_OF_REACH = frozenset(["apply", "forall", "exists"]) | {
    op for op in APPLIED if SYMBOLS[op].domain is None
}
