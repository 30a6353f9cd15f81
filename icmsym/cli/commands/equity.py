from collections.abc import Iterator
from itertools import permutations
from typing import TYPE_CHECKING, Annotated

import typer

from icmsym.base.errors import InputError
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
from icmsym.render.blocks import Table

if TYPE_CHECKING:
    from icmsym.poker.tournament.report import Report
    from icmsym.readers.stacks import Stacks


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
    as_json: JsonFlag = False,
) -> None:
    """Give each player's equity: exact, or as proven bounds for a large field.

    \b
    Examples:
      icmsym equity --stacks 5k,3k,2k --prizes 50,30,20
      icmsym equity table.csv --prizes 50%,30%,20% --pool 9000 --places --bubble
      icmsym equity field.csv --prizes structure.json --bounded --digits 8 --json
    """
    from icmsym.poker.tournament.report import Request, build_report

    if exact and bounded:
        raise InputError("choose one of --exact and --bounded")
    players, paid, notes = read_table(file, stacks, prizes, pool)
    method = "exact" if exact else "bounded" if bounded else None
    request = Request(method, model.lower(), digits, places, bubble)
    with progress() as bar:
        report = build_report(players.stacks, paid.amounts, request, bar)
    if as_json:
        heading = {"method": report.method, "model": request.model, "in_percent": paid.in_percent}
        print_json({**heading, "players": list(_json_players(players, report))})
    else:
        print_tables(_tables(players, report, request.model, digits, fractions))
    for text in (*notes, *_notes(players, report, fractions)):
        note(text)


def _notes(players: "Stacks", report: "Report", fractions: bool) -> Iterator[str]:
    if report.fallback:
        yield f"These are proven bounds, since {report.fallback}."
    if report.places and (shown := len(report.places[0])) < len(report.places):
        yield f"Chances are given down to place {shown:,}, the last paid; the rest cost too much."
    if fractions and report.method != "exact":
        yield f"There are no fractions to print: these values are {report.method}."
    if any("unknown" in row for grid in report.bubble for row in grid):
        yield '"unknown": the bounds cannot tell that gain from zero; more --digits may.'
    if report.method == "approximate" and report.bubble and _has_gaps(players, report):
        yield (
            "Some all-ins have no entry: the model's digits cannot tell their gain or loss from "
            "zero. More --digits may."
        )


def _has_gaps(players: "Stacks", report: "Report") -> bool:
    """Whether an entry is missing between two players who both have chips."""
    live = [seat for seat, stack in enumerate(players.stacks) if stack]
    return any(grid[i][j] is None for grid in report.bubble for i, j in permutations(live, 2))


def _json_players(players: "Stacks", report: "Report") -> Iterator[dict[str, object]]:
    from icmsym.render.number_text import json_value

    grids = dict(zip(("bubble", "break_even", "risk_premium"), report.bubble, strict=False))
    if report.places:
        grids = {"places": report.places, **grids}
    for i, value in enumerate(report.equities):
        player: dict[str, object] = {"name": players.names[i], "stack": players.stacks[i]}
        if isinstance(value, tuple):
            player["low"], player["high"] = value
        else:
            player["equity"] = json_value(value)
        yield player | {key: [*map(json_value, grid[i])] for key, grid in grids.items()}


def _tables(
    players: "Stacks", report: "Report", model: str, digits: int | None, fractions: bool
) -> Iterator[Table]:
    from icmsym.poker.tournament.equity_tables import bubble_tables, equity_table, places_table

    name = "ICM" if model == "icm" else f"{model} model"
    title = {
        "exact": f"Exact equity under the {name}",
        "bounded": f"Proven bounds on equity under the {name}, to {report.digits} digits",
        "approximate": f"Approximate equity under the {name}, with no proven bound",
    }[report.method]
    shown = report.digits if report.method == "bounded" else digits
    yield equity_table(title, players.names, players.stacks, report.equities, shown, fractions)
    if report.places:
        yield places_table(players.names, report.places, fractions=fractions)
    if report.bubble:
        yield from bubble_tables(players.names, *report.bubble, fractions=fractions)
