"""Blocks as Markdown with typeset mathematics, for notebooks."""

import re
from collections.abc import Iterable

from .blocks import Block, Environment, Inline, Link, Span
from .formula import Formula
from .latex import Latex
from .medium import Medium
from .safe_text import printable
from .terminal import Terminal


class Markdown(Latex):
    def text(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|$&#~{}]", lambda found: f"&#{ord(found[0])};", printable(text))

    def strong(self, text: str) -> str:
        return f"**{text}**"

    def emphasis(self, text: str) -> str:
        return f"*{text}*"

    def code(self, text: str) -> str:
        return f"<code>{self.text(text)}</code>"

    def link(self, link: Link) -> str:
        return Medium.link(self, link)

    def heading(self, level: int, text: str) -> str:
        return f"{'#' * min(level + 1, 6)} {text}"

    def item(self, depth: int, marker: str, text: str) -> str:
        return Medium.item(self, depth, marker, text) if marker or depth > 1 else f"> {text}"

    def listing(self, text: str) -> str:
        return f"<pre>{self.text(text)}</pre>".replace("\n", "<br>")

    def alert(self, text: str) -> str:
        return f"> \N{WARNING SIGN} **{text}**"

    def raised(self, text: str) -> str:
        return f"<sup>{text}</sup>"

    def footnote(self, number: int, text: str) -> str:
        return Medium.footnote(self, number, text)

    def environment(self, whole: Environment) -> str:
        return Medium.environment(self, whole)

    def block(self, block: Block) -> str:
        return Medium.block(self, block)

    def add_reason(self, rows: list[str], reason: Inline, tag: Inline) -> None:
        rows[-1] += self.tag(tag) if tag else ""
        if reason:
            rows[-1] += rf" \qquad \text{{(}}{self._in_math(reason)}\text{{)}}"

    def remark(self, text: str) -> str:
        return rf"\textit{{{_harmless(text)}}}"

    def tag(self, tag: Inline) -> str:
        return rf" \qquad \text{{({Terminal().inline(tag)})}}"

    def _in_math(self, part: Inline) -> str:
        if isinstance(part, Span):
            return "".join(map(self._in_math, part.parts))
        if isinstance(part, list):
            return r"\text{, }".join(map(self._in_math, part))
        if isinstance(part, Formula):
            return part.box().tex
        return rf"\text{{{_harmless(Terminal().inline(part))}}}"

    def aligned(self, rows: list[str]) -> str:
        return "$$\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}$$"

    def table(self, headers: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
        alignments = [":--" if i < text_columns else "--:" for i in range(len(headers))]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (headers, alignments, *rows))

    def blocks(self, blocks: Iterable[Block]) -> str:
        return Medium.blocks(self, blocks)


def _harmless(text: str) -> str:
    return re.sub(r"[^\w ,.;:()'=+/-]|_", " ", text)
