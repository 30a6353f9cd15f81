"""The rows of an Excel workbook (.xlsx)."""

import io
import re
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, LimitError, quoted

from .column import check_count
from .forms import bare_cell
from .headings import PRIZES, STACKS, called
from .sheet import Sheet

MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = 5_000_000  # With the empty ones before the last of each row.
_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[[^]]*\]')


def workbook_lines(content: bytes, sheet: Sheet) -> dict[int, str]:
    """Of the one visible worksheet that holds these amounts."""
    from openpyxl import load_workbook

    try:
        if (
            sum(part.file_size for part in ZipFile(io.BytesIO(content)).filelist)
            > MAX_UNPACKED_BYTES
        ):
            raise LimitError(f"{sheet.source} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
        pages = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        if not (found := _candidates([p for p in pages if p.sheet_state == "visible"], sheet)):
            return {}
        (page, rows), *others = found
        if others:
            raise InputError(
                f"{sheet.source}: the sheets {quoted(page.title)} and {quoted(others[0][0].title)} "
                f'may each hold the {sheet.noun}s; call only the right one "{sheet.noun.title()}s"'
            )
        _check_all_is_shown(page, rows, sheet)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails anywhere in the library.
        raise InputError(
            f"{sheet.source} is no .xlsx workbook that can be read ({error}); save it again, "
            "or, from a spreadsheet, as CSV"
        ) from None
    if len(pages) > 1:
        sheet.notes.append(f"{sheet.source}: read only the sheet {quoted(page.title)}.")
    return rows


def _candidates(pages: list[Any], sheet: Sheet) -> list[tuple[Any, dict[int, str]]]:
    """Of the sheets with a number, those with a telling name, or else with a telling heading."""
    titles, names = [page.title for page in pages], sheet.layout.amounts[:3]
    foreign = called((STACKS if sheet.of_prizes else PRIZES).amounts[:2], titles)
    rest = [i for i in range(len(pages)) if i not in foreign or len(pages) == 1]
    for indices in (called(names, titles), rest):
        tables = [(pages[i], _rows(pages[i], sheet.source)) for i in indices]
        found = [(page, rows) for page, rows in tables if any(map(is_amount, _cells(rows)))]
        if found:
            return [
                (page, rows) for page, rows in found if called(names, _cells(rows)[:200])
            ] or found
    return []


def _cells(rows: dict[int, str]) -> list[str]:
    return "\t".join(rows.values()).split("\t")


def _rows(page: Any, source: str) -> dict[int, str]:
    page.reset_dimensions()  # The size that a file states may be wrong.
    rows, count = {}, 0
    for number, cells in enumerate(page.iter_rows(max_row=2**20), 1):
        if (count := count + len(cells)) > MAX_CELLS:
            raise LimitError(f"{source} has a sheet past the limit of {MAX_CELLS:,} cells")
        if line := "\t".join(map(_text, cells)).rstrip():
            rows[number] = line
            check_count(len(rows) - 100, source)
    return rows


def _check_all_is_shown(page: Any, rows: dict[int, str], sheet: Sheet) -> None:
    """openpyxl's streaming reader tells neither what is hidden nor which formula lacks a value."""
    columns = {i for line in rows.values() for i, c in enumerate(line.split("\t"), 1) if c}
    number = 0
    with page._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            is_hidden = element.get("hidden") in ("1", "true")
            if tag == "col" and is_hidden:
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                if hidden := [i for i in columns if first <= i <= last]:
                    raise _hidden(f"{sheet.source}, column {min(hidden)}")
            elif tag == "row":
                number = int(element.get("r", number + 1))
                if is_hidden and number in rows:
                    raise _hidden(sheet.at(number))
                if any(map(_lacks_value, element)):
                    raise InputError(
                        f"{sheet.at(number)} has a formula with no saved value; "
                        "open the workbook in a spreadsheet and save it"
                    )
                element.clear()


def _lacks_value(cell: Any) -> bool:
    return cell.find("{*}f") is not None and cell.get("t") != "str" and not cell.findtext("{*}v")


def _hidden(where: str) -> InputError:
    return InputError(f"{where} is hidden, so it may or may not count; show it or delete it")


def _text(cell: Any) -> str:
    if type(cell.value) not in (int, float):
        return bare_cell(" ".join(str(cell.value).split())) if cell.value is not None else ""
    # Excel shows 15 digits. A fourth decimal tells 4.125 from 4125.
    digits = Decimal(f"{cell.value:.15g}" if type(cell.value) is float else cell.value)
    form = cell.number_format.partition(";")[0]
    code = _LITERAL.sub("", form).strip()
    if "%" in code:
        return f"{digits.scaleb(2):f}%"
    # A unit in quotes is only printed. A comma after the digits has divided them for a k or an m.
    unit = re.search(r"(?i)[0#] ?(%|bbs?|k|m)$", re.sub(r'["\\]', "", form))
    return f"{digits:f}" + "0" * (digits.as_tuple().exponent == -3) + (unit[1] if unit else "")
