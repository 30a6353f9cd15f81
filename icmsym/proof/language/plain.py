"""Terms as plain text, in the language in which users write statements."""

from collections.abc import Iterable, Sequence

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.recursion import ITSELF, Clause
from icmsym.proof.kernel.terms import LISTS, SIGNS, ZERO, Relation, Term, substitute, truth

from .binders import INFINITY, Binder, Domain, binder_of, bound_on_members, named_body
from .functions import AFTER_BAR, BRACKETED, UNDERSTOOD, meaning_of, understood
from .notation import (
    ATOM,
    DECIMAL,
    POWER,
    PRODUCT,
    SUM,
    Membership,
    Property,
    as_conditions,
    decimal_digits,
    derivative_order,
    joined_parts,
    needs_brackets,
    operands,
    precedence,
    rounded_digits,
    says_defined,
    starts_negative,
    summands,
    with_bound_names_apart,
)
from .poker import TABLES

_GROUPS = {BRACKETED: ", [{}]", AFTER_BAR: " | {}"}


def plain(value: Term | Relation | Property) -> str:
    if isinstance(value, Property) and value.signs:
        first, *others = (_listed(side.args) for side in value.args)
        return first + "".join(f" {s} {side}" for s, side in zip(value.signs, others, strict=True))
    if isinstance(value, Property):
        return f"{value.name}({_listed(value.args)})"
    value = with_bound_names_apart(value)
    if isinstance(value, Term):
        return _formula(value) if value.is_proposition else _term(value)
    return _formula(truth(value))


def plain_conditions(hypotheses: Sequence[Relation], *about: Relation) -> tuple[str, ...]:
    return tuple(map(plain, as_conditions(hypotheses, about)))


def plain_head(head: Term, clause: Clause) -> str:
    return _term(Term("call", (head, *clause.patterns)))


def plain_clauses(head: Term) -> list[str]:
    return [
        f"{plain_head(head, clause)} = {_term(substitute(clause.body, {ITSELF: head}))}"
        for clause in meaning_of(head).clauses
    ]


def _formula(truth: Term | Membership) -> str:
    if isinstance(truth, Membership):
        return f"{_within(truth.term, SUM)} {_domain(truth.domain)}"
    match truth.op, truth.args:
        case ">=", (Term(op="falling") as falling, zero) if zero is ZERO:
            return _term(falling)
        case "=", (term, _) if says_defined(truth):
            return f"defined({_term(term)})"
        case op, (left, right) if op in SIGNS:
            left, op, right = bound_on_members(truth) or (left, op, right)
            return f"{_within(left, SUM)} {op} {_within(right, SUM)}"
        case "rounds", (value, *_):
            return f"{_within(value, SUM)} ~= {rounded_digits(truth)}"
        case "not", (inner,):
            return f"not ({_formula(inner)})"
    if binder := binder_of(truth):
        return _quantified(binder)
    parts = joined_parts(truth)
    texts = (f"({_formula(p)})" if needs_brackets(p, truth) else _formula(p) for p in parts)
    return f" {truth.op} ".join(texts)


def _quantified(binder: Binder) -> str:
    word, name, domain, body, *_ = binder
    names = [name.name]
    while not domain.terms and (inner := binder_of(body)):
        if (inner.word, inner.domain) != (word, domain):
            break
        names.append(inner.name.name)
        body = inner.body
    within = "" if domain.kind == "reals" else f" {_domain(domain)}"
    return f"{word} {', '.join(names)}{within}: {_formula(body)}"


def _comprehension(binder: Binder) -> str:
    _, name, domain, body, test, others = binder
    leaving = f" leaving {_term(others)}" if others else ""
    passing = f" if {_formula(test)}" if test else ""
    return f"{_term(body)} for {name.name} {_domain(domain)}{leaving}{passing}"


def _domain(domain: Domain) -> str:
    kind, terms = domain
    if kind == "members":
        kinds = [item.op for item in terms[0].args]
        is_plain = "if" not in kinds and (len(kinds) > 1 or bool({*kinds} & {*LISTS}))
        return f"in {_term(terms[0])}" if is_plain else f"in [{_term(terms[0])}]"
    ends = "..".join(_within(end, SUM) for end in terms)
    if kind.startswith("towards"):
        return f"-> {ends}{kind.removeprefix('towards').replace('naturals', ' in naturals')}"
    return f"= {ends}" if kind == "at" else f"in {ends or kind}"


