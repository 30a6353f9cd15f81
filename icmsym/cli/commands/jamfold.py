from pathlib import Path
from typing import Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.named_values import named_values
from icmsym.cli.output import UNDECIDED, JsonFlag, note, print_json, progress, say
from icmsym.cli.table_options import Ante, Blinds, Pool, PrizesOption, optional_prizes, prize_notes


def command(
    stacks: Annotated[
        str,
        typer.Option(
            metavar="LIST|FILE", help="Button, small blind, big blind, others; or a hand history."
        ),
    ],
    blinds: Blinds = None,
    ante: Ante = None,
    prizes: PrizesOption = None,
    pool: Pool = None,
    active: Annotated[
        int | None,
        typer.Option(metavar="2|3", help="How many are dealt in; with 2 there is no button."),
    ] = None,
    seats: Annotated[
        int | None,
        typer.Option(metavar="N", help="The first N stacks pay --ante, dealt in or not."),
    ] = None,
    fix: Annotated[
        list[str] | None,
        typer.Option(metavar="DECISION=RANGE", help="Play this range, whatever it costs."),
    ] = None,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="Three players play on until one is out.")
    ] = False,
    gains: Annotated[
        bool, typer.Option("--gains", help="Show what each hand gains by going all in.")
    ] = False,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot the charts: .png, .pdf or .svg.")
    ] = None,
    plot_error: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot the ICM's error in a tournament.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve going all in or folding, with an exact bound on the error.

    Two or three players play for chips, or with prizes for equity under the ICM. The decisions are
    btn, sb, sb-after-btn, bb-after-btn, bb-after-sb and bb-after-both. The first hand among three
    counts a table of showdowns, which takes a few minutes and is kept.

    \b
    Examples:
      icmsym jamfold --stacks 10,10 --blinds 0.5,1 --gains
      icmsym jamfold --stacks 10,10 --blinds 0.5,1 --fix "bb-after-sb=22+, A2+, KT+"
      icmsym jamfold --stacks 6k,3k,2k,1k --blinds 200,400 --ante 50 --seats 4 --prizes 50,30,20
      icmsym jamfold --stacks 4500,4500,4500 --blinds 300,600 --prizes 50,30,20 --tournament
    """
    from icmsym.poker.jamfold.jamfold import jamfold
    from icmsym.render.figures import check_plot, save_plot
    from icmsym.render.terminal import Terminal

    check_exports(as_json, fragment, latex=latex, plot=plot, plot_error=plot_error)
    check_plot(plot)
    check_plot(plot_error)
    if plot_error and not tournament:
        raise InputError("--plot-error goes with --tournament")
    paid = optional_prizes(stacks, prizes, pool)
    try:
        with progress() as report:
            result = jamfold(
                stacks, blinds, ante=ante, prizes=paid.amounts if paid else None, active=active,
                seats=seats, fix=named_values(fix, "--fix"), tournament=tournament, progress=report,
            )  # fmt: skip
    except KeyboardInterrupt:
        if tournament:
            note("Interrupted. The same command goes on from the states that are solved.")
        raise
    for path, draw in ((plot, result.plot), (plot_error, result.plot_icm_error)):
        if path:
            save_plot(draw(), path)
            note(f"Wrote {path}")
    if latex is not None:
        export(latex, result.latex(fragment=fragment, gains=gains))
    if as_json:
        print_json(result._json())
    elif latex != STDOUT:
        say(Terminal().blocks(result._blocks(gains)))
    for remark in (*result._setting.notes, *prize_notes(paid, len(result.values))):
        note(remark)
    if not result._is_solved:
        raise typer.Exit(UNDECIDED)
