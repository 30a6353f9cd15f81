"""What `verify` and `latex` share."""

from typing import TYPE_CHECKING, Annotated

import typer

from .output import FALSE, HOLDS, UNDECIDED, progress

if TYPE_CHECKING:
    from icmsym.claims.findings import Verification

Ids = Annotated[
    list[str] | None, typer.Argument(metavar="ID", help="The claims to check; all if none.")
]
MaxK = Annotated[int, typer.Option(metavar="K", help="Expand p, q and g up to this k (0 to 10).")]
MaxPlayers = Annotated[
    int, typer.Option(metavar="N", help="Also write out tables of up to N players (3 to 6).")
]
CoqFlag = Annotated[
    bool, typer.Option("--coq", help="Also compile the Coq proofs for any number of players.")
]


def checked(ids: list[str] | None, max_k: int, max_players: int, coq: bool) -> "Verification":
    from icmsym.claims.claim import Scope
    from icmsym.claims.verification import run

    scope = Scope(max_k, max_players, coq)
    with progress() as report:
        return run(ids or [], scope, report)


def exit_status(report: "Verification") -> int:
    if report.ok:
        return HOLDS
    return FALSE if any(finding.status == "failed" for finding in report) else UNDECIDED
