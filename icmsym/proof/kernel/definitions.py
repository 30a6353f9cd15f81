"""What each operation means, and where a term is defined.

A definition recurses on an item at one end of a sequence. Where that item is a list of
unknown length the term is an atom: a number about which only induction can say more.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce

from .derivative import derivative
from .recursion import body_of
from .terms import (
    LISTS,
    ONE,
    SIGNS,
    ZERO,
    Operand,
    Relation,
    Term,
    as_term,
    fold,
    items,
    relate,
    substitute,
)

ARITHMETIC = ("+", "-", "*", "/", "neg", "^")
TABLES = ("equity", "icm", "payout")
RECURSIVE = ("p", "q", "g", "each", "call")


def p(*shares: Operand) -> Term:
    """The chance that these players finish first, second, ... in this order."""
    return Term("p", (items(shares),))


def q(x: Operand, y: Operand, *zs: Operand, then: Sequence[Operand] = ()) -> Term:
    """Equation (1), with the players in `then` following in every one of its terms."""
    return Term("q", (as_term(x), as_term(y), items(zs), items(then)))


def g(w: Operand, y: Operand, *zs: Operand) -> Term:
    """Equation (2)."""
    return Term("g", (as_term(w), as_term(y), items(zs)))


def equity(stacks: Iterable[Operand], prizes: Iterable[Operand]) -> Term:
    """The expected prize of the first player; undefined unless every stack is positive."""
    return Term("equity", (items(stacks), items(prizes)))


def of_items(op: str, *members: Operand) -> Term:
    return Term(op, (items(members),))


def diff(term: Term, variable: Term, order: int = 1) -> Term:
    return reduce(lambda inner, _: Term("diff", (inner, variable)), range(order), term)


def add_up(terms: Iterable[Term]) -> Term:
    summands = [_collapse("sum", term) for term in terms]
    return reduce(Term.__add__, summands) if summands else ZERO


def multiply(terms: Iterable[Term]) -> Term:
    factors = [_collapse("product", term) for term in terms]
    return reduce(Term.__mul__, factors) if factors else ONE


def rest(*shares: Term) -> Term:
    """One minus the shares: what everyone else holds."""
    return reduce(Term.__sub__, [_collapse("sum", share) for share in shares], ONE)


def _collapse(op: str, item: Term) -> Term:
    return of_items(op, item) if item.op in LISTS else item


@lru_cache(maxsize=1 << 16)
def definition(term: Term) -> Term | None:
    """One step of the term's definition, or None if it has none."""
    match term.op, [arg.args if arg.op == "items" else arg for arg in term.args]:
        case "sum" | "product", [tuple(members)]:
            spelled = add_up(members) if term.op == "sum" else multiply(members)
            return None if spelled is term else spelled
        case "p", [()]:
            return ONE
        case "p", [(*ahead, last)] if last.op not in LISTS:
            return p(*ahead) * last / rest(*ahead) if ahead else last
        case "q", [Term() as x, Term() as y, (), tuple(then)]:
            return p(y, x, *then)
        case "q", [Term() as x, Term() as y, (*zs, z), tuple(then)] if z.op not in LISTS:
            return q(x, y, *zs, then=[z, *then]) + p(y, *zs, z, x, *then)
        case "g", [Term() as w, Term() as y, ()]:
            return (y + w) / rest(y, w)
        case "g", [Term() as w, Term() as y, (*zs, z)] if z.op not in LISTS:
            return g(w, y, *zs) / rest(y, w, *zs, z)
        case "equity", [tuple(stacks), tuple(prizes)] if not _has_list([*stacks, *prizes]):
            shares = [stack / add_up(stacks) for stack in stacks]
            return expected_prize((), shares[0], shares[1:], prizes) if prizes else ZERO
        case "payout", [_, ()]:
            return ZERO
        case "len", [tuple(members)] if len(members) != 1 or not _has_list(members):
            return add_up(of_items("len", m) if m.op in LISTS else ONE for m in members)
        case "first", [tuple(members)] if not _has_list(members[:1]):
            return members[0] if members else ZERO
        case "least", [tuple(members)] if len(members) != 1 or not _has_list(members):
            return reduce(_smaller, [_collapse("least", member) for member in members], ONE)
        case "falling", [tuple(members)] if not _has_list(members[:1]):
            return reduce(_smaller, [left - right for left, _, right in _falls(members)], ZERO)
        case "each", [Term() as body, Term() as member, Term() as others, tuple(members)]:
            return _each(body, member, others, members)
        case "E", [Term() as value] if not value.is_random:
            return value
        case "and" | "or", [Term() as one, Term() as other]:
            return one * other if term.op == "and" else one + other
        case "rounds", [Term() as value, Term() as shown, Term() as places]:
            half = Fraction(1, 2) / Fraction(10) ** int(places.value)
            # A half rounds away from zero.
            above = Term("<=" if shown.value > 0 else "<", (as_term(shown.value - half), value))
            below = Term("<=" if shown.value < 0 else "<", (value, as_term(shown.value + half)))
            return Term("and", (above, below))
        case "call", _:
            return body_of(term)
    return None


