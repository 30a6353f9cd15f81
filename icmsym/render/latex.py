"""Blocks as LaTeX: aligned steps with their reasons, tables, and the document around them."""

import re
from collections.abc import Iterable

from .blocks import Block, Display, Paragraph, Steps, Table
from .boxes import Box, lines, row
from .formula import COMPARISONS, Formula
from .latex_text import escape
from .medium import Medium

# In ems: the lines of a plain 11-point article, into which a fragment may go, and of our own.
NARROW, WIDE = 32.0, 41.0
_INDENT = 3.5
_SHORT_TABLE = 25
_SIZES = [("normalsize", 1.0), ("footnotesize", 0.86), ("scriptsize", 0.78)]
PACKAGES = r"\usepackage{amsmath,amsthm,booktabs,longtable,array}"


class Latex(Medium):
    def __init__(self, line: float = NARROW) -> None:
        self._room = line - _INDENT

    def text(self, text: str) -> str:
        return re.sub(r"(^|[ (])''(?=\w)", r"\1``", escape(text))

    def strong(self, text: str) -> str:
        return rf"\textbf{{{text}}}"

    def math(self, formula: Formula) -> str:
        pieces = lines(formula.inline_box(), self._room * 0.9)
        return " ".join(f"${piece.tex.strip()}$" for piece in pieces)

    def display(self, display: Display) -> str:
        box, step = display.formula.box(), display.compared
        return self.aligned(
            self._compared(box, step.op, step.formula.box()) if step else self._rows("&", box)
        )

    def steps(self, chain: Steps) -> str:
        if chain.run_on:
            return self.aligned(self._run_on(chain))
        rows = self._rows("&", chain.start.box())
        for op, formula, reason in chain.steps:
            box = formula.box()
            rows += self._rows(rf"&\quad {COMPARISONS[op]} ", box)
            if not reason:
                continue
            if lines(box, self._room)[-1].width + 0.42 * len(reason) + 3 < self._room:
                rows[-1] += rf" \qquad {self.reason(reason)}"
            else:
                rows.append(rf"&\qquad\qquad {self.reason(reason)}")
        return self.aligned(rows)

    def table(self, headers: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
        """Only a long table breaks across pages; its columns line up from the second run on."""
        columns = zip(headers, *rows, strict=True)
        width = sum(1.1 + max(map(_width_of_cell, column)) for column in columns)
        fitting = (name for name, scale in _SIZES if width * scale <= self._room + _INDENT)
        is_tall = any(r"\frac" in cell for cells in rows for cell in cells)
        kind = "longtable" if len(rows) > _SHORT_TABLE else "tabular"
        return "\n".join([
            rf"\begin{{center}}\{next(fitting, 'tiny')}\setlength{{\tabcolsep}}{{0.55em}}",
            *([r"\renewcommand{\arraystretch}{1.6}"] if is_tall else []),
            rf"\begin{{{kind}}}{{{('l' * text_columns).ljust(len(headers), 'r')}}}",
            r"\toprule", " & ".join(headers) + r" \\",
            r"\midrule\endhead" if kind == "longtable" else r"\midrule",
            *(" & ".join(cells) + r" \\" for cells in rows),
            r"\bottomrule", rf"\end{{{kind}}}", r"\end{center}",
        ])  # fmt: skip

    def blocks(self, blocks: Iterable[Block]) -> str:
        """A formula belongs to the paragraph before it, and formulas in a row share a display."""
        parts = (
            ("\n\n" if isinstance(b, Paragraph | Table) else "\n") + self.block(b) for b in blocks
        )
        return "".join(parts).strip().replace("\n\\end{align*}\n\\begin{align*}", r" \\[1ex]")

    def reason(self, text: str) -> str:
        return rf"\text{{\footnotesize ({self.text(text)})}}"

    def aligned(self, rows: list[str]) -> str:
        return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"

    def _run_on(self, chain: Steps) -> list[str]:
        start = chain.start.box()
        signed = (
            Box(f" {COMPARISONS[op]} ", 1.4) + formula.box() for op, formula, _ in chain.steps
        )
        first, *others = lines(row([start, *signed]), self._room)
        return [f"&{first.tex}", *(rf"&\qquad {{}}{line.tex}" for line in others)]

    def _compared(self, left: Box, op: str, right: Box) -> list[str]:
        if left.width + right.width + 1.4 <= self._room:
            return [f"&{left.tex} {COMPARISONS[op]} {right.tex}"]
        return self._rows("&", left) + self._rows(rf"&\quad {COMPARISONS[op]} ", right)

    def _rows(self, lead: str, box: Box) -> list[str]:
        first, *others = lines(box, self._room)
        return [lead + first.tex, *(r"&\qquad\quad {}" + line.tex for line in others)]


def _width_of_cell(tex: str) -> float:
    """A fraction is as wide as its longer part."""
    stacked = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", lambda f: max(f.groups(), key=len), tex)
    glyphs = re.sub(r"\\[a-zA-Z]+|\\,|[${}^_]", "", stacked)
    return 0.52 * len(glyphs) - 0.25 * glyphs.count(" ")


def document(title: str, body: str, *, fragment: bool = False) -> str:
    """A whole document, or with `fragment` a file for `\\input`."""
    body = f"\\begingroup\n\\allowdisplaybreaks\n\\emergencystretch=10em\n\n{body}\n\n\\endgroup\n"
    if fragment:
        return f"% Written by icmsym. The preamble needs {PACKAGES}\n{body}"
    return "\n".join([
        "% Written by icmsym.",
        r"\documentclass[11pt,fleqn]{article}",
        PACKAGES,
        r"\usepackage[margin=2.9cm]{geometry}",
        r"\usepackage{parskip}",
        r"\setlength{\mathindent}{1em}",
        rf"\title{{{Latex().text(title)}}}", r"\author{}", r"\date{}",
        r"\begin{document}", r"\maketitle", body, r"\end{document}", "",
    ])  # fmt: skip
