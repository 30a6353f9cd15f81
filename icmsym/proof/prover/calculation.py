"""A chain of steps. The terms that are printed are the terms that the kernel checked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from icmsym.proof.derived.equations import link
from icmsym.proof.kernel.terms import KernelError, Operand, Term, as_term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Math
from icmsym.render.blocks import Step, Steps

from .given import Given


class Link(NamedTuple):
    theorem: Theorem
    reason: str


@dataclass(frozen=True)
class Calculation:
    given: Given
    start: Term
    steps: tuple[Link, ...] = ()

    @property
    def end(self) -> Term:
        return self.steps[-1].theorem.conclusion.right if self.steps else self.start

    @property
    def theorem(self) -> Theorem:
        """How the first term compares with the last."""
        return link(*(step.theorem for step in self.steps))

    def written(self) -> Steps:
        ends = ((theorem.conclusion, reason) for theorem, reason in self.steps)
        return Steps(Math(self.start), [Step(end.op, Math(end.right), why) for end, why in ends])

    def then(self, theorem: Theorem, by: str) -> Calculation:
        if theorem.conclusion.left is not self.end:
            raise KernelError(f'the step "{by}" does not start where the last one ended')
        step = Link(self.given.settle(theorem), by)
        return Calculation(self.given, self.start, (*self.steps, step))

    def equals(self, term: Operand, *using: Theorem, by: str) -> Calculation:
        return self.then(self.given.equal(self.end, term, *using), by)

    def compares(self, op: str, term: Operand, *, by: str) -> Calculation:
        return self.then(self.given.show(relate(self.end, op, term)), by)


def calc(start: Operand, given: Given) -> Calculation:
    return Calculation(given, as_term(start))
