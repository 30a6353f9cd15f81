"""Who has how many chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from icmsym.base.amounts import measured
from icmsym.base.errors import InputError, quoted
from icmsym.base.files import FilePath

from .column import Column, Entry, read_holdings
from .formats import read_sheet
from .headings import STACKS
from .lists import list_entries
from .text import read_content, source_name


@dataclass(frozen=True)
class Stacks:
    """The players in the order given. `notes` says what the user should know of the reading.

    `unit` is `"BB"`, `"%"`, `"chips"`, a currency, or empty. Each stack remembers it, so that a
    function refuses to combine it with an amount in another unit.
    """

    names: tuple[str, ...]
    stacks: tuple[Fraction, ...]
    notes: tuple[str, ...] = ()
    unit: str = ""


def stacks_from_list(text: str, what: str = "--stacks") -> Stacks:
    entries = list_entries(text, what)
    return _named(entries, read_holdings(entries, what, "stack"), [])


def read_stacks(path: FilePath) -> Stacks:
    """Read the players' names and stacks from a file.

    Args:
        path: A table in CSV, TSV, typed text, JSON or `.xlsx`, a hand history, or
            HoldemResources hand settings; `-` is standard input.

    Returns:
        `Stacks`, in the order of the file. Players without a name are numbered.

    Raises:
        InputError: The file cannot be read or is ambiguous, a stack is negative, or all are zero.
        LimitError: It is larger than 10 MB, or has more than 100,000 players.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "table.csv")
    ...     _ = path.write_text("Player,Chips\\nIda,7.5k\\nUma,900")
    ...     table = read_stacks(path)
    >>> table.names, table.stacks
    (('Ida', 'Uma'), (Fraction(7500, 1), Fraction(900, 1)))
    """
    return stacks_in(read_content(path), source_name(path))


def stacks_in(content: bytes, source: str) -> Stacks:
    sheet = read_sheet(content, source, STACKS)
    column = sheet.column()
    return _named(sheet.entries, column, sheet.notes)


def _named(entries: Sequence[Entry], column: Column, notes: list[str]) -> Stacks:
    if any(entry.label for entry in entries):
        _check_names(entries)
    names = tuple(entry.label or f"Player {number}" for number, entry in enumerate(entries, 1))
    stacks = tuple(measured(stack, column.unit) for stack in column.values)
    return Stacks(names, stacks, tuple(notes), column.unit)


def _check_names(entries: Sequence[Entry]) -> None:
    """A row with a rank or a seat of its own is a player, whatever its name."""
    if len({entry.rank for entry in entries} - {""}) == len(entries):
        return
    seen = set()
    for entry in entries:
        if not entry.label:
            raise InputError(
                f"{entry.where} has no name, so it may be a player or a total; name it or remove it"
            )
        if entry.label in seen:
            raise InputError(
                f"{entry.where}: {quoted(entry.label)} is there twice; "
                "keep one row, or give two players different names"
            )
        seen.add(entry.label)
