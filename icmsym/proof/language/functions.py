"""The functions that statements may call: the built-in ones, and users' definitions."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from icmsym.proof.kernel import definitions
from icmsym.proof.kernel.recursion import Clause, Definition
from icmsym.proof.kernel.terms import FUNCTIONS, LISTS, Term, abstract, fold, items, opened

from . import poker
from .binders import names_in, subterms, unused_name
from .limits import MAX_DERIVATIVES

_OF_A_LIST = ("sum", "product", "len", "first")
_OF_ONE_NUMBER = ("sqrt", "abs", "exp", "log", "ln", "floor", "factorial")
USAGE = {
    "p": "p(x1, ..., xk)",
    "q": "q(x, y, z1, ..., zk)",
    "g": "g(w, y, z1, ..., zk)",
    **{name: f"{name}([s1, ..., sn], [m1, ..., mk])" for name in poker.TABLES},
    "diff": "diff(e, w) or diff(e, w, 2), where w is a variable",
    **{name: f"{name}(a, z...)" for name in _OF_A_LIST},
    **{name: f"{name}(x)" for name in _OF_ONE_NUMBER},
    "binomial": "binomial(n, k)",
    **{name: f"{name}(a, b), without lists" for name in ("min", "max")},
}
# How each group of a call's arguments is written. A name that a definition takes from its
# surroundings is an argument too, which is understood.
LOOSE, BRACKETED, AFTER_BAR, UNDERSTOOD = "([|_"


class Arguments(NamedTuple):
    """The layout has one character for each group."""

    layout: str
    groups: Sequence[Sequence[Term]]


def built_in(name: str, arguments: Arguments, bound: Set[Term]) -> Term | None:
    """None if the function cannot take these arguments. Lambdas will take the bound variables."""
    layout, groups = arguments
    if any(item.op in FUNCTIONS for group in groups for item in group):
        return None
    first = groups[0]
    singles = next((i for i, item in enumerate(first) if item.op in LISTS), len(first))
    if name in poker.TABLES:
        return Term(name, tuple(map(items, groups))) if layout == "[[" and singles else None
    if name == "q" and layout in ("(", "(|") and singles >= 2:
        return poker.q(*first, then=groups[1] if groups[1:] else ())
    if layout != LOOSE and not (layout == BRACKETED and name in _OF_A_LIST):
        return None
    match name, first:
        case "p" | "sum" | "product" | "len" | "first", _:
            return definitions.of_items(name, *first)
        case "g", _ if singles >= 2:
            return poker.g(*first)
        case _, [term] if singles and name in _OF_ONE_NUMBER:
            return Term("log" if name == "ln" else name, (term,))
        case "binomial", [_, _] if singles == 2:
            return Term(name, tuple(first))
        case "min" | "max", [_, _, *_] if singles == len(first):
            return reduce(lambda one, other: Term(name, (one, other)), first)
        case "diff", [term, Term(op="variable") as by] if singles:
            return derivative(term, by, bound)
        case "diff", [term, Term(op="variable") as by, Term(op="number", value=order)] if (
            singles and order.denominator == 1 and order > 0
        ):
            for _ in range(min(int(order), MAX_DERIVATIVES + 1)):
                term = derivative(term, by, bound)
            return term
    return None


def derivative(term: Term, by: Term, bound: Set[Term]) -> Term:
    """That of a smooth term is worked out by algebra. Any other is the slope at a point."""
    if bound.isdisjoint({by, *term.free}) and term.is_smooth_in(by):
        return definitions.diff(term, by)
    return Term("slope", (abstract(by, term), by))


def derivative_at(function: Term, point: Term, bound: Set[Term]) -> Term:
    """At a variable that the function does not hold, it is the derivative in that variable."""

    def simplest(node: Term, args: list[Term]) -> Term:
        node = node.with_args(args)
        is_plain = node.op == "slope" and not node.reach and args[1].op == "variable"
        return derivative_at(args[0], args[1], bound) if is_plain else node

    if point.op != "variable" or point in function.free:
        return Term("slope", (function, point))
    return derivative(fold(opened(function, point), simplest), point, bound)


def misuse(call: Term, bound: Set[Term], *, may_be_random: bool) -> str | None:
    """What would be refused, if the definitions in the call were typed out."""
    name = call.args[0].name
    if call.args[0].operations.isdisjoint(["E", "diff"]):
        return None
    for node in unfolded_subterms([call], ["E", "diff"]):
        if node.op == "E" and node.free and not (may_be_random or node.args[0].is_random):
            leaf = min(leaf.name for leaf in node.free)
            return f"{name} takes a mean with no bet in it; give one, as in random({leaf})"
        is_folded = node.op == "call" and _body(node) is None
        if node.op == "diff" and not bound.isdisjoint(node.free):
            return f"{name} holds a derivative; write it as diff(... for t = x) to use it here"
        for by in _differentiated(node.args[0]) if is_folded else ():
            varying = [item for group in node.args[1:] for item in group.args if by in item.free]
            if varying != [by] or by in bound:
                return f"{name} holds a derivative in {by.name}, so only {by.name} itself may vary"
    return None


def unfolded_subterms(terms: Sequence[Term], wanted: Sequence[str]) -> list[Term]:
    """With each call written out that has one of the wanted operations, if it can be."""

    def parts(node: Term) -> Sequence[Term]:
        is_wanted = node.op == "call" and not node.operations.isdisjoint(wanted)
        return [body] if is_wanted and (body := _body(node)) else node.args

    seen: dict[Term, None] = {}
    for term in terms:
        fold(term, lambda *_: None, parts, seen)
    return list(seen)


def _body(call: Term) -> Term | None:
    return definitions.definition(call) if call.is_closed else None


def _differentiated(head: Term) -> list[Term]:
    bodies = (c.body for inner in definitions_in([head]) for c in meaning_of(inner).clauses)
    return [node.args[1] for node in subterms(*bodies) if node.op == "diff"]


def meaning_of(head: Term) -> Definition:
    if not isinstance(head.meaning, Definition):
        raise TypeError(f"{head} is no definition")
    return head.meaning


def understood(head: Term) -> list[Term]:
    """The names that a definition takes from its surroundings."""
    meaning = meaning_of(head)
    groups = zip(meaning.layout, meaning.clauses[0].patterns, strict=True)
    return [pattern.args[0] for mark, pattern in groups if mark == UNDERSTOOD]


def has_lone_p(head: Term) -> bool:
    """Whether the definition has the paper's p at one number, which looks like p*(1 - x)."""
    bodies = [clause.body for clause in meaning_of(head).clauses if "p" in clause.body.operations]
    shares = (node.args[0].args for node in subterms(*bodies) if node.op == "p")
    return any(len(group) == 1 and group[0].op not in LISTS for group in shares)


