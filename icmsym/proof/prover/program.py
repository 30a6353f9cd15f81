"""Terms compiled for evaluation at many points. The kernel checks the point that is chosen."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from flint import fmpq

from icmsym.base.exact import as_fmpq
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, fold
from icmsym.proof.language.notation import is_formula

from .formulas import atoms, is_true_by, opened

Point: TypeAlias = dict[Term, Fraction]
Operations: TypeAlias = Mapping[str, Callable[[Any, Any], Any]]
# An irrational number is held to so many bits. Beside one, a far smaller value counts as zero.
BITS = 400
NEGLIGIBLE = fmpq(1, 2 ** (BITS * 3 // 4))


def _root(square: fmpq, _: fmpq) -> fmpq:
    if square < -NEGLIGIBLE:
        raise ArithmeticError
    return fmpq((abs(square.p) * square.q << 2 * BITS).isqrt(), square.q << BITS)


_EXACT: Operations = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda base, power: base ** int(power),
    "neg": lambda value, _: -value,
    "abs": lambda value, _: abs(value),
    "min": min,
    "max": max,
    "sqrt": _root,
}


class Program:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._cells: list[Any] = []
        self._inputs: list[tuple[int, Term]] = []
        self._steps: list[tuple[int, str, int, int]] = []
        done: dict[Term, int] = {}
        self._outputs = [fold(opened(term), self._compile, done=done) for term in terms]
        self.has_roots = any("sqrt" in term.operations for term in terms)

    def __len__(self) -> int:
        return len(self._cells)

    def values(self, point: Mapping[Term, Fraction]) -> list[fmpq] | None:
        """None where a term is undefined. They are exact unless a root is irrational."""
        inputs = {variable: as_fmpq(point[variable]) for _, variable in self._inputs}
        try:
            return self._run(self._cells.copy(), inputs, _EXACT)
        except ArithmeticError:
            return None

    def in_floats(self, arrays: Mapping[Term, Any], operations: Operations) -> list[Any]:
        """For many points at once. The `operations` are those that differ for arrays."""
        return self._run(self._floats.copy(), arrays, {**_EXACT, **operations})

    @cached_property
    def _floats(self) -> list[float]:
        return list(map(as_float, self._cells))

    def _run(self, cells: list[Any], inputs: Mapping[Term, Any], how: Operations) -> list[Any]:
        for cell, variable in self._inputs:
            cells[cell] = inputs[variable]
        for cell, op, first, second in self._steps:
            cells[cell] = how[op](cells[first], cells[second])
        return [cells[cell] for cell in self._outputs]

    def _compile(self, node: Term, parts: list[int]) -> int:
        cell = len(self._cells)
        self._cells.append(as_fmpq(node.value))
        if node.op == "variable":
            self._inputs.append((cell, node))
        elif parts:
            self._steps.append((cell, node.op, parts[0], parts[-1]))
        return cell


class Check:
    """Whether some relations are all defined and true. The signs of the `borders` decide it."""

    def __init__(self, *relations: Relation) -> None:
        self._formulas = [relation.left for relation in relations if is_formula(relation)]
        self._atoms = {atom: Check(atom) for formula in self._formulas for atom in atoms(formula)}
        plain = [relation for relation in relations if not is_formula(relation)]
        sides = [side for left, _, right in plain for side in (left, right)]
        needed = dict.fromkeys([*conditions(*sides), *plain])
        own = [left - right for left, _, right in needed]
        self.program = Program(own)
        self.borders: list[Term] = own + [b for atom in self._atoms.values() for b in atom.borders]
        self.cost: int = len(self.program) + sum(atom.cost for atom in self._atoms.values())
        self._allowed = [SIGNS[relation.op] for relation in needed]

    def __call__(self, point: Mapping[Term, Fraction], *, is_rounded: bool = False) -> bool:
        """A point `is_rounded` if it stands for an irrational one."""
        if (values := self.program.values(point)) is None:
            return False
        if is_rounded or self.program.has_roots:
            values = [value if abs(value) > NEGLIGIBLE else fmpq() for value in values]
        return all(
            sign(value) in allowed for value, allowed in zip(values, self._allowed, strict=True)
        ) and all(
            is_true_by(formula, lambda atom: self._atoms[atom](point, is_rounded=is_rounded))
            for formula in self._formulas
        )


def sign(value: fmpq | Fraction) -> int:
    return (value > 0) - (value < 0)


def as_float(value: fmpq | Fraction) -> float:
    return float(value) if -(2**1000) < value < 2**1000 else sign(value) * 2.0**1000
