"""The search for a simple point that satisfies the hypotheses and breaks a relation."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations, islice
from math import lcm
from random import Random
from typing import TypeAlias

from flint import fmpq

from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.terms import ONE, KernelError, Relation, Term, relate, substitute
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.formulas import SIDES, opened, ways
from icmsym.proof.prover.polynomials import linear_form
from icmsym.proof.prover.program import Check, Point
from icmsym.proof.prover.roots import complexity, nearly, simplest_between
from icmsym.proof.prover.signs.cuts import towards_simplex
from icmsym.proof.prover.signs.facts import op_of, supposing
from icmsym.proof.prover.signs.region import Region
from icmsym.proof.prover.signs.samples import (
    EXTREME,
    SIMPLE,
    SMALL,
    UNEVEN,
    Sampler,
    samples,
    simple_points,
)

from .borders import value_at
from .rounding import Rounding
from .slices import irrational_points, slice_points

ExactPoint: TypeAlias = Mapping[Term, Fraction | Root]
_MOST_WAYS, _MOST_ROUNDED, _MOST_BASES = 8, 4, 2
_OPERATIONS = 150_000  # for one kind of point, so that a long statement is tried at fewer


class Hunt:
    """Without a relation to break, any point of the domain will do."""

    def __init__(
        self, hypotheses: Sequence[Relation], region: Region, broken: Relation | None = None
    ) -> None:
        self._hypotheses, self._region = hypotheses, region
        targets = [] if broken is None else [broken]
        self._broken = broken
        self._variables = variables_of([*hypotheses, *targets])
        self._inside, self._holds = Check(*hypotheses), Check(*targets) if targets else None
        checks = [self._inside, *filter(None, [self._holds])]
        self._solved, self._completed = region.solutions, region.completed
        self._free = [variable for variable in self._variables if variable not in self._solved]
        borders = (border for check in checks for border in check.borders)
        self._borders = [substitute(opened(border), self._solved) for border in borders]
        self._has_roots = any("sqrt" in border.operations for border in self._borders)
        cost = sum(check.cost for check in checks)
        self._tries = max(3, min(_OPERATIONS // (cost + 1), 300))
        self._random = Random(0)
        self._roomy: list[tuple[Rounding, Point]] = []

    def has_plain_witness(self) -> bool:
        """Among a few of the points that `quick` tries."""
        drawn = [
            islice(samples(self._region, self._variables, sizes, Random(0)), 2)
            for sizes in (UNEVEN, EXTREME)
        ]
        points = chain(self._simple(min(self._tries, 6)), *drawn)
        return any(map(self._seems_wanted, map(self._completed, points)))

    def quick(self) -> Point | None:
        """Among simple points, random points, and lines through one of them."""
        drawn = [self._drawn(sizes, self._tries // 4 + 1) for sizes in (SMALL, UNEVEN, EXTREME)]
        return self._first(chain(self._simple(self._tries), *drawn, self._slices(1, 1)))

    def thorough(self) -> Point | None:
        """Among more random points, then at local minima, then in slices."""
        return self.at_random() or self.at_minima() or self.in_slices()

    def at_random(self) -> Point | None:
        """Also downhill from there, by steps that scale one slack variable."""
        if any(op_of(fact) == "=" for fact in self._region.curved):
            return None
        drawn = [self._drawn(sizes, 4 * self._tries) for sizes in (SMALL, UNEVEN, EXTREME)]
        return self._first(chain(*drawn, islice(self._descents(), 4 * self._tries)))

    def at_minima(self) -> Point | None:
        """Near the points where minimisation in floats ends. This imports SciPy."""
        return self._first(
            point
            for how, low, has_room in self._low_points()
            for point in (how.rational_points if has_room else how.roundings)(low)
        )

    def in_slices(self) -> Point | None:
        """In lines, planes and the whole space."""
        slices = [self._slices(1, 6), self._slices(2, 2)]
        if 2 < len(self._free) <= 6 and self._tries > 100:
            slices.append(self._slices(len(self._free), 1))
        return self._first(chain(*slices))

    def irrational(self) -> ExactPoint | None:
        """Where borders meet or turn: near the simplest point, and then near local minima.

        Where it finds one, a rational point of a slice is still preferred.
        """
        for base, free in self._irrational_slices():
            for point in irrational_points(self._borders, base, free):
                near = self._completed({v: nearly(value) for v, value in point.items()})
                if self._seems_wanted(near, is_rounded=True):
                    point |= {
                        v: value_at(value, point) or near[v] for v, value in self._solved.items()
                    }
                    if self._is_confirmed(point):
                        rational = self.in_slices()
                        return rational or {
                            variable: point[variable] for variable in self._variables
                        }
        return None

    def _irrational_slices(self) -> Iterator[tuple[Point, Sequence[Term]]]:
        origin = dict.fromkeys(self._free, Fraction(1))
        is_open = Check(*(h for h in self._hypotheses if h.op != "="))
        drawn = filter(is_open, self._drawn(SMALL, self._tries // 4 + 1))
        for base in (origin, *islice(drawn, _MOST_BASES)):
            free = {variable: base[variable] for variable in self._free}
            yield from ((free, [variable]) for variable in self._free[:6])
        if 1 < len(self._free) <= 3 and self._tries > 100:
            yield origin, self._free
        for how, low in self._roomy:
            yield from ((base, free) for base in how.roundings(low) for free in how.choices if free)

    def _low_points(self) -> Iterator[tuple[Rounding, Point, bool]]:
        from .descent import low_points

        for way in islice(self._ways(), _MOST_WAYS):
            sides = [side for left, _, right in way for side in (left, right)]
            relations = [
                relate(substitute(opened(left - right), self._solved), op, 0)
                for left, op, right in (*conditions(*sides), *way)
            ]
            relations = [r for r in relations if not _is_trivial(r.left)]
            starts = self._drawn(SMALL, max(2, self._tries // 20))
            how = None
            for low, has_room in islice(low_points(relations, self._free, starts), _MOST_ROUNDED):
                how = how or Rounding([r.left for r in relations if r.op == "="], self._free)
                self._roomy += [(how, low)] if has_room else []
                yield how, low, has_room

    def _ways(self) -> Iterator[list[Relation]]:
        """Comparisons that would make a point wanted. A broken one comes last."""
        failures: list[list[Relation]] = [[]]
        if self._broken is not None:
            left, _, right = self._broken
            poles = [[c._replace(op=OPPOSITE[c.op])] for c in conditions(left, right)]
            failures = poles if left is right else [*islice(ways([self._broken], to_hold=False), 8)]
        for way in ways(self._hypotheses):
            yield from ([*way, *failure] for failure in failures)

    def _is_wanted(self, point: Point) -> bool:
        return self._seems_wanted(point) and (not self._has_roots or self._is_confirmed(point))

    def _seems_wanted(self, point: Point, *, is_rounded: bool = False) -> bool:
        return self._inside(point, is_rounded=is_rounded) and not (
            self._holds and self._holds(point, is_rounded=is_rounded)
        )

    def _is_confirmed(self, point: ExactPoint) -> bool:
        try:
            is_inside = all(holds(hypothesis, point) for hypothesis in self._hypotheses)
            return is_inside and (self._broken is None or not holds(self._broken, point))
        except KernelError:  # Too many roots to tell a value from zero.
            return False

    def _first(self, points: Iterator[Point]) -> Point | None:
        found = next(filter(self._is_wanted, map(self._completed, points)), None)
        return None if found is None else self._simplified(found)

    def _simple(self, count: int) -> Iterator[Point]:
        on_free = [h for h in self._hypotheses if self._solved.keys().isdisjoint(variables_of([h]))]
        return islice(simple_points(on_free, self._free, 10 * count), count)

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

        op = "" if self._broken is None else self._broken.op
        side = SIDES.get(op, 0)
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


def _is_trivial(border: Term) -> bool:
    """As an equation is once it has been solved."""
    form = linear_form(border)
    return form is not None and form.keys() <= {ONE}
