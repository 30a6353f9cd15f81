"""Terms and relations, held exactly as written: nothing is simplified or reordered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from threading import Lock
from typing import ClassVar, NamedTuple, NoReturn, Protocol, TypeAlias, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Operand: TypeAlias = "Term | int | Fraction"

# Each comparison, as the signs that it allows `left - right` to have.
SIGNS = {
    op: frozenset(signs)
    for op, signs in {
        "=": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1],
    }.items()
}  # fmt: skip

# What each operation takes. Inside a term, a comparison is 1 where it is true, and else 0.
SIGNATURES = {
    **dict.fromkeys(["+", "-", "*", "/", "min", "max", "and", "or", *SIGNS], ("real", "real")),
    **dict.fromkeys(["neg", "abs", "sqrt"], ("real",)),
    **dict.fromkeys(["sum", "product", "len", "first", "least", "falling", "p"], ("items",)),
    **dict.fromkeys(["equity", "icm", "payout"], ("stacks", "items")),
    "^": ("real", "integer"),
    "rounds": ("real", "number", "integer"),
    "diff": ("real", "variable"),
    "q": ("real", "real", "items", "items"),
    "g": ("real", "real", "items"),
    "E": ("closed",),
    # The sum of a body over each member of the items, which leaves a list of the others.
    "each": ("real", "member", "others", "items"),
}
# A list stands for any number of reals, a function for any smooth function of the variables,
# a bet for a real that depends on the outcome, and bets for a list of those.
NAMED = ("variable", "list", "function", "bet", "bets")
# Only inside a sum or a definition do these stand for something, so no value can be captured.
BOUND = ("member", "others", "itself")
LISTS = ("list", "bets", "others")
BETS = ("bet", "bets")
HEADS = ("definition", "itself")
LEAVES = (*NAMED, *BOUND, "limit")
# Not differentiable everywhere that they are defined, or not by our rules.
ROUGH = frozenset(["icm", "payout", "abs", "sqrt", "min", "max", "least", "falling", "rounds",
                   "E", "each", *SIGNS])  # fmt: skip
_NO_VALUE = Fraction(0)


class KernelError(Exception):
    """A rule does not apply. It says nothing about whether the goal is true."""


class Meaning(Protocol):
    """What a user's definition stands for; recursion.py has the only kind."""

    @property
    def operations(self) -> frozenset[str]: ...


class Term:
    """Terms that are written alike are one object, so `is` compares them.

    `operations` names everything that the term uses, in the definitions that it calls too.
    """

    __slots__ = ("__weakref__", "args", "free", "meaning", "name", "op", "operations", "value")
    _known: ClassVar[WeakValueDictionary[object, Term]] = WeakValueDictionary()
    _entering: ClassVar = Lock()
    op: str
    args: tuple[Term, ...]
    name: str
    value: Fraction
    meaning: Meaning | None
    free: frozenset[Term]
    operations: frozenset[str]

    def __new__(
        cls,
        op: str,
        args: tuple[Term, ...] = (),
        name: str = "",
        ratio: tuple[int, int] = (0, 1),
        meaning: Meaning | None = None,
    ) -> Term:
        if op == "items":
            args = tuple(x for arg in args for x in (arg.args if arg.op == "items" else [arg]))
        term = cls._known.get((op, args, name, ratio, meaning))
        if term is None:
            _check_signature(op, args)
            term = super().__new__(cls)
            term.op, term.args, term.name, term.meaning = op, args, name, meaning
            term.value = Fraction(*ratio) if op == "number" else _NO_VALUE
            free = frozenset([term] if op in LEAVES else [])
            used = meaning.operations if meaning else frozenset()
            for arg in args:
                free = arg.free if free <= arg.free else free | arg.free
                used = arg.operations if used <= arg.operations else used | arg.operations
            term.free = args[0].free - {*args[1:3]} | args[3].free if op == "each" else free
            term.operations = used if op in used else used | {op}
            with cls._entering:  # Another thread may have built it meanwhile.
                term = cls._known.setdefault((op, args, name, ratio, meaning), term)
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
        return Term, (self.op, self.args, self.name, self.value.as_integer_ratio(), self.meaning)

    def __repr__(self) -> str:
        if self.op == "number":
            return str(self.value)
        return self.name or f"{self.op}({', '.join(map(repr, self.args))})"

    def with_args(self, args: Sequence[Term]) -> Term:
        return self if (new := tuple(args)) == self.args or not new else Term(self.op, new)

    def varies_with(self, variable: Term) -> bool:
        return variable in self.free or any(leaf.op == "function" for leaf in self.free)

    def is_smooth_in(self, variable: Term) -> bool:
        def check(node: Term, parts: list[bool]) -> bool:
            own = node.args[0].operations if node.op == "call" else {node.op}
            return (all(parts) and ROUGH.isdisjoint(own)) or not node.varies_with(variable)

        return ROUGH.isdisjoint(self.operations) or fold(self, check)

    @property
    def is_closed(self) -> bool:
        return self.operations.isdisjoint(BOUND) or all(leaf.op not in BOUND for leaf in self.free)

    @property
    def is_random(self) -> bool:
        """False only if the value, or the lack of one, is the same in every outcome."""

        def parts(node: Term) -> Sequence[Term]:
            if node.op == "len":  # An item such as 1/w is undefined in some outcomes only.
                return [item for item in node.args[0].args if item.args]
            return () if node.op == "E" else node.args

        return not self.operations.isdisjoint(BETS) and fold(
            self, lambda node, below: node.op in BETS or any(below), parts
        )


