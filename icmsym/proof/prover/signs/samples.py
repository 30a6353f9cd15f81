"""Points of a region: the simplest in order, and seeded random ones in its slack variables."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from random import Random

from flint import fmpq

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.language.problem import in_order, variables_of
from icmsym.proof.prover.polynomials import expanded
from icmsym.proof.prover.program import NEGLIGIBLE, Check, Point, Program, sign
from icmsym.proof.prover.roots import complexity, rounded_roots

from .facts import op_of, term_of
from .region import Region

_MOST_MOVES = 2
_FRACTIONS = {Fraction(top, bottom) for top in range(-12, 13) for bottom in range(1, 13)}
SIMPLE = sorted(sorted(_FRACTIONS), key=complexity)
_COSTS = {value: complexity(value) for value in SIMPLE}
SMALL = (1, 1, 1, 2, 2, 3, 4, 5)
UNEVEN = (1, 2, 3, 7, 20, 100, 1000, Fraction(1, 2), Fraction(1, 10), Fraction(1, 100))
EXTREME = tuple(Fraction(10) ** power for power in (-40, -12, -6, -3, -1, 0, 0, 1, 3, 6, 12, 40))


class Sampler:
    """Points keep to the region's chart and equations, but maybe not to its other facts."""

    def __init__(self, region: Region, variables: Sequence[Term]) -> None:
        self._variables, self._slacks = variables, region.chart.slacks
        self._region, self._values = region, Program(list(region.chart.values.values()))
        values = [*region.chart.values.values(), *region.solutions.values()]
        used = {variable for value in values for variable in value.free}
        self._others = in_order({*variables, *used} - self._slacks.keys())

    def coordinates(self, sizes: Sequence[int | Fraction], random: Random) -> Point:
        drawn = {
            v: Fraction(random.choice(sizes)) * random.choice((1, 1, -1)) for v in self._others
        }
        for slack, facet in self._slacks.items():
            on_face = op_of(facet) == ">=" and random.random() < 0.25
            drawn[slack] = Fraction(0 if on_face else random.choice(sizes))
        return drawn

    def point(self, coordinates: Point) -> Point:
        values = map(as_fraction, self._values.values(coordinates) or ())
        charted = dict(zip(self._region.chart.values, values, strict=False))
        point = self._region.completed(coordinates | charted)
        return {variable: point[variable] for variable in self._variables}

    def descent(self, margin: Callable[[Point], fmpq | None], random: Random) -> Iterator[Point]:
        """Scale one slack at a time, and keep each change that lowers the margin."""
        at = self.coordinates(SMALL, random)
        lowest = margin(self.point(at))
        for factor in (10, 10, 3, 3, 2, Fraction(3, 2), Fraction(5, 4), Fraction(11, 10)):
            for slack, times in product(self._slacks, (factor, 1 / Fraction(factor))):
                moved = at | {slack: at[slack] * times}
                yield (point := self.point(moved))
                if (now := margin(point)) is not None and (lowest is None or now < lowest):
                    at, lowest = moved, now


def samples(
    region: Region, variables: Sequence[Term], sizes: Sequence[int | Fraction], random: Random
) -> Iterator[Point]:
    sampler = Sampler(region, variables)
    while True:
        yield sampler.point(sampler.coordinates(sizes, random))


def signs_at_samples(term: Term, region: Region) -> set[int]:
    is_rounded = any(op_of(fact) == "=" for fact in region.curved)
    points = islice(_inside(region, term.free), 6)
    found = (values[0] for values in map(Program([term]).values, points) if values)
    return {sign(value) for value in found if not is_rounded or abs(value) > NEGLIGIBLE}


def seems_inhabited(region: Region) -> bool:
    return next(_inside(region, frozenset()), None) is not None


def _inside(region: Region, free: frozenset[Term]) -> Iterator[Point]:
    """A few points, which may miss the curved equations by a negligible amount."""
    facts = tuple(fact.conclusion for fact in (*region.facets, *region.others))
    variables = in_order(free.union(*(fact.left.free for fact in facts)))
    inside = Check(*facts)
    unsolved = Region(region.facets) if region.solved else region
    drawn = islice(samples(unsolved, variables, UNEVEN, Random(0)), 12)
    equations = [term_of(fact) for fact in region.curved if op_of(fact) == "="]
    near = (p for point in drawn for p in islice(_onto(equations, point, set()), _MOST_MOVES))
    return (point for point in near if inside(point, is_rounded=bool(equations)))


def _onto(equations: Sequence[Term], point: Point, fixed: set[Term]) -> Iterator[Point]:
    """Points that all but satisfy the equations, with one variable moved for each."""
    if not equations:
        yield point
        return
    equation, variables = equations[0], in_order(equations[0].free)
    polynomial = expanded(equation)[1]
    # A variable that no later equation has is the one to move.
    movable = [v for v in variables[::-1] if v not in fixed]
    for moved in sorted(movable, key=lambda v: sum(v in e.free for e in equations))[:2]:
        others: dict[int | str, fmpq] = {
            i: as_fmpq(point[v]) for i, v in enumerate(variables) if v is not moved
        }
        for root in rounded_roots(polynomial.subs(others)):
            if root * point[moved] >= 0:
                yield from _onto(equations[1:], point | {moved: root}, fixed | equation.free)


def simple_points(
    hypotheses: Sequence[Relation], variables: Sequence[Term], most_checks: int
) -> Iterator[Point]:
    """By total complexity. Each hypothesis is checked as soon as its variables have values."""
    checks = [
        Check(*(h for h in hypotheses if variables_of([h])[-1:] == [variable]))
        for variable in variables
    ]
    checks_left = most_checks

    def extend(point: Point, room: int) -> Iterator[Point]:
        nonlocal checks_left
        if len(point) == len(variables):
            yield point
            return
        is_last = len(point) == len(variables) - 1
        for value, cost in _COSTS.items():
            if cost > room or checks_left <= 0:
                return
            if cost == room or not is_last:
                checks_left -= 1
                longer = point | {variables[len(point)]: value}
                if checks[len(point)](longer):
                    yield from extend(longer, room - cost)

    for total in range(80 if variables else 1):
        yield from extend({}, total)
