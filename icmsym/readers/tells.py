"""A table of showdowns: in each row the hand that was shown, and the tells seen before it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import NamedTuple

from icmsym.base.amounts import is_amount, to_chance
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.files import FilePath

from .column import Entry, read_column
from .rows import Row, read_rows
from .text import read_text, source_name

MAX_SHOWDOWNS = 50_000
MAX_TELLS = 30
MAX_DIGITS = 100
HAND_HEADINGS = ("hand", "cards", "hole cards", "class")
_HEADER_LINES = 200
_TRUTH = {
    **dict.fromkeys(["yes", "y", "true"], "1"),
    **dict.fromkeys(["no", "n", "false"], "0"),
}
_MISSING = ("", "-", "?", "na", "n/a", "#n/a", "nan", "<na>", "null", "none")


class ShownHand(NamedTuple):
    where: str
    text: str


class Showdowns(NamedTuple):
    """`values` has a row for each showdown and a column for each tell."""

    source: str
    tells: tuple[str, ...]
    hands: list[ShownHand]
    values: list[list[Fraction]]


def tell_key(name: object) -> str:
    """`Bet size` and `bet_size` are one tell."""
    return " ".join(re.findall(r"[^\s_-]+", str(name).casefold()))


def tell_value(value: object, what: str) -> Fraction:
    """A number, a percentage, or yes or no."""
    text = str(value).strip().lower()
    if text in _MISSING:
        raise InputError(f"{what} is missing; give it a value")
    return to_chance(_TRUTH.get(text, value), what)


def read_showdowns(path: FilePath, tells: Sequence[str] | None = None) -> Showdowns:
    source = source_name(path)
    header, rows = _table(read_text(path), source)
    hand, chosen = _choose(header, tells, source, len(rows))
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{source}, row {number}: there are more cells than the {len(header)} headings; "
                "put quotes around a cell that holds the separator"
            )

    def column(index: int) -> list[Entry]:
        return [
            Entry(f"{source}, row {n}, {quoted(header[index])}", "".join(cells[index : index + 1]))
            for n, cells in rows
        ]

    hands = [_hand(entry.text, entry.where) for entry in column(hand)]
    return _checked(source, [header[i] for i in chosen], hands, [_read(column(i)) for i in chosen])


def showdowns_from_records(records: object, tells: Sequence[str] | None = None) -> Showdowns:
    source = "the showdowns"
    given = list(islice(records, MAX_SHOWDOWNS + 1)) if isinstance(records, Iterable) else [records]
    rows = [row for row in given if isinstance(row, Mapping)]
    if len(rows) < len(given):
        raise InputError(
            'give a file, or records such as {"hand": "AhKd", "bet": 0.5}; '
            'a pandas table gives them with .to_dict("records")'
        )
    keys = list(dict.fromkeys(key for row in rows for key in row))
    hand, chosen = _choose(list(map(str, keys)), tells, source, len(rows))
    numbered = [(f"showdown {number}", row) for number, row in enumerate(rows, 1)]
    hands = [_hand(str(row.get(keys[hand])), where) for where, row in numbered]
    columns = [
        [
            tell_value(row.get(key), f"{where}: the tell {quoted(str(key))}")
            for where, row in numbered
        ]
        for key in (keys[i] for i in chosen)
    ]
    return _checked(source, [str(keys[i]) for i in chosen], hands, columns)


def _table(text: str, source: str) -> tuple[list[str], list[Row]]:
    """The heading of the hands marks the header, and the separator is the one that sets it off."""
    top = text.split("\n", _HEADER_LINES)[:_HEADER_LINES]
    for separator in "\t;|, ":
        if any(_is_header(line.replace('"', "").split(separator)) for line in top):
            rows = read_rows(text, separator, source)
            for i, header in enumerate(rows):
                if _is_header(header.cells):
                    return header.cells, [r for r in rows[i + 1 :] if _is_showdown(r, header)]
    raise InputError(
        f"{source} has no header; it needs a row of headings, one of them hand and the others "
        "the tells, such as: hand,bet,tanked"
    )


def _is_header(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(tell_key(cell) in HAND_HEADINGS for cell in cells)


def _is_showdown(row: Row, header: Row) -> bool:
    """Neither a repeat of the header nor a row of totals."""
    return row.cells != header.cells and row.cells[0].lower().rstrip("s:") != "total"


def _choose(
    header: list[str], tells: Sequence[str] | None, source: str, rows: int
) -> tuple[int, list[int]]:
    """Which column holds the hands, and which the tells."""
    if not rows:
        raise InputError(f"{source}: there is no showdown to fit; give a row for each")
    keys = list(map(tell_key, header))
    hand = next((keys.index(key) for key in HAND_HEADINGS if key in keys), None)
    if hand is None:
        raise InputError(f'{source}: each needs a "hand", with the cards shown or their class')
    others = [i for i, key in enumerate(keys) if key and key not in HAND_HEADINGS]
    wanted = [header[i] for i in others] if tells is None else tells
    chosen = []
    for name in [wanted] if isinstance(wanted, str) else wanted:
        matches = [i for i in others if keys[i] == tell_key(name)]
        if not matches:
            known = ", ".join(header[i] for i in others[:MAX_TELLS])
            raise InputError(
                f"{source}: the tell {quoted(str(name))} is missing; there are: {known}"
            )
        if len(matches) > 1 or matches[0] in chosen:
            raise InputError(f"{source}: the tell {quoted(str(name))} is there twice; keep one")
        chosen += matches
        if len(chosen) > MAX_TELLS:
            raise LimitError(f"{source}: more than the limit of {MAX_TELLS} tells; choose fewer")
    if keys.count(keys[hand]) > 1:
        raise InputError(f"{source}: two columns are headed {quoted(header[hand])}; keep one")
    if rows > MAX_SHOWDOWNS:
        raise LimitError(f"{source}: more than the limit of {MAX_SHOWDOWNS:,} showdowns")
    return hand, chosen


def _hand(text: str, where: str) -> ShownHand:
    if text.strip().lower() in _MISSING:
        raise InputError(f"{where}: the hand is missing; give it, or leave the showdown out")
    return ShownHand(where, text.strip())


def _read(entries: list[Entry]) -> list[Fraction]:
    entries = [e._replace(text=_TRUTH.get(e.text.lower(), e.text)) for e in entries]
    for where, text, *_ in entries:
        if text.lower() in _MISSING:
            raise InputError(f"{where}: the tell is missing; fill it in, or leave the showdown out")
        if not is_amount(text):
            raise InputError(
                f"{where}: {quoted(text)} is neither a number nor yes or no; "
                "mend it, or name the tells to use and leave this one out"
            )
    values, in_percent = read_column(entries)
    return [value / 100 for value in values] if in_percent else values


def _checked(
    source: str, tells: list[str], hands: list[ShownHand], columns: list[list[Fraction]]
) -> Showdowns:
    for name, column in zip(tells, columns, strict=True):
        unit = 1
        for value in column:
            unit = lcm(unit, value.denominator)
            if max(unit, abs(value.numerator)) > 10**MAX_DIGITS:
                raise LimitError(
                    f"{source}: over a common denominator, the tell {quoted(name)} passes the "
                    f"limit of {MAX_DIGITS} digits; round it"
                )
    values = [[column[i] for column in columns] for i in range(len(hands))]
    return Showdowns(source, tuple(tells), hands, values)
