"""A table with no header: each row is a rank or place if any, a name if any, and one amount."""

import re
from collections.abc import Sequence

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted

from .column import Entry
from .game_rows import describes_game
from .headings import PRIZES, is_summary
from .lists import comma_notes, split_list
from .places import place_range
from .remarks import leave_out
from .rows import SPACES, Row
from .sheet import Sheet

_SEATS_AT_A_TABLE = 10
_MULTIPLIER = re.compile(r"\(?(thousands?|grand|millions?|mil|mill|mio|mm|billions?|bn)\b", re.I)
# Beside a prize: a further place, a number of times, or a sum for all the places of a range.
_CHANGES_A_PRIZE = re.compile(
    r"\d(st|nd|rd|th)\b|\u00d7|\bx ?\d|\d ?x\b|\d (places|players)"
    r"|\b(total|split|shared?|together|between)\b",
    re.IGNORECASE,
)


def read_one_line(row: Row, line: str, sheet: Sheet) -> None:
    """A single line of amounts is a list."""
    where = sheet.at(row.number)
    items = row.filled if '"' in line or "|" in line else split_list(line, where)
    if sheet.layout is PRIZES and len(items) == 2 and items[0] == "1":
        raise _unclear(row, sheet)
    sheet.notes += comma_notes(line.strip(), where)
    for number, item in enumerate(items, 1):
        sheet.add(Entry(f"{where}, item {number}", item))


def read_without_header(rows: Sequence[Row], separator: str, sheet: Sheet) -> None:
    # With no name between them, `1 500` and `1,500` may as well be one stack.
    joins = all(is_amount(separator.join(r.filled)) and len(r.filled[-1]) <= 3 for r in rows)
    for index, row in enumerate(rows, 1):
        place, cells = _split_place(row.filled, max(len(rows), _SEATS_AT_A_TABLE), sheet)
        texts = [cell for cell in cells if not is_amount(cell)]
        amounts = [cell for cell in cells if is_amount(cell)]
        amounts = [cell for cell in amounts if "%" not in cell] or amounts
        name = texts[0] if texts else ""
        if not amounts and not is_summary(name):
            raise no_amount(row, sheet)
        if len(amounts) > 1 and texts and all(map(describes_game, texts)) and not place:
            leave_out(row, "looks like a summary", sheet)
            continue
        if len(amounts) > 1:
            raise _unclear(row, sheet)
        if separator == SPACES and amounts:
            _check_ending(row, texts, sheet)
        if sheet.layout is PRIZES:
            if place or not is_summary(name):
                _check_beside_prize(row, texts if place else texts[1:], sheet)
            name = place or name
        elif place and not name and "prize" in place.casefold():
            name = place
        elif place and not name and (joins or place_range(place) != range(index, index + 1)):
            raise _unclear(row, sheet)
        sheet.add(Entry(sheet.at(row.number), "".join(amounts), name), row.cells)


def _split_place(cells: list[str], highest: int, sheet: Sheet) -> tuple[str, list[str]]:
    first, *rest = cells
    places = place_range(first)
    if places is not None and any(map(is_amount, rest)):
        is_place = sheet.layout is PRIZES and not is_amount(first)
        if is_place or places.start <= highest:
            return first, rest
    return "", cells


def _check_ending(row: Row, texts: Sequence[str], sheet: Sheet) -> None:
    """Words after the amount may change it, as in `7 million`, unless they are the only name."""
    last = row.filled[-1]
    if last in texts and _MULTIPLIER.match(last):
        raise InputError(
            f"{sheet.at(row.number)}: {quoted(last)} follows the {sheet.layout.noun}; "
            "write the amount in full, or like 2.5k or 1.5m"
        )
    if last in texts and not last.startswith("(") and (sheet.layout is PRIZES or len(texts) > 1):
        raise InputError(
            f"{sheet.at(row.number)}: {quoted(last)} follows the {sheet.layout.noun}; "
            "remove it or put it in brackets"
        )


def _check_beside_prize(row: Row, texts: Sequence[str], sheet: Sheet) -> None:
    for text in filter(_CHANGES_A_PRIZE.search, texts):
        raise InputError(
            f"{sheet.at(row.number)}: {quoted(text)} may change what the row pays; "
            "give its places like 3-5, and the prize that each one gets"
        )


def no_amount(row: Row, sheet: Sheet) -> InputError:
    return InputError(
        f"{sheet.at(row.number)}: {quoted(' '.join(row.filled))} has no number for a "
        f'{sheet.layout.noun}; write one like 5000 or 2.5k, or start the row with "# " to skip it'
    )


def _unclear(row: Row, sheet: Sheet) -> InputError:
    return InputError(
        f"{sheet.at(row.number)}: cannot tell what the {sheet.layout.noun} is in "
        f"{quoted(' | '.join(row.filled))}; add a header row such as {sheet.layout.example}"
    )
