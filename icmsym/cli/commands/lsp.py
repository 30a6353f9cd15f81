from typing import Annotated

import typer

from icmsym.base.confined import MEGABYTES, SECONDS, Limits
from icmsym.cli.prover_options import MemoryLimit, TimeLimit


def command(
    time_limit: TimeLimit = SECONDS,
    memory_limit: MemoryLimit = MEGABYTES,
    # VS Code's client adds it.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Give an editor verdicts as you type.

    An editor starts this language server, and talks to it on standard input and output. It checks
    notes and marked .tex files. The limits are for each result.

    \b
    Example:
      icmsym lsp --time-limit 10
    """
    from icmsym.proof.editor.server import serve

    # The protocol asks for status 1 if the editor left without a word.
    raise typer.Exit(0 if serve(Limits(time_limit, memory_limit)) else 1)
