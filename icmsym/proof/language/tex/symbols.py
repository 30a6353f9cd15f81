"""What the symbols of a formula are called, and what the whole formula says of each.

Until `members` has settled what each subscript does, a tree has two further kinds of node: a
`symbol`, whose one argument is its subscript if that may be an index, and `applied`, whose
arguments are a symbol and the items in its bracket. A `range` that is written as 1 <= i <= k has
the text BETWEEN.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from icmsym.base.errors import LimitError, quoted
from icmsym.proof.language.limits import MAX_BUILT
from icmsym.proof.language.syntax import Node, Position
from icmsym.proof.language.written import written
from icmsym.render.latex_text import GREEK

from . import vocabulary as v

BETWEEN = "between"


@dataclass(frozen=True)
class Context:
    """What is known before a formula is read. All names are spelled as in the plain language.

    Attributes:
        variables: Names of numbers, and of lists as "z...". Before a bracket they are factors.
        functions: Before a bracket they are called, and with a subscript they are sequences.
        layouts: Of the defined functions, as the kernel's `Definition` has them.
        smooth: Functions that are written without arguments.
        papers: Which of p, q and g may be the paper's with a subscript, and `bare_papers` without.
        is_lenient: Take the usual reading where there are two, and name what cannot be read.
        is_euler: Whether a bare e is the base of the natural logarithm.
        cyclic: The letters of a cyclic sum, if the formula does not show them all.
        has_chances: Whether P(A) is a probability.
        last: The letter at which a sum without ends is taken to end.
    """

    variables: Collection[str] = ()
    functions: Collection[str] = ()
    layouts: Mapping[str, str] = field(default_factory=dict)
    smooth: Collection[str] = ()
    papers: str = "pqg"
    bare_papers: str = "pqg"
    is_lenient: bool = False
    is_euler: bool = False
    cyclic: str = ""
    has_chances: bool = False
    last: str = ""


class Symbol(NamedTuple):
    """`base` is a letter as typed, or a word. `marks` are accents; `label` is a word below."""

    base: str
    marks: tuple[str, ...] = ()
    label: str = ""
    primes: int = 0
    font: str = ""

    def __str__(self) -> str:
        is_letter = self.base in v.LETTERS and not self.font
        text = self.base if is_letter else (self.font or r"\mathit") + f"{{{self.base}}}"
        for mark in self.marks:
            text = f"{text}^*" if mark == "star" else rf"\{mark}{{{text}}}"
        return text + f"_{{{self.label}}}" * bool(self.label) + "'" * self.primes


class Symbols:
    """Those of a statement and its hypotheses, which a first reading gathers facts about."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.is_settled = False
        self.declared: set[str] = set()  # by function(f), among the formulas
        self.smooth = set(context.smooth)
        self.standing: set[str] = set()  # with no bracket after them
        self.called: set[str] = set()  # before a bracket that holds no sum
        self.integrated: Node | None = None
        self.ranges: dict[Node, Node] = {}  # of the letters that are summed over
        self.events: set[str] = set()  # letters in a union or an intersection
        self.guesses: dict[str, None] = {}
        self._steps = 0
        self._symbols: dict[str, Symbol] = {}
        self._named: dict[str, tuple[Symbol, str]] = {}

    def __getitem__(self, node: Node) -> Symbol:
        return self._symbols[node.text]

    def __contains__(self, letter: str) -> bool:
        return letter in self._symbols

    def node(self, symbol: Symbol, at: Position, index: Node | None = None) -> Node:
        self._symbols[str(symbol)] = symbol
        return Node("symbol", at, (index,) if index else (), str(symbol))

    def spend(self, steps: int, at: Position) -> None:
        """Some parts are read again, or written out many times."""
        self._steps += steps
        if self._steps > MAX_BUILT:
            raise at.error(
                f"written out, this is past the limit of {MAX_BUILT:,} operations", LimitError
            )

    def stands(self, name: str) -> bool:
        is_constant = self.context.layouts.get(name) == ""
        return name in self.standing or name in self.context.variables or is_constant

    def is_function(self, name: str) -> bool:
        is_defined = name in self.context.functions and self.context.layouts.get(name) != ""
        return is_defined or name in self.declared or name in self.smooth

    def stem(self, node: Node) -> str:
        return self.name(replace(node, args=()))

    def name(self, node: Node) -> str:
        """Of the spellings that are typeset alike, the one that the hypotheses use."""
        return self._spelled(self[node], self.subscript(node))

    def own_name(self, node: Node) -> str:
        """The same, if no other symbol has it."""
        name, ours = self.name(node), (self[node]._replace(label=""), self.subscript(node))
        if (twin := self._named.setdefault(name, ours)) != ours:
            both = " and ".join(quoted(str(one._replace(label=low))) for one, low in (twin, ours))
            raise node.error(f"{both} would both be called {quoted(name)}; rename one")
        return name

    def subscript(self, node: Node) -> str:
        if not node.args:
            return self[node].label
        if (index := node.args[0]).op == "several":
            return index.text.join(self.shown(part) for part in index.args)
        if (form := linear(index)) is not None and not letters_of(form):
            return str(form[1])
        return re.sub(r" |\*(?!\d)", "", self.shown(index))

    def shown(self, tree: Node) -> str:
        """For names and messages."""

        def named(node: Node) -> Node:
            if node.op == "applied":
                return Node("call", node.at, node.args[1:], node.args[0].text)
            return Node("name", node.at, text=self.name(node)) if node.op == "symbol" else node

        return written(tree.rewritten(named))

    def _spelled(self, symbol: Symbol, subscript: str) -> str:
        letter = v.LETTERS.get(symbol.base, symbol.base)
        subscript = re.sub("[, ]", "_", subscript)
        if re.fullmatch(r"[a-z]\+[0-9]", subscript):
            subscript = f"({subscript})"
        else:
            subscript = subscript.replace("+", "_plus_").replace("-", "_minus_")
        endings = [f"_{subscript}", *[subscript] * subscript.isdecimal()] if subscript else [""]
        spellings = [
            "_".join([base, *symbol.marks]) + ending + "'" * symbol.primes
            for base in (letter, GREEK.get(letter, letter))
            for ending in endings
        ]
        variables, functions = self.context.variables, self.context.functions
        used = (s for s in spellings if s in variables or f"{s}..." in variables or s in functions)
        return next(used, spellings[0])


