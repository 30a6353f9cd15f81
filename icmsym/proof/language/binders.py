"""Sums, limits, quantifiers and the like: the term for each written form, and back."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from icmsym.proof.kernel.definitions import both, conjuncts, implication, of_items, whole
from icmsym.proof.kernel.terms import (
    LISTS,
    ONE,
    VARIABLE,
    ZERO,
    Term,
    abstract,
    fold,
    items,
    opened,
    substitute,
    variable,
)

# These stand at the end of a range while it is read or printed, and are in no statement.
INFINITY = variable("\N{INFINITY}")
MINUS_INFINITY = -INFINITY
_NO_OTHERS = Term("list", name="")
_ANY = VARIABLE
_OVER_NUMBERS = {
    "summation": ("sum", "range", (_ANY, _ANY)),
    "series": ("sum", "range", (_ANY, INFINITY)),
    "multiplication": ("product", "range", (_ANY, _ANY)),
    "integral": ("integral", "range", (_ANY, _ANY)),
    "integral_above": ("integral", "range", (_ANY, INFINITY)),
    "integral_below": ("integral", "range", (MINUS_INFINITY, _ANY)),
    "integral_over_line": ("integral", "range", (MINUS_INFINITY, INFINITY)),
    "limit_at": ("limit", "towards", (_ANY,)),
    "limit_above": ("limit", "towards+", (_ANY,)),
    "limit_below": ("limit", "towards-", (_ANY,)),
    "limit_at_infinity": ("limit", "towards", (INFINITY,)),
    "limit_at_minus_infinity": ("limit", "towards", (MINUS_INFINITY,)),
    "sequence_limit": ("limit", "towardsnaturals", (INFINITY,)),
    "slope": ("diff", "at", (_ANY,)),
}
_OPERATIONS = {form: op for op, form in _OVER_NUMBERS.items()}
_NEUTRAL = {"sum": ZERO, "product": ONE}


class Domain(NamedTuple):
    """What a name runs over. The kind is a set's name, "range", "members", "at", or "towards"
    and its side. The terms are the two ends, the items or the point."""

    kind: str
    terms: tuple[Term, ...] = ()


class Binder(NamedTuple):
    """`word(body for name in domain leaving others if test)`, or `word name in domain: body`."""

    word: str
    name: Term
    domain: Domain
    body: Term
    test: Term | None = None
    others: Term | None = None


# From the written form


def bound_term(binder: Binder) -> Term | None:
    """None if the word does not go with this domain. A built list is one of `items`."""
    word, name, domain, body, test, others = binder
    if word in ("forall", "exists"):
        return _quantified(binder)
    if (test and word not in _NEUTRAL) or (others and word != "sum"):
        return None
    body = Term("if", (test, body, _NEUTRAL[word])) if test else body
    if domain.kind == "naturals" and word == "sum":
        domain = Domain("range", (ZERO, INFINITY))
    if domain.kind == "reals" and word == "integral":
        domain = Domain("range", (MINUS_INFINITY, INFINITY))
    ends = tuple(end if is_infinite(end) else _ANY for end in domain.terms)
    if (word == "list" or others) and (domain.kind, ends) == ("range", (_ANY, _ANY)):
        domain = Domain("members", (items([Term("span", domain.terms)]),))
    if domain.kind == "members":
        return _over_members(binder._replace(body=body), domain.terms[0])
    op = None if others else _OPERATIONS.get((word, domain.kind, ends))
    finite = (end for end in domain.terms if not is_infinite(end))
    return Term(op, (abstract(name, body), *finite)) if op else None


def _over_members(binder: Binder, members: Term) -> Term | None:
    word, name, _, body, _, others = binder
    if word == "sum":
        others = others or _NO_OTHERS
        one, rest = Term("member", name=name.name), Term("others", name=others.name)
        inside = substitute(body, {name: one, others: items([rest])})
        return Term("each", (inside, one, rest, members))
    if word not in ("list", "product"):
        return None
    built = members if body is name else items([Term("mapped", (abstract(name, body), members))])
    if any(map(hides_a_bet, built.args)):
        return bound_term(_by_places(binder, members))
    return built if word == "list" else Term(word, (built,))


def hides_a_bet(term: Term) -> bool:
    """Whether a mean holds a list's member fixed, where a reader sees the bet that it may be."""
    if term.op not in ("mapped", "apply") or "E" not in term.args[0].operations:
        return False
    if term.op == "mapped" and term.args[1].args[0].op == "span":
        return False
    name, body = named_body(term.args[0])
    return any(
        node.op == "E" or (node.op == "call" and "E" in node.args[0].operations)
        for node in subterms(body)
        if name in node.free
    )


