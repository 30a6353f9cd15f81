"""The second search for a sign: the goal in its several forms, each put to sums of squares."""

from collections.abc import Callable, Sequence
from itertools import combinations

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.terms import Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover import methods
from icmsym.proof.prover.squares.effort import Effort

from . import cuts
from .am_gm import by_am_gm
from .curved import by_elimination, polynomial_facts
from .factors import by_factors, by_numerator, is_irreducible
from .facts import by_cases, supposing
from .goal import Goal
from .homogenising import by_homogenising, by_scaling_constants
from .projective import Projective
from .region import Region
from .sign_search import SignSearch
from .squaring import by_squaring
from .sum_of_squares import by_sum_of_squares

_QUICK_GOALS, _WORK_OF_A_GOAL, _MOST_ORDERED = 20, 8, 4


class DeepSearch(SignSearch):
    """Side goals go to the first search. They and the programs are paid for from the `effort`."""

    def __init__(self, effort: Effort, trying: Callable[[str], None]) -> None:
        super().__init__(effort.left, trying)
        self._effort = effort
        self._is_ordered = False

    def show(self, term: Term, op: str, region: Region, *, quickly: bool = False) -> Theorem | None:
        if not quickly:
            return super().show(term, op, region)
        facts = (*region.facets, *region.others, *region.solved)
        key = term, op, frozenset(fact.conclusion for fact in facts)
        if key in self._effort.memory:
            return None
        search = SignSearch(_QUICK_GOALS, self._trying)
        if (found := search.show(term, op, region)) is None:
            self._effort.memory[key] = None
        self._effort.left -= _WORK_OF_A_GOAL * (_QUICK_GOALS - search.budget)
        self.used += search.used
        return found

    def restated(self, term: Term, op: str, region: Region) -> Theorem | None:
        return self.show(term, op, region)

    def _direct(self, goal: Goal, is_new: bool) -> Theorem | None:
        if self._effort.left <= 0:
            return None
        if self._depth > 1 and (found := self.show(goal.term, goal.op, goal.region, quickly=True)):
            return found
        if is_irreducible(goal.term):
            return self._polynomial(goal)
        return self._noted(methods.FACTORS, by_numerator, self, goal, self._product)

    def _product(self, goal: Goal) -> Theorem | None:
        return by_factors(self, goal) or self._polynomial(goal)

    def _polynomial(self, goal: Goal) -> Theorem | None:
        if found := self._noted(methods.AM_GM, by_am_gm, self, goal):
            return found
        if found := self._noted(methods.CONSTANTS, by_scaling_constants, self, goal):
            return found
        if found := self._noted(methods.HOMOGENISING, by_homogenising, self, goal):
            return found
        if found := self._noted(methods.ELIMINATION, by_elimination, self, goal, ["="]):
            return found
        if goal.op == "=":
            sides = [self._squares(Goal(goal.term, op, goal.region)) for op in (">=", "<=")]
            found = algebra.structure(goal.term, *filter(None, sides)) if all(sides) else None
        for op in goal.inequalities:
            found = found or self._squares(Goal(goal.term, op, goal.region))
        found = found or self._noted(methods.SQUARING, by_squaring, self, goal)
        found = found or self._noted(methods.ELIMINATION, by_elimination, self, goal, [">", ">="])
        if not found and not self._is_ordered:
            self._is_ordered = True
            found = self._noted(methods.CASES, self._in_order, goal, _alike(goal))
            self._is_ordered = False
        if not found and (cut := cuts.at_hypothesis(goal.region)):
            return self._split(goal, cut, is_new=True)
        return found

    def _squares(self, goal: Goal) -> Theorem | None:
        return self._noted(methods.SQUARES, by_sum_of_squares, self, goal, self._effort)

    def _in_order(self, goal: Goal, differences: Sequence[Term]) -> Theorem | None:
        """In each order, the points where symmetric goals are tight become corners."""

        def within(region: Region) -> Theorem | None:
            cut = next((d for d in differences if not cuts.is_settled(d, region)), None)
            if cut is None or region.contradiction:
                return self.show(goal.term, goal.op, region)
            return by_cases(cut, ("<", ">="), goal.relation, lambda c: within(region.adding(c)))

        is_open = any(not cuts.is_settled(d, goal.region) for d in differences)
        return within(goal.region) if is_open else None


def _alike(goal: Goal) -> list[Term]:
    """The differences of coordinates that a symmetry of the goal exchanges."""
    facts = [*polynomial_facts(goal.region), supposing(goal.term, ">=")]
    forms = Projective(goal.region.facets, facts)
    images = zip(*(symmetry.coordinates for symmetry in forms.system.symmetries), strict=True)
    orbit = max((sorted(set(places)) for places in images), key=len)
    pairs = combinations(orbit, 2) if len(orbit) <= _MOST_ORDERED else ()
    return [forms.coordinates[i] - forms.coordinates[j] for i, j in pairs]
