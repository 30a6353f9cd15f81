"""Terms as LaTeX, in the order in which they were written."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.terms import AllPositive, Hypothesis, Relation, Term
from icmsym.render.boxes import EMPTY, Box, bracket, chunks, fraction, row
from icmsym.render.formula import COMPARISONS, Number
from icmsym.render.latex_text import GREEK, escape

from .notation import (
    ATOM,
    PRODUCT,
    derivative_order,
    factors,
    length,
    letter_and_length,
    precedence,
    starts_negative,
    summands,
)


def latex_of(value: Term | Hypothesis) -> str:
    return box_of(value).tex


def box_of(value: Term | Hypothesis) -> Box:
    if isinstance(value, Term):
        return _term(value)
    if isinstance(value, AllPositive):
        return _term(value.members) + Box(" > 0", 1.9)
    return row([_term(value.left), Box(f" {COMPARISONS[value.op]} ", 1.4) + _term(value.right)])


def inline_box_of(value: Term | Hypothesis) -> Box:
    if isinstance(value, Relation):
        sign = Box(f" {COMPARISONS[value.op]} ", 1.4)
        return row([inline_box_of(value.left), sign + inline_box_of(value.right)])
    if isinstance(value, Term) and value.op == "number":
        return Number(value.value).inline_box()
    return box_of(value)


def _term(term: Term) -> Box:
    match term.op, term.args:
        case "number", _:
            return Number(term.value).box()
        case "list", _:
            return _members(term, Box(", ", 0.5), r"\ldots")
        case "items", members:
            return _listed(map(_term, members), ", ")
        case "+" | "-" | "sum", _:
            return _sum(term)
        case "*" | "product", _:
            return _product(term)
        case "/", (top, bottom):
            return fraction(_term(top), _term(bottom))
        case "neg", (inner,):
            return Box("-", 0.8) + _within(inner, PRODUCT)
        case "^", (base, power):
            exponent = fraction_text(power.value)
            shown = bracket(_term(base)) if base.op == "diff" else _within(base, ATOM)
            return shown + Box(f"^{{{exponent}}}", 0.1 + 0.45 * len(exponent))
        case "diff", _:
            return _derivative(*derivative_order(term))
        case "equity", tables:
            return Box(r"\operatorname{equity}", 2.9) + _arguments(*tables)
        case "p" | "q" | "g", _:
            return _call(term)
    return _name(term.name)


def _name(name: str) -> Box:
    indexed = re.fullmatch(r"([^\W\d_]+?)(?:_?(\d{1,6})|_([a-zA-Z])|_\(([a-z]\+\d)\))", name)
    if indexed:
        return _name(indexed[1]) + _subscript(indexed[2] or indexed[3] or indexed[4])
    if name in GREEK or name in GREEK.values():
        return Box(rf"\{GREEK.get(name, name)} ", 0.85)
    if re.fullmatch("[a-zA-Z]", name):
        return Box(name, 1.05 if name.isupper() else 0.9 if name in "mw" else 0.57)
    return row(Box(rf"\textit{{{escape(part)}}}", 0.8 * len(part)) for part in chunks(name))


def _subscript(text: str) -> Box:
    return Box(f"_{{{text}}}", 0.05 + 0.42 * len(text) + 0.2 * text.count("+"))


def _members(members: Term, separator: Box, dots: str) -> Box:
    letter, last = letter_and_length(members)
    first, final = (_name(letter) + _subscript(index) for index in ("1", last))
    return first + separator + Box(dots + " ", 1.4) + separator + final


def _sum(term: Term) -> Box:
    boxes: list[Box] = []
    for op, part in summands(term):
        sign = Box(f" {op} ", 1.25)
        if part.op == "list":
            shown = _members(part, sign, r"\cdots")
        else:
            leads = not boxes and op == "+" and starts_negative(part)
            shown = _term(part) if leads else _within(part, PRODUCT)
        boxes.append(sign + shown if boxes or op == "-" else shown)
    return row(boxes) if boxes else Box("0", 0.5)


def _product(term: Term) -> Box:
    shown = [
        _members(part, EMPTY, r"\cdots") if part.op == "list" else _within(part, PRODUCT)
        for part in factors(term)
    ]
    if len(shown) < 2:
        return shown[0] if shown else Box("1", 0.5)
    dot, space = Box(r" \cdot ", 0.75), Box(r"\,", 0.17)
    joined = [(dot if _would_merge(a, b) else space) + b for a, b in pairwise(shown)]
    return replace(row([shown[0], *joined]), pieces=(shown[0], *(dot + b for b in shown[1:])))


def _would_merge(first: Box, second: Box) -> bool:
    """Side by side, 2 and 3, 2 and 1/2, two words, or p and (x + y) would read as one thing."""
    has_word = r"\textit" in first.tex or r"\textit" in second.tex
    is_call = re.search(r"(?<![a-z\\])[pqg](_\{\w+\})?$", first.tex) and re.match(
        r"(\\left)?\(", second.tex
    )
    return bool(has_word or is_call or re.match(r"\d|\\frac", second.tex))


def _call(term: Term, primes: str = "") -> Box:
    sequence = term.args[0 if term.op == "p" else 2]
    head = Box(term.op + primes, 0.55) + _subscript(length(sequence))
    if term.op == "q" and term.args[3].args:
        groups = _listed(
            (_term(arg) for arg in term.args[:3] if arg.args or arg.op != "items"), "; "
        )
        return head + bracket(row([groups, Box(r" \mid ", 0.9) + _term(term.args[3])]))
    return head + _arguments(*(term.args[:1] if _has_usual_players(term) else term.args))


def _has_usual_players(term: Term) -> bool:
    """The paper writes g_k(w) and leaves y, z_1, ..., z_k understood."""
    if term.op != "g":
        return False
    names = [z.name for z in term.args[2].args]
    usual = ([f"z{i + 1}" for i in range(len(names))], ["z:k"], ["z:k", "z_(k+1)"])
    return term.args[1].name == "y" and names in usual


def _derivative(inner: Term, variable: Term, order: int) -> Box:
    if variable.name == "w" and inner.op == "function":
        return _name(inner.name) + Box("'" * order, 0.3 * order)
    if variable.name == "w" and _has_usual_players(inner) and inner.args[0] is variable:
        return _call(inner, "'" * order)
    power = Box(f"^{{{order}}}", 0.5) if order > 1 else EMPTY
    partial = Box(r"\partial ", 0.6)
    return fraction(partial + power, partial + _name(variable.name) + power) + bracket(
        _term(inner), "[]"
    )


def _arguments(*groups: Term) -> Box:
    return bracket(_listed((_term(arg) for arg in groups if arg.args or arg.op != "items"), "; "))


def _listed(boxes: Iterable[Box], separator: str) -> Box:
    parts = list(boxes)
    return row([*(box + Box(separator, 0.5) for box in parts[:-1]), *parts[-1:]])


def _within(term: Term, needed: int) -> Box:
    return _term(term) if precedence(term) >= needed else bracket(_term(term))
