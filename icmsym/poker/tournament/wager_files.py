"""A wager's table as LaTeX and as CSV."""

import csv
import io
import re
import textwrap
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.base.exact import fraction_text
from icmsym.render.latex import Latex, document
from icmsym.render.latex_text import escape
from icmsym.render.number_text import amount_text, column_places, rounded
from icmsym.render.safe_text import printable
from icmsym.render.terminal import Terminal

from .equity_tables import wager_table

if TYPE_CHECKING:
    from .wager import Wager

CSV_DIGITS = 15
# The digits that fit a column, and the characters that fit the column of names.
_WIDEST_NUMBER, _WIDEST_NAME = 15, 12


def wager_latex(bet: "Wager", *, fragment: bool, fractions: bool, digits: int | None = None) -> str:
    """Fractions that are too long for the table follow it, broken into lines."""
    table, below = wager_table(bet, digits, fractions=fractions), []
    terms = (
        term for row in Terminal().cells(table) for cell in row[2:] for term in cell.split("/")
    )
    if fractions and bet.method == "exact" and max(map(len, terms)) > _WIDEST_NUMBER:
        below = [
            f"{{\\raggedright\\noindent {_name(row[0])}, {header.lower()}: {_broken(cell)}\\par}}"
            for row in Terminal().cells(table)
            for header, cell in zip(table.headers[-3:], row[-3:], strict=True)
        ]
        table = wager_table(bet, digits)
    rows = [[_name(name), *map(_number, cells)] for name, *cells in Terminal().cells(table)]
    body = [f"\\noindent {escape(table.title)}", Latex().table(list(table.headers), rows), *below]
    return document("Equity before and after a wager", "\n\n".join(body), fragment=fragment)


def _name(name: str) -> str:
    if len(escape(name)) <= _WIDEST_NAME:
        return escape(name)
    breakable = (r"\-".join(map(escape, textwrap.wrap(word, 3))) for word in name.split())
    return rf"\parbox[t]{{7em}}{{\raggedright {' '.join(breakable)}\strut}}"


def _number(text: str) -> str:
    if max(map(len, text.split("/"))) > _WIDEST_NUMBER + 3:
        return rf"\parbox[t]{{7em}}{{\raggedleft {_broken(text)}\strut}}"
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return "$" + re.sub(r"e(-\d+)", r" \\times 10^{\1}", text) + "$"


def _broken(number: str) -> str:
    pieces = (number[start : start + 10] for start in range(0, len(number), 10))
    return "\\allowbreak%\n".join(pieces).replace("-", "$-$")


def wager_csv(bet: "Wager", digits: int | None = None) -> str:
    columns = {"before": bet.before, "after": bet.after, "change": bet.change}
    headers = ["player", "stack", "chip_change", *columns]
    table = [
        [*map(_inert, bet.names)],
        *([*map(amount_text, c)] for c in (bet.stacks, bet.chip_change)),
    ]
    table += [[_decimal(value, digits) for value in column] for column in columns.values()]
    if bet.method == "exact":
        headers += [f"{header}_exact" for header in columns]
        table += [[fraction_text(Fraction(v)) for v in column] for column in columns.values()]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([headers, *zip(*table, strict=True)])
    return text.getvalue()


def _decimal(value: Fraction | Decimal, digits: int | None) -> str:
    return rounded(value, column_places([value], digits or CSV_DIGITS))


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    name = printable(" ".join(name.split()))
    return "'" + name if name.startswith(tuple("=+-@")) else name
