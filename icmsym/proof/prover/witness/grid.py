"""The simplest points of a domain, in order."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.program import Check, Point
from icmsym.proof.prover.roots import complexity

_FRACTIONS = {Fraction(top, bottom) for top in range(-12, 13) for bottom in range(1, 13)}
SIMPLE = sorted(sorted(_FRACTIONS), key=complexity)
_COSTS = {value: complexity(value) for value in SIMPLE}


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
