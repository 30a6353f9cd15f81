from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from icmsym.cli.output import FALSE, UNDECIDED, JsonFlag, note, print_json, progress, say
from icmsym.cli.table_options import ModelName

if TYPE_CHECKING:
    from icmsym.readers.prizes import Prizes


def command(
    theorem: Annotated[
        str,
        typer.Argument(
            metavar="theorem-1|theorem-2",
            help="Look for a bettor who gains (1), or for a bystander who loses (2).",
        ),
    ],
    players: Annotated[int, typer.Option(metavar="N", help="Players with chips (3 to 9).")],
    prizes: Annotated[str, typer.Option(metavar="LIST|FILE", help="Prizes, from first down.")],
    no_busts: Annotated[
        bool, typer.Option("--no-busts", help="Only bets that leave everyone a chip.")
    ] = False,
    bettors: Annotated[int, typer.Option(metavar="2|3", help="How many stacks move.")] = 3,
    model: ModelName = "icm",
    max_total: Annotated[
        int | None,
        typer.Option(metavar="CHIPS", help="Stop after this total; by default, within seconds."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the smallest coin flip that contradicts Theorem 1 or Theorem 2.

    The exit status is 1 if there is a counterexample, and 3 if none was found.

    \b
    Examples:
      icmsym search theorem-1 --players 3 --prizes 1,1 --no-busts
      icmsym search theorem-2 --players 4 --prizes 1,1,1
      icmsym search theorem-1 --players 3 --prizes 1,1 --bettors 2 --model ruin
    """
    from icmsym.poker.counterexamples.search import search, search_json
    from icmsym.readers.prizes import prizes_from_option

    paid = prizes_from_option(prizes)
    with progress() as report:
        result = search(
            theorem,
            players=players,
            prizes=paid.amounts,
            bettors=bettors,
            busts=not no_busts,
            model=model,
            max_total=max_total,
            progress=report,
        )
    for text in _notes(paid, players):
        note(text)
    if as_json:
        print_json(search_json(result))
    else:
        say(repr(result))
    raise typer.Exit(FALSE if result.found else UNDECIDED)


def _notes(prizes: "Prizes", players: int) -> list[str]:
    from icmsym.readers.prizes import surplus_notes

    notes = [*prizes.notes, *surplus_notes(prizes, players)]
    paid = [*prizes.amounts, *[Fraction(0)] * players][:players]
    if any(above < below for above, below in pairwise(paid)) or paid[1] == paid[-1]:
        notes.append(
            "The theorems do not cover these prizes: none may exceed the one before it, "
            "and second place must pay more than last."
        )
    return notes
