"""Terms compiled for evaluation at many points. The kernel checks the point that is chosen."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq

from icmsym.base.exact import as_fmpq
from icmsym.proof.kernel.definitions import conditions, unfold
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, fold

Point: TypeAlias = dict[Term, Fraction]
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda base, power: base ** int(power),
    "neg": lambda value, _: -value,
}


class Program:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._cells: list[Any] = []
        self._inputs: list[tuple[int, Term]] = []
        self._steps: list[tuple[int, Callable[[Any, Any], Any], int, int]] = []
        done: dict[Term, int] = {}
        self._outputs = [fold(unfold(term), self._compile, done=done) for term in terms]

    def __len__(self) -> int:
        return len(self._cells)

    def values(self, point: Mapping[Term, Fraction]) -> list[fmpq] | None:
        """None if a divisor is zero."""
        cells = self._cells.copy()
        for cell, variable in self._inputs:
            cells[cell] = as_fmpq(point[variable])
        try:
            for cell, operation, first, second in self._steps:
                cells[cell] = operation(cells[first], cells[second])
        except ZeroDivisionError:
            return None
        return [cells[cell] for cell in self._outputs]

    def _compile(self, node: Term, parts: list[int]) -> int:
        cell = len(self._cells)
        self._cells.append(as_fmpq(node.value))
        if node.op == "variable":
            self._inputs.append((cell, node))
        elif parts:
            self._steps.append((cell, _OPERATIONS[node.op], parts[0], parts[-1]))
        return cell


class Check:
    """Whether some relations are all defined and true. The signs of the `borders` decide it."""

    def __init__(self, *relations: Relation) -> None:
        sides = [side for left, _, right in relations for side in (left, right)]
        needed = dict.fromkeys([*conditions(*sides), *relations])
        self.borders = [left - right for left, _, right in needed]
        self.program = Program(self.borders)
        self._allowed = [SIGNS[relation.op] for relation in needed]

    def __call__(self, point: Mapping[Term, Fraction]) -> bool:
        values = self.program.values(point)
        return values is not None and all(
            sign(value) in allowed for value, allowed in zip(values, self._allowed, strict=True)
        )


def sign(value: fmpq) -> int:
    return (value > 0) - (value < 0)
