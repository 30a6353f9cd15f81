"""Rows that fit a form, and yet may be something else."""

import re

from icmsym.base.errors import InputError, quoted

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


def chips_gone(where: str, remark: str) -> InputError:
    return InputError(
        f"{where}: {quoted(remark)} may mean that these chips are gone; "
        "give the stack alone, or remove the row"
    )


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
    """A row may be a blind or start the prizes, unless it has a rank or a seat."""
    rows = [entry for entry in sheet.entries if not entry.rank]
    for entry in _blinds(rows):
        sheet.doubt_player(entry, "a blind")
    places = [(entry, found.start) for entry in rows if (found := place_range(entry.label))]
    for entry, place in places if len(places) < len(rows) else ():
        if place == 1 and (len(places) > 1 or entry.label[0].isdigit()):
            sheet.doubt_player(entry, "the first of the prizes")


def check_title(sheet: Sheet) -> None:
    for entry in sheet.entries[:1] if not sheet.has_header else ():
        if entry.label and not entry.rank and _YEAR.fullmatch(entry.text):
            sheet.doubts.append(
                f"{entry.where}: {entry.text} may be a stack or a title's year; "
                f"write {entry.text} chips, or {SKIP_IT}"
            )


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
