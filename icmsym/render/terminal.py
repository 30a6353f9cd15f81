"""Blocks as plain text for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from .blocks import Block, Display, Paragraph, Steps, Table
from .formula import Formula
from .grid import GAP, grid
from .medium import Medium
from .safe_text import printable

# A longer cell would be folded, and could not be copied.
_WIDEST_CELL = 40


class Terminal(Medium):
    def __init__(self, width: int = 100) -> None:
        self.width = max(width, 40)

    def text(self, text: str) -> str:
        return printable(text)

    def math(self, formula: Formula) -> str:
        return printable(formula.text())

    def display(self, display: Display) -> str:
        step = display.compared
        rest = f" {step.op} {self.math(step.formula)}" if step else ""
        tag = f"    ({self.inline(display.tag)})" if display.tag else ""
        return self._wrap(self.math(display.formula) + rest + tag, "    ")

    def steps(self, chain: Steps) -> str:
        rows = [self.display(Display(chain.start, tag=chain.tag))]
        for op, formula, reason, remark in chain.steps:
            line = self._wrap(self.math(formula), f" {op:>2} ")
            because = f"[{self.inline(reason)}]" if reason else ""
            because += f' "{self.text(remark)}" (not checked)' if remark else ""
            room = self.width - len(line.splitlines()[-1])
            fits = len(because) + 2 <= room
            because = textwrap.fill(because, self.width, subsequent_indent=" " * 8)
            rows.append(
                (
                    line + because.rjust(room) if fits else f"{line}\n{because.rjust(self.width)}"
                ).rstrip()
            )
        return "\n".join(rows)

    def table(self, headers: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
        return grid(headers, rows, text_columns)

    def titled(self, title: str, table: str) -> str:
        return f"{title}\n{table}"

    def fitted(self, table: Table) -> str:
        """A table that is wider than the screen goes on below, with the names again."""
        cells = self.cells(table)
        headers = list(map(self.inline, table.headers))
        names, *widths = (max(map(len, c)) for c in zip(headers, *cells, strict=True))
        if max(widths) > _WIDEST_CELL:
            body = "\n".join(
                f"{name}, {header}: {cell}"
                for name, *row in cells
                for header, cell in zip(headers[1:], row, strict=True)
            )
        else:
            parts = _columns_that_fit(widths, self.width - min(names, self.width // 2))
            body = self.blocks(replace(table.columns([0, *part]), title="") for part in parts)
        return self.titled(self.text(table.title), body) if table.title else body

    def block(self, block: Block) -> str:
        text = super().block(block)
        return (
            textwrap.fill(text, self.width, break_on_hyphens=False)
            if isinstance(block, Paragraph)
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


def _columns_that_fit(widths: list[int], room: int) -> Iterator[list[int]]:
    chosen: list[int] = []
    for column, width in enumerate(widths, 1):
        if chosen and sum(widths[i - 1] + GAP for i in chosen) + width + GAP > room:
            yield chosen
            chosen = []
        chosen.append(column)
    yield chosen
