"""What a document has said of its symbols, and for how long that holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from icmsym.proof.language.syntax import Node, free_names
from icmsym.proof.language.tex.pieces import Boundary
from icmsym.proof.language.tex.unknowns import CHANCE, UNKNOWN

from .trees import compared, has, letters, shown, symbols

DEFINITION, EQUATION, CONDITION, RANDOM, NO_NUMBER = (
    "definition", "equation", "condition", "random", "no number",
)  # fmt: skip
BOUND = "bound"  # On a mean or a chance, from the ends of a chain.
# The tree of the first is `X ~ call`. That of the others is `several`, of the random variables.
DISTRIBUTION, INDEPENDENT, ALIKE = "distribution", "independent", "distributed alike"
_OF_CHANCE = DISTRIBUTION, INDEPENDENT, ALIKE, RANDOM
_MOST_KEPT, _MOST_RELATED = 300, 40
# What is said in any other environment ends with it, or with the proof that follows it.
_OPEN = re.compile(r"def|not|conv|assum|document|frame|center|abstract|itemize|enumerate", re.I)
_PROOF = re.compile(r"proof|sol", re.IGNORECASE)
_THEOREM = re.compile(r"th(?:m|eo)|lem|prop|cor|claim", re.IGNORECASE)
_WORKED_OUT = re.compile(r"\\(?:sum|prod|int|frac|binom)|[^(\[]*\\dots|[(\[]")


@dataclass(frozen=True)
class Fact:
    """`display` counts the display that says it. It is stale once its section is over.
    `domain` has what had been said of the parameters of a definition, and `limits` what its own
    line says. `original` is the definition from which it was worked out. A custom has line 0."""

    kind: str
    tree: Node
    line: int
    display: int | None = None
    parameters: tuple[str, ...] = ()
    is_stale: bool = False
    domain: tuple[Node, ...] = ()
    limits: tuple[Node, ...] = ()
    original: "Fact | None" = None
    is_to_be_shown: bool = False

    @cached_property
    def symbols(self) -> set[str]:
        return symbols(self.tree) - set(self.parameters)

    @cached_property
    def stems(self) -> set[str]:
        """The X of what is said of the chances or means of X_1 or X_i, which bears on all X_k."""
        is_of_mean = (
            self.kind == DEFINITION
            and self.head.op != "name"
            and self.head.text in ("E", "var", CHANCE)
        )
        is_of_chance = is_of_mean or self.kind in _OF_CHANCE
        return {stem(text) for text in self.symbols if is_of_chance and text[0].isupper()}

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
        text = shown(self.tree) + f" {self.kind}" * (self.kind in (INDEPENDENT, ALIKE))
        if self.kind == DEFINITION and len(text) > 30:
            text = f"the definition of {shown(self.head)}"
        elif self.kind in (EQUATION, BOUND) and self.display is not None and len(text) > 30:
            text = "the display"
        return f"{text} (line {self.line})" if self.line else text


def stem(name: str) -> str:
    return name.partition("_")[0]


def is_special_value(fact: Fact) -> bool:
    """A definition of f(0) or of a mean also says something when that is written out."""
    return fact.kind == DEFINITION and fact.head.op != "name" and not fact.parameters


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
        names = [name for name in sorted(letters(head) & letters(value)) if name.islower()]
        # E[z^X] is a function of z. E[(X - m)^2] may well be about one m.
        is_general = head.op == UNKNOWN or (
            head.text == "E" and any(map(_is_generating, head.args))
        )
    # A name such as I_n would not follow the parameter n.
    subscripts = {part for name in symbols(value) for part in re.split(r"\W|_", name)[1:]}
    parameters = tuple(names) if is_general and subscripts.isdisjoint(names) else ()
    is_circular = any(
        node == head or (parameters and _outline(node) == _outline(head)) for node in value.walk()
    )
    if is_circular:
        return Fact(EQUATION, tree, line, display)
    return Fact(DEFINITION, tree, line, display, parameters)


def _is_generating(node: Node) -> bool:
    return node.text == "exp" or (
        node.op == "^" and node.args[0].op == "name" and not node.args[1].text.isdecimal()
    )


def _outline(node: Node) -> object:
    """What a call, a mean or a chance is of, whatever its arguments are."""
    is_called = node.op == "call"
    return node.op, node.text, is_called or {x for x in letters(node) if not x.islower()}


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
                self._for_proof = [fact for fact in self.facts if not fact.is_to_be_shown]
                self.facts = before

    def add(self, fact: Fact, *, is_derived: bool = False) -> None:
        if fact.kind == DISTRIBUTION:
            self._drop(f for f in self.facts if _is_of_distribution(f, fact.head))
        if fact.kind == DEFINITION:
            if self._leads_back(fact):
                fact = Fact(EQUATION, fact.tree, fact.line, fact.display)
            else:
                self._drop(
                    f for f in self._definitions() if f.is_stale and f.subject in fact.parameters
                )
                olds = [f for f in self._definitions() if f.subject == fact.subject]
                self._drop(olds)
                for old in (old.original or old for old in olds if is_derived):
                    if old.value.text == "E" and old.head == fact.head:
                        fact = replace(fact, original=old)
                limits = (f for f in self.facts if f.kind == CONDITION and not f.is_stale)
                own = [f for f in limits if not f.symbols.isdisjoint(fact.parameters)]
                near = tuple(f.tree for f in own if f.line == fact.line)
                fact = replace(fact, domain=tuple(f.tree for f in own), limits=near)
        kept = [f for f in self.facts[-_MOST_KEPT:] if (f.kind, f.tree) != (fact.kind, fact.tree)]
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
            stems = set(map(stem, wanted))
            for n, fact in reversed(list(enumerate(self.facts))):
                is_wanted = not (wanted.isdisjoint(fact.symbols) and stems.isdisjoint(fact.stems))
                if len(found) < _MOST_RELATED and is_wanted:
                    found[n] = fact
            wanted = wanted.union(*(fact.symbols for fact in found.values()))
        return tuple(found[n] for n in sorted(found))

    def functions(self) -> set[str]:
        """With the sequences for which a recurrence holds."""
        defined = (f for f in self._definitions() if f.head.op == "call" and f.parameters)
        recurring = (s for f in self.facts if f.kind == EQUATION for s in recurrent(f.tree))
        return {*(fact.head.text for fact in defined), *recurring}

    def last_index(self) -> str:
        """The n of the latest x_1, ..., x_n."""
        described = (f for f in reversed(self.facts) if not f.is_stale and f.kind != EQUATION)
        lists = (node for fact in described for node in fact.tree.walk() if node.op == "list")
        return next((members.args[0].text for members in lists if members.args), "")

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


def recurrent(tree: Node) -> set[str]:
    """The sequences that it has at two places, such as n and n + 1, each named like a_."""
    if not any(node.op == "call" and node.text.endswith("_") for node in tree.walk()):
        return set()
    places: dict[str, set[Node]] = {}
    for call in (node for node in free_names(tree) if node.op == "call" and node.args):
        if call.text.endswith("_") and len(letters(call.args[0]) & letters(tree)) == 1:
            places.setdefault(call.text, set()).add(call.args[0])
    return {name for name, at in places.items() if len(at) > 1 and len(letters(*at)) == 1}


def _is_of_distribution(fact: Fact, variable: Node) -> bool:
    """Whether it says what the variable is or how it is distributed, or gives a mean of it."""
    if fact.kind == DEFINITION and fact.head.op in ("notation", UNKNOWN):
        return {x for x in letters(fact.head) if not x.islower()} == {variable.text}
    return fact.kind in (DISTRIBUTION, DEFINITION) and fact.head == variable


def _outlives_section(fact: Fact) -> bool:
    """Not an equation, nor the value that a symbol had in some example."""
    if fact.kind == DEFINITION:
        is_plain = fact.head.op in ("name", "call") and not has([fact.value], UNKNOWN)
        return is_plain and bool(letters(fact.value)) and fact.value.op != "name"
    return fact.kind in (RANDOM, NO_NUMBER) or (fact.kind == CONDITION and len(fact.symbols) == 1)
