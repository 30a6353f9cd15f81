"""Tables of players in LaTeX, whatever the length of their names and numbers."""

import re
import textwrap

from icmsym.render.blocks import Table
from icmsym.render.latex import Latex
from icmsym.render.latex_text import escape

# The digits that fit a column, and the characters that fit the column of names.
WIDEST_NUMBER, _WIDEST_NAME = 15, 12
# The characters that fit beside the names, and the lines of a table that cannot break.
_WIDEST_ROW, _MOST_LINES = 56, 25


def fitted_tables(table: Table) -> str:
    """A table of texts, as several if it is too wide or too tall for a page."""
    rows = [[" ".join(str(cell).split()) for cell in row] for row in table.rows]
    groups: list[list[int]] = []
    used = _WIDEST_ROW
    for n, (header, *cells) in enumerate(zip(table.headers, *rows, strict=True)):
        terms = (term for text in (header[:_WIDEST_NAME], *cells) for term in text.split("/"))
        width = min(max(map(len, terms)), WIDEST_NUMBER + 3) + 2
        if n and used + width > _WIDEST_ROW:
            groups.append([])
            used = 0
        if n:
            groups[-1].append(n)
            used += width
    longest = max(len(cell) for row in rows for cell in row)
    count = len(rows) if longest <= WIDEST_NUMBER + 3 else max(_MOST_LINES * 10 // longest, 1)
    parts = (
        Latex().table(
            [name_cell(str(table.headers[n])) for n in (0, *group)],
            [[name_cell(row[0]), *(_cell(row[n]) for n in group)] for row in rows[at : at + count]],
        )
        for group in groups
        for at in range(0, len(rows), count)
    )
    return "\n\n".join([f"\\noindent {escape(table.title)}", *parts])


def _cell(text: str) -> str:
    if re.fullmatch(r"[-+]?[0-9]+(?:[./][0-9]+)?(?:e-[0-9]+)?", text):
        return number_cell(text)
    return escape(text) if len(text) <= WIDEST_NUMBER + 3 else name_cell(text)


def name_cell(name: str) -> str:
    if len(escape(name)) <= _WIDEST_NAME:
        return escape(name)
    breakable = (r"\-".join(map(escape, textwrap.wrap(word, 3))) for word in name.split())
    return rf"\parbox[t]{{7em}}{{\raggedright {' '.join(breakable)}\strut}}"


def number_cell(text: str) -> str:
    if max(map(len, text.split("/"))) > WIDEST_NUMBER + 3:
        return rf"\parbox[t]{{7em}}{{\raggedleft {broken(text)}\strut}}"
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return "$" + re.sub(r"e(-\d+)", r" \\times 10^{\1}", text) + "$"


def broken(number: str) -> str:
    pieces = (number[start : start + 10] for start in range(0, len(number), 10))
    return "\\allowbreak%\n".join(pieces).replace("-", "$-$")
