from typing import Annotated

import typer

from icmsym.base.confined import MEGABYTES, SECONDS
from icmsym.cli.output import FALSE, JsonFlag, print_json, progress, say
from icmsym.cli.prover_options import EXIT_STATUS, MemoryLimit, TimeLimit


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The certificate, or - for standard input.")
    ],
    time_limit: TimeLimit = SECONDS,
    memory_limit: MemoryLimit = MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Replay a certificate with the kernel alone, and print what it proves.

    \b
    Example:
      icmsym prove "q(x, y) < y" --simplex x,y --certificate proof.json
      icmsym recheck proof.json
    """
    from icmsym.proof.certificates.recheck import recheck

    with progress() as report:
        report("Replaying", 0, 1)
        found = recheck(file, time_limit=time_limit, memory_limit=memory_limit)
    if as_json:
        keys = ("verdict", "statement", "given", "rejected", "reason")
        results = [
            {key: getattr(result, key) for key in ("id", *keys[:3])} for result in found.results
        ]
        more = {"results": results, "definitions": found.definitions}
        print_json({key: getattr(found, key) for key in keys} | more)
    else:
        say(repr(found))
    raise typer.Exit(FALSE if found.rejected else EXIT_STATUS[found.verdict])
