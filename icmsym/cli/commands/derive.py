from typing import Annotated

import typer

from icmsym.base.confined import MEGABYTES, SECONDS
from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.output import JsonFlag, note, print_json, progress, say
from icmsym.cli.prover_options import EXIT_STATUS, MemoryLimit, TimeLimit


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The derivation, or - for standard input.")
    ],
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    time_limit: TimeLimit = SECONDS,
    memory_limit: MemoryLimit = MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Check a derivation line by line.

    \b
    The file holds its hypotheses, a first expression, then one step a line:
      given x > 0, y > 0, x + y < 1
      q(x, y)
      = y*x/(1 - y)
      < y

    \b
    Example:
      icmsym derive steps.txt --latex steps.tex
    """
    from icmsym.proof.notes.derivation import derive

    check_exports(as_json, fragment, latex=latex)
    with progress() as report:
        report("Checking", 0, 1)
        found = derive(file, time_limit=time_limit, memory_limit=memory_limit)
    if latex and found:
        export(latex, found.latex(fragment=fragment))
    if as_json:
        keys = ("verdict", "line", "witness", "conclusion", "given")
        details = {key: getattr(found.step, key, None) for key in ("left", "right", "reason")}
        print_json({key: getattr(found, key) for key in keys} | details)
    elif not (found and latex == STDOUT):
        say(repr(found))
    if latex and not found:
        note(f"A step is not proved, so {latex} is not written.")
    raise typer.Exit(EXIT_STATUS[found.verdict])
