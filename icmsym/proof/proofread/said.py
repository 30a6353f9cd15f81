"""What a document has said of its symbols, and for how long that holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.pieces import Boundary
from icmsym.proof.language.tex.unknowns import UNKNOWN

from .trees import compared, has, letters, shown, symbols

DEFINITION, EQUATION, CONDITION, RANDOM, NO_NUMBER = (
    "definition", "equation", "condition", "random", "no number",
)  # fmt: skip
_MOST_KEPT, _MOST_RELATED = 300, 40
# What is said in any other environment ends with it, or with the proof that follows it.
_OPEN = re.compile(r"def|not|conv|assum|document|frame|center|abstract|itemize|enumerate", re.I)
_PROOF = re.compile(r"proof|sol", re.IGNORECASE)
_THEOREM = re.compile(r"th(?:m|eo)|lem|prop|cor|claim", re.IGNORECASE)
_WORKED_OUT = re.compile(r"\\(?:sum|prod|int|frac|binom)|[^(\[]*\\dots|[(\[]")


@dataclass(frozen=True)
class Fact:
    """`display` counts the display that says it. It is stale once its section is over.
    `domain` has what had been said of the parameters of a definition."""

    kind: str
    tree: Node
    line: int
    display: int | None = None
    parameters: tuple[str, ...] = ()
    is_stale: bool = False
    domain: tuple[Node, ...] = ()

    @cached_property
    def symbols(self) -> set[str]:
        return symbols(self.tree) - set(self.parameters)

    @property
    def head(self) -> Node:
        return self.tree.args[0]

    @property
    def value(self) -> Node:
        return self.tree.args[1]

    @cached_property
    def subject(self) -> str:
        """Definitions with one subject replace each other."""
        is_named = self.head.op == "name" or (self.head.op == "call" and self.parameters)
        return self.head.text + "()" * (self.head.op == "call") if is_named else shown(self.head)

    def __str__(self) -> str:
        text = shown(self.tree)
        if self.kind == DEFINITION and len(text) > 30:
            text = f"the definition of {shown(self.head)}"
        elif self.display is not None and len(text) > 30:
            text = "the display"
        return f"{text} (line {self.line})"


def is_name(node: Node) -> bool:
    r"""Whether it names a number, as x, f(x), E[X] and \Pr(A) do, and works nothing out."""
    if node.op == UNKNOWN:
        return node.text != "π" and not _WORKED_OUT.match(node.text)
    if node.op == "notation":
        return node.text in ("E", "var", "cov")
    return node.op in ("name", "call")


def definition(head: Node, value: Node, line: int, display: int | None) -> Fact:
    """An equation, if the value speaks of the head again."""
    tree = compared(head, "=", value)
    names = [part.text for part in head.args if part.op == "name"]
    if head.op == "call":
        is_general = len(set(names)) == len(head.args)
        is_general &= not head.text.endswith("_") or not letters(value).isdisjoint(names)
    else:
        names = [name for name in names if name.islower() and name in letters(value)]
        is_general = head.op == UNKNOWN
    # A name such as I_n would not follow the parameter n.
    subscripts = {part for name in symbols(value) for part in re.split(r"\W|_", name)[1:]}
    parameters = tuple(names) if is_general and subscripts.isdisjoint(names) else ()
    is_circular = any(
        node == head or (parameters and (node.op, node.text) == (head.op, head.text))
        for node in value.walk()
    )
    if is_circular:
        return Fact(EQUATION, tree, line, display)
    return Fact(DEFINITION, tree, line, display, parameters)


class Said:
    """The facts in force, oldest first."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self._outside: list[tuple[str, list[Fact]]] = []
        self._for_proof: list[Fact] | None = None

    @property
    def is_in_theorem(self) -> bool:
        return any(_THEOREM.match(name) for name, _ in self._outside)

    @property
    def is_in_definition(self) -> bool:
        return any(name.lower().startswith("def") for name, _ in self._outside)

    def cross(self, boundary: Boundary) -> None:
        kind, name = boundary.kind, boundary.name
        if kind == "section":
            self._for_proof = None
            self.facts = [replace(f, is_stale=True) for f in self.facts if _outlives_section(f)]
        elif kind == "begin":
            self._outside.append((name, self.facts))
            if _PROOF.match(name) and self._for_proof is not None:
                self.facts = self._for_proof
            self._for_proof = None
        elif kind == "item" and self._outside and self._outside[-1][0] == "enumerate":
            self.facts = self._outside[-1][1]
        elif kind == "end" and self._outside:
            name, before = self._outside.pop()
            if not _OPEN.match(name):
                self._for_proof, self.facts = self.facts, before

    def add(self, fact: Fact) -> None:
        if fact.kind == DEFINITION:
            if self._leads_back(fact):
                fact = Fact(EQUATION, fact.tree, fact.line, fact.display)
            else:
                self._drop(f for f in self._definitions() if f.subject == fact.subject)
                limits = (f for f in self.facts if f.kind == CONDITION and not f.is_stale)
                own = (f.tree for f in limits if not f.symbols.isdisjoint(fact.parameters))
                fact = replace(fact, domain=tuple(own))
        kept = [old for old in self.facts[-_MOST_KEPT:] if old.tree != fact.tree]
        self.facts = [*kept, fact]

    def forget(self, name: str, *, conditions_only: bool = False) -> None:
        """It is introduced anew."""

        def is_about(fact: Fact) -> bool:
            if fact.kind == DEFINITION:
                is_constant = not letters(fact.value)
                return fact.subject == name and (is_constant or not conditions_only)
            if conditions_only:
                return fact.kind == CONDITION and fact.tree.op != "in" and fact.symbols == {name}
            return name in fact.symbols

        self._drop(filter(is_about, self.facts))

    def about(self, *trees: Node) -> tuple[Fact, ...]:
        """The latest facts that bear on these, directly or through each other."""
        wanted, found = symbols(*trees), dict[int, Fact]()
        for _ in range(4):
            for n, fact in reversed(list(enumerate(self.facts))):
                if len(found) < _MOST_RELATED and not wanted.isdisjoint(fact.symbols):
                    found[n] = fact
            wanted = wanted.union(*(fact.symbols for fact in found.values()))
        return tuple(found[n] for n in sorted(found))

    def functions(self) -> set[str]:
        return {f.head.text for f in self._definitions() if f.head.op == "call" and f.parameters}

    def variables(self) -> set[str]:
        named = {fact.head.text for fact in self._definitions() if fact.head.op == "name"}
        limited = (f.symbols for f in self.facts if f.kind == CONDITION and not f.is_stale)
        called = {n.text for f in self.facts[-20:] for n in f.tree.walk() if n.op == "call"}
        return named.union(*limited) - called - self.functions()

    def _definitions(self) -> Iterator[Fact]:
        return (fact for fact in self.facts if fact.kind == DEFINITION)

    def _drop(self, facts: Iterable[Fact]) -> None:
        gone = set(map(id, facts))
        self.facts = [fact for fact in self.facts if id(fact) not in gone]

    def _leads_back(self, new: Fact) -> bool:
        if new.head.op not in ("name", "call"):
            return False
        uses = {f.head.text: f.symbols for f in self._definitions() if f.subject != new.subject}
        seen, waiting = set[str](), symbols(new.value) - set(new.parameters)
        while waiting:
            seen.add(name := waiting.pop())
            waiting |= uses.get(name, set()) - seen
        return new.head.text in seen and new.subject == new.head.text + "()" * bool(new.parameters)


def _outlives_section(fact: Fact) -> bool:
    """Not an equation, nor the value that a symbol had in some example."""
    if fact.kind == DEFINITION:
        is_plain = fact.head.op in ("name", "call") and not has([fact.value], UNKNOWN)
        return is_plain and bool(letters(fact.value))
    return fact.kind != EQUATION and (fact.kind != CONDITION or len(fact.symbols) == 1)
