"""Terms and relations, held exactly as written: nothing is simplified or reordered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from threading import Lock
from typing import ClassVar, NamedTuple, NoReturn, TypeAlias, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Operand: TypeAlias = "Term | int | Fraction"

# What each operation takes: a real term, a variable, an integer, or a sequence of items.
SIGNATURES = {
    **dict.fromkeys(["+", "-", "*", "/"], ("real", "real")),
    "neg": ("real",),
    "^": ("real", "integer"),
    "diff": ("real", "variable"),
    **dict.fromkeys(["sum", "product", "p"], ("items",)),
    "q": ("real", "real", "items", "items"),
    "g": ("real", "real", "items"),
    "equity": ("items", "items"),
}
# A list stands for any number of reals, a function for any smooth function of the variables.
NAMED = ("variable", "list", "function")
_NO_VALUE = Fraction(0)


class KernelError(Exception):
    """A rule does not apply. It says nothing about whether the goal is true."""


class Term:
    """Terms that are written alike are one object, so `is` compares them."""

    __slots__ = ("__weakref__", "args", "free", "name", "op", "value")
    _known: ClassVar[WeakValueDictionary[object, Term]] = WeakValueDictionary()
    _entering: ClassVar = Lock()
    op: str
    args: tuple[Term, ...]
    name: str
    value: Fraction
    free: frozenset[Term]

    def __new__(
        cls, op: str, args: tuple[Term, ...] = (), name: str = "", ratio: tuple[int, int] = (0, 1)
    ) -> Term:
        if op == "items":
            args = tuple(x for arg in args for x in (arg.args if arg.op == "items" else [arg]))
        term = cls._known.get((op, args, name, ratio))
        if term is None:
            _check_signature(op, args)
            term = super().__new__(cls)
            term.op, term.args, term.name = op, args, name
            term.value = Fraction(*ratio) if op == "number" else _NO_VALUE
            term.free = frozenset([term] if op in NAMED else [])
            for arg in args:
                term.free = arg.free if term.free <= arg.free else term.free | arg.free
            with cls._entering:  # Another thread may have built it meanwhile.
                term = cls._known.setdefault((op, args, name, ratio), term)
        return term

    def __add__(self, other: Operand) -> Term:
        return Term("+", (self, as_term(other)))

    def __sub__(self, other: Operand) -> Term:
        return Term("-", (self, as_term(other)))

    def __mul__(self, other: Operand) -> Term:
        return Term("*", (self, as_term(other)))

    def __truediv__(self, other: Operand) -> Term:
        return Term("/", (self, as_term(other)))

    def __radd__(self, other: int | Fraction) -> Term:
        return as_term(other) + self

    def __rsub__(self, other: int | Fraction) -> Term:
        return as_term(other) - self

    def __rmul__(self, other: int | Fraction) -> Term:
        return as_term(other) * self

    def __rtruediv__(self, other: int | Fraction) -> Term:
        return as_term(other) / self

    def __pow__(self, power: int) -> Term:
        return Term("^", (self, as_term(power)))

    def __neg__(self) -> Term:
        return Term("neg", (self,))

    def __lt__(self, other: Operand) -> Relation:
        return relate(self, "<", other)

    def __le__(self, other: Operand) -> Relation:
        return relate(self, "<=", other)

    def __gt__(self, other: Operand) -> Relation:
        return relate(self, ">", other)

    def __ge__(self, other: Operand) -> Relation:
        return relate(self, ">=", other)

    def __reduce__(self) -> tuple[object, ...]:
        return Term, (self.op, self.args, self.name, self.value.as_integer_ratio())

    def __repr__(self) -> str:
        if self.op == "number":
            return str(self.value)
        return self.name or f"{self.op}({', '.join(map(repr, self.args))})"

    def with_args(self, args: Sequence[Term]) -> Term:
        return self if (new := tuple(args)) == self.args or not new else Term(self.op, new)

    def varies_with(self, variable: Term) -> bool:
        return variable in self.free or any(leaf.op == "function" for leaf in self.free)


def _check_signature(op: str, args: tuple[Term, ...]) -> None:
    if op == "items":
        return
    kinds = () if op == "number" or op in NAMED else SIGNATURES.get(op)
    if kinds is None or len(kinds) != len(args) or not all(map(_is_kind, args, kinds)):
        raise KernelError(f"{op!r} cannot take these {len(args)} arguments")


def _is_kind(term: Term, kind: str) -> bool:
    if kind == "integer":
        return term.op == "number" and term.value.denominator == 1
    return term.op not in ("list", "items") if kind == "real" else term.op == kind


def as_term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    if not isinstance(value, int | Fraction):
        raise KernelError(f"{value!r} is not an exact number")
    return Term("number", ratio=value.as_integer_ratio())


def variable(name: str) -> Term:
    return Term("variable", name=name)


def items(values: Iterable[Operand]) -> Term:
    """A sequence of reals, in which a list stands for all of its members."""
    return Term("items", tuple(map(as_term, values)))


ZERO, ONE = as_term(0), as_term(1)


class Relation(NamedTuple):
    """True at a point where both sides are defined and compare as `op` says."""

    left: Term
    op: str
    right: Term

    def __bool__(self) -> NoReturn:
        raise TypeError("a relation has no truth value; write 0 < x < 1 as two relations")


class AllPositive(NamedTuple):
    """Every member of a list is positive."""

    members: Term


Hypothesis: TypeAlias = Relation | AllPositive

# Each comparison, as the signs that it allows `left - right` to have.
SIGNS = {
    op: frozenset(signs)
    for op, signs in {
        "=": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1],
    }.items()
}  # fmt: skip


def relate(left: Operand, op: str, right: Operand) -> Relation:
    relation = Relation(as_term(left), op, as_term(right))
    if op not in SIGNS or not (
        _is_kind(relation.left, "real") and _is_kind(relation.right, "real")
    ):
        raise KernelError(f"{op!r} cannot compare these terms")
    return relation


def fold(
    term: Term,
    combine: Callable[[Term, list[T]], T],
    parts: Callable[[Term], Sequence[Term]] = lambda term: term.args,
    done: dict[Term, T] | None = None,
) -> T:
    """Compute from the leaves up, once for each distinct subterm, at any depth."""
    done = {} if done is None else done
    stack = [(term, parts(term))] if term not in done else []
    while stack:
        node, below = stack[-1]
        for part in below:
            if part not in done:
                stack.append((part, parts(part)))
                break
        else:
            done[node] = combine(node, [done[part] for part in below])
            stack.pop()
    return done[term]


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace variables, lists and functions, all at once."""
    for name, value in values.items():
        if name.op not in NAMED or not _is_kind(value, "items" if name.op == "list" else "real"):
            raise KernelError(f"{value} cannot stand for {name}")

    def rebuild(node: Term, args: list[Term]) -> Term:
        if node.op == "diff":
            variable = node.args[1]
            moved = [name for name in node.free if values.get(name, name) is not name]
            if any(n is variable or (n.op != "function" and values[n].varies_with(variable))
                   for n in moved):  # fmt: skip
                raise KernelError(f"the substitution would change a derivative in {variable}")
        return values[node] if node in values else node.with_args(args)

    return fold(term, rebuild)
