"""Comparisons, connectives, quantifiers and cases."""

import re
from dataclasses import replace
from itertools import pairwise

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_NESTING, TOO_DEEP
from icmsym.proof.language.scope import DECLARING
from icmsym.proof.language.syntax import Node, Position, is_proposition, joined, row

from . import vocabulary as v
from .events import Events
from .layout import Sign, depths, opened, rows_of, texts_in
from .letters import SYMBOLS
from .numerals import integer, notation, quotient
from .remarks import joiner
from .runs import DOTS, folded, shifted
from .sets import domain_of
from .symbols import constant, free_symbols, substituted
from .unknowns import unknown

_LEADS_A_TEST = re.compile(
    r"[\s,(]*(?:if|for|when|whenever|where|with|given|provided|assuming)\b"
    r"(?: (?:all|any|each|every|that))?",
    re.IGNORECASE,
)
_OTHERWISE = re.compile(r"\W*(?:otherwise|else|elsewhere)\W*", re.IGNORECASE)
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_PROPERTIES = (*DECLARING, "falling", "defined")
_AFTER_A_BOUND_NAME = {"", ",", ":", r"\in", v.TEXT, *v.COMPARISONS}


class Reader(Events):
    """Commas bind more tightly than arrows, and more loosely than "or"."""

    def statement(self) -> Node:
        """All the signs: a formula, an expression, or a list of expressions."""
        start, signs = self.signs.position, self.signs.rest()
        self.signs.position = start
        outer = [n for n, depth in enumerate(depths(signs)) if depth == 0]
        split = next((n for n in outer[1:] if signs[n].text == r"\forall"), 0)
        if (
            split
            and signs[0].text not in v.QUANTIFIERS
            and signs[split - 1].text not in {*v.LOGIC, v.AND}
        ):
            tail = self.reader(signs[split:], signs[split])
            heads = tail._heads()
            if not tail.signs.next.text:
                before = signs[: split - (signs[split - 1].text == ",")]
                return _quantified(heads, _conjunction(self.reader(before, signs[0]).statement()))
            is_used = {name.text for _, name, _, _ in heads} & {*texts_in(signs[:split])}
            if is_used and tail.signs.next.text == "," and not self.is_lenient:
                raise _further_condition(tail.signs.next)
        node = self.formula()
        self.signs.finish()
        return node

    def formula(self) -> Node:
        """A row of arrows claims each of them."""
        self._depth += 2
        if self._depth > MAX_NESTING:
            raise self.signs.next.error(TOO_DEEP, LimitError)
        parts, arrows = [self._conditions()], list[Sign]()
        while arrow := self.signs.take(*v.ARROWS):
            arrows.append(arrow)
            parts.append(self._conditions())
        self._depth -= 2
        if not arrows:
            return parts[0]
        if not self.is_lenient and any(part.op == "," for part in parts):
            raise arrows[0].error(
                "a comma beside an arrow may end the statement, or join two conditions; "
                "write \\text{ and }, or give each statement a row"
            )
        pairs = pairwise(map(_conjunction, parts))
        return joined("and", [_arrow(a, *pair) for a, pair in zip(arrows, pairs, strict=True)])

    def _conditions(self) -> Node:
        found: list[Node] = []
        while not found or self.signs.take(",", ";"):
            part = self._joined(v.OR)
            found += part.args if part.op == "," else [part]
        lone = [part for part in found if not (is_proposition(part) or self._is_property(part))]
        if lone and len(found) > 1 and not self.is_lenient:
            raise lone[0].error("this compares nothing; a condition needs a comparison")
        return joined(",", found)

    def _is_property(self, node: Node) -> bool:
        if node.op == "applied":
            return self.symbols.name(node.args[0]) in _PROPERTIES
        return (node.op, node.text) == ("notation", "falling")

    def _joined(self, word: str) -> Node:
        parts = [self._joined(v.AND) if word == v.OR else self._denied()]
        while self.signs.take(word):
            parts.append(self._joined(v.AND) if word == v.OR else self._denied())
        if word == v.OR and parts[1:]:
            self._refuse_a_comma(parts[-1])
        return joined("or" if word == v.OR else "and", parts)

    def _denied(self) -> Node:
        signs = self.signs
        denials = []
        while sign := signs.take(r"\neg"):
            denials.append(sign)
        if len(denials) > MAX_NESTING:
            raise denials[0].error(TOO_DEEP, LimitError)
        if signs.next.text in v.QUANTIFIERS:
            node = self._quantifier()
        elif self._formula_in_bracket():
            signs.pop()
            node = _conjunction(self.formula())
            if not signs.take(*v.CLOSING):
                raise signs.unexpected()
        else:
            node = self._chain()
        for sign in reversed(denials):
            self._refuse_a_comma(node)
            node = Node("not", sign, (node,))
        return node

    def _refuse_a_comma(self, operand: Node) -> None:
        """One that ended a quantifier's body, under a connective."""
        if operand.op == "," and not self.is_lenient:
            raise operand.args[1].error(
                "this may be a statement of its own, or part of the one before; add brackets"
            )

    def _formula_in_bracket(self) -> bool:
        if self.signs.next.text not in ("(", "["):
            return False
        inside = self.signs.bracket()
        after = self.signs.ahead(len(inside)).text
        is_whole = after in {"", ",", ";", v.AND, *v.LOGIC, *v.CLOSING}
        return is_whole and any(s.text in v.RELATIONS or s.words == "defined" for s in inside)

    def _quantifier(self) -> Node:
        """After a comma, its body goes on only as far as its letters are used."""
        heads = self._heads()
        joint = self.signs.take(":", ",", ".") or self.signs.take_words("such that", "s.t.", "with")
        start, body = self.signs.position, self.formula()
        parts = list(body.args) if body.op == "," else [body]
        word, names = heads[0][0], {name for _, name, _, _ in heads}
        if not self.is_lenient:
            _refuse_an_outer_arrow(self.signs.since(start), names, body)
            if joint and joint.text == v.TEXT and word.text == r"\forall":
                raise joint.error("write the condition after a colon, and \\implies after it")
            if (
                parts[1:]
                and joint
                and joint.text == ","
                and _bounds_a_letter(parts[0], word, names)
            ):
                raise _further_condition(parts[0].at)
        outside: list[Node] = []
        while len(parts) > 1 and names.isdisjoint(free_symbols(parts[-1])):
            outside.insert(0, parts.pop())
        return joined(",", [_quantified(heads, joined("and", parts)), *outside])

    def _heads(self) -> list[tuple[Sign, Node, Node, Node | None]]:
        """Each quantifier with its letter, its domain and its condition."""
        signs, word = self.signs, self.signs.pop()
        names = [self.bound_symbol()]
        while signs.next.text == "," and signs.ahead(1).text in SYMBOLS and len(names) < 20:
            is_new = all(signs.ahead(1).text != name.text for name in names)
            if not is_new or signs.ahead(2).text not in _AFTER_A_BOUND_NAME:
                break
            signs.pop()
            names.append(self.bound_symbol())
        domain, test = Node("set", word, text="reals"), None
        if signs.take(r"\in"):
            domain, test = domain_of(names[0], self)
        elif sign := signs.take(*v.COMPARISONS):
            test = row("chain", names[0], [(sign.text, self.value(self.sum()))])
        bounds = (node for part in (domain, test) if part for node in part.walk())
        if names[1:] and any(node in names and node is not names[0] for node in bounds):
            raise word.error(f"this would bound a letter by itself; give each its own {word.text}")
        return [(word, n, domain, test and substituted(test, {names[0]: n})) for n in names]

    # Comparisons

    def _chain(self) -> Node:
        if self.signs.next.text in v.COMPARISONS:
            raise self.signs.next.error("this comparison has nothing on its left")
        members = [self.sum()]
        while not self._is_property(members[-1]) and self.signs.take(",", ";"):
            members.append(self.sum())
        members = self._list(members)
        if sign := self.signs.take(*v.MEMBERSHIP):
            return self._membership(members, sign)
        first, others = joined("several", members), list[tuple[str, Node]]()
        relations = v.COMPARISONS | (v.OTHER_RELATIONS if self.is_lenient else set())
        while sign := self.signs.take(*relations):
            if sign.text in v.OTHER_RELATIONS:
                self.signs.scripts()
            side = self.sum()
            if side.op == "symbol" and self.signs.next.text == ",":
                side = self._with_further_names(others[-1][1] if others else first, sign, side)
            others.append((sign.text, side))
        if any(side.op == DOTS for _, side in others):
            return self._dotted(first, others)
        return row("chain", first, others)

    def _list(self, nodes: list[Node]) -> list[Node]:
        return [node for _, node in folded([(",", node) for node in nodes], "list", self.symbols)]

    def _with_further_names(self, bound: Node, sign: Sign, name: Node) -> Node:
        """0 < a, b, c < 1 bounds all three, but 0 < a, b < 1 may be two conditions."""
        signs, start, names = self.signs, self.signs.position, [name]
        while signs.next.text == "," and signs.ahead(1).text in {*SYMBOLS, v.DOTS}:
            signs.pop()
            symbol, script = (
                (Node(DOTS, signs.pop()), None) if signs.next.text == v.DOTS else self.symbol()
            )
            names.append(replace(symbol, op="") if script else symbol)
        after = signs.next.text
        ends = after in {"", v.AND, *v.LOGIC, *v.CLOSING}
        goes_on = after[:1] == sign.text[0] in "<>" and bound.op != "symbol" and names[-1] != name
        if len(names) < 2 or not (ends or goes_on) or not all(one.op for one in names):
            signs.position = start
            return name
        if goes_on and len(names) == 2 and not self.is_lenient:
            signs.pop()
            low, one, other, high = map(self.symbols.shown, (bound, *names, self.sum()))
            raise names[1].error(
                f"this may put both {one} and {other} between {low} and {high}, or "
                "bound each on one side; write both chains, or put \\text{ and } between the two"
            )
        self.symbols.standing.update(self.symbols.name(n) for n in names if n.op == "symbol")
        return joined("several", self._list(names))

    def _dotted(self, first: Node, others: list[tuple[str, Node]]) -> Node:
        """z_1 > ... > z_k compares each member with the next."""
        place = next(n for n, (_, side) in enumerate(others) if side.op == DOTS)
        op = others[place][0]
        # The sign that leads into the run, as in 0 < z_1 <= ... <= z_k, may be another.
        entry = max((n for n in range(place) if others[n][0] != op), default=None)
        if entry is not None:
            left = row("chain", first, others[: entry + 1])
            return joined("and", [left, self._dotted(others[entry][1], others[entry + 1 :])])
        sides = folded([(op, first), *others], "list", self.symbols)
        if {sign for sign, _ in sides} == {">="} and constant(sides[-1][1]) == 0:
            return notation("falling", first.at, *(side for _, side in sides[:-1]))
        chains: list[Node] = []
        current: list[tuple[str, Node]] = []
        for sign, side in sides:
            if (side.op, side.text) != ("bind", "list"):
                current.append((sign, side))
                continue
            name, domain, rule = side.args
            low, high = domain.args
            step = row("chain", rule, [(sign, substituted(rule, {name: shifted(name, 1)}))])
            pairs = replace(domain, args=(low, shifted(high, -1)))
            current.append((sign, substituted(rule, {name: low})))
            chains += [row("chain", current[0][1], current[1:])] * (len(current) > 1)
            chains.append(Node("bind", side.at, (name, pairs, step), "forall"))
            current = [(sign, substituted(rule, {name: high}))]
        chains += [row("chain", current[0][1], current[1:])] * (len(current) > 1)
        return joined("and", chains)

    def _membership(self, members: list[Node], sign: Sign) -> Node:
        start, found = self.signs.position, []
        for member in members:
            self.signs.position = start
            part = self._within(member, sign)
            found.append(Node("not", sign, (part,)) if sign.text == r"\notin" else part)
        return joined("and", found)

    def _within(self, member: Node, sign: Sign) -> Node:
        start = self.signs.position
        try:
            domain, test = domain_of(member, self)
        except InputError as error:
            if not self.is_lenient or isinstance(error, LimitError):
                raise
            self.signs.position = start
            self.sum()
            return Node("chain", sign, (member, self.unknown_since(start)), r"\in")
        within = Node("in", sign, (member, domain))
        if test is None:
            return within
        return test if domain.text == "reals" else joined("and", [within, test])

    # Cases

    def _operand(self) -> Node | None:
        sign = self.signs.take(v.CASES)
        return self._cases(sign) if sign else super()._operand()

    def _cases(self, at: Sign) -> Node:
        """Where no case applies, there is no value."""
        rows = rows_of(at.parts[0])
        if not 0 < len(rows) < MAX_NESTING:
            raise at.error(f"there must be from 1 to {MAX_NESTING - 1} cases")
        *cases, (found, test) = map(self._case, rows)
        if test and not (cases and _are_opposite(cases[-1][1], test)):
            found = Node("if", at, (found, test, quotient(integer(0, at), integer(0, at))))
        for value, test in reversed(cases):
            if test is None:
                raise value.error('only the last case can be "otherwise"')
            found = Node("if", at, (value, test, found))
        return found

    def _case(self, signs: list[Sign]) -> tuple[Node, Node | None]:
        def starts_test(sign: Sign) -> bool:
            is_worded = _LEADS_A_TEST.match(sign.words) or _OTHERWISE.fullmatch(sign.words)
            return sign.text == v.COLUMN or (sign.text == v.TEXT and bool(is_worded))

        split = next((n for n, sign in enumerate(signs) if starts_test(sign)), None)
        if split is None or not (test := _trimmed(signs[split:])):
            raise signs[0].error("this case has no condition; put one after &")
        value = self.reader(_trimmed(signs[:split]), signs[0]).whole()
        is_otherwise = len(test) == 1 and _OTHERWISE.fullmatch(test[0].words)
        return value, None if is_otherwise else self.condition(test)

    def condition(self, signs: list[Sign]) -> Node:
        """One that words such as "if" or "for all" may lead."""
        signs = [replace(s, text=word) if (word := joiner(s)) else s for s in opened(signs)]
        is_led = signs[0].text == v.TEXT and _LEADS_A_TEST.fullmatch(signs[0].words.rstrip())
        try:
            found = self.reader(_trimmed(signs[bool(is_led) :]), signs[0]).statement()
            if not (is_proposition(found) or self._is_property(found)):
                raise signs[0].error("this compares nothing; a condition needs a comparison")
        except InputError as error:
            if not self.is_lenient or isinstance(error, LimitError):
                raise
            return unknown(signs, self.symbols)
        return _conjunction(found)


