"""A table with one record a row, under headings that are known beforehand."""

import re
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted

from .column import Entry
from .rows import Row, read_rows

_HEADER_LINES = 200


def label_key(text: str) -> str:
    """Letter case makes no difference, nor whether an accent is stored apart from its letter."""
    return normalize("NFKC", text).casefold()


def heading_key(name: object) -> str:
    """`Bet size` and `bet_size` are one heading."""
    return " ".join(re.findall(r"[^\s_-]+", label_key(str(name))))


class Records(NamedTuple):
    source: str
    header: Row
    rows: list[Row]

    def column(self, index: int) -> list[Entry]:
        heading = quoted(self.header.cells[index])
        return [
            Entry(f"{self.source}, row {number}, {heading}", "".join(cells[index : index + 1]))
            for number, cells in self.rows
        ]


def find_records(text: str, source: str, is_header: Callable[[set[str]], bool]) -> Records | None:
    """`is_header` is given the keys of a row's cells. The separator is the one that pleases it."""

    def heads(cells: list[str]) -> bool:
        return sum(map(bool, cells)) > 1 and is_header(set(map(heading_key, cells)))

    top = text.split("\n", _HEADER_LINES)[:_HEADER_LINES]
    for separator in "\t;|, ":
        if any(heads(line.replace('"', "").split(separator)) for line in top):
            rows = read_rows(text, separator, source)
            for i, header in enumerate(rows):
                if heads(header.cells):
                    _check_titles(rows[:i], header, source)
                    below = [row for row in rows[i + 1 :] if _is_record(row, header)]
                    return _checked(Records(source, header, below))
    return None


def _check_titles(rows: list[Row], header: Row, source: str) -> None:
    """Sorting a sheet moves its header down among the records."""
    for row in rows:
        if len(row.filled) == len(header.filled) > 2 and is_amount(row.filled[-1]):
            raise InputError(
                f"{source}, row {row.number} is above the header, but looks like a record; "
                'move it below, or start it with "# "'
            )


def _is_record(row: Row, header: Row) -> bool:
    """Neither a repeat of the header nor a row of totals. A player may be called Total."""
    is_named = heading_key(header.cells[0]) in ("name", "player")
    is_total = row.cells[0].lower().rstrip("s:") == "total"
    is_player = is_named and len(row.filled) >= len(header.filled)
    return row.cells != header.cells and (is_player or not is_total)


def _checked(records: Records) -> Records:
    width = len(records.header.cells)
    for number, cells in records.rows:
        if any(cells[width:]):
            raise InputError(
                f"{records.source}, row {number}: there are more cells than the {width} headings; "
                "put quotes around a cell that holds the separator"
            )
    return records
