"""A stack table or a prize table, in whichever format the file has."""

import re

from icmsym.base.files import FilePath
from icmsym.base.json_text import parse_json

from .headings import PRIZES, Layout
from .holdem_resources import read_structure, structures_in
from .json_table import read_json_table
from .sheet import Sheet
from .table import read_table
from .text import read_text, source_name

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_sheet(path: FilePath, layout: Layout) -> Sheet:
    """The content decides the format, since standard input has no file name."""
    text, sheet = _CODE_FENCE.sub("", read_text(path)), Sheet(source_name(path), layout)
    if not _looks_like_json(text):
        read_table(text, sheet)
        return sheet
    document = parse_json(text, sheet.source, lines=True)
    if layout is PRIZES and (structures := structures_in(document)):
        read_structure(structures, sheet)
    else:
        read_json_table(document, sheet)
    return sheet


def _looks_like_json(text: str) -> bool:
    """A name such as `[pro]Ida` does not make a table JSON."""
    return bool(re.match(r'\s*(//.*\n\s*)?(\{\s*["\'}]|\[\s*([-\d"\'{\[\]]|null|NaN))', text))
