"""A stack table or a prize table, in whichever format the file has."""

import re

from icmsym.base.files import FilePath

from .headings import PRIZES, Layout
from .holdem_resources import read_structure, structures_in
from .json_table import read_json_table
from .json_text import looks_like_json, parse_json
from .sheet import Sheet
from .table import read_table
from .text import read_text, source_name

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_sheet(path: FilePath, layout: Layout) -> Sheet:
    """The content decides the format, since standard input has no file name."""
    text, sheet = _CODE_FENCE.sub("", read_text(path)), Sheet(source_name(path), layout)
    if not looks_like_json(text):
        read_table(text, sheet)
        return sheet
    document = parse_json(text, sheet.source)
    if layout is PRIZES and (structures := structures_in(document)):
        read_structure(structures, sheet)
    else:
        read_json_table(document, sheet)
    return sheet
