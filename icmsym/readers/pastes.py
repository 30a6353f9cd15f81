"""What poker sites write: a hand history holds stacks, and a tournament summary holds prizes."""

import re

from icmsym.base.errors import InputError, quoted

from .column import Entry
from .forms import AMOUNT
from .sheet import Sheet

_HAND = re.compile(r"(hand|game) ?(#|id)|is the button|^\*\*| posts ", re.IGNORECASE | re.MULTILINE)
_SEAT = re.compile(r" *seat \d+:", re.IGNORECASE)
_SUMMARY = re.compile(r"\W*summary\W*", re.IGNORECASE)
_WAITING = re.compile(r"[^()]* (will be allowed to play|waits|is waiting)\b\D*", re.IGNORECASE)
_FINISH = re.compile(rf"(\d+): .+\),(?: ({AMOUNT})(?: \([\d.,]+ ?%\))?)?", re.IGNORECASE)


def is_hand_history(text: str) -> bool:
    return bool(_HAND.search(text)) and any(map(_SEAT.match, text.split("\n")))


def only_seats(text: str, sheet: Sheet) -> str:
    """A hand history with all but its opening seat lines emptied; other text as it is."""
    lines, seats, in_summary = text.split("\n"), set[int](), False
    if not is_hand_history(text):
        return text
    has_ended = False
    for number, line in enumerate(lines, 1):
        if not _SEAT.match(line):
            has_ended = has_ended or bool(seats and line.strip())
            # The summary of a hand lists the seats again, with what they won.
            if _HAND.search(line) or _SUMMARY.fullmatch(line):
                in_summary = "summary" in line.casefold()
        elif has_ended and not in_summary:
            raise InputError(f"{sheet.at(number)} belongs to a second hand; keep one hand")
        elif not in_summary and _WAITING.fullmatch(line):
            sheet.leave_out(sheet.at(number), line, "is not dealt in, shows no stack")
        elif not in_summary:
            seats.add(number)
    sheet.notes.append(
        f"{sheet.source}: read the seat lines of a hand history, and left out the rest. They give "
        "the stacks before the hand, at this table only."
    )
    return "\n".join(line * (number in seats) for number, line in enumerate(lines, 1))


def is_tournament_summary(text: str) -> bool:
    return bool(re.search(r"(?i)tournament #\d", text) and re.search(r"(?m)^ *1: .*\),", text))


def read_tournament_summary(text: str, sheet: Sheet) -> None:
    """Lines such as `2: Uma (India), $10.80 (30%)`. Those who won nothing come last."""
    if not sheet.of_prizes:
        raise InputError(f"{sheet.source} is a tournament summary, with prizes but no stacks")
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        where, (label, _, rest) = sheet.at(number), line.partition(": ")
        if label.casefold() == "total prize pool":
            sheet.add(Entry(where, rest.rstrip(" ABCDEFGHIJKLMNOPQRSTUVWXYZ"), label))
        elif label.isdigit():
            if not (found := _FINISH.fullmatch(line)):
                raise InputError(
                    f"{where}: {quoted(line, 80)} gives no prize in money; take the summary "
                    "of a finished tournament, or list the prizes like 1st $50"
                )
            sheet.entries.append(Entry(where, found[2] or "0", found[1]))
    while sheet.entries and sheet.entries[-1].text == "0":
        sheet.entries.pop()
    sheet.notes.append(f"{sheet.source}: read the paid places of a summary, and left out the rest.")
