"""The search for the sign of a term on a region: cheap methods first, then cases."""

from collections.abc import Callable, Iterator

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import SIGNS, KernelError, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover import methods
from icmsym.proof.prover.polynomials import length, linear_form

from . import cuts
from .completed_square import by_completed_square
from .curved import by_elimination, by_hypothesis, simplified
from .factors import as_factor, by_factors, is_irreducible
from .facts import by_cases, implies, op_of, term_of, through, weakened
from .goal import Goal, Prover
from .groebner import by_equations
from .polya import by_polya_multiplier
from .region import Region
from .squaring import by_squaring, by_squaring_both_sides

POLYNOMIAL_METHODS: dict[str, Callable[[Prover, Goal], Theorem | None]] = {
    methods.FACTOR_OF_FACT: as_factor,
    methods.GROEBNER: by_equations,
    methods.BOTH_SIDES: by_squaring_both_sides,
    methods.SQUARING: by_squaring,
    methods.DIVISION: by_hypothesis,
    methods.COMPLETED_SQUARE: by_completed_square,
    methods.POLYA: by_polya_multiplier,
    methods.ELIMINATION: by_elimination,
}
_DEEPEST, _QUICK_GOALS, _LONG_SEARCH, _PARTS_OF_A_GOAL = 70, 40, 500, 80


class SignSearch:
    """It gives up after `budget` goals, so that its answers do not depend on the machine. A long
    goal counts as several.

    A theorem that it returns assumes what the region's facts assume, and that its term is defined.
    """

    def __init__(self, budget: int, trying: Callable[[str], None], *, evenly: bool = False) -> None:
        self.budget = budget
        self.used: list[str] = []
        self.has_halved = False
        self._trying, self._evenly = trying, evenly
        self._depth = 0

    def show(self, term: Term, op: str, region: Region, *, quickly: bool = False) -> Theorem | None:
        held_back = max(self.budget - _QUICK_GOALS, 0) if quickly else 0
        self.budget -= held_back
        found = self._show(Goal(term, op, region), is_new=True)
        self.budget += held_back
        return found

    def restated(self, term: Term, op: str, region: Region) -> Theorem | None:
        return self.show(term, op, region, quickly=True)

    def _show(self, goal: Goal, *, is_new: bool) -> Theorem | None:
        if goal.region.contradiction:
            return logic.absurd(goal.region.contradiction, goal.relation)
        if self.budget <= 0 or self._depth >= _DEEPEST:
            return None
        self.budget -= 1 + length(goal.term) // _PARTS_OF_A_GOAL
        self._depth += 1
        mark = len(self.used)
        try:
            found = self._prepared(goal, is_new)
        except KernelError:  # A divisor is zero throughout this case.
            found = None
        self._depth -= 1
        if found is None:
            del self.used[mark:]
        return found and weakened(found, goal.op)

    def _prepared(self, goal: Goal, is_new: bool) -> Theorem | None:
        term, op, region = goal.term, goal.op, simplified(goal.region)
        if region.contradiction:
            return logic.absurd(region.contradiction, goal.relation)
        if equations := region.equations_for(term):
            same = logic.rewrite(algebra.identity(term, term), *equations)
            found = self._show(Goal(same.conclusion.right, op, region), is_new=True)
            return found and through(same, found)
        near = Goal(term, op, region.around(term))
        if near.seen <= SIGNS[op] and (found := self._direct(near, is_new)):
            return found
        # A case may be empty for reasons that have nothing to do with the term.
        if near.region.curved != region.curved and (cut := cuts.at_hypothesis(region)):
            return self._split(Goal(term, op, region), cut, is_new)
        return None

    def _direct(self, goal: Goal, is_new: bool) -> Theorem | None:
        term, op, region = goal.term, goal.op, goal.region
        if linear_form(term) is not None:
            for inequality in goal.inequalities:
                if found := self._noted(methods.LINEAR, region.linear.show, term, inequality):
                    return found
            if op not in ("=", "!=") and not region.others:
                return None  # For linear inequalities, that method is complete.
        self._trying(methods.COEFFICIENTS)
        if is_new and region.chart.circuits:
            # Hypotheses on other variables may force many cuts that the term does not need.
            own = tuple(facet for facet in region.facets if term_of(facet).free <= term.free)
            if own != region.facets and (found := self.show(term, op, Region(own), quickly=True)):
                return found
        plain = region.chart.sign(term)
        if plain and implies(op_of(plain), op):
            self.used.append(methods.COEFFICIENTS)
            return plain
        cut = cuts.at_boundary(region) if plain and op_of(plain) in ("<=", ">=") else None
        if cut := cut or cuts.towards_simplex(region):
            return self._split(goal, cut, is_new)
        if not is_irreducible(term):
            found = self._noted(methods.FACTORS, by_factors, self, goal) if is_new else None
            if found:
                return found
        elif is_new and (len(term.free) > 1 or region.others):
            for name, method in POLYNOMIAL_METHODS.items():
                if found := self._noted(name, method, self, goal):
                    return found
        cut, is_new = next(((c, new) for c, new in self._cuts(goal) if c), (None, False))
        return cut and self._split(goal, cut, is_new)

    def _cuts(self, goal: Goal) -> Iterator[tuple[cuts.Cut | None, bool]]:
        """Each with whether the algebraic methods deserve another try in its parts."""
        yield cuts.at_hypothesis(goal.region), True
        if goal.region.curved:
            yield cuts.at_factor(goal), True
        if is_irreducible(goal.term):
            yield cuts.at_roots(goal), False
            yield cuts.at_symmetry(goal), False
        # Halving seldom settles anything along a curve, so only a long search tries it.
        equations = [term_of(fact) for fact in goal.region.curved if op_of(fact) == "="]
        if self.budget < _LONG_SEARCH and any(len(term.free) > 1 for term in equations):
            return
        yield cuts.at_unbounded(goal), False
        self.has_halved = True
        yield cuts.between_facets(goal, evenly=self._evenly), False

    def _split(self, goal: Goal, cut: cuts.Cut, is_new: bool) -> Theorem | None:
        def case(supposed: Theorem) -> Theorem | None:
            return self._show(Goal(goal.term, goal.op, goal.region.adding(supposed)), is_new=is_new)

        self.budget -= cut.cost
        return self._noted(methods.CASES, by_cases, cut.term, cut.ops, goal.relation, case)

    def _noted(
        self, name: str, method: Callable[..., Theorem | None], *arguments: object
    ) -> Theorem | None:
        """Run a method, and keep its name only if it worked."""
        self._trying(name)
        mark = len(self.used)
        self.used.append(name)
        found = method(*arguments)
        if found is None:
            del self.used[mark:]
        return found
