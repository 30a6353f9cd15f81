"""From a statement to its verdict: the order in which proofs and witnesses are looked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from icmsym.base.errors import InputError, shortened
from icmsym.proof.certificates.acceptance import require_proof
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import Relation, relate
from icmsym.proof.kernel.theorem import Theorem, require
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.witness.hunt import Hunt

from .given import NotShown
from .program import Point

# How many goals the search may take up, at first and when no witness has turned up.
FIRST_BUDGET, LAST_BUDGET = 60, 1000


@dataclass(frozen=True)
class Decision:
    """`point` is the witness, or for a proof a point of the domain."""

    verdict: str
    reason: str
    point: Point = field(default_factory=dict)
    values: tuple[Fraction | None, Fraction | None] | None = None
    theorem: Theorem | None = None


class Decider:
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

    def decide(self, statement: Relation) -> Decision:
        """Raises InputError if the hypotheses contradict each other."""
        self.tried = []
        if self._inside is None:
            return Decision("unknown", "no rational point was found that satisfies the hypotheses")
        if pole := self._pole(statement):
            return pole
        hunt = Hunt(self.hypotheses, self._domain.region, statement)
        for name, look, budget in (
            ("simple and random points", hunt.quick, FIRST_BUDGET),
            ("points at and between roots", hunt.thorough, self._last_budget),
        ):
            self._trying(name)
            if (witness := look()) is not None:
                return self._refuted(statement, witness)
            try:
                self._domain.require_defined(statement, budget)
                theorem, methods = self._domain.prove(statement, budget)
            except NotShown as error:
                missing = error.goal
            else:
                point = dict.fromkeys(variables_of([statement]), Fraction(0)) | self._inside
                require_proof(theorem, statement, self.hypotheses, point)
                return Decision("proved", "; ".join(methods), point, theorem=theorem)
        if missing == statement:
            return Decision("unknown", "neither a proof nor a rational witness was found")
        return Decision(
            "unknown",
            f"it is defined only where {_short(plain(missing))}, which was neither proved nor "
            "refuted at a rational point",
        )

    @cached_property
    def _inside(self) -> Point | None:
        self._trying("finding a point of the domain")
        hunt = Hunt(self.hypotheses, self._domain.region)
        for look, budget in ((hunt.quick, FIRST_BUDGET), (hunt.thorough, self._last_budget // 5)):
            if not self._domain.region.contradiction and (point := look()) is not None:
                return point
            if found := self._domain.contradiction(budget):
                culprits = [plain(h) for h in self.hypotheses if h in found.hypotheses]
                raise InputError(
                    f"the hypotheses are contradictory: no point has {_short(', '.join(culprits))}"
                )
        return None

    def _pole(self, statement: Relation) -> Decision | None:
        """A point where the statement is undefined says more than one where it is just false."""
        self._trying("showing that both sides are defined")
        try:
            self._domain.require_defined(statement, FIRST_BUDGET)
        except NotShown:
            self._trying("looking for a pole")
            sides = statement.left - statement.right
            hunt = Hunt(self.hypotheses, self._domain.region, relate(sides, "=", sides))
            for look in (hunt.quick, hunt.thorough):
                if (point := look()) is not None:
                    return self._refuted(statement, point)
        return None

    def _refuted(self, statement: Relation, point: Point) -> Decision:
        left, _, right = statement
        is_inside = all(holds(hypothesis, point) for hypothesis in self.hypotheses)
        require(is_inside and not holds(statement, point), "the kernel rejects the witness")
        values = evaluate(left, point), evaluate(right, point)
        if None not in values:
            return Decision("refuted", "it is false at the witness", point, values)
        part, op, _ = next(c for c in conditions(left, right) if not holds(c, point))
        cause = "divisor {} is zero" if op == "!=" else "stack {} is not positive"
        reason = f"it is undefined at the witness, where the {cause.format(_short(plain(part)))}"
        return Decision("refuted", reason, point, values)

    def _trying(self, method: str) -> None:
        if method not in self.tried:
            self.tried.append(method)
            self._report(method)


def _short(text: str) -> str:
    return shortened(text, 200)
