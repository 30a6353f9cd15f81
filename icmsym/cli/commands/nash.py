from typing import Annotated

import typer

from icmsym.cli.output import JsonFlag, print_json, progress, say


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A Gambit .nfg or JSON file; - is standard input.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Find every extreme equilibrium of a two-player game.

    The arithmetic is exact, and degenerate games are solved too. A JSON game is two payoff
    matrices: {"row": [[2, 0], [0, 1]], "column": [[1, 0], [0, 2]]}.

    \b
    Examples:
      icmsym nash game.nfg
      icmsym nash game.json --json
    """
    from icmsym.poker.games.nash import nash

    with progress() as report:
        found = nash(file, progress=report)
    if as_json:
        print_json(found._json())
    else:
        say(repr(found))
