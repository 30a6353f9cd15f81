"""What `equity` and `wager` share."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.render.grid import GAP
from icmsym.render.text_table import TextTable

from .output import console, print_table, say

if TYPE_CHECKING:
    from icmsym.readers.prizes import Prizes
    from icmsym.readers.stacks import Stacks

StacksFile = Annotated[
    str | None,
    typer.Argument(metavar="FILE", help="A table of names and stacks; - is standard input."),
]
StacksList = Annotated[
    str | None, typer.Option("--stacks", metavar="LIST", help="The stacks, in place of FILE.")
]
PrizesOption = Annotated[
    str | None, typer.Option("--prizes", metavar="LIST|FILE", help="Prizes, from first down.")
]
Pool = Annotated[
    str | None, typer.Option(metavar="AMOUNT", help="The money that prizes in percent divide.")
]
ModelName = Annotated[str, typer.Option("--model", metavar="M", help="icm, ruin or brownian.")]
FractionsFlag = Annotated[
    bool, typer.Option("--fractions", help="Print exact values as fractions, however long.")
]

# A longer cell would be folded, and could not be copied.
_WIDEST_CELL = 40


def read_table(
    file: str | None, stacks: str | None, prizes: str | None, pool: str | None
) -> tuple["Stacks", "Prizes", list[str]]:
    """The players, the prizes, and the notes that go with them."""
    from icmsym.readers.prizes import prizes_from_option, surplus_notes
    from icmsym.readers.stacks import read_stacks, stacks_from_list

    if file is not None and stacks is not None:
        raise InputError("give the stacks once: as FILE or with --stacks")
    if prizes is None:
        raise InputError("give the prizes, such as --prizes 50,30,20 or --prizes prizes.csv")
    if file == prizes == "-":
        raise InputError("standard input can hold the stacks or the prizes, but not both")
    if stacks is not None:
        players = stacks_from_list(stacks)
    elif file is not None:
        players = read_stacks(file)
    else:
        raise InputError("give the stacks: a FILE, - for standard input, or --stacks 5k,3k,2k")
    paid = prizes_from_option(prizes, pool)
    notes = [*players.notes, *paid.notes, *surplus_notes(paid, len(players.stacks))]
    if paid.in_percent:
        notes.append("Equities are in percentage points of the pool; --pool gives money.")
    return players, paid, notes


def print_tables(tables: Iterable[TextTable]) -> None:
    for number, table in enumerate(tables):
        say("\n" * (number > 0) + table.title)
        if max(table.widths[1:]) > _WIDEST_CELL:
            for name, *cells in table.rows:
                for header, cell in zip(table.headers[1:], cells, strict=True):
                    say(f"{name}, {header}: {cell}")
            continue
        for index, part in enumerate(_parts_that_fit(table, console().width)):
            if index:
                say()
            print_table(part.headers, part.rows)


def _parts_that_fit(table: TextTable, room: int) -> Iterator[TextTable]:
    """A wide table goes on below, with the names again."""
    names, *widths = table.widths
    chosen: list[int] = []
    for column, width in enumerate(widths, 1):
        used = min(names, room // 2) + sum(widths[i - 1] + GAP for i in chosen)
        if chosen and used + width + GAP > room:
            yield table.columns([0, *chosen])
            chosen = []
        chosen.append(column)
    yield table.columns([0, *chosen])
