"""Every vertex of a polytope `{x >= 0 : rows . x <= 1}`, by pivoting on integers.

Ties in the ratio test are broken lexicographically. That is the same as moving the facets a
little, until none is degenerate, so the walk over neighbouring bases reaches every vertex.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import comb, lcm
from typing import NamedTuple


class Vertex(NamedTuple):
    """Bit `i` of `zeros` says that x_i = 0, and bit `j` of `tight` that row j reaches 1."""

    direction: tuple[int, ...]
    zeros: int
    tight: int


class _Tableau(NamedTuple):
    """Columns: the right side, a slack for each row, then x. All are `scale` times their value."""

    rows: list[list[int]]
    basis: tuple[int, ...]
    scale: int

    def leaving_row(self, column: int) -> int:
        first, *others = (i for i, row in enumerate(self.rows) if row[column] > 0)
        for i in others:
            row, least = self.rows[i], self.rows[first]
            for a, b in zip(row, least, strict=True):
                if gap := a * least[column] - b * row[column]:
                    first = i if gap < 0 else first
                    break
        return first

    def pivot(self, at: int, column: int) -> "_Tableau":
        lead = self.rows[at]
        scale, old = lead[column], self.scale

        def cleared(row: list[int]) -> list[int]:
            factor = row[column]
            return [(a * scale - factor * b) // old for a, b in zip(row, lead, strict=True)]

        rows = [row if row is lead else cleared(row) for row in self.rows]
        return _Tableau(rows, (*self.basis[:at], column, *self.basis[at + 1 :]), scale)

    def vertex(self) -> Vertex:
        values = [0] * len(self.rows[0])
        for column, row in zip(self.basis, self.rows, strict=True):
            values[column] = row[0]
        slacks, x = values[1 : len(self.rows) + 1], values[len(self.rows) + 1 :]
        return Vertex(tuple(x), _zero_bits(x), _zero_bits(slacks))


def vertices(
    rows: Sequence[Sequence[Fraction]], count: Callable[[int], None] = lambda _: None
) -> list[Vertex]:
    """All but the origin. The entries must be positive, which bounds the polytope."""
    found: dict[tuple[int, int], Vertex] = {}
    for tableau in _bases(rows):
        vertex = tableau.vertex()
        if any(vertex.direction):
            found[vertex.zeros, vertex.tight] = vertex
            count(len(found))
    return list(found.values())


def most_vertices(dimension: int, facets: int) -> int:
    """The upper bound theorem. It also bounds the number of bases that the walk visits."""
    low, high = dimension // 2, (dimension + 1) // 2
    return comb(facets - high, low) + comb(facets - low - 1, high - 1)


def _bases(rows: Sequence[Sequence[Fraction]]) -> Iterator[_Tableau]:
    tableau = _at_origin(rows)
    seen: set[int] = set()
    waiting: list[tuple[_Tableau, int, int]] = []
    while True:
        yield tableau
        bits = sum(1 << column for column in tableau.basis)
        seen.add(bits)
        for column in range(1, len(tableau.rows[0])):
            if not bits >> column & 1:
                at = tableau.leaving_row(column)
                neighbour = bits ^ 1 << column ^ 1 << tableau.basis[at]
                if neighbour not in seen:
                    seen.add(neighbour)
                    waiting.append((tableau, at, column))
        if not waiting:
            return
        tableau = _Tableau.pivot(*waiting.pop())


def _at_origin(rows: Sequence[Sequence[Fraction]]) -> _Tableau:
    whole = []
    for i, row in enumerate(rows):
        unit = lcm(*(entry.denominator for entry in row))
        slacks = [int(i == j) for j in range(len(rows))]
        whole.append([unit, *slacks, *(int(entry * unit) for entry in row)])
    return _Tableau(whole, tuple(range(1, len(rows) + 1)), 1)


def _zero_bits(values: Sequence[int]) -> int:
    return sum(1 << i for i, value in enumerate(values) if not value)
