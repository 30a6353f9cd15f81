"""Blocks as LaTeX: aligned steps with their reasons, tables, and the document around them."""

import re
import textwrap
from collections.abc import Iterable

from icmsym.base.files import HEADER

from .blocks import (
    Block,
    Display,
    Environment,
    Footnote,
    Front,
    Heading,
    Inline,
    Item,
    Link,
    Paragraph,
    Span,
    Step,
    Steps,
    Table,
)
from .boxes import Box, chunks, lines, row
from .formula import COMPARISONS, Formula
from .latex_text import escape, typewritten
from .medium import Medium
from .terminal import Terminal

# In ems: the lines of a plain 11-point article, into which a fragment may go, of our own
# documents, and of those that are set as articles.
NARROW, WIDE, ARTICLE = 32.0, 41.0, 48.0
_INDENT, _SHORT_START = 3.5, 12
_SHORT_TABLE = 25
_SIZES = [("normalsize", 1.0), ("footnotesize", 0.86), ("scriptsize", 0.78)]
_HALF_A_PAGE = 20  # rows of a display
_LINKS = r"\usepackage[colorlinks,linkcolor=blue,bookmarks=false,hyperfootnotes=false]{hyperref}"
_CLOSE = (
    r"\abovedisplayskip=5pt plus 2pt minus 1pt\belowdisplayskip=\abovedisplayskip"
    r"\abovedisplayshortskip=3pt\belowdisplayshortskip=\belowdisplayskip"
    r"\relpenalty=2000\binoppenalty=3000 "
)
_FONTS = r"\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}"
# Defined only once, so that a document can input several fragments.
_STATEMENTS = r"""\providecommand{\icmsymkind}{}
\ifcsname icmsymclaim\endcsname\else
  \theoremstyle{definition}
  \newtheorem*{icmsymclaim}{\icmsymkind}
\fi
"""
PACKAGES = r"\usepackage{amsmath,amsthm,booktabs,longtable,array}"


