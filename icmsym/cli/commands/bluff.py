from pathlib import Path
from typing import Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.output import JsonFlag, note, print_json, progress, say
from icmsym.cli.table_options import Pool, PrizesOption, read_table


def command(
    pot: Annotated[str, typer.Option(metavar="P", help="The pot before the bet, or a name.")],
    bet: Annotated[str, typer.Option(metavar="B", help="The bet, or a name.")],
    prior: Annotated[
        str, typer.Option(metavar="H", help="The chance that the bettor is ahead, or a name.")
    ] = "1/2",
    stacks: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Chips behind: the bettor, the caller, then the others."),
    ] = None,
    prizes: PrizesOption = None,
    pool: Pool = None,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Plot both chances against the bet: .png, .pdf or .svg."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find how often to bluff and to call on the river.

    The bettor knows who is ahead, and checks or bets; the caller calls or folds. Names in place
    of numbers give the closed forms. With stacks and prizes, the ICM values each ending.

    \b
    Examples:
      icmsym bluff --pot 100 --bet 50 --plot bluffing.png
      icmsym bluff --pot P --bet b --prior h --latex bluffing.tex
      icmsym bluff --pot 1k --bet 1k --stacks 5k,2k,1k,1k --prizes 50,30,20
    """
    from icmsym.base.amounts import measured, to_amount, unit_of
    from icmsym.poker.games.bluff import bluff
    from icmsym.poker.games.bluff_plot import plot_bluffing
    from icmsym.render.figures import save_plot

    check_exports(as_json, fragment, latex=latex, plot=plot)
    chips, amounts, notes = None, None, list[str]()
    if stacks is not None and prizes is not None:
        players, paid, notes = read_table(None, stacks, prizes, pool)
        chips, amounts = players.stacks, paid.amounts
    elif (stacks, prizes, pool) != (None, None, None):
        raise InputError("a tournament needs both --stacks and --prizes; give both, or neither")
    with progress() as report:
        report("Solving", 0, 1)
        result = bluff(pot, bet, prior=prior, stacks=chips, prizes=amounts)
    if plot:
        if result.regimes:
            raise InputError("--plot needs a pot, a bet and a prior that are numbers")
        widest = max(3 * to_amount(pot, "--pot"), to_amount(bet, "--bet"))
        largest = None if chips else measured(widest, unit_of(pot))
        with progress() as report:
            report("Plotting", 0, 1)
            figure = plot_bluffing(
                pot, prior=prior, stacks=chips, prizes=amounts, largest_bet=largest
            )
        save_plot(figure, plot)
        note(f"Wrote {plot}")
    if latex:
        export(latex, result.latex(fragment=fragment))
    if as_json:
        print_json(result._json())
    elif latex != STDOUT:
        say(repr(result))
    for remark in notes:
        note(remark)
