"""Tables as CSV, in which users' text stays text."""

import csv
import io
from collections.abc import Iterable

from .safe_text import printable


def csv_text(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows(rows)
    return text.getvalue()


def inert(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    name = printable(" ".join(name.split()))
    return "'" + name if name.startswith(tuple("=+-@")) else name
