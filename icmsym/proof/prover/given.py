"""Reasoning under fixed hypotheses: signs, identities and their side conditions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from icmsym.proof.derived.equations import flip, link
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import unfold
from icmsym.proof.kernel.terms import (
    SIGNS,
    ZERO,
    Operand,
    Relation,
    Term,
    as_term,
)
from icmsym.proof.kernel.theorem import Theorem

from .signs_of_parts import SignsOfParts


class NotShown(Exception):
    """The search gave up. The goal may still be true."""

    def __init__(self, goal: Relation) -> None:
        super().__init__(goal)
        self.goal = goal


class Given:
    """Hypotheses, and lemmas known under them. Every theorem it returns assumes nothing more."""

    def __init__(self, *hypotheses: Relation) -> None:
        self.hypotheses = hypotheses
        self._lemmas = [logic.assume(h) for h in hypotheses]
        self._parent: Given | None = None

    def also(self, *hypotheses: Relation) -> Given:
        narrower = Given(*self.hypotheses, *hypotheses)
        narrower._lemmas = [*self._lemmas, *Given(*hypotheses)._lemmas]
        narrower._parent = self
        return narrower

    def knowing(self, *lemmas: Theorem) -> Given:
        """Each lemma may use the ones before it for its own hypotheses."""
        wiser = self
        for lemma in lemmas:
            settled = wiser.settle(lemma)
            wiser = wiser.also()
            wiser._lemmas.append(settled)
        return wiser

    def use(self, lemma: Theorem, values: Mapping[Term, Operand]) -> Theorem:
        """An instance of a lemma."""
        terms = {name: as_term(value) for name, value in values.items()}
        return self.settle(logic.instantiate(lemma, terms))

    def settle(self, theorem: Theorem) -> Theorem:
        """Prove each hypothesis of the theorem that is not one of ours."""
        open_goals = theorem.hypotheses.difference(self.hypotheses)
        if any(goal[0] is goal[-1] for goal in open_goals):
            for lemma in self._lemmas:
                theorem = logic.side_conditions(lemma, theorem)
            open_goals = theorem.hypotheses.difference(self.hypotheses)
        for goal in filter(_is_out_of_reach, open_goals):
            raise NotShown(goal)
        lemmas = [self.show(goal) for goal in open_goals]
        return logic.discharge(theorem, *lemmas) if lemmas else theorem

    def equal(self, left: Operand, right: Operand, *using: Theorem) -> Theorem:
        """An identity, once the equations in `using` have been applied to both sides."""
        start, end = (self._worked_out(as_term(side), using) for side in (left, right))
        middle = algebra.identity(start.conclusion.right, end.conclusion.right)
        return self.knowing(*using).settle(link(start, middle, flip(end)))

    def show(self, goal: Relation) -> Theorem:
        left, op, right = goal
        if goal in self.hypotheses:
            return logic.assume(goal)
        if op == "=" and not self._signs.linear(left - right):
            return self.settle(algebra.identity(left, right))
        found = self.sign(left if right is ZERO else left - right)
        if found is None or not SIGNS[found.conclusion.op] <= SIGNS[op]:
            raise NotShown(goal)
        return logic.restate(found, goal)

    def sign(self, term: Term) -> Theorem | None:
        """The sharpest comparison with zero that follows from the signs of the term's parts."""
        return self._signs.sign(term)

    def _worked_out(self, term: Term, equations: Sequence[Theorem]) -> Theorem:
        same = logic.rewrite(algebra.identity(term, term), *equations)
        if not equations:
            return same
        rewritten = same.conclusion.right
        return logic.rewrite(link(same, algebra.identity(rewritten, unfold(rewritten))), *equations)

    @cached_property
    def _signs(self) -> SignsOfParts:
        return SignsOfParts(
            self._lemmas, self.settle, self._parent._signs if self._parent else None
        )


def _is_out_of_reach(goal: Relation) -> bool:
    """Only a lemma can say that an atom is defined."""
    return goal.left is goal.right and goal.left.op in ("p", "q", "g")
