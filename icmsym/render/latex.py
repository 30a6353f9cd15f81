"""Arguments as LaTeX: aligned steps with their reasons, tables, and the document around them."""

import re
from collections.abc import Iterable

from ..kernel.terms import Hypothesis, Relation, Term
from ..prover.calculation import Calculation
from .blocks import Block, Mean, Note, Table
from .boxes import Box, lines, row
from .latex_terms import COMPARISONS, box_of
from .latex_text import escape
from .medium import Medium

# In ems. The narrowest standard page, an 11-point article, has lines of 32.8.
LINE = 32.0
_INDENT = 3.5
PACKAGES = r"\usepackage{amsmath,amsthm,booktabs,longtable,array}"


class Latex(Medium):
    def text(self, text: str) -> str:
        return re.sub(r"(^|[ (])''(?=\w)", r"\1``", escape(text))

    def math(self, formula: Term | Hypothesis) -> str:
        return " ".join(f"${line.tex.strip()}$" for line in lines(box_of(formula), LINE / 1.5))

    def display(self, formula: Term | Relation) -> str:
        return self._display(box_of(formula))

    def mean(self, mean: Mean) -> str:
        value = Box(r"\operatorname{E}\Bigl[", 1.3) + box_of(mean.value) + Box(r"\Bigr]", 0.5)
        return self._display(
            row([value, Box(f" {COMPARISONS[mean.op]} ", 1.4) + box_of(mean.at_zero)])
        )

    def calculation(self, calculation: Calculation) -> str:
        rows = _rows("&", box_of(calculation.start))
        for theorem, reason in calculation.steps:
            _, op, term = theorem.conclusion
            box = box_of(term)
            rows += _rows(rf"&\quad {COMPARISONS[op]} ", box)
            if not reason:
                continue
            because = self.reason(reason)
            if lines(box, LINE - _INDENT)[-1].width + 0.45 * len(reason) + 3 < LINE - _INDENT:
                rows[-1] += rf" \qquad {because}"
            else:
                rows.append(rf"&\qquad\qquad {because}")
        return self.aligned(rows)

    def table(self, headers: list[str], rows: list[list[str]]) -> str:
        def line(cells: list[str]) -> str:
            return " & ".join(cells) + r" \\"

        spacing = r"[1ex]" if any(r"\frac" in cell for cells in rows for cell in cells) else ""
        return "\n".join([
            rf"\begin{{longtable}}{{l{'r' * (len(headers) - 1)}}}",
            r"\toprule", line(headers), r"\midrule", r"\endhead",
            *(line(cells) + spacing for cells in rows),
            r"\bottomrule", r"\end{longtable}",
        ])  # fmt: skip

    def blocks(self, blocks: Iterable[Block]) -> str:
        """A formula belongs to the paragraph before it, so no empty line comes between them."""
        parts = (("\n\n" if isinstance(b, Note | Table) else "\n") + self.block(b) for b in blocks)
        return "".join(parts).strip()

    def reason(self, text: str) -> str:
        return rf"\text{{\footnotesize ({self.text(text)})}}"

    def aligned(self, rows: list[str]) -> str:
        return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"

    def _display(self, box: Box) -> str:
        return self.aligned(_rows("&", box))


def _rows(lead: str, box: Box) -> list[str]:
    first, *others = lines(box, LINE - _INDENT)
    return [lead + first.tex, *(r"&\qquad\quad {}" + line.tex for line in others)]


def document(title: str, body: str, *, fragment: bool = False) -> str:
    """A whole document, or with `fragment` a file for `\\input`."""
    body = f"\\begingroup\n\\allowdisplaybreaks\n\\emergencystretch=4em\n\n{body}\n\n\\endgroup\n"
    if fragment:
        return f"% Written by icmsym. The preamble needs {PACKAGES}\n{body}"
    return "\n".join([
        "% Written by icmsym.",
        r"\documentclass[11pt]{article}",
        PACKAGES,
        r"\usepackage[margin=3.2cm]{geometry}",
        rf"\title{{{Latex().text(title)}}}", r"\author{}", r"\date{}",
        r"\begin{document}", r"\maketitle", body, r"\end{document}", "",
    ])  # fmt: skip
