"""A statement as single comparisons."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from icmsym.proof.language.syntax import Node, is_proposition

from .said import is_name
from .trees import compared, conjuncts, line_of, number, shown


class Step(NamedTuple):
    """`place` counts the links of a chain from 0, and `links` is how many it has. It
    `is_behind_work` unless only names stand before it in the chain."""

    goal: Node
    premises: tuple[Node, ...] = ()
    place: int = 0
    links: int = 1
    is_behind_work: bool = False

    @property
    def line(self) -> int:
        return line_of(self.goal)

    @property
    def is_comparison(self) -> bool:
        return self.goal.op == "chain"

    def edited(self, old: Node, new: Node) -> "Step":
        """With another side, wherever that one stands."""

        def changed(tree: Node) -> Node:
            return replace(tree, args=tuple(new if side is old else side for side in tree.args))

        return self._replace(goal=changed(self.goal), premises=tuple(map(changed, self.premises)))

    def __str__(self) -> str:
        return " implies ".join(map(shown, (*self.premises, self.goal)))


def steps_of(tree: Node, premises: tuple[Node, ...] = ()) -> Iterator[Step]:
    """None for a lone expression."""
    for part in conjuncts(tree):
        if part.op == "chain":
            for n, sign in enumerate(part.signs):
                goal = compared(part.args[n], "=" if sign == ":=" else sign, part.args[n + 1])
                are_names = all(map(is_name, part.args[:n])) and {*part.signs[:n]} <= {"=", ":="}
                yield Step(goal, premises, n, len(part.signs), not are_names)
        elif part.op in ("implies", "iff") and all(map(is_proposition, part.args)):
            for one, other in (part.args, part.args[::-1])[: 1 + (part.op == "iff")]:
                yield from steps_of(other, (*premises, *conjuncts(one)))
        elif is_proposition(part):
            yield Step(part, premises)


def as_rounded(goal: Node) -> Node | None:
    """`x = 0.2181` and `x = 5.36*10^28` as statements about rounding."""
    if goal.op != "chain" or goal.text not in ("=", "~="):
        return None
    left, right = goal.args
    if right.op == "*" and right.text == "*":
        digits, scale = right.args
        if scale == number(10) or (scale.op == "^" and scale.args[0] == number(10)):
            left, right = Node("*", left.at, (left, scale), "/"), digits
    elif right.op == "*" and right.text == "/" and right.args[1] == number(100):
        left, right = Node("*", left.at, (left, right.args[1]), "*"), right.args[0]
    digits = right.args[0] if right.op == "neg" else right
    is_decimal = digits.op == "number" and ("." in digits.text or goal.text == "~=")
    return compared(left, "~=", right) if is_decimal else None
