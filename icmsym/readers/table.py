"""The amounts and labels of a table in CSV, TSV or typed text."""

from collections.abc import Sequence

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted

from .column import Entry, check_count
from .headerless import no_amount, read_one_line, read_without_header
from .headings import columns_called, is_summary
from .lists import LOST_GROUP
from .remarks import has_title_word, leave_out, without_footers, without_titles
from .rows import SPACES, Row, find_separator, read_rows
from .sheet import Sheet
from .typed import typed_headings, typed_rows

_MOST_TITLE_ROWS = 100
_MOST_LINES_PER_ENTRY = 11  # A spreadsheet may export its million empty rows.


def read_table(text: str, sheet: Sheet) -> None:
    lines = text.split("\n")
    check_count(len(lines) // _MOST_LINES_PER_ENTRY, sheet.source)
    check_count(sum(1 for line in lines if line.strip(" \t,;")) - _MOST_TITLE_ROWS, sheet.source)
    separator = find_separator(text)
    typed = separator == SPACES
    rows = read_rows(text, separator, sheet.source)
    top = rows[:_MOST_TITLE_ROWS]
    if typed:
        top = [Row(row.number, typed_headings(lines[row.number - 1])) for row in top]
    top = top[: _rows_down_to_header(top, sheet)]
    body = rows[len(top) :]
    if typed:
        body = typed_rows(body, lines, len(top[-1].cells) if top else None)
    body = without_footers(body if top else without_titles(body, sheet), sheet)
    if top:
        _read_with_header(top, body, separator, sheet)
    elif len(body) == 1 and all(map(is_amount, body[0].filled)):
        read_one_line(body[0], lines[body[0].number - 1], sheet)
    else:
        read_without_header(body, separator, sheet)


def _rows_down_to_header(rows: Sequence[Row], sheet: Sheet) -> int:
    """Of the rows that name a known column, the header is the last before the numbers."""
    count = 0
    for index, row in enumerate(rows, 1):
        if any(map(is_amount, row.filled)):
            if count:
                break
        elif len(row.filled) > 1 and _names_columns(row.filled, sheet):
            count = index
    # A last line such as `Uma is out of chips` is no header for the numbers above it.
    has_numbers = any(is_amount(cell) for row in rows for cell in row.filled)
    return 0 if has_numbers and count == len(rows) < _MOST_TITLE_ROWS else count


def _names_columns(cells: Sequence[str], sheet: Sheet) -> bool:
    """A title may hold a heading's word too, as `Chip counts, final table` does."""
    amounts = columns_called(sheet.layout.amounts, cells)
    labels = columns_called([*sheet.layout.labels, "rank|seat|#"], cells)
    others = " ".join(cell for i, cell in enumerate(cells) if i not in amounts + labels)
    return bool(amounts and labels) if has_title_word(others) else bool(amounts or labels)


def _read_with_header(
    top: Sequence[Row], body: Sequence[Row], separator: str, sheet: Sheet
) -> None:
    typed = separator == SPACES
    *titles, (number, headings) = top
    body = [row for row in body if row.cells != headings]
    amount, labels = sheet.choose_columns(headings, [row.cells for row in body], sheet.at(number))
    for row in titles:
        if any(map(is_amount, row.cells[amount : amount + 1])):
            leave_out(row, "is above the header", sheet)
    width = max(i for i, heading in enumerate(headings, 1) if heading)
    for row in body:
        if typed and len(row.cells) != width and is_summary(row.cells[0]):
            leave_out(row, "looks like a summary", sheet)
            continue
        _check_width(row, width, typed, sheet)
        cells = row.cells + [""] * (width - len(row.cells))
        if separator == ",":
            _check_not_cut(cells[amount : amount + 2], sheet.at(row.number))
        label = "-".join(cells[i] for i in labels if i < width and cells[i])
        if labels and not label and not any(map(is_amount, cells)) and not cells[amount]:
            leave_out(row, "looks like a remark", sheet)
        else:
            sheet.add(Entry(sheet.at(row.number), cells[amount], label), cells)


def _check_width(row: Row, width: int, typed: bool, sheet: Sheet) -> None:
    """A cell too many, or a typed one too few, would shift the columns."""
    if typed and not any(map(is_amount, row.cells)):
        raise no_amount(row, sheet)
    if len(row.cells) != width if typed else any(row.cells[width:]):
        advice = "separate the cells with commas" if typed else 'quote cells such as "5,000"'
        raise InputError(
            f"{sheet.at(row.number)} has {len(row.cells)} cells under {width} headings; {advice}"
        )


def _check_not_cut(cells: Sequence[str], where: str) -> None:
    """An unquoted `5,000` fits the header if its second half lands in a spare column."""
    if len(cells) == 2 and LOST_GROUP.match(cells[1]) and is_amount(whole := ",".join(cells)):
        raise InputError(f"{where}: {quoted(whole)} may be one number or two; quote its cell")
