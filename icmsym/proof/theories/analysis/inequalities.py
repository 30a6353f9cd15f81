"""The search for the sign of an elementary term.

Each move leaves simpler terms, and is tried only if samples say that those have the signs needed.
Laws, factors and bounds come to an end by themselves. Derivatives and cases use up the depth.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import length
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.arithmetic import by_arithmetic
from icmsym.proof.tactics.atoms import atoms_of, subterms
from icmsym.proof.tactics.quotients import factors_of, reduced
from icmsym.proof.tactics.side_goals import absurd
from icmsym.proof.tactics.signs import has_sign
from icmsym.proof.tactics.steps import both_ways, same, then
from icmsym.proof.tactics.theory import Method
from icmsym.proof.tactics.tidying import normal

from . import bounds, monotony, splitting
from .laws import is_root, merged, separated
from .regions import MIRRORED, Goal, Region, Show, negated
from .shapes import difficulty, is_transcendental, replaced, transcendental_atoms

_LONGEST_TERM = 2000


class Means(NamedTuple):
    """How many derivatives and splits a proof may nest, and the highest order of its bounds."""

    depth: int
    order: int


class Search:
    def __init__(self) -> None:
        self._shown: dict[object, Theorem] = {}
        self._open: set[object] = set()
        self._failed: dict[object, list[Means]] = {}

    def within(self, means: Means) -> Show:
        return partial(self._show, means)

    def _show(self, means: Means, region: Region, term: Term, op: str) -> Theorem:
        if (key := (region, term, op)) in self._shown:
            return self._shown[key]
        goal = Goal(region, term, op, self.within(means))
        if length(term) > _LONGEST_TERM or not region.samples.allow(term, op):
            raise NotShown(goal.relation)
        if op == "=":
            found = both_ways(goal.sign(term, ">="), goal.sign(term, "<="))
        elif op == "!=" and (side := region.samples.comparison(term)) in (">", "<"):
            found = goal.sign(term, side)
        elif op == "!=":
            deeper = goal._replace(show=self.within(means._replace(depth=means.depth - 1)))
            found = goal.by_first(splitting.by_cases(deeper) if means.depth else ())
        elif op[0] == "<":
            found = negated(goal.sign(-term, MIRRORED[op]), term)
        else:
            tidy = _tidy(region, term)
            found = logic.chain(tidy, self._sign(goal._replace(term=tidy.conclusion.right), means))
        self._shown[key] = region.context.settle(logic.restate(found, relate(term, op, 0)))
        return self._shown[key]

    def _sign(self, goal: Goal, means: Means) -> Theorem:
        number, powers = factors_of(goal.term)
        key = goal.region, number > 0, frozenset(powers.items()), goal.op
        failed = self._failed.setdefault(key, [])
        if any(means.depth <= old.depth and means.order <= old.order for old in failed):
            raise NotShown(goal.relation)
        if (visit := (goal.region, goal.term, goal.op)) in self._open:
            raise NotShown(goal.relation)
        goal.region.context.attempt.spend(5 + length(goal.term) // 10)
        self._open.add(visit)
        try:
            return goal.by_first(self._moves(goal, means))
        except NotShown:
            failed.append(means)
            raise
        finally:
            self._open.remove(visit)

    def _moves(self, goal: Goal, means: Means) -> Iterator[Method]:
        region, term, op, _ = goal
        deeper = goal._replace(show=self.within(means._replace(depth=means.depth - 1)))
        if found := has_sign(region.context, term, op):
            yield lambda: found
        if not region.samples.all:
            yield partial(absurd, region.context, goal.relation)
            return
        if not term.free:
            yield partial(algebra.compute, goal.relation)
        if _needs_only_signs(goal):
            yield partial(_by_prover, goal)
        yield from bounds.by_hypotheses(goal, deeper if means.depth else None)
        if not is_transcendental(term):
            return
        if piece := next((t for t in subterms([term]) if t.op in ("abs", "min", "max")), None):
            yield partial(splitting.by_branches, goal, piece)
            return
        apart, powers = separated(region.context, term), factors_of(term).powers.values()
        plainly = self.within(Means(0, 0))
        last = goal._replace(show=self.within(means._replace(depth=0)))
        if difficulty(apart.conclusion.right)[0] < difficulty(term)[0]:
            yield partial(goal.through, apart)
            yield from bounds.by_approximants(last, range(2), plainly)
            return
        if sum(n for n in powers if n > 0) > 1 or _has_plain_numerator(term):
            yield partial(splitting.by_factors, goal)
            yield from splitting.by_cases(deeper) if means.depth else ()
            return
        if together := merged(region.context, term):
            yield partial(goal.through, together)
        yield from bounds.by_approximants(goal, range(2), plainly)
        if means.depth:
            yield from splitting.by_logarithms(goal)
            yield from monotony.by_slopes(deeper)
        yield from bounds.by_approximants(last, range(2, means.order + 1), plainly)
        if min(powers, default=0) < 0:
            yield partial(splitting.by_factors, last)
        if means.depth:
            yield from splitting.by_squares(deeper)
            yield from splitting.by_cases(deeper)
            if apart.conclusion.right is not term:
                yield partial(deeper.through, apart)


def _tidy(region: Region, term: Term) -> Theorem:
    """The normal form, without the atoms that cancel."""
    equation = normal(region.context, term)
    tidy = equation.conclusion.right
    is_lean = len(atoms_of(reduced(tidy))) == len(atoms_of(tidy))
    return equation if is_lean else then(equation, same(tidy, reduced(tidy)))


def _has_plain_numerator(term: Term) -> bool:
    return not any(n > 0 and is_transcendental(f) for f, n in factors_of(term).powers.items())


def _needs_only_signs(goal: Goal) -> bool:
    """Whether the goal seems to hold whatever sizes its atoms have, unless they are roots."""

    def others(atom: Term) -> tuple[Term, Term]:
        return (
            (atom * 1000, atom / 1000) if atom.op == "log" else (atom**40, ONE + (atom - 1) / 1000)
        )

    atoms = (atom for atom in transcendental_atoms(goal.term) if atom.free and not is_root(atom))
    changed = (replaced(goal.term, atom, other) for atom in atoms for other in others(atom))
    return all(goal.region.samples.allow(term, goal.op) for term in changed)


def _by_prover(goal: Goal) -> Theorem:
    context, key = goal.region.context, ("prover", goal.term, goal.op)
    if key not in context.failed:
        context.attempt.spend(length(goal.term))
        if found := by_arithmetic(context, goal.relation):
            return found
        context.failed.add(key)
    raise NotShown(goal.relation)
