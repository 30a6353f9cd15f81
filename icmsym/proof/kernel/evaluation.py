"""Exact values at points, by which a witness is checked."""

import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from math import isqrt
from typing import Any, TypeAlias, cast

from flint import fmpq

from .algebraic import Real, Root, TooWide, enclosed
from .definitions import ARITHMETIC, TABLES, definition, unfold
from .terms import LISTS, SIGNS, KernelError, Relation, T, Term, as_term, fold, items, substitute
from .theorem import require


@dataclass(frozen=True)
class Bet:
    """An amount for each outcome. All bets of a point have the same outcomes."""

    chances: tuple[Fraction, ...]
    amounts: tuple[Fraction, ...]


# A function's value is a term in the variables.
Value: TypeAlias = Fraction | int | Root | Bet | Term | Sequence[Fraction | int | Bet]
Point: TypeAlias = Mapping[Term, Value]
_OPERATIONS: dict[str, Callable[..., Real]] = {
    "+": operator.add, "-": lambda a, b: a + -1 * b, "neg": lambda a: -1 * a,
    "*": operator.mul, "/": lambda a, b: a * b**-1, "^": lambda base, power: base ** int(power),
    "abs": lambda a: max(a, -1 * a), "min": min, "max": max,
}  # fmt: skip
_BITS = (64, 256, 1024, 4096, 16384)


def evaluate(term: Term, point: Point) -> Fraction | None:
    """The value of a term, or None where it is undefined as written. It must be rational."""

    def value(evaluation: "_Evaluation") -> Fraction | None:
        first, *others = values = evaluation.in_each_outcome(term)
        if any(value is None for value in values):
            return None
        require(all(other == first for other in others), "the value depends on the outcome")
        if not isinstance(first, Fraction):
            raise KernelError("the value involves an irrational number")
        return first

    return _with_enough_bits(value, point)


def holds(relation: Relation, point: Point) -> bool:
    """Whether it is defined and true at the point, in every outcome."""

    def verdict(evaluation: "_Evaluation") -> bool:
        gaps = evaluation.in_each_outcome(relation.left - relation.right)
        return all(gap is not None and _compares(gap, 0, relation.op) for gap in gaps)

    return _with_enough_bits(verdict, point)


def _with_enough_bits(question: Callable[["_Evaluation"], T], point: Point) -> T:
    for bits in _BITS:
        with suppress(TooWide):
            return question(_Evaluation(point, bits))
    raise KernelError("an irrational value is too close to tell")


class _Evaluation:
    def __init__(self, point: Point, bits: int) -> None:
        self._bits = bits
        self._shapes: dict[Term, Term] = {}
        roots: dict[Term, Real | None] = {}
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
            elif isinstance(value, Root):
                require(name.op == "variable", f"{name} cannot be irrational")
                roots[name] = value.enclosure(bits)
            else:
                singles[name] = value
        bets = {name: value for name, value in singles.items() if isinstance(value, Bet)}
        chances = next((bet.chances for bet in bets.values()), (1,))
        self._chances = tuple(as_term(chance).value for chance in chances)
        require(sum(self._chances) == 1 and min(self._chances) > 0, "these are no chances")
        for name, bet in bets.items():
            fits = bet.chances == self._chances and len(bet.amounts) == len(bet.chances)
            require(name.op == "bet" and fits, f"{name} does not fit the outcomes")
        self._known: list[dict[Term, Real | None]] = [
            roots
            | {
                n: as_term(v.amounts[i] if isinstance(v, Bet) else v).value
                for n, v in singles.items()
            }
            for i in range(len(self._chances))
        ]
        for name in self._shapes:
            if name.op == "function":
                require(None not in self.in_each_outcome(name), f"{name} is undefined at the point")

    def in_each_outcome(self, term: Term) -> list[Real | None]:
        term = substitute(term, self._shapes) if term.free & self._shapes.keys() else term
        return [fold(term, self._compute, _parts, known) for known in self._known]

    def _compute(self, node: Term, found: list[Real | None]) -> Real | None:
        if node.op == "E":
            found = self.in_each_outcome(node.args[0])
        parts = [part for part in found if part is not None]
        if node.op in SIGNS:
            return Fraction(len(parts) == 2 and _compares(parts[0], parts[1], node.op))
        if len(parts) < len(found):
            return None
        if node.op in _OPERATIONS:
            divides = node.op == "/" or (node.op == "^" and parts[1] < 0)
            is_pole = divides and parts[node.op == "/"] == 0
            return None if is_pole else _OPERATIONS[node.op](*parts)
        match node.op:
            case "number":
                return node.value
            case "E":
                return sum(map(operator.mul, self._chances, parts), Fraction(0))
            case "sqrt":
                return None if parts[0] < 0 else _root(parts[0], self._bits)
            case op if op in TABLES:
                players = len(node.args[0].args)
                return _table(op, parts[:players], parts[players:])
            case "call" if definition(node) is None:
                return None
        require(bool(parts), f"the point gives no value to {node.name or node.op}")
        return parts[-1]


def _parts(node: Term) -> Sequence[Term]:
    """What must be defined for the node to be. A definition comes last."""
    if node.op in ARITHMETIC or node.op == "E":
        return () if node.op == "E" else node.args
    require(node.op not in LISTS, f"the point gives no value to {node.name}")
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


def _compares(left: Any, right: Real, op: str) -> bool:
    return (left > right) - (left < right) in SIGNS[op]


def _root(square: Real, bits: int) -> Real:
    if isinstance(square, Fraction):
        root = Fraction(isqrt(square.numerator), isqrt(square.denominator))
        if root**2 == square:
            return root
    return enclosed(square, bits).root()


def _table(op: str, stacks: list[Any], prizes: list[Any]) -> Real | None:
    if min(stacks) < 0 or (op == "icm" and max(stacks) == 0) or (op == "equity" and 0 in stacks):
        return None
    if all(isinstance(number, Fraction) for number in (*stacks, *prizes)):
        return _rational_payout(tuple(stacks), tuple(prizes))
    return cast(Real, _payout(stacks, prizes, Fraction))


@lru_cache(maxsize=16)  # A witness is evaluated when found, when checked and when printed.
def _rational_payout(stacks: tuple[Fraction, ...], prizes: tuple[Fraction, ...]) -> Fraction:
    """A large table's fractions have thousands of digits, which FLINT reduces far sooner."""
    chips, money = ([fmpq(*n.as_integer_ratio()) for n in part] for part in (stacks, prizes))
    value = _payout(chips, money, fmpq)
    return Fraction(int(value.p), int(value.q))


def _payout(stacks: list[Any], prizes: list[Any], number: Callable[[int], Any]) -> Any:
    """The rules of model.py, with equal stacks counted together."""
    own, sizes = stacks[0], [size for size, _ in groupby(sorted(stacks[1:]))]

    @cache
    def payout(counts: tuple[int, ...], place: int) -> Any:
        if all(prize == 0 for prize in prizes[place:]):
            return number(0)
        chips = own + sum(map(operator.mul, sizes, counts))
        is_empty = chips == 0
        total = (1 if is_empty else own) * prizes[place]
        for i, (size, count) in enumerate(zip(sizes, counts, strict=True)):
            if (weight := count * (1 if is_empty else size)) != 0:
                total += weight * payout((*counts[:i], count - 1, *counts[i + 1 :]), place + 1)
        return _OPERATIONS["/"](total, number(1 + sum(counts)) if is_empty else chips)

    return payout(tuple(map(stacks[1:].count, sizes)), 0)
