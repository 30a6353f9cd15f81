"""Cells in lines that were typed with spaces, where names and numbers hold spaces too."""

import re
from collections.abc import Sequence

from icmsym.base.amounts import is_amount

from .column import check_count
from .places import PLACES
from .rows import Row, are_numbered

_MOST_WORDS_IN_AN_AMOUNT = 9
_LEADING_PLACE = re.compile(rf"(?:{PLACES.pattern})(?=\s+\D{{0,4}}\d|\s+[^\W\d])", re.IGNORECASE)
# A numbered name, a remark in brackets, a gap between columns, or a word.
_WORD = re.compile(r"(?i:player|seat) [0-9]+(?= +(?!0\d\d)\S)|\([^()]*\)|  +|[^ ]+")
_HEADING = re.compile(
    r"(?:chip counts?|stack size|big blinds?|(?:player|screen) name|prize (?:money|amount)|\S+)"
    r"(?: \([^()]*\)| %)?",
    re.IGNORECASE,
)


def typed_headings(line: str) -> list[str]:
    """A line with a number in it is no header, and is cut so that the number shows."""
    words = [word.rstrip(":") for word in line.split()]
    if any(map(is_amount, words)):
        return words
    aligned = re.split(r"\s{2,}|\t", line.strip())
    return aligned if len(aligned) > 1 else _HEADING.findall(line)


def typed_rows(rows: Sequence[Row], lines: Sequence[str], width: int | None) -> list[Row]:
    """Cut each row's line anew, into `width` cells if one of its readings allows."""
    texts = [lines[row.number - 1].replace("\t", "  ").strip() for row in rows]
    numbered = are_numbered([re.sub(r"^(\d+) - (\d+) (?=\D?\d)", r"\1-\2 ", t) for t in texts])
    return [
        Row(row.number, _best(text, numbered, width) or row.cells)
        for row, text in zip(rows, texts, strict=True)
    ]


def _best(line: str, numbered: bool, width: int | None) -> list[str]:
    cells = _cells(line, numbered, grouping=True)
    if width is None or len(cells) == width:
        return cells
    others = re.split(r"\s{2,}", line), _cells(line, numbered, grouping=False)
    return next((other for other in others if len(other) == width), cells)


def _cells(line: str, numbered: bool, grouping: bool) -> list[str]:
    line = re.sub(r"^[-*•] |[,;.]$| each$", "", line)
    line = re.sub(r"(?<=\S)[:=](?=\D?\d)", ": ", re.sub(r"[\u00a0\u202f](?!\d{3})", " ", line))
    line = re.sub(r"(?<=\d)([km%]?)[,;] ", r"\1  ", line, flags=re.IGNORECASE)
    cells = []
    place = _LEADING_PLACE.match(line)
    if place and (numbered or not is_amount(place[0]) or place[0].endswith(".")):
        cells, line = [place[0]], line[place.end() :]
    words = _WORD.findall(line)
    check_count(len(words), "a line")
    name_start = position = 0
    while position < len(words):
        length = _amount_length(words[position : position + _MOST_WORDS_IN_AN_AMOUNT], grouping)
        if length:
            amount = " ".join(words[position : position + length])
            cells += [_name(words[name_start:position]), amount]
            name_start = position + length
        position += length or 1
    return [cell for cell in (*cells, _name(words[name_start:])) if cell]


def _amount_length(words: Sequence[str], grouping: bool) -> int:
    """How many of the first words make an amount, as in `€ 1 500`."""
    for length in range(len(words), 0, -1):
        text = " ".join(words[:length])
        if "  " not in text and (grouping or not re.search(r"\d \d", text)) and is_amount(text):
            return length
    return 0


def _name(words: Sequence[str]) -> str:
    return " ".join(" ".join(words).split()).strip(' :=,"\u2013\u2014').removesuffix("-").strip()
