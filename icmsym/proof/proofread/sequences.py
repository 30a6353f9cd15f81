"""Lists with a last letter as sequences, for which the search knows the inequalities of sums."""

from collections.abc import Sequence
from dataclasses import replace

from icmsym.proof.language.binders import unused_name
from icmsym.proof.language.syntax import Node

from .trees import NOWHERE, has, letters, member, name, number


def as_sequences(trees: Sequence[Node]) -> tuple[list[Node], list[Node]] | None:
    """The same statements, and the declarations that they need. None if a list is left over."""
    lists = {node for tree in trees for node in tree.walk() if node.op == "list"}
    if not lists or not all(members.args for members in lists):
        return None
    index = name(unused_name("k", {node.text for tree in trees for node in tree.walk()}))

    def at(members: Node, place: Node) -> Node:
        return Node("call", members.at, (place,), f"{members.text}_")

    def over(word: str, members: Node, body: Node) -> Node:
        ends = Node("range", members.at, (number(1), members.args[0]))
        return Node("bind", members.at, (index, ends, body), word)

    def changed(node: Node) -> Node:
        match node.op, node.args:
            case "index", [Node("list") as members, place]:
                return at(members, place)
            case "notation", [Node("list") as members] if node.text in ("sum", "product"):
                return over(node.text, members, at(members, index))
            case "chain", sides if len(own := lists.intersection(sides)) == 1:
                members = own.pop()
                each = tuple(at(side, index) if side == members else side for side in sides)
                return over("forall", members, replace(node, args=each))
        return node

    found = [tree.rewritten(changed) for tree in trees]
    names = sorted({f"{members.text}_" for members in lists})
    if has(found, "list", "index") or not letters(*found).isdisjoint(names):
        return None
    ends = sorted({members.args[0].text for members in lists})
    declared = Node("notation", NOWHERE, tuple(map(name, names)), "function")
    return found, [declared, *(member(name(end), "naturals") for end in ends)]
