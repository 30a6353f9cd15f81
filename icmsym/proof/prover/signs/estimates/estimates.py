"""From a guess that the floats accept to a theorem: what it assumes is proved in turn."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, tee
from typing import TypeAlias

import numpy as np

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import KernelError, Relation, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import length
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.prover.signs.region import Region

from .cloud import Cloud
from .holder import by_holder
from .summands import Guess, summands
from .tangents import RATIONAL_SCALES, ROOT_SCALES, by_tangents

Known: TypeAlias = tuple[Relation, ...]
Show: TypeAlias = Callable[[Known, Relation, int], tuple[Theorem, list[str]]]
_FEWEST_POINTS, _EASY, _GOALS_OF_A_GUESS, _MOST_GUESSES = 30, 20, 150, 8


class Estimates:
    """For one inequality. `show` proves a goal in other ways, within a budget."""

    def __init__(self, known: Known, region: Region, goal: Relation, show: Show) -> None:
        self._known, self._goal, self._show = known, goal, show
        self._guesses = self._guessed(region)

    def prove(self, budget: int, trying: Callable[[str], None]) -> tuple[Theorem, list[str]] | None:
        self._guesses, guesses = tee(self._guesses)  # A later round starts over, with more budget.
        with np.errstate(all="ignore"):
            for name, theorem in islice(guesses, min(budget // _GOALS_OF_A_GUESS, _MOST_GUESSES)):
                trying(name)
                methods = [name]
                with suppress(NotShown):
                    stated = logic.restate(theorem, self._goal)
                    proof = self._settled(stated, self._known, budget, methods)
                    return proof, [*dict.fromkeys(methods)]
        return None

    def _guessed(self, region: Region) -> Iterator[Guess]:
        """The best of each method, then the second best, and so on."""
        left, op, right = self._goal
        gap, op = (left - right, op) if op[0] == ">" else (right - left, f">{op[1:]}")
        parts = list(summands(gap))
        cloud = Cloud(self._known, region, [part.term for part in parts])
        if len(cloud.points) < _FEWEST_POINTS:
            return
        searches = deque([
            by_tangents(gap, op, parts, cloud, RATIONAL_SCALES),
            by_holder(gap, op, parts, cloud),
            by_tangents(gap, op, parts, cloud, ROOT_SCALES),
        ])  # fmt: skip
        seen = set()
        while searches:
            search = searches.popleft()
            with suppress(KernelError):  # A divisor of the guess is zero everywhere.
                if found := next((g for g in search if g.theorem.hypotheses not in seen), None):
                    seen.add(found.theorem.hypotheses)
                    searches.append(search)
                    yield found

    def _settled(self, theorem: Theorem, known: Known, budget: int, methods: list[str]) -> Theorem:
        """Where a divisor that the guess brought in can be zero, that is a case of its own."""
        for goal in sorted(theorem.hypotheses.difference(known), key=_rank):
            lemma = self._easily(known, goal)
            if lemma is None and goal.op == ">":
                denial = relate(goal.left, "<=", goal.right)
                if there := self._easily((*known, denial), self._goal):
                    elsewhere = self._settled(theorem, (*known, goal), budget, methods)
                    both = logic.cases(goal.left, goal.right, there, there, elsewhere)
                    return self._settled(both, known, budget, methods)
            if lemma is None:
                lemma, used = self._show(known, goal, budget)
                methods += used
            theorem = logic.discharge(theorem, lemma)
        return theorem

    def _easily(self, known: Known, goal: Relation) -> Theorem | None:
        # What ties a summand's variables to the others seldom matters, and slows the search.
        free = goal.left.free | goal.right.free
        own = tuple(h for h in known if (h.left - h.right).free <= free)
        for assumed in dict.fromkeys([own, known]):
            with suppress(NotShown):
                return self._show(assumed, goal, _EASY)[0]
        return None


def _rank(goal: Relation) -> tuple[int, bool, str]:
    return length(goal.left), goal.op != ">", repr(goal)
