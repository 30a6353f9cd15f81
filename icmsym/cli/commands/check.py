from typing import Annotated

import typer

from icmsym.base.confined import MEGABYTES, SECONDS
from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.output import FALSE, HOLDS, UNDECIDED, JsonFlag, note, print_json, progress, say
from icmsym.cli.prover_options import MemoryLimit, TimeLimit

KEYS = (
    "id", "kind", "verdict", "line", "witness", "file", "title", "statement", "given", "goal",
    "reason", "advice", "replayed",
)  # fmt: skip


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Notes, or - for standard input.")
    ],
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Check this result and what it cites. May be repeated."),
    ] = None,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    certificate: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the proofs, for icmsym recheck.")
    ] = None,
    time_limit: TimeLimit = SECONDS,
    memory_limit: MemoryLimit = MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Check the definitions, results and proofs in a note.

    \b
    A note is a Markdown file with blocks such as:
      ```icmsym
      lemma leader
      given a > b > c > 0
      show icm([a, b, c], [1, 1]) > icm([b, a, c], [1, 1])
      ```
    In a .tex file, the displays after a comment % icmsym are checked.
    The limits are for each result.

    \b
    Example:
      icmsym check bubble.md --latex bubble.tex
    """
    from icmsym.proof.notes.checked import check

    check_exports(as_json, fragment, latex=latex, certificate=certificate)
    with progress() as report:
        found = check(
            *files,
            only=only or (),
            time_limit=time_limit,
            memory_limit=memory_limit,
            progress=report,
        )
    if certificate and found:
        export(certificate, found.certificate())
    if latex:
        export(latex, found.latex(fragment=fragment))
    if as_json:
        results = [{key: getattr(result, key) for key in KEYS} for result in found]
        print_json(
            {"ok": found.ok, "results": results, "unchecked_displays": found.unchecked_displays}
        )
    elif latex != STDOUT and not (found and certificate == STDOUT):
        say(repr(found))
    if certificate and not found:
        note(f"A result does not hold, so {certificate} is not written.")
    is_false = any(not result.ok and result.verdict != "unknown" for result in found)
    raise typer.Exit(FALSE if is_false else HOLDS if found else UNDECIDED)
