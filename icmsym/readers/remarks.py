"""Titles above a table and remarks below it. In doubt a row stays, and is refused as faulty."""

import re
from itertools import pairwise

from icmsym.base.amounts import is_amount
from icmsym.base.errors import quoted

from .headings import columns_called, is_summary, says_percent, words_of
from .rows import Row
from .sheet import Sheet

_TITLE_WORD = (
    r"\b(table|chips|chip counts?|stacks|standings|players|payouts?|prizes|structure|event|"
    r"tournament|level|blinds|results|report|export(ed)?|generated|updated|source|note)\b"
)
# `Final table 2024` and `Day 2` end in a number, like a player's row.
_NUMBERED_TITLE = re.compile(rf"({_TITLE_WORD} (\d\d?|20[1-4]\d)|\bday \d|\d (players|left))$")
_DATE = re.compile(r"\b\d{1,4}([-./])\d\d?\1\d{2,4}\b(?<![.]\d{3})")
_WORDS_IN_A_SENTENCE = 5
_MISTYPED_NUMBER = re.compile(r"\b\d[\d,.]{0,20}[oOlI][\doOlI]*\b")


def has_title_word(text: str) -> bool:
    return bool(re.search(_TITLE_WORD, words_of(text)))


def leave_out(row: Row, reason: str, sheet: Sheet) -> None:
    text = quoted(" ".join(row.filled))
    sheet.notes.append(f"{sheet.at(row.number)}: {text} {reason} and was left out.")


def without_titles(rows: list[Row], sheet: Sheet) -> list[Row]:
    """For a table with no header, or with a single heading."""
    for index, (row, following) in enumerate(pairwise(rows)):
        if _is_lone_heading(row, sheet):
            sheet.in_percent = says_percent(row.filled[0])
        elif _is_title(row, set_off=following.number > row.number + 1):
            leave_out(row, "looks like a title", sheet)
        else:
            return rows[index:]
    return rows[-1:]


def without_footers(rows: list[Row], sheet: Sheet) -> list[Row]:
    end = len(rows)
    while end > 1 and len(cells := rows[end - 1].filled) == 1 and _is_prose(cells[0]):
        end -= 1
    for row in rows[end:]:
        if not is_summary(row.filled[0]):
            leave_out(row, "looks like a remark", sheet)
    return rows[:end]


def _is_lone_heading(row: Row, sheet: Sheet) -> bool:
    first, *others = row.filled
    if others or re.search(r"\d", first):
        return False
    return bool(columns_called(sheet.layout.amounts, [first]))


def _is_title(row: Row, set_off: bool) -> bool:
    text = " ".join(row.filled)
    if any(map(is_amount, row.filled)):
        return bool(_NUMBERED_TITLE.search(words_of(text)))
    return _is_prose(text) or (set_off and len(row.filled) == 1 and not re.search(r"\d", text))


def _is_prose(text: str) -> bool:
    return not (is_amount(text) or _MISTYPED_NUMBER.search(text)) and (
        has_title_word(text)
        or bool(_DATE.search(text))
        or len(text.split()) >= _WORDS_IN_A_SENTENCE
    )