def _by_places(binder: Binder, members: Term) -> Binder:
    """With `z[i]` for the member, and i from 1 to the length."""
    place = variable(unused_name("i", names_in(binder.body, members)))
    body = substitute(binder.body, {binder.name: Term("at", (members, place))})
    return Binder(binder.word, place, Domain("range", (ONE, Term("len", (members,)))), body)


def _quantified(binder: Binder) -> Term | None:
    word, name, domain, body, *_ = binder
    if domain.kind == "members":
        return _quantified(_by_places(binder, domain.terms[0]))
    # The ends are outside the binder, and may use its name for something else.
    if any(name in end.free for end in domain.terms):
        new = variable(unused_name(name.name, names_in(body, *domain.terms)))
        return _quantified(Binder(word, new, domain, substitute(body, {name: new})))
    if (inside := membership(name, domain)) is None:
        return None
    if inside and word == "forall":
        body = implication(both(*inside), body)
    elif inside:
        body = both(*inside, *conjuncts(body))
    return Term(word, (abstract(name, body),))


def membership(term: Term, domain: Domain) -> list[Term] | None:
    """What `term in domain` says."""
    if domain.kind == "reals":
        return []
    sets = {"integers": (MINUS_INFINITY, INFINITY), "naturals": (ZERO, INFINITY)}
    low, high = sets.get(domain.kind) or domain.terms
    if low is INFINITY or high is MINUS_INFINITY:
        return None
    bounds = [Term(op, (term, end)) for op, end in ((">=", low), ("<=", high))]
    return [whole(term), *(bound for bound in bounds if not is_infinite(bound.args[1]))]


def every_member(members: Term, op: str, bound: Term) -> list[Term]:
    """`z... <= x`, as a condition on the least of the gaps."""
    if op == "=":
        return [*every_member(members, ">=", bound), *every_member(members, "<=", bound)]
    if bound is not ZERO or op[0] != ">":
        member = variable(unused_name("y", names_in(bound)))
        gap = bound - member if op[0] == "<" else member - bound
        gap = Term("abs", (gap,)) if op == "!=" else gap
        members = Term("mapped", (abstract(member, gap), items([members])))
    return [Term(">=" if op in ("<=", ">=") else ">", (of_items("least", members), ZERO))]


def is_infinite(end: Term) -> bool:
    return end in (INFINITY, MINUS_INFINITY)


# To the written form


def binder_of(term: Term) -> Binder | None:
    """How the term is written, if it binds a name."""
    match term.op, term.args:
        case op, (function, *points) if op in _OVER_NUMBERS:
            word, kind, ends = _OVER_NUMBERS[op]
            ends = tuple(points.pop(0) if end is _ANY else end for end in ends)
            return _opened(word, function, Domain(kind, ends))
        case "each", (body, member, others, members):
            left = others if others in body.free else None
            return _filtered(Binder("sum", member, Domain("members", (members,)), body, None, left))
        case "product", (Term(args=(Term(op="mapped", args=(function, members)),)),):
            return _opened("product", function, Domain("members", (members,)))
        case "mapped", (function, Term(args=(Term(op="span", args=ends),))):
            return _opened("list", function, Domain("range", ends))
        case "mapped", (function, members):
            return _opened("list", function, Domain("members", (members,)))
        case "span", ends:
            return _opened("list", Term("lambda", (VARIABLE,), "i"), Domain("range", ends))
        case "apply", (Term(op="lambda") as function, value):
            return _opened("sum", function, Domain("members", (items([value]),)))
        case "forall" | "exists", (predicate,):
            return _restricted(_opened(term.op, predicate, Domain("reals")))
    return None


