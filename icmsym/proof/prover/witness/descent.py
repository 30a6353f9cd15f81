"""Points from local minimisation in floats: at corners, on curved boundaries, in narrow dips."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.prover.formulas import SIDES
from icmsym.proof.prover.minimiser import Floats, in_floats, local_minimum
from icmsym.proof.prover.program import Point, Program

_FARTHEST = Fraction(10**9)
_TOLERANCE, _RUNAWAY = 1e-7, 1e3


class LowPoint(NamedTuple):
    """It nearly satisfies the relations. With `has_room`, the strict ones hold beyond doubt."""

    point: Point
    has_room: bool


def low_points(
    relations: Sequence[Relation], variables: Sequence[Term], starts: Iterable[Point]
) -> Iterator[LowPoint]:
    """The last relation is the hard one."""
    equations = [left - right for left, op, right in relations if op == "="]
    bounds = [SIDES[op] * (left - right) for left, op, right in relations if op in SIDES]
    if not variables or not (equations or bounds):
        return
    program, count = Program([*equations, *bounds]), len(equations)

    def values(points: Floats) -> Floats:
        return in_floats(program, variables, points)

    def with_margin(points: Floats) -> Floats:
        table = values(points)
        return np.column_stack([-np.arcsinh(table[:, -1]), table[:, :-1]])

    def with_room(points: Floats) -> Floats:
        """The last coordinate is the room that is left to every bound."""
        table, room = values(points[:, :-1]), points[:, -1:]
        return np.hstack([-room, table[:, :count], table[:, count:] - room, 1 - room])

    is_strict = [False] * count + [op in ("<", ">") for _, op, _ in relations if op in SIDES]

    def misses(point: Floats) -> Floats:
        with np.errstate(all="ignore"):
            [row] = values(point[None])
        return np.concatenate([abs(row[:count]), -row[count:]])

    def is_near(point: Floats) -> bool:
        return bool(np.isfinite(point).all() and misses(point).max() < _TOLERANCE)

    seen: list[Floats] = []
    for start in starts:
        point = np.array([float(min(max(start[v], -_FARTHEST), _FARTHEST)) for v in variables])
        if relations[-1].op in SIDES:
            lowest = local_minimum(with_margin, point, count)
            # Where the margin has no bound, the descent runs off, and only room is looked for.
            if not (is_near(lowest) or abs(lowest).max() < _RUNAWAY * (1 + abs(point).max())):
                lowest = local_minimum(with_room, np.append(point, 0), count)[:-1]
            point = lowest
            if not is_near(point) or any(np.allclose(point, old, atol=1e-4) for old in seen):
                continue
            seen.append(point)
        inner = local_minimum(with_room, np.append(point, 0), count)[:-1]
        for found in filter(is_near, (point, inner)):
            errors = misses(found)
            has_room = bool((errors[is_strict] < -100 * max(errors.max(), 1e-14)).all())
            yield LowPoint(dict(zip(variables, map(Fraction, found), strict=True)), has_room)
