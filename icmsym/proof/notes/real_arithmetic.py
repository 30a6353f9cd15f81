"""For the prover of inequalities alone: hunts and searches take turns, in longer rounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, product
from typing import TypeAlias

from icmsym.base.errors import InputError, shortened
from icmsym.proof.kernel.terms import Relation, relate
from icmsym.proof.kernel.verdicts import require_proof
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.signs.domain import BUDGETS, FIRST_BUDGET, Domain
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.prover.witness.hunt import ExactPoint, Hunt

from . import advice
from .refuting import refuted_at
from .ruling import Ruling

_GLANCE = 4
_Look: TypeAlias = Callable[[Hunt], ExactPoint | None]
# The hunts for a point that come before the search in each round.
_HUNTS: Sequence[dict[str, _Look]] = (
    {"simple and random points": lambda hunt: hunt.quick()},
    {
        "more random points": Hunt.at_random,
        "local minima": Hunt.at_minima,
        "irrational points": Hunt.irrational,
    },
    {"points at and between roots": Hunt.in_slices},
    {},
)


class RealArithmetic:
    """Decides statements under one set of hypotheses. `trying` hears of each method."""

    def __init__(
        self,
        hypotheses: Sequence[Relation],
        trying: Callable[[str], None] = lambda _: None,
        last_budget: int = BUDGETS[-1],
    ) -> None:
        self.hypotheses, self._trying, self._last_budget = tuple(hypotheses), trying, last_budget
        self._domain = Domain(hypotheses, trying)

    def decide(
        self, statement: Relation, before_long_search: Callable[[], None] = lambda: None
    ) -> Ruling:
        """Raises InputError if the hypotheses contradict each other."""
        if self.inside is None:
            return self._ruling("unknown", advice.NO_POINT, statement)
        hunts = [Hunt(self.hypotheses, self._domain.region, statement)]
        # Most true statements take less to prove than a whole hunt takes to fail.
        is_likely = (
            self._doubt(statement, FIRST_BUDGET) is None and not hunts[0].has_plain_witness()
        )
        if is_likely and (proved := self._proved(statement, _GLANCE)):
            return proved
        missing = statement
        for looks, budget in self._rounds():
            if looks is _HUNTS[1]:
                before_long_search()
            if (doubt := self._doubt(statement, FIRST_BUDGET)) is not None:
                # A point where the statement is undefined says more than one where it is false.
                gap = statement.left - statement.right
                poles = Hunt(self.hypotheses, self._domain.region, relate(gap, "=", gap))
                self._trying("looking for a pole")
                if (
                    budget <= FIRST_BUDGET
                    and (pole := poles.quick() or poles.in_slices()) is not None
                ):
                    return refuted_at(pole, self.hypotheses, statement)
                hunts = [poles, hunts[-1]]
            for (name, look), hunt in product(looks.items(), hunts):
                self._trying(name)
                if (witness := look(hunt)) is not None:
                    return refuted_at(witness, self.hypotheses, statement)
            if doubt is not None and (doubt := self._doubt(statement, budget)) is not None:
                missing = doubt
                continue
            missing = statement
            if proved := self._proved(statement, budget):
                return proved
        return self._ruling(
            "unknown", advice.undecided(statement, missing, self.hypotheses), statement
        )

    def _proved(self, statement: Relation, budget: int) -> Ruling | None:
        try:
            theorem, methods = self._domain.prove(statement, budget)
        except NotShown:
            return None
        point = dict.fromkeys(variables_of([statement]), Fraction(0)) | dict(self.inside or {})
        require_proof(theorem, statement, self.hypotheses, point)
        ruling = self._ruling("proved", "; ".join(methods), statement)
        return replace(ruling, point=point, theorem=theorem)

    def _ruling(self, verdict: str, reason: str, statement: Relation) -> Ruling:
        return Ruling(verdict, reason, goal=statement, given=self.hypotheses)

    def _rounds(self) -> Iterator[tuple[dict[str, _Look], int]]:
        """The hunts always run. A small last budget only shortens the searches between them."""
        before = 0
        for looks, budget in zip(_HUNTS, BUDGETS, strict=True):
            budget = min(budget, max(self._last_budget, FIRST_BUDGET))
            yield looks, budget if budget > before else 0
            before = budget

    def _doubt(self, statement: Relation, budget: int) -> Relation | None:
        """A condition for the statement to be defined that was not shown."""
        self._trying("showing that both sides are defined")
        try:
            self._domain.require_defined(statement, budget)
        except NotShown as error:
            return error.goal
        return None

    @cached_property
    def inside(self) -> ExactPoint | None:
        """A point that satisfies the hypotheses. Raises as `decide` does."""
        self._trying("finding a point of the domain")
        hunt = Hunt(self.hypotheses, self._domain.region)
        # Most hypotheses can be met, so every hunt comes before the long searches for a clash.
        first, *later = ([*looks.values()] for looks in _HUNTS)
        hunts: list[list[_Look]] = [first, [*chain(*later)], []]
        for looks, (_, budget) in zip(hunts, self._rounds(), strict=False):
            for look in () if self._domain.region.contradiction else looks:
                if (point := look(hunt)) is not None:
                    return point
            if found := self._domain.contradiction(budget):
                culprits = ", ".join(plain(h) for h in self.hypotheses if h in found.hypotheses)
                raise InputError(
                    f"the hypotheses are contradictory: no point has {shortened(culprits, 200)}"
                )
        return None
