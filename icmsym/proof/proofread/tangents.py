"""The chain rule: under a derivative, an unknown function may be replaced by its tangent."""

from collections.abc import Callable
from dataclasses import replace

from icmsym.proof.language.binders import unused_name
from icmsym.proof.language.syntax import Node

from .definitions import is_derivative
from .expansion import added, multiplied
from .trees import has, letters, name, substituted

CHAIN_RULE = "the chain rule"


def by_tangents(derivative: Node, written_out: Callable[[Node], Node]) -> Node | None:
    """The derivative of f is called f'. None if it has no unknown function of its letter."""
    if is_derivative(derivative) and len(derivative.args) == 2:
        body, by = derivative.args
        point = by
    elif (derivative.op, derivative.text) == ("bind", "diff"):
        by, at, body = derivative.args
        point = at.args[0]
    else:
        return None
    calls = [node for node in body.walk() if node.op == "call" and by.text in letters(node)]
    is_plain = all(len(call.args) == 1 and not call.text.endswith("_") for call in calls)
    binders = (node.text for node in body.walk() if node.op == "bind")
    if not calls or not is_plain or has([body], "unknown") or set(binders) - {"diff"}:
        return None
    t = name(unused_name("t", {node.text for node in derivative.walk()}))
    if body.op == "call" and body.args == (by,):
        return written_out(replace(body, args=(point,), text=f"{body.text}'"))

    def straightened(node: Node) -> Node:
        inside = replace(node, args=tuple(map(straightened, node.args)))
        if node.op != "call" or t.text not in letters(node):
            return inside
        fixed = substituted(node, {t.text: point})
        slope = written_out(replace(fixed, text=f"{node.text}'"))
        step = Node("+", node.at, (inside.args[0], fixed.args[0]), "-")
        return added([fixed, multiplied(slope, step)])

    line = straightened(substituted(body, {by.text: t}))
    return Node("bind", derivative.at, (t, Node("at", by.at, (point,)), line), "diff")
