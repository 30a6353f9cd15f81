"""From a point that is nearly right to rational ones that satisfy the curved equations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice

from icmsym.proof.kernel.terms import Term, relate, substitute
from icmsym.proof.prover.program import Point
from icmsym.proof.prover.signs.samples import simple_points

from .slices import slice_points

_DENOMINATORS = (1, 2, 4, 10, 30, 100, 1000, 10**4, 10**6, 10**9, 10**12)
_MOST_CHOICES, _MOST_POINTS = 6, 60
_ALONG = Term("variable", name="along a chord")


class Rounding:
    """Each of the `equations` is a term in the `variables` that must be zero."""

    def __init__(self, equations: Sequence[Term], variables: Sequence[Term]) -> None:
        self._equations, self._variables = equations, variables
        involved = [v for v in variables if any(v in equation.free for equation in equations)]
        count = min(len(equations), len(involved))
        self.choices = list(islice(combinations(involved[::-1], count), _MOST_CHOICES))
        self._involved = involved

    @cached_property
    def _anchors(self) -> list[Point]:
        on_all = [relate(equation, "=", 0) for equation in self._equations if equation.free]
        found = islice(simple_points(on_all, self._involved, 2000), 2)
        return [dict.fromkeys(self._involved, Fraction(0)), *found]

    def roundings(self, point: Point) -> Iterator[Point]:
        """Coarsest first. They may miss the equations."""
        found = ({v: point[v].limit_denominator(n) for v in self._variables} for n in _DENOMINATORS)
        yield from {tuple(rounded.values()): rounded for rounded in found}.values()

    def rational_points(self, point: Point) -> Iterator[Point]:
        for rounded in self.roundings(point):
            yield rounded
            for free in self.choices if self._equations else ():
                yield from islice(slice_points(self._equations, rounded, free), _MOST_POINTS)
            for anchor in self._anchors if self._equations else ():
                yield from self._chord(anchor, rounded)

    def _chord(self, anchor: Point, point: Point) -> Iterator[Point]:
        """A rational line through one rational point of a quadric meets it in another."""
        line = {v: start + (point[v] - start) * _ALONG for v, start in anchor.items()}
        along = [substitute(equation, line) for equation in self._equations]
        for found in slice_points(along, {}, [_ALONG]):
            yield point | {v: a + (point[v] - a) * found[_ALONG] for v, a in anchor.items()}
