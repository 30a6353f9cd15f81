"""Exact values at points."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from icmsym.base.precision import working_precision

from .algebraic import Root
from .definitions import conjuncts, defined, definition, negation, unfold
from .reals import CannotTell, Real, TooWide, as_integer, compared, floor, total
from .recursion import body_of, is_measured
from .terms import (
    FUNCTIONS,
    LISTS,
    SIGNS,
    SYMBOLS,
    VARIABLE,
    ZERO,
    Relation,
    T,
    Term,
    as_term,
    fold,
    is_total,
    items,
    opened,
    strict_parts,
    substitute,
    truth,
)
from .theorem import Theorem, require, suppositions_of


@dataclass(frozen=True)
class Bet:
    """An amount for each outcome. All bets of a point have the same outcomes."""

    chances: tuple[Fraction, ...]
    amounts: tuple[Fraction, ...]


# A term is the value of a function, in the variables; of a mapping, as a lambda; or a constant.
Value: TypeAlias = Fraction | int | Root | Bet | Term | Sequence[Fraction | int | Bet]
Point: TypeAlias = Mapping[Term, Value]
_BITS = (64, 256, 1024, 4096, 16384)
_MOST_TERMS = 100_000


class Argued(dict[Term, Value]):
    """A point, with theorems of what holds at it where no evaluation can tell."""

    def __init__(self, point: Point, theorems: Iterable[Theorem]) -> None:
        super().__init__(point)
        self.theorems = tuple(theorems)


def evaluate(term: Term, point: Point) -> Fraction | None:
    """The value of a term, or None where it is undefined as written. It must be rational."""

    def value(evaluation: "_Evaluation") -> Fraction | None:
        first, *others = values = evaluation.in_each_outcome(term)
        if any(value is None for value in values):
            return None
        require(all(other == first for other in others), "the value depends on the outcome")
        if not isinstance(first, Fraction):
            raise CannotTell("the value involves an irrational number")
        return first

    return _with_enough_bits(value, point)


def holds(relation: Relation, point: Point) -> bool:
    """Whether it is defined and true at the point, in every outcome. Raises if it cannot tell."""
    for theorem in point.theorems if isinstance(point, Argued) else ():
        require(not suppositions_of(theorem) and not theorem.hypotheses, "that assumes something")
        there = substitute(truth(relation), as_terms(point))
        if truth(theorem.conclusion) in (there, negation(there)) and not there.free:
            return truth(theorem.conclusion) is there
    return _with_enough_bits(lambda at: at.always(truth(relation)), point)


def as_terms(point: Point) -> dict[Term, Term]:
    """The values that terms can write. A mapping is 0 where its lambda is undefined."""
    found = {}
    for name, value in point.items():
        if isinstance(value, Term) and name.op != "function":
            require(value.is_closed and not value.free, f"{name} has no fixed value")
            if (
                name.op == "mapping"
                and value.op == "lambda"
                and not is_total(body := value.args[0])
            ):
                value = value.with_args([Term("if", (defined(body), body, ZERO))])
            is_defined = value.op == "lambda" or holds(Relation(value, "=", value), {})
            require(is_defined, f"{name} is undefined at the point")
            found[name] = value
        elif name.op == "variable" and isinstance(value, Fraction | int):
            found[name] = as_term(value)
        elif name.op == "list" and isinstance(value, Sequence):
            found[name] = items(m for m in value if not isinstance(m, Bet))
            require(len(found[name].args) == len(value), f"{name} cannot hold a bet")
    return found


def _with_enough_bits(question: Callable[["_Evaluation"], T], point: Point) -> T:
    for bits in _BITS:
        try:
            with suppress(TooWide), working_precision(bits):
                return question(_Evaluation(point, bits))
        except RecursionError:
            raise CannotTell("the recursion is too deep to work out") from None
    raise CannotTell("an irrational value is too close to tell")


class _Evaluation:
    def __init__(self, point: Point, bits: int) -> None:
        self._shapes: dict[Term, Term] = {}
        self._terms_left = _MOST_TERMS
        roots: dict[Term, Real | None] = {}
        singles: dict[Term, Fraction | int | Bet] = {}
        constants: dict[Term, Term] = {}
        for name, value in point.items():
            fits = name.free == {name} and (name.op in LISTS) == isinstance(value, Sequence)
            fits &= name.op not in FUNCTIONS or isinstance(value, Term)
            require(fits, f"{name} cannot have such a value")
            if isinstance(value, Sequence):
                op = "bet" if name.op == "bets" else "variable"
                members = [Term(op, name=f"{name.name} {i}") for i in range(len(value))]
                require(point.keys().isdisjoint(members), f"a member of {name} has two values")
                self._shapes[name] = items(members)
                singles |= dict(zip(members, value, strict=True))
            elif isinstance(value, Term) and name.op == "function":
                require(not value.is_random, f"{name} is no function")
                self._shapes[name] = value
            elif isinstance(value, Term):
                constants |= as_terms({name: value})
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
        self._known: list[dict[Term, Any]] = [
            roots
            | {
                n: as_term(v.amounts[i] if isinstance(v, Bet) else v).value
                for n, v in singles.items()
            }
            for i in range(len(self._chances))
        ]
        # With terms for all of it, two sides that are written alike are seen to be equal.
        self._constants = as_terms(point) if constants else {}
        for name in self._shapes:
            if name.op == "function":
                require(None not in self.in_each_outcome(name), f"{name} is undefined at the point")

    def in_each_outcome(self, term: Term) -> list[Any]:
        return [self._value(self._shaped(term), known) for known in self._known]

    def always(self, proposition: Term) -> bool:
        return all(self._is_true(self._shaped(proposition), known) for known in self._known)

    def _shaped(self, term: Term) -> Term:
        for values in (self._shapes, self._constants):
            term = substitute(term, values) if term.free & values.keys() else term
        return term

    def _value(self, term: Term, known: dict[Term, Any]) -> Any:
        return fold(term, lambda node, found: self._compute(node, found, known), _parts, known)

    def _compute(self, node: Term, found: list[Any], known: dict[Term, Any]) -> Any:
        if node.op == "number":
            return node.value
        require(bool(node.args) or node.op == "items", f"the point gives no value to {node.name}")
        if node.op in SIGNS:
            is_defined = found[0] is not None and found[1] is not None
            return Fraction(is_defined and compared(*found) in SIGNS[node.op])
        if node.op == "integer":
            return Fraction(found[0] is not None and as_integer(found[0]) is not None)
        if any(part is None for part in found):
            return None
        if _has_span(node):
            spelled = self._spelled(node, known)
            return spelled and self._value(spelled, known)
        if (value := SYMBOLS[node.op].value) is not None:
            return value(*found)
        if node.is_proposition and node.op not in ("rounds", "exists"):
            return self._truth(node, known)
        return self._lazily(node, found, known)

    def _truth(self, node: Term, known: dict[Term, Any]) -> Fraction:
        """As a number, `and` is the product of its parts, and `or` is their sum."""
        if node.op in ("and", "or"):
            one, other = (self._value(part, known) for part in node.args)
            return Fraction(one * other if node.op == "and" else one + other)
        return Fraction(self._is_true(node, known))

    def _is_true(self, node: Term, known: dict[Term, Any]) -> bool:
        match node.op, node.args:
            case "not", (part,):
                return not self._is_true(part, known)
            case "iff", (one, other):
                return self._is_true(one, known) == self._is_true(other, known)
            case "implies", (one, other):
                return self._any([negation(one), other], known)
            case "or", parts:
                return self._any(parts, known)
            case "and", parts:
                return not self._any(map(negation, parts), known)
            case "exists", (predicate,):
                return self._any(self._cases(predicate, predicate.args[0], known), known)
            case "forall", (predicate,):
                body = predicate.args[0]
                cases = self._cases(
                    predicate, body.args[0] if body.op == "implies" else ZERO, known
                )
                return not self._any(map(negation, cases), known)
        return bool(self._value(node, known))

    def _any(self, propositions: Iterable[Term], known: dict[Term, Any]) -> bool:
        """One that is true makes up for those that cannot be told."""
        doubts = []
        for proposition in propositions:
            try:
                if self._is_true(proposition, known):
                    return True
            except CannotTell as doubt:
                doubts.append(doubt)
        if doubts:
            raise max(doubts, key=lambda doubt: isinstance(doubt, TooWide))
        return False

    def _cases(self, predicate: Term, guard: Term, known: dict[Term, Any]) -> Iterable[Term]:
        """The predicate at each integer between the bounds that the guard sets."""
        parts = conjuncts(guard)
        ends = {p.op: p.args[1] for p in parts if p.op in SIGNS and p.args[0] is VARIABLE}
        low, high = ends.get(">=") or ends.get(">"), ends.get("<=") or ends.get("<")
        if Term("integer", (VARIABLE,)) not in parts or not low or not high or (low + high).reach:
            raise CannotTell("no point shows what holds for all numbers")
        values = [self._value(end, known) for end in (low, high)]
        if any(value is None for value in values):
            return []
        return (opened(predicate, k) for k in self._range(*(int(floor(v)) for v in values)))

    def _lazily(self, node: Term, found: list[Any], known: dict[Term, Any]) -> Any:
        match node.op, node.args:
            case "if", (condition, one, other):
                is_taken = self._is_true(condition, known)
                # Such a call is undefined, but its author may have meant another recursion.
                if not is_taken and is_measured(one) and other is 1 / ZERO:
                    raise CannotTell("a recursion does not come down to a natural number")
                return self._value(one if is_taken else other, known)
            case "exists", _:
                return Fraction(self._is_true(node, known))
            case "E", (inside,):
                values = [self._value(inside, outcome) for outcome in self._known]
                is_defined = all(value is not None for value in values)
                return sum(map(operator.mul, self._chances, values)) if is_defined else None
            case "summation" | "multiplication", (function, *_):
                if (numbers := self._integers(*found)) is None:
                    return None
                terms = [self._value(opened(function, k), known) for k in numbers]
                if any(term is None for term in terms):
                    return None
                return total(terms, is_sum=node.op == "summation")
            case "call", _ if is_measured(node):
                # With numbers for arguments, a call that comes up again is known.
                self._range(1, 1)
                call = fold(node, Term.with_args, done=_as_numbers(node, known))
                body = call if call is not node else body_of(node)
                return body and self._value(body, known)
            case "call", _ if definition(node) is None:
                return None
        if node.op != "diff" and definition(node) is None:
            raise CannotTell(f"no point gives a value to {node.op}")
        return found[-1]

    def _spelled(self, node: Term, known: dict[Term, Any]) -> Term | None:
        """With the first span among its arguments written out."""
        span = next(item for group in node.args for item in group.args if item.op in LISTS)
        while span.op == "mapped":
            span = span.args[1].args[0]
        require(span.op == "span", f"the point gives no value to {span}")
        if span.is_random and "E" in node.operations:  # The mean may be over the span's ends too.
            raise CannotTell("a mean is beside a range that depends on the outcome")
        numbers = self._integers(*(self._value(end, known) for end in span.args))
        return None if numbers is None else fold(node, Term.with_args, done={span: items(numbers)})

    def _integers(self, low: Real | None, high: Real | None) -> range | None:
        first, last = (None if end is None else as_integer(end) for end in (low, high))
        return None if first is None or last is None else self._range(first, last)

    def _range(self, first: int, last: int) -> range:
        self._terms_left -= max(last - first + 1, 0)
        if self._terms_left < 0:
            raise CannotTell(f"there are more than {_MOST_TERMS:,} terms to work out")
        return range(first, last + 1)


def _has_span(node: Term) -> bool:
    if node.operations.isdisjoint(LISTS) or node.op == "lambda":
        return False
    return any(i.op in LISTS for group in node.args if group.op == "items" for i in group.args)


def _as_numbers(call: Term, known: dict[Term, Any]) -> dict[Term, Term]:
    given = [item for group in call.args[1:] for item in group.args]
    return {i: as_term(known[i]) if isinstance(known.get(i), Fraction) else i for i in given}


def _parts(node: Term) -> Sequence[Term]:
    """What is worked out before the node is. Its definition, if that is needed, comes last."""
    if node.op in SIGNS or node.op == "integer":
        return node.args
    if not node.args or node.op == "E" or _has_span(node):
        return ()
    if node.op == "diff":
        result = unfold(node)
        require("diff" not in result.operations, "the point gives no value to a derivative")
        return node.args[0], result
    if SYMBOLS[node.op].value:
        return node.args
    args = [x for arg in strict_parts(node) for x in (arg.args if arg.op == "items" else [arg])]
    meaning = None if node.op in ("and", "or", "exists") else definition(node)
    return [arg for arg in args if arg.op not in FUNCTIONS] + ([meaning] if meaning else [])
