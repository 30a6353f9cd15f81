from collections import Counter
from typing import TYPE_CHECKING

import typer
from rich.text import Text

from ..claim_options import CoqFlag, Ids, MaxK, MaxPlayers, checked, exit_status
from ..output import JsonFlag, console, print_json, print_table, say

if TYPE_CHECKING:
    from ...claims.findings import Finding, Report

COLOURS = {"erratum": "magenta", "caveat": "yellow", "failed": "bold red", "unknown": "bold red"}
PLURALS = {"erratum": "errata", "caveat": "caveats"}


def command(
    ids: Ids = None,
    max_k: MaxK = 6,
    max_players: MaxPlayers = 6,
    coq: CoqFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Check the claims of the paper and the two posts.

    With ids, it shows those claims' steps.

    \b
    Examples:
      icmsym verify
      icmsym verify lemma-1 --max-k 9
    """
    report = checked(ids, max_k, max_players, coq)
    if as_json:
        print_json({"claims": [_as_json(finding) for finding in report]})
    elif ids:
        for finding in report:
            _print_steps(finding)
    else:
        _print_summary(report)
    raise typer.Exit(exit_status(report))


def _as_json(finding: "Finding") -> dict[str, object]:
    witness = {"witness": finding.witness} if finding.witness else {}
    keys = ("id", "title", "status", "scope")
    return {key: getattr(finding, key) for key in keys} | witness


def _status(finding: "Finding") -> Text:
    return Text(finding.status, COLOURS.get(finding.status, "green"))


def _print_summary(report: "Report") -> None:
    from ...claims.findings import MEANINGS

    rows = ((finding.id, _status(finding), finding.scope) for finding in report)
    print_table(["Claim", "Status", "Scope, or what is wrong"], rows, text_columns=3)
    counts = Counter(finding.status for finding in report)
    tally = (f"{n} {PLURALS.get(s, s) if n > 1 else s}" for s in MEANINGS if (n := counts[s]))
    say("\n" + ", ".join(tally) + ".")
    say("For a claim's statement and steps: icmsym verify ID")


def _print_steps(finding: "Finding") -> None:
    from ...render.terminal import Terminal

    screen, claim = console(), finding._claim
    screen.print(Text.assemble((finding.id, "bold"), f": {finding.title}"))
    screen.print(f"{claim.source.heading}, {claim.place}")
    screen.print(Text.assemble(_status(finding), f": {finding.scope}\n"))
    say(Terminal(min(screen.width, 100)).blocks([*finding._statement, *finding._proof]) + "\n")
