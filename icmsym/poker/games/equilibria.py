"""The extreme equilibria of a two-player game, each checked by best response."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import lcm
from operator import and_, mul
from typing import TypeAlias

from icmsym.base.progress import OnProgress

from .vertices import Vertex, vertices

Matrix: TypeAlias = Sequence[Sequence[Fraction]]


@dataclass(frozen=True)
class Equilibrium:
    """The chances of each row and of each column, and what the two players expect."""

    row: tuple[Fraction, ...]
    column: tuple[Fraction, ...]
    values: tuple[Fraction, Fraction]


def extreme_equilibria(
    row: Matrix, column: Matrix, report: OnProgress = lambda *_: None
) -> list[Equilibrium]:
    """Pairs of vertices of the best-response polytopes in which only best responses are played."""
    transposed = list(zip(*column, strict=True))
    xs = vertices(_positive(transposed), lambda n: report(f"Rows: {n:,} vertices", 0, 3))
    ys = vertices(_positive(row), lambda n: report(f"Columns: {n:,} vertices", 1, 3))
    row_player, column_player = _Payoffs(row), _Payoffs(transposed)
    found = []
    for x, y in _complementary(xs, ys, len(row), len(transposed)):
        values = row_player.best_value(x, y), column_player.best_value(y, x)
        found.append(Equilibrium(_chances(x), _chances(y), values))
        report(f"{len(found):,} equilibria", 2, 3)
    return sorted(found, key=lambda e: (e.row, e.column), reverse=True)


def _positive(payoffs: Matrix) -> Matrix:
    """Adding a constant changes no best response."""
    shift = 1 - min(map(min, payoffs)) // 1
    return [[entry + shift for entry in row] for row in payoffs]


def _complementary(
    xs: list[Vertex], ys: list[Vertex], rows: int, columns: int
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each strategy must be unplayed or a best response. Sets of the ys are bits of an integer."""

    def having(flags: list[int], bit: int) -> int:
        return int("".join(str(flag >> bit & 1) for flag in reversed(flags)), 2)

    row_is_best = [having([y.tight for y in ys], i) for i in range(rows)]
    column_is_unplayed = [having([y.zeros for y in ys], j) for j in range(columns)]
    for x in xs:
        needed = [those for i, those in enumerate(row_is_best) if not x.zeros >> i & 1]
        needed += [those for j, those in enumerate(column_is_unplayed) if not x.tight >> j & 1]
        partners = reduce(and_, needed)
        while partners:
            last = partners.bit_length() - 1
            partners ^= 1 << last
            yield x.direction, ys[last].direction


class _Payoffs:
    """One player's payoffs as they were given, with a row for each of that player's strategies."""

    def __init__(self, payoffs: Matrix) -> None:
        self._unit = lcm(*(entry.denominator for row in payoffs for entry in row))
        self._rows = [[int(entry * self._unit) for entry in row] for row in payoffs]

    def best_value(self, own: Sequence[int], other: Sequence[int]) -> Fraction:
        """What the best reply earns. This checks the pivoting, and shares nothing with it."""
        earned: list[int] = [sum(map(mul, row, other)) for row in self._rows]
        best = max(earned)
        if min(own) < 0 or any(n and e != best for n, e in zip(own, earned, strict=True)):
            raise ArithmeticError("a computed equilibrium is no best response: this is a bug")
        return Fraction(best, self._unit * sum(other))


def _chances(direction: Sequence[int]) -> tuple[Fraction, ...]:
    total = sum(direction)
    return tuple(Fraction(part, total) for part in direction)
