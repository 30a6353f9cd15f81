"""Runs with dots, such as z_1, ..., z_k or 1 + 3 + ... + (2n - 1), as binders.

The term after the dots suggests rules, and a rule must give the terms before them. Terms are
compared by their values at two points, so that `1` is the `x^0` of `1 + x + ... + x^n`.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb, factorial, prod
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_VARIABLES
from icmsym.proof.language.syntax import Node, Position, row

from .numerals import integer, negated
from .symbols import Symbol, Symbols, constant, free_symbols, letters_of, linear, substituted

DOTS = "dots"
_MOST_RULES, _MOST_NODES, _MOST_STEPS, _MOST_BITS = 12, 200, 30_000, 4_000
_FIRST_INDICES = range(-1, 7)
# A term, and the operator or comma before it.
Item = tuple[str, Node]


class _Run(NamedTuple):
    """`matched` of the terms before the dots are those of `rule` from `first` on."""

    rule: Node
    first: Node
    last: Node
    step: int
    matched: int


def folded(items: list[Item], word: str, symbols: Symbols) -> list[Item]:
    """Each run becomes a binder of this word, or its members if there are only a few."""
    done: list[Item] = []
    left = items[::-1]
    while left:
        joint, node = left.pop()
        if node.op == DOTS:
            _Dots(node.at, joint, word, symbols).fold(done, left)
        else:
            done.append((joint, node))
    return done


def shifted(node: Node, by: int) -> Node:
    if (value := constant(node)) is not None:
        return integer(value + by, node.at)
    if node.op == "+" and len(node.args) == 2 and (offset := constant(node.args[1])) is not None:
        node, by = node.args[0], by + (offset if node.text == "+" else -offset)
    return row("+", node, [("+" if by > 0 else "-", integer(abs(by), node.at))] if by else [])


def falls(first: Node, last: Node) -> bool:
    """As from n to 1, or from 2n to n + 1, once the letters are large."""
    if (gap := linear(row("+", last, [("-", first)]))) is None:
        return False
    return max(letters_of(gap).values(), default=gap[1]) < 0


def unread_dots(at: Position) -> InputError:
    return at.error(
        "these dots are not read; the terms around them must follow one rule in steps of one, "
        "as in z_1 + \\dots + z_k or 1 + 3 + \\dots + (2n - 1); otherwise write \\sum or \\prod"
    )


class _Dots:
    def __init__(self, at: Position, joint: str, word: str, symbols: Symbols) -> None:
        self._at, self._joint, self._word, self._symbols = at, joint, word, symbols
        self._values = _Values()
        self._index = Node("", at)

    def fold(self, done: list[Item], left: list[Item]) -> None:
        """Takes the run's terms from the tops of both stacks, and puts the run on `done`."""
        is_series = not left and self._word == "sum"
        if not done or not (left or is_series):
            raise unread_dots(self._at)
        joint, model = done[-1] if is_series else left.pop()
        before = [self._signed(item, joint) for item in reversed(done[-12:])]
        if model.op == DOTS or joint == "/" or len([*model.walk()]) > _MOST_NODES:
            raise unread_dots(self._at)
        self._index = self._fresh_index([model, *before])
        runs = [*self._series(before)] if is_series else [*self._runs(model, before)]
        self._symbols.spend(self._values.steps // 10, self._at)
        run = self._only_best(runs, before)
        if run.matched < 2 and (self._joint != joint or self._follows_another_rule(done, joint)):
            raise unread_dots(self._at)
        del done[-run.matched :]
        while left and self._is(
            self._signed(left[-1], joint), run.rule, shifted(run.last, run.step)
        ):
            run = run._replace(last=shifted(run.last, run.step))
            left.pop()
        done += ((joint, member) for member in self._members(run))

    def _follows_another_rule(self, done: list[Item], joint: str) -> bool:
        """The one term that fits is no start in 1 - 2 + ..., 1 + 10 + ... or 2n ... (n + 1)."""
        if len(done) < 2:
            return False
        (_, earlier), (sign, first) = done[-2:]
        if sign != joint and self._word == "sum":
            return True
        is_factor = self._word == "product" and first.op == "symbol" and not first.args
        letters = {*free_symbols(earlier)}
        return letters == {*free_symbols(first)} or (is_factor and not letters)

    def _signed(self, item: Item, joint: str) -> Node:
        """The term as it would stand after `joint`."""
        if item[0] == joint:
            return item[1]
        return negated(item[1]) if {item[0], joint} == {"+", "-"} else Node(DOTS, self._at)

    def _fresh_index(self, terms: list[Node]) -> Node:
        taken = {node.text for term in terms for node in term.walk()}
        names = (letter + "'" * primes for primes in range(99) for letter in "ijl")
        name = next(n for n in names if n not in taken and not self._symbols.is_function(n))
        return self._symbols.node(Symbol(name[0], primes=len(name) - 1), self._at)

    def _rules(self, model: Node) -> list[tuple[Node, Node]]:
        """The term with one of its parts left open, and that part. Subscripts come first."""
        nodes = list(model.walk())
        subscripts = [node.args[0] for node in nodes if node.op == "symbol" and node.args]
        heads = {node.args[0] for node in nodes if node.op in ("applied", "bind")}
        parts = [
            part
            for part in dict.fromkeys([*subscripts, *nodes])
            if part not in heads and (form := linear(part)) is not None
            if not any(letter.args for letter in letters_of(form)) or part in subscripts
        ]
        rules = [(substituted(model, {part: self._index}), part) for part in parts]
        for part in parts:
            if len(places := [node for node in nodes if node == part]) > 1:
                rules += ((_with_place(model, place, self._index), part) for place in places)
        return rules[:_MOST_RULES]

    def _runs(self, model: Node, before: list[Node]) -> Iterator[_Run]:
        for rule, last in self._rules(model):
            found = _matched(rule, before[0], self._index)
            starts = [found] if found else [integer(n, self._at) for n in _FIRST_INDICES]
            for start in (s for s in starts if linear(s) and self._is(before[0], rule, s)):
                gap = constant(row("+", last, [("-", start)]))
                is_falling = falls(start, last) or (
                    constant(last) is not None and not falls(last, start)
                )
                for step in (1, -1):
                    count = self._count(before, rule, start, step)
                    is_natural = step == (-1 if is_falling else 1) or count > 1
                    if gap * step > 0 if gap is not None else is_natural:
                        yield _Run(rule, shifted(start, step * (1 - count)), last, step, count)

    def _series(self, before: list[Node]) -> Iterator[_Run]:
        last, place = before[0], len(before)
        rules = [(rule, n) for rule, part in self._rules(last) if (n := constant(part)) is not None]
        alternates = len(before) > 1 and before[1].op == "neg"
        earlier = before[1].args[0] if alternates else before[1 % place]
        if rule := self._progression(earlier, last, place):
            rules.append((rule, place))
        for rule, n in rules:
            start = integer(n, self._at)
            sign = Node("^", self._at, (integer(-1, self._at), shifted(self._index, -(n % 2))))
            signed = row("*", sign, [("*", rule)]) if alternates else rule
            if (count := self._count(before, signed, start, 1)) > 2:
                yield _Run(signed, shifted(start, 1 - count), Node("infinity", self._at), 1, count)

    def _progression(self, earlier: Node, later: Node, place: int) -> Node | None:
        """The rule by which each number in the term grows as it did, with `later` at `place`."""
        if earlier == later:
            return later
        if earlier.op == later.op == "number":
            low, high = constant(earlier), constant(later)
            if low is None or high is None:
                return None
            slope = row("*", integer(high - low, self._at), [("*", self._index)])
            return shifted(slope, high - (high - low) * place)
        if _shape(earlier) != _shape(later):
            return None
        parts = [
            self._progression(*pair, place) for pair in zip(earlier.args, later.args, strict=True)
        ]
        found = tuple(part for part in parts if part)
        return replace(later, args=found) if len(found) == len(parts) else None

    def _count(self, before: list[Node], rule: Node, start: Node, step: int) -> int:
        fits = (self._is(term, rule, shifted(start, -step * n)) for n, term in enumerate(before))
        return next((n for n, fit in enumerate(fits) if not fit), len(before))

    def _is(self, term: Node, rule: Node, index: Node) -> bool:
        values = self._values.of(term)
        return values is not None and values == self._values.of(rule, self._index, index)

    def _only_best(self, runs: list[_Run], before: list[Node]) -> _Run:
        """Rules that explain as much must agree, the terms must vary, and none may be left over."""
        most = max((run.matched for run in runs), default=0)
        best = [run for run in runs if run.matched == most]
        if len({self._ends(run) for run in best}) != 1:
            raise unread_dots(self._at)
        run = best[0]
        if (
            len({self._values.of(run.rule, self._index, shifted(run.first, n)) for n in range(3)})
            < 2
        ):
            raise unread_dots(self._at)
        if before[most:] and any(
            self._is(before[most], run.rule, shifted(run.first, -run.step * n))
            for n in range(2, 12)
        ):
            raise unread_dots(self._at)
        return run

    def _ends(self, run: _Run) -> tuple[object, ...]:
        """What tells two runs apart: their length, and their next two terms."""
        length = row("+", run.last, [("-", run.first)])
        steps = None if run.last.op == "infinity" else self._values.of(length)
        later = (shifted(run.first, run.step * (run.matched + n)) for n in range(2))
        terms = (self._values.of(run.rule, self._index, index) for index in later)
        return steps and tuple(run.step * n for n in steps), *terms

    def _members(self, run: _Run) -> list[Node]:
        first, last = constant(run.first), constant(run.last)
        is_indexed = any(
            n.op == "symbol" and self._index in n.walk() for n in run.rule.walk() if n.args
        )
        if first is not None and last is not None and is_indexed:
            if abs(last - first) < MAX_VARIABLES:
                self._symbols.spend(abs(last - first) * len([*run.rule.walk()]), self._at)
                indices = (integer(n, self._at) for n in range(first, last + run.step, run.step))
                return [substituted(run.rule, {self._index: index}) for index in indices]
            if not self._symbols.context.is_lenient:
                complaint = f"these dots are past the limit of {MAX_VARIABLES} variables"
                raise self._at.error(complaint, LimitError)
        if run.step < 0 and self._word == "list":
            raise self._at.error("these dots are not read; a list runs upward")
        ends = (run.first, run.last)[:: run.step]
        domain = Node("range", self._at, ends)
        return [Node("bind", self._at, (self._index, domain, run.rule), self._word)]


def _shape(node: Node) -> tuple[str, str, int]:
    return node.op, node.text, len(node.args)


def _with_place(tree: Node, place: Node, index: Node) -> Node:
    if tree is place:
        return index
    return replace(tree, args=tuple(_with_place(part, place, index) for part in tree.args))


def _matched(rule: Node, term: Node, index: Node) -> Node | None:
    """What the term has where the rule has its index, if the two are built alike."""
    if rule == index:
        return term
    if _shape(rule) != _shape(term):
        return None
    found = (_matched(*pair, index) for pair in zip(rule.args, term.args, strict=True))
    return next((part for part in found if part), None)


class _Values:
    """Letters are small integers. What is not arithmetic gets a value from its spelling."""

    def __init__(self) -> None:
        self._letters: dict[str, int] = {}
        self.steps = 0

    def of(
        self, node: Node, name: Node | None = None, value: Node | None = None
    ) -> tuple[Fraction, ...] | None:
        """At both points, with `name` standing for `value`. None if there is no value."""
        try:
            return tuple(
                self._at(
                    node, point, {name.text: self._at(value, point, {})} if name and value else {}
                )
                for point in (0, 1)
            )
        except ArithmeticError:
            return None

    def _at(self, node: Node, point: int, bound: dict[str, Fraction]) -> Fraction:
        self.steps += 1
        if self.steps > _MOST_STEPS or node.op == DOTS:
            raise ArithmeticError
        if node.op == "symbol" and not node.args:
            n = self._letters.setdefault(node.text, len(self._letters))
            return bound.get(node.text, Fraction(9 + n * (n + 3 + point) + 2 * point))
        if node.op == "number" and len(node.text) < 20:
            return Fraction(node.text)
        if node.op == "bind" and node.text in ("sum", "product") and node.args[1].op == "range":
            low, high = (int(self._at(end, point, bound)) for end in node.args[1].args)
            if high - low < _MOST_NODES:
                inside = (bound | {node.args[0].text: Fraction(n)} for n in range(low, high + 1))
                terms = [self._at(node.args[2], point, values) for values in inside]
                return Fraction(sum(terms) if node.text == "sum" else prod(terms))
        parts = [self._at(part, point, bound) for part in node.args]
        value = _arithmetic(node, parts)
        if value is None or _bits(value) > _MOST_BITS:
            spelling = repr((node.op, node.text, [hash(part) for part in parts]))
            return Fraction(zlib.crc32(spelling.encode()) + 1000)
        return value


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _arithmetic(node: Node, parts: Sequence[Fraction]) -> Fraction | None:
    small = [int(part) for part in parts if part.denominator == 1 and abs(part) < _MOST_NODES]
    match node.op, node.text:
        case "neg", _:
            return -parts[0]
        case "+", _:
            others = zip(node.signs, parts[1:], strict=True)
            return parts[0] + sum(part if sign == "+" else -part for sign, part in others)
        case "*", _:
            others = zip(node.signs, parts[1:], strict=True)
            return parts[0] * prod(part if sign == "*" else 1 / part for sign, part in others)
        case "^", _ if parts[1].denominator == 1 and _bits(parts[0]) * abs(parts[1]) < _MOST_BITS:
            return parts[0] ** int(parts[1])
        case "notation", "factorial" | "binomial" if len(small) == len(parts):
            if min(small) < 0:
                raise ArithmeticError
            return Fraction(factorial(small[0]) if len(small) == 1 else comb(small[0], small[1]))
        case "notation", "sqrt" if parts[0] in (0, 1):
            return parts[0]
    return None
