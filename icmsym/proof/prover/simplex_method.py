"""Exact linear programming: the first phase of the simplex method, on sparse rows."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeAlias

from flint import fmpq

Vector: TypeAlias = Mapping[Hashable, fmpq]
_Row: TypeAlias = dict[int, fmpq]
_TARGET, _ARTIFICIAL = -1, -2
_MOST_PIVOTS = 2000
_STRICT = "the weight of the strict vectors"


def nonnegative_weights(vectors: Sequence[Vector], target: Vector) -> dict[int, fmpq] | None:
    """Positive weights, by position, with which some of the vectors add up to the target."""
    by_key: dict[Hashable, _Row] = {}
    for position, vector in [*enumerate(vectors), (_TARGET, target)]:
        for key, value in vector.items():
            by_key.setdefault(key, {})[position] = -value if target.get(key, 0) < 0 else value
    rows = list(by_key.values())
    basis = [_ARTIFICIAL] * len(rows)
    shortfall: _Row = {}
    for row in rows:
        _add(shortfall, row, fmpq(1))
    for _ in range(_MOST_PIVOTS):
        if _TARGET not in shortfall:
            pairs = zip(basis, rows, strict=True)
            return {column: row[_TARGET] for column, row in pairs if _TARGET in row}
        # Bland's rule, lowest column first, cannot cycle.
        column = min((c for c, gain in shortfall.items() if c >= 0 and gain > 0), default=None)
        if column is None:
            return None
        *_, leaving = min(
            (row.get(_TARGET, fmpq(0)) / row[column], basis[i], i)
            for i, row in enumerate(rows)
            if row.get(column, 0) > 0
        )
        pivot = {c: value / rows[leaving][column] for c, value in rows[leaving].items()}
        for row in (*rows, shortfall):
            if column in row:
                _add(row, pivot, -row[column])
        rows[leaving], basis[leaving] = pivot, column
    return None


def strict_weights(
    vectors: Sequence[Vector], is_strict: Sequence[bool], target: Vector
) -> tuple[dict[int, fmpq], fmpq] | None:
    """Weights that use a strict vector, and the multiple of the target that they give, maybe 0."""
    marked: list[Vector] = [
        {**vector, _STRICT: fmpq(1)} if strict else vector
        for vector, strict in zip(vectors, is_strict, strict=True)
    ]
    opposite = {key: -value for key, value in target.items()}
    weights = nonnegative_weights([*marked, opposite], {_STRICT: fmpq(1)})
    return None if weights is None else (weights, weights.pop(len(vectors), fmpq(0)))


def _add(row: _Row, other: _Row, times: fmpq) -> None:
    for column, value in other.items():
        if total := row.get(column, 0) + times * value:
            row[column] = total
        else:
            row.pop(column, None)
