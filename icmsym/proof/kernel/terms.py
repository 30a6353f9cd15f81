"""Terms and relations, held exactly as written: nothing is simplified or reordered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from threading import Lock
from typing import Any, ClassVar, NamedTuple, NoReturn, Protocol, TypeAlias, TypeVar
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

# A list stands for any number of reals, a bet for a real that depends on the outcome, and bets for
# a list of those. A function is any smooth function of the variables, and is written without them.
# A mapping is any function of one number, and a partial one may be undefined anywhere.
NAMED = ("variable", "list", "function", "bet", "bets", "mapping", "partial")
# Only inside a sum or a definition do these stand for something, so no value can be captured.
BOUND = ("member", "others", "itself")
LEAVES = (*NAMED, *BOUND, "limit")
LISTS = ("list", "bets", "others", "span", "mapped")
BETS = ("bet", "bets")
HEADS = ("definition", "itself")
FUNCTIONS = ("lambda", "mapping", "partial")
NOT_REAL = frozenset([*LISTS, *HEADS, *FUNCTIONS, "items"])
_LONGEST_SPAN = 50
_NO_VALUE = Fraction(0)


class KernelError(Exception):
    """A rule does not apply. It says nothing about whether the goal is true."""


class Meaning(Protocol):
    """What a user's definition stands for; recursion.py has the only kind."""

    @property
    def operations(self) -> frozenset[str]: ...


class Symbol(NamedTuple):
    """All that the kernel knows of an operation. Each callable takes the arguments.

    `strict` are the arguments that must be defined, and `domain` is what else must hold. Where
    the domain is None, the term is defined where its `meaning` is: one step of its definition.
    Without that either, only `t = t` says that it is defined. `value` takes the arguments' values,
    and `slope` the term and its arguments' slopes. A symbol `is_smooth` on an open domain.
    """

    takes: tuple[str, ...]
    gives: str
    strict: slice
    domain: Callable[..., list[Relation] | None] | None
    meaning: Callable[..., Term | None] | None
    value: Callable[..., Any] | None
    slope: Callable[..., Term] | None
    is_smooth: bool


# Filled when the package is imported.
SYMBOLS: dict[str, Symbol] = {}
# What declares a subject's symbol, when that is first used.
ON_FIRST_USE: dict[str, Callable[[], object]] = {}


class Term:
    """Terms that are written alike are one object, so `is` compares them.

    `operations` names everything that the term uses, in the definitions that it calls too. An
    "index" stands for the variable of the lambda that is `value` lambdas further out, and `reach`
    is the number of lambdas that the term needs around it. A closed term needs no binder at all.
    """

    __slots__ = (
        "__weakref__", "args", "free", "is_closed", "meaning", "name", "op", "operations", "reach",
        "value",
    )  # fmt: skip
    _known: ClassVar[WeakValueDictionary[object, Term]] = WeakValueDictionary()
    _entering: ClassVar = Lock()
    op: str
    args: tuple[Term, ...]
    name: str
    value: Fraction
    meaning: Meaning | None
    free: frozenset[Term]
    operations: frozenset[str]
    reach: int
    is_closed: bool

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
            if op in ("apply", "mapped", "span") and (reduced := _reduced(op, *args)):
                return reduced
            term = super().__new__(cls)
            term.op, term.args, term.name, term.meaning = op, args, name, meaning
            term.value = Fraction(*ratio) if op in ("number", "index") else _NO_VALUE
            free = frozenset([term] if op in LEAVES else [])
            used = meaning.operations if meaning else frozenset()
            reach = ratio[0] + 1 if op == "index" else 0
            for arg in args:
                reach = max(reach, arg.reach - (op == "lambda"))
                free = arg.free if free <= arg.free else free | arg.free
                used = arg.operations if used <= arg.operations else used | arg.operations
            term.free = args[0].free - {*args[1:3]} | args[3].free if op == "each" else free
            term.operations, term.reach = used if op in used else used | {op}, reach
            is_plain = term.operations.isdisjoint(BOUND)
            term.is_closed = not reach and (is_plain or all(v.op not in BOUND for v in term.free))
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
        if self.op in ("number", "index"):
            return str(self.value) if self.op == "number" else f"#{self.value}"
        is_named = self.name and not self.args
        return self.name if is_named else f"{self.op}({', '.join(map(repr, self.args))})"

    def with_args(self, args: Sequence[Term]) -> Term:
        is_same = (new := tuple(args)) == self.args or not new
        return self if is_same else Term(self.op, new, self.name)

    def varies_with(self, variable: Term) -> bool:
        return variable in self.free or any(leaf.op == "function" for leaf in self.free)

    def is_smooth_in(self, variable: Term) -> bool:
        def check(node: Term, parts: list[bool]) -> bool:
            own = node.args[0].operations if node.op == "call" else {node.op}
            return (all(parts) and are_smooth(own)) or not node.varies_with(variable)

        def are_smooth(operations: Iterable[str]) -> bool:
            return all(SYMBOLS[op].is_smooth for op in operations if op in SYMBOLS)

        return are_smooth(self.operations) or fold(self, check)

    @property
    def is_proposition(self) -> bool:
        return self.op in SYMBOLS and SYMBOLS[self.op].gives == "proposition"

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
    if op not in SYMBOLS and op in ON_FIRST_USE:
        ON_FIRST_USE[op]()
    kinds: Sequence[str] | None = SYMBOLS[op].takes if op in SYMBOLS else None
    if op in (*LEAVES, "number", "index", "definition"):
        kinds = ()
    elif op == "items":  # A function stands alone, as a group of a call.
        is_function = len(args) == 1 and args[0].op in FUNCTIONS
        kinds = ["function"] if is_function else ["item"] * len(args)
    elif op == "call":
        kinds = ["head", *["group"] * (len(args) - 1)]
    if kinds is None or len(kinds) != len(args) or not all(map(_is_kind, args, kinds)):
        raise KernelError(f"{op!r} cannot take these {len(args)} arguments")
    if op == "diff" and not args[0].is_smooth_in(args[1]):
        raise KernelError(f"this term may have no derivative in {args[1]}")


