"""What authors write, in the plain language. What has no meaning there becomes an unknown.

An unknown is a number, or a function of the one bound name that it may vary with. It is the same
wherever it is spelt alike. That is sound for a proof, and no ground for a witness.
"""

from collections.abc import Sequence
from dataclasses import replace

from icmsym.proof.language.syntax import COMPARISONS, Node
from icmsym.proof.language.tex.unknowns import INDICATOR, UNKNOWN

from .definitions import dependence, is_derivative
from .said import DEFINITION, EQUATION, NO_NUMBER, RANDOM, Fact
from .trees import has, is_no_number, letters, name, number, shown, substituted, symbols

PI = "π"
_BUILT_IN = {"sqrt", "abs", "exp", "log", "ln", "floor", "factorial", "binomial", "min", "max"}
_BUILT_IN |= {"sum", "product", "len", "p", "q", "g"}
_TRANSPOSED = (name("T"), name("\N{DOWN TACK}"))
_PARTS = {"range", "towards", "at", "where", "set", "brackets", "several", "bar", "list", "in"}
_PARTS |= {"chain", "and", "or", "not", "implies", "iff", ","}


class Untranslatable(Exception):
    """Then the term around it is the unknown."""


class Translator:
    """If `is_coarse`, a mean is one unknown, and so is a sum or an integral with one inside.
    Otherwise a mean is the kernel's, if it `has_bets`.

    `unknowns` has what each new name stands for. `bets` are the names that are random.
    """

    def __init__(
        self, facts: Sequence[Fact], trees: Sequence[Node], *, is_coarse: bool, has_bets: bool
    ) -> None:
        self.unknowns: dict[str, Node] = {}
        self.functions: set[str] = set()
        self.bets: set[str] = set()
        self._is_coarse, self._has_bets = is_coarse, has_bets and not is_coarse
        self._names: dict[str, str] = {}
        self._varies = dependence(facts, (DEFINITION,))
        self._tied = dependence(facts, (DEFINITION, EQUATION))
        self._random = {fact.tree.text for fact in facts if fact.kind == RANDOM}
        self._no_numbers = {fact.tree.text for fact in facts if fact.kind == NO_NUMBER}
        nodes = [node for tree in trees for node in tree.walk()]
        binders = [node for node in nodes if node.op == "bind" or is_derivative(node)]
        self._bound_calls = set() if is_coarse else symbols(*binders)
        # Whatever is differentiated as it stands is no constant.
        for node in filter(is_derivative, nodes):
            if node.args[0].op == "name":
                self._varies.setdefault(node.args[0].text, set()).add(node.args[1].text)
        self._met = 0

    def __call__(self, node: Node, bound: frozenset[str] = frozenset()) -> Node:
        try:
            return self._translated(node, bound)
        except Untranslatable:
            is_part = node.op in _PARTS or node.op == "infinity" or node.text == "list"
            if is_part or (node.op == "bind" and node.text in ("forall", "exists")):
                raise
            return self._unknown(node, bound)

    def _translated(self, node: Node, bound: frozenset[str]) -> Node:
        match node.op:
            case "name":
                if node.text not in bound and self._varying(node, bound):
                    raise Untranslatable
                return node
            case "unknown" if node.text == PI:
                return name(PI)
            case "unknown" if node.text == INDICATOR and node.args[0].op == "chain":
                test = self(node.args[0], bound)
                return Node("if", node.at, (number(1), test, number(0)))
            case "unknown" | "infinity":
                raise Untranslatable
            case "list" if not bound.isdisjoint(letters(node)):
                raise Untranslatable
            case "chain" if not set(node.signs) <= set(COMPARISONS):
                raise Untranslatable
            case "call":
                return self._call(node, bound)
            case "notation" if node.text in ("E", "var", "cov"):
                return self._mean(node, bound)
            case "notation" if node.text == "diff":
                return self._translated(_at_its_variable(node), bound)
            case "notation" if node.text not in _BUILT_IN:
                raise Untranslatable
            case "bind":
                return self._binder(node, bound)
            case "*" if self._may_not_commute(node.args):
                raise Untranslatable
            case "^" if node.args[1] in _TRANSPOSED or self._is_no_number(node):
                raise Untranslatable
            case "range" | "towards":
                ends = (end if _is_infinite(end) else self(end, bound) for end in node.args)
                return replace(node, args=tuple(ends))
        return replace(node, args=tuple(self(part, bound) for part in node.args))

    def _is_no_number(self, node: Node) -> bool:
        return is_no_number(node) or not self._no_numbers.isdisjoint(letters(node))

    def _may_not_commute(self, factors: Sequence[Node]) -> bool:
        """A capital beside a vector is a matrix."""
        doubtful = (
            f for f in factors if self._is_no_number(f) or any(map(str.isupper, letters(f)))
        )
        return any(map(self._is_no_number, factors)) and len([*doubtful]) > 1

    def _varying(self, node: Node, bound: frozenset[str]) -> set[str]:
        used = symbols(node)
        return used.union(*(self._varies.get(one, ()) for one in used - bound)) & bound

    def _unknown(self, node: Node, bound: frozenset[str]) -> Node:
        varying = self._varying(node, bound)
        if len(varying) > 1:
            raise Untranslatable
        is_spelt = varying <= letters(node) and not any(map(self._varies.get, symbols(node)))
        general = substituted(node, dict.fromkeys(varying, name("·"))) if is_spelt else node
        unknown = self._named(f"{shown(general)} {'' if is_spelt else varying or ''}", node)
        if not varying:
            return name(unknown)
        self.functions.add(unknown)
        return Node("call", node.at, (name(*varying),), unknown)

    def _named(self, spelling: str, node: Node) -> str:
        self._met += 1
        unknown = self._names.setdefault(spelling, f"unknown{len(self._names)}")
        self.unknowns.setdefault(unknown, node)
        return unknown

    def _call(self, node: Node, bound: frozenset[str]) -> Node:
        is_hidden = not bound.isdisjoint(self._varies.get(node.text, ()))
        if len(node.args) != 1 or node.args[0].op == "list" or is_hidden:
            raise Untranslatable
        if node.text not in self._bound_calls or node.args[0].text == "list":
            raise Untranslatable
        argument = self(node.args[0], bound)
        self.functions.add(function := self._named(f"{node.text}()", name(node.text)))
        return Node("call", node.at, (argument,), function)

    def _binder(self, node: Node, bound: frozenset[str]) -> Node:
        variable, domain, body = node.args
        inside, met = bound | {variable.text}, self._met
        if node.text in ("diff", "evaluate", "limit"):
            # The V of dV/dr varies with r, and so may whatever an equation ties to r.
            used = letters(body) - {variable.text}
            is_tied = any(variable.text in self._tied.get(one, ()) for one in used)
            if (used or symbols(body)) and variable.text not in letters(body):
                raise Untranslatable
            if is_tied and node.text != "evaluate":
                raise Untranslatable
        body = self(body, inside)
        if node.text == "evaluate" and _is_infinite(domain.args[0]):
            node, domain = replace(node, text="limit"), replace(domain, op="towards")
        domain = self(domain, inside if domain.op == "where" else bound)
        if self._is_coarse and self._met > met:
            raise Untranslatable
        if node.text == "evaluate":
            return substituted(body, {variable.text: domain.args[0]})
        return replace(node, args=(variable, domain, body))

    def _mean(self, node: Node, bound: frozenset[str]) -> Node:
        if not self._has_bets or self._varying(node, bound):
            raise Untranslatable
        if node.text != "E":
            gaps = [Node("+", node.at, (part, _mean_of(part)), "-") for part in node.args]
            return self._mean(_mean_of(Node("*", node.at, (gaps[0], gaps[-1]), "*")), bound)
        inner = self(node.args[0], bound)
        lists = (part.text for part in inner.walk() if part.op == "list")
        if has([inner], "index", "call", "bind") or any(map(self._is_random, lists)):
            raise Untranslatable
        if not (bets := set(filter(self._is_random, letters(inner)))):
            raise Untranslatable
        self.bets |= bets
        return replace(node, args=(inner,))

    def _is_random(self, letter: str) -> bool:
        """Capitals are, by custom."""
        if (unknown := self.unknowns.get(letter)) is None:
            return letter in self._random or (letter[0].isupper() and letter[0].isascii())
        is_chance = unknown.op == UNKNOWN and unknown.text.startswith(("Pr(", r"\Pr"))
        return not is_chance and unknown.text not in ("E", "var", "cov")


def _mean_of(node: Node) -> Node:
    return Node("notation", node.at, (node,), "E")


def _is_infinite(node: Node) -> bool:
    return (node.args[0] if node.op == "neg" else node).op == "infinity"


def _at_its_variable(derivative: Node) -> Node:
    body, by, *order = derivative.args
    times = order[0] if order else number(1)
    if by.op != "name" or not times.text.isdecimal() or int(times.text) > 10:
        raise Untranslatable
    for _ in range(int(times.text)):
        body = Node("bind", derivative.at, (by, Node("at", by.at, (by,)), body), "diff")
    return body
