"""The integral after every all-in between two players. See proofs/bounds.md."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from flint import arb

from .integration import Case, Integration
from .race import Array, Nodes, all_in_sums


class AllInIntegration(Integration):
    """A case is a player's stack after an all-in, that stack before it, and the opponent's."""

    # A count that is negligible before an all-in need not be so after it.
    follows_all_counts = True

    def _shortest(self) -> int:
        """The fewest chips that anyone who stays in can be left with."""
        return min(high - low for low, high in pairwise(sorted({0, *self.stacks})))

    def _slow_stacks(self) -> list[int]:
        """At worst the largest stack loses all, or, if last place is paid, nearly all."""
        all_paid = len(self.field.prizes) == self.field.players
        return self.stacks[:-1] + ([self._shortest()] if all_paid else [])

    def _sums(self, batches: Iterator[Nodes]) -> dict[Case, float | arb]:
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
        prizes = self._prizes()
        sums = np.zeros(len(cases), prizes.dtype)
        for nodes in batches:
            sums += np.ravel([all_in_sums(*race, prizes, nodes) for race in races])
        found = zip(cases, sums.tolist(), strict=True)
        return {case: value for case, value in found if case[0]}

    def _race_seconds(self) -> float:
        return 3 * len(self.field.counts) * super()._race_seconds()