def _term(term: Term) -> str:
    if term.is_proposition:
        return f"(1 if {_formula(term)} else 0)"
    if term.op in ("diff", "slope") and (found := derivative_order(term))[2]:
        inner, variable, order = found
        return f"diff({_term(inner)}, {variable.name}{f', {order}' if order > 1 else ''})"
    if binder := binder_of(term):
        inside = _comprehension(binder)
        return f"({inside})..." if binder.word == "list" else f"{binder.word}({inside})"
    match term.op, term.args:
        case "number", _:
            return decimal_digits(term) if term.name == DECIMAL else fraction_text(term.value)
        case "list" | "bets" | "others", _:
            return f"{term.name}..."
        case "+" | "-", _:
            return _sum(term)
        case "*" | "/", _:
            return _product(term, leads=True)
        case "neg", (inner,):
            return f"-{_within(inner, POWER)}"
        case "^" | "power", (base, power):
            return f"{_within(base, ATOM)}^{_within(power, ATOM)}"
        case "if", (test, value, other):
            return f"{_within(value, SUM)} if {_formula(test)} else {_term(other)}"
        case "at", (Term(args=(Term(op="list" | "bets" | "others") as members,)), place):
            return f"{members.name}[{_term(place)}]"
        case "at", (members, place):
            return f"[{_term(members)}][{_term(place)}]"
        case "apply", (function, value):
            return f"{function.name}({_term(value)})"
        case "lambda", _:
            name, body = named_body(term)
            return f"{name.name} -> {_term(body)}"
        case op, (stacks, prizes) if op in TABLES:
            return f"{op}([{_term(stacks)}], [{_term(prizes)}])"
        case "q", (*head, then) if then.args:
            return f"q({_listed(head)} | {_term(then)})"
        case "E", (value,):
            return f"E[{_term(value)}]"
        case "call", (head, *groups):
            return _call(head, groups)
        case "items", args:
            return _listed(args)
        case op, [_, *_] as args:
            return f"{op}({_listed(args)})"
    return "infinity" if term is INFINITY else term.name or repr(term)


def _call(head: Term, groups: Sequence[Term]) -> str:
    """An understood name is shown where something else stands for it."""
    layout = meaning_of(head).layout.strip(UNDERSTOOD)
    written = (
        _GROUPS.get(mark, ", {}").format(_term(group))
        for mark, group in zip(layout, groups, strict=False)
        if group.args or mark in _GROUPS
    )
    around = zip(map(_term, understood(head)), map(_term, groups[len(layout) :]), strict=True)
    changed = ", ".join(f"{name} = {value}" for name, value in around if name != value)
    arguments = f"({''.join(written).removeprefix(', ')})" if layout else ""
    return head.name + arguments + (changed and f"{{{changed}}}")


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(filter(None, map(_item, terms)))


def _item(term: Term) -> str:
    """A lambda that waits for its value to be defined comes from a built list."""
    binder = binder_of(term) if term.op == "apply" else None
    if binder is None:
        return _term(term)
    return f"({_comprehension(binder)})..." if binder.test is None else _term(term)


def _sum(term: Term) -> str:
    (_, first), *others = summands(term)
    text = _within(first, SUM)
    return text + "".join(f" {op} {_within(part, PRODUCT)}" for op, part in others)


def _product(term: Term, *, leads: bool) -> str:
    """Where nothing stands before it, a minus sign at its start needs no brackets."""
    first, *others = operands(term) if term.op == "*" else term.args
    if first.op in ("*", "/"):
        start = _product(first, leads=leads)
    else:
        start = _within(first, SUM if leads and starts_negative(first) else PRODUCT)
    return term.op.join([start, *(_within(other, POWER) for other in others)])


def _within(term: Term, needed: int) -> str:
    if term.op in ("*", "/") and needed == PRODUCT:
        return _product(term, leads=False)
    return _term(term) if precedence(term) >= needed else f"({_term(term)})"
