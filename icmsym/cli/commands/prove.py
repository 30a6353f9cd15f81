from typing import Annotated

import typer

from icmsym.base.confined import MEGABYTES, SECONDS
from icmsym.cli.exports import STDOUT, check_exports, export
from icmsym.cli.output import JsonFlag, note, print_json, progress, say
from icmsym.cli.prover_options import EXIT_STATUS, MemoryLimit, TimeLimit

KEYS = "verdict", "statement", "given", "witness", "left", "right", "reason", "tried", "advice"


def command(
    statement: Annotated[
        str, typer.Argument(metavar="STATEMENT", help="Two expressions and one of = < <= > >=.")
    ],
    given: Annotated[
        list[str] | None, typer.Option(metavar="COND", help="A hypothesis, such as '0 < x < 1'.")
    ] = None,
    positive: Annotated[
        list[str] | None, typer.Option(metavar="x,y", help="These variables are positive.")
    ] = None,
    simplex: Annotated[
        list[str] | None,
        typer.Option(metavar="x,y,z", help="These are positive, and their sum is below 1."),
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Cite this result of icmsym library.")
    ] = None,
    certificate: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the proof, for icmsym recheck.")
    ] = None,
    time_limit: TimeLimit = SECONDS,
    memory_limit: MemoryLimit = MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Prove a statement, or refute it with an exact witness.

    \b
    Examples:
      icmsym prove "q(x, y) < y" --simplex x,y
      icmsym prove '$2xy \\le x^2 + y^2$'
      icmsym prove "equity([a, b, c], [50, 30, 20]) < 100*a/(a + b + c)" \\
          --given "a > b > c > 0" --certificate leader.json
    """
    from icmsym.proof.language.problem import positive_conditions, simplex_conditions
    from icmsym.proof.notes.proving import prove

    check_exports(as_json, certificate=certificate)
    conditions = list(given or [])
    conditions += [c for names in positive or [] for c in positive_conditions(names)]
    conditions += [c for names in simplex or [] for c in simplex_conditions(names)]
    with progress() as report:
        report("Searching", 0, 1)
        found = prove(
            statement, conditions, by=by, time_limit=time_limit, memory_limit=memory_limit
        )
    if certificate and found.certificate:
        export(certificate, found.certificate)
    if as_json:
        print_json({key: getattr(found, key) for key in KEYS})
    elif not (found and certificate == STDOUT):
        say(repr(found))
    if certificate and not found:
        note(f"Nothing is proved, so {certificate} is not written.")
    raise typer.Exit(EXIT_STATUS[found.verdict])
