"""A table of showdowns: in each row the hand that was shown, and the tells seen before it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import NamedTuple

from icmsym.base.amounts import PERCENT, is_amount, to_chance
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.files import FilePath

from .column import Entry, read_column
from .records import find_records, heading_key
from .text import read_text, source_name

MAX_SHOWDOWNS = 50_000
MAX_TELLS = 30
MAX_DIGITS = 100
HAND_HEADINGS = ("hand", "cards", "hole cards", "class")
# In a table with a board, these say which hand it was or how it ended, and are no tells by default.
_NOT_TELLS = (
    *("board", "source", "session", "hand number", "player", "opponent cards", "opponents"),
    *("response", "showdown", "bluff"),
)
_REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
_TRUTH = {
    **dict.fromkeys(["yes", "y", "true"], "1"),
    **dict.fromkeys(["no", "n", "false"], "0"),
}
_MISSING = ("", "-", "?", "na", "n/a", "#n/a", "nan", "<na>", "null", "none")


class ShownHand(NamedTuple):
    """`board` is empty where the table has none."""

    where: str
    text: str
    board: str


class Showdowns(NamedTuple):
    """`values` has a row for each showdown and a column for each tell."""

    source: str
    tells: tuple[str, ...]
    hands: list[ShownHand]
    values: list[list[Fraction]]


def tell_value(value: object, what: str) -> Fraction:
    """A number, a percentage, or yes or no."""
    text = str(value).strip().lower()
    if text in _MISSING:
        raise InputError(f"{what} is missing; give it a value")
    return to_chance(_TRUTH.get(text, value), what)


def read_showdowns(path: FilePath, tells: Sequence[str] | None = None) -> Showdowns:
    source = source_name(path)
    table = find_records(read_text(path), source, lambda keys: not keys.isdisjoint(HAND_HEADINGS))
    if table is None:
        raise InputError(
            f"{source} has no header; it needs a row of headings, one of them hand and the others "
            "the tells, such as: hand,bet,tanked"
        )
    header, rows = table.header.cells, len(table.rows)
    board, boards = _boards(header, rows, lambda i: [entry.text for entry in table.column(i)])
    hand, chosen = _choose(header, tells, source, rows, board)
    hands = [_hand(e.text, e.where, b) for e, b in zip(table.column(hand), boards, strict=True)]
    columns = [_read(table.column(i)) for i in chosen]
    return _checked(source, [header[i] for i in chosen], hands, columns)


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
    header = list(map(str, keys))
    board, boards = _boards(header, len(rows), lambda i: [str(r.get(keys[i], "")) for r in rows])
    hand, chosen = _choose(header, tells, source, len(rows), board)
    numbered = [(f"showdown {number}", row) for number, row in enumerate(rows, 1)]
    hands = [
        _hand(str(row.get(keys[hand])), where, cards)
        for (where, row), cards in zip(numbered, boards, strict=True)
    ]
    columns = [
        [
            tell_value(row.get(key), f"{where}: the tell {quoted(str(key))}")
            for where, row in numbered
        ]
        for key in (keys[i] for i in chosen)
    ]
    return _checked(source, [str(keys[i]) for i in chosen], hands, columns)


def _boards(
    header: list[str], rows: int, cells_under: Callable[[int], list[str]]
) -> tuple[bool, list[str]]:
    """Whether there is a board, and each row's. A column of numbers by that name is a tell."""
    keys = list(map(heading_key, header))
    cells = cells_under(keys.index("board")) if "board" in keys else []
    if all(is_amount(_TRUTH.get(cell.strip().lower(), cell)) for cell in cells):
        return False, [""] * rows
    return True, cells


def _choose(
    header: list[str], tells: Sequence[str] | None, source: str, rows: int, has_board: bool
) -> tuple[int, list[int]]:
    """Which column holds the hands, and which the tells."""
    if not rows:
        raise InputError(f"{source}: there is no showdown to fit; give a row for each")
    keys = list(map(heading_key, header))
    hand = next((keys.index(key) for key in HAND_HEADINGS if key in keys), None)
    if hand is None:
        raise InputError(f'{source}: each needs a "hand", with the cards shown or their class')
    others = [i for i, key in enumerate(keys) if key and key not in HAND_HEADINGS]
    seen_first = [i for i in others if not _is_no_tell(keys[i], has_board)]
    wanted = [header[i] for i in seen_first] if tells is None else tells
    chosen = []
    for name in [wanted] if isinstance(wanted, str) else wanted:
        matches = [i for i in others if keys[i] == heading_key(name)]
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


def _is_no_tell(key: str, has_board: bool) -> bool:
    return key in _REMARKS or (has_board and (key in _NOT_TELLS or key.startswith("strength")))


def _hand(text: str, where: str, board: str) -> ShownHand:
    if text.strip().lower() in _MISSING:
        raise InputError(f"{where}: the hand is missing; give it, or leave the showdown out")
    return ShownHand(where, text.strip(), board)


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
    values, unit = read_column(entries)
    return [value / 100 for value in values] if unit == PERCENT else values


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