class Latex(Medium):
    def __init__(self, line: float = NARROW) -> None:
        self._room = line - _INDENT

    def text(self, text: str) -> str:
        return re.sub(r"(^|[ (])''(?=\w)", r"\1``", _breakable(text))

    def emphasis(self, text: str) -> str:
        return rf"\emph{{{text}}}"

    def code(self, text: str) -> str:
        return rf"\texttt{{{typewritten(_breakable(text, 20))}}}"

    def link(self, link: Link) -> str:
        if not link.label:
            return escape(link.text)
        macro = "hypertarget" if link.is_target else "hyperlink"
        return rf"\{macro}{{icmsym-{link.label}}}{{{escape(link.text).replace(' ', '~')}}}"

    def heading(self, level: int, text: str) -> str:
        return rf"\{'sub' * min(max(level - 1, 0), 2)}section*{{{text}}}"

    def item(self, depth: int, marker: str, text: str) -> str:
        sign = r"$\bullet$" if marker == "-" else marker
        return rf"{{\leftskip={2 * min(depth, 6)}em\noindent\llap{{{sign}\ }}{text}\smallskip\par}}"

    def listing(self, text: str) -> str:
        width = int(1.9 * self._room)
        rows = (
            line[i : i + width]
            for line in text.split("\n")
            for i in range(0, len(line) or 1, width)
        )
        body = "\n".join(
            rf"\noindent\mbox{{\quad {escape(row).replace(' ', '~')}}}\par" for row in rows
        )
        return f"{{\\small\\ttfamily\\parskip=0pt\n{typewritten(body)}}}"

    def alert(self, text: str) -> str:
        rule = r"\noindent\rule{\linewidth}{2pt}\par"
        words = rf"\nobreak\noindent\textbf{{{text}}}\par\nobreak"
        return rf"{{\parskip=0pt\medskip{rule}{words}\vskip-1ex{rule}}}\nobreak"

    def raised(self, text: str) -> str:
        return rf"\textsuperscript{{{text}}}"

    def footnote(self, number: int, text: str) -> str:
        return rf"\footnotetext[{number}]{{{text}}}"

    def environment(self, whole: Environment) -> str:
        name, body = self.inline(whole.name), self.blocks(whole.blocks)
        if whole.kind == "abstract":
            size = r"\small\leftskip=3em\rightskip=3em\noindent"
            return rf"{{{size}\textbf{{{name}.}} {body}\par}}\medskip"
        if whole.kind == "proof":
            if isinstance(whole.blocks[-1], Display | Steps):
                body = _with_end_of_proof(body)
            other = "" if name == "Proof" else f"[{name}]"
            return f"\\begin{{proof}}{other}\n{body}\n\\end{{proof}}"
        title = f"[{{{self.inline(whole.title)}}}]" if whole.title else ""
        start = rf"\renewcommand{{\icmsymkind}}{{{name}}}\begin{{icmsymclaim}}{title}"
        return f"{start}\n{body}\n\\end{{icmsymclaim}}"

    def strong(self, text: str) -> str:
        return rf"\textbf{{{text}}}"

    def math(self, formula: Formula) -> str:
        first, *others = (
            piece.tex.strip() for piece in lines(formula.inline_box(), self._room * 0.7)
        )
        return " ".join([f"${first}$", *(f"${{}}{tex}$" for tex in others)])

    def display(self, display: Display) -> str:
        box, step = display.formula.box(), display.compared
        rows = self._compared(box, step.op, step.formula.box()) if step else self._rows("&", box)
        rows[-1] = _punctuated(rows[-1], display.end) + (
            self.tag(display.tag) if display.tag else ""
        )
        return self.aligned([line.replace(r"\text{ and }", r"\;\text{ and }\;") for line in rows])

    def steps(self, chain: Steps) -> str:
        if chain.run_on:
            return self.aligned(self._run_on(chain))
        # Steps with one reason share a line while they fit, and the first shares the start's.
        start = chain.start.box()
        rows, used = self._rows("&", start), lines(start, self._room)[-1].width
        is_open, widest = len(rows) == 1, 0.0
        for step, following in zip(chain.steps, [*chain.steps[1:], None], strict=False):
            box = step.formula.box()
            if is_open and used + 1.4 + box.width <= self._room:
                rows[-1] += f" {COMPARISONS[step.op]} {box.tex}"
                used += 1.4 + box.width
            else:
                rows += self._rows(rf"&\quad {COMPARISONS[step.op]} ", box)
                used = lines(box, self._room)[-1].width + 2.4
            is_open = (
                following is not None
                and (following.reason, step.remark) == (step.reason, "")
                and box.width <= self._room
                and used + 1.4 + following.formula.box().width <= self._room
            )
            rows[-1] += "" if following else chain.end
            reason, tag = "" if is_open else step.reason, "" if following else chain.tag
            self.add_reason(rows, reason, tag)
            rows += (rf"&\qquad\qquad {self.remark(line)}" for line in self._remark_lines(step))
            widest = max(widest, used)
        # After a short start, the signs stand under each other.
        is_narrow = (
            len(rows) > 1 and start.width <= _SHORT_START and start.width + widest <= self._room - 8
        )
        if is_narrow and rows[0].startswith(f"&{start.tex} {COMPARISONS[chain.steps[0].op]}"):
            rows = [
                start.tex + " &" + rows[0].removeprefix(f"&{start.tex} "),
                *(line.replace(r"&\quad ", "&", 1) for line in rows[1:]),
            ]
        return self.aligned(rows)

    def add_reason(self, rows: list[str], reason: Inline, tag: Inline) -> None:
        """At the right margin. TeX lowers it by a line if there is no room."""
        if reason and _width_of_reason(reason) > self._room - 6:
            rows[-1] += self.tag(tag) if tag else ""
            box = rf"\parbox[t]{{{self._room - 3}em}}"
            words = rf"{{\footnotesize\raggedleft ({self.inline(reason)})\strut}}"
            rows.append(rf"&\tag*{{{box}{words}}}")
        elif reason:
            number = rf"\quad ({self.inline(tag)})" if tag else ""
            rows[-1] += rf" \tag*{{{{\footnotesize ({self.inline(reason)})}}{number}}}"
        elif tag:
            rows[-1] += self.tag(tag)

    def _remark_lines(self, step: Step) -> list[str]:
        text = f"Remark, not checked: {step.remark}" if step.remark else ""
        return textwrap.wrap(text, int(1.7 * self._room))

    def wrapped_table(self, table: Table) -> str:
        """If it is too wide, columns share the line by the length of their text."""
        rows = [list(map(self.inline, table.headers)), *self.cells(table)]
        widths = [1.1 + max(map(_width_of_cell, column)) for column in zip(*rows, strict=True)]
        if sum(widths) <= self._room:
            return super().block(table)
        shares = [min(width * _SIZES[1][1], self._room * 0.75) for width in widths]
        # A narrow column keeps its width, since its words may not break.
        narrow = sum(share for share in shares if share < self._room / 3)
        if 0 < narrow < self._room / 2 and sum(shares) > self._room:
            scale = (self._room - narrow) / (sum(shares) - narrow)
            shares = [share if share < self._room / 3 else share * scale for share in shares]
        columns = "".join(
            rf">{{\raggedright\arraybackslash}}p{{\dimexpr{share / sum(shares) - 0.001:.3f}"
            r"\linewidth-2\tabcolsep}"
            for share in shares
        )
        head, *body = (" & ".join(cells) + r" \\" for cells in rows)
        return "\n".join([
            rf"{{\footnotesize\begin{{longtable}}{{{columns}}}", r"\toprule", head,
            r"\midrule\endhead", *body, r"\bottomrule", r"\end{longtable}}",
        ])  # fmt: skip

    def block(self, block: Block) -> str:
        if isinstance(block, Table) and block.wraps:
            return self.wrapped_table(block)
        if isinstance(block, Heading) and block.number:
            numbered = rf"{self.link(block.number)}\quad {self.inline(block.text)}"
            return self.heading(block.level, numbered)
        return super().block(block)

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
        """A formula belongs to the paragraph around it, and formulas in a row share a display."""
        text, goes_on, is_in_a_list = "", False, False
        for block in blocks:
            is_formula = isinstance(block, Display | Steps)
            is_joined = is_formula or isinstance(block, Footnote)
            is_joined |= goes_on and isinstance(block, Paragraph)
            text += "\n" if is_joined else "\n\n"
            text += r"\noindent " if is_in_a_list and isinstance(block, Paragraph) else ""
            text += self.block(block)
            goes_on, is_in_a_list = is_formula, isinstance(block, Item)
        return text.strip().replace("\n\\end{align*}\n\\begin{align*}", r" \\[1ex]")

    def remark(self, text: str) -> str:
        return rf"\text{{\footnotesize\slshape {escape(text)}}}"

    def tag(self, tag: Inline) -> str:
        return rf" \tag*{{({self.inline(tag)})}}"

    def aligned(self, rows: list[str]) -> str:
        """A page breaks only inside a long chain, and there after a step."""
        text = rows[0]
        for n, line in enumerate(rows[1:]):
            is_step = line.startswith(r"&\quad ") and r"&\quad " in text
            may_break = len(rows) > _HALF_A_PAGE and (
                is_step or n % _HALF_A_PAGE == _HALF_A_PAGE - 1
            )
            text += (" \\\\\n" if may_break else " \\\\*\n") + line
        return f"\\begin{{align*}}\n{text}\n\\end{{align*}}"

    def _run_on(self, chain: Steps) -> list[str]:
        start = chain.start.box()
        signed = (
            Box(f" {COMPARISONS[op]} ", 1.4) + formula.box() for op, formula, *_ in chain.steps
        )
        first, *others = lines(row([start, *signed]), self._room)
        return [f"&{first.tex}", *(rf"&\qquad {{}}{line.tex}" for line in others)]

    def _compared(self, left: Box, op: str, right: Box) -> list[str]:
        if left.width + right.width <= self._room:  # The sign fits where a later row is indented.
            return [f"&{left.tex} {COMPARISONS[op]} {right.tex}"]
        return self._rows("&", left) + self._rows(rf"&\quad {COMPARISONS[op]} ", right)

    def _rows(self, lead: str, box: Box) -> list[str]:
        first, *others = lines(box, self._room)
        return [lead + first.tex, *(r"&\qquad\quad {}" + line.tex for line in others)]


