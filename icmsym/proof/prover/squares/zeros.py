"""Exact points where an inequality is tight. Every square of a proof must vanish there."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice, product
from math import gcd
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz_mat

from icmsym.base.exact import as_fmpq
from icmsym.proof.prover.minimiser import Floats, local_minimum
from icmsym.proof.prover.polynomials import exponents_of

from .system import System

LINE = fmpq_mpoly_ctx.get(("u",), "lex")
[U] = LINE.gens()
_ORIGIN = fmpq()
_GRID, _MOST_ZEROS = 4000, 60
_BITS, _HIGHEST_DEGREE = 400, 6


class Zero(NamedTuple):
    """The coordinates are polynomials in a root of `minimal`, which is u for a rational point.

    That root is `near` this fraction.
    """

    coordinates: tuple[fmpq_mpoly, ...]
    minimal: fmpq_mpoly
    near: fmpq = _ORIGIN

    def value(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        return polynomial.compose(*self.coordinates, ctx=LINE) % self.minimal


def zeros_of(system: System, starts: int) -> list[Zero] | None:
    """Points that satisfy the system once no bound is strict. None if one satisfies it as it is."""
    equations = len(system.equations)
    values = _evaluator([system.bounds[-1], *system.equations, *system.bounds[:-1]])

    def error(points: Floats) -> Floats:
        table = values(points)
        table[:, 1 : 1 + equations] = -abs(table[:, 1 : 1 + equations])
        return np.asarray(-table.min(axis=1))

    def on_sphere(points: Floats) -> Floats:
        table = values(points)
        return np.column_stack([-table[:, 0], (points**2).sum(axis=1) - 1, table[:, 1:]])

    grid = _grid(system)
    grid = grid[error(grid) < 1e-12][:_MOST_ZEROS]
    found = [zero for point in grid if (zero := _rational(system, point))]
    seen = [point / abs(point).max() for point in grid]
    random = np.random.default_rng(0)
    for _ in range(starts):
        start = random.normal(size=system.dimension) * random.lognormal(0, 0.7, system.dimension)
        start[: system.slacks] = abs(start[: system.slacks])
        point = local_minimum(on_sphere, start / np.linalg.norm(start), equations + 1)
        point = point / (abs(point).max() or 1)
        if not (point.any() and error(point[None])[0] < 1e-9):
            continue
        sizes = np.roll(np.delete(values(point[None])[0], range(1, 1 + equations)), -1)
        if sizes[[*system.strict, -1]].min() > 1e-4:
            return None
        if all(abs(point - other).max() > 1e-4 for other in seen):
            seen += [point[list(s.coordinates)] for s in system.symmetries]
            if zero := _rational(system, point) or _algebraic(system, point, sizes):
                found.append(zero)
    images = (
        zero._replace(coordinates=tuple(zero.coordinates[i] for i in symmetry.coordinates))
        for zero in found
        for symmetry in system.symmetries
    )
    return list({str(zero[:2]): zero for zero in images}.values())


def _evaluator(forms: Sequence[fmpq_mpoly]) -> Callable[[Floats], Floats]:
    """The first is divided by the size of its terms, or a corner where all vanish would attract."""
    exponents = np.array([e for form in forms for e in exponents_of(form)])
    weights = np.array([float(value) for form in forms for value in form.coeffs()])
    starts = np.cumsum([0, *map(len, forms[:-1])])
    columns, powers = np.arange(exponents.shape[1]), np.arange(exponents.max() + 1)

    def values(points: Floats) -> Floats:
        terms = (points[:, :, None] ** powers)[:, columns, exponents].prod(axis=2) * weights
        table = np.add.reduceat(terms, starts, axis=1)
        table[:, 0] /= np.sqrt((terms[:, : len(forms[0])] ** 2).sum(axis=1) + 1e-16)
        return table

    return values


def _grid(system: System) -> Floats:
    """Small whole coordinates, smallest first."""
    points: list[tuple[int, ...]] = []
    for size in range(1, 7):
        ranges = [range(-size * (i >= system.slacks), size + 1) for i in range(system.dimension)]
        larger = list(islice(product(*ranges), _GRID))
        if points and len(larger) == _GRID:
            break
        points += [p for p in larger if max(map(abs, p)) == size and gcd(*p) == 1]
    return np.array(points, dtype=float)


def _rational(system: System, point: Floats) -> Zero | None:
    ratios = [Fraction(value) for value in point / abs(point).max()]
    for size in (1, 2, 6, 20, 100, 1000):
        near = [as_fmpq(ratio.limit_denominator(size)) for ratio in ratios]
        if (
            all(abs(float(a) - b) < 0.02 for a, b in zip(near, ratios, strict=True))
            and all(bound(*near) >= 0 for bound in system.bounds)
            and not any(equation(*near) for equation in system.equations)
        ):
            return Zero(tuple(map(LINE.constant, near)), U)
    return None


def _algebraic(system: System, point: Floats, sizes: Floats) -> Zero | None:
    """Refine the point to many digits, and recognise its coordinates in one number field."""
    active = [b for b, size in zip(system.bounds[:-1], sizes, strict=False) if size < 1e-7]
    # Where the goal is very flat, a coordinate that is zero ends only near zero.
    small = [gen for gen, x in zip(system.context.gens(), point, strict=True) if abs(x) < 3e-3]
    tight = [*system.equations, *active, *(gen for gen in small if gen not in active)]
    if (precise := _refined(system.bounds[-1], tight, point)) is None:
        return None
    generator = sum((value * (i * i + 1) for i, value in enumerate(precise)), fmpq())
    for order in range(1, _HIGHEST_DEGREE + 1):
        powers = [generator**n for n in range(order + 1)]
        if not (minimal := _relation(powers)):
            continue
        relations = [_relation([*powers[:-1], value]) for value in precise]
        if not all(relation and relation[-1] for relation in relations):
            return None
        coordinates = tuple(-on_line(r[:-1]) / r[-1] for r in relations)
        zero = Zero(coordinates, on_line(minimal), generator)
        return None if any(map(zero.value, [system.bounds[-1], *tight])) else zero
    return None


def _refined(goal: fmpq_mpoly, tight: list[fmpq_mpoly], point: Floats) -> list[fmpq] | None:
    """Newton's method on Lagrange's conditions, with exact residuals and steps in floats."""
    size, fixed = len(point), int(abs(point).argmax())
    gens = fmpq_mpoly_ctx.get(("v", size + len(tight)), "lex").gens()
    lagrangian = goal.compose(*gens[:size])
    for form, multiplier in zip(tight, gens[size:], strict=True):
        lagrangian += multiplier * form.compose(*gens[:size])
    moving = [i for i in range(len(gens)) if i != fixed]
    conditions = [lagrangian.derivative(i) for i in moving]
    slopes = [[condition.derivative(i) for i in moving] for condition in conditions]
    at = [as_fmpq(Fraction(value)) for value in [*point, *[0] * len(tight)]]
    for step in range(_BITS // 20 if moving else 0):
        residuals = [condition(*at) for condition in conditions]
        if (largest := max(map(abs, residuals))) < fmpq(1, 2**_BITS):
            return at[:size]
        if step > 4 and largest > fmpq(1, 2 ** (10 * step)):
            break
        if step < 6:
            jacobian = np.array([[float(slope(*at)) for slope in row] for row in slopes])
        moves = np.linalg.lstsq(jacobian, [float(r / largest) for r in residuals], rcond=1e-10)[0]
        for i, move in zip(moving, moves, strict=True):
            exact = at[i] - largest * as_fmpq(Fraction(move))
            at[i] = fmpq((exact * 2 ** (_BITS + 30)).floor(), 2 ** (_BITS + 30))
    return None


def _relation(values: list[fmpq]) -> list[int]:
    """Small whole weights with which the values add up to zero, if there are any."""
    scale = 2 ** (_BITS * 2 // 3)
    rows = [
        [*(int(i == j) for j in range(len(values))), (value * scale).floor()]
        for i, value in enumerate(values)
    ]
    weights = [int(weight) for weight in fmpz_mat(rows).lll().tolist()[0][:-1]]
    total = sum((weight * value for weight, value in zip(weights, values, strict=True)), fmpq())
    return weights if abs(total) * scale * 2 ** (_BITS // 8) < 1 else []


def on_line(coefficients: Sequence[int | fmpq]) -> fmpq_mpoly:
    return LINE.from_dict({(n,): value for n, value in enumerate(coefficients)})