def _refuse_an_outer_arrow(signs: list[Sign], names: set[Node], body: Node) -> None:
    """A quantifier may end at an arrow after which its letters are not used."""
    outer = (sign for sign, depth in zip(signs, depths(signs), strict=True) if depth == 0)
    arrows = [sign for sign in outer if sign.text in v.ARROWS]
    last = body.args[-1] if arrows[1:] and body.op == "and" else body
    if arrows and last.op in ("implies", "iff"):
        after = last.args[0 if arrows[-1].text == v.IMPLIED else 1]
        if names.isdisjoint(free_symbols(after)):
            raise arrows[-1].error(
                "the quantifier may end at this arrow, or reach past it; add brackets"
            )


def _bounds_a_letter(part: Node, word: Sign, names: set[Node]) -> bool:
    r"""As y > 0 does in \forall x > 0, y > 0, xy > 0. After \exists x, x > 0 has one reading."""
    if part.op == "and":
        return _bounds_a_letter(part.args[0], word, names)
    if part.op not in ("chain", "in"):
        return False
    side = part.args[1 if constant(part.args[0]) is not None else 0]
    side = side.args[0] if side.op == "several" else side
    return side.op == "symbol" and not side.args and (word.text == r"\forall" or side not in names)


def _further_condition(at: Position) -> InputError:
    return at.error(
        "this may be a further condition of the quantifier, or a claim; give each letter its own "
        "quantifier, in front, and write a colon before what is claimed"
    )


def _trimmed(signs: list[Sign]) -> list[Sign]:
    """Without its spacing, and the punctuation at its end."""
    signs = [sign for sign in signs if sign.text not in v.BREAKS]
    while signs and (
        signs[-1].text in (",", ";", ".") or signs[-1].words.strip() in (")", ".", ").")
    ):
        signs.pop()
    return signs


def _arrow(sign: Sign, left: Node, right: Node) -> Node:
    parts = (right, left) if sign.text == v.IMPLIED else (left, right)
    return Node("iff" if sign.text == v.IFF else "implies", sign, parts)


def _are_opposite(one: Node | None, other: Node) -> bool:
    is_alike = one is not None and one.op == other.op == "chain" and one.args == other.args
    return is_alike and one is not None and _OPPOSITE.get(one.text) == other.text


def _conjunction(node: Node) -> Node:
    return replace(node, op="and") if node.op == "," else node


def _quantified(heads: list[tuple[Sign, Node, Node, Node | None]], body: Node) -> Node:
    for word, name, domain, test in reversed(heads):
        if test:
            body = Node("implies" if word.text == r"\forall" else "and", word, (test, body))
        body = Node("bind", word, (name, domain, body), word.text[1:])
    return body
