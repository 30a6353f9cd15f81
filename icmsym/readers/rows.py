"""Text as rows of cells."""

import csv
import io
import re
from typing import NamedTuple

from icmsym.base.errors import InputError

from .text import unfenced

SPACES = " "
# A comment needs its space: `#` heads a column of ranks, and `#1` or `#N/A` is a cell.
COMMENT = re.compile(r"^ *# (?! *[,;|\t]).*", re.MULTILINE)
_DECLARED = re.compile(r'\A"?sep=."?$', re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"[-=_+|:;,\s]*|##+")


class Row(NamedTuple):
    """`number` is the line of the file on which the row starts."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_rows(text: str, separator: str, source: str = "the table") -> list[Row]:
    """The rows that hold anything, their cells trimmed. Comments and rules are dropped.

    >>> read_rows("name;chips\\n\\nIda; 1,5", ";")
    [Row(number=1, cells=['name', 'chips']), Row(number=3, cells=['Ida', '1,5'])]
    """
    text = COMMENT.sub("", _DECLARED.sub("", unfenced(text)))
    if separator == SPACES:
        rows = [Row(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    else:
        rows = _delimited(text, separator, source)
    return [row for row in rows if not all(map(_RULE.fullmatch, row.cells))]


def _delimited(text: str, separator: str, source: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, start = [], 1
    try:
        for cells in reader:
            if any(cell.count("\n") and separator in cell.partition("\n")[2] for cell in cells):
                raise csv.Error("a quotation mark is not closed")
            rows.append(Row(start, [" ".join(cell.split()) for cell in cells]))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source}, row {start}: {error}") from None
    return rows
