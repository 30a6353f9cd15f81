"""The equations under `% icmsym define`, as the clauses of the language's `define`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from icmsym.proof.language.functions import LOOSE
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tokens import Inset, Passage
from icmsym.proof.language.written import written

from . import vocabulary as v
from .formulas import reader_of
from .layout import Sign, texts_in
from .letters import SYMBOLS
from .symbols import Context, Symbols

_USAGE = "a definition is an equation such as u = ..., f(x) = ... or a_n = ..."


class Definition(NamedTuple):
    name: str
    clauses: tuple[Passage, ...]


def layouts_of(statements: list[list[Sign]], context: Context) -> dict[str, str]:
    """Of the names that these equations define. The a of `a_n = 2n` is a function."""
    symbols, heads, sequences = Symbols(context), [], set()
    for signs in statements:
        reader = reader_of(signs, symbols)
        if signs[0].text not in SYMBOLS:
            raise signs[0].error(_USAGE)
        head, _ = reader.symbol()
        is_called = reader.signs.next.text in v.GROUPS
        letters = {node.text for index in head.args for node in index.walk()}
        if not is_called and letters & set(v.LETTERS) & set(texts_in(reader.signs.rest())):
            sequences.add(head.text)
        heads.append((head, LOOSE if is_called else ""))
    return dict(
        (symbols.stem(head), LOOSE) if head.text in sequences else (symbols.name(head), layout)
        for head, layout in heads
    )


def with_defined(context: Context, layouts: dict[str, str]) -> Context:
    known = {**context.layouts, **layouts}
    return replace(context, functions={*context.functions, *layouts}, layouts=known)


def definitions_of(equations: Iterable[tuple[Node, int]], file: str) -> tuple[Definition, ...]:
    """From trees with their lines. Equations in a row about one name are its clauses."""
    clauses = []
    for tree, line in equations:
        if tree.op != "chain" or tree.signs[0] != "=" or tree.args[0].op not in ("name", "call"):
            raise tree.error(_USAGE)
        head, body = tree.args[:2]
        start = f"{written(head)} = "
        text = start + written(body)
        passage = Passage(text, file, 0, line, (Inset(len(start), len(text), body),))
        clauses.append((head.text, passage))
    named = groupby(clauses, lambda clause: clause[0])
    return tuple(Definition(name, tuple(p for _, p in group)) for name, group in named)
