"""Rows that fit a form, and yet may be something else."""

import re

from icmsym.base.errors import quoted

from .column import Entry, read_column
from .lines import Lines
from .places import place_range
from .sheet import SKIP_IT, Sheet

_POSITION = re.compile(
    r"(?i)(^|\()(btn|bu|button|dealer|co|cut ?off|hj|hijack|lj|lojack|(utg|mp|ep)[ +]?\d?|hero)"
    r"($|\)| \()"
)
_BLINDS = {"sb": "small", "small blind": "small", "bb": "big", "big blind": "big"}
_YEAR = re.compile(r"20(?!00)[0-4]\d")


def check_spaces(lines: Lines) -> None:
    """`Agent 47 500` has 500 or 47,500. If every row is like `4 750`, 4 may be a seat."""
    sheet = lines.sheet
    texts = {sheet.at(number): line for number, line in lines.text.items()}
    spaced = [
        entry
        for entry in sheet.entries
        if re.match(r"\d+ [1-9]\d\d", entry.text)
        and re.search(rf"(^|[^\s:=,)\u2013\u2014-] ){re.escape(entry.text)}", texts[entry.where])
    ]
    if len(spaced) < len(sheet.entries):
        spaced = [entry for entry in spaced if entry.label and not sheet.of_prizes]
    for entry in spaced[:1]:
        sheet.doubts.append(
            f"{entry.where}: {quoted(entry.text)} may be one number or two; write "
            f"{entry.text.replace(' ', '')}, or put a colon before the {sheet.noun}"
        )


def check_players(sheet: Sheet) -> None:
    """Blinds, a title's year or a list of prizes. A row with a rank or a seat is none of these."""
    rows = [entry for entry in sheet.entries if not entry.rank]
    for entry in _blinds(rows):
        sheet.doubt_player(entry, "a blind")
    for entry in rows[:1] if not sheet.has_header else ():
        if entry.label and _YEAR.fullmatch(entry.text):
            sheet.doubts.append(
                f"{entry.where}: {entry.text} may be a stack or a title's year; "
                f"write {entry.text} chips, or {SKIP_IT}"
            )
    if not all(place_range(entry.label) for entry in rows):
        for entry in rows:
            if re.match(r"1(?!\d)", entry.label) and place_range(entry.label):
                sheet.doubt_player(entry, "the first of the prizes")


def _blinds(rows: list[Entry]) -> list[Entry]:
    """Players may go by their positions, and a small blind is never above the big one."""
    found = {_BLINDS[e.label.casefold()]: e for e in rows if e.label.casefold() in _BLINDS}
    if len(found) in (0, len(rows)) or any(_POSITION.search(entry.label) for entry in rows):
        return []
    if len(found) == 2:
        small, big = read_column([found["small"], found["big"]]).values
        if small > big:
            return []
    return [*found.values()]
