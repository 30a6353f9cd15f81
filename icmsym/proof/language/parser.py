"""Plain text as terms and relations: the grammar's tree, elaborated."""

from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    LISTS,
    SIGNS,
    Relation,
    Term,
    as_term,
    claim,
    items,
    relate,
)

from .elaboration import Elaborator
from .grammar import Grammar
from .scope import Scope
from .syntax import Node
from .tokens import Passage


def parse_statement(text: str, place: str = "the statement") -> Relation:
    """
    >>> parse_statement("x² ≤ 0.5")
    Relation(left=^(x, 2), op='<=', right=1/2)
    """
    parser = Parser(Passage(text, place))
    return parser.finish(parser.statement())


def parse_expression(text: str, place: str) -> Term:
    parser = Parser(Passage(text, place))
    return parser.finish(parser.expression())


def parse_conditions(text: str, place: str = "a condition") -> list[Relation]:
    """Statements and declarations, with commas between them."""
    parser = Parser(Passage(text, place))
    return parser.finish(parser.conditions())


class Parser(Grammar):
    """For the lines of a proof, which mix terms with words. The scope knows the statement."""

    def __init__(self, source: Passage, scope: Scope | None = None) -> None:
        super().__init__(source, scope)
        self._elaborator = Elaborator(self._scope)

    def statement(self) -> Relation:
        return self._elaborator.statement(self._declared(self.formula_tree()))

    def conditions(self) -> list[Relation]:
        return self._elaborator.conditions(self._declared(self.conditions_tree()))

    def expression(self) -> Term:
        return self._elaborator.term(self._declared(self.term_tree()))

    def value_of(self, name: Term) -> Term:
        """What follows the name in `x = 2*a`, `z... = [a, b]`, `f(k) = k^2` or `f = h`."""
        if name.op in FUNCTIONS and self.next.kind == "(":
            return self.function()
        self.take("...")
        self.expect("=", '"="')
        if name.op in FUNCTIONS:
            if self._scope.kinds.get(self.next.text) not in FUNCTIONS:
                raise self.error(f"{name.name} is a function; write {name.name}(k) = ...")
            return self._scope.leaf(self._name("a function").text)
        if name.op not in LISTS:
            return self.expression()
        return items(self._elaborator.items(self._declared(self.brackets_tree()).args))

    def function(self) -> Term:
        """The lambda of `(k) = k^2`, which follows a function's name."""
        self.expect("(", '"(", as in f(k) = k^2')
        name = self._name("a name, as in f(k) = k^2")
        self.expect(")", '")"')
        self.expect("=", '"="')
        return self._elaborator.function(name, self._declared(self.term_tree()))

    def compared_with(self, left: Term) -> tuple[Relation, Term]:
        """The comparison that follows `left`, and its right side."""
        if self.take("~="):
            rounds = self._elaborator.rounded(left, self.term_tree())
            return claim(rounds), as_term(rounds.args[1].value)
        if (sign := self.take(*SIGNS)) is None:
            raise self.unexpected("one of = < <= > >=")
        return relate(left, sign.kind, right := self.expression()), right

    def _declared(self, tree: Node) -> Node:
        lengths = self._scope.lengths
        known = {name for lists in lengths.values() for name in lists}
        self._scope.declare(tree)
        for letter, lists in lengths.items():
            if len(lists) > 1 and not known.issuperset(lists):
                raise tree.error(f"two lists end at {letter}; write both so in the hypotheses")
        return tree
