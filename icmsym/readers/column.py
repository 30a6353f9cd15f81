"""A column of amounts, which share one decimal mark and one unit."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from icmsym.base.amounts import Readings, check_units, readings_of, with_unit
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text, parse_fraction

MAX_ENTRIES = 100_000


class Entry(NamedTuple):
    """An amount as written, with its place in the input and its player's name or prize's place.

    `rank` is the rank or the seat that stands beside a player's name.
    """

    where: str
    text: str
    label: str = ""
    dot_is_decimal: bool = False
    rank: str = ""


class Column(NamedTuple):
    values: list[Fraction]
    unit: str


def check_count(count: int, source: str) -> None:
    if count > MAX_ENTRIES:
        raise LimitError(f"{source} goes past the limit of {MAX_ENTRIES:,} players or places")


def read_column(entries: Sequence[Entry]) -> Column:
    amounts = [_read(entry) for entry in entries]
    mark = _decimal_mark(entries, amounts)
    values = [
        amount.values["." if entry.dot_is_decimal else mark]
        for entry, amount in zip(entries, amounts, strict=True)
    ]
    unit = next((a.unit for a, value in zip(amounts, values, strict=True) if a.unit and value), "")
    if unit:
        check_units((entry.where, entry.text) for entry in entries)
    return Column(values, unit)


def read_holdings(entries: Sequence[Entry], source: str, noun: str) -> Column:
    """Stacks or prizes: none is negative, and one at least is positive."""
    if not entries:
        raise InputError(f"{source} holds no {noun}s")
    check_count(len(entries), source)
    column = read_column(entries)
    for entry, value in zip(entries, column.values, strict=True):
        if value < 0:
            raise InputError(
                f"{entry.where}: {quoted(entry.text)} is negative; a {noun} is 0 or more"
            )
    if not any(column.values):
        raise InputError(f"{source}: all {noun}s are zero; at least one must be positive")
    return column


def check_fractions(entries: Sequence[Entry]) -> None:
    """`3000/1500` is two stacks, `65/35` two prizes, and `100/200` among stacks the blinds."""
    pairs = [(e, found) for e in entries if (found := re.search(r"(\d+) ?/ ?(\d+)", e.text))]
    for entry, found in pairs:
        top, bottom = (parse_fraction(part).numerator for part in found.groups())
        if gcd(top, bottom) > 1 and (top > bottom or len(pairs) < max(len(entries), 2)):
            advice = "write a fraction in lowest terms"
        elif top > bottom and len(entries) == 1:
            advice = "add an amount of 0 after a lone fraction"
        elif entry.label and len(pairs) == len(entries) and top > 20 * bottom and top > 1000:
            advice = "write bb after a count of big blinds, or else a decimal"
        else:
            continue
        raise InputError(
            f"{entry.where}: {quoted(entry.text)} may be a fraction or two amounts; "
            f'list amounts like "65 35", leave out the blinds, and {advice}'
        )


def _read(entry: Entry) -> Readings:
    if not entry.dot_is_decimal:
        return readings_of(entry.text, entry.where)
    value, unit = with_unit(entry.text, entry.where)
    return Readings({".": value}, unit)


def _decimal_mark(entries: Sequence[Entry], amounts: Sequence[Readings]) -> str:
    """An amount that fits one mark alone decides. Failing that, `5,000` is five thousand."""
    cells = [pair for pair in zip(entries, amounts, strict=True) if not pair[0].dot_is_decimal]
    clues = {min(a.values): entry for entry, a in reversed(cells) if len(a.values) == 1}
    if len(clues) == 2:
        raise InputError(
            f"{clues[','].where}: {quoted(clues[','].text)} does not use dots and commas as "
            f"{quoted(clues['.'].text)} does; write the whole column one way"
        )
    if clues:
        return min(clues)
    for entry, amount in cells:
        if "." in entry.text and amount.values["."] != amount.values[","]:
            decimal = entry.text[: entry.text.index(".") + 4].rstrip("0")
            whole, _, part = decimal.partition(".")
            rest = entry.text[entry.text.index(".") + 4 :]
            small = f"{whole}.{part or '0'}{'0' * (len(part) == 3)}{rest}"
            large = fraction_text(amount.values[","])
            raise InputError(
                f"{entry.where}: {quoted(entry.text)} may be {decimal.rstrip('.')}{rest} or "
                f"{large}; write {large} or {small}"
            )
    return "."