def _has_list(members: Sequence[Term]) -> bool:
    return any(member.op in LISTS for member in members)


def _smaller(one: Term, other: Term) -> Term:
    return Term("min", (one, other))


def _each(body: Term, member: Term, others: Term, members: Sequence[Term]) -> Term | None:
    if len(members) == 1 and _has_list(members):
        total = "sum" if body is member else "len" if body is ONE else None
        return of_items(total, *members) if total else None
    parts = []
    for i, item in enumerate(members):
        before, after = members[:i], members[i + 1 :]
        if item.op in LISTS:
            inner = substitute(body, {others: items([*before, others, *after])})
            parts.append(Term("each", (inner, member, others, items([item]))))
        else:
            parts.append(substitute(body, {member: item, others: items([*before, *after])}))
    return add_up(parts)


def _falls(members: Sequence[Term]) -> list[Relation]:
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
            return [relate(_collapse("least", member), op, 0) for member in members.args]
        case Term(op="falling", args=(members,)), ">=", zero if zero is ZERO:
            return _falls(members.args)
    return [relation]


def expected_prize(
    ahead: tuple[Term, ...], hero: Term, others: Sequence[Term], prizes: Sequence[Term]
) -> Term:
    """Prize times chance, added over every paid order that starts with the players `ahead`."""
    later = [
        expected_prize((*ahead, other), hero, [*others[:i], *others[i + 1 :]], prizes[1:])
        for i, other in enumerate(others if prizes[1:] else ())
    ]
    return add_up([prizes[0] * p(*ahead, hero), *later])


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
            return derivative(*below)
        return node.with_args(below) if node.op in ARITHMETIC else below[0] if below else node

    return fold(term, rebuild, parts)


def conditions(*terms: Term) -> list[Relation]:
    """What must hold for the terms to be defined, innermost first. `t = t` says "t is defined"."""
    return list(dict.fromkeys(found for term in terms for found in _conditions(term)))


@lru_cache(maxsize=1 << 12)
def _conditions(term: Term) -> tuple[Relation, ...]:
    found: dict[Relation, None] = {}

    def parts(node: Term) -> Sequence[Term]:
        if node.op in (*SIGNS, "rounds"):
            return ()
        # Positive stacks make every divisor in an equity positive, so it needs no unfolding.
        meaning = definition(node) if node.op in RECURSIVE else None
        args = node.args[3:] if node.op == "each" else node.args
        return args if meaning is None else (*args, meaning)

    def collect(node: Term, _: list[None]) -> None:
        found.update(dict.fromkeys(_own_conditions(node)))

    fold(term, collect, parts)
    return tuple(found)


def _own_conditions(node: Term) -> list[Relation]:
    if node.op == "/" or (node.op == "^" and node.args[1].value < 0):
        divisor = node.args[node.op == "/"]
        return [] if divisor.op == "number" and divisor.value else [Relation(divisor, "!=", ZERO)]
    if node.op == "sqrt":
        return [node.args[0] >= 0]
    if node.op in TABLES:
        stacks = node.args[0].args
        held = spread(relate(of_items("least", *stacks), ">" if node.op == "equity" else ">=", 0))
        return [*held, add_up(stacks) > 0] if node.op == "icm" else held
    return [relate(node, "=", node)] if node.op in RECURSIVE and definition(node) is None else []