def named_body(function: Term, *around: Term) -> tuple[Term, Term]:
    """A lambda's variable, under a name that hides no other, and its body."""
    name = variable(unused_name(function.name or "t", names_in(function, *around)))
    return name, opened(function, name)


def _opened(word: str, function: Term, domain: Domain) -> Binder:
    name, body = named_body(function, *(domain.terms if word not in ("limit", "diff") else ()))
    return _filtered(Binder(word, name, domain, body))


def _filtered(binder: Binder) -> Binder:
    body = binder.body
    if body.op == "if" and body.args[2] is _NEUTRAL.get(binder.word):
        return binder._replace(body=body.args[1], test=body.args[0])
    return binder


def _restricted(binder: Binder) -> Binder:
    name, body = binder.name, binder.body
    is_implied = binder.word == "forall" and body.op == "implies"
    parts = conjuncts(body.args[0]) if is_implied else conjuncts(body)[:-1]
    found = domain_of(parts) if is_implied or binder.word == "exists" else None
    if found is None or parts[0].args[0] is not name:
        return binder
    domain, count = found
    if any(name in end.free for end in domain.terms) or (is_implied and count < len(parts)):
        return binder
    rest = body.args[1] if is_implied else both(*conjuncts(body)[count:])
    return binder._replace(domain=domain, body=rest)


def domain_of(propositions: Sequence[Term]) -> tuple[Domain, int] | None:
    """If the first few say that a term is in a domain: the domain, and how many they are."""
    if not propositions or propositions[0].op != "integer":
        return None
    term = propositions[0].args[0]
    ends: list[Term] = []
    for op, bound in zip((">=", "<="), propositions[1:], strict=False):
        if bound.op != op or bound.args[0] is not term or "infinity" in names_in(bound):
            break
        ends.append(bound.args[1])
    if len(ends) == 2:
        return Domain("range", tuple(ends)), 3
    return (Domain("naturals"), 2) if ends == [ZERO] else (Domain("integers"), 1)


def bound_on_members(comparison: Term) -> tuple[Term, str, Term] | None:
    """The list, the sign and the bound, if the comparison is about every member of a list."""
    match comparison.op, comparison.args:
        case ">" | ">=" as op, (Term(op="least", args=(Term(args=(members,)),)), zero):
            if zero is not ZERO or members.op not in LISTS:
                return None
        case _:
            return None
    if members.op == "mapped":
        name, gap = named_body(members.args[0])
        (inner,) = members.args[1].args
        sign, gap = ("!=", gap.args[0]) if (gap.op, op) == ("abs", ">") else (op, gap)
        left, right = gap.args if gap.op == "-" else (name, name)
        if left is name and name not in right.free and (right is not ZERO or sign == "!="):
            return inner, sign, right
        if right is name and name not in left.free and sign != "!=":
            return inner, op.replace(">", "<"), left
    return members, op, ZERO


def subterms(*terms: Term) -> list[Term]:
    """Each once, after its parts."""
    seen: dict[Term, None] = {}
    for term in terms:
        fold(term, lambda *_: None, done=seen)
    return list(seen)


def names_in(*terms: Term) -> set[str]:
    """Of their leaves, whether free or not, and of the definitions that they call."""
    return {node.name for node in subterms(*terms) if not node.args}


def unused_name(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "'"
    return name
