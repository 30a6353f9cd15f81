"""The integral after every all-in between two players. See docs/methods/bounds.md."""

from itertools import pairwise

import numpy as np
from flint import arb

from icmsym.poker.icm.budget import OnPartDone

from .integration import Case, Integration
from .quadrature import Batch
from .race import Array, all_in_sums


class AllInIntegration(Integration):
    """A case is a player's stack after an all-in, that stack before it, and the opponent's."""

    def _shortest(self) -> int:
        """The fewest chips that anyone who stays in can be left with."""
        return min(high - low for low, high in pairwise(sorted({0, *self.stacks})))

    def _slow_stacks(self) -> list[int]:
        """At worst the largest stack loses all, or, if last place is paid, nearly all."""
        all_paid = len(self.field.prizes) == self.field.players
        return sorted(self.stacks)[:-1] + [self._shortest()] * all_paid

    def _sums(self, progress: OnPartDone) -> dict[Case, float | arb]:
        total, cases, races = self.field.total, list[Case](), list[tuple[Array, Array]]()
        for opponent in self.field.counts:
            players = self.stacks.copy()
            players.remove(opponent)
            after = []
            for sign in (1, -1):
                own = [stack + sign * min(stack, opponent) for stack in players]
                rest = [stack + opponent - left for stack, left in zip(players, own, strict=True)]
                after.append([self._divided(own, total), self._divided(rest, total)])
                cases += [(left, s, opponent) for s, left in zip(players, own, strict=True)]
            races.append((self._divided(players, total), np.array(after)))
        sums = np.zeros(len(cases), races[0][0].dtype)
        for prizes, times in self._batches(progress):
            sums += np.ravel([all_in_sums(*race, prizes, times) for race in races])
        found = zip(cases, sums.tolist(), strict=True)
        return {case: value for case, value in found if case[0]}

    def _seconds(self, batch: Batch) -> float:
        return 3 * len(self.field.counts) * super()._seconds(batch)
