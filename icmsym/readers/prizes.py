"""What each place pays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from icmsym.base.amounts import PERCENT, Amount, measured, to_amount
from icmsym.base.errors import InputError
from icmsym.base.exact import decimal_text, fraction_text
from icmsym.base.files import FilePath

from .column import Column, Entry, read_holdings
from .formats import read_sheet
from .headings import PRIZES
from .lists import list_entries, names_file
from .text import read_content, source_name

_MOST_ROUNDED_PERCENT = 101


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


def prizes_from_option(text: str, pool: Amount | None = None, what: str = "--prizes") -> Prizes:
    """A LIST, the name of a file, or `-` for standard input."""
    if names_file(text, what):
        return read_prizes(text, pool=pool)
    return _paid(read_holdings(list_entries(text, what), what, "prize"), pool, [])


def prizes_from_values(values: Iterable[object], pool: Amount | None = None) -> Prizes:
    """Python amounts, among which text such as `"50%"` or `"1.5k"` may be."""
    entries = []
    for place, value in enumerate(values, 1):
        where = f"prize {place}"
        text = value if isinstance(value, str) else fraction_text(to_amount(value, where))
        entries.append(Entry(where, text, dot_is_decimal=True))
    return _paid(read_holdings(entries, "the list of prizes", "prize"), pool, [])


def read_prizes(path: FilePath, *, pool: Amount | None = None) -> Prizes:
    """Read what each place pays from a file.

    Args:
        path: A table in CSV, TSV, typed text, JSON or `.xlsx`, a tournament summary, or a
            HoldemResources file; `-` is standard input. A row may cover places such as `4-6`.
        pool: The prize pool, which turns percentages into money.

    Returns:
        `Prizes`, with one amount a place from first down.

    Raises:
        InputError: The file cannot be read or is ambiguous, a place is missing or repeated, a
            prize is negative, all are zero, or `pool` is not positive or the prizes are no shares.
        LimitError: It is larger than 10 MB, or has more than 100,000 places.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "prizes.csv")
    ...     _ = path.write_text("Place,Prize\\n1,50%\\n2-3,25%")
    ...     read_prizes(path, pool="2k").amounts
    (Fraction(1000, 1), Fraction(500, 1), Fraction(500, 1))
    """
    sheet = read_sheet(read_content(path), source_name(path), PRIZES)
    return _paid(sheet.column(), pool, sheet.notes)


def _paid(column: Column, pool: Amount | None, notes: Sequence[str]) -> Prizes:
    amounts, unit = column
    total, in_percent = sum(amounts, Fraction(0)), unit == PERCENT
    if in_percent and total > _MOST_ROUNDED_PERCENT:
        raise InputError(
            f"the prizes add up to {decimal_text(total, 2)}%, more than the pool; "
            "give the share that each place gets"
        )
    if any(earlier < later for earlier, later in pairwise(amounts)):
        notes = [*notes, "A lower place pays more than a higher one; prizes are never sorted."]
    if in_percent and total > 100:
        notes = [*notes, f"The prizes add up to {decimal_text(total, 2)}%, more than the pool."]
    if pool is None:
        paid = (amount if in_percent else measured(amount, unit) for amount in amounts)
        return Prizes(tuple(paid), in_percent, tuple(notes))
    money = to_amount(pool, "the pool")
    if money <= 0:
        raise InputError("the pool must be positive")
    if not in_percent and (unit or total not in (1, 100)):
        raise InputError(
            "a pool goes with prizes in percent, such as 50%,30%,20%; "
            "these prizes are amounts, so leave the pool out"
        )
    scale = money / (100 if in_percent else total)
    return Prizes(tuple(amount * scale for amount in amounts), False, tuple(notes))
