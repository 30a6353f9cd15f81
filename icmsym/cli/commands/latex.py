import typer

from icmsym.cli.claim_options import CoqFlag, Ids, MaxK, MaxPlayers, checked, exit_status
from icmsym.cli.exports import STDOUT, FragmentFlag, OutputFile, check_exports, export
from icmsym.cli.output import note


def command(
    ids: Ids = None,
    output: OutputFile = STDOUT,
    fragment: FragmentFlag = False,
    max_k: MaxK = 6,
    max_players: MaxPlayers = 6,
    coq: CoqFlag = False,
) -> None:
    """Write the checked derivations as LaTeX.

    \b
    Examples:
      icmsym latex -o derivations.tex
      icmsym latex lemma-1 --fragment -o lemma.tex
    """
    from icmsym.claims.write_up import write_up

    check_exports(as_json=False, output=output)
    report = checked(ids, max_k, max_players, coq)
    export(output, write_up(report, fragment=fragment))
    if not report.ok:
        note("Some claims were not shown, and the document says so: see icmsym verify.")
    raise typer.Exit(exit_status(report))
