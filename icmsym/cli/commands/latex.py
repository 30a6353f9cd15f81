from pathlib import Path
from typing import Annotated

import typer

from ...files import write_whole
from ..claim_options import CoqFlag, Ids, MaxK, MaxPlayers, checked, exit_status
from ..output import note


def command(
    ids: Ids = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Where to write; else standard output."
        ),
    ] = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="Leave out the preamble, for \\input.")
    ] = False,
    max_k: MaxK = 6,
    max_players: MaxPlayers = 6,
    coq: CoqFlag = False,
) -> None:
    """Write the checked derivations as LaTeX.

    \b
    Examples:
      icmsym latex -o derivations.tex
      icmsym latex lemma-1 --fragment -o lemma.tex
    """
    from ...claims.write_up import write_up

    report = checked(ids, max_k, max_players, coq)
    text = write_up(report, fragment=fragment)
    if output is None:
        print(text, end="")
    else:
        write_whole(output, text)
        note(f"Wrote {output}")
    if not report.ok:
        note("Some claims were not shown, and the document says so: see icmsym verify.")
    raise typer.Exit(exit_status(report))
