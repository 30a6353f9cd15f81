"""Trees of the plain language, worked out in floats. This only guides the search."""

import math
import operator
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise
from typing import Any

from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import KernelError, as_term
from icmsym.proof.language.functions import LOOSE, Arguments, built_in
from icmsym.proof.language.syntax import Node

OUTCOMES = 3
UNDEFINED = ArithmeticError, ValueError
_MOST_TERMS, _MOST_WORK = 2_500, 20_000
_CLOSE, _ROUGHLY = 1e-9, 2e-5
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_ORDER = {"<": (-1,), "<=": (-1, 0), "=": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}


class OutOfReach(Exception):
    """Floats cannot tell."""


def _whole(value: float) -> int:
    if abs(value) > _MOST_TERMS:
        raise OutOfReach
    if abs(value - round(value)) > _CLOSE:
        raise ValueError("no integer")
    return round(value)


_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{"sqrt": math.sqrt, "abs": abs, "exp": math.exp, "log": math.log, "ln": math.log},
    **{"floor": math.floor, "min": lambda *xs: min(xs), "max": lambda *xs: max(xs)},
    **{"sum": lambda *xs: sum(xs), "product": lambda *xs: math.prod(xs)},
    "len": lambda *xs: len(xs),
    "factorial": lambda n: float(math.factorial(_whole(n))),
    "binomial": lambda n, k: float(math.comb(_whole(n), _whole(k))) if k >= 0 else 0,
}


class Values(dict[str, float]):
    """A point. `draw` gives a name its value when that is first needed. The members of a list and
    the outcomes of a bet have names of their own."""

    def __init__(self, draw: Callable[[str], float], bets: set[str], ends: dict[str, str]) -> None:
        self._draw, self._bets, self._ends = draw, bets, ends
        self._outcome = self._work = self.effort = 0
        self._tolerance = _CLOSE
        self._depth = 0
        self._worked_out: dict[tuple[Node, int], tuple[float | Exception, float]] = {}

    def __setitem__(self, name: str, value: float) -> None:
        if not self._depth:
            self._worked_out.clear()
        super().__setitem__(name, value)

    def __missing__(self, name: str) -> float:
        return self.setdefault(name, self._draw(name))

    def moved(self) -> "Values":
        """A copy to move."""
        point = Values(self._draw, self._bets, self._ends)
        point.update(self)
        return point

    def holds(self, node: Node) -> bool:
        """Raises one of UNDEFINED, or OutOfReach."""
        self._work, self._tolerance = 0, _CLOSE
        return self._holds(node)

    def gap(self, comparison: Node) -> float:
        self._work = 0
        return self._value(comparison.args[0]) - self._value(comparison.args[1])

    def value(self, node: Node) -> float:
        self._work = 0
        return self._value(node)

    def _holds(self, node: Node) -> bool:
        match node.op, node.args:
            case "chain", sides:
                values = [self._items([side]) for side in sides]
                links = zip(node.signs, values, values[1:], sides[1:], strict=False)
                return all(
                    self._compares(a, sign, b, written)
                    for sign, lefts, rights, written in links
                    for a in lefts
                    for b in rights
                )
            case "in", [term, domain]:
                return all(self._is_in(value, domain) for value in self._items([term]))
            case "and" | ",", parts:
                return all(map(self._holds, parts))
            case "or", parts:
                return any(map(self._holds, parts))
            case "iff", [one, other]:
                return self._holds(one) == self._holds(other)
            case "not", [part]:
                return not self._holds(part)
        raise OutOfReach

    def _compares(self, left: float, sign: str, right: float, written: Node) -> bool:
        if not math.isfinite(left - right):
            raise OverflowError
        if sign == "~=":
            return abs(left - right) <= last_place(written) / 2
        scale = max(abs(left), abs(right))
        is_close = abs(left - right) <= self._tolerance * (scale if left and right else 1) + 1e-13
        return (0 if is_close else 1 if left > right else -1) in _ORDER[sign]

    def _is_in(self, value: float, domain: Node) -> bool:
        if domain.op == "range":
            low, high = map(self._value, domain.args)
        elif domain.op == "set":
            low, high = 0 if domain.text == "naturals" else -math.inf, math.inf
        else:
            raise OutOfReach
        return domain.text == "reals" or (low <= value <= high and value == round(value))

    def _items(self, nodes: Sequence[Node]) -> list[float]:
        found: list[float] = []
        for node in nodes:
            if node.op == "list":
                found += [self[f"{node.text}[{i + 1}]"] for i in range(self._length(node))]
            elif node.op in ("brackets", "several"):
                found += self._items(node.args)
            elif (node.op, node.text) == ("bind", "list"):
                found += self._terms(node)
            else:
                found.append(self._value(node))
        return found

    def _length(self, members: Node) -> int:
        return _whole(self[self._ends.get(members.text, f"#{members.text}")])

    def _value(self, node: Node) -> float:
        match node.op:
            case "number":
                return float(node.text)
            case "name":
                is_bet = node.text in self._bets
                return self[f"{node.text}@{self._outcome}" if is_bet else node.text]
            case "+" | "*":
                total = self._value(node.args[0])
                for sign, part in zip(node.signs, node.args[1:], strict=True):
                    total = _ARITHMETIC[sign](total, self._value(part))
                return total
            case "neg":
                return -self._value(node.args[0])
            case "^":
                return math.pow(self._value(node.args[0]), self._value(node.args[1]))
            case "infinity":
                return math.inf
            case "if":
                return self._value(node.args[0 if self._holds(node.args[1]) else 2])
            case "index" if node.args[0].op in ("name", "list"):
                return self[f"{node.args[0].text}[{_whole(self._value(node.args[1]))}]"]
            case "call":
                return _some_function(node.text, self._value(node.args[0]))
            case "notation":
                return self._notation(node)
            case "bind":
                return self._bound(node) if self._depth else self._remembered(node)
        raise OutOfReach

    def _remembered(self, node: Node) -> float:
        """Most edits of a step leave its sums and integrals as they are."""
        if (key := (node, self._outcome)) not in self._worked_out:
            try:
                self._worked_out[key] = self._bound(node), self._tolerance
            except (*UNDEFINED, OutOfReach) as error:
                self._worked_out[key] = error, self._tolerance
        found, tolerance = self._worked_out[key]
        if isinstance(found, Exception):
            raise found.with_traceback(None)
        self._tolerance = max(self._tolerance, tolerance)
        return found

    def _notation(self, node: Node) -> float:
        if node.text == "E":
            outside, total = self._outcome, 0.0
            for self._outcome in range(OUTCOMES):
                total += self._value(node.args[0])
            self._outcome = outside
            return total / OUTCOMES
        values = self._items(node.args)
        if node.text in _FUNCTIONS:
            return _FUNCTIONS[node.text](*values)
        terms = [as_term(Fraction(value)) for value in values]
        try:
            term = built_in(node.text, Arguments(LOOSE, [terms]), frozenset())
            value = None if term is None else evaluate(term, {})
        except KernelError:
            raise OutOfReach from None
        if value is None:
            raise ZeroDivisionError
        return float(value)

    @contextmanager
    def _function(self, node: Node) -> Iterator[Callable[[float], float]]:
        """The body of a binder, as a function of its name."""
        name, domain, body = node.args
        outside = self.get(name.text)

        def at(value: float) -> float:
            self._work, self.effort = self._work + 1, self.effort + 1
            if self._work > _MOST_WORK:
                raise OutOfReach
            self[name.text] = value
            if domain.op == "where" and not self._holds(domain.args[1]):
                return float(node.text == "product")
            return self._value(body)

        self._depth += 1
        try:
            yield at
        finally:
            self.pop(name.text, None)
            if outside is not None:
                self[name.text] = outside
            self._depth -= 1

    def _ends_of(self, node: Node) -> list[float]:
        domain = node.args[1].args[0] if node.args[1].op == "where" else node.args[1]
        if domain.op not in ("range", "at", "towards"):
            raise OutOfReach
        return [*map(self._value, domain.args)]

    def _terms(self, node: Node) -> list[float]:
        low, high = self._ends_of(node)
        with self._function(node) as term:
            if high < math.inf:
                return [term(k) for k in range(_whole(low), _whole(high) + 1)]
            found: list[float] = []
            for k in range(_whole(low), _whole(low) + 160):
                found.append(term(k))
                if len(found) > 8 and sum(map(abs, found[-4:])) <= 1e-13 * abs(sum(found)):
                    return found
        if abs(found[-1]) > 1.01 * abs(found[-3]) > 0:
            raise OverflowError
        raise OutOfReach

    def _bound(self, node: Node) -> float:
        if node.text in ("sum", "product"):
            return _FUNCTIONS[node.text](*self._terms(node))
        ends, self._tolerance = self._ends_of(node), _ROUGHLY
        with self._function(node) as function:
            if node.text == "integral":
                return _integral(function, *ends)
            if node.text == "diff":
                return _slope(function, *ends)
            if node.text == "limit":
                return _limit(function, ends[0], -1 if node.args[1].text == "-" else 1)
        raise OutOfReach


