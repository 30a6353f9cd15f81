"""Facial reduction: take from each basis what no solution can use, so that rounding has room."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice
from random import Random
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpz_mat
from scipy.linalg import qr

from icmsym.proof.prover.minimiser import Floats
from icmsym.proof.prover.polynomials import degree
from icmsym.proof.prover.roots import univariate

from .semidefinite import Conditions, Solution
from .system import Block, System
from .zeros import LINE, U, Zero, on_line

_MOST_LINES, _MOST_FACES, _MOST_DIRECTIONS = 80, 8, 4
_DEEPEST, _BATCH = 12, 30
_DENOMINATORS, _TOLERANCE = np.arange(1, 2001), 3e-4


class Arc(NamedTuple):
    """A curve through a zero. Each term of the identity vanishes along it to order `depth`."""

    curve: Zero
    orders: list[int]  # of the bounds
    depth: int


def arcs_of(system: System, zeros: list[Zero]) -> list[Arc]:
    """The zeros themselves, and lines through them along each face."""
    arcs = [Arc(z, [int(not z.value(bound)) for bound in system.bounds], 1) for z in zeros]
    random = Random(0)
    rational_first = sorted(zeros, key=lambda zero: degree(zero.minimal))
    lines = (line for zero in rational_first for line in _lines(system, zero, random))
    return [*arcs, *(line for line in islice(lines, _MOST_LINES) if line.depth > 1)]


def along_arcs(block: Block, arcs: list[Arc]) -> Block:
    """Only the combinations that vanish as deeply as each arc demands."""
    demands = {}
    for curve, orders, depth in arcs:
        needed = (depth - sum(orders[i] for i in block.factors) + 1) // 2
        if needed > 0:
            modulus = curve.minimal**needed
            shorter = Zero(tuple(c % modulus for c in curve.coordinates), modulus)
            demands[str(shorter)] = shorter
    # A few at a time, since the first ones may leave little of the basis.
    curves = list(demands.values())
    for start in range(0, len(curves), _BATCH):
        rows: list[list[fmpq]] = []
        for curve in curves[start : start + _BATCH]:
            values = [curve.value(member) for member in block.basis]
            rows += [[value[n,] for value in values] for n in range(degree(curve.minimal))]
        block = _restricted(block, rows)
    return block


def _restricted(block: Block, rows: Sequence[Sequence[fmpq]]) -> Block:
    """The combinations of the basis on which each row vanishes, in small whole numbers."""
    if not any(map(any, rows)):
        return block
    zero = block.weight.context().constant(0)
    members = (
        sum((n * member for n, member in zip(vector, block.basis, strict=True) if n), zero)
        for vector in _kernel(rows)
    )
    return block._replace(basis=list(members))


def on_face(conditions: Conditions, solution: Solution) -> list[Block] | None:
    """Without the directions in which the Gram matrices are singular, if any are rational."""
    blocks = []
    for block, gram, dual, units in zip(
        conditions.blocks, solution.grams, solution.duals, conditions.units, strict=True
    ):
        values, vectors = np.linalg.eigh(gram)
        pressures = np.einsum("ij,ik,kj->j", vectors, dual, vectors)
        kernel = vectors[:, (values < 1e-5) & (values < pressures / 100)].T
        blocks.append(_restricted(block, _rational_rows(kernel / units) if len(kernel) else []))
    return None if blocks == conditions.blocks else blocks


def _rational_rows(kernel: Floats) -> list[list[fmpq]]:
    """Vectors of small fractions that lie in the span of the rows, as far as it can be told."""
    pivots = qr(kernel, mode="r", pivoting=True)[1][: len(kernel)]
    found = []
    for row in np.linalg.solve(kernel[:, pivots], kernel):
        multiples = np.outer(_DENOMINATORS, row)
        errors = abs(multiples - multiples.round()).max(axis=1)
        # Some denominator fits any row. It counts only if chance would hardly fit so well.
        chances = _DENOMINATORS * (2 * errors) ** max((abs(row) > _TOLERANCE).sum() - 1, 1)
        if (
            fits := (errors < np.minimum(_TOLERANCE * _DENOMINATORS, 0.02)) & (chances < 0.02)
        ).any():
            found.append([fmpq(int(n)) for n in multiples[fits.argmax()].round()])
    return found


def _kernel(rows: Sequence[Sequence[fmpq]]) -> list[list[int]]:
    reduced, rank = fmpq_mat([list(row) for row in rows]).rref()
    echelon, size = reduced.tolist()[:rank], len(rows[0])
    pivots = {next(i for i, entry in enumerate(row) if entry): row for row in echelon}
    vectors = [
        fmpq_mat([[-pivots[i][free] if i in pivots else int(i == free) for i in range(size)]])
        for free in range(size)
        if free not in pivots
    ]
    whole = [vector.numer_denom()[0].entries() for vector in vectors]
    return [list(map(int, row)) for row in fmpz_mat(whole).lll().tolist()] if whole else []


def _lines(system: System, zero: Zero, random: Random) -> Iterator[Arc]:
    """A direction has coordinates in the zero's number field, and each of those is a vector."""
    size, order, minimal = system.dimension, degree(zero.minimal), zero.minimal

    def rows(normal: Sequence[fmpq_mpoly], last: int = 0) -> list[list[fmpq]]:
        columns = [entry * U**power % minimal for entry in normal for power in range(order)]
        return [[*(c[n,] for c in columns), fmpq(0 if n else last)] for n in range(order)]

    def gradient(form: fmpq_mpoly) -> list[fmpq_mpoly]:
        return [zero.value(form.derivative(i)) for i in range(size)]

    normals = [*map(gradient, system.equations), zero.coordinates]
    tangent = [row for normal in normals for row in rows(normal)]
    active = [gradient(bound) for bound in system.bounds[:-1] if not zero.value(bound)]
    active = [normal for normal in active if any(normal)]
    faces = (c for n in range(len(active) + 1) for c in combinations(range(len(active)), n))
    point = _at_rest(zero)
    for face in islice(faces, _MOST_FACES):
        for _ in range(_MOST_DIRECTIONS):
            # The last unknown is how fast the line leaves the bounds outside the face.
            leaving = [
                row
                for i, normal in enumerate(active)
                for row in rows(normal, 0 if i in face else -random.randint(1, 9))
            ]
            direction = [0] * (size * order + 1)
            for vector in _kernel([*tangent, *leaving]):
                times = random.randint(1, 30) * (-1 if vector[-1] < 0 else 1)
                direction = [a + times * b for a, b in zip(direction, vector, strict=True)]
            if not any(direction[:-1]):
                break
            line = (
                start + minimal * on_line(direction[i * order : (i + 1) * order])
                for i, start in enumerate(point)
            )
            yield (arc := _arc(system, zero._replace(coordinates=tuple(line))))
            if arc.depth <= 2:
                break


def _at_rest(zero: Zero) -> list[fmpq_mpoly]:
    """The same coordinates, as polynomials whose slopes at the root are 0."""
    minimal = univariate(zero.minimal)
    inverse = on_line(minimal.derivative().xgcd(minimal)[1].coeffs())
    return [c - zero.minimal * (c.derivative(0) * inverse % zero.minimal) for c in zero.coordinates]


def _arc(system: System, line: Zero) -> Arc:
    """The terms that are not negative along a line vanish as deeply as all others do."""

    def lowest(form: fmpq_mpoly) -> tuple[int, fmpq]:
        rest = form.compose(*line.coordinates, ctx=LINE)
        for order in count() if rest else ():
            rest, value = divmod(rest, line.minimal)
            if value:
                return order, value(line.near)
        return _DEEPEST, fmpq()

    bounds = [lowest(bound) for bound in system.bounds]
    others = [*(n for n, value in bounds if value < 0), *(lowest(e)[0] for e in system.equations)]
    return Arc(line, [n for n, _ in bounds], min(others, default=_DEEPEST))
