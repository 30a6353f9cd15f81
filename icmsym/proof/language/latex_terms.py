"""Terms as LaTeX, in the order in which they were written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.terms import (
    LISTS,
    ONE,
    SIGNS,
    ZERO,
    Relation,
    Term,
    claim,
    items,
    substitute,
    truth,
    variable,
)
from icmsym.render.boxes import EMPTY, Box, bracket, chunks, fraction, row
from icmsym.render.formula import COMPARISONS, Number
from icmsym.render.latex_text import GREEK, escape

from .binders import (
    INFINITY,
    Binder,
    Domain,
    binder_of,
    bound_on_members,
    named_body,
    names_in,
    subterms,
    unused_name,
)
from .functions import AFTER_BAR, UNDERSTOOD, meaning_of, understood
from .lengths import last_index, lettering
from .notation import (
    ATOM,
    COUNTING_LETTERS,
    DECIMAL,
    PRODUCT,
    SUM,
    Membership,
    Property,
    decimal_digits,
    derivative_order,
    is_formula,
    joined_parts,
    needs_brackets,
    operands,
    precedence,
    renamed_in,
    rounded_digits,
    says_defined,
    starts_negative,
    summands,
    terms_of,
    with_bound_names_apart,
)
from .poker import TABLES

Letters: TypeAlias = Mapping[Term, Term] | None
_DERIVATIVE = re.compile(r"^\\frac\{\\partial (\^\{\d+\})?\}")
_ACCENTS = ("hat", "bar", "tilde")
_SETS = {"naturals": r"\mathbb{N}", "integers": r"\mathbb{Z}"}
_CONNECTIVES = {"implies": Box(r" \implies ", 2.6), "iff": Box(r" \iff ", 2.8)}
# What a sign such as that of a sum stands before reaches to the end of its product.
_REACHING = ("sum", "product", "integral", "limit")


def latex_of(value: Term | Relation | Property) -> str:
    return box_of(value).tex


def latex_together(values: Sequence[Term | Relation | Property]) -> list[str]:
    """For a statement and its hypotheses, in which a list must end at one letter."""
    letters = lettering([term for value in values for term in terms_of(value)])
    return [box_of(value, letters).tex for value in values]


def box_of(value: Term | Relation | Property, letters: Letters = None) -> Box:
    """`letters` is the `lettering` of all that the value is read together with."""
    letters = lettering(terms_of(value)) if letters is None else letters
    if isinstance(value, Property) and value.signs:
        first, *others = (box_of(side, letters) for side in value.args)
        return row([first, *(_sign(s) + side for s, side in zip(value.signs, others, strict=True))])
    if isinstance(value, Property) and value.name == "falling":
        members = [renamed_in(member, letters) for member in value.args]
        return _spread(members, _sign(">="), r"\cdots") + _sign(">=") + _term(ZERO)
    if isinstance(value, Property):
        args = (box_of(arg, letters) for arg in value.args)
        return _operator(value.name) + bracket(_listed(args, ", "))
    value = with_bound_names_apart(value)
    value = renamed_in(value, letters) if letters else value
    if isinstance(value, Term):
        return _formula(value) if value.is_proposition else _term(value)
    return _formula(truth(value))


def inline_box_of(value: Term | Relation | Property, letters: Letters = None) -> Box:
    if isinstance(value, Relation) and is_comparison(value):
        letters = lettering(terms_of(value)) if letters is None else letters
        left, right = (inline_box_of(side, letters) for side in terms_of(value))
        return row([left, _sign(value.op) + right])
    if isinstance(value, Term) and value.op == "number" and value.name != DECIMAL:
        return Number(value.value).inline_box()
    return box_of(value, letters)


def is_comparison(relation: Relation) -> bool:
    """Whether it prints as its two sides with a sign between them."""
    is_worded = relation.left.op in ("least", "falling") or says_defined(truth(relation))
    return not is_formula(relation) and not is_worded


def _sign(op: str) -> Box:
    return Box(f" {COMPARISONS[op]} ", 1.4)


def _formula(truth: Term | Membership) -> Box:
    if isinstance(truth, Membership):
        return _term(truth.term) + _among(truth.domain)
    match truth.op, truth.args:
        case ">=", (Term(op="falling", args=(members,)), zero) if zero is ZERO:
            if _is_built(truth.args[0]) or not members.args:
                return _operator("falling") + bracket(_term(members))
            return _spread(members.args, _sign(">="), r"\cdots") + _sign(">=") + _term(zero)
        case "=", (term, _) if says_defined(truth):
            return _operator("defined") + bracket(_term(term))
        case op, (left, right) if op in SIGNS:
            left, op, right = bound_on_members(truth) or (left, op, right)
            return row([_term(left), _sign(op) + _term(right)])
        case "rounds", (value, *_):
            return row([_term(value), _sign("~=") + _digits(rounded_digits(truth))])
        case "not", (inner,):
            return Box(r"\neg ", 0.7) + bracket(_formula(inner))
    if binder := binder_of(truth):
        head = Box(rf"\{binder.word} ", 0.6) + _term(binder.name) + _among(binder.domain)
        body = _formula(binder.body)
        if binder.body.op in _CONNECTIVES and binder.name not in binder.body.args[1].free:
            body = bracket(body)  # Or the quantifier would seem to end at the arrow.
        return row([head + Box(r"\colon ", 0.7), body])
    word = _CONNECTIVES.get(truth.op) or Box(rf"\text{{ {truth.op} }}", 2.8)
    boxes: list[Box] = []
    linked: list[Term] = []
    for part in joined_parts(truth):
        if truth.op == "and" and isinstance(part, Term) and _goes_on(linked, part):
            boxes[-1] = row([boxes[-1], _sign(part.op) + _term(part.args[1])])
            linked.append(part)
            continue
        box = bracket(_formula(part)) if needs_brackets(part, truth) else _formula(part)
        boxes.append(word + box if boxes else box)
        linked = [part] if isinstance(part, Term) else []
    return row(boxes)


def _goes_on(chain: Sequence[Term], comparison: Term) -> bool:
    """Whether they make one chain in one direction, as 0 < x and x < 1 do."""
    signs = {link.op for link in (*chain, comparison)}
    if not chain or not (signs <= {"<", "<=", "="} or signs <= {">", ">=", "="}):
        return False
    is_plain = all(is_comparison(claim(link)) for link in (*chain, comparison))
    return is_plain and chain[-1].args[1] is comparison.args[0]


def _among(domain: Domain) -> Box:
    if domain.kind == "reals":
        return EMPTY
    if domain.kind in _SETS:
        return Box(rf" \in {_SETS[domain.kind]}", 2)
    first, last = domain.terms
    low, high = _term(first), _term(last)
    # A second member shows that the range goes up, where its ends may suggest otherwise.
    may_fall = "neg" in last.operations or (last.op == "number" and last.value < first.value)
    is_sum = first.operations <= {"variable", "number", "+", "-", "neg"}
    if is_sum and (first.op != "number" or may_fall):
        low += Box(", ", 0.5) + _term(first + 1)
    return Box(r" \in \{", 1.8) + low + Box(r", \ldots , ", 2.3) + high + Box(r"\}", 0.5)


def _term(term: Term) -> Box:
    if term.is_proposition:
        return _cases(Term("if", (term, ONE, ZERO)))
    if term.op in ("diff", "slope") and (found := derivative_order(term))[2]:
        return _derivative(*found)
    if binder := binder_of(term):
        return _with_index(binder) or _with_dots(binder) or _bound(binder)
    match term.op, term.args:
        case "number", _:
            is_decimal = term.name == DECIMAL
            return _digits(decimal_digits(term)) if is_decimal else Number(term.value).box()
        case op, _ if op in LISTS:
            return _members(term, Box(", ", 0.5), r"\ldots")
        case "items", members:
            return _listed(map(_term, members), ", ")
        case "sum" | "product", (members,) if _is_built(term):
            return _operator(term.op) + bracket(_term(members))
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
            return _base(base) + Box(f"^{{{exponent}}}", 0.1 + 0.45 * len(exponent))
        case "power", (base, power):
            return _base(base) + _script("^", _exponent(power))
        case "factorial", (value,):
            return _base(value) + Box("!", 0.3)
        case "binomial", parts:
            n, k = map(_term, parts)
            return Box(rf"\binom{{{n.tex}}}{{{k.tex}}}", max(n.width, k.width) + 1.5, True)
        case "floor", (value,):
            return bracket(_term(value), (r"\lfloor ", r"\rfloor "))
        case "exp" | "log", (value,):
            return Box(rf"\{term.op}", 1.6) + bracket(_term(value))
        case "if", _:
            return _cases(term)
        case "at", (Term(args=(members,)), place) if members.op in LISTS and members.name:
            return _letter(members) + _script("_", _exponent(place))
        case "at", (members, place):
            return bracket(_term(members)) + _script("_", _exponent(place))
        case "apply", (function, value):
            return _name(function.name) + bracket(_term(value))
        case "lambda", _:
            name, body = named_body(term)
            return _term(name) + Box(r" \mapsto ", 1.6) + _term(body)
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
        case "definition", _:
            return _name(term.name) if is_symbol(term.name) else _operator(term.name)
        case "call", (head, *groups):
            return _call(head, groups)
        case op, [_, *_] as args:
            return _operator(op) + bracket(_listed(map(_term, args), ", "))
    return Box(r"\infty ", 1) if term is INFINITY else _name(term.name or repr(term))


def _base(term: Term) -> Box:
    is_loose = term.op in ("diff", "slope", "factorial", "if", "log") or term.name.endswith("'")
    return bracket(_term(term)) if is_loose else _within(term, ATOM)


def _exponent(term: Term) -> Box:
    """A fraction that is set small is easier to read on one line."""
    if term.op == "/" and precedence(term.args[1]) == ATOM and not _term(term.args[0]).is_tall:
        return _within(term.args[0], PRODUCT) + Box("/", 0.5) + _within(term.args[1], ATOM)
    return _term(term)


def _script(mark: str, box: Box) -> Box:
    return Box(f"{mark}{{{box.tex}}}", 0.1 + 0.75 * box.width)


def _cases(term: Term) -> Box:
    rows: list[tuple[Box, Box]] = []
    while term.op == "if":
        test, value, term = term.args
        rows.append((_term(value), Box(r"\text{if } ", 1) + _formula(test)))
    rows.append((_term(term), Box(r"\text{otherwise}", 4.2)))
    width = sum(max(box.width for box in column) for column in zip(*rows, strict=True)) + 2
    inside = r" \\ ".join(f"{value.tex} & {test.tex}" for value, test in rows)
    return Box(rf"\begin{{cases}} {inside} \end{{cases}}", width, True)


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


def _with_index(binder: Binder) -> Box | None:
    """A sum over one list, with z_i for the member and z_{-i} for the others.

    Its limits or its z_{-i} tell it from a sum over the numbers from 1 to k.
    """
    (kind, terms), member, others = binder.domain, binder.name, binder.others
    if (binder.word, kind) != ("sum", "members") or binder.test or binder.body is member:
        return None
    members, nodes = terms[0], subterms(binder.body)
    takers = {node.op for node in nodes if any(others in group.args for group in node.args)}
    taken = {leaf.name for node in nodes if node.op == "definition" for leaf in understood(node)}
    inner = [binder_of(node) for node in nodes if node.op == "each" and others in node.args[3].args]
    is_plain = (
        takers <= {"call", "len", "each", *TABLES}
        and taken.isdisjoint(names_in(member, others or member))
        and all(
            b and b.domain.terms == (items([others or member]),) and _is_simple(b) for b in inner
        )
    )
    left_out = None
    match members.args:
        case (Term(op="at", args=(whole, Term(op="neg", args=(place,)))),) if _is_simple(binder):
            members, left_out = whole, place
    if not (is_plain and _is_one_list(members) and (others or member in binder.body.free)):
        return None
    names = names_in(binder.body, *terms)
    index = variable(next((n for n in "ijl" if n not in names), unused_name("i", names)))
    values = {member: Term("at", (members, index))}
    if others:
        values[others] = items([Term("at", (members, -index))])
    body, name, length = substitute(binder.body, values), _term(index).tex, _length(members.args[0])
    limits = f"_{{{name}=1}}^{{{length}}}" if others else rf"_{{1 \le {name} \le {length}}}"
    if left_out:
        limits = rf"_{{\substack{{{limits[2:-1]} \\ {name} \ne {_term(left_out).tex}}}}}"
    return Box(rf"\sum{limits} ", 1.5 if others else 2.5, True) + _under_a_sign(body)


def _is_simple(binder: Binder) -> bool:
    return binder.name in binder.body.free and not (binder.others or binder.test)


def _is_one_list(members: Term) -> bool:
    return [item.op for item in members.args] in (["list"], ["bets"]) and bool(members.args[0].name)


def _with_dots(binder: Binder) -> Box | None:
    """A list that is made from another, as s z_1, ..., s z_k."""
    (kind, terms), body = binder.domain, binder.body
    if (binder.word, kind) != ("list", "members") or not _is_one_list(terms[0]):
        return None
    length = last_index(terms[0].args[0])
    is_multiple = body.op == "*" and body.args[1] is binder.name is not body.args[0]
    if not (length and is_multiple and body.args[0].op == "variable"):
        return None
    first, last = (_term(body.args[0] * Term("at", (terms[0], n))) for n in (ONE, variable(length)))
    return first + Box(r", \ldots , ", 2.4) + last


def _under_a_sign(body: Term) -> Box:
    return _term(body) if _reaches(body) or body.op == "if" else _within(body, PRODUCT)


def _bound(binder: Binder) -> Box:
    word, (kind, terms) = binder.word, binder.domain
    name, ends = _term(binder.name), [*map(_term, terms)]
    if word == "diff":
        slope = _derivative(binder.body, binder.name, 1)
        point = _script("_", name + Box(" = ", 1) + ends[0])
        return Box(rf"\left.{slope.tex}\right|", slope.width + 0.5, True) + point
    body = _under_a_sign(binder.body)
    if word == "integral":
        sign = Box(r"\int", 1, True) + _script("_", ends[0]) + _script("^", ends[1])
        return sign + Box(" ", 0) + body + Box(r" \,\mathrm{d}", 0.8) + name
    if word == "limit":
        side = kind.removeprefix("towards")
        point = _base(terms[0]) + Box(f"^{{{side}}}", 0.5) if side in ("+", "-") else ends[0]
        rows = [name + Box(r" \to ", 1.2) + point]
        rows += [name + _among(Domain(side))] if side in _SETS else []
        if not side and terms[0] is INFINITY and binder.name.name in COUNTING_LETTERS:
            rows.append(name + Box(r" \in \mathbb{R}", 2))
    elif kind == "range":
        rows = [name + Box("=", 0.8) + ends[0]]
    else:
        rows = [name + Box(r" \text{ in } ", 1.5) + _or_none(terms[0])]
    rows += [Box(r"\text{leaving } ", 3.5) + _term(binder.others)] if binder.others else []
    rows += [_formula(binder.test)] if binder.test else []
    below = r" \\ ".join(box.tex for box in rows)
    if len(rows) > 1 or (word, kind) == ("sum", "members"):
        below = rf"\substack{{{below}}}"
    above = ends[1] if kind == "range" else EMPTY
    marks = f"_{{{below}}}" + (above.tex and f"^{{{above.tex}}}")
    width = 0.75 * max(2, *(box.width for box in (*rows, above)))
    if word == "list":
        return bracket(_term(binder.body)) + Box(marks, width)
    sign_name = {"product": "prod", "limit": "lim"}.get(word, word)
    return Box(rf"\{sign_name}{marks} ", width, True) + body


def _call(head: Term, groups: Sequence[Term]) -> Box:
    """An understood name is shown where something else stands for it."""
    layout = meaning_of(head).layout.strip(UNDERSTOOD)
    written = (_or_none(group) if len(layout) > 1 else _term(group) for group in groups)
    box = _term(head)
    signs = [Box(r" \mid ", 0.9) if mark == AFTER_BAR else Box("; ", 0.5) for mark in layout[1:]]
    if layout:
        box += bracket(
            row(part + sign for sign, part in zip([*signs, EMPTY], written, strict=False))
        )
    changed = [
        _term(name) + _sign("=") + _term(group)
        for name, group in zip(understood(head), groups[len(layout) :], strict=True)
        if [_bare(item) for item in group.args if not item.args] != [name.name]
        or len(group.args) > 1
    ]
    return box + bracket(_listed(changed, ", "), "[]") if changed else box


def is_symbol(name: str) -> bool:
    """Whether it is typeset as one letter, perhaps with an accent or a subscript."""
    return not re.search(r"\\(mathsf|textit)", _name(name).tex)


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


def _bare(leaf: Term) -> str:
    return leaf.name.partition(" ")[0]


def _length(members: Term) -> str:
    return last_index(members) or f"k_{{{_name(_bare(members)).tex}}}"


def _letter(members: Term) -> Box:
    letter = _name(_bare(members))
    is_marked = "_" in letter.tex or "'" in letter.tex
    return replace(letter, tex=f"{{{letter.tex}}}") if is_marked else letter


def _members(members: Term, separator: Box, dots: str) -> Box:
    if members.args:
        return _term(members)
    letter = _letter(members)
    last = Box(f"_{{{_length(members)}}}", 0.5 if last_index(members).islower() else 0.9)
    return letter + _subscript("1") + separator + Box(dots + " ", 1.4) + separator + letter + last


def _spread(members: Sequence[Term], sign: Box, dots: str) -> Box:
    first, *others = (_members(m, sign, dots) if m.op in LISTS else _term(m) for m in members)
    return row([first, *(sign + box for box in others)])


def _spelled(term: Term, op: str) -> Sequence[Term]:
    if term.op != op or _is_built(term):
        return [term]
    return term.args[0].args or [ZERO if op == "sum" else ONE]


def _is_built(total: Term) -> bool:
    """A sum or a product of a list that has no letter, and so cannot be spelled with dots."""
    return any(item.op in ("span", "mapped") for item in total.args[0].args)


def _reaches(term: Term) -> bool:
    binder = binder_of(term)
    return binder is not None and binder.word in _REACHING


def _sum(term: Term) -> Box:
    boxes: list[Box] = []
    parts = [(op, item) for op, whole in summands(term) for item in _spelled(whole, "sum")]
    last_uses = {leaf.name: n for n, (_, part) in enumerate(parts) for leaf in part.free}
    for n, (op, part) in enumerate(parts):
        sign = Box(f" {op} ", 1.25)
        if part.op in LISTS:
            shown = _members(part, sign, r"\cdots")
        elif (binder := binder_of(part)) and last_uses.get(binder.name.name, 0) > n:
            shown = bracket(_term(part))  # Or it would seem to reach over a later term.
        else:
            leads = not boxes and op == "+" and (starts_negative(part) or part.op == "*")
            shown = _term(part) if leads or _reaches(part) else _within(part, PRODUCT)
        boxes.append(sign + shown if boxes or op == "-" else shown)
    return row(boxes)


def _product(term: Term, *, leads: bool = True) -> Box:
    parts = operands(term) if term.op == "*" else [term]
    factors = [item for part in parts for item in _spelled(part, "product")]
    shown = [
        _members(f, EMPTY, r"\cdots") if f.op in LISTS else _within(f, PRODUCT) for f in factors
    ]
    if leads and term.op == "*" and starts_negative(factors[0]):
        shown[0] = _term(factors[0])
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
    if any(item.op in ("span", "mapped") for item in players):
        return _call_of(term, Box(term.op, 0.55))
    lists = [_length(item) for item in players if item.op in LISTS]
    others = len(players) - len(lists)
    count = "+".join([*lists, str(others)] if others or not lists else lists)
    subscript = Box(f"_{{{count}}}", 0.45 * (1 + 2 * count.count("+")) + 0.2)
    return _call_of(term, Box(term.op, 0.55) + subscript)


def _call_of(term: Term, head: Box) -> Box:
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
    above = partial + power + (_name(inner.name) if inner.op == "function" else EMPTY)
    sign = replace(fraction(above, below), pieces=())
    return sign if inner.op == "function" else sign + bracket(_term(inner), "[]")


def _arguments(*groups: Term) -> Box:
    return bracket(_listed((_term(arg) for arg in groups if arg.args or arg.op != "items"), "; "))


def _listed(boxes: Iterable[Box], separator: str) -> Box:
    parts = list(boxes)
    return row([*(box + Box(separator, 0.5) for box in parts[:-1]), *parts[-1:]])


def _within(term: Term, needed: int) -> Box:
    level = {"sum": SUM, "product": PRODUCT, "if": SUM}.get(term.op, precedence(term))
    level = SUM if _reaches(term) else level
    if term.op == "*" and level >= needed:
        return _product(term, leads=False)
    return _term(term) if level >= needed else bracket(_term(term))
