from typing import Annotated

import typer

from icmsym.base.confined import MEGABYTES
from icmsym.cli.exports import STDOUT, check_exports, export
from icmsym.cli.output import FALSE, HOLDS, UNDECIDED, JsonFlag, note, print_json, progress, say
from icmsym.cli.prover_options import MemoryLimit, TimeLimit

KEYS = "file", "line", "verdict", "reason", "witness", "repair"


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="LaTeX, or Markdown or text with $$ displays.")
    ],
    show_all: Annotated[
        bool, typer.Option("--all", help="List every display, and not only the suspect ones.")
    ] = False,
    latex: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write a copy with each verdict in the margin."),
    ] = None,
    time_limit: TimeLimit = 5,
    memory_limit: MemoryLimit = MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Look for slips in the displays of a paper, as it is.

    Each display is proved, suspect, assumed, unknown or unread. The limits are for each.

    \b
    Example:
      icmsym proofread paper.tex --latex annotated.tex
    """
    from icmsym.proof.proofread.running import proofread

    check_exports(as_json, latex=latex)
    with progress() as report:
        found = proofread(file, time_limit=time_limit, memory_limit=memory_limit, progress=report)
    for trouble in found.troubles:
        note(f"Warning: {trouble}")
    if latex:
        export(latex, found.latex())
    if as_json:
        displays = [{key: getattr(display, key) for key in KEYS} for display in found]
        print_json({"ok": found.ok, "displays": displays, "troubles": found.troubles})
    elif latex != STDOUT:
        say("\n".join([*map(repr, found), found.summary()]) if show_all else repr(found))
    raise typer.Exit(FALSE if found.suspects else HOLDS if found else UNDECIDED)
