"""The distributions that authors name, as formulas in x and the parameters a and b."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from icmsym.proof.language.grammar import Grammar
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import UNKNOWN
from icmsym.proof.language.tokens import Passage

from .trees import conjuncts, detached, name, substituted


class _Family(NamedTuple):
    """`mean` is that of 1, as a sum or an integral. `below` is the chance of at most x."""

    names: str
    conditions: str
    mean: str
    below: str = ""


_FAMILIES = {
    ("Poisson", 1): _Family(
        "P Po Poi Pois", "a > 0", "sum(a^x*exp(-a)/factorial(x) for x in 0..infinity)"
    ),
    ("binomial", 2): _Family(
        "B Bin Binom",
        "a in naturals, 0 < b < 1",
        "sum(binomial(a, x)*b^x*(1 - b)^(a - x) for x in 0..a)",
    ),
    ("Bernoulli", 1): _Family(
        "Ber Bern", "0 < a < 1", "sum(binomial(1, x)*a^x*(1 - a)^(1 - x) for x in 0..1)"
    ),
    ("exponential", 1): _Family(
        "E_mathcal Exp Expo", "a > 0", "integral(a*exp(-a*x) for x in 0..infinity)", "1 - exp(-a*x)"
    ),
    ("uniform", 2): _Family(
        "U U_mathcal Unif", "a < b", "integral(1/(b - a) for x in a..b)", "(x - a)/(b - a)"
    ),
    ("normal", 2): _Family(
        "N N_mathcal",
        "b > 0",
        "integral(exp(-(x - a)^2/(2*b))/sqrt(2*pi*b) for x in -infinity..infinity)",
    ),
}  # fmt: skip
NAMES = [family for family, _ in _FAMILIES]


def recognised(call: Node) -> Node | None:
    """With the family's full name."""
    for (word, count), family in _FAMILIES.items():
        is_named = call.text.lower() == word.lower() or call.text in family.names.split()
        if call.op == "call" and is_named and len(call.args) == count:
            return replace(call, text=word)
    return None


class Distribution:
    """Of a call that was `recognised`."""

    def __init__(self, call: Node) -> None:
        self._family = _FAMILIES[call.text, len(call.args)]
        self._values = dict(zip("ab", call.args, strict=False))
        self._total = self._filled(self._family.mean)
        self.conditions = conjuncts(self._filled(self._family.conditions))
        self.is_discrete = self._total.text == "sum"
        self.ends = self._total.args[1].args

    def weight_at(self, point: Node) -> Node:
        """The mass or the density, between the ends."""
        variable, _, weight = self._total.args
        return substituted(weight, {variable.text: point})

    def below(self, point: Node) -> Node | None:
        """Between the ends, if it has a closed form."""
        return self._filled(self._family.below, x=point) if self._family.below else None

    def total(self, variable: Node, body: Node) -> Node:
        return replace(self._total, args=(variable, self._total.args[1], body))

    def _filled(self, text: str, **more: Node) -> Node:
        return substituted(_tree(text), self._values | more)


@cache
def _tree(text: str) -> Node:
    def as_in_latex(node: Node) -> Node:
        if node == name("pi"):
            return Node(UNKNOWN, node.at, text="π")
        return replace(node, op="notation") if node.op == "call" else node

    grammar = Grammar(Passage(text, "a distribution"))
    tree = grammar.conditions_tree() if "<" in text or ">" in text else grammar.term_tree()
    return detached(grammar.finish(tree)).rewritten(as_in_latex)
