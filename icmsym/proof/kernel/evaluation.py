"""Exact values at rational points, by which a witness is checked."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import isqrt
from typing import TypeAlias

from .definitions import ARITHMETIC, TABLES, definition, unfold
from .terms import LISTS, SIGNS, KernelError, Relation, Term, as_term, fold, items, substitute
from .theorem import require


@dataclass(frozen=True)
class Bet:
    """An amount for each outcome. All bets of a point have the same outcomes."""

    chances: tuple[Fraction, ...]
    amounts: tuple[Fraction, ...]


# A function's value is a term in the variables.
Value: TypeAlias = Fraction | int | Bet | Term | Sequence[Fraction | int | Bet]
Point: TypeAlias = Mapping[Term, Value]
_OPERATIONS: dict[str, Callable[..., Fraction]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": lambda base, power: base ** int(power), "neg": operator.neg,
    "abs": abs, "min": min, "max": max,
}  # fmt: skip


def evaluate(term: Term, point: Point) -> Fraction | None:
    """The value of a term, or None where it is undefined as written."""
    values = set(_Evaluation(point).in_each_outcome(term))
    require(len(values) == 1 or None in values, "the value depends on the outcome")
    return None if None in values else values.pop()


def holds(relation: Relation, point: Point) -> bool:
    """Whether it is defined and true at the point, in every outcome."""
    gaps = _Evaluation(point).in_each_outcome(relation.left - relation.right)
    return all(gap is not None and _compares(gap, relation.op) for gap in gaps)


class _Evaluation:
    def __init__(self, point: Point) -> None:
        self._shapes: dict[Term, Term] = {}
        singles: dict[Term, Fraction | int | Bet] = {}
        for name, value in point.items():
            fits = name.free == {name} and (name.op in LISTS) == isinstance(value, Sequence)
            require(fits, f"{name} cannot have such a value")
            if isinstance(value, Sequence):
                op = "bet" if name.op == "bets" else "variable"
                members = [Term(op, name=f"{name.name} {i}") for i in range(len(value))]
                require(point.keys().isdisjoint(members), f"a member of {name} has two values")
                self._shapes[name] = items(members)
                singles |= dict(zip(members, value, strict=True))
            elif isinstance(value, Term):
                require(name.op == "function" and not value.is_random, f"{name} is no function")
                self._shapes[name] = value
            else:
                singles[name] = value
        bets = {name: value for name, value in singles.items() if isinstance(value, Bet)}
        chances = next((bet.chances for bet in bets.values()), (1,))
        self._chances = tuple(as_term(chance).value for chance in chances)
        require(sum(self._chances) == 1 and min(self._chances) > 0, "these are no chances")
        for name, bet in bets.items():
            fits = bet.chances == self._chances and len(bet.amounts) == len(bet.chances)
            require(name.op == "bet" and fits, f"{name} does not fit the outcomes")
        self._known: list[dict[Term, Fraction | None]] = [
            {
                n: as_term(v.amounts[i] if isinstance(v, Bet) else v).value
                for n, v in singles.items()
            }
            for i in range(len(self._chances))
        ]
        for name in self._shapes:
            if name.op == "function":
                require(None not in self.in_each_outcome(name), f"{name} is undefined at the point")

    def in_each_outcome(self, term: Term) -> list[Fraction | None]:
        term = substitute(term, self._shapes) if term.free & self._shapes.keys() else term
        return [fold(term, self._compute, _parts, known) for known in self._known]

    def _compute(self, node: Term, found: list[Fraction | None]) -> Fraction | None:
        if node.op == "E":
            found = self.in_each_outcome(node.args[0])
        parts = [part for part in found if part is not None]
        if node.op in SIGNS:
            return Fraction(len(parts) == 2 and _compares(parts[0] - parts[1], node.op))
        if len(parts) < len(found):
            return None
        if node.op in _OPERATIONS:
            divides = node.op == "/" or (node.op == "^" and parts[1] < 0)
            return None if divides and not parts[node.op == "/"] else _OPERATIONS[node.op](*parts)
        match node.op:
            case "number":
                return node.value
            case "E":
                return sum(map(operator.mul, self._chances, parts), Fraction(0))
            case "sqrt":
                return _root(parts[0])
            case op if op in TABLES:
                players = len(node.args[0].args)
                return _table(op, parts[:players], parts[players:])
            case "call" if definition(node) is None:
                return None
        require(bool(parts), f"the point gives no value to {node}")
        return parts[-1]


def _parts(node: Term) -> Sequence[Term]:
    """What must be defined for the node to be. A definition comes last."""
    if node.op in ARITHMETIC or node.op == "E":
        return () if node.op == "E" else node.args
    require(node.op not in LISTS, f"the point gives no value to {node}")
    if node.op == "diff":
        return node.args[0], _worked_out(node)
    skipped = {"each": 3, "call": 1, "rounds": 3}.get(node.op, 0)
    args = [x for arg in node.args[skipped:] for x in (arg.args if arg.op == "items" else [arg])]
    meaning = None if node.op in TABLES else definition(node)
    return args if meaning is None else [*args, meaning]


def _worked_out(derivative: Term) -> Term:
    result = unfold(derivative)
    require("diff" not in result.operations, "the point gives no value to a derivative")
    return result


def _compares(difference: Fraction, op: str) -> bool:
    return (difference > 0) - (difference < 0) in SIGNS[op]


def _root(square: Fraction) -> Fraction | None:
    if square < 0:
        return None
    root = Fraction(isqrt(square.numerator), isqrt(square.denominator))
    if root**2 != square:
        raise KernelError("a root is irrational at this point")
    return root


def _table(op: str, stacks: list[Fraction], prizes: list[Fraction]) -> Fraction | None:
    """The rules of model.py, with equal stacks counted together."""
    if min(stacks) < 0 or (op == "icm" and not any(stacks)) or (op == "equity" and not all(stacks)):
        return None
    own, sizes = stacks[0], sorted(set(stacks[1:]))

    @cache
    def payout(counts: tuple[int, ...], place: int) -> Fraction:
        if not any(prizes[place:]):
            return Fraction(0)
        chips = own + sum(map(operator.mul, sizes, counts))
        total = (own if chips else 1) * prizes[place]
        for i, (size, count) in enumerate(zip(sizes, counts, strict=True)):
            if weight := count * (size if chips else 1):
                total += weight * payout((*counts[:i], count - 1, *counts[i + 1 :]), place + 1)
        return total / (chips or 1 + sum(counts))

    return payout(tuple(map(stacks[1:].count, sizes)), 0)
