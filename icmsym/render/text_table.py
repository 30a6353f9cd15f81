"""Tables whose cells are text already, for a result's repr and for a notebook."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .grid import grid
from .safe_text import printable


class TextTable(NamedTuple):
    """The first column names the rows."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]

    @property
    def widths(self) -> list[int]:
        return [max(map(len, column)) for column in zip(self.headers, *self.rows, strict=True)]

    def columns(self, chosen: Sequence[int]) -> "TextTable":
        headers, *rows = ([row[i] for i in chosen] for row in (self.headers, *self.rows))
        return TextTable(self.title, headers, rows)


def plain(tables: Iterable[TextTable]) -> str:
    return printable("\n\n".join(f"{t.title}\n{grid(t.headers, t.rows)}" for t in tables))


def markdown(tables: Iterable[TextTable]) -> str:
    from .blocks import Table
    from .markdown import Markdown

    medium = Markdown()
    parts = (f"{medium.text(t.title)}\n\n{medium.block(Table(t.headers, t.rows))}" for t in tables)
    return printable("\n\n".join(parts))
