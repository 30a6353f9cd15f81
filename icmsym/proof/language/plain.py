"""Terms as plain text, in the language in which users write statements."""

from collections.abc import Iterable, Sequence

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.definitions import TABLES
from icmsym.proof.kernel.recursion import ITSELF, Clause
from icmsym.proof.kernel.terms import LISTS, SIGNS, ZERO, Relation, Term, substitute

from .functions import BRACKETED, UNDERSTOOD, meaning_of, understood
from .notation import (
    ATOM,
    DECIMAL,
    POWER,
    PRODUCT,
    TRUTHS,
    Property,
    as_conditions,
    decimal_digits,
    derivative_order,
    is_formula,
    operands,
    precedence,
    rounded_digits,
    starts_negative,
    summands,
    with_bound_names_apart,
)


def plain(value: Term | Relation | Property) -> str:
    if isinstance(value, Property):
        return f"{value.name}({_listed(value.args)})"
    value = with_bound_names_apart(value)
    if isinstance(value, Term):
        return _term(value)
    return _formula(value.left) if is_formula(value) else _compared(*value)


def plain_conditions(hypotheses: Sequence[Relation], *about: Relation) -> tuple[str, ...]:
    return tuple(map(plain, as_conditions(hypotheses, about)))


def plain_head(head: Term, clause: Clause) -> str:
    return _term(Term("call", (head, *clause.patterns)))


def plain_clauses(head: Term) -> list[str]:
    return [
        f"{plain_head(head, clause)} = {_term(substitute(clause.body, {ITSELF: head}))}"
        for clause in meaning_of(head).clauses
    ]


def _compared(left: Term, op: str, right: Term) -> str:
    if left.op == "least" and right is ZERO and op in (">", ">=") and len(left.args[0].args) == 1:
        return f"{_term(left.args[0])} {op} 0"
    if left.op == "falling" and right is ZERO and op == ">=":
        return _term(left)
    return f"{_term(left)} {op} {_term(right)}"


def _formula(truth: Term) -> str:
    if truth.op in SIGNS:
        return _compared(truth.args[0], truth.op, truth.args[1])
    if truth.op == "rounds":
        return f"{_term(truth.args[0])} ~= {rounded_digits(truth)}"
    if truth.op not in TRUTHS:
        return _term(truth)
    parts = (f"({_formula(p)})" if p.op in ("and", "or") else _formula(p) for p in operands(truth))
    return f" {truth.op} ".join(parts)


def _term(term: Term) -> str:
    match term.op, term.args:
        case "number", _:
            return decimal_digits(term) if term.name == DECIMAL else fraction_text(term.value)
        case op, _ if op in LISTS:
            return f"{term.name}..."
        case "+" | "-", _:
            return _sum(term)
        case "*", _:
            return "*".join(
                _within(f, POWER if i else PRODUCT) for i, f in enumerate(operands(term))
            )
        case "/", (top, bottom):
            return f"{_within(top, PRODUCT)}/{_within(bottom, POWER)}"
        case "neg", (inner,):
            return f"-{_within(inner, POWER)}"
        case "^", (base, power):
            return f"{_within(base, ATOM)}^{_within(power, ATOM)}"
        case "diff", _:
            inner, variable, order = derivative_order(term)
            return f"diff({_term(inner)}, {variable.name}{f', {order}' if order > 1 else ''})"
        case op, (stacks, prizes) if op in TABLES:
            return f"{op}([{_term(stacks)}], [{_term(prizes)}])"
        case "q", (*head, then) if then.args:
            return f"q({_listed(head)} | {_term(then)})"
        case "E", (value,):
            return f"E[{_term(value)}]"
        case "each", (body, member, others, members):
            leaving = f" leaving {_term(others)}" if others in body.free else ""
            return f"sum({_term(body)} for {member.name} in {_term(members)}{leaving})"
        case "call", (head, *groups):
            return _call(head, groups)
        case op, _ if op in TRUTHS:
            return f"[{_formula(term)}]"
        case "items", args:
            return _listed(args)
        case op, [_, *_] as args:
            return f"{op}({_listed(args)})"
    return term.name or term.op


def _call(head: Term, groups: Sequence[Term]) -> str:
    """An understood name is shown where something else stands for it."""
    layout = meaning_of(head).layout.strip(UNDERSTOOD)
    written = (
        f"[{_term(group)}]" if mark == BRACKETED else _term(group)
        for mark, group in zip(layout, groups, strict=False)
    )
    around = zip(map(_term, understood(head)), map(_term, groups[len(layout) :]), strict=True)
    changed = ", ".join(f"{name} = {value}" for name, value in around if name != value)
    arguments = f"({', '.join(filter(None, written))})" if layout else ""
    return head.name + arguments + (changed and f"{{{changed}}}")


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(filter(None, map(_term, terms)))


def _sum(term: Term) -> str:
    (_, first), *others = summands(term)
    text = _term(first) if starts_negative(first) else _within(first, PRODUCT)
    return text + "".join(f" {op} {_within(part, PRODUCT)}" for op, part in others)


def _within(term: Term, needed: int) -> str:
    return _term(term) if precedence(term) >= needed else f"({_term(term)})"
