"""Theorem 1 follows by the paper's argument, and from no law that already says the same."""

import pytest

from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.library import is_in_library
from icmsym.proof.notes.sources import open_note
from icmsym.proof.shipped import shipped


@pytest.mark.slow
def test_the_derivation_holds_the_papers_lemmas_and_no_law_about_bets():
    results = open_note(shipped("scenarios.md")).note.citable
    assert results["by-scenarios"].problem == results["theorem-1"].problem
    checker = Checker()
    seen, waiting = set(), [checker.theorem(results["by-scenarios"])]
    while waiting:
        if (theorem := waiting.pop()) not in seen:
            seen.add(theorem)
            waiting += [part for part in theorem.arguments if isinstance(part, Theorem)]
    used = [result for result, ruling in checker.rulings.items() if ruling.theorem in seen]
    own = {result.id for result in used if not is_in_library(result)}
    laws = [result.id for result in used if is_in_library(result)]
    assert own >= {"lemma-1", "g-convex", "sub-tournaments", "rescaling"}
    assert not [id for id in laws if id.startswith(("bettor", "bystander", "concave", "theorem"))]
