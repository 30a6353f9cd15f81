"""How much the search for sums of squares may do. Work is counted, and never timed."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

Memory: TypeAlias = dict[Hashable, Any]


@dataclass
class Effort:
    """A unit of work is about a millisecond, and no one program may take more than `largest`.

    The `memory` passes from one round of the schedule to the next, so nothing is done twice.
    """

    left: int
    largest: int
    extra_degree: int
    memory: Memory

    @classmethod
    def of(cls, budget: int, memory: Memory) -> Self:
        """To match a search that may take up `budget` goals."""
        return cls(10 * budget, budget, 2 if budget < 1000 else 4, memory)

    def affords(self, work: int) -> bool:
        return work <= min(self.largest, self.left)
