"""What the commands on stacks and prizes share."""

from typing import TYPE_CHECKING, Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.poker.models.registry import BUILT_IN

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
Blinds = Annotated[
    str | None,
    typer.Option(metavar="SB,BB[,BB_ANTE]", help="The blinds, and any ante of the big blind."),
]
Ante = Annotated[str | None, typer.Option(metavar="A", help="Paid by each player at the table.")]
Quantity = Annotated[
    str, typer.Option(metavar="Q", help="equities, bubble-factor or needed-equity.")
]
*_others, _last = BUILT_IN
ModelName = Annotated[
    str, typer.Option("--model", metavar="M", help=f"{', '.join(_others)} or {_last}.")
]
FractionsFlag = Annotated[
    bool, typer.Option("--fractions", help="Print exact values as fractions, however long.")
]


def read_table(
    file: str | None, stacks: str | None, prizes: str | None, pool: str | None
) -> tuple["Stacks", "Prizes", list[str]]:
    """The players, the prizes, and the notes that go with them."""
    from icmsym.readers.prizes import prizes_from_option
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
    return players, paid, [*players.notes, *prize_notes(paid, len(players.stacks))]


def optional_prizes(stacks: str, prizes: str | None, pool: str | None) -> "Prizes | None":
    from icmsym.readers.prizes import prizes_from_option

    if prizes is None and pool is not None:
        raise InputError("give the prizes that divide --pool, such as --prizes 50%,30%,20%")
    if stacks == prizes == "-":
        raise InputError("standard input can hold the stacks or the prizes, but not both")
    return None if prizes is None else prizes_from_option(prizes, pool)


def prize_notes(paid: "Prizes | None", players: int) -> list[str]:
    from icmsym.readers.prizes import surplus_notes

    notes = [*paid.notes, *surplus_notes(paid, players)] if paid else []
    if paid and paid.in_percent:
        notes.append("Equities are in percentage points of the pool; --pool gives money.")
    return notes
