"""A table in CSV, TSV, typed text or a workbook. Each separator is tried, and one is chosen."""

import re
from collections.abc import Iterable, Iterator

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, LimitError, quoted

from .column import Entry, check_count
from .doubts import check_spaces, check_title
from .forms import bare_cell, typed_line
from .header import MOST_TITLE_ROWS, find_header, read_under
from .headerless import nearest_form, read_rows_in
from .headings import RANK, called
from .lines import Lines
from .lists import split_list
from .places import are_in_order
from .rows import COMMENT, SPACES, read_rows
from .sheet import Sheet

_MOST_LINES_PER_ENTRY = 11  # A spreadsheet may export its million empty rows.
_MOST_TYPED_TEXT = 2000  # In one row. A list of amounts may be longer.
# A number in a typed line, whose commas are its own: `Ann 5,500`, but not `Seat 1,500`.
_GROUPED = re.compile(
    r"(?i)(?<=[ (:;|\t])(?<!player )(?<!seat )(?<!place )[$€£]?(\d{1,3}(,\d{3})+|\d[\d.]*+,\d\d?)\b"
)
_MOST_FOLDED_COLUMNS = 12


def readings(text: str, sheet: Sheet) -> Iterator[Lines]:
    """The table under each separator that it may have, in order of preference."""
    written = text.split("\n")
    check_count(len(written) // _MOST_LINES_PER_ENTRY, sheet.source)
    check_count(sum(bool(line.strip(" \t,;")) for line in written) - MOST_TITLE_ROWS, sheet.source)
    for number, line in enumerate(written, 1):
        if COMMENT.match(line):
            sheet.notes.append(f"{sheet.at(number)}: {quoted(line)} is a comment and was left out.")
    others, grouped = _GROUPED.subn("", text)
    separators = "\t;| ," if re.search(r",\S", text) else "\t;|, "
    if "," not in others or (grouped > 1 and not re.search(r",\S", others)):
        separators = separators.replace(",", "")
    long = (re.sub(r"[\d\s.,;%$€£km]", "", x) for x in written if len(x) > _MOST_TYPED_TEXT)
    may_be_typed = all(len(letters) <= _MOST_TYPED_TEXT for letters in long)
    if not (present := [s for s in separators if (may_be_typed if s == SPACES else s in text)]):
        raise LimitError(f"{sheet.source} has a row past the limit of {_MOST_TYPED_TEXT:,} letters")
    for separator in present:
        lines = {
            n: typed_line(written[n - 1])
            if separator == SPACES
            else "\t".join(map(bare_cell, cells)).rstrip()
            for n, cells in read_rows(text, separator, sheet.source)
        }
        yield Lines(lines, separator, Sheet(sheet.source, sheet.layout))


def read_table(each_way: Iterable[Lines]) -> Sheet:
    tried = []
    for lines in map(_folded_under_header, each_way):
        if header := find_header(lines):
            read_under(*header, lines)
            return _checked(lines)
        tried.append(lines)
    for lines in tried:
        lines.text.update({n: re.sub("\t+", "\t", t).strip() for n, t in lines.text.items()})
        lines.drop_remarks(titles=True)
        if _fold(lines):
            tried = [lines]
            break
    for lines in tried if max(len(lines.text) for lines in tried) == 1 else ():
        if _read_list(lines):
            return lines.sheet
    lines, form = nearest_form(tried)
    read_rows_in(lines, form)
    return _checked(lines)


def _folded_under_header(lines: Lines) -> Lines:
    """A copied web page may have each heading, and then each cell, on a line of its own."""
    layout, numbers, texts = lines.sheet.layout, list(lines.text), list(lines.text.values())
    labels = [*layout.labels, RANK]
    starts = called(["|".join([*labels, layout.amounts[0]])], texts[:_MOST_FOLDED_COLUMNS])
    if not starts or any("\t" in text for text in texts):
        return lines
    first = starts[0]
    for size in range(2, _MOST_FOLDED_COLUMNS + 1):
        headings, cells = texts[first : first + size], texts[first + size :]
        if len(cells) % size or not cells or any(map(lines.amounts_in, headings)):
            continue
        amounts = called(layout.amounts, headings)
        if amounts and called(labels, headings) and all(map(is_amount, cells[amounts[0] :: size])):
            rows = {
                numbers[i]: "\t".join(texts[i : i + size]) for i in range(first, len(texts), size)
            }
            lines.sheet.notes.append(f"{lines.sheet.source}: read every {size} lines as one row.")
            return Lines(dict(zip(numbers, texts[:first], strict=False)) | rows, "", lines.sheet)
    return lines


def _fold(lines: Lines) -> bool:
    """A copied web page has each cell on a line of its own: a place, a name or both, an amount."""
    numbers, texts = list(lines.text), list(lines.text.values())
    for size in () if any("\t" in text for text in texts) else (2, 3):
        *labels, amounts = (texts[i::size] for i in range(size))
        if len(texts) % size or len(amounts) < 2 or not all(map(is_amount, amounts)):
            continue
        ranked = are_in_order(labels[0]) or are_in_order(labels[0][::-1])
        named = not any(map(lines.amounts_in, labels[-1]))
        if ranked + named >= size - 1:
            if not lines.sheet.of_prizes and all(map(str.isdigit, labels[-1])):
                lines.sheet.doubts.append(
                    f"{lines.sheet.at(numbers[0])}: every other row may be a rank or a stack; "
                    "remove the ranks, or give each stack a name"
                )
            lines.sheet.notes.append(f"{lines.sheet.source}: read every {size} lines as one row.")
            lines.text.clear()
            rows = map("\t".join, zip(*labels, amounts, strict=True))
            lines.text.update(zip(numbers[::size], rows, strict=True))
            return True
    return False


def _read_list(lines: Lines) -> bool:
    """A single line of amounts is a list, as on the command line."""
    sheet, (number, line) = lines.sheet, next(iter(lines.text.items()), (0, ""))
    items, where = re.split(r",?\s" if lines.typed else "\t", line), sheet.at(number)
    if not all(map(is_amount, items)):
        return False
    if lines.typed or (lines.separator == "," and not re.search("[, ]", line)):
        line = line if lines.typed else ",".join(items)
        items = split_list(line, where)
    if sheet.of_prizes and len(items) == 2 and items[0] == "1":
        raise InputError(f"{where}: cannot tell what the prize is; write 1st for the place")
    sheet.entries += [Entry(f"{where}, item {n}", item) for n, item in enumerate(items, 1)]
    return True


def _checked(lines: Lines) -> Sheet:
    if lines.typed:
        check_spaces(lines)
    if not lines.sheet.of_prizes:
        check_title(lines.sheet)
    return lines.sheet
