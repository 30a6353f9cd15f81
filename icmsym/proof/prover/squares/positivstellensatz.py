"""Positivstellensatz identities of rising degree, each solved, reduced to its face, and retried."""

from collections.abc import Iterator
from typing import NamedTuple

from icmsym.proof.prover.polynomials import degree

from .blocks import TooLarge, blocks_of, multiples_of
from .effort import Effort
from .faces import Arc, along_arcs, arcs_of, on_face
from .rounding import rounded
from .semidefinite import Conditions
from .system import Block, Multiple, Refutation, System
from .zeros import zeros_of

_MOST_SOLUTIONS = 6
_FEW_STARTS, _MANY_STARTS, _WORK_OF_A_START = 10, 50, 12
_ROOM, _NO_ROOM = 1e-8, -1e-5  # Between these margins the solutions may lie on a face.


class _Level(NamedTuple):
    """The identity's degree, and how many hypotheses other than slacks one product may have."""

    total: int
    most_factors: int


def refutations(system: System, effort: Effort) -> Iterator[Refutation]:
    """As many as the effort pays for."""
    search: _Search = effort.memory.setdefault(system.key, _Search(system))
    try:
        for level in _levels(system, effort.extra_degree):
            if level not in search.outcomes:
                search.outcomes[level] = search.attempt(level, effort)
            if found := search.outcomes[level]:
                yield found
    except TooLarge:
        return


class _Search:
    """What is known of one system."""

    def __init__(self, system: System) -> None:
        self.outcomes: dict[_Level, Refutation | None] = {}
        self._system = system
        self._arcs: list[Arc] | None = []  # None once a point seems to satisfy the system
        self._starts = 0

    def attempt(self, level: _Level, effort: Effort) -> Refutation | None:
        """Raises TooLarge if a greater effort might do."""
        if self._arcs is None:
            return None
        listed = blocks_of(self._system, *level)
        if not self._uses_denial(listed):
            return None
        if not effort.affords(_work(listed) // 3):
            raise TooLarge
        self._find_zeros(_FEW_STARTS, effort)
        multiples = multiples_of(self._system, level.total)
        blocks = listed
        for _ in range(_MOST_SOLUTIONS):
            if self._arcs is None:
                break
            if blocks is listed:
                blocks = [along_arcs(block, self._arcs) for block in listed]
            if (conditions := self._conditions(blocks, multiples)) is None:
                break
            if not effort.affords(work := _work(conditions.blocks)):
                raise TooLarge
            effort.left -= work
            solution = conditions.solve()
            if solution.margin > _ROOM and (found := rounded(conditions, solution)):
                return found
            if solution.margin < _NO_ROOM:
                break
            if smaller := on_face(conditions, solution):
                blocks = smaller
            elif self._find_zeros(_MANY_STARTS, effort):
                blocks = listed
            else:
                break
        return None

    def _find_zeros(self, starts: int, effort: Effort) -> bool:
        """Whether there is news."""
        if starts <= self._starts or self._arcs is None:
            return False
        effort.left -= starts * _WORK_OF_A_START
        self._starts, before = starts, len(self._arcs)
        zeros = zeros_of(self._system, starts)
        self._arcs = None if zeros is None else arcs_of(self._system, zeros)
        return self._arcs is None or len(self._arcs) > before

    def _conditions(self, blocks: list[Block], multiples: list[Multiple]) -> Conditions | None:
        while self._uses_denial(blocks := [block for block in blocks if block.basis]):
            conditions = Conditions(self._system, blocks, multiples)
            if (blocks := conditions.usable_blocks()) == conditions.blocks:
                return conditions
        return None

    def _uses_denial(self, blocks: list[Block]) -> bool:
        return any(len(self._system.bounds) - 1 in block.factors for block in blocks)


def _levels(system: System, extra: int) -> Iterator[_Level]:
    highest = max(map(degree, [*system.bounds, *system.equations])) + extra
    others = sorted(map(degree, system.bounds[system.slacks : -1]))
    for total in range(degree(system.bounds[-1]), highest + 1):
        yield _Level(total, 1)
        for count in (2, 3):
            if len(others) >= count and sum(others[:count]) <= total:
                yield _Level(total, count)


def _work(blocks: list[Block]) -> int:
    """Clarabel factors a dense matrix for each block, with a row for each of its unknowns."""
    unknowns = [len(block.basis) * (len(block.basis) + 1) // 2 for block in blocks]
    return 20 + len(blocks) + sum(n // 4 + n**2 // 600 + n**3 // 2_000_000 for n in unknowns)
