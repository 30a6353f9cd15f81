"""What each subscript does: it is part of a name, picks a list's member, or is an argument."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from icmsym.base.errors import LimitError, quoted
from icmsym.proof.language.limits import MAX_VARIABLES
from icmsym.proof.language.syntax import Node, row

from . import vocabulary as v
from .layout import Sign
from .numerals import integer, notation
from .runs import shifted
from .symbols import BETWEEN, Symbols, constant, free_symbols, letters_of, linear, substituted
from .unknowns import UNKNOWN

# The domain of each bound symbol.
_Bound = Mapping[Node, Node]


class _End(NamedTuple):
    """Such as k + 1."""

    letter: Node
    offset: int


@dataclass
class _Uses:
    """Of one letter with its subscripts. All three kinds of end belong to ranges from 1."""

    symbol: Node
    dotted: list[_End] = field(default_factory=list)  # z_1, ..., z_k
    summed: list[_End] = field(default_factory=list)  # \sum_{i=1}^k z_i
    counted: list[_End] = field(default_factory=list)  # \sum_{i=1}^k z_i^2
    moving: bool = False  # any other subscript with a bound letter in it
    fixed: list[Node] = field(default_factory=list)


class Members:
    """It sees all the trees of a result first, since a subscript does the same in each."""

    def __init__(self, trees: Iterable[Node], symbols: Symbols) -> None:
        self._symbols, self._context = symbols, symbols.context
        self._uses: dict[str, _Uses] = {}
        self._bound_lists: set[str] = set()
        for tree in trees:
            self._gather(tree, {})
        self._lists: dict[str, _End | None] = {}
        self._sequences: set[str] = set()
        for uses in self._uses.values():
            self._settle(uses)
        self._shortened = self._short_lists()

    # Gathering

    def _gather(self, node: Node, bound: _Bound) -> None:
        if node.op == "bind":
            name, domain, body = node.args
            end = self._end_from_one(domain, bound)
            if end and self._is_run(node):
                uses = self._uses.setdefault(body.text, _Uses(body))
                is_dotted = isinstance(node.at, Sign) and node.at.text == v.DOTS
                (uses.dotted if is_dotted else uses.summed).append(end)
                return
            inside = {**bound, name: domain}
            self._gather(domain, inside if domain.op == "where" else bound)
            self._gather(body, inside)
            return
        if node.op == "leaving" and node.args[1].op == "bind":
            self._bound_lists.add(node.args[1].args[2].text)
        if node.op == "symbol" and node.args and node not in bound:
            uses, index = self._uses.setdefault(node.text, _Uses(node)), node.args[0]
            is_left_out = index.op == "neg" and not self._context.is_lenient
            if end := self._highest(index.args[0] if is_left_out else index, bound):
                uses.counted.append(end)
            elif self._moves(index, bound):
                uses.moving = True
            else:
                uses.fixed.append(index)
        for part in node.args[1:] if node.op == "applied" else node.args:
            self._gather(part, bound)

    def _is_run(self, node: Node) -> bool:
        name, _, body = node.args
        return node.text in ("sum", "product", "list") and (body.op, body.args) == (
            "symbol",
            (name,),
        )

    def _end_from_one(self, domain: Node, bound: _Bound) -> _End | None:
        if domain.op != "range" or constant(domain.args[0]) != 1:
            return None
        end = _end(domain.args[1])
        return None if end is None or end.letter in bound else end

    def _highest(self, index: Node, bound: _Bound) -> _End | None:
        """Of an index such as i + 1 that stays within 1..k, perhaps through further ranges."""
        end, outer = _end(index), dict(bound)
        domain = bound.get(end.letter) if end else None
        low = constant(domain.args[0]) if domain and domain.op == "range" else None
        if end is None or low is None or low + end.offset < 1:
            return None
        while end and (around := outer.pop(end.letter, None)):
            higher = _end(around.args[1]) if around.op == "range" else None
            end = higher and _End(higher.letter, higher.offset + end.offset)
        return None if end is None or end.letter in bound else end

    def _moves(self, index: Node, bound: _Bound) -> bool:
        """Read leniently, the t of x_{bet} is no letter of its own."""
        if self._context.is_lenient and index.op == "several" and not index.text:
            is_word = len(index.args) > 2 and any(part.text not in "ijklmn" for part in index.args)
            if is_word:
                return False
        return any(symbol in bound for symbol in free_symbols(index))

    def _settle(self, uses: _Uses) -> None:
        key, name = uses.symbol.text, self._symbols.stem(uses.symbol)
        is_declared = f"{name}..." in self._context.variables
        if self._symbols.is_function(name + "_" * self._context.is_lenient):
            self._sequences.add(key)
        elif end := self._length(uses, name, is_declared):
            self._lists[key] = end
        elif is_declared:
            self._lists[key] = None
        elif uses.dotted or uses.summed or uses.counted or uses.moving:
            self._sequences.add(key)

    def _length(self, uses: _Uses, name: str, is_declared: bool) -> _End | None:
        """Where the list ends, if the symbol is one with a letter for its length."""
        ends = uses.dotted or uses.summed or uses.counted
        letters = list(dict.fromkeys(end.letter for end in ends))
        if len(letters) > 1 and uses.dotted and not self._context.is_lenient:
            both = " and ".join(map(self._symbols.shown, letters[:2]))
            raise uses.symbol.error(f"{name} runs to both {both}; write \\sum for a part of a list")
        if len(letters) != 1:
            return None
        letter, variables = letters[0], self._context.variables
        if f"len({name}...)" in variables and self._symbols.name(letter) in variables:
            return None
        fixed = [_end(index) or constant(index) for index in uses.fixed]
        reach = max(end.offset for end in (*ends, *uses.counted) if end.letter == letter)
        has_more = reach > 0 or any(isinstance(e, _End) and e.offset > min(reach, 0) for e in fixed)
        if has_more and (uses.moving or any(end.offset > 0 for end in uses.counted)):
            return None
        is_inside = (
            e.letter == letter if isinstance(e, _End) else e is not None and e > 0 for e in fixed
        )
        is_plain = not uses.moving and all(is_inside)
        if not is_plain and (self._context.is_lenient or not (uses.dotted or is_declared)):
            return None
        return _End(letter, min(reach, 0))

    def _short_lists(self) -> dict[Node, Node]:
        """The m of u_1, ..., u_{m-1} is one more than the length."""
        ending = defaultdict(list)
        for key, end in self._lists.items():
            if end:
                ending[end.letter].append((self._uses[key].symbol, end.offset))
        found = {}
        for letter, lists in ending.items():
            symbol, offset = min(lists, key=lambda one: one[1])
            name = self._symbols.name(letter)
            is_typed = name in self._context.variables and not self._context.is_lenient
            if offset and (len(lists) > 1 or is_typed):
                raise symbol.error(
                    f"{self._symbols.stem(symbol)} ends before {name}, which stands elsewhere too; "
                    "let the list end at a plain letter"
                )
            if offset:
                length = notation("len", symbol.at, self._list(symbol))
                found[letter] = row("+", length, [("+", integer(-offset, symbol.at))])
        return found

    # The tree

    def tree(self, node: Node, bound: _Bound | None = None) -> Node:
        bound = bound or {}
        if node.op == "symbol":
            return self._symbol(node, bound)
        if node.op == "applied":
            return self._call(node, bound)
        if node.op == "bind":
            return self._binder(node, bound)
        if node.op == "+":
            return self._row(node, bound, "sum", ["+", *node.signs])
        if node.op == "*" and "/" not in node.text:
            return self._row(node, bound, "product", ["*", *node.signs])
        if node.op == "chain":
            sides = (self._items([side], bound) for side in node.args)
            whole = (s[0] if len(s) == 1 else Node("several", s[0].at, s) for s in sides)
            return replace(node, args=tuple(whole))
        if (node.op, node.text, len(node.args)) == ("notation", "diff", 2):
            body, name = node.args
            if any(end and end.letter == name for end in self._lists.values()):
                point = Node("at", name.at, (name,))  # A length is no variable.
                return self._binder(Node("bind", node.at, (name, point, body), "diff"), bound)
        if node.op == "leaving":
            return replace(node, args=(self.tree(node.args[0], bound), self._others(node.args[1])))
        return replace(node, args=self._items(node.args, bound))

    def _items(self, nodes: Sequence[Node], bound: _Bound) -> tuple[Node, ...]:
        found: list[Node] = []
        for node in nodes:
            is_list = (node.op, node.text) == ("bind", "list")
            found += (is_list and self._whole_list(node, bound)) or [self.tree(node, bound)]
        return tuple(found)

    def _row(self, node: Node, bound: _Bound, word: str, signs: list[str]) -> Node:
        """The members after a list stand in the same row as it does."""
        found: list[tuple[str, Node]] = []
        for sign, part in zip(signs, node.args, strict=True):
            members = (part.op, part.text) == ("bind", word) and self._whole_list(part, bound)
            found += ((sign, term) for term in _totalled(members or [self.tree(part, bound)], word))
        return row(node.op, found[0][1], found[1:])

    def _binder(self, node: Node, bound: _Bound) -> Node:
        if members := self._whole_list(node, bound):
            if node.text == "list":
                return members[0] if len(members) == 1 else Node("several", node.at, tuple(members))
            first, *others = _totalled(members, node.text)
            op = "+" if node.text == "sum" else "*"
            return row(op, first, [(op, other) for other in others])
        name, domain, body = node.args
        inside = {**bound, name: domain}
        if domain.op == "where":
            over = replace(
                domain, args=(self.tree(domain.args[0], bound), self.tree(domain.args[1], inside))
            )
        else:
            over = self.tree(replace(domain, text="") if domain.op == "range" else domain, bound)
        found = replace(node, args=(self._name(name), over, self.tree(body, inside)))
        return (
            found if self._context.is_lenient else self._over_members(found, domain.text == BETWEEN)
        )

    def _over_members(self, binder: Node, is_between: bool) -> Node:
        """A sum in z_i and z_{-i}, which is all of z but z_i, is one over the members of z."""
        index, domain, body = binder.args
        left_out = Node("neg", index.at, (index,))
        if domain.op == "range" and binder.text == "sum":
            body = self._over_the_others(body, index, domain)
        picks = {n for n in body.walk() if n.op == "index" and n.args[1] in (index, left_out)}
        leaves = any(pick.args[1] == left_out for pick in picks)
        lists = {pick.args[0] for pick in picks}
        if picks and binder.text == "sum" and domain.args[-1:] == (Node("infinity", domain.at),):
            raise binder.error("this sum would run past the end of its list; give both its ends")
        is_dotted = (
            binder.text == "list" and isinstance(binder.at, Sign) and binder.at.text == v.DOTS
        )
        if len(lists) == 1 and (is_dotted or (binder.text == "sum" and (leaves or is_between))):
            (members,) = lists
            member = Node("name", index.at, text=self._unused("y", body))
            others = Node("list", index.at, text=self._unused("r", body))
            values = {pick: member if pick.args[1] == index else others for pick in picks}
            inside = substituted(body, values)
            is_whole = domain.args == (integer(1, index.at), *members.args) and members.op == "list"
            if is_whole and index not in inside.walk():
                over = Node("brackets", index.at, (members,))
                over = Node("leaving", index.at, (over, others)) if leaves else over
                return replace(binder, args=(member, over, inside))
        if any(n.op == "index" and n.args[1] == left_out for n in binder.walk()):
            raise binder.error(
                "z_{-i} is read only in a sum over all of z, with i only as a subscript"
            )
        return binder

    def _over_the_others(self, body: Node, index: Node, domain: Node) -> Node:
        """In it, a sum of z_j for 1 <= j <= k and j != i is one over z_{-i}."""
        found = {}
        for inner in body.walk():
            if (inner.op, inner.text) != ("bind", "sum") or inner.args[1].op != "where":
                continue
            name, (over, test), term = inner.args[0], inner.args[1].args, inner.args[2]
            is_another = (test.op, test.signs, test.args) == ("chain", ["!="], (name, index))
            if not is_another or (over.text, over.args) != (BETWEEN, domain.args):
                continue
            whole = self._over_members(replace(inner, args=(name, over, term)), True)
            member, members, inside = whole.args
            if members.op == "brackets":
                others = Node("index", index.at, (*members.args, Node("neg", index.at, (index,))))
                found[inner] = replace(
                    whole, args=(member, replace(members, args=(others,)), inside)
                )
        return substituted(body, found) if found else body

    def _unused(self, letter: str, body: Node) -> str:
        taken = {node.text for node in body.walk()} | {*self._context.functions}
        taken |= {name.removesuffix("...") for name in self._context.variables}
        while letter in taken or letter in self._symbols:
            letter += "'"
        return letter

    def _whole_list(self, node: Node, bound: _Bound) -> list[Node]:
        """The list that a run covers, and any members after it. Empty for any other binder."""
        _, domain, body = node.args
        end = self._is_run(node) and self._end_from_one(domain, bound)
        length = self._lists.get(body.text)
        if not end or not length or end.letter != length.letter or end.offset < length.offset:
            return []
        if end.offset > MAX_VARIABLES:
            raise node.error(f"this is past the limit of {MAX_VARIABLES} variables", LimitError)
        later = (shifted(end.letter, n + 1) for n in range(length.offset, end.offset))
        return [self._list(body), *(self._name(replace(body, args=(n,))) for n in later)]

    def _list(self, symbol: Node) -> Node:
        end = self._lists[symbol.text]
        has_letter = end and not end.offset and symbol.text not in self._bound_lists
        letters = (self._name(end.letter),) if end and has_letter else ()
        return Node("list", symbol.at, letters, self._symbols.own_name(replace(symbol, args=())))

    def _others(self, run: Node) -> Node:
        if run.op != "bind" or not self._is_run(run):
            raise run.error("name the list of the others, as in r_1, \\dots, r_m")
        return Node("list", run.at, text=self._symbols.stem(run.args[2]))

    def _name(self, symbol: Node) -> Node:
        name = self._symbols.own_name(symbol)
        is_styled = not set(v.STYLES.values()).isdisjoint(self._symbols[symbol].marks)
        is_plain = re.fullmatch(r"\w+(?:(?<=_)\([a-z]\+[0-9]\))?'*", name)
        if is_plain and not is_styled:
            return Node("name", symbol.at, text=name)
        if not self._context.is_lenient:
            shown = quoted(self._symbols.subscript(symbol))
            raise symbol.error(
                f"the subscript {shown} is not a number, a word or an index like k+1"
            )
        return Node(UNKNOWN, symbol.at, text=name)

    def _symbol(self, node: Node, bound: _Bound) -> Node:
        if node in self._shortened and node not in bound:
            return self._shortened[node]
        if not node.args or node in bound:
            return self._name(node)
        index = node.args[0]
        is_word = index.op == "several" and not self._moves(index, bound)
        if node.text in self._sequences and not is_word:
            return self._member(node, (), bound)
        if node.text not in self._lists or is_word:
            return self._name(node)
        length, end = self._lists[node.text], _end(index)
        if length and end and end.letter == length.letter and end.offset > length.offset:
            return self._name(node)
        if not length and end and end.offset > 0 and not self._is_number(end.letter, bound):
            return self._name(node)
        if index.op == "several":
            raise node.error("a list has one subscript")
        return Node("index", node.at, (self._list(node), self.tree(index, bound)))

    def _is_number(self, letter: Node, bound: _Bound) -> bool:
        """Unlike the k of z_{k+1}, the name of a member after the list z...."""
        return letter in bound or self._symbols.stands(self._symbols.name(letter))

    def _member(self, symbol: Node, arguments: Sequence[Node], bound: _Bound) -> Node:
        """Of a sequence."""
        stem, index = self._symbols.own_name(replace(symbol, args=())), symbol.args[0]
        if not self._context.is_lenient and not self._symbols.is_function(stem):
            raise symbol.error(
                f"nothing says what {stem} is at each subscript; give function({stem}) for a "
                f"sequence, or let a list run from 1 to a letter, as in {stem}_1, \\dots, {stem}_n"
            )
        indices = index.args if index.op == "several" else (index,)
        name = stem + "_" * self._context.is_lenient
        return Node("call", symbol.at, self._items([*indices, *arguments], bound), name)

    def _call(self, node: Node, bound: _Bound) -> Node:
        symbol, *arguments = node.args
        if symbol.args and (
            self._moves(symbol.args[0], bound)
            or f"{self._symbols.stem(symbol)}_" in self._context.functions
        ):
            return self._member(symbol, arguments, bound)
        return Node("call", node.at, self._items(arguments, bound), self._symbols.own_name(symbol))


def _end(index: Node) -> _End | None:
    form = linear(index)
    letters = letters_of(form) if form else {}
    return _End(next(iter(letters)), form[1]) if form and [*letters.values()] == [1] else None


def _totalled(members: list[Node], word: str) -> Iterator[Node]:
    return (notation(word, m.at, m) if m.op == "list" else m for m in members)
