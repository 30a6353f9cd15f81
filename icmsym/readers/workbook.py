"""The rows of an Excel workbook (.xlsx)."""

import io
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, LimitError, quoted

from .column import check_count
from .headings import called
from .sheet import Sheet

MAX_UNPACKED_BYTES = 50_000_000


def workbook_lines(content: bytes, sheet: Sheet) -> dict[int, str]:
    """Of the worksheet that is named for these amounts, or else of the first that has any."""
    from openpyxl import load_workbook

    try:
        if (
            sum(part.file_size for part in ZipFile(io.BytesIO(content)).filelist)
            > MAX_UNPACKED_BYTES
        ):
            raise LimitError(f"{sheet.source} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
        pages = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        named = called(sheet.layout.amounts[:3], [page.title for page in pages])
        for page in [pages[i] for i in named] + pages:
            rows = _rows(page, sheet.source)
            if any(is_amount(cell) for line in rows.values() for cell in line.split("\t")):
                if len(pages) > 1:
                    sheet.notes.append(f"{sheet.source}: read only the sheet {quoted(page.title)}.")
                return rows
    except InputError:
        raise
    except Exception as error:  # A damaged file fails anywhere in the library.
        raise InputError(
            f"{sheet.source} is no .xlsx workbook that can be read ({error}); save it again, "
            "or, from a spreadsheet, as CSV"
        ) from None
    return {}


def _rows(page: Any, source: str) -> dict[int, str]:
    page.reset_dimensions()  # The size that a file states may be wrong.
    rows = {}
    for number, cells in enumerate(page.iter_rows(max_row=2**20), 1):
        if line := "\t".join(map(_text, cells[:100])).rstrip():
            rows[number] = line
            check_count(len(rows) - 100, source)
    return rows


def _text(cell: Any) -> str:
    if type(cell.value) not in (int, float):
        return " ".join(str(cell.value).split()) if cell.value is not None else ""
    # Excel shows 15 digits. A fourth decimal tells 4.125 from 4125.
    digits = Decimal(f"{cell.value:.15g}" if type(cell.value) is float else cell.value)
    if "%" in cell.number_format:
        return f"{digits.scaleb(2):f}%"
    return f"{digits:f}" + "0" * (digits.as_tuple().exponent == -3)
