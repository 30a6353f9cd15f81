"""Small operations on syntax trees."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from icmsym.base.errors import InputError
from icmsym.proof.language.binders import unused_name
from icmsym.proof.language.syntax import Node, free_names
from icmsym.proof.language.tex.unknowns import OF_EVENTS, UNKNOWN, spelling
from icmsym.proof.language.written import written


class Line(NamedTuple):
    """A position that is light enough to send to another process."""

    number: int

    def error(self, complaint: str, kind: type[InputError] = InputError, /) -> InputError:
        return kind(complaint)


NOWHERE = Line(0)


def name(text: str) -> Node:
    return Node("name", NOWHERE, text=text)


def number(value: int | str) -> Node:
    text = str(value)
    digits = Node("number", NOWHERE, text=text.lstrip("-"))
    return Node("neg", NOWHERE, (digits,)) if text.startswith("-") else digits


def compared(left: Node, sign: str, right: Node) -> Node:
    return Node("chain", right.at, (left, right), sign)


def member(term: Node, numbers: str) -> Node:
    return Node("in", term.at, (term, Node("set", term.at, text=numbers)))


def line_of(node: Node) -> int:
    return node.at.number if isinstance(node.at, Line) else 0


def detached(tree: Node) -> Node:
    return tree.rewritten(lambda node: replace(node, at=Line(getattr(node.at, "line", 0))))


def letters(*trees: Node) -> set[str]:
    """The free names of numbers and lists, and the letters at which lists end."""
    found = [node for tree in trees for node in free_names(tree) if node.op != "call"]
    return {part.text for node in found for part in (node, *node.args)}


def symbols(*trees: Node) -> set[str]:
    """With the functions that are called."""
    calls = {node.text for tree in trees for node in tree.walk() if node.op == "call"}
    return letters(*trees) | calls


def size(tree: Node) -> int:
    return sum(1 for _ in tree.walk())


def has(trees: Iterable[Node], *ops: str) -> bool:
    return any(node.op in ops for tree in trees for node in tree.walk())


def is_no_number(tree: Node) -> bool:
    """By its look: it has a vector or a matrix in it."""
    return any("mathbf" in node.text or "matrix" in node.text for node in tree.walk())


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    """For free names. A binder that would capture one of the values' names is renamed."""
    if node.op == "name":
        return values.get(node.text, node)
    if node.op == "bind":
        bound, domain, body = node.args
        inside = {key: values[key] for key in letters(body) - {bound.text} if key in values}
        if bound.text in (taken := letters(*inside.values())):
            inside[bound.text] = bound = name(unused_name(bound.text, taken | letters(body)))
        if domain.op == "where":
            over, test = domain.args
            renamed = {**values, node.args[0].text: bound}
            domain = replace(domain, args=(substituted(over, values), substituted(test, renamed)))
        else:
            domain = substituted(domain, values)
        return replace(node, args=(bound, domain, substituted(body, inside)))
    return replace(node, args=tuple(substituted(part, values) for part in node.args))


def shown(tree: Node) -> str:
    """In the plain language, with each unknown as it is spelt."""

    def named(node: Node) -> Node:
        if node.op != UNKNOWN:
            return node
        return name(spelling(node) if node.text in OF_EVENTS else spelling(node).replace(" (", "("))

    return written(tree.rewritten(named))


def conjuncts(tree: Node) -> list[Node]:
    """Also one comparison for each of `x, y > 0`."""
    if tree.op in ("and", ","):
        return [found for part in tree.args for found in conjuncts(part)]
    for n, side in enumerate(tree.args if tree.op in ("chain", "in") else ()):
        if side.op == "several":
            each = (replace(tree, args=(*tree.args[:n], a, *tree.args[n + 1 :])) for a in side.args)
            return [found for part in each for found in conjuncts(part)]
    return [tree]
