"""From a statement to its verdict: the order in which proofs and witnesses are looked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain, product
from typing import TypeAlias

from icmsym.base.errors import InputError, shortened
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.terms import Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.kernel.verdicts import require_proof, require_witness
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.witness.borders import value_at
from icmsym.proof.prover.witness.hunt import ExactPoint, Hunt

from . import advice
from .given import NotShown

# How many goals the search for a proof may take up in each round of the schedule.
_GLANCE, FIRST_BUDGET, LAST_BUDGET = 4, 60, 4000
_BUDGETS = (FIRST_BUDGET, 300, 1000, LAST_BUDGET)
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


@dataclass(frozen=True)
class Decision:
    """`point` is the witness, or for a proof a point of the domain."""

    verdict: str
    reason: str
    point: dict[Term, Fraction | Root] = field(default_factory=dict)
    values: tuple[Fraction | Root | None, Fraction | Root | None] | None = None
    theorem: Theorem | None = None


class DecisionProcedure:
    """Decides statements under one set of hypotheses. `report` hears of each new method."""

    def __init__(
        self,
        hypotheses: Sequence[Relation],
        report: Callable[[str], None] = lambda _: None,
        last_budget: int = LAST_BUDGET,
    ) -> None:
        self.hypotheses = hypotheses
        self.tried: list[str] = []
        self._report, self._last_budget = report, last_budget
        self._domain = Domain(hypotheses, self._trying)

    def decide(
        self, statement: Relation, before_long_search: Callable[[], None] = lambda: None
    ) -> Decision:
        """Raises InputError if the hypotheses contradict each other."""
        self.tried = []
        if self._inside is None:
            return Decision("unknown", advice.NO_POINT)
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
                    return self._refuted(statement, pole)
                hunts = [poles, hunts[-1]]
            for (name, look), hunt in product(looks.items(), hunts):
                self._trying(name)
                if (witness := look(hunt)) is not None:
                    return self._refuted(statement, witness)
            if doubt is not None and (doubt := self._doubt(statement, budget)) is not None:
                missing = doubt
                continue
            missing = statement
            if proved := self._proved(statement, budget):
                return proved
        return Decision("unknown", advice.undecided(statement, missing, self.hypotheses))

    def _proved(self, statement: Relation, budget: int) -> Decision | None:
        try:
            theorem, methods = self._domain.prove(statement, budget)
        except NotShown:
            return None
        point = dict.fromkeys(variables_of([statement]), Fraction(0)) | dict(self._inside or {})
        require_proof(theorem, statement, self.hypotheses, point)
        return Decision("proved", "; ".join(methods), point, theorem=theorem)

    def _rounds(self) -> Iterator[tuple[dict[str, _Look], int]]:
        """The hunts always run. A small last budget only shortens the searches between them."""
        before = 0
        for looks, budget in zip(_HUNTS, _BUDGETS, strict=True):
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
    def _inside(self) -> ExactPoint | None:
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

    def _refuted(self, statement: Relation, point: ExactPoint) -> Decision:
        left, _, right = statement
        require_witness(statement, self.hypotheses, point)
        values = value_at(left, point), value_at(right, point)
        if None not in values:
            return Decision("refuted", "it is false at the witness", dict(point), values)
        return Decision("refuted", advice.undefined(statement, point), dict(point), values)

    def _trying(self, method: str) -> None:
        if method not in self.tried:
            self.tried.append(method)
            self._report(method)
