"""What each place pays."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ..errors import InputError
from ..exact import decimal_text, fraction_text, quoted
from .amounts import is_amount, to_amount
from .column import Column, Entry, read_holdings
from .formats import read_sheet
from .headings import PRIZES
from .lists import list_entries
from .places import by_place
from .text import Source


@dataclass(frozen=True)
class Prizes:
    """One amount a place, from first down: money, or percentage points if `in_percent`."""

    amounts: tuple[Fraction, ...]
    in_percent: bool = False
    notes: tuple[str, ...] = ()


def surplus_notes(prizes: Prizes, players: int) -> list[str]:
    if len(prizes.amounts) <= players:
        return []
    return [f"Prizes beyond place {players:,} are left out, as there is nobody to take them."]


def prizes_from_option(text: str, pool: object = None, what: str = "--prizes") -> Prizes:
    """A LIST, the name of a file, or `-` for standard input."""
    pieces = re.findall(r"[^\s,;()\[\]]+", text)
    is_list = not pieces or any(map(is_amount, pieces))
    if text == "-" or (not all(map(is_amount, pieces)) and os.path.exists(text)):  # noqa: PTH110
        return read_prizes(text, pool=pool)
    if not is_list or re.search(r"\.[A-Za-z]{3,4}$", text):
        raise InputError(f"{what}: {quoted(text, 200)} is neither a file nor a list like 50,30,20")
    notes = []
    if re.fullmatch(r"\d\d?,\d{3}(,\d{1,3})*", text):
        notes.append(f"{what}: each comma separates two prizes, so first prize is {pieces[0]}.")
    return _paid(read_holdings(list_entries(text, what), what, "prize"), pool, notes)


def prizes_from_values(values: Iterable[object], pool: object = None) -> Prizes:
    """Python amounts, among which text such as `"50%"` or `"1.5k"` may be."""
    entries = []
    for place, value in enumerate(values, 1):
        where = f"prize {place}"
        text = value if isinstance(value, str) else fraction_text(to_amount(value, where))
        entries.append(Entry(where, text, dot_is_decimal=True))
    return _paid(read_holdings(entries, "the list of prizes", "prize"), pool, [])


def read_prizes(path: Source, *, pool: object = None) -> Prizes:
    """Read prizes in CSV, TSV, typed text or JSON, or a HoldemResources structure.

    `-` is standard input. `pool` turns percentages into money.
    """
    sheet = read_sheet(path, PRIZES)
    amounts, in_percent = sheet.column()
    column = Column(by_place(sheet.entries, amounts), in_percent)
    sheet.compare_total(column)
    if any(earlier < later for earlier, later in pairwise(column.values)):
        sheet.notes.append("A lower place pays more than a higher one; prizes are never sorted.")
    return _paid(column, pool, sheet.notes)


def _paid(column: Column, pool: object, notes: Sequence[str]) -> Prizes:
    amounts, in_percent = column
    total = sum(amounts, Fraction(0))
    if in_percent and total > 100:
        notes = [*notes, f"The prizes add up to {decimal_text(total, 2)}%, more than the pool."]
    if pool is None:
        return Prizes(tuple(amounts), in_percent, tuple(notes))
    money = to_amount(pool, "the pool")
    if money <= 0:
        raise InputError("the pool must be positive")
    if not in_percent and total not in (1, 100):
        raise InputError(
            "a pool goes with prizes in percent, such as 50%,30%,20%; "
            "these prizes are amounts, so leave the pool out"
        )
    scale = money / (100 if in_percent else total)
    return Prizes(tuple(amount * scale for amount in amounts), False, tuple(notes))
