import textwrap
from collections import Counter
from typing import TYPE_CHECKING

import typer
from rich.text import Text

from icmsym.cli.claim_options import CoqFlag, Ids, MaxK, MaxPlayers, checked, exit_status
from icmsym.cli.output import JsonFlag, console, for_screen, print_json, say
from icmsym.render.grid import GAP, grid

if TYPE_CHECKING:
    from icmsym.claims.findings import CheckedClaim, Verification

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
        if coq:
            _print_axioms()
    raise typer.Exit(exit_status(report))


def _as_json(finding: "CheckedClaim") -> dict[str, object]:
    witness = {"witness": finding.witness} if finding.witness else {}
    keys = ("id", "title", "status", "scope")
    return {key: getattr(finding, key) for key in keys} | witness


def _status(finding: "CheckedClaim") -> Text:
    return Text(finding.status, COLOURS.get(finding.status, "green"))


def _print_summary(report: "Verification") -> None:
    from icmsym.claims.findings import MEANINGS

    screen = console()
    room = screen.width - max(len(f.id) for f in report) - max(map(len, MEANINGS)) - 2 * GAP
    rows = []
    for finding in report:
        first, *more = textwrap.wrap(finding.scope, max(room, 20), break_on_hyphens=False)
        rows += [(finding.id, finding.status, first), *(("", "", line) for line in more)]
    table = Text(for_screen(grid(["Claim", "Status", "Scope, or what is wrong"], rows, 3)))
    for status in MEANINGS:
        table.highlight_regex(f"(?<=  ){status}(?=  )", COLOURS.get(status, "green"))
    screen.print(table, soft_wrap=True)
    counts = Counter(finding.status for finding in report)
    tally = (f"{n} {PLURALS.get(s, s) if n > 1 else s}" for s in MEANINGS if (n := counts[s]))
    say("\n" + ", ".join(tally) + ".")
    say("For a claim's statement and steps: icmsym verify ID")


def _print_axioms() -> None:
    from icmsym.proof.coq.axioms import CoqFailure, proved_axioms

    try:
        say(f"Coq also proves all {len(proved_axioms())} axioms of icmsym's kernel.")
    except CoqFailure as failure:
        say(f"Coq has not confirmed the axioms of icmsym's kernel: {failure}")


def _print_steps(finding: "CheckedClaim") -> None:
    from icmsym.render.terminal import Terminal

    screen, claim = console(), finding._claim
    screen.print(Text.assemble((finding.id, "bold"), f": {finding.title}"))
    screen.print(f"{claim.source.heading}, {claim.place}")
    screen.print(Text.assemble(_status(finding), f": {finding.scope}\n"))
    say(Terminal(min(screen.width, 100)).blocks(finding._steps()) + "\n")