# The factor of each symbol, and the constant under the key 1.
Linear = Counter[Node | int]


def linear(node: Node) -> Linear | None:
    """None unless the tree is a sum of whole multiples of symbols, as an index is."""
    match node.op, node.args:
        case "number", _ if node.text.isdecimal() and len(node.text) < 10:
            return Counter({1: int(node.text)})
        case "symbol", _:
            return Counter({node: 1})
        case "neg", [inner]:
            return combined((-1, inner))
        case "+", parts:
            signs = [1, *(1 if sign == "+" else -1 for sign in node.signs)]
            return combined(*zip(signs, parts, strict=True))
        case "*", [Node("number") as factor, other] if node.text == "*" and (n := linear(factor)):
            return combined((n[1], other))
    return None


def combined(*terms: tuple[int, Node]) -> Linear | None:
    total: Linear = Counter()
    for factor, node in terms:
        if (form := linear(node)) is None:
            return None
        total.update({key: factor * value for key, value in form.items()})
    return total


def letters_of(form: Linear) -> dict[Node, int]:
    return {key: factor for key, factor in form.items() if isinstance(key, Node) and factor}


def constant(node: Node) -> int | None:
    form = linear(node)
    return None if form is None or letters_of(form) else form[1]


def free_symbols(node: Node) -> Iterator[Node]:
    if node.op == "bind":
        name, domain, body = node.args
        inside = (*free_symbols(body), *(s for t in _tests(domain) for s in free_symbols(t)))
        yield from (symbol for symbol in inside if symbol != name)
        yield from free_symbols(domain.args[0] if domain.op == "where" else domain)
        return
    if node.op == "symbol":
        yield node
    for part in node.args:
        yield from free_symbols(part)


def _tests(domain: Node) -> tuple[Node, ...]:
    return domain.args[1:] if domain.op == "where" else ()


def substituted(node: Node, values: Mapping[Node, Node]) -> Node:
    """A bound symbol stays."""
    if node in values:
        return values[node]
    if node.op == "bind" and node.args[0] in values:
        name, domain, body = node.args
        inside = {key: value for key, value in values.items() if key != name}
        return replace(node, args=(name, substituted(domain, values), substituted(body, inside)))
    return replace(node, args=tuple(substituted(part, values) for part in node.args))
