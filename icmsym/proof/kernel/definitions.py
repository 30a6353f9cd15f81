"""Working out definitions, and where a term is defined.

A definition recurses on an item at one end of a sequence. Where that item is a list of
unknown length the term is an atom: a number about which only induction can say more.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from .derivative import derivative
from .terms import (
    LISTS,
    ONE,
    SYMBOLS,
    ZERO,
    Operand,
    Relation,
    Term,
    fold,
    items,
    relate,
    strict_parts,
)

_ALWAYS_DEFINED = {"+", "-", "*", "neg", "number", "variable", "list", "bet", "items", "sum", "len"}
ARITHMETIC = ("+", "-", "*", "/", "neg", "^")


def of_items(op: str, *members: Operand) -> Term:
    return Term(op, (items(members),))


def diff(term: Term, variable: Term, order: int = 1) -> Term:
    return reduce(lambda inner, _: Term("diff", (inner, variable)), range(order), term)


def defined(term: Term) -> Term:
    return Term("=", (term, term))


def both(*propositions: Term) -> Term:
    return reduce(lambda one, other: Term("and", (one, other)), propositions)


def either(*propositions: Term) -> Term:
    return reduce(lambda one, other: Term("or", (one, other)), propositions)


def negation(proposition: Term) -> Term:
    return Term("not", (proposition,))


def implication(premise: Term, conclusion: Term) -> Term:
    return Term("implies", (premise, conclusion))


def whole(term: Term) -> Term:
    """That the term is an integer."""
    return Term("integer", (term,))


def within(term: Term, low: Term, high: Term) -> Term:
    """That the term is one of the integers from `low` to `high`."""
    return both(whole(term), Term(">=", (term, low)), Term("<=", (term, high)))


def conjuncts(proposition: Term) -> list[Term]:
    is_joined = proposition.op == "and"
    return [p for part in proposition.args for p in conjuncts(part)] if is_joined else [proposition]


def add_up(terms: Iterable[Term]) -> Term:
    summands = [collapse("sum", term) for term in terms]
    return reduce(Term.__add__, summands) if summands else ZERO


def multiply(terms: Iterable[Term]) -> Term:
    factors = [collapse("product", term) for term in terms]
    return reduce(Term.__mul__, factors) if factors else ONE


def collapse(op: str, item: Term) -> Term:
    return of_items(op, item) if item.op in LISTS else item


@lru_cache(maxsize=1 << 16)
def definition(term: Term) -> Term | None:
    """One step of the term's definition, or None if it has none."""
    meaning = SYMBOLS[term.op].meaning if term.op in SYMBOLS else None
    return None if meaning is None or (step := meaning(*term.args)) is term else step


def falls(members: Sequence[Term]) -> list[Relation]:
    """Each member is at least the next, and the last at least 0."""
    found: list[Relation] = []
    for i, member in enumerate(members):
        if member.op in LISTS:
            return [*found, of_items("falling", *members[i:]) >= 0]
        following = of_items("first", *members[i + 1 :])
        found.append(member >= (definition(following) or following))
    return found


def spread(relation: Relation) -> list[Relation]:
    """A condition on a sequence, as the conditions on its items that say the same."""
    match relation:
        case Term(op="least", args=(members,)), ">" | ">=" as op, zero if zero is ZERO:
            return [relate(collapse("least", member), op, 0) for member in members.args]
        case Term(op="falling", args=(members,)), ">=", zero if zero is ZERO:
            return falls(members.args)
    return [relation]


@lru_cache(maxsize=1 << 12)
def unfold(term: Term) -> Term:
    """The same number as arithmetic on atoms, with every definition and derivative worked out."""

    def parts(node: Term) -> Sequence[Term]:
        if node.op in ARITHMETIC or node.op == "diff":
            return node.args
        meaning = definition(node)
        return () if meaning is None else (meaning,)

    def rebuild(node: Term, below: list[Term]) -> Term:
        if node.op == "diff":
            return derivative(below[0], below[1])
        return node.with_args(below) if node.op in ARITHMETIC else below[0] if below else node

    return fold(term, rebuild, parts)


def conditions(*terms: Term) -> list[Relation]:
    """What must hold for the terms to be defined, innermost first. `t = t` says "t is defined"."""
    return list(dict.fromkeys(found for term in terms for found in _conditions(term)))


@lru_cache(maxsize=1 << 14)
def _conditions(term: Term) -> tuple[Relation, ...]:
    own: dict[Term, list[Relation]] = {}

    def parts(node: Term) -> Sequence[Term]:
        if node.operations <= _ALWAYS_DEFINED:
            return ()
        domain = _domain(node)
        meaning = definition(node) if domain is None else None
        own[node] = [relate(node, "=", node)] if domain is None and not meaning else domain or []
        return strict_parts(node) if meaning is None else (*strict_parts(node), meaning)

    inside_out: dict[Term, None] = {}
    fold(term, lambda *_: None, parts, inside_out)
    return tuple(dict.fromkeys(found for node in inside_out for found in own.get(node, ())))


def _domain(term: Term) -> list[Relation] | None:
    if not term.args:
        return []
    domain = SYMBOLS[term.op].domain
    return None if domain is None else domain(*term.args)
