"""From a solution in floating point to an identity in fractions."""

from fractions import Fraction
from math import floor, log2

import numpy as np
from flint import fmpq, fmpq_mat
from scipy.linalg import qr

from icmsym.base.exact import as_fmpq

from .semidefinite import Conditions, Solution
from .system import Refutation, Square


def rounded(conditions: Conditions, solution: Solution) -> Refutation | None:
    """Round most unknowns, as coarsely as the margin allows, and solve exactly for the others."""
    rows = conditions.independent_rows
    pivots = qr(conditions.matrix[rows].toarray(), mode="r", pivoting=True)[1][: len(rows)].tolist()
    square = fmpq_mat([[conditions.columns[c].get(row, 0) for c in pivots] for row in rows])
    for step in solution.margin * np.array([1 / 4, 1 / 64, 1 / 4096]):
        values = [
            _multiple(unknown * scale, step * scale)
            for unknown, scale in zip(solution.unknowns, conditions.scales, strict=True)
        ]
        missed = _residuals(conditions, values)
        try:
            moves = square.solve(fmpq_mat([[missed.get(row, 0)] for row in rows])).entries()
        except ZeroDivisionError:
            return None
        for column, move in zip(pivots, moves, strict=True):
            values[column] -= move
        if any(_residuals(conditions, values).values()):
            return None
        if found := _refutation(conditions, values, solution.margin):
            return found
    return None


def _multiple(value: float, step: float) -> fmpq:
    """The nearest multiple of a power of two that is at most the step."""
    unit = Fraction(2) ** floor(log2(step))
    return as_fmpq(unit) * round(value / float(unit))


def _residuals(conditions: Conditions, values: list[fmpq]) -> dict[int, fmpq]:
    totals: dict[int, fmpq] = {}
    for column, value in zip(conditions.columns, values, strict=True):
        for row, entry in column.items() if value else ():
            totals[row] = totals.get(row, 0) + entry * value
    return totals


def _refutation(conditions: Conditions, values: list[fmpq], margin: float) -> Refutation | None:
    system = conditions.system
    grams = [[[fmpq()] * len(block.basis) for _ in block.basis] for block in conditions.blocks]
    for (b, i, j), value in zip(conditions.entries, values, strict=False):
        grams[b][i][j] = value
    squares = []
    for block, gram, units in zip(conditions.blocks, grams, conditions.units, strict=True):
        # With each member's own square set apart, the identity shows that each member vanishes.
        apart = []
        for i, unit in enumerate(units if system.strict.issuperset(block.factors) else ()):
            apart.append(Square(_multiple(*[margin * unit**2 / 4] * 2), {i: fmpq(1)}))
            gram[i][i] -= apart[-1].times
        if (others := _completed_squares(gram)) is None:
            return None
        squares.append((block, [*apart, *others]))
    cofactors = [system.context.constant(0) for _ in system.equations]
    coefficients = values[len(conditions.entries) :]
    for (i, monomial), value in zip(conditions.multiples, coefficients, strict=True):
        cofactors[i] += value * monomial
    return Refutation(squares, cofactors)


def _completed_squares(gram: list[list[fmpq]]) -> list[Square] | None:
    """The LDL factorisation from the upper triangle, if the matrix is positive definite."""
    squares = []
    for i, row in enumerate(gram):
        if row[i] <= 0:
            return None
        combination = {j: row[j] / row[i] for j in range(i, len(gram)) if row[j]}
        for j, ratio in list(combination.items())[1:]:
            for k in range(j, len(gram)):
                gram[j][k] -= ratio * row[k]
        squares.append(Square(row[i], combination))
    return squares
