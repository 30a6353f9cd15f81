"""Text as rows of cells, whatever separates them."""

import csv
import io
import re
from itertools import dropwhile, islice
from typing import NamedTuple

from icmsym.base.amounts import CURRENCY, is_amount
from icmsym.base.errors import InputError

from .lists import LOST_GROUP
from .places import place_range

SPACES = " "
_SAMPLE_LINES = 200
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_RULE = re.compile(r"[-=_+|:;,\s]*|##+")
# A number at the end of a typed line, whose commas are its own: `Ann 5,500`, but not `Seat 1,500`.
_COMMA_NUMBER = re.compile(
    rf"(?<![^\s:=/])(?<!player )(?<!seat )(?<!place )(?<!, )-?(?:{CURRENCY})?"
    r"(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\d[\d.]*,\d\d?)(?![\d,])",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """`number` is the line of the file on which the row starts."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_rows(text: str, separator: str | None = None, source: str = "the table") -> list[Row]:
    """The rows that hold anything, their cells trimmed. Comments (`# ...`) and rules are dropped.

    >>> read_rows("name;chips\\n\\nIda; 1,5")
    [Row(number=1, cells=['name', 'chips']), Row(number=3, cells=['Ida', '1,5'])]
    """
    separator = separator or find_separator(text)
    text = _DECLARED.sub("\n", text, count=1) if _DECLARED.match(text) else text
    if separator == SPACES:
        rows = [Row(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    else:
        rows = _delimited(text, separator, source)
    return [row for row in rows if _holds_data(row.cells, separator)]


def _holds_data(cells: list[str], separator: str) -> bool:
    """A comment needs its space: `#` heads a column of ranks, and `#1` or `#N/A` is a cell."""
    return not (separator.join(cells).startswith("# ") or all(map(_RULE.fullmatch, cells)))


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


def find_separator(text: str) -> str:
    """The separator that sets off a number in the most lines, or `SPACES` for typed text.

    `csv.Sniffer` will not do: it splits `Ann 5,500` at the comma, and title rows mislead it.
    """
    if declared := _DECLARED.match(text):
        return declared[1]
    filled = (line.strip(" ")[:1000] for line in text.split("\n") if line[:2] not in ("", "# "))
    lines = list(islice(filled, _SAMPLE_LINES))
    scores = {separator: _score(lines, separator) for separator in "\t;|"}
    commas_separate = _has_bare_comma(lines) or are_numbered(lines, ",")
    scores[","] = _score(lines if commas_separate else _without_numbers(lines), ",")
    best = max(scores, key=scores.__getitem__)
    with_amounts, with_cells = scores[best]
    if with_amounts:
        return SPACES if best == "\t" and _tabs_only_align(lines) else best
    typed = any(is_amount(word) for line in lines for word in line.split())
    return best if with_cells and not typed else SPACES


def are_numbered(lines: list[str], separator: str | None = None) -> bool:
    """Whether `1 500` and `2 300` are places with their prizes, and not 1500 and 2300."""
    rows = [line.split(separator) for line in lines if re.match(r"\s*[0-9]", line)]
    expected = 1
    for first, *rest in rows:
        places = place_range(first)
        if not places or places.start != expected or not rest or LOST_GROUP.match(rest[0]):
            return False
        expected = places.stop
    return len(rows) > 1


def _tabs_only_align(lines: list[str]) -> bool:
    """Someone who types tabs to line up the numbers uses more or fewer from row to row."""
    table = dropwhile(lambda line: "\t" not in line, lines)
    ending_in_amounts = (line for line in table if any(map(is_amount, line.split()[-1:])))
    return len({line.rstrip().count("\t") for line in ending_in_amounts}) > 1


def _score(lines: list[str], separator: str) -> tuple[int, int]:
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    split = [cells for cells in rows if len(cells) > 1]
    return sum(any(map(is_amount, cells)) for cells in split), len(split)


def _has_bare_comma(lines: list[str]) -> bool:
    """Whether some comma belongs neither to a number nor to a sentence."""
    others = any(separator in line for line in lines for separator in "\t;|")
    return not others and any(re.search(r",\S", line) for line in _without_numbers(lines))


def _without_numbers(lines: list[str]) -> list[str]:
    return [_COMMA_NUMBER.sub("0", line) for line in lines]