def _is_kind(term: Term, kind: str) -> bool:
    match kind:
        case "real":
            return term.op not in NOT_REAL
        case "proposition":
            return term.is_proposition
        case "predicate":
            return term.op == "lambda" and term.args[0].is_proposition
        case "function" | "head" | "group":
            return term.op in {"function": FUNCTIONS, "head": HEADS, "group": ["items"]}[kind]
        case "item":
            return term.op not in (*HEADS, *FUNCTIONS)
        case "items":
            return term.op == "items" and not (term.args and term.args[0].op in FUNCTIONS)
        case "closed":
            return _is_kind(term, "real") and not _has_member(term)
        case "integer":
            return term.op == "number" and term.value.denominator == 1
        case "headed":
            return term.op == "items" and bool(term.args) and _is_kind(term.args[0], "real")
    return term.op == kind


def _has_member(term: Term) -> bool:
    return any(leaf.op in ("member", "others") for leaf in term.free)


def _reduced(op: str, one: Term, other: Term) -> Term | None:
    """A lambda is applied, and a list is written out, where that cannot change what is defined."""
    if op == "span":
        is_known = _is_kind(one, "integer") and _is_kind(other, "integer")
        is_short = is_known and other.value - one.value < _LONGEST_SPAN
        return items(range(int(one.value), int(other.value) + 1)) if is_short else None
    if op == "mapped":
        if len(other.args) == 1 and other.args[0].op in LISTS:
            return None
        return items(
            Term("mapped", (one, items([item]))) if item.op in LISTS else applied(one, item)
            for item in other.args
        )
    is_safe = can_open(one, other) and (is_total(other) or _needs_variable(one.args[0]))
    return opened(one, other) if is_safe else None


def _needs_variable(body: Term) -> bool:
    """Whether the body of a lambda is undefined where its variable is."""
    return fold(body, lambda node, below: node is VARIABLE or any(below), strict_parts)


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
# The variable of the nearest lambda.
VARIABLE = Term("index")


class Relation(NamedTuple):
    """True at a point where both sides are defined and compare as `op` says."""

    left: Term
    op: str
    right: Term

    def __bool__(self) -> NoReturn:
        raise TypeError("a relation has no truth value; write 0 < x < 1 as two relations")


def relate(left: Operand, op: str, right: Operand) -> Relation:
    a, b = as_term(left), as_term(right)
    if op not in SIGNS or a.op in NOT_REAL or b.op in NOT_REAL or not (a.is_closed and b.is_closed):
        raise KernelError(f"{op!r} cannot compare these terms")
    return Relation(a, op, b)


def truth(relation: Relation) -> Term:
    """The relation as a proposition: a term that is above 0 where it is true, and else 0."""
    left, op, right = relation
    return left if left.is_proposition and op == ">" and right is ZERO else Term(op, (left, right))


def claim(proposition: Term) -> Relation:
    """The relation that holds where the proposition is true."""
    if proposition.op in SIGNS:
        return Relation(proposition.args[0], proposition.op, proposition.args[1])
    return Relation(proposition, ">", ZERO)