def _punctuated(line: str, end: str) -> str:
    """After a list of cases the stop would float between their rows."""
    before, opening, cases = line.partition(r"\begin{cases}")
    closing = r" \end{cases}"
    if not (end and cases.endswith(closing)) or r"\begin" in cases:
        return line + end
    rows = re.sub(r" \\\\ (?=[^&]*&)", r", \\\\ ", cases) if r"\substack" not in cases else cases
    return before + opening + rows.removesuffix(closing) + end + closing


def _with_end_of_proof(body: str) -> str:
    """A row has only one tag, so the sign joins a reason that stands there."""
    end = "\n\\end{align*}"
    rows = body.removesuffix(end)
    if r"\tag*" not in rows.rpartition("\n")[2]:
        return rf"{rows} \qedhere{end}"
    return rf"{rows[:-1]}\quad\qedsymbol}}{end}\let\qed\relax"


def _breakable(text: str, longest: int = 30) -> str:
    """A long word, such as an address, may break anywhere."""
    parts = re.split(rf"(\S{{{longest},}})", text)
    return "".join(
        r"\allowbreak{}".join(map(escape, chunks(part, 5))) if i % 2 else escape(part)
        for i, part in enumerate(parts)
    )


def _width_of_reason(reason: Inline) -> float:
    if isinstance(reason, Span):
        return sum(map(_width_of_reason, reason.parts))
    if isinstance(reason, list):
        return sum(map(_width_of_reason, reason))
    if isinstance(reason, Formula):
        return 0.86 * reason.box().width
    return 0.43 * len(Terminal().inline(reason)) + 0.3


