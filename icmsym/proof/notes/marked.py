"""A LaTeX source as a note: each statement of a marked display is a lemma."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.base.errors import InputError
from icmsym.proof.kernel.evaluation import Value, evaluate
from icmsym.proof.kernel.terms import LISTS, KernelError, Term
from icmsym.proof.language.elaboration import Elaborator
from icmsym.proof.language.problem import in_order
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tokens import Inset, Passage
from icmsym.proof.language.written import written

from .lines import Line
from .proofs import Lookup, read_chain, read_result
from .structure import Result

if TYPE_CHECKING:
    from icmsym.proof.language.tex.source import Claim, MarkedDisplay

_MARK = re.compile(r"^[ \t]*%+ *icmsym", re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"(?:```|~~~) *icmsym", re.IGNORECASE)


def is_latex(name: str, text: str) -> bool:
    """Text with no telling name, such as standard input, is LaTeX if it has marks and no block."""
    if name.lower().endswith((".tex", ".ltx")):
        return True
    is_markdown = name.lower().endswith(".md") or _FENCE.search(text)
    return not is_markdown and bool(_MARK.search(text))


def claims_in(display: MarkedDisplay) -> Iterator[tuple[str | None, Claim]]:
    """The first has the mark's id, and the next ones are ID.2, ID.3 and so on."""
    for n, claim in enumerate([*display.claims, *display.asides], 1):
        yield (f"{display.id}.{n}" if display.id and n > 1 else display.id), claim


def marked_result(
    id: str | None, claim: Claim, display: MarkedDisplay, scope: Scope, lookup: Lookup
) -> Result:
    def line(keyword: str, text: str, number: int, tree: Node | None = None) -> Line:
        whole = text + written(tree) if tree else text
        insets = (Inset(len(text), len(whole), tree),) if tree else ()
        return Line(keyword, Passage(whole, display.file, 0, number, insets), 0)

    given = [Line("given", passage, 0) for passage in display.given]
    induction = None if claim in display.asides else display.induction
    cited = [f"induction on {induction}", *display.cites] if induction else [*display.cites]
    # A proof follows its hypotheses, of which an assumption may stand in another file.
    last = max([display.line, *(passage.line for passage in display.given)])
    by = [line("by", ", ".join(cited), last)] if cited else []
    if len(claim.steps) < 2:
        start = claim.steps[0].line if claim.steps else claim.line
        stated = [line("show", "", start, claim.tree)]
        heading = line("lemma", id or "", start)
        result: Result | None = read_result([heading, *given, *stated, *by], scope, lookup)
    elif induction:
        raise by[0].error("an induction proves one comparison; give the others their own mark")
    else:
        first, *sides = claim.tree.args
        stated = [line("", "", claim.line, first)]
        for sign, side, step in zip(claim.tree.signs, sides, claim.steps, strict=True):
            stated.append(line("=", f"{sign} ", step.line, side)._replace(remark=step.remark))
        result = read_chain([*by, *stated], display.given, scope, lookup)
    if result is None:
        raise InputError(f"{display.file}, line {claim.line}: this compares nothing")
    read_as = (*(f"given {one.text}" for one in given), *(one.text for one in stated))
    source = "\n".join([*read_as, *cited])
    return replace(result, kind="lemma", id=id, source=source, read_as=read_as)


def is_the_papers(equation: Node) -> bool:
    """False if this equation about p, q or g fails for the paper's, at a sample of shares."""
    with suppress(InputError, KernelError):
        scope = Scope()
        scope.declare(equation)
        left, right = (Elaborator(scope).term(side) for side in equation.args[:2])
        point: dict[Term, Value] = {}
        for n, leaf in enumerate(in_order(left.free | right.free)):
            shares = [Fraction(1, 23 + 4 * n), Fraction(1, 37 + 6 * n)]
            point[leaf] = shares if leaf.op in LISTS else shares[0]
        return equation.signs[0] != "=" or evaluate(left, point) == evaluate(right, point)
    return True
