"""Users' definitions. Each gives a name to a function, and so cannot prove anything false."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, TypeAlias

from .definitions import both, whole
from .terms import FUNCTIONS, LISTS, NOT_REAL, ONE, ZERO, KernelError, Term, fold, items, substitute
from .theorem import require

# In the body of a clause, the function that is being defined.
ITSELF = Term("itself")
# A length: that of these lists together, and so many more.
_Size: TypeAlias = tuple[list[Term], int]


class Clause(NamedTuple):
    """The arguments come in groups. Each pattern has variables, and one list at most."""

    patterns: tuple[Term, ...]
    body: Term


@dataclass(frozen=True)
class Definition:
    """A call is undefined where no clause fits. `layout` only tells how to print the groups.

    Either a list gets shorter at every call of itself, or there is a `measure`: the group and
    the place in it of an argument. A call of itself is then undefined unless that argument is a
    smaller natural number.
    """

    clauses: tuple[Clause, ...]
    layout: str = ""
    measure: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        widths = {len(clause.patterns) for clause in self.clauses}
        require(len(widths) == 1, "its clauses take different arguments")
        for patterns, body in self.clauses:
            names = [name for pattern in patterns for name in pattern.args]
            is_plain = all(
                pattern.op == "items" and len(_lists(pattern)) < 2 for pattern in patterns
            )
            require(is_plain, "a group of its arguments has two lists")
            kinds = {name.op for name in names}
            require(kinds <= {"variable", "list", "mapping"}, "an argument is no name")
            require(len(set(names)) == len(names), "two of its arguments have one name")
            require(body.op not in NOT_REAL, "its value is no number")
            is_closed = body.free <= {*names, ITSELF} and not body.reach
            require(is_closed, "it uses a name that is no argument")
        for one, other in combinations(self.clauses, 2):
            require(not all(map(_overlap, one.patterns, other.patterns)), "two clauses overlap")
        calls = [(c, *found) for c in self.clauses for found in _own_calls(c.body, {})]
        require(
            all(len(call.args) - 1 in widths for _, call, _ in calls), "it calls itself wrongly"
        )
        if self.measure:
            # A mean looks at the other outcomes, in which the measure may have grown.
            require("E" not in self.operations, "a recursion on a number cannot take a mean")
            for groups in [*(c.patterns for c in self.clauses), *(c[1].args[1:] for c in calls)]:
                self.size_of(groups)
            return
        ends = any(
            all(_is_shorter(call.args[1 + i], c.patterns[i], left) for c, call, left in calls)
            for i in range(*widths)
        )
        require(ends or not calls, "it is circular: no list gets shorter at every call of itself")

    @cached_property
    def operations(self) -> frozenset[str]:
        guards = frozenset(["if"] if self.measure else [])
        return guards.union(*(clause.body.operations for clause in self.clauses))

    def size_of(self, groups: Sequence[Term]) -> Term:
        """The argument that the measure names."""
        group, place = self.measure or (-1, -1)
        ahead = groups[group].args[: place + 1] if 0 <= group < len(groups) else ()
        is_number = all(item.op not in (*LISTS, *FUNCTIONS) for item in ahead)
        require(0 <= place < len(ahead) and is_number, "its measure is no argument")
        return ahead[place]


def is_measured(term: Term) -> bool:
    """Whether it is a call that may unfold for ever, unless its guards are looked at."""
    meaning = term.args[0].meaning if term.op == "call" else None
    return isinstance(meaning, Definition) and meaning.measure is not None


def body_of(call: Term) -> Term | None:
    """None if no clause is sure to fit."""
    head, *groups = call.args
    if not isinstance(head.meaning, Definition):
        raise KernelError("that is no definition")
    for patterns, body in head.meaning.clauses:
        require(len(patterns) == len(groups), f"{head} takes other arguments")
        values = {ITSELF: head}
        if all(fits(*pair, values) for pair in zip(patterns, groups, strict=True)):
            return substitute(_guarded(head.meaning, patterns, body), values)
    return None


def _guarded(meaning: Definition, patterns: Sequence[Term], body: Term) -> Term:
    def guard(node: Term, args: list[Term]) -> Term:
        node = node.with_args(args)
        if node.op != "call" or node.args[0].op != "itself":
            return node
        size, before = meaning.size_of(node.args[1:]), meaning.size_of(patterns)
        is_smaller = both(whole(size), Term(">=", (size, ZERO)), Term("<", (size, before)))
        return Term("if", (is_smaller, node, ONE / ZERO))

    return fold(body, guard) if meaning.measure else body


def fits(pattern: Term, group: Term, values: dict[Term, Term]) -> bool:
    names, given = pattern.args, list(group.args)
    spare = len(given) - len(names) + 1
    for i, name in enumerate(names):
        if name.op == "list" and spare >= 0:
            given[i : i + spare] = [items(given[i : i + spare])]
    values.update(zip(names, given, strict=False))
    return len(given) == len(names) and all(value.op not in LISTS for value in given)


def _lists(group: Term) -> list[Term]:
    return [item for item in group.args if item.op in LISTS]


def _singles(group: Term) -> int:
    return len(group.args) - len(_lists(group))


def _overlap(one: Term, other: Term) -> bool:
    """Whether some length fits both."""
    shorter, longer = sorted([one, other], key=_singles)
    return bool(_lists(shorter)) or _singles(shorter) == _singles(longer)


def _is_shorter(group: Term, pattern: Term, left: Mapping[Term, _Size]) -> bool:
    lists, singles = _size(group, left)
    return lists in ([], _lists(pattern)) and singles < _singles(pattern)


def _size(group: Term, left: Mapping[Term, _Size]) -> _Size:
    parts = [left.get(item, ([item], 0)) for item in _lists(group)]
    return [z for lists, _ in parts for z in lists], _singles(group) + sum(n for _, n in parts)


def _own_calls(
    body: Term, left: Mapping[Term, _Size]
) -> Iterator[tuple[Term, Mapping[Term, _Size]]]:
    """Each with the sizes of the lists that the sums around it leave."""
    seen: dict[Term, None] = {}
    fold(body, lambda *_: None, lambda t: t.args[3:] if t.op == "each" else t.args, seen)
    for node in seen:
        if node.op == "call" and node.args[0].op == "itself":
            yield node, left
        elif node.op == "each" and "itself" in node.operations:
            lists, singles = _size(node.args[3], left)
            yield from _own_calls(node.args[0], {**left, node.args[2]: (lists, singles - 1)})
