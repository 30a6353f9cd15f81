from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.output import JsonFlag, console, note, print_json, progress, say
from icmsym.render.figures import check_plot, save_plot
from icmsym.render.terminal import Terminal

if TYPE_CHECKING:
    from icmsym.poker.studies.study import Study

PlotFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Plot the estimates and the model: .png, .pdf or .svg."),
]


def command() -> None:
    """Test the models against real tournaments and real hands.

    \b
    Examples:
      icmsym study finishes tournaments.csv --max-players 10
      icmsym study bluffs hands/ --csv bets.csv
    """


def finishes(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Snapshots; - is standard input.")
    ],
    max_players: Annotated[
        int | None, typer.Option(metavar="N", help="Leave out the larger fields.")
    ] = None,
    min_players: Annotated[int, typer.Option(metavar="N", help="Leave out the smaller ones.")] = 2,
    drop_repeats: Annotated[
        bool, typer.Option("--drop-repeats", help="Leave out exact repeats of a snapshot.")
    ] = False,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="M", help="One more model to score, such as power:1.2."),
    ] = None,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """See whether players win as often as their chips say.

    A table has a row for each player, with the columns snapshot, stack and place, and perhaps
    event. JSON has the lists chip_counts, places (from 0) and perhaps payouts.

    \b
    Examples:
      icmsym study finishes tournaments.csv --max-players 10 --plot wins.png
      icmsym study finishes wsop.com.json --model power:1.2 --latex finishes.tex
    """
    from icmsym.poker.studies.finishes import study_finishes

    check_exports(as_json, fragment, latex=latex, plot=plot)
    check_plot(plot)
    with progress() as report:
        study = study_finishes(
            *files, max_players=max_players, min_players=min_players, drop_repeats=drop_repeats,
            models=models or (), progress=report,
        )  # fmt: skip
    _show(study, latex, fragment, plot, as_json)


def bluffs(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="FILE|FOLDER", help="Hands as .phh or .phhs, gzipped or not."),
    ],
    threshold: Annotated[
        str, typer.Option(metavar="T", help="A bluff beats less than this share of all hands.")
    ] = "0.5",
    skip_broken: Annotated[
        bool, typer.Option("--skip-broken", help="Count the broken hands, and go on.")
    ] = False,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write one row a bet; - prints them.")
    ] = None,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the bluffs among river bets, by their size.

    It takes the first bet of each river against one opponent, and needs pokerkit.

    \b
    Examples:
      icmsym study bluffs hands/ --plot bluffs.png
      icmsym study bluffs pluribus.phhs.gz --threshold 0.4 --csv bets.csv
    """
    from icmsym.poker.studies.bluffs import study_bluffs

    check_exports(as_json, fragment, latex=latex, csv=csv, plot=plot)
    check_plot(plot)
    with progress() as report:
        study = study_bluffs(*paths, threshold=threshold, skip_broken=skip_broken, progress=report)
    if csv:
        export(csv, study.csv())
    _show(study, latex, fragment, plot, as_json, is_printed=csv == STDOUT)


SUBCOMMANDS = (finishes, bluffs)


def _show(
    study: "Study",
    latex: str | None,
    fragment: bool,
    plot: Path | None,
    as_json: bool,
    is_printed: bool = False,
) -> None:
    if plot:
        save_plot(study.plot(), plot)
        note(f"Wrote {plot}")
    if latex:
        export(latex, study.latex(fragment=fragment))
    if as_json:
        print_json(study._json())
    elif not is_printed and latex != STDOUT:
        say(Terminal(min(console().width, 100)).blocks(study._findings()))
    for remark in study.notes:
        note(remark)
