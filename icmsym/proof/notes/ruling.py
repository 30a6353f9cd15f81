"""What checking a result or a step found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.kernel.theorem import Theorem

from .structure import Result

NOTHING_FOUND = "neither a proof nor a witness was found"


class Shown(NamedTuple):
    """A step of a proof. In an induction, `part` is "base" or "step"."""

    line: int
    part: str
    theorem: Theorem
    reason: str


@dataclass(frozen=True)
class Ruling:
    """`point` is the witness, or for a proof a point that satisfies the hypotheses.

    Unless it is proved, `goal` is what was refuted or is left, under the hypotheses `given`.
    `reasons` says, by line, how each step was shown, and `steps` has their theorems. If it is
    unknown, `passed` has the lines that were shown, and `advice` what may help with `goal`.
    `named` has the results that steps may cite, and `induction` what its base and step are about.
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
    steps: Sequence[Shown] = ()
    named: Mapping[Theorem, Result] = field(default_factory=dict, repr=False)
    induction: Sequence[Term] = ()
    passed: tuple[int, ...] = ()
    advice: tuple[str, ...] = ()


class NotProved(Exception):
    def __init__(self, ruling: Ruling) -> None:
        super().__init__(ruling.reason)
        self.ruling = ruling
