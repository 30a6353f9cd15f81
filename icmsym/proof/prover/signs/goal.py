"""What each method of the search is given, and how a search gives up."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from icmsym.proof.kernel.terms import SIGNS, ZERO, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem

from .region import Region
from .samples import signs_at_samples


class NotShown(Exception):
    """The search gave up. The goal may still be true."""

    def __init__(self, goal: Relation) -> None:
        super().__init__(goal)
        self.goal = goal


class Prover(Protocol):
    def show(self, term: Term, op: str, region: Region, *, quickly: bool = False) -> Theorem | None:
        """A subgoal. One that is only a guess is tried `quickly`, so that it cannot use up all."""

    def restated(self, term: Term, op: str, region: Region) -> Theorem | None:
        """The goal in hand, in another form."""


@dataclass(frozen=True)
class Goal:
    """Show `term op 0` on the region, wherever the term is defined."""

    term: Term
    op: str
    region: Region

    @property
    def relation(self) -> Relation:
        return relate(self.term, self.op, ZERO)

    @cached_property
    def seen(self) -> set[int]:
        """The signs that the term has at a few points of the region."""
        return signs_at_samples(self.term, self.region)

    @property
    def may_be_equation(self) -> bool:
        """Whether `term = 0` would give the goal, and no sample refutes that."""
        return 0 in SIGNS[self.op] and self.seen <= {0}

    @property
    def inequalities(self) -> list[str]:
        """Those that would give the goal and that no sample refutes."""
        if self.op != "!=":
            return [] if self.op == "=" else [self.op]
        return [op for op, sign in ((">", 1), ("<", -1)) if self.seen <= {sign}]
