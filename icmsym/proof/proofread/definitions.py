"""Trees with the document's definitions written out."""

from collections.abc import Iterable
from dataclasses import replace

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import OF_EVENTS, UNKNOWN

from .said import DEFINITION, EQUATION, Fact
from .trees import letters, name, number, size, substituted

_MOST_NODES, _DEEPEST = 3_000, 12
_FAR = number(10**6)


class Definitions:
    """`used` has those that were written out, and `domains` what their arguments should satisfy.
    `is_stretched` if that cannot be said, since an argument is bound. The result rests on
    `supposed`, and on the `laws` that are named."""

    def __init__(self, facts: Iterable[Fact], *, is_original: bool = False) -> None:
        self.laws: dict[str, None] = {}
        self.supposed: list[Node] = []
        self.used: dict[Fact, None] = {}
        self._by_head: dict[tuple[str, str], list[Fact]] = {}
        self._nodes = 0
        self._ranges: list[tuple[str, tuple[Node, ...]]] = []
        self.domains: list[Node] = []
        self.is_stretched = self._is_summing = False
        for fact in ((f.original or f) if is_original else f for f in facts):
            if fact.kind == DEFINITION:
                self._by_head.setdefault((fact.head.op, fact.head.text), []).insert(0, fact)

    def written_out(
        self, node: Node, bound: frozenset[str] = frozenset(), within: tuple[Fact, ...] = ()
    ) -> Node:
        if node.op == "name" and node.text in bound:
            return node
        if is_derivative(node):
            body, by, *order = node.args
            inner = self.written_out(self._applied(body), bound | {by.text}, within)
            return replace(node, args=(inner, by, *order))
        if node.op == "bind":
            self._is_summing |= node.text in ("sum", "product", "integral")
            variable, domain, body = node.args
            inside = bound | {variable.text}
            domain = self.written_out(domain, inside if domain.op == "where" else bound, within)
            body = self._applied(body) if node.text in ("evaluate", "diff") else body
            self._ranges += [(variable.text, domain.args)] * (is_range := domain.op == "range")
            body = self.written_out(body, inside, within)
            del self._ranges[len(self._ranges) - is_range :]
            return replace(node, args=(variable, domain, body))
        for fact in self._by_head.get((node.op, node.text), ()):
            if fact in within or len(within) > _DEEPEST or self._nodes > _MOST_NODES:
                continue
            if (values := _matched(fact, node)) is not None:
                if not bound.isdisjoint(letters(fact.head) - set(fact.parameters)):
                    continue
                is_piece = bool(fact.limits) and letters(fact.value).isdisjoint(fact.parameters)
                if is_piece and not bound.isdisjoint(letters(*values.values())):
                    continue  # As in "for x < a, c(x) = 0".
                self.used[fact] = None
                inside = bound | set(fact.parameters)
                value = self.written_out(fact.value, inside, (*within, fact))
                values = {key: self.written_out(v, bound, within) for key, v in values.items()}
                for limit in self._at_the_ends([substituted(t, values) for t in fact.domain]):
                    self.domains += [limit] * bound.isdisjoint(letters(limit))
                    self.is_stretched |= not bound.isdisjoint(letters(limit)) and self._is_summing
                limits = (substituted(tree, values) for tree in fact.limits)
                self.supposed += (tree for tree in limits if bound.isdisjoint(letters(tree)))
                self._nodes += size(value := substituted(value, values))
                return value
        if node.op == UNKNOWN and node.text in OF_EVENTS:
            return replace(node, args=tuple(self._event(a, bound, within) for a in node.args))
        if node.op in (UNKNOWN, "list"):
            return node
        if node.op == "name" and node.text.endswith("'"):
            return self._primed(node, bound, within)
        return replace(node, args=tuple(self.written_out(a, bound, within) for a in node.args))

    def _event(self, event: Node, bound: frozenset[str], within: tuple[Fact, ...]) -> Node:
        """Only its comparisons speak of numbers."""
        if event.op in ("and", "or", "not"):
            return replace(event, args=tuple(self._event(a, bound, within) for a in event.args))
        return self.written_out(event, bound, within) if event.op == "chain" else event

    def _at_the_ends(self, limits: list[Node]) -> list[Node]:
        """Of the ranges around the call. A domain is nearly always an interval."""
        for variable, ends in reversed(self._ranges):
            far = [end.rewritten(lambda n: _FAR if n.op == "infinity" else n) for end in ends]
            limits = [*dict.fromkeys(substituted(t, {variable: x}) for t in limits for x in far)]
        return limits

    def _applied(self, node: Node) -> Node:
        """The V of dV/dr stands for V(r)."""
        general = (f for f in self._by_head.get(("call", node.text), ()) if f.parameters)
        is_bare = node.op == "name" and ("name", node.text) not in self._by_head
        return next((fact.head for fact in general), node) if is_bare else node

    def _primed(self, node: Node, bound: frozenset[str], within: tuple[Fact, ...]) -> Node:
        stem = node.text.rstrip("'")
        if len((call := self._applied(name(stem))).args) != 1:
            return node
        derivative = call
        for _ in node.text[len(stem) :]:
            derivative = Node("notation", node.at, (derivative, call.args[0]), "diff")
        return self.written_out(derivative, bound, within)


def is_derivative(node: Node) -> bool:
    return (node.op, node.text) == ("notation", "diff")


def dependence(facts: Iterable[Fact], kinds: tuple[str, ...]) -> dict[str, set[str]]:
    """The letters with which each name may vary, by the facts of these kinds."""
    found: dict[str, set[str]] = {}
    for fact in (fact for fact in facts if fact.kind in kinds):
        if fact.kind == EQUATION:
            for one in (tied := letters(fact.tree)):
                found.setdefault(one, set()).update(tied)
        elif fact.head.op in ("name", "call"):
            free = letters(fact.value) - set(fact.parameters)
            found.setdefault(fact.head.text, set()).update(free)
    for _ in range(len(found).bit_length()):
        found = {key: ts.union(*(found.get(t, ()) for t in ts)) for key, ts in found.items()}
    return found


def _matched(fact: Fact, node: Node) -> dict[str, Node] | None:
    values: dict[str, Node] = {}

    def fits(pattern: Node, part: Node) -> bool:
        if pattern.op == "name" and pattern.text in fact.parameters:
            return part == values.setdefault(pattern.text, part) and is_steady(part)
        shapes = ((one.op, one.text, len(one.args)) for one in (pattern, part))
        return len(set(shapes)) == 1 and all(map(fits, pattern.args, part.args))

    def is_steady(part: Node) -> bool:
        """The r of Pr(X = r) stands for nothing random, and no parameter for a list."""
        if part.op == "list":
            return False
        return fact.head.op == "call" or not any(letter[0].isupper() for letter in letters(part))

    return values if fits(fact.head, node) else None
