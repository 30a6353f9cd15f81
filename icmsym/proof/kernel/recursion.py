"""Users' definitions. Each gives a name to a function, and so cannot prove anything false."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from .terms import HEADS, LISTS, KernelError, Term, fold, items, substitute
from .theorem import require

# In the body of a clause, the function that is being defined.
ITSELF = Term("itself")


class Clause(NamedTuple):
    """The arguments come in groups. Each pattern has variables, and one list at most."""

    patterns: tuple[Term, ...]
    body: Term


@dataclass(frozen=True)
class Definition:
    """A call is undefined where no clause fits. `layout` only tells how to print the groups."""

    clauses: tuple[Clause, ...]
    layout: str = ""

    def __post_init__(self) -> None:
        widths = {len(clause.patterns) for clause in self.clauses}
        require(len(widths) == 1, "its clauses take different arguments")
        for patterns, body in self.clauses:
            names = [name for pattern in patterns for name in pattern.args]
            is_plain = all(
                pattern.op == "items" and len(_lists(pattern)) < 2 for pattern in patterns
            )
            require(is_plain, "a group of its arguments has two lists")
            require({name.op for name in names} <= {"variable", "list"}, "an argument is no name")
            require(len(set(names)) == len(names), "two of its arguments have one name")
            require(body.op not in (*LISTS, *HEADS, "items"), "its value is no number")
            require(body.free <= {*names, ITSELF}, "it uses a name that is no argument")
        for one, other in combinations(self.clauses, 2):
            require(not all(map(_overlap, one.patterns, other.patterns)), "two clauses overlap")
        calls = [(clause, call) for clause in self.clauses for call in _own_calls(clause.body)]
        require(all(len(call.args) - 1 in widths for _, call in calls), "it calls itself wrongly")
        ends = any(
            all(_is_shorter(call.args[1 + i], clause.patterns[i]) for clause, call in calls)
            for i in range(*widths)
        )
        require(ends or not calls, "it is circular: no list gets shorter at every call of itself")

    @cached_property
    def operations(self) -> frozenset[str]:
        return frozenset().union(*(clause.body.operations for clause in self.clauses))


def body_of(call: Term) -> Term | None:
    """None if no clause is sure to fit."""
    head, *groups = call.args
    if not isinstance(head.meaning, Definition):
        raise KernelError("that is no definition")
    for patterns, body in head.meaning.clauses:
        require(len(patterns) == len(groups), f"{head} takes other arguments")
        values = {ITSELF: head}
        if all(_fits(*pair, values) for pair in zip(patterns, groups, strict=True)):
            return substitute(body, values)
    return None


def _fits(pattern: Term, group: Term, values: dict[Term, Term]) -> bool:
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


def _is_shorter(group: Term, pattern: Term) -> bool:
    return _lists(group) in ([], _lists(pattern)) and _singles(group) < _singles(pattern)


def _own_calls(body: Term) -> list[Term]:
    seen: dict[Term, None] = {}
    fold(body, lambda *_: None, done=seen)
    return [node for node in seen if node.op == "call" and node.args[0].op == "itself"]