def _check_signature(op: str, args: tuple[Term, ...]) -> None:
    kinds: Sequence[str] | None = SIGNATURES.get(op)
    if op in (*LEAVES, "number", "definition"):
        kinds = ()
    elif op in ("items", "call"):
        kinds = ["item"] * len(args) if op == "items" else ["head", *["items"] * (len(args) - 1)]
    if kinds is None or len(kinds) != len(args) or not all(map(_is_kind, args, kinds)):
        raise KernelError(f"{op!r} cannot take these {len(args)} arguments")
    if op == "diff" and not args[0].is_smooth_in(args[1]):
        raise KernelError(f"this term may have no derivative in {args[1]}")


def _is_kind(term: Term, kind: str) -> bool:
    match kind:
        case "real":
            return term.op not in (*LISTS, *HEADS, "items")
        case "item" | "head":
            return (term.op in HEADS) == (kind == "head")
        case "closed":
            return _is_kind(term, "real") and all(
                v.op not in ("member", "others") for v in term.free
            )
        case "integer":
            return term.op == "number" and term.value.denominator == 1
        case "stacks":
            return term.op == "items" and bool(term.args) and _is_kind(term.args[0], "real")
    return term.op == kind


def as_term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    if not isinstance(value, int | Fraction):
        raise KernelError(f"{value!r} is not an exact number")
    # A Fraction can hold NumPy's integers, which overflow.
    return Term("number", ratio=(int(value.numerator), int(value.denominator)))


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


def relate(left: Operand, op: str, right: Operand) -> Relation:
    relation = Relation(as_term(left), op, as_term(right))
    if op not in SIGNS or not all(_is_kind(t, "real") and t.is_closed for t in relation[::2]):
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
    """Replace leaves, all at once."""
    for name, value in values.items():
        kind = "items" if name.op in LISTS else "head" if name.op == "itself" else "real"
        if name.op not in (*NAMED, *BOUND) or not _is_kind(value, kind):
            raise KernelError(f"{value} cannot stand for {name}")

    def parts(node: Term) -> Sequence[Term]:
        if node.free.isdisjoint(values):
            return ()
        return node.args[3:] if node.op == "each" else node.args

    def rebuild(node: Term, args: list[Term]) -> Term:
        if node.op == "each" and args:
            body, *bound, _ = node.args
            inside = {name: value for name, value in values.items() if name not in bound}
            args = [substitute(body, inside), *bound, *args]
        elif node.op == "diff":
            variable = node.args[1]
            moved = [name for name in node.free if values.get(name, name) is not name]
            if any(n is variable or (n.op != "function" and values[n].varies_with(variable))
                   for n in moved):  # fmt: skip
                raise KernelError(f"the substitution would change a derivative in {variable}")
        return values[node] if node in values else node.with_args(args)

    return fold(term, rebuild, parts)
