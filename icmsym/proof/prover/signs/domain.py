"""Whole statements under a user's hypotheses: the entrance to the search for proofs."""

from collections.abc import Callable, Sequence

from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.terms import Relation
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.formulas import is_rational

from .reduction import Reduction


class Domain:
    """The `budget` of a search is the number of goals that it may take up. Above 200 it also
    pays for sums of squares. `region` is what the hypotheses about rational functions say."""

    def __init__(self, hypotheses: Sequence[Relation], trying: Callable[[str], None]) -> None:
        self.hypotheses = hypotheses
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
        if self._is_rational and is_rational(statement):
            return self._rational.prove(statement, budget)
        return self._reduction.prove(self.hypotheses, statement, budget)

    def contradiction(self, budget: int) -> Theorem | None:
        """A proof that no point satisfies the hypotheses."""
        if self._is_rational:
            return self._rational.contradiction(budget)
        return self._reduction.contradiction(self.hypotheses, budget)