def may_fit(clause: Clause, groups: Sequence[Sequence[Term]]) -> bool:
    def fits(pattern: Sequence[Term], group: Sequence[Term]) -> bool:
        if any(item.op in FUNCTIONS for item in pattern) != any(i.op in FUNCTIONS for i in group):
            return False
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


def with_names_apart(
    terms: Sequence[Term], symbols: Mapping[str, str], passages: Sequence[Sequence[Term]] = ()
) -> dict[Term, Term]:
    """What to print for each definition that would otherwise be taken for something else.

    Of two with one name the later gets a prime, and so does one beside the built-in of its name. So
    does a symbol, if one of the passages that use it has that letter too.
    """
    if not (heads := definitions_in(terms)):
        return {}
    seen = {op for term in terms for op in term.operations if op in USAGE}
    taken = seen.union((head.name for head in heads), names_in(*terms))
    renamed: dict[Term, Term] = {}
    for head in heads:
        name = symbols.get(head.name, head.name)
        beside = (p for p in passages if name != head.name and head in subterms(*p))
        if name in seen or any(name in names_in(*passage) for passage in beside):
            name = unused_name(name, taken)
        seen.add(name)
        taken.add(name)
        meaning = meaning_of(head)
        clauses = tuple(
            Clause(patterns, fold(body, Term.with_args, done=dict(renamed)))
            for patterns, body in meaning.clauses
        )
        if (name, clauses) != (head.name, meaning.clauses):
            renamed[head] = Term("definition", name=name, meaning=replace(meaning, clauses=clauses))
    return renamed