def last_place(decimal: Node) -> float:
    digits = decimal.args[0] if decimal.op == "neg" else decimal
    return 10.0 ** -len(digits.text.partition(".")[2])


def _some_function(name: str, x: float) -> float:
    """Smooth and positive, and it falls fast enough for sums and integrals."""
    seed = zlib.crc32(name.encode()) % 997 / 997
    return (1.5 + math.sin((1 + seed) * x + 7 * seed)) * math.exp(-x * x / (12 + 9 * seed)) / 3


def _integral(function: Callable[[float], float], low: float, high: float) -> float:
    from scipy.integrate import quad

    found: Any = quad(function, low, high, full_output=1, limit=25, epsrel=1e-7, epsabs=1e-10)
    if len(found) > 3:
        raise OutOfReach
    return float(found[0])


def _slope(function: Callable[[float], float], x: float) -> float:
    step = 2e-3 * min(max(abs(x), 0.05), 1)
    near, far = (function(x + n * step) - function(x - n * step) for n in (1, 2))
    if abs(far - 2 * near) > 1e-2 * abs(near) + 1e-6:
        raise OutOfReach
    return (8 * near - far) / (12 * step)


def _limit(function: Callable[[float], float], point: float, side: int) -> float:
    """By Richardson's extrapolation."""
    steps = (250, 500, 1000, 2000)
    at = [math.copysign(n, point) if math.isinf(point) else point + side / n for n in steps]
    try:
        values = [*map(function, at)]
    except OverflowError:
        raise OutOfReach from None
    for factor in (2, 4):
        values = [(factor * b - a) / (factor - 1) for a, b in pairwise(values)]
    if abs(values[0] - values[1]) > 1e-6 * max(abs(values[1]), 1):
        raise OutOfReach
    return values[1] if abs(values[1]) > 1e-6 else 0