def _width_of_cell(tex: str) -> float:
    """A fraction is as wide as its longer part."""
    stacked = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", lambda f: max(f.groups(), key=len), tex)
    glyphs = re.sub(r"\{icmsym-[^}]*\}|\\[a-zA-Z]+|\\,|[${}^_]", "", stacked)
    return 0.52 * len(glyphs) - 0.25 * glyphs.count(" ")


def document(title: "Inline | Front", body: str, *, fragment: bool = False) -> str:
    """A whole document, or with `fragment` a file for `\\input`.

    With a `Front` it is set as an article, and more closely.
    """
    body = _STATEMENTS + body if "{icmsymclaim}" in body else body
    if fragment and r"\hyper" in body:  # The author's preamble may have no hyperref.
        body = "\\providecommand{\\hyperlink}[2]{#2}\\providecommand{\\hypertarget}[2]{#2}\n" + body
    if fragment and r"\mathbb" in body:
        body = "\\providecommand{\\mathbb}{\\mathbf}\n" + body
    body = f"\\begingroup\n\\allowdisplaybreaks\n\\emergencystretch=20em\n\n{body}\n\n\\endgroup\n"
    if fragment:
        return f"{HEADER} The preamble needs {PACKAGES}\n{body}"
    is_article = isinstance(title, Front)
    front = title if isinstance(title, Front) else Front(title)
    inline = Latex().inline
    authors = (rf"\parbox[t]{{15em}}{{\centering {inline(name)}}}" for name in front.authors)
    head = "\n".join([
        rf"\title{{{inline(front.title)}}}", r"\author{" + r" \and ".join(authors) + "}",
        rf"\date{{{inline(front.date)}}}",
    ])  # fmt: skip
    return "\n".join([
        HEADER,
        rf"\documentclass[{10 if is_article else 11}pt,fleqn]{{article}}",
        PACKAGES,
        _FONTS,
        rf"\usepackage[margin={2.3 if is_article else 2.9}cm]{{geometry}}",
        *([] if is_article else [r"\usepackage{parskip}"]),
        *([r"\usepackage{amssymb}"] if r"\mathbb" in head + body else []),
        *([_LINKS] if r"\hyper" in head + body else []),
        r"\setlength{\mathindent}{1em}",
        head, r"\begin{document}", r"\maketitle", *([_CLOSE] if is_article else []),
        *([r"\vspace{-4em}"] if is_article and not (front.authors or front.date) else []),
        body, r"\end{document}", "",
    ])  # fmt: skip
