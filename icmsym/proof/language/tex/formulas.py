"""Formulas as syntax trees. Those of one result are read together, as they share their symbols."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from icmsym.base.errors import LimitError
from icmsym.proof.language.grammar import Grammar
from icmsym.proof.language.limits import MAX_CHARACTERS
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tokens import Inset, Passage
from icmsym.proof.language.written import written

from . import vocabulary as v
from .layout import Sign, signs_of
from .logic import Reader
from .macros import Expander
from .marks import Order
from .members import Members
from .remarks import NOTES
from .rows import statements_of
from .symbols import Context, Symbols
from .tokens import Source, Token, tokens_of

_CLOSING = {"$": "$", r"\(": r"\)", r"\[": r"\]"}
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*+(?:(?<=_)\([-+\w]+\))?+'*+(?:\.\.\.)?+(?!\s*[(\[])")
_LIST = re.compile(r"(?<![\w.])([^\W\d]\w*?)(?:\[|_?1 *[,+*] *\.\.\.)")
_LENGTH = re.compile(r"len\(\w+\.\.\.\)")
_NEEDS_NO_BRACKET = (",", "and", "chain", "in", "several", "list")
_LOGIC = re.compile(r"\b(?:not|or|implies|iff|if|forall|exists)\b|[¬\u2228⇒⇔∀∃]")
_DECLARED = re.compile(r"\b(function|partial|smooth)\(([^()]*)\)")


def translate(latex: str, place: str, *, line: int = 1, context: Context | None = None) -> str:
    r"""An expression, a chain or a list of conditions as plain text, with or without its dollars.

    >>> translate(r"$\frac12 x(1-x) \le \sum_{k=1}^n \binom nk$", "the statement")
    '1/2*x*(1 - x) <= sum(binomial(n, k) for k in 1..n)'
    >>> translate(r"z_1, \alpha > 0", "a condition", context=Context(variables=["z1"]))
    'z1, α > 0'
    """  # noqa: RUF002
    is_bare = not latex.lstrip().startswith(tuple(_CLOSING))
    text = Mixed(Passage(latex, place, 0, line), Expander(), is_bare=is_bare)
    (passage,), _ = read_together([text], [], context or Context())
    if not passage.text:
        raise Token("", place, line).error("the formula is empty")
    return passage.text


def with_trees(passages: Sequence[Passage], context: Context) -> list[Passage]:
    r"""The passages of one result, with the LaTeX between their dollars read.

    >>> texts = [Passage("$a(z_1 + 1) > 0$", "shown"), Passage("a > z1, $z_1 > 0$", "given")]
    >>> [passage.text for passage in with_trees(texts, Context())]
    ['a*(z1 + 1) > 0', 'a > z1, z1 > 0']
    """
    expander = Expander()
    return read_together([Mixed(passage, expander) for passage in passages], [], context)[0]


def tree_of(order: Order, context: Context) -> Node:
    """Of the text of an `assume` or a `define`, which is plain text with formulas in it."""
    (passage,), _ = read_together([Mixed(order.text, Expander(order.macros))], [], context)
    grammar = Grammar(passage)
    return grammar.finish(grammar.conditions_tree())


def trees_of(readings: Callable[[Symbols], list[Node]], context: Context) -> list[Node]:
    """They are read twice, since only the whole tells whether `a(b + c)` is a product."""
    symbols = Symbols(context)
    readings(symbols)
    symbols.is_settled = True
    found = readings(symbols)
    members = Members(found, symbols)
    return [members.tree(tree) for tree in found]


def reader_of(signs: list[Sign], symbols: Symbols) -> Reader:
    return Reader([sign for sign in signs if sign.text not in NOTES], signs[0], symbols)


def read_together(
    texts: Sequence["Mixed"], others: Sequence[list[Sign]], context: Context
) -> tuple[list[Passage], list[Node]]:
    """The texts with their formulas as insets, and the trees of the other formulas."""
    formulas = [*(part for text in texts for part in text.parts if isinstance(part, list)), *others]
    typed = "\n".join(part for text in texts for part in text.parts if isinstance(part, str))
    trees = iter(
        trees_of(
            lambda symbols: [reader_of(signs, symbols).statement() for signs in formulas],
            _with_names(context, typed),
        )
    )
    return [text.passage(trees.__next__) for text in texts], list(trees)


def _with_names(context: Context, typed: str) -> Context:
    """What plain text says of its names."""
    declared = [
        (word, name.strip())
        for word, names in _DECLARED.findall(typed)
        for name in names.split(",")
    ]
    smooth = {name for word, name in declared if word == "smooth"}
    functions = {name for _, name in declared} - smooth
    lists = (f"{name}..." for name in _LIST.findall(typed) if name != "E")
    names = {*_NAME.findall(typed), *lists, *_LENGTH.findall(typed)} - {"and", "or", "in", "if"}
    return replace(
        context,
        variables={*context.variables, *names} - functions,
        functions={*context.functions, *functions},
        smooth={*context.smooth, *smooth},
    )


class Mixed:
    """Plain text and formulas in turn. Bare text is one formula."""

    def __init__(self, passage: Passage, expander: Expander, *, is_bare: bool = False) -> None:
        if len(passage.text) > MAX_CHARACTERS:
            raise LimitError(f"{passage.place} is past the limit of {MAX_CHARACTERS:,} characters")
        self._passage, text = passage, passage.text[passage.start :]
        self.parts: list[str | list[Sign]] = []
        source, done = Source(text, passage.place, passage.line or 1), 0
        if is_bare:
            self._add(list(tokens_of(text, passage.place, passage.line or 1)), expander)
            return
        while source:
            if (token := source.pop()).text not in _CLOSING:
                continue
            is_double = token.text == source.peek() == "$" and source.take("$")
            formula = source.until(_CLOSING[token.text], token)
            if is_double and not source.take("$"):
                raise token.error("$$ has no closing $$")
            self.parts.append(source.text[done : token.offset])
            self._add(formula, expander)
            done = source.offset
        self.parts.append(source.text[done:])

    def _add(self, formula: list[Token], expander: Expander) -> None:
        signs: list[Sign] = []
        for statement in statements_of(signs_of(formula, expander)):
            joint = statement.signs[0].sign(v.AND if v.AND in statement.breaks else ",")
            signs += [joint, *statement.signs] if signs else statement.signs
        self.parts += [signs] if signs else []

    def passage(self, next_tree: Callable[[], Node]) -> Passage:
        """An expression among other text gets brackets, so that it stays whole."""
        if len(self.parts) == 1 and isinstance(self.parts[0], str):
            return self._passage
        is_alone = sum(not isinstance(part, str) or bool(part.strip()) for part in self.parts) == 1
        has_logic = any(isinstance(part, str) and _LOGIC.search(part) for part in self.parts)
        text, insets = "", []
        for part in self.parts:
            if isinstance(part, str):
                text += part if text else part.lstrip()
                continue
            tree = next_tree()
            is_whole = is_alone or not tree.args or tree.op in _NEEDS_NO_BRACKET
            if has_logic and tree.op in (",", "and"):
                tree, is_whole = replace(tree, op="and"), False
            shown = written(tree) if is_whole else f"({written(tree)})"
            insets.append(Inset(len(text), len(text) + len(shown), tree))
            text += shown
        return self._passage._replace(text=text.rstrip(), start=0, insets=tuple(insets))
