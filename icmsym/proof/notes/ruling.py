"""What checking a result or a step found."""

from dataclasses import dataclass, field
from fractions import Fraction

from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import Relation
from icmsym.proof.kernel.theorem import Theorem

NOTHING_FOUND = "neither a proof nor a witness was found"


@dataclass(frozen=True)
class Ruling:
    """`point` is the witness, or for a proof a point that satisfies the hypotheses.

    Unless it is proved, `goal` is what was refuted or is left, under the hypotheses `given`.
    `reasons` says, by line, how each step was shown, and `steps` has their theorems. If it is
    unknown, `passed` has the lines that were shown, and `advice` what may help with `goal`.
    """

    verdict: str
    reason: str
    line: int = 0
    point: Point = field(default_factory=dict)
    theorem: Theorem | None = None
    goal: Relation | None = None
    given: tuple[Relation, ...] = ()
    values: tuple[Fraction | Root | None, Fraction | Root | None] | None = None
    tried: tuple[str, ...] = ()
    reasons: dict[int, str] = field(default_factory=dict)
    is_replayed: bool = False
    steps: dict[int, list[Theorem]] = field(default_factory=dict)
    passed: tuple[int, ...] = ()
    advice: tuple[str, ...] = ()


class NotProved(Exception):
    def __init__(self, ruling: Ruling) -> None:
        super().__init__(ruling.reason)
        self.ruling = ruling
