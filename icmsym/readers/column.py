"""A column of amounts, which share one decimal mark and one unit."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.amounts import Readings, readings_of, with_unit
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text

MAX_ENTRIES = 100_000


class Entry(NamedTuple):
    """An amount as written, with its place in the input and its player's name or prize's rank."""

    where: str
    text: str
    label: str = ""
    dot_is_decimal: bool = False


class Column(NamedTuple):
    values: list[Fraction]
    in_percent: bool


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
    return Column(values, _unit(entries, amounts) == "%")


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


def _unit(entries: Sequence[Entry], amounts: Sequence[Readings]) -> str:
    """A currency sign may be left off some amounts. Zero needs no unit."""
    units = [(e, a.unit) for e, a in zip(entries, amounts, strict=True) if any(a.values.values())]
    first, unit = next((pair for pair in units if pair[1]), (None, ""))
    for entry, other in units:
        if first and other != unit and (other or unit in ("%", "BB")):
            raise InputError(
                f"{entry.where}: {quoted(entry.text)} and {quoted(first.text)} are in different "
                "units; write them all in one"
            )
    return unit
