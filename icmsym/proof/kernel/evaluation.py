"""Exact values at rational points, by which a witness is checked."""

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from .definitions import conditions, unfold
from .terms import (
    SIGNS,
    AllPositive,
    Hypothesis,
    KernelError,
    Term,
    as_term,
    fold,
    items,
    substitute,
)

Point: TypeAlias = Mapping[Term, Fraction | int | Sequence[Fraction | int]]
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def evaluate(term: Term, point: Point) -> Fraction | None:
    """The value of a term, or None where it is undefined as written."""
    point = {name: value for name, value in point.items() if name in term.free}
    lists = {name: items(value) for name, value in point.items() if isinstance(value, Sequence)}
    values = {name: as_term(v).value for name, v in point.items() if not isinstance(v, Sequence)}
    term = substitute(term, lists) if lists else term

    def value_of(part: Term) -> Fraction:
        return fold(unfold(part), _compute, done=values)

    # Innermost first, so no condition is evaluated until its own divisors are known to be nonzero.
    for left, op, _ in conditions(term):
        if not _compares(value_of(left), op):
            return None
    return value_of(term)


def holds(hypothesis: Hypothesis, point: Point) -> bool:
    """Whether it is defined and true at the point."""
    if isinstance(hypothesis, AllPositive):
        members = point.get(hypothesis.members)
        return isinstance(members, Sequence) and all(member > 0 for member in members)
    difference = evaluate(hypothesis.left - hypothesis.right, point)
    return difference is not None and _compares(difference, hypothesis.op)


def _compares(difference: Fraction, op: str) -> bool:
    return (difference > 0) - (difference < 0) in SIGNS[op]


def _compute(node: Term, parts: list[Fraction]) -> Fraction:
    match node.op:
        case "number":
            return node.value
        case "neg":
            return -parts[0]
        case "^":
            return parts[0] ** int(parts[1])
        case op if op in _OPERATIONS:
            return Fraction(_OPERATIONS[op](*parts))
    raise KernelError(f"the point gives no value to {node}")
