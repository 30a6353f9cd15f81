"""The functions that statements may call: the built-in ones, and users' definitions."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from icmsym.proof.kernel import definitions
from icmsym.proof.kernel.recursion import Clause, Definition
from icmsym.proof.kernel.terms import LISTS, Term, items

from .limits import MAX_DERIVATIVES

USAGE = {
    "p": "p(x1, ..., xk)",
    "q": "q(x, y, z1, ..., zk)",
    "g": "g(w, y, z1, ..., zk)",
    **{name: f"{name}([s1, ..., sn], [m1, ..., mk])" for name in definitions.TABLES},
    "diff": "diff(e, w) or diff(e, w, 2), where w is a variable",
    **{name: f"{name}(a, z...)" for name in ("sum", "product", "len", "first")},
    **{name: f"{name}(x)" for name in ("sqrt", "abs")},
    **{name: f"{name}(a, b), without lists" for name in ("min", "max")},
}
# How each group of a call's arguments is written. A name that a definition takes from its
# surroundings is an argument too, which is understood.
LOOSE, BRACKETED, AFTER_BAR, UNDERSTOOD = "([|_"


class Arguments(NamedTuple):
    """The layout has one character for each group."""

    layout: str
    groups: Sequence[Sequence[Term]]


def built_in(name: str, arguments: Arguments) -> Term | None:
    """None if the function cannot take these arguments."""
    layout, groups = arguments
    first = groups[0]
    singles = next((i for i, item in enumerate(first) if item.op in LISTS), len(first))
    if name in definitions.TABLES:
        return Term(name, tuple(map(items, groups))) if layout == "[[" and singles else None
    if name == "q" and layout in ("(", "(|") and singles >= 2:
        return definitions.q(*first, then=groups[1] if groups[1:] else ())
    if layout != LOOSE:
        return None
    match name, first:
        case "p" | "sum" | "product" | "len" | "first", _:
            return definitions.of_items(name, *first)
        case "g", _ if singles >= 2:
            return definitions.g(*first)
        case "sqrt" | "abs", [term] if singles:
            return Term(name, (term,))
        case "min" | "max", [_, _, *_] if singles == len(first):
            return reduce(lambda one, other: Term(name, (one, other)), first)
        case "diff", [term, Term(op="variable") as by] if singles:
            return definitions.diff(term, by)
        case "diff", [term, Term(op="variable") as by, Term(op="number", value=order)] if (
            singles and order.denominator == 1 and order > 0
        ):
            return definitions.diff(term, by, min(int(order), MAX_DERIVATIVES + 1))
    return None


def meaning_of(head: Term) -> Definition:
    if not isinstance(head.meaning, Definition):
        raise TypeError(f"{head} is no definition")
    return head.meaning


def understood(head: Term) -> list[Term]:
    """The names that a definition takes from its surroundings."""
    meaning = meaning_of(head)
    groups = zip(meaning.layout, meaning.clauses[0].patterns, strict=True)
    return [pattern.args[0] for mark, pattern in groups if mark == UNDERSTOOD]


def may_fit(clause: Clause, groups: Sequence[Sequence[Term]]) -> bool:
    def fits(pattern: Sequence[Term], group: Sequence[Term]) -> bool:
        is_open, has_list = (any(item.op in LISTS for item in part) for part in (pattern, group))
        if is_open:
            return has_list or len(group) >= len(pattern) - 1
        return not has_list and len(group) == len(pattern)

    return all(fits(p.args, group) for p, group in zip(clause.patterns, groups, strict=False))


def definitions_in(terms: Sequence[Term]) -> list[Term]:
    """Each definition that the terms rest on, after those that it rests on."""
    found: dict[Term, None] = {}
    seen: set[Term] = set()

    def visit(start: Term) -> None:
        stack = [start]
        while stack:
            node = stack.pop()
            if node in seen or "definition" not in node.operations:
                continue
            seen.add(node)
            stack += reversed(node.args)
            if node.op == "definition":
                for clause in meaning_of(node).clauses:
                    visit(clause.body)
                found[node] = None

    for term in terms:
        visit(term)
    return list(found)
