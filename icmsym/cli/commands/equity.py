from typing import Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.output import JsonFlag, note, print_json, print_tables, progress
from icmsym.cli.table_options import (
    FractionsFlag,
    ModelName,
    Pool,
    PrizesOption,
    StacksFile,
    StacksList,
    read_table,
)


def command(
    file: StacksFile = None,
    stacks: StacksList = None,
    prizes: PrizesOption = None,
    pool: Pool = None,
    model: ModelName = "icm",
    exact: Annotated[
        bool, typer.Option("--exact", help="Refuse a table that cannot be done exactly.")
    ] = False,
    bounded: Annotated[
        bool, typer.Option("--bounded", help="Give proven bounds, even if exact values can be had.")
    ] = False,
    digits: Annotated[
        int | None,
        typer.Option(
            metavar="D",
            help="Significant digits: of bounds (10), of an approximate model (15), "
            "and of the decimals shown for exact values (6).",
        ),
    ] = None,
    places: Annotated[bool, typer.Option("--places", help="Add the chance of each place.")] = False,
    bubble: Annotated[
        bool,
        typer.Option("--bubble", help="Add bubble factors, break-even chances and risk premiums."),
    ] = False,
    fractions: FractionsFlag = False,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Give each player's equity: exact, or as proven bounds for a large field.

    \b
    Examples:
      icmsym equity --stacks 5k,3k,2k --prizes 50,30,20 --latex worked.tex
      icmsym equity table.csv --prizes 50%,30%,20% --pool 9000 --places --bubble
      icmsym equity field.csv --prizes structure.json --bounded --digits 8 --json
    """
    from icmsym.poker.models.interface import Situation
    from icmsym.poker.models.registry import resolve_model
    from icmsym.poker.tournament.equity_report import EquityRequest, equity_report

    if exact and bounded:
        raise InputError("choose one of --exact and --bounded")
    check_exports(as_json, fragment, latex=latex)
    players, paid, notes = read_table(file, stacks, prizes, pool)
    method = "exact" if exact else "bounded" if bounded else None
    chosen = resolve_model(model.lower(), digits=digits)
    situation = Situation(players.stacks, paid.amounts)
    with progress() as bar:
        report = equity_report(
            EquityRequest(situation, chosen, method, digits, places, bubble), bar
        )
    if latex is not None:
        from icmsym.poker.tournament.equity_latex import report_latex

        export(latex, report_latex(report, players.names, fragment=fragment, fractions=fractions))
    if as_json:
        heading = {"method": report.method, "model": chosen.name, "in_percent": paid.in_percent}
        print_json({**heading, "players": list(report.json_players(players.names))})
    elif latex != STDOUT:
        print_tables(report.tables(players.names, fractions=fractions))
    for text in (*notes, *report.notes(fractions=fractions)):
        note(text)
