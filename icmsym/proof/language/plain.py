"""Terms as plain text. Without lists, it is the language in which users write statements."""

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.terms import AllPositive, Hypothesis, Term

from .notation import (
    ATOM,
    POWER,
    PRODUCT,
    derivative_order,
    factors,
    letter_and_length,
    precedence,
    starts_negative,
    summands,
)


def plain(value: Term | Hypothesis) -> str:
    if isinstance(value, Term):
        return _term(value)
    if isinstance(value, AllPositive):
        return f"{_term(value.members)} > 0"
    return f"{_term(value.left)} {value.op} {_term(value.right)}"


def _term(term: Term) -> str:
    match term.op, term.args:
        case "number", _:
            return fraction_text(term.value)
        case "list", _:
            return _members(term, ", ")
        case "+" | "-" | "sum", _:
            return _sum(term)
        case "*" | "product", _:
            return "*".join(_factor(f, i == 0) for i, f in enumerate(factors(term))) or "1"
        case "/", (top, bottom):
            return f"{_within(top, PRODUCT)}/{_within(bottom, POWER)}"
        case "neg", (inner,):
            return f"-{_within(inner, POWER)}"
        case "^", (base, power):
            return f"{_within(base, ATOM)}^{_within(power, ATOM)}"
        case "diff", _:
            inner, variable, order = derivative_order(term)
            return f"diff({_term(inner)}, {variable.name}{f', {order}' if order > 1 else ''})"
        case "equity", (stacks, prizes):
            return f"equity([{_term(stacks)}], [{_term(prizes)}])"
        case "q", (*head, then) if then.args:
            return f"q({', '.join(filter(None, map(_term, head)))} | {_term(then)})"
        case "p" | "q" | "g" | "items", args:
            listed = ", ".join(filter(None, map(_term, args)))
            return listed if term.op == "items" else f"{term.op}({listed})"
    return term.name


def _sum(term: Term) -> str:
    text = ""
    for op, part in summands(term):
        if part.op == "list":
            shown = _members(part, f" {op} ")
        else:
            leads = not text and op == "+" and starts_negative(part)
            shown = _term(part) if leads else _within(part, PRODUCT)
        text += f" {op} {shown}" if text else shown if op == "+" else f"-{shown}"
    return text or "0"


def _factor(term: Term, is_first: bool) -> str:
    return (
        _members(term, "*") if term.op == "list" else _within(term, PRODUCT if is_first else POWER)
    )


def _members(members: Term, separator: str) -> str:
    letter, length = letter_and_length(members)
    return separator.join([f"{letter}1", "...", f"{letter}{length}"])


def _within(term: Term, needed: int) -> str:
    return _term(term) if precedence(term) >= needed else f"({_term(term)})"
