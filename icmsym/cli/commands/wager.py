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
    outcomes: Annotated[
        list[str] | None,
        typer.Option(
            "--outcome",
            metavar="CHANCE:LIST",
            help="A chance, and the chips that each player then wins. Repeat for each outcome.",
        ),
    ] = None,
    ties: Annotated[
        str,
        typer.Option(
            metavar="share|stack",
            help="Players who bust together share places, or are ranked by starting stack.",
        ),
    ] = "share",
    pool: Pool = None,
    model: ModelName = "icm",
    digits: Annotated[
        int | None,
        typer.Option(metavar="D", help="Significant digits shown, and of an approximate model."),
    ] = None,
    fractions: FractionsFlag = False,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    no_working: Annotated[
        bool, typer.Option("--no-working", help="Leave the calculation out of the LaTeX.")
    ] = False,
    csv: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write the table as CSV; - prints it."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Give each player's equity before and after a bet, and say if it is fair.

    \b
    Examples:
      icmsym wager --stacks 140,10,10,50 --prizes 1,1,1 \\
        --outcome 1/2:16,-8,-8,0 --outcome 1/2:-16,8,8,0
      icmsym wager table.csv --prizes 50,30,20 --ties stack \\
        --outcome 60%:5k,-3k,-2k --outcome 40%:-3k,5k,-2k --latex bet.tex
    """
    from icmsym.poker.tournament.wager import wager
    from icmsym.poker.tournament.wager_result import wager_json, wager_table

    if not outcomes:
        raise InputError("give each outcome of the bet, such as --outcome 1/2:16,-8,-8,0")
    check_exports(as_json, fragment, latex=latex, csv=csv)
    players, paid, notes = read_table(file, stacks, prizes, pool)
    with progress() as bar:
        bar("Valuing the outcomes", 0, 1)
        table = players.stacks, paid.amounts
        bet = wager(*table, outcomes, ties=ties, names=players.names, model=model, digits=digits)
    if bet.method == "approximate" and not all(bet.change):
        notes.append("A change shown as 0 is too small for the model's digits; it may not be zero.")
    if latex is not None:
        export(
            latex,
            bet.latex(
                fragment=fragment, fractions=fractions, digits=digits, working=not no_working
            ),
        )
    if csv is not None:
        export(csv, bet.csv(digits=digits))
    if as_json:
        print_json({"model": model.lower(), "in_percent": paid.in_percent, **wager_json(bet)})
    elif STDOUT not in (latex, csv):
        print_tables([wager_table(bet, digits, fractions=fractions)])
    for text in notes:
        note(text)
