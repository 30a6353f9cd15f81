"""Small edits of a term: a sign, an exponent, an index or a constant."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import UNKNOWN

from .trees import name, number, shown, substituted

HOLE = "#hole"
_OTHER_SIGN = {"+": "-", "-": "+", "*": "/", "/": "*"}
_TURNED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_MOST_WORDS, _AROUND = 9, 2
_ONE = number(1)
_DOMAINS = ("range", "at", "towards")


class Edit(NamedTuple):
    """`whole` has `new` in the place of `old`. The lower the rank, the likelier the slip."""

    whole: Node
    old: Node
    new: Node
    rank: int
    has_hole: bool = False

    def filled(self, value: Node) -> "Edit":
        """With the number that fits the HOLE."""
        whole, new = (substituted(tree, {HOLE: value}) for tree in (self.whole, self.new))
        return Edit(whole, self.old, new, self.rank)

    def __str__(self) -> str:
        new, old = (shown(tree).split() for tree in (self.new, self.old))
        if len(old) > _MOST_WORDS:  # Then only what stands near the change.
            start = max(_in_common(new, old) - _AROUND, 0)
            cut = max(_in_common(new[::-1], old[::-1]) - _AROUND, 0)
            new, old = (
                ["..."] * bool(start) + words[start : len(words) - cut] + ["..."] * bool(cut)
                for words in (new, old)
            )
        return f"{' '.join(new)} in place of {' '.join(old)}"


def _in_common(words: Sequence[str], others: Sequence[str]) -> int:
    """How many stand at the start of both."""
    return next((n for n, (a, b) in enumerate(zip(words, others, strict=False)) if a != b), 0)


def edits(side: Node, names: Sequence[str]) -> Iterator[Edit]:
    """`names` may replace each other."""
    for node, put, parent, in_parent in _places(side):
        for new, rank in _changes(node, parent, names):
            # That t - 1 becomes t - t, or s/t becomes t/t, would make too much true.
            if not (parent and parent.op in ("+", "*") and new.op == "name" and new in parent.args):
                yield Edit(put(new), *_told(node, new, parent, in_parent), rank)
        if node.op == "number" and not (parent and parent.op == UNKNOWN):
            hole = name(HOLE)
            yield Edit(put(hole), *_told(node, hole, parent, in_parent), 2, has_hole=True)
        if node.op in ("+", "*") and len({*node.signs}) == 1 and _are_alike(node.args):
            yield from (edit._replace(whole=put(edit.whole)) for edit in _in_each_term(node))


def _are_alike(terms: Sequence[Node]) -> bool:
    """But for their names, as those of a cyclic sum are."""
    shapes = {tuple((n.op, n.op == "name" or n.text) for n in term.walk()) for term in terms}
    return len(shapes) == 1 and bool(terms[0].args)


def _in_each_term(total: Node) -> Iterator[Edit]:
    for alike in zip(*(edits(term, ()) for term in total.args), strict=False):
        whole = replace(total, args=tuple(edit.whole for edit in alike))
        yield alike[0]._replace(whole=whole, old=total, new=whole)


def turned(goal: Node) -> Iterator[Edit]:
    if goal.text in _TURNED:
        for sign in (_TURNED[goal.text], goal.text[0] + "="):
            new = replace(goal, text=sign)
            yield Edit(new, goal, new, 4)


def _told(
    old: Node, new: Node, parent: Node | None, in_parent: Callable[[Node], Node]
) -> tuple[Node, Node]:
    """A lone number or name would be hard to find."""
    return (
        (parent, in_parent(new))
        if parent and not old.args and parent.op not in _DOMAINS
        else (old, new)
    )


_Place = tuple[Node, Callable[[Node], Node], Node | None, Callable[[Node], Node]]


def _places(tree: Node) -> Iterator[_Place]:
    """Each part, how to put another in the tree, its parent, and how to put another in that."""
    yield tree, lambda new: new, None, lambda new: new
    for n, part in enumerate(tree.args):
        if tree.op == "list" or (tree.op, n) in (("bind", 0), ("if", 1)):
            continue

        def here(new: Node, n: int = n) -> Node:
            return replace(tree, args=(*tree.args[:n], new, *tree.args[n + 1 :]))

        for node, put, parent, in_parent in _places(part):

            def inside(new: Node, put: Callable[[Node], Node] = put, n: int = n) -> Node:
                return here(put(new), n)

            yield (node, inside, parent, in_parent) if parent else (node, inside, tree, here)


def _changes(node: Node, parent: Node | None, names: Sequence[str]) -> Iterator[tuple[Node, int]]:
    if parent is not None and parent.op == UNKNOWN:  # Only an index, as in the spelling X_{1}.
        if node.op == "number" and len(node.text) == 1:
            digit = int(node.text)
            yield from ((number(other), 3) for other in (digit - 1, digit + 1) if other >= 0)
        return
    is_exponent = parent is not None and parent.op == "^" and parent.args[1] is node
    is_count = is_exponent or (
        parent is not None
        and (parent.op in ("range", "index", "call") or parent.text in ("factorial", "binomial"))
    )
    if node.op in ("+", "*"):
        for n, sign in enumerate(signs := node.signs):
            text = " ".join([*signs[:n], _OTHER_SIGN[sign], *signs[n + 1 :]])
            yield replace(node, text=text), 0 if node.op == "+" else 4
        if node.op == "+" and is_count and len(node.args) == 2 and node.args[1].op == "number":
            yield node.args[0], 1
    if parent is not None and parent.op == "call" and node.op == "neg":
        return  # The function may be even.
    if node.op == "neg":
        yield node.args[0], 0
    elif node.op in ("name", "number", "*", "^", "notation", "bind", "call"):
        is_first = parent is None or parent.op != "+" or parent.args[0] is node
        if is_first and (parent is None or parent.op not in ("*", "neg", "call")):
            yield Node("neg", node.at, (node,)), 1
    if node.op == "^":
        yield node.args[0], 2
    if node.op == "number" and node.text.isdecimal() and len(node.text) < 30:
        value = int(node.text)
        for near, rank in ((value - 1, 1), (value + 1, 1), (value - 2, 3), (value + 2, 3)):
            if near >= is_exponent:
                yield number(near), rank
        if is_count or (parent is not None and parent.op == "+"):
            yield from ((name(other), 5) for other in names)
    if node.op == "name":
        stem = re.sub(r"_.*", "_", node.text)
        for other in (other for other in names if other != node.text):
            is_alike = stem.endswith("_") and other.startswith(stem)
            yield name(other), 2 if is_alike or other.lower() == node.text.lower() else 5
        if is_count:
            yield from ((Node("+", node.at, (node, _ONE), sign), 2) for sign in "+-")
    is_base = parent is not None and parent.op == "^" and not is_exponent
    is_factor = node.op == "+" and parent is not None and parent.op == "*"
    if (node.op == "name" or is_factor) and not is_base:
        yield Node("^", node.at, (node, number(2))), 3
        yield Node("*", node.at, (number(2), node), "*"), 4
