"""Checking claims, and writing them up."""

from collections.abc import Sequence

from icmsym.base.progress import OnProgress
from icmsym.proof.coq.build import require_coq

from .catalogue import select
from .claim import Scope
from .findings import Verification, check
from .write_up import write_up


def verify(*ids: str, max_k: int = 6, max_players: int = 6, coq: bool = False) -> Verification:
    """Check the claims with these ids, or all of them.

    >>> verify("table")["table"].status
    'reproduced'
    """
    return run(ids, Scope(max_k, max_players, coq))


def latex(
    *ids: str, fragment: bool = False, max_k: int = 6, max_players: int = 6, coq: bool = False
) -> str:
    """Check the claims, and give their derivations as a LaTeX document or a fragment of one."""
    return write_up(run(ids, Scope(max_k, max_players, coq)), fragment=fragment)


def run(ids: Sequence[str], scope: Scope, report: OnProgress = lambda *_: None) -> Verification:
    claims = select(ids)
    if scope.coq:
        require_coq()
    findings = []
    for done, claim in enumerate(claims):
        report(claim.id, done, len(claims))
        findings.append(check(claim, scope))
    return Verification(tuple(findings))
