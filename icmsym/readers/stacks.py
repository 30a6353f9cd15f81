"""Who has how many chips."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from icmsym.base.errors import quoted
from icmsym.base.files import FilePath

from .column import Entry, read_holdings
from .formats import read_sheet
from .headings import STACKS
from .lists import comma_notes, list_entries


@dataclass(frozen=True)
class Stacks:
    """The players in the order given. `notes` says what the user should know of the reading."""

    names: tuple[str, ...]
    stacks: tuple[Fraction, ...]
    notes: tuple[str, ...] = ()


def stacks_from_list(text: str, what: str = "--stacks") -> Stacks:
    entries = list_entries(text, what)
    return _named(entries, read_holdings(entries, what, "stack").values, comma_notes(text, what))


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
    sheet = read_sheet(path, STACKS)
    column = sheet.column()
    return _named(sheet.entries, column.values, sheet.notes)


def _named(entries: Sequence[Entry], stacks: Sequence[Fraction], notes: list[str]) -> Stacks:
    names = tuple(entry.label or f"Player {number}" for number, entry in enumerate(entries, 1))
    repeats = [
        f"{count} players are named {quoted(name)}; each is counted."
        for name, count in Counter(names).items()
        if count > 1
    ]
    nameless = [entry for entry in entries if not entry.label]
    if 0 < len(nameless) < len(entries):
        notes = [*notes, f"{nameless[0].where} has no name, and was counted as a player."]
    return Stacks(names, tuple(stacks), (*notes, *repeats[:3]))
