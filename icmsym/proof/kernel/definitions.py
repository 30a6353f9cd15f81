"""What sums, products, p, q, g and equity mean, and where a term is defined.

A definition recurses on the last item of a sequence. Where that item is a list of unknown
length the term is an atom: a number about which only induction can say more.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from .derivative import derivative
from .terms import ONE, ZERO, KernelError, Operand, Relation, Term, as_term, fold, items, relate

ARITHMETIC = ("+", "-", "*", "/", "neg", "^")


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
    return Term(op, (items([item]),)) if item.op == "list" else item


@lru_cache(maxsize=1 << 16)
def definition(term: Term) -> Term | None:
    """One step of the term's definition, or None if it has none."""
    match term.op, [arg.args if arg.op == "items" else arg for arg in term.args]:
        case "sum" | "product", [tuple(members)]:
            spelled = add_up(members) if term.op == "sum" else multiply(members)
            return None if spelled is term else spelled
        case "p", [()]:
            return ONE
        case "p", [(*ahead, last)] if last.op != "list":
            return p(*ahead) * last / rest(*ahead) if ahead else last
        case "q", [Term() as x, Term() as y, (), tuple(then)]:
            return p(y, x, *then)
        case "q", [Term() as x, Term() as y, (*zs, z), tuple(then)] if z.op != "list":
            return q(x, y, *zs, then=[z, *then]) + p(y, *zs, z, x, *then)
        case "g", [Term() as w, Term() as y, ()]:
            return (y + w) / rest(y, w)
        case "g", [Term() as w, Term() as y, (*zs, z)] if z.op != "list":
            return g(w, y, *zs) / rest(y, w, *zs, z)
        case "equity", [tuple(stacks), tuple(prizes)]:
            _check_table(term)
            shares = [stack / add_up(stacks) for stack in stacks]
            return expected_prize((), shares[0], shares[1:], prizes) if prizes else ZERO
    return None


def expected_prize(
    ahead: tuple[Term, ...], hero: Term, others: Sequence[Term], prizes: Sequence[Term]
) -> Term:
    """Prize times chance, added over every paid order that starts with the players `ahead`."""
    later = [
        expected_prize((*ahead, other), hero, [*others[:i], *others[i + 1 :]], prizes[1:])
        for i, other in enumerate(others if prizes[1:] else ())
    ]
    return add_up([prizes[0] * p(*ahead, hero), *later])


def _check_table(term: Term) -> None:
    stacks, prizes = term.args
    if not stacks.args or any(item.op == "list" for item in stacks.args + prizes.args):
        raise KernelError("equity needs at least one stack, and every stack and prize written out")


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
        # Positive stacks make every divisor in an equity positive, so it needs no unfolding.
        meaning = definition(node) if node.op in ("p", "q", "g") else None
        return node.args if meaning is None else (*node.args, meaning)

    def collect(node: Term, _: list[None]) -> None:
        if node.op == "/" or (node.op == "^" and node.args[1].value < 0):
            divisor = node.args[node.op == "/"]
            if divisor.op != "number" or divisor.value == 0:
                found[Relation(divisor, "!=", ZERO)] = None
        elif node.op == "equity":
            _check_table(node)
            found.update(dict.fromkeys(stack > 0 for stack in node.args[0].args))
        elif node.op in ("p", "q", "g") and definition(node) is None:
            found[relate(node, "=", node)] = None

    fold(term, collect, parts)
    return tuple(found)
