"""The search for a simple point that satisfies the hypotheses and breaks a relation."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, islice
from math import lcm
from random import Random

from flint import fmpq

from icmsym.base.exact import as_fraction
from icmsym.proof.kernel.definitions import unfold
from icmsym.proof.kernel.terms import Relation, substitute
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.program import Check, Point, Program
from icmsym.proof.prover.roots import complexity, simplest_between
from icmsym.proof.prover.signs.cuts import towards_simplex
from icmsym.proof.prover.signs.facts import supposing, term_of
from icmsym.proof.prover.signs.region import Region
from icmsym.proof.prover.signs.samples import EXTREME, SMALL, UNEVEN, Sampler, samples

from .grid import SIMPLE, simple_points
from .slices import slice_points

_OPERATIONS = 150_000  # for one kind of point, so that a long statement is tried at fewer


class Hunt:
    """Without a relation to break, any point of the domain will do."""

    def __init__(
        self, hypotheses: Sequence[Relation], region: Region, broken: Relation | None = None
    ) -> None:
        self._hypotheses, self._region = hypotheses, region
        targets = [] if broken is None else [broken]
        self._op = "" if broken is None else broken.op
        self._variables = variables_of([*hypotheses, *targets])
        self._inside, self._holds = Check(*hypotheses), Check(*targets) if targets else None
        checks = [self._inside, *filter(None, [self._holds])]
        # A variable that an equation fixes follows the others wherever they move.
        self._solved = {term_of(e): e.conclusion.right for e in region.solved}
        self._solutions = Program(list(self._solved.values()))
        self._free = [variable for variable in self._variables if variable not in self._solved]
        borders = (border for check in checks for border in check.borders)
        self._borders = [substitute(unfold(border), self._solved) for border in borders]
        cost = sum(len(check.program) for check in checks)
        self._tries = max(3, min(_OPERATIONS // (cost + 1), 300))
        self._random = Random(0)

    def quick(self) -> Point | None:
        """Among simple points, random points, and lines through one of them."""
        drawn = [self._drawn(sizes, self._tries // 4 + 1) for sizes in (SMALL, UNEVEN, EXTREME)]
        on_free = [h for h in self._hypotheses if self._solved.keys().isdisjoint(variables_of([h]))]
        grid = simple_points(on_free, self._free, 10 * self._tries)
        return self._first(chain(islice(grid, self._tries), *drawn, self._slices(1, 1)))

    def thorough(self) -> Point | None:
        """Among more random points, then downhill, then in lines, planes and the whole space."""
        drawn = [self._drawn(sizes, 4 * self._tries) for sizes in (SMALL, UNEVEN, EXTREME)]
        slices = [self._slices(1, 6), self._slices(2, 2)]
        if 2 < len(self._free) <= 6 and self._tries > 100:
            slices.append(self._slices(len(self._free), 1))
        descents = islice(self._descents(), 4 * self._tries)
        return self._first(chain(*drawn, descents, *slices))

    def _is_wanted(self, point: Point) -> bool:
        return self._inside(point) and not (self._holds and self._holds(point))

    def _completed(self, point: Point) -> Point:
        values = map(as_fraction, self._solutions.values(point) or ())
        return point | dict(zip(self._solved, values, strict=True))

    def _first(self, points: Iterator[Point]) -> Point | None:
        found = next(filter(self._is_wanted, map(self._completed, points)), None)
        return None if found is None else self._simplified(found)

    def _drawn(self, sizes: Sequence[int | Fraction], count: int) -> Iterator[Point]:
        # Cutting out a cell costs a linear program for each facet and each cut.
        excess = len(self._region.chart.circuits)
        cells = max(1, min(count, 12, 24 // excess)) if excess else 1
        for _ in range(cells):
            points = samples(self._cell(), self._variables, sizes, self._random)
            yield from islice(points, count // cells)

    def _descents(self) -> Iterator[Point]:
        def margin(point: Point) -> fmpq | None:
            values = self._holds and self._inside(point) and self._holds.program.values(point)
            return side * values[-1] if values else None

        side = {">": 1, ">=": 1, "<": -1, "<=": -1}.get(self._op, 0)
        for _ in range(4 if side else 0):
            yield from Sampler(self._cell(), self._variables).descent(margin, self._random)

    def _cell(self) -> Region:
        """A random part of the region that its chart covers exactly."""
        cell = self._region
        for _ in range(100):
            if (cut := towards_simplex(cell)) is None:
                break
            parts = (cell.adding(supposing(cut.term, op)) for op in self._shuffled(cut.ops))
            cell = next((part for part in parts if not part.contradiction), cell)
        return cell

    def _shuffled(self, ops: Sequence[str]) -> list[str]:
        return self._random.sample(ops, len(ops))

    def _slices(self, dimension: int, bases: int) -> Iterator[Point]:
        choices = list(islice(combinations(self._free, dimension), self._tries // 3))
        for base in self._drawn(SMALL, 1 if dimension == len(self._free) else bases):
            for free in choices[:20]:
                yield from islice(slice_points(self._borders, base, free), 20 * self._tries)

    def _simplified(self, point: Point) -> Point:
        for _ in range(min(self._tries // 3, 30)):
            simpler = (
                p
                for p in map(self._completed, self._neighbours(point))
                if self._cost(p) < self._cost(point)
            )
            if (better := next(filter(self._is_wanted, simpler), None)) is None:
                break
            point = better
        return {variable: point[variable] for variable in self._variables}

    def _neighbours(self, point: Point) -> Iterator[Point]:
        """Round or scale all values, or move one to the simplest value that could do."""
        largest = max(map(abs, point.values()), default=0) or 1
        common = lcm(*(value.denominator for value in point.values()))
        for size in (1, 2, 3, 4, 5, 6, 8, 10, 20, 100, 1000):
            yield {v: Fraction(round(value * size / largest)) for v, value in point.items()}
            yield {v: value.limit_denominator(size) for v, value in point.items()}
        yield {v: value * common for v, value in point.items()}
        for variable in sorted(self._free, key=lambda v: -complexity(point[v])):
            if point[variable]:
                yield from (point | {variable: value} for value in SIMPLE[:6])
            if self._solved or complexity(point[variable]) > complexity(SIMPLE[5]):
                yield from slice_points(self._borders, point, [variable])
        for ratio in (2, Fraction(11, 10)):
            ranges = {v: sorted((value / ratio, value * ratio)) for v, value in point.items()}
            yield {v: value and simplest_between(*ranges[v]) for v, value in point.items()}

    def _cost(self, point: Point) -> int:
        return sum(complexity(point[variable]) for variable in self._free)
