"""Plain text as a syntax tree. docs/language.md has the grammar."""

import re
from dataclasses import replace

from icmsym.base.errors import LimitError, quoted

from .limits import MAX_NESTING, TOO_DEEP
from .scope import Scope
from .syntax import COMPARISONS, Node, free_names, is_proposition, joined, row
from .tokens import Column, Cursor, Passage, Token

_IFF, _IMPLIES, _OR, _AND, _NOT, _CHAIN, _IF, _SUM, _PRODUCT, _SIGNED = range(10)
_LEVELS = {
    **{"iff": _IFF, "implies": _IMPLIES, "or": _OR, "and": _AND, "in": _CHAIN, "if": _IF},
    **{"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT},
    **dict.fromkeys(COMPARISONS, _CHAIN),
}
_ROWS = {_CHAIN: "chain", _SUM: "+", _PRODUCT: "*"}
# After a whole expression, these are words of the language. Anywhere else they are names.
_WORDS = ("and", "or", "implies", "iff", "in", "if", "else", "for", "leaving", "by")
_SETS = {
    **{name: name for name in ("naturals", "integers", "reals")},
    **{"\N{DOUBLE-STRUCK CAPITAL N}": "naturals", "\N{DOUBLE-STRUCK CAPITAL Z}": "integers"},
    "\N{DOUBLE-STRUCK CAPITAL R}": "reals",
}
_CALLED_BINDERS = ("sum", "product", "integral", "limit", "diff")
# Before and after a comma between conditions, as in a > 1,500 > b and a > 0,5 > b.
_COMMA_IN_NUMBER = re.compile(r"\b[1-9][0-9]{0,2}\0,[0-9]{3}\b| [0-9]+\0,0*[1-9][0-9]* ")


class Grammar(Cursor):
    """Precedence climbing. Numbers and statements share one ladder, so any bracket may hold either.

    The scope is asked only whether `not` is defined, and about text that is in doubt.
    """

    def __init__(self, source: Passage, scope: Scope | None = None) -> None:
        super().__init__(source)
        self._scope = scope or Scope()
        self._brackets = self._operators = 0
        self._has_spaced_list = False

    def term_tree(self) -> Node:
        return self._from(_IF)

    def formula_tree(self) -> Node:
        return self._compared(self._from(_IFF))

    def conditions_tree(self) -> Node:
        found: list[Node] = []
        names: list[Node] = []
        while True:
            part = self._from(_IFF)
            if part.op in ("name", "list") and self.next.kind in (",", ";"):
                names.append(part)
            else:
                self._compared(part)
                found.append(_shared(names, part, found) if names else part)
                names = []
            if not (comma := self.take(",", ";")):
                return joined(",", found)
            text, at = self._source.text, comma.position
            if _COMMA_IN_NUMBER.search(f"{text[max(at - 20, 0) : at]}\0{text[at : at + 9]}"):
                self._scope.doubt(
                    self._at(comma),
                    "this may be one number or two; write no comma in a number, "
                    "and a space after each comma between conditions",
                )

    def clause_trees(self) -> tuple[Node, Node]:
        """Both sides of `f(x, z...) = ...`"""
        head = self._name("a name, as in define f(x) = x^2")
        if self.take("("):
            head = replace(head, op="call", args=tuple(self._items(")")))
            self.expect(")", '"," or ")"')
        self.expect("=", '"=" and the value')
        return head, self.finish(self.term_tree())

    def _compared(self, node: Node) -> Node:
        if not is_proposition(node) and (node.op not in ("call", "notation")):
            raise self.unexpected("one of = < <= > >=")
        return node

    # Operators

    def _from(self, loosest: int, after: str = "") -> Node:
        """All that binds at least so tightly. `after` is the sign before it."""
        # In a - z1 - ... - zk, the sign of the run is the one before it.
        if loosest <= _SUM and (run := self._run("+")):
            node, tightest = run, _SUM
        elif after in ("+", "-") and (run := self._run(after)):
            return run
        elif (loosest <= _PRODUCT or after == "*") and (run := self._run("*")):
            node, tightest = run, _PRODUCT
        elif loosest <= _NOT and (prefixed := self._prefixed()):
            node, tightest = prefixed, _AND
        else:
            node, tightest = self._signed(), _PRODUCT
        while loosest <= (level := self._next_level()) <= tightest:
            self._operators += 1
            if self._operators > MAX_NESTING + _SIGNED:
                raise self.error(TOO_DEEP, kind=LimitError)
            node, tightest = self._continued(node, level), level - 1
            self._operators -= 1
        return node

    def _next_level(self) -> int:
        is_side_of_limit = self.next.kind in ("+", "-") and self.peek(1).kind == ")"
        if is_side_of_limit or self.next.kind == "inset":
            return -1
        return _LEVELS.get(self.next.text, -1)

    def _continued(self, first: Node, level: int) -> Node:
        word = self.next.text
        if word == "in":
            self._tokens.pop()
            return Node("in", first.at, (first, self._range_or_set()))
        if word == "if":
            self._tokens.pop()
            test = self.formula_tree()
            if not self.take_word("else"):
                raise self.unexpected("else, as in a if x < 1 else b")
            return Node("if", first.at, (first, test, self._from(_IF)))
        if word in ("implies", "iff"):
            self._tokens.pop()
            return Node(word, first.at, (first, self._from(_IMPLIES)))
        others: list[tuple[str, Node]] = []
        while self._next_level() == level and self.next.text != "in":
            left, sign = others[-1][1] if others else first, self._tokens.pop()
            others.append((sign.text, self._from(level + 1, sign.text)))
            self._doubt_factorial(left, sign, others[-1][1])
        if level in _ROWS:
            return row(_ROWS[level], first, others)
        return joined(word, [first, *(part for _, part in others)])

    def _doubt_factorial(self, left: Node, sign: Token, right: Node) -> None:
        """`x!=0` is common, but `5!=120` and `n!=n*factorial(n - 1)` speak of factorials."""
        text, at = self._source.text, sign.position
        if not text.startswith("!=", at) or text[at - 1].isspace():
            return
        nodes = [*left.walk(), *right.walk()]
        is_constant = not any(node.op == "name" for node in nodes)
        if is_constant or any(node.text == "factorial" for node in nodes):
            complaint = "this may be a factorial; write factorial(n) = ..., or a space before !="
            self._scope.doubt(self._at(sign), complaint)

    def _prefixed(self) -> Node | None:
        """`not` or a quantifier. Before an operator their words are names."""
        word, following = self.next, self.peek(1)
        if word.kind != "name" or word.text not in ("not", "forall", "exists"):
            return None
        is_name = following.kind == "name" and following.text not in _WORDS
        if word.text != "not":
            return self._quantified(self._tokens.pop()) if is_name else None
        if following.kind in ("+", "-") and self.peek(2).position == following.position + 1:
            complaint = "not may be a name here; put what it denies in brackets"
            if following.position > word.position + len(word.typed):
                self._scope.doubt(self._at(word), complaint)
        is_bracket = following.kind == "(" and "not" not in self._scope.definitions
        if not (is_name or is_bracket or following.kind in ("number", "inset", "[")):
            return None
        self._deeper()
        node = Node("not", self._at(self._tokens.pop()), (self._from(_NOT),))
        self._brackets -= 1
        return node

    def _quantified(self, word: Token) -> Node:
        outside = self._brackets
        bound: list[tuple[Node, Node, Node | None]] = []
        names: list[Node] = []
        used: set[Node] = set()
        while not (bound or names) or self.take(","):
            self._deeper()
            names.append(self._name("a name, as in exists x: x > 0"))
            domain, guard = Node("set", self._at(word), text="reals"), None
            if self.take_word("in"):
                domain = self._members() if self._list_follows() else self._range_or_set()
            elif sign := self.take(*COMPARISONS):
                guard = row("chain", joined("several", names), [(sign.kind, self._from(_SUM))])
            elif self.next.kind == ",":
                continue
            in_bounds = {*free_names(guard.args[1] if guard else domain)}
            for name in names:
                if name in used or (names[1:] and name in in_bounds):
                    self._scope.doubt(
                        name.at,
                        f"this would bind another {name.text}; give each name its own {word.text}, "
                        "and put further conditions after the colon",
                    )
            used |= {*names, *in_bounds}
            bound += [(name, domain, guard if name is names[-1] else None) for name in names]
            names = []
        self.expect(":", f'":", as in {word.text} k in 1..n: k > 0')
        body = self.formula_tree()
        for name, domain, guard in reversed(bound):
            if guard:
                body = Node("implies" if word.text == "forall" else "and", guard.at, (guard, body))
            body = Node("bind", self._at(word), (name, domain, body), word.text)
        self._brackets = outside
        return body

    def _signed(self) -> Node:
        self._deeper()
        if sign := self.take("+", "-"):
            node = self._signed()
            node = Node("neg", self._at(sign), (node,)) if sign.kind == "-" else node
        else:
            node = self._atom()
            if sign := self.take("^"):
                power = self._signed()
                if sign.typed and power.op in ("^", "neg") and "^" in (n.op for n in power.walk()):
                    self._scope.doubt(power.at, "a power follows a raised power; add brackets")
                node = Node("^", node.at, (node, power))
        if self.next.kind in ("name", "number", "(", "inset") and self.next.text not in _WORDS:
            raise self.error("an operator is missing; write * for a product, as in 2*x")
        self._brackets -= 1
        return node

    # Atoms

    def _atom(self) -> Node:
        start = self.next
        if self.take("number"):
            return Node("number", self._at(start), text=start.text)
        if start.tree:
            self._tokens.pop()
            for node in start.tree.walk():
                if node.op in ("name", "list", "call"):
                    self._scope.check_spelling(node, node.text)
            return start.tree
        if start.kind == "name":
            return self._indexed(self._dotted(",") or self._named())
        if start.kind == "[":
            node = self.brackets_tree()
            if len(node.args) == 1 and node.args[0].op == "bind" and self.take("..."):
                return node.args[0]
            return self._indexed(node)
        self.expect("(", 'a number, a name or "("')
        node = self._from(_IFF)
        if self.next.text != "for":
            self.expect(")", '")"')
            return node
        node = self._comprehension("list", node, start, ")")
        self.expect("...", "three dots, as in (2*y for y in z...)...")
        return node

    def _name(self, wanted: str) -> Node:
        token = self.expect("name", wanted)
        node = Node("name", self._at(token), text=token.text)
        if token.typed.isidentifier() or token.typed[0].isalpha():
            self._scope.check_spelling(node, token.typed)
        return node

    def _named(self) -> Node:
        start, name = self.next, self._name("a name")
        if start.typed == "\N{INFINITY}":
            return Node("infinity", name.at)
        if self.take("..."):
            return replace(name, op="list")
        if name.text == "E" and self.take("["):
            value = self.term_tree()
            self.expect("]", '"]"')
            return replace(name, op="notation", args=(value,))
        if self.next.kind == "[":
            return replace(name, op="list")
        if not self.take("("):
            return name
        found = self._items(")")
        if self.next.text != "for" or len(found) != 1:
            self.expect(")", '"," or ")"')
            return replace(name, op="call", args=tuple(found))
        if name.text not in _CALLED_BINDERS:
            raise self.error(f"for goes in {', '.join(_CALLED_BINDERS)} and square brackets")
        return self._comprehension(name.text, found[0], start, ")")

    def _indexed(self, members: Node) -> Node:
        if members.op not in ("list", "brackets") or not self.take("["):
            return members
        position = self.term_tree()
        self.expect("]", '"]"')
        return Node("index", members.at, (members, position))

    # Binders

    def _comprehension(self, binder: str, body: Node, start: Token, closing: str) -> Node:
        self._tokens.pop()
        name = self._name("a name, as in sum(k^2 for k in 1..n)")
        if binder == "limit":
            self.expect("->", '"->", as in limit(1/x for x -> infinity)')
            point = _end(self._from(_SUM))
            side = sign.kind if (sign := self.take("+", "-")) else ""
            if not side and self.take_word("in"):
                if not self.take_word("naturals"):
                    raise self.unexpected("naturals, as in n -> infinity in naturals")
                side = "naturals"
            domain = Node("towards", point.at, (point,), side)
        elif binder == "diff":
            self.expect("=", '"=", as in diff(x^2 for x = 1)')
            domain = Node("at", name.at, (self.term_tree(),))
        elif self.take_word("in"):
            domain = self._domain()
        else:
            raise self.unexpected(f"in, as in {name.text} in 1..n or {name.text} in z...")
        if self.next.text == "for" and binder in ("sum", "product", "integral"):
            self._deeper()
            body = self._comprehension(binder, body, start, closing)
            self._brackets -= 1
        else:
            self.expect(closing, f'"{closing}"')
        return Node("bind", self._at(start), (name, domain, body), binder)

    def _domain(self) -> Node:
        is_set = self.next.typed in _SETS and self.peek(1).text in (")", "]", "if")
        if is_set and not self._scope.stored:
            domain = self._range_or_set()
        elif (first := self._from(_SUM)) and self.next.kind == "..":
            domain = self._range(first)
        elif self.next.kind == "...":
            raise self.error("a range has exactly two dots, as in 1..n")
        else:
            found = [first]
            while self.take(","):
                found.append(self._from(_SUM))
            if len(found) == 1 and first.op == "name":
                way_out = f"write {first.text}... for a list, or [{first.text}] for one number"
                self._scope.doubt(first.at, f"{first.text} is one number here; {way_out}")
            is_bracket = len(found) == 1 and first.op == "brackets"
            domain = first if is_bracket else Node("brackets", first.at, tuple(found))
        if self.take_word("leaving"):
            if (others := self._atom()).op != "list":
                raise others.error("name the list of the others, as in leaving r...")
            domain = Node("leaving", domain.at, (domain, others))
        if self.take_word("if"):
            domain = Node("where", domain.at, (domain, self.formula_tree()))
        return domain

    def _list_follows(self) -> bool:
        return self.next.kind == "[" or (self.next.kind == "name" and self.peek(1).kind == "...")

    def _members(self) -> Node:
        found = self._atom()
        if found.op == "brackets" and [n.op == "list" for n in found.args] == [False, False]:
            self._scope.doubt(
                found.at,
                "this may be an interval or two numbers; after the colon, "
                "write a <= x <= b, or x = a or x = b",
            )
        return found if found.op == "brackets" else Node("brackets", found.at, (found,))

    def _range_or_set(self) -> Node:
        if self.next.typed in _SETS and self.peek(1).kind != "..":
            name = self._tokens.pop()
            return Node("set", self._at(name), text=_SETS[name.typed])
        low = self._from(_SUM)
        if self.next.kind == "...":
            raise self.error("a range has exactly two dots, as in 1..n")
        if self.next.kind != "..":
            raise low.error(
                "after in, write naturals, integers or a range such as 1..n; "
                "for an interval of the reals, write a <= x <= b"
            )
        found = self._range(low)
        for end in found.args:
            if not any(free_names(end)) and any({*"./"} & {*node.text} for node in end.walk()):
                self._scope.doubt(
                    end.at, "a range holds only integers; for an interval, write a <= x <= b"
                )
        return found

    def _range(self, low: Node) -> Node:
        self._tokens.pop()
        return Node("range", low.at, (_end(low), _end(self._from(_SUM))))

    # Sequences

    def brackets_tree(self) -> Node:
        start = self.expect("[", '"["')
        found = self._items("]")
        if self.next.text == "for" and len(found) == 1:
            found = [self._comprehension("list", found[0], start, "]")]
        else:
            self.expect("]", '"," or "]"')
        return Node("brackets", self._at(start), tuple(found))

    def _items(self, closing: str) -> list[Node]:
        """Among `, ` a comma with no space may group thousands, or be a decimal comma."""
        found = [] if self.next.kind == closing else [self._item()]
        commas: list[tuple[Token, Token]] = []
        while found and (sign := self.take(",", ";", *("|" if closing == ")" else ""))):
            after, item = self.next, self._item()
            if item.op == "brackets":
                commas.clear()
            elif sign.kind != "|":
                commas.append((sign, after))
            if sign.kind == "|":
                found.append(Node("bar", self._at(sign), (item,)))
            elif found[-1].op == "bar" and item.op != "brackets":
                found[-1] = replace(found[-1], args=(*found[-1].args, item))
            else:
                found.append(item)
        spaced = [after.position > comma.position + 1 for comma, after in commas]
        for (comma, after), is_spaced in zip(commas, spaced, strict=True):
            if not is_spaced:
                self._check_comma(comma, after, any(spaced))
        self._has_spaced_list |= any(spaced)
        return found

    def _item(self) -> Node:
        if self.next.kind != "name" or self.peek(1).kind != "->":
            return self.term_tree()
        name = self._name("a name")
        self._tokens.pop()
        parts = name, Node("set", name.at, text="reals"), self.term_tree()
        return Node("bind", name.at, parts, "function")

    def _check_comma(self, comma: Token, after: Token, is_among_spaced: bool) -> None:
        before = self._source.text[max(comma.position - 20, 0) : comma.position]
        pair = re.split(r"[^\w.]", before)[-1] + comma.text + after.text
        if not re.fullmatch(r"[0-9]+,[0-9][0-9.]*", pair):
            return
        is_grouped = re.fullmatch(r"[1-9][0-9]?,[0-9]{3}", pair) and self._has_spaced_list
        if is_among_spaced or is_grouped or re.search(",0[0-9]", pair):
            self._scope.doubt(
                self._at(comma),
                f"{quoted(pair)} may be one number or two; write no comma in a number, "
                "and a space after each comma between numbers",
            )

    def _run(self, sign: str) -> Node | None:
        """`z1 + ... + zk` or `z1*...*zk`."""
        if (members := self._dotted(sign)) is None:
            return None
        return Node("notation", members.at, (members,), "product" if sign == "*" else "sum")

    def _dotted(self, separator: str) -> Node | None:
        """`z1, ..., zk` or `z1, z2, ..., zk`, with this separator."""
        first = self.next
        if first.kind != "name" or self.peek(1).kind != separator:
            return None
        skipped = 2 if self.peek(2).text == re.sub("1$", "2", first.text) != first.text else 0
        kinds = [self.peek(skipped + i).kind for i in range(1, 5)]
        if kinds != [separator, "...", separator, "name"]:
            return None
        last = self.peek(skipped + 4)
        ends = re.fullmatch(r"(\w+?)(_?)1 \1\2([a-zA-Z])", f"{first.text} {last.text}")
        if not ends:
            raise self.error("write a list as z..., or from z1 to zk with a letter for k")
        name = self._name("a name")
        del self._tokens[-4 - skipped :]
        return Node("list", name.at, (Node("name", self._at(last), text=ends[3]),), ends[1])

    def _deeper(self) -> None:
        self._brackets += 1
        if self._brackets > MAX_NESTING:
            raise self.error(TOO_DEEP, kind=LimitError)

    def _at(self, token: Token) -> Column:
        return Column(self._source, token.position)


def _end(node: Node) -> Node:
    """Only as a whole end of a range, or as the point of a limit, is `infinity` no name."""
    if node.op == "neg":
        return replace(node, args=(_end(node.args[0]),))
    if node.op == "name" and node.text in ("oo", "inf", "infty", "Infinity"):
        raise node.error(f"{node.text} would be a variable; write infinity")
    return Node("infinity", node.at) if (node.op, node.text) == ("name", "infinity") else node


def _shared(names: list[Node], condition: Node, earlier: list[Node]) -> Node:
    """`x, y > 0`"""
    if condition.op == "and":
        first, *others = condition.args
        return replace(condition, args=(_shared(names, first, earlier), *others))
    if condition.op not in ("chain", "in") or condition.args[0].op not in ("name", "list"):
        raise names[-1].error("this compares nothing; names share a condition as in x, y > 0")
    if earlier and earlier[-1].op == condition.op == "chain":
        *_, bound, last = earlier[-1].args
        way = earlier[-1].signs[-1][0] + condition.text[0]
        if last.op == "name" and (way == "<<" or (way == ">>" and bound.op != "name")):
            raise names[0].error(
                f"{last.text} and {names[0].text} may both lie between the two bounds; "
                "write a chain for each name, or put the shared condition first"
            )
    first, *others = condition.args
    return replace(condition, args=(joined("several", [*names, first]), *others))
