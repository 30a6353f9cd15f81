"""Blocks as Markdown with typeset mathematics, for notebooks."""

import re
from collections.abc import Iterable

from .blocks import Block
from .latex import Latex
from .medium import Medium
from .safe_text import printable


class Markdown(Latex):
    def text(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|$&#~{}]", lambda found: f"&#{ord(found[0])};", printable(text))

    def strong(self, text: str) -> str:
        return f"**{text}**"

    def reason(self, text: str) -> str:
        words = re.sub(r"[^\w ,.;:()'=+/-]|_", " ", text)
        return rf"\text{{({words})}}"

    def aligned(self, rows: list[str]) -> str:
        return "$$\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}$$"

    def table(self, headers: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
        alignments = [":--" if i < text_columns else "--:" for i in range(len(headers))]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (headers, alignments, *rows))

    def blocks(self, blocks: Iterable[Block]) -> str:
        return Medium.blocks(self, blocks)
