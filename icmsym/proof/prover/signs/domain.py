"""Whole statements under a user's hypotheses: the entrance to the search for proofs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.terms import Relation
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.formulas import is_rational

from .estimates.summands import has_root, may_be_estimated
from .goal import NotShown
from .rational import SIDE_BUDGET
from .reduction import Reduction

if TYPE_CHECKING:
    from .estimates.estimates import Estimates

# How many goals a search may take up, in each round of a schedule.
BUDGETS = 60, 300, 1000, 4000
FIRST_BUDGET = BUDGETS[0]
_EASY, _FEW_VARIABLES = 4, 3


class Domain:
    """The `budget` of a search is the number of goals that it may take up. Above 200 it also
    pays for sums of squares. `region` is what the hypotheses about rational functions say."""

    def __init__(
        self, hypotheses: Sequence[Relation], trying: Callable[[str], None] = lambda _: None
    ) -> None:
        self.hypotheses, self._trying = tuple(hypotheses), trying
        self._estimates: dict[Relation, Estimates] = {}
        self._reduction = Reduction(trying)
        self._rational = self._reduction.rational_part(hypotheses)
        self._is_rational = all(map(is_rational, hypotheses))
        self.region = self._rational.region

    def require_defined(self, statement: Relation, budget: int) -> None:
        """Raises NotShown with the condition that is in doubt."""
        for condition in conditions(statement.left, statement.right):
            if self._is_rational and is_rational(condition):
                self._rational.lemma(condition, budget)
            else:
                self.prove(condition, budget)

    def prove(self, statement: Relation, budget: int) -> tuple[Theorem, list[str]]:
        """A theorem and the methods that found it. Raises NotShown."""
        is_deep = budget > SIDE_BUDGET and not self.region.contradiction
        if not (is_deep and may_be_estimated(statement, self.hypotheses)):
            return self._directly(self.hypotheses, statement, budget)
        with suppress(NotShown):
            return self._directly(self.hypotheses, statement, _EASY)
        # Clearing the roots, or the divisors of many variables, leaves too long a polynomial.
        gap = statement.left - statement.right
        is_long = has_root(gap) or len(gap.free) > _FEW_VARIABLES
        if is_long and (found := self._estimated(statement, budget)):
            return found
        try:
            return self._directly(self.hypotheses, statement, budget)
        except NotShown:
            if is_long or (found := self._estimated(statement, budget)) is None:
                raise
            return found

    def contradiction(self, budget: int) -> Theorem | None:
        """A proof that no point satisfies the hypotheses."""
        if self._is_rational:
            return self._rational.contradiction(budget)
        return self._reduction.contradiction(self.hypotheses, budget)

    def _directly(
        self, known: tuple[Relation, ...], statement: Relation, budget: int
    ) -> tuple[Theorem, list[str]]:
        if known == self.hypotheses and self._is_rational and is_rational(statement):
            return self._rational.prove(statement, budget)
        return self._reduction.prove(known, statement, budget)

    def _estimated(self, statement: Relation, budget: int) -> tuple[Theorem, list[str]] | None:
        from .estimates.estimates import Estimates  # It imports SciPy.

        if statement not in self._estimates:
            self._estimates[statement] = Estimates(
                self.hypotheses, self.region, statement, self._directly
            )
        return self._estimates[statement].prove(budget, self._trying)
