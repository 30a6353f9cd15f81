"""A stack table or a prize table, in whichever format the file has."""

import re

from icmsym.base.json_text import parse_json

from .doubts import check_players
from .headings import Layout
from .holdem_resources import read_holdem_resources
from .json_table import read_json_table
from .lines import Lines
from .pastes import is_tournament_summary, only_seats, read_tournament_summary
from .sheet import Sheet
from .table import read_table, readings
from .text import decoded, unfenced
from .workbook import workbook_lines

# A name such as `[pro]Ida` does not make a table JSON.
_JSON = re.compile(r'\s*(//.*\n\s*)?(\{\s*["\'}]|\[\s*([-\d"\'{\[\]]|null|NaN))')


def read_sheet(content: bytes, source: str, layout: Layout) -> Sheet:
    """The content decides the format, since standard input has no file name."""
    sheet = Sheet(source, layout)
    if content.startswith(b"PK\x03\x04"):
        sheet = read_table([Lines(workbook_lines(content, sheet), "", sheet)])
    else:
        sheet = _read_text(content, sheet)
    if not sheet.of_prizes:
        check_players(sheet)
    return sheet


def _read_text(content: bytes, sheet: Sheet) -> Sheet:
    text = unfenced(decoded(content, sheet.source))
    if _JSON.match(text):
        document = parse_json(text, sheet.source, lines=True)
        if not read_holdem_resources(document, sheet):
            read_json_table(document, sheet)
    elif is_tournament_summary(text):
        read_tournament_summary(text, sheet)
    else:
        chosen = read_table(readings(only_seats(text, sheet), sheet))
        chosen.notes[:0], sheet = sheet.notes, chosen
    return sheet
