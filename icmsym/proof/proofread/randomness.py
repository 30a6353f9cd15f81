"""What is random, and what has been said of it.

A source is a random name, or a member X_(i) of a sequence. The stem of X_1 and X_(i) is X.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import CHANCE, CONDITIONAL, UNKNOWN

from .said import ALIKE, DEFINITION, DISTRIBUTION, INDEPENDENT, RANDOM, Fact, stem
from .trees import letters, name, number

MOMENTS = ("E", "var", "cov")


def is_mean(node: Node) -> bool:
    """Or a variance, a covariance or a chance: a number made of something random."""
    if node.op == UNKNOWN:
        return node.text in (CHANCE, CONDITIONAL)
    return node.op == "notation" and node.text in MOMENTS


def is_capital(text: str) -> bool:
    return text[0].isupper() and text[0].isascii()


def with_members(tree: Node) -> Node:
    """X_1, X[i] and the sum of the list X, all in terms of one sequence."""

    def member(members: Node, index: Node) -> Node:
        return Node("call", members.at, (index,), f"{stem(members.text)}_")

    def changed(node: Node) -> Node:
        match node.op, node.args:
            case "name", _ if found := re.fullmatch(r"[A-Z]_(?:(\d+)|([a-z]))", node.text):
                return member(node, number(found[1]) if found[1] else name(found[2]))
            case "index", [Node("list") as members, index] if is_capital(members.text):
                return member(members, index)
            case "notation", [Node("list", args=[end]) as members] if is_capital(members.text):
                if node.text in ("sum", "product"):
                    index = name("j" if end.text == "i" else "i")
                    ends = Node("range", node.at, (number(1), end))
                    return Node("bind", node.at, (index, ends, member(members, index)), node.text)
        return node

    return tree.rewritten(changed)


def about_members(fact: Fact) -> Fact:
    """`with_members`. What is said of the mean of X_i is said for each i."""
    fact = replace(fact, tree=with_members(fact.tree))
    if fact.kind != DEFINITION or not is_mean(fact.head):
        return fact
    members = (node for node in fact.head.walk() if node.op == "call" and node.text[1:] == "_")
    indices = {member.args[0].text for member in members} & set("ijk")
    indices -= {part for letter in letters(fact.value) for part in letter.split("_")[1:]}
    return replace(fact, parameters=(*fact.parameters, *sorted(indices - {*fact.parameters})))


class Randomness:
    """Capitals are random, by custom. The facts are `about_members`."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._facts = facts[::-1]
        self._declared = {stem(fact.tree.text) for fact in facts if fact.kind == RANDOM}

    def sources(self, node: Node) -> list[Node]:
        """With whatever else may be random and cannot be looked into."""
        if is_mean(node) or (node.op == UNKNOWN and node.text == "π"):
            return []
        is_random = bool(node.text) and (is_capital(node.text) or stem(node.text) in self._declared)
        is_named = node.op in ("name", "list") or (node.op == "call" and node.text.endswith("_"))
        if (is_named and is_random) or node.op == UNKNOWN:
            return [node]
        if node.op == "bind" and node.text != "function":
            inside = (source for part in node.args[1:] for source in self.sources(part))
            # The members for all values of the index are the whole sequence.
            return [
                _whole(s) if node.args[0] in s.walk() else s for s in inside if s != node.args[0]
            ]
        return [source for part in node.args for source in self.sources(part)]

    def varies(self, node: Node) -> bool:
        return bool(self.sources(node))

    def groups(self, factors: Iterable[Node]) -> tuple[list[list[Node]], Fact | None]:
        """As many as one fact says are independent of each other, and that fact."""
        best: tuple[list[list[Node]], Fact | None] = [[*factors]], None
        for fact in self._of_kind(INDEPENDENT):
            found = [[factor] for factor in best[0][0]] if best[1] is None else []
            sources = {f: self.sources(f) for group in found for f in group}
            if not all(_is_among(s, fact) for some in sources.values() for s in some):
                continue
            for one, other in combinations(sources, 2):
                if not all(_differ(*pair) for pair in product(sources[one], sources[other])):
                    linked = [group for group in found if one in group or other in group]
                    found = [group for group in found if group not in linked]
                    found.append([factor for group in linked for factor in group])
            if len(found) > 1 and len(sources) == sum(map(len, found)):
                return found, fact
        return best

    def independence_along(self, binder: Node) -> Fact | None:
        """Of the terms of a sum, a product or a "for all"."""
        index, ends, body = binder.args
        sources = set(self.sources(body))
        if len(sources) != 1 or self.varies(ends) or (member := sources.pop()).args != (index,):
            return None
        return next((f for f in self._of_kind(INDEPENDENT) if _is_among(_whole(member), f)), None)

    def likeness(self, source: Node) -> Fact | None:
        """If all members of its sequence are distributed alike."""
        is_member = source.op == "call" and not self.varies(source.args[0])
        return next((f for f in self._of_kind(ALIKE) if is_member and _is_among(source, f)), None)

    def distribution(self, source: Node) -> Fact | None:
        found = (f for f in self._of_kind(DISTRIBUTION) if _covers(f.head, source))
        return next(found, None) if source.op != "list" else None

    def _of_kind(self, kind: str) -> Iterator[Fact]:
        return (fact for fact in self._facts if fact.kind == kind)


def _whole(source: Node) -> Node:
    return Node("list", source.at, text=stem(source.text)) if source.op == "call" else source


def _covers(subject: Node, source: Node) -> bool:
    """A list covers its members, and so does X_i."""
    is_general = subject.op == "call" and subject.args[0].text in ("i", "j", "k")
    if (is_general or subject.op == "list") and source.op in ("call", "list"):
        return stem(subject.text) == stem(source.text)
    return subject == source or (subject.op == "list" and source == name(subject.text))


def _is_among(source: Node, fact: Fact) -> bool:
    return any(_covers(subject, source) for subject in fact.tree.args)


def _differ(one: Node, other: Node) -> bool:
    if stem(one.text) != stem(other.text):
        return True
    are_numbered = all(s.op == "call" and s.args[0].op == "number" for s in (one, other))
    return are_numbered and one != other
