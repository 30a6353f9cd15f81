"""Points of the domain in floating point, at which a guess is tried before any proof of it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np

from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.formulas import SIDES
from icmsym.proof.prover.minimiser import Floats, in_floats, local_minimum
from icmsym.proof.prover.program import Program, as_float
from icmsym.proof.prover.signs.region import Region
from icmsym.proof.prover.signs.samples import SMALL, UNEVEN, samples

from .summands import is_algebraic

TOLERANCE = 1e-9
_DRAWN, _NEAR, _NEWTON_STEPS, _MOST_CENTRES = 150, 40, 40, 3
_SPREADS = (0.03, 0.2, 0.7)


class Cloud:
    """The parts should have a positive sum. The `centres` are simple points where it is low."""

    def __init__(
        self, hypotheses: Sequence[Relation], region: Region, parts: Sequence[Term]
    ) -> None:
        hypotheses = list(filter(is_algebraic, hypotheses))
        self.variables = variables_of([*hypotheses, *(part > 0 for part in parts)])
        self._parts = parts
        self._equations = [left - right for left, op, right in hypotheses if op == "="]
        self._bounds = [SIDES[op] * (a - b) for a, op, b in hypotheses if op in SIDES]
        self._curved = [
            border
            for border, op, _ in (fact.conclusion for fact in region.curved)
            if op in SIDES and border.free.issubset(self.variables)
        ]

        def drawn(sizes: Sequence[int | Fraction], count: int) -> Floats:
            points = islice(samples(region, self.variables, sizes, Random(0)), count)
            return np.array([[as_float(value) for value in point.values()] for point in points])

        even = self._inside(np.vstack([np.ones(len(self.variables)), drawn([1], 10)]))
        simple = self._inside(drawn(SMALL, _DRAWN))
        self.centres = self._centres(np.vstack([even, simple]))
        noise = np.random.default_rng(0).normal(size=(_NEAR, len(self.variables)))
        near = [centre * np.exp(spread * noise) for centre in self.centres for spread in _SPREADS]
        self.points = np.vstack([simple, self._inside(np.vstack([*near, drawn(UNEVEN, _DRAWN)]))])

    def values(self, terms: Sequence[Term], points: Floats | None = None) -> Floats:
        """A row for each term."""
        at = self.points if points is None else points
        return in_floats(Program(terms), self.variables, at).T

    def turns(self, terms: Sequence[Term]) -> list[tuple[int, int]]:
        """For each term, the first that becomes it as the variables turn, and by how far."""
        count = len(self.variables)
        shifted = [self.values(terms, np.roll(self.points[-9:], -n, axis=1)) for n in range(count)]
        return [
            next(
                (first, turn)
                for first in range(len(terms))
                for turn in range(count)
                if np.allclose(shifted[turn][first], row, TOLERANCE, 0, equal_nan=True)
            )
            for row in shifted[0]
        ]

    def _margins(self, points: Floats) -> Floats:
        parts = self.values(self._parts, points)
        return np.asarray(parts.sum(axis=0) / (abs(parts).sum(axis=0) + 1e-300))

    def _centres(self, points: Floats) -> list[Floats]:
        inner = points[points.all(axis=1)]
        if not len(inner):
            return []
        lowest = inner[self._margins(inner).round(12).argmin()]
        found = [lowest, inner[0]]
        if self._margins(lowest[None])[0] > TOLERANCE:
            others = Program([*self._equations, *self._bounds])

            def table(at: Floats) -> Floats:
                return np.column_stack([self._margins(at), in_floats(others, self.variables, at)])

            least = np.nan_to_num(local_minimum(table, lowest, len(self._equations)))
            # Where nothing fixes the scale, only the ratios can be simple.
            for point in (least, least / (abs(least).max() or 1)):
                simple = np.array([[float(Fraction(x).limit_denominator(100)) for x in point]])
                found += [p for p in self._inside(simple) if p.all()]
        found.sort(key=lambda point: self._margins(point[None])[0].round(12))
        return list({str(point.round(9)): point for point in found}.values())[:_MOST_CENTRES]

    def _inside(self, points: Floats) -> Floats:
        """Moved onto the equations, and again onto each curved border, where goals are tight."""
        borders = [[*self._equations, border] for border in self._curved[:2]]
        points = np.vstack([self._onto(points, terms) for terms in [*borders, self._equations]])
        is_inside = np.isfinite(self.values(self._parts, points)).all(axis=0)
        is_inside &= (abs(self.values(self._equations, points)) < 1e-12).all(axis=0)
        is_inside &= (self.values(self._bounds, points) > -1e-13).all(axis=0)
        return np.asarray(points[is_inside])

    def _onto(self, points: Floats, equations: Sequence[Term]) -> Floats:
        """By Newton's method on the logarithms, so that each coordinate keeps its sign."""
        program, count = Program(equations), len(self.variables)
        nudges = 1 + 1e-20j * np.eye(count)
        for _ in range(_NEWTON_STEPS if equations and len(points) else 0):
            nudged = (points[:, None] * nudges).reshape(-1, count)
            table = in_floats(program, self.variables, nudged).reshape(len(points), count, -1)
            table[~(abs(table) < 1e100)] = 0
            steps = np.einsum("pev,pe->pv", np.linalg.pinv(table.imag * 1e20), table.real[:, 0])
            largest = abs(steps).max(axis=1, keepdims=True)
            points = points * np.exp(-steps / np.maximum(largest, 1))
            if largest.max() < 1e-13:
                break
        return points
