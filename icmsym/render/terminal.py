"""Arguments as plain text for a terminal."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from icmsym.proof.kernel.terms import Hypothesis, Relation, Term
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.calculation import Calculation

from .blocks import Block, Display, Mean, Note
from .grid import grid
from .medium import Medium
from .safe_text import printable


class Terminal(Medium):
    def __init__(self, width: int = 100) -> None:
        self.width = max(width, 40)

    def text(self, text: str) -> str:
        return printable(text)

    def math(self, formula: Term | Hypothesis) -> str:
        return printable(plain(formula))

    def display(self, formula: Term | Relation) -> str:
        return self._wrap(self.math(formula), "    ")

    def mean(self, mean: Mean) -> str:
        return self._wrap(f"E[{self.math(mean.value)}] {mean.op} {self.math(mean.at_zero)}", "    ")

    def calculation(self, calculation: Calculation) -> str:
        rows = [self.display(calculation.start)]
        for theorem, reason in calculation.steps:
            _, op, term = theorem.conclusion
            line = self._wrap(self.math(term), f" {op:>2} ")
            because = f"[{self.text(reason)}]" if reason else ""
            room = self.width - len(line.splitlines()[-1])
            fits = len(because) + 2 <= room
            rows.append(
                (
                    line + because.rjust(room) if fits else f"{line}\n{because.rjust(self.width)}"
                ).rstrip()
            )
        return "\n".join(rows)

    def table(self, headers: list[str], rows: list[list[str]]) -> str:
        return grid(headers, rows)

    def block(self, block: Block) -> str:
        text = super().block(block)
        return (
            textwrap.fill(text, self.width, break_on_hyphens=False)
            if isinstance(block, Note)
            else text
        )

    def blocks(self, blocks: Iterable[Block]) -> str:
        """Formulas in a row need no empty line between them."""
        runs = groupby(blocks, key=lambda block: isinstance(block, Display))
        return "\n\n".join(
            ("\n" if tight else "\n\n").join(map(self.block, run)) for tight, run in runs
        )

    def _wrap(self, text: str, lead: str) -> str:
        return textwrap.fill(
            text, self.width, initial_indent=lead, subsequent_indent=" " * 8, break_on_hyphens=False
        )