def fold(
    term: Term,
    combine: Callable[[Term, list[T]], T],
    parts: Callable[[Term], Sequence[Term]] = lambda term: term.args,
    done: dict[Term, T] | None = None,
) -> T:
    """Compute from the leaves up, once for each distinct subterm, at any depth."""
    done = {} if done is None else done
    stack: list[tuple[Term, Sequence[Term] | None]] = [(term, None)]
    while stack:
        node, below = stack.pop()
        if below is not None:
            done[node] = combine(node, [done[part] for part in below])
        elif node in done:
            continue
        elif below := parts(node):
            stack.append((node, below))
            stack += [(part, None) for part in reversed(below) if part not in done]
        else:
            done[node] = combine(node, [])
    return done[term]


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace leaves, all at once."""
    for name, value in values.items():
        kind = "items" if name.op in LISTS else "head" if name.op == "itself" else "real"
        kind = "function" if name.op in FUNCTIONS else kind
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


def strict_parts(term: Term) -> Sequence[Term]:
    """The arguments without which the term is undefined."""
    return term.args[SYMBOLS[term.op].strict] if term.args else ()


@lru_cache(maxsize=1 << 12)
def is_total(term: Term) -> bool:
    """True only if the term is defined everywhere."""

    def check(node: Term, below: list[bool]) -> bool:
        domain = SYMBOLS[node.op].domain if node.args else lambda: []
        try:
            return all(below) and domain is not None and domain(*node.args) == []
        except KernelError:  # There is a condition, and it is about a bound name.
            return False

    return fold(term, check, strict_parts)


def applied(function: Term, value: Operand) -> Term:
    return Term("apply", (function, as_term(value)))


def abstract(name: Term, body: Term) -> Term:
    """The lambda that gives the body's value for each value of the variable."""
    if name.op != "variable" or not _is_kind(body, "real"):
        raise KernelError(f"{body} is no function of {name}")
    bound = _at_each_depth(
        lifted(body), lambda node, _: name in node.free, lambda _, depth: _index(depth)
    )
    return Term("lambda", (bound,), name.name)


def can_open(function: Term, value: Term) -> bool:
    """Inside a mean a bet is not one number, and a derivative or a sum could capture a name."""
    if function.op != "lambda" or not _is_kind(value, "real"):
        return False
    if "E" in function.operations and value.is_random:
        return False

    def captures(node: Term, below: list[bool]) -> bool:
        return any(below) or (
            node.op == "diff" and node.reach > 0 and value.varies_with(node.args[1])
        )

    if "diff" in function.operations and fold(function, captures):
        return False
    return function.operations.isdisjoint(["each", "E"]) or not _has_member(value)


def opened(function: Term, value: Operand) -> Term:
    """The body of a lambda, with the value for its variable."""
    term = as_term(value)
    if not can_open(function, term):
        raise KernelError(f"{term} cannot be put into this function")

    def put(index: Term, depth: int) -> Term:
        return lifted(term, depth) if index.value == depth else _index(int(index.value) - 1)

    return _at_each_depth(function.args[0], lambda node, depth: node.reach > depth, put)


def lifted(term: Term, lambdas: int = 1) -> Term:
    """The term as it is written inside so many more lambdas."""
    return _at_each_depth(
        term, lambda node, depth: node.reach > depth, lambda i, _: _index(int(i.value) + lambdas)
    )


@lru_cache(maxsize=1 << 12)
def nameless(term: Term) -> Term:
    """Terms that differ only in the names of their lambdas' variables become one."""

    def parts(node: Term) -> Sequence[Term]:
        return node.args if "lambda" in node.operations else ()

    return fold(term, lambda node, args: Term(node.op, tuple(args)) if args else node, parts)


def _index(depth: int) -> Term:
    return Term("index", ratio=(depth, 1))


def _at_each_depth(
    term: Term,
    changes: Callable[[Term, int], bool],
    new_leaf: Callable[[Term, int], Term],
    depth: int = 0,
) -> Term:
    """Replace the leaves that change. Both callables are told how many lambdas are around."""

    def parts(node: Term) -> Sequence[Term]:
        return node.args if node.op != "lambda" and changes(node, depth) else ()

    def rebuild(node: Term, args: list[Term]) -> Term:
        if not changes(node, depth):
            return node
        if node.op == "lambda":
            args = [_at_each_depth(node.args[0], changes, new_leaf, depth + 1)]
        return node.with_args(args) if args else new_leaf(node, depth)

    return fold(term, rebuild, parts)
