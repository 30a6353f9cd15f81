"""Coq's part in a claim, when the user asks for it."""

from icmsym.claims.argument import confirm
from icmsym.claims.claim import Scope
from icmsym.proof.coq.build import proved_theorems


def in_coq_too(id: str, scope: Scope) -> str:
    """The words for the claim's scope. The claim fails unless Coq proves it."""
    if not scope.coq:
        return ""
    confirm(id in proved_theorems(), f"Coq proves {id}")
    return ", in Coq too"
