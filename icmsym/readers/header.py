"""A table with a header: every row has one cell for each heading."""

import re
from collections.abc import Sequence

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted

from .column import Entry
from .doubts import chips_gone
from .forms import bare_cell, pattern_under, typed_name
from .headings import RANK, TITLE_WORD, amount_column, called, is_summary
from .lines import Lines
from .lists import LOST_GROUP
from .places import place_range
from .sheet import SKIP_IT

MOST_TITLE_ROWS, _MOST_TYPED_WORDS = 100, 24
_OUT = "bust", "busted", "out", "eliminated"
_TYPED_HEADING = re.compile(
    r"(?:chip counts?|stack size|big blinds?|(?:player|screen) name|prize (?:money|amount)|"
    r"per player|[^\s:=\u2013-][^\s:]*)(?: \([^()]*\)| %)?",
    re.IGNORECASE,
)


def find_header(lines: Lines) -> tuple[int, list[str]] | None:
    """Of the rows that name a known column, the last before the numbers."""
    found = None
    for number, line in list(lines.text.items())[:MOST_TITLE_ROWS]:
        is_spaced = lines.typed and "\t" not in line
        cells = _TYPED_HEADING.findall(line) if is_spaced else line.split("\t")
        if lines.amounts_in(re.sub(r"\(\W*000\w*\)", "", line)) or re.match(r"(?i)seat \d", line):
            if found:
                return found
        elif _names_columns(cells, lines) and not (lines.typed and re.search("[,;|]", line)):
            found = number, cells
    return found if len(lines.text) == 1 else None


def _names_columns(cells: list[str], lines: Lines) -> bool:
    """A title may hold a heading's word too, as `Chip counts, final table` does."""
    layout, cells = lines.sheet.layout, [cell for cell in cells if re.match(r"\D", cell)]
    amounts, labels = called(layout.amounts, cells), called([*layout.labels, RANK], cells)
    others = " ".join(cell for i, cell in enumerate(cells) if i not in amounts + labels)
    is_title = not (amounts and labels) and re.search(TITLE_WORD, others, re.IGNORECASE)
    return len(cells) > 1 and bool(amounts or labels) and not is_title


def read_under(header: int, headings: list[str], lines: Lines) -> None:
    sheet, text, repeated = lines.sheet, lines.text, lines.text[header]
    sheet.has_header, column = True, amount_column(sheet.layout, headings, sheet.at(header))
    for number, line in list(text.items()):
        if number < header:
            _leave_out_above(number, headings, column or 0, lines)
        if number < header or line == repeated:
            del text[number]
    lines.drop_remarks(titles=False, column=column)
    if lines.typed and all(" - " in line for line in text.values()):
        text.update({number: line.replace(" - ", "\t") for number, line in text.items()})
    # Someone who types tabs to line up the columns uses more or fewer from row to row.
    filled = (len(re.findall("[^\t]+", line)) for line in [repeated, *text.values()])
    gap = "\t+" if lines.separator == "\t" and headings[0] and len(set(filled)) == 1 else "\t"
    headings = re.split(gap, "\t".join(headings))
    rows = {number: _cells(re.split(gap, text[number]), headings, lines, number) for number in text}
    amount, labels = sheet.choose_columns(headings, list(rows.values()), sheet.at(header))
    ranks = [] if sheet.of_prizes else called([RANK], headings)
    for number, cells in rows.items():
        label = "-".join(cells[i] for i in labels if cells[i])
        rank = " ".join(cells[i] for i in ranks if place_range(cells[i]))
        entry = Entry(sheet.at(number), cells[amount], label, rank=rank)
        _check(entry, "".join(cells[amount + 1 : amount + 2]), lines.separator)
        if not sheet.of_prizes and entry.text.casefold() in _OUT:
            sheet.notes.append(f"{entry.where}: {quoted(entry.text)} was read as 0 chips.")
            entry = entry._replace(text="0")
        elif not sheet.of_prizes and re.search("[1-9]", entry.text):
            for cell in (
                c for i, c in enumerate(cells) if c.casefold() in _OUT and i not in labels
            ):
                raise chips_gone(entry.where, cell)
        if labels and not (entry.label or entry.text or any(map(is_amount, cells))):
            sheet.leave_out(entry.where, text[number], "looks like a remark")
        elif rank:
            sheet.entries.append(entry)
        else:
            sheet.add(entry._replace(label=cells[0]) if is_summary(cells[0]) else entry)


def _leave_out_above(number: int, headings: Sequence[str], column: int, lines: Lines) -> None:
    """Sorting a sheet moves its header down among the rows."""
    line, where = lines.text[number], lines.sheet.at(number)
    cell = line if lines.typed else "".join(line.split("\t")[column:][:1])
    fits = lines.amounts_in(cell) and (not lines.typed or pattern_under(headings).fullmatch(line))
    if fits and not (is_summary(line) or re.search(rf"{TITLE_WORD}|^day\b", line, re.IGNORECASE)):
        raise InputError(
            f"{where}: {quoted(' '.join(line.split()))} is above the header, but may hold a "
            f"{lines.sheet.noun}; move it below, or {SKIP_IT}"
        )
    lines.sheet.leave_out(where, line, "is above the header")


def _cells(cells: list[str], headings: Sequence[str], lines: Lines, number: int) -> list[str]:
    """A cell too many, or a typed one too few, would shift the columns."""
    width = len(headings)
    where = lines.sheet.at(number)
    if not lines.typed:
        if len(cells) > width:
            advice = 'quote cells such as "5,000"'
            raise InputError(f"{where} has {len(cells)} cells under {width} headings; {advice}")
        return cells + [""] * (width - len(cells))
    if len(cells) != width:
        is_short = max(width, len((line := "\t".join(cells)).split())) <= _MOST_TYPED_WORDS
        found = is_short and pattern_under(headings).fullmatch(line)
        if not found:
            advice = "fill each column, with two spaces between them"
            raise InputError(f"{where} does not fit the {width} headings; {advice}")
        cells = [*found.groupdict().values()]
    return [bare_cell(typed_name(cell)) for cell in cells]


def _check(entry: Entry, next_cell: str, separator: str) -> None:
    # An unquoted `5,000` fits the header if its second half lands in a spare column.
    whole = f"{entry.text},{next_cell}"
    if separator == "," and LOST_GROUP.match(next_cell) and is_amount(whole):
        raise InputError(f"{entry.where}: {quoted(whole)} may be one number or two; quote its cell")
