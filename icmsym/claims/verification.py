"""Checking claims, and writing them up."""

from collections.abc import Sequence

from icmsym.base.progress import OnProgress
from icmsym.proof.coq.build import require_coq

from .catalogue import select
from .claim import Scope
from .findings import Verification, check


def verify(*ids: str, max_k: int = 6, max_players: int = 6, coq: bool = False) -> Verification:
    """Check the claims of the paper and the two posts.

    Args:
        ids: The claims to check; by default all.
        max_k: How far the lemmas are also checked by expansion.
        max_players: Up to how many players tables are also written out.
        coq: Whether to compile the proofs in Coq too.

    Returns:
        The status of each claim, with its statement and steps.

    Raises:
        InputError: An id is unknown, a size is out of range, or Coq is asked for and missing.

    >>> verify("table")["table"].status
    'reproduced'
    """
    return run(ids, Scope(max_k, max_players, coq))


def latex(
    *ids: str, fragment: bool = False, max_k: int = 6, max_players: int = 6, coq: bool = False
) -> str:
    """Check the claims, and give their derivations as a LaTeX document or a fragment of one.

    Args:
        ids: The claims to check; by default all.
        fragment: Whether to leave out the preamble, so that another document can input it.
        max_k: How far the lemmas are also checked by expansion.
        max_players: Up to how many players tables are also written out.
        coq: Whether to compile the proofs in Coq too.

    Returns:
        The LaTeX source.

    Raises:
        InputError: An id is unknown, a size is out of range, or Coq is asked for and missing.

    >>> "begin{document}" in latex("table", fragment=True)
    False
    """
    from .write_up import write_up  # Its libraries are slow to import.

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
