"""Points of a region, at which balls tell what is worth trying. They prove nothing."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any

from flint import arb, fmpq

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.base.precision import working_precision
from icmsym.proof.kernel.signs import ANY, Signs
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, fold
from icmsym.proof.tactics.drawing import Bounds
from icmsym.proof.tactics.quotients import linear_in
from icmsym.proof.tactics.steps import gap_of

BITS = 512
_TIE, _LARGEST = fmpq(1, 2**420), 10**30
_WHOLE_STEPS, _PARTS = (1, 2, 3, 5, 10, 30, 1000, 10**6, 10**50), (2, 3, 5, 10, 100, 10**6)
_STEPS = [*map(fmpq, _WHOLE_STEPS), fmpq(3, 2), *(fmpq(1, n) for n in _PARTS)]
_SHARES = [fmpq(n, 20) for n in range(1, 20)]


def sign_of(value: Any) -> Signs:
    """None is undefined, and has no sign. A very small ball around 0 passes for 0."""
    if value is None:
        return frozenset()
    if value > 0 or value < 0:
        return SIGNS[">" if value > 0 else "<"]
    return SIGNS["="] if isinstance(value, fmpq) or value.rad() < _TIE else ANY


def _is_zero(value: Any) -> bool:
    return sign_of(value) == SIGNS["="]


def _is_exactly_zero(value: Any) -> bool:
    return bool(value == 0)


def _whole_power(base: Any, exponent: fmpq) -> Any:
    if exponent < 0 and _is_exactly_zero(base):
        return None
    if exponent >= 0 and _is_zero(base):
        return base if exponent else fmpq(1)
    return (base if abs(exponent) < 50 else arb(base)) ** int(exponent)


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, fmpq) and exponent.q == 1 and abs(exponent) < 1000:
        return _whole_power(base, exponent)
    if _is_zero(base):
        return base if exponent > 0 else None
    return None if base < 0 else (arb(base).log() * exponent).exp()


_VALUES: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
    "/": lambda a, b: None if _is_exactly_zero(b) else a / b,
    "^": _whole_power,
    "power": _power,
    "sqrt": lambda a: _power(a, fmpq(1, 2)),
    "exp": lambda a: arb(a).exp(),
    "log": lambda a: None if a <= 0 else arb(a).log(),
    "abs": abs,
    "min": lambda a, b: a if a < b else b,
    "max": lambda a, b: a if a > b else b,
}
ELEMENTARY = frozenset([*_VALUES, "number", "variable"])


def _value(node: Term, parts: list[Any]) -> Any:
    if node.op == "number":
        return as_fmpq(node.value)
    return None if any(part is None for part in parts) else _VALUES[node.op](*parts)


def is_moderate(value: Any) -> bool:
    """Whether a rational can stand for it."""
    if value is None or isinstance(value, fmpq):
        return value is not None
    return bool(value.rad() < _TIE and abs(value) < _LARGEST)


def _near(value: Any) -> fmpq:
    return value if isinstance(value, fmpq) else as_fmpq(nearly(value))


def nearly(value: Any) -> Fraction:
    """Of a moderate value."""
    return as_fraction(value) if isinstance(value, fmpq) else Fraction(f"{float(value):.15g}")


class Sample:
    """A name at an irrational end has a ball for its value, and a rational near it in `point`."""

    def __init__(self, values: dict[Term, Any]) -> None:
        self.point: dict[Term, fmpq] = {name: _near(value) for name, value in values.items()}
        self._values = dict(values)
        exact = (value for value in values.values() if isinstance(value, fmpq))
        self._is_far = any(value.height_bits() > 5 for value in exact)

    def value(self, term: Term) -> Any:
        """A rational, a ball, or None where the term is undefined."""
        if term in self._values:
            return self._values[term]
        with working_precision(BITS):
            return fold(term, _value, done=self._values)

    def signs(self, term: Term) -> Signs:
        return sign_of(self.value(term))

    def allows(self, term: Term, op: str) -> bool:
        """Far from simple numbers, what passes for 0 may be too small to see."""
        signs = self.signs(term)
        is_doubtful = signs == SIGNS["="] and not isinstance(self.value(term), fmpq)
        return (is_doubtful and self._is_far) or bool(signs & SIGNS[op])

    def meets(self, relations: Iterable[Relation]) -> bool:
        return all((s := self.signs(gap_of(r))) and s <= SIGNS[r.op] for r in relations)

    def exact(self) -> dict[Term, Fraction]:
        return {name: as_fraction(value) for name, value in self.point.items()}


class Samples:
    """The relations are comparisons of elementary terms."""

    def __init__(
        self, relations: Sequence[Relation], names: Iterable[Term], count: int = 50
    ) -> None:
        self.relations = relations
        self.names = sorted({*names, *(v for r in relations for v in gap_of(r).free)}, key=repr)
        random, drawn = Random(0), {}
        for attempt in range(6 * count if self.names else 1):
            if (values := self._drawn(random, attempt)) is not None:
                sample = Sample(values)
                drawn[tuple(sample.point[name] for name in self.names)] = sample
            if len(drawn) >= count + 10 * len(self.names):
                break
        self.all = [sample for sample in drawn.values() if sample.meets(relations)]
        outside = (sample for sample in drawn.values() if sample not in self.all)
        self.all += [*map(self._towards, self.all, islice(outside, 6))]

    def allow(self, term: Term, op: str) -> bool:
        for i, sample in enumerate(self.all):
            if not sample.allows(term, op):
                self.all.insert(0, self.all.pop(i))  # It is likely to fail the next test too.
                return False
        return True

    def comparison(self, term: Term) -> str | None:
        """How the term seems to compare with zero throughout."""
        return next((op for op in (">", "<", ">=", "<=") if self.allow(term, op)), None)

    def low_points(self, term: Term, starts: int = 6) -> Iterator[Sample]:
        """Downhill from the lowest samples and from some others, one name at a time."""
        usable = [s for s in self.all if self._height(s, term) is not None]
        lowest = sorted(usable, key=lambda sample: self._height(sample, term))
        for start in dict.fromkeys([*lowest[: starts // 2], *usable[:starts]]):
            yield self._descent(start, term)

    def _height(self, sample: Sample, term: Term) -> Any:
        value = sample.value(term) if sample.meets(self.relations) else None
        if value is None or sign_of(value) == ANY:
            return None
        return value if isinstance(value, fmpq) else value.mid()

    def _descent(self, best: Sample, term: Term) -> Sample:
        steps = {name: (abs(value) or 1) / fmpq(2) for name, value in best.point.items()}
        for _ in range(60 // len(self.names) + 10 if self.names else 0):
            for name in self.names:
                moved = Sample(best.point | {name: best.point[name] + steps[name]})
                height = self._height(moved, term)
                is_lower = height is not None and height < self._height(best, term)
                best = moved if is_lower else best
                steps[name] *= fmpq(3, 2) if is_lower else fmpq(-1, 2)
        return best

    def _towards(self, inside: Sample, outside: Sample) -> Sample:
        """Near the border between the two."""
        for _ in range(24):
            middle = Sample({n: (inside.point[n] + outside.point[n]) / 2 for n in self.names})
            inside, outside = (
                (middle, outside) if middle.meets(self.relations) else (inside, middle)
            )
        return inside

    def _drawn(self, random: Random, attempt: int) -> dict[Term, Any] | None:
        point: dict[Term, Any] = {}
        for name in random.sample(self.names, len(self.names)):
            so_far = Sample(point)
            ready = (r for r in self.relations if gap_of(r).free - point.keys() == {name})
            lines = [line for relation in ready if (line := _line_at(relation, name, so_far))]
            bounds = Bounds((_near(root), rises, signs) for root, rises, signs in lines)
            options = _options(bounds, [*so_far.point.values()], random, attempt)
            if (value := next(filter(bounds.allow, options), None)) is None:
                return None
            point[name] = lines[bounds.ends.index(value)][0] if value in bounds.ends else value
        return point


def _line_at(relation: Relation, name: Term, others: Sample) -> tuple[Any, bool, Signs] | None:
    line = linear_in(gap_of(relation), name)
    if line is None or name in line.root.free | line.slope.free:
        return None
    root, slope = others.value(line.root), others.value(line.slope)
    if not is_moderate(root) or slope is None:
        return None
    return root, slope > 0, SIGNS[relation.op]


def _options(
    bounds: Bounds[fmpq], others: list[fmpq], random: Random, attempt: int
) -> Iterator[fmpq]:
    """Inequalities are tight at the ends, at 0 and 1, and where names are equal."""
    low, high = bounds.low, bounds.high
    marks = [*bounds.ends, fmpq(0), fmpq(1), *others]
    if low is not None and high is not None:
        marks.append((low + high) / 2)
        if random.random() < 0.4:
            yield low + (high - low) * random.choice(_SHARES)
    for _ in range(8):
        is_exact = random.random() < (0.7 if attempt < 12 else 0.15)
        yield random.choice(marks) + (
            0 if is_exact else random.choice((1, -1)) * random.choice(_STEPS)
        )
    yield from marks
