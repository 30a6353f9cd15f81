from typing import Annotated

import typer

from icmsym.cli.output import FALSE, HOLDS, JsonFlag, print_json, progress, say
from icmsym.cli.table_options import Quantity


def command(
    function: Annotated[
        str | None,
        typer.Argument(metavar="MODULE:FUNCTION", help="Installed, or in the current folder."),
    ] = None,
    program: Annotated[
        str | None,
        typer.Option("--command", metavar="CMD", help="A program that speaks JSON lines."),
    ] = None,
    quantity: Quantity = "equities",
    args: Annotated[
        str | None, typer.Option(metavar="ORDER", help="Its arguments, if not stacks,prizes.")
    ] = None,
    tolerance: Annotated[
        str, typer.Option(metavar="T", help="The error allowed, as a share of the prize pool.")
    ] = "1e-9",
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to wait for one answer.")
    ] = 2,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same cases.")] = 0,
    count: Annotated[int, typer.Option(metavar="N", help="How many cases (up to 20,000).")] = 500,
    skip: Annotated[
        list[str] | None,
        typer.Option(metavar="KINDS", help="Kinds of case to leave out, like busted,huge-ratio."),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Also fail on invalid input accepted or large fields unmet."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Test another ICM calculator against exact values and laws.

    A program reads {"stacks": [...], "prizes": [...]} from each line of its input, and prints
    the list of equities on one line.

    \b
    Examples:
      icmsym audit pokerkit:calculate_icm --args prizes,stacks
      icmsym audit --command "node icm.js" --tolerance 1e-6
      icmsym audit my_icm:bubble --quantity bubble-factor
    """
    from icmsym.poker.oracle.audit import audit

    with progress() as show:
        report = audit(
            function,
            command=program,
            quantity=quantity,
            args=args,
            tolerance=tolerance,
            timeout=timeout,
            seed=seed,
            count=count,
            skip=skip or (),
            strict=strict,
            progress=show,
        )
    if as_json:
        print_json(report._json())
    else:
        say(repr(report))
    raise typer.Exit(HOLDS if report.ok else FALSE)
