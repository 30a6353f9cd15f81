"""Terms as LaTeX, in the order in which they were written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from string import ascii_lowercase

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.definitions import TABLES
from icmsym.proof.kernel.terms import LISTS, ONE, SIGNS, ZERO, Relation, Term
from icmsym.render.boxes import EMPTY, Box, bracket, chunks, fraction, row
from icmsym.render.formula import COMPARISONS, Number
from icmsym.render.latex_text import GREEK, escape

from .functions import UNDERSTOOD, meaning_of, understood
from .notation import (
    ATOM,
    DECIMAL,
    PRODUCT,
    SUM,
    TRUTHS,
    Property,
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

# A list's length is its own capital, which few variables are, or k as in the paper.
_LENGTHS = {**{letter: letter.upper() for letter in ascii_lowercase}, "z": "k"}
_DERIVATIVE = re.compile(r"^\\frac\{\\partial (\^\{\d+\})?\}")
_ACCENTS = ("hat", "bar", "tilde")


def latex_of(value: Term | Relation | Property) -> str:
    return box_of(value).tex


def box_of(value: Term | Relation | Property) -> Box:
    if isinstance(value, Property):
        return _operator(value.name) + bracket(_listed(map(_term, value.args), ", "))
    value = with_bound_names_apart(value)
    if isinstance(value, Term):
        return _term(value)
    return _formula(value.left) if is_formula(value) else _compared(*value)


def inline_box_of(value: Term | Relation | Property) -> Box:
    if isinstance(value, Relation) and is_comparison(value):
        return row([inline_box_of(value.left), _sign(value.op) + inline_box_of(value.right)])
    if isinstance(value, Term) and value.op == "number" and value.name != DECIMAL:
        return Number(value.value).inline_box()
    return box_of(value)


def is_comparison(relation: Relation) -> bool:
    """Whether it prints as its two sides with a sign between them."""
    return not is_formula(relation) and relation.left.op not in ("least", "falling")


def _sign(op: str) -> Box:
    return Box(f" {COMPARISONS[op]} ", 1.4)


def _compared(left: Term, op: str, right: Term) -> Box:
    if left.op == "least" and right is ZERO and op in (">", ">=") and len(left.args[0].args) == 1:
        return _term(left.args[0]) + _sign(op) + _term(right)
    if left.op == "falling" and right is ZERO and op == ">=":
        return _spread(left.args[0].args, _sign(op), r"\cdots") + _sign(op) + _term(right)
    return row([_term(left), _sign(op) + _term(right)])


def _formula(truth: Term) -> Box:
    if truth.op in SIGNS:
        return _compared(truth.args[0], truth.op, truth.args[1])
    if truth.op == "rounds":
        return row([_term(truth.args[0]), _sign("~=") + _digits(rounded_digits(truth))])
    if truth.op not in TRUTHS:
        return _term(truth)
    first, *others = (
        bracket(_formula(part)) if part.op in ("and", "or") else _formula(part)
        for part in operands(truth)
    )
    return row([first, *(Box(rf"\text{{ {truth.op} }}", 2.3) + part for part in others)])


def _term(term: Term) -> Box:
    match term.op, term.args:
        case "number", _:
            is_decimal = term.name == DECIMAL
            return _digits(decimal_digits(term)) if is_decimal else Number(term.value).box()
        case op, _ if op in LISTS:
            return _members(term, Box(", ", 0.5), r"\ldots")
        case "items", members:
            return _listed(map(_term, members), ", ")
        case "+" | "-" | "sum", _:
            return _sum(term)
        case "*" | "product", _:
            return _product(term)
        case "/", (top, bottom):
            return fraction(_over_or_under(top), _over_or_under(bottom))
        case "neg", (inner,):
            return Box("-", 0.8) + _within(inner, PRODUCT)
        case "^", (base, power):
            exponent = fraction_text(power.value)
            is_loose = base.op == "diff" or base.name.endswith("'")
            shown = bracket(_term(base)) if is_loose else _within(base, ATOM)
            return shown + Box(f"^{{{exponent}}}", 0.1 + 0.45 * len(exponent))
        case "diff", _:
            return _derivative(*derivative_order(term))
        case op, (stacks, prizes) if op in TABLES:
            return _operator(op) + bracket(_listed([_term(stacks), _or_none(prizes)], "; "))
        case "p" | "q" | "g", _:
            return _paper_function(term)
        case "E", (value,):
            return _operator("E") + bracket(_term(value), "[]")
        case "abs", (value,):
            return bracket(_term(value), "||")
        case "sqrt", (value,):
            return _root(_term(value))
        case "each", _:
            return _sum_over(*term.args)
        case "call", (head, *groups):
            return _call(head, groups)
        case op, _ if op in TRUTHS:
            return bracket(_formula(term), "[]")
        case op, [_, *_] as args:
            return _operator(op) + bracket(_listed(map(_term, args), ", "))
    return _name(term.name)


def _over_or_under(part: Term) -> Box:
    """Without brackets, only the length of two bars would tell (a/b)/c from a/(b/c)."""
    is_fraction = part.op == "/" or (part.op == "number" and precedence(part) == PRODUCT)
    return bracket(_term(part)) if is_fraction else _term(part)


def _digits(text: str) -> Box:
    return row(Box(chunk, 0.5 * len(chunk)) for chunk in chunks(text))


def _operator(name: str) -> Box:
    return Box(rf"\operatorname{{{escape(name)}}}", 0.5 * len(name) + 0.1)


def _or_none(group: Term) -> Box:
    return _term(group) if group.args else Box(r"\emptyset ", 0.6)


def _root(square: Box) -> Box:
    broken = _operator("sqrt") + bracket(square)
    return Box(rf"\sqrt{{{square.tex}}}", square.width + 1, square.is_tall, broken.pieces)


def _sum_over(body: Term, member: Term, others: Term, members: Term) -> Box:
    rows = [rf"{_name(member.name).tex} \text{{ in }} {_term(members).tex}"]
    rows += [rf"\text{{leaving }} {_term(others).tex}"] * (others in body.free)
    width = 0.75 * max(_term(members).width + 2, _term(others).width + 3.5)
    below = r" \\ ".join(rows)
    return Box(rf"\sum_{{\substack{{{below}}}}} ", width, True) + _within(body, PRODUCT)


def _call(head: Term, groups: Sequence[Term]) -> Box:
    """An understood name is shown where something else stands for it."""
    layout = meaning_of(head).layout.strip(UNDERSTOOD)
    written = (_or_none(group) if len(layout) > 1 else _term(group) for group in groups)
    is_letter = len(head.name.rstrip("'0123456789_")) == 1 or head.name in GREEK.values()
    box = _name(head.name) if is_letter else _operator(head.name)
    box += bracket(_listed(islice(written, len(layout)), "; ")) if layout else EMPTY
    around = zip(map(_term, understood(head)), map(_term, groups[len(layout) :]), strict=True)
    changed = [name + _sign("=") + value for name, value in around if name != value]
    return box + bracket(_listed(changed, ", "), "[]") if changed else box


def _name(name: str) -> Box:
    if name.endswith("'"):
        return _name(name[:-1]) + Box("'", 0.3)
    letter, _, accent = name.rpartition("_")
    if accent in _ACCENTS and (len(letter) == 1 or letter in GREEK.values()):
        return Box(rf"\{accent}{{{_name(letter).tex}}}", _name(letter).width)
    indexed = re.fullmatch(r"([^\W\d_]+?)(?:_?(\d{1,6})|_([a-zA-Z])|_\(([a-z]\+\d)\))", name)
    if indexed:
        return _name(indexed[1]) + _subscript(indexed[2] or indexed[3] or indexed[4])
    if name in GREEK or name in GREEK.values():
        return Box(rf"\{GREEK.get(name, name)} ", 0.85)
    if re.fullmatch("[a-zA-Z]", name):
        return Box(name, 1.05 if name.isupper() else 0.9 if name in "mw" else 0.57)
    font = "mathsf" if name.isascii() else "textit"  # In italics, ab would read as a times b.
    return row(Box(rf"\{font}{{{escape(part)}}}", 0.8 * len(part)) for part in chunks(name))


def _subscript(text: str) -> Box:
    return Box(f"_{{{text}}}", 0.05 + 0.42 * len(text) + 0.2 * text.count("+"))


def _length(members: Term) -> str:
    return _LENGTHS.get(members.name) or f"k_{{{_name(members.name).tex}}}"


def _members(members: Term, separator: Box, dots: str) -> Box:
    letter = _name(members.name)
    if "_" in letter.tex or "'" in letter.tex:
        letter = replace(letter, tex=f"{{{letter.tex}}}")
    last = Box(f"_{{{_length(members)}}}", 0.5 if members.name == "z" else 0.9)
    return letter + _subscript("1") + separator + Box(dots + " ", 1.4) + separator + letter + last


def _spread(members: Sequence[Term], sign: Box, dots: str) -> Box:
    first, *others = (_members(m, sign, dots) if m.op in LISTS else _term(m) for m in members)
    return row([first, *(sign + box for box in others)])


def _spelled(term: Term, op: str) -> Sequence[Term]:
    return term.args[0].args or [ZERO if op == "sum" else ONE] if term.op == op else [term]


def _sum(term: Term) -> Box:
    boxes: list[Box] = []
    parts = [(op, item) for op, whole in summands(term) for item in _spelled(whole, "sum")]
    for op, part in parts:
        sign = Box(f" {op} ", 1.25)
        if part.op in LISTS:
            shown = _members(part, sign, r"\cdots")
        else:
            leads = not boxes and op == "+" and starts_negative(part)
            shown = _term(part) if leads or part.op == "each" else _within(part, PRODUCT)
        boxes.append(sign + shown if boxes or op == "-" else shown)
    return row(boxes)


def _product(term: Term) -> Box:
    parts = operands(term) if term.op == "*" else [term]
    shown = [
        _members(item, EMPTY, r"\cdots") if item.op in LISTS else _within(item, PRODUCT)
        for part in parts
        for item in _spelled(part, "product")
    ]
    # A derivative must not seem to reach over the factors after it.
    shown[:-1] = [bracket(box) if _DERIVATIVE.search(box.tex) else box for box in shown[:-1]]
    if len(shown) < 2:
        return shown[0]
    dot, space = Box(r" \cdot ", 0.75), Box(r"\,", 0.17)
    joined = [(dot if _would_merge(a, b) else space) + b for a, b in pairwise(shown)]
    return replace(row([shown[0], *joined]), pieces=(shown[0], *(dot + b for b in shown[1:])))


def _would_merge(first: Box, second: Box) -> bool:
    """Side by side, 2 and 3, 2 and 1/2, two words, d and x, or p and (x) would read as one."""
    has_word = re.search(r"\\(textit|mathsf)", first.tex + second.tex)
    is_differential = re.fullmatch(r"d(\^\{\d+\})?", first.tex)
    is_call = re.search(r"(?<![a-z\\])[pqg](_\{\w+\})?$", first.tex) and re.match(
        r"(\\left)?\(", second.tex
    )
    return bool(has_word or is_call or is_differential or re.match(r"\d|\\frac", second.tex))


def _paper_function(term: Term) -> Box:
    """p, q and g have the number of their listed players as a subscript."""
    players = term.args[0 if term.op == "p" else 2].args
    lists = [_length(item) for item in players if item.op in LISTS]
    others = len(players) - len(lists)
    count = "+".join([*lists, str(others)] if others or not lists else lists)
    head = Box(term.op, 0.55) + Box(f"_{{{count}}}", 0.45 * (1 + 2 * count.count("+")) + 0.2)
    if term.op == "q" and term.args[3].args:
        groups = _listed(
            (_term(arg) for arg in term.args[:3] if arg.args or arg.op != "items"), "; "
        )
        return head + bracket(row([groups, Box(r" \mid ", 0.9) + _term(term.args[3])]))
    return head + _arguments(*term.args)


def _derivative(inner: Term, variable: Term, order: int) -> Box:
    power = Box(f"^{{{order}}}", 0.5) if order > 1 else EMPTY
    partial = Box(r"\partial ", 0.6)
    below = partial + _name(variable.name) + power
    if inner.op == "function":
        return fraction(partial + power + _name(inner.name), below)
    return fraction(partial + power, below) + bracket(_term(inner), "[]")


def _arguments(*groups: Term) -> Box:
    return bracket(_listed((_term(arg) for arg in groups if arg.args or arg.op != "items"), "; "))


def _listed(boxes: Iterable[Box], separator: str) -> Box:
    parts = list(boxes)
    return row([*(box + Box(separator, 0.5) for box in parts[:-1]), *parts[-1:]])


def _within(term: Term, needed: int) -> Box:
    level = {"sum": SUM, "each": SUM, "product": PRODUCT}.get(term.op, precedence(term))
    return _term(term) if level >= needed else bracket(_term(term))
