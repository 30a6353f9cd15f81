"""A LaTeX source as a note: each statement of a marked display is a lemma."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from icmsym.base.errors import InputError
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tokens import Passage

from .lines import Line
from .proofs import Lookup, read_chain, read_result
from .structure import Result

if TYPE_CHECKING:
    from icmsym.proof.language.tex import MarkedDisplay
    from icmsym.proof.language.tex.chains import TexChain

_MARK = re.compile(r"^[ \t]*%+ *icmsym", re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"(?:```|~~~) *icmsym", re.IGNORECASE)


def is_latex(name: str, text: str) -> bool:
    """Text with no telling name, such as standard input, is LaTeX if it has marks and no block."""
    if name.lower().endswith((".tex", ".ltx")):
        return True
    is_markdown = name.lower().endswith(".md") or _FENCE.search(text)
    return not is_markdown and bool(_MARK.search(text))


def statements_in(display: MarkedDisplay) -> Iterator[tuple[str | None, TexChain]]:
    """The first has the mark's id, and the next ones are ID.2, ID.3 and so on."""
    for n, chain in enumerate(display.statements, 1):
        yield (f"{display.id}.{n}" if display.id and n > 1 else display.id), chain


def marked_result(
    id: str | None, chain: TexChain, display: MarkedDisplay, name: str, scope: Scope, lookup: Lookup
) -> Result:
    def line(keyword: str, text: str, number: int = display.line, remark: str = "") -> Line:
        return Line(keyword, Passage(text, name, 0, number), 0, remark)

    given = [line("given", display.given)] * bool(display.given)
    cited = [f"induction on {display.induction}"] * bool(display.induction) + [*display.cites]
    by = [line("by", ", ".join(cited))] * bool(cited)
    steps = [line("=", f"{s.comparison} {s.expression}", s.line, s.remark) for s in chain.steps]
    if len(steps) == 1:
        start = steps[0].number
        shown = line("show", f"{chain.first} {steps[0].text}", start)
        result: Result | None = read_result(
            [line("lemma", id or "", start), *given, shown, *by], scope, lookup
        )
    elif display.induction:
        raise by[0].error("an induction proves one comparison; give the others their own mark")
    else:
        lines = [*by, line("", chain.first, chain.line), *steps]
        result = read_chain(lines, [one.passage for one in given], scope, lookup)
    if result is None:
        raise InputError(f"{name}, line {chain.line}: this compares nothing")
    read_as = (*(f"given {one.text}" for one in given), chain.first, *(s.text for s in steps))
    source = "\n".join([*read_as, *cited])
    return replace(result, kind="lemma", id=id, source=source, read_as=read_as)
