"""The paper's results rest on its lemmas, and on no law of the library that says the same."""

from functools import cache

import pytest

from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.notes import checking
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.excerpts import ruling_of, shipped_note
from icmsym.proof.notes.library import is_in_library, library
from icmsym.proof.notes.ruling import Ruling
from icmsym.proof.notes.sources import open_note
from icmsym.proof.shipped import shipped

BOTH = {"lemma-1", "lemma-2", "g-convex", "sub-tournaments", "rescaling"}
# What the paper derives each result from.
DERIVED = {
    "g-convex": {"lemma-2"},
    "q-concave": {"lemma-1", "lemma-2", "g-convex"},
    "theorem-1": {*BOTH, "q-concave", "bettor-sum"},
    "theorem-2": {*BOTH, "difference", "last-term", "bystander-sum"},
    "two-places": {"lemma-2", "g-convex"},
    "corollary-1": {*BOTH, "theorem-2"},
    "merging": {*BOTH, "theorem-2"},
}


@cache
def used_by(result):
    """The results whose theorems are among the kernel's steps, whatever the proof cites."""
    ruling = ruling_of(result)
    found, seen, waiting = set(), set(), [ruling.theorem]
    while waiting:
        for part in waiting.pop().arguments:
            if isinstance(part, Theorem) and part not in seen:
                seen.add(part)
                if other := ruling.named.get(part):
                    found |= {other, *used_by(other)}
                else:
                    waiting.append(part)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("id", DERIVED)
def test_the_kernels_steps_use_the_papers_lemmas_and_no_law_on_how_equity_varies(id):
    used = used_by(shipped_note("paper.md").citable[id])
    assert {result.id for result in used if not is_in_library(result)} >= DERIVED[id]
    # Before this lemma the library only says what equity is, and bounds it by the prizes.
    first = library().citable["rises"]
    assert not [r.id for r in used if r.note == first.note and r.line >= first.line]


@pytest.fixture
def no_witness_after_a_failure(monkeypatch):
    """The hunt is long, since the results that are left unproved are true."""
    monkeypatch.setattr(checking._Check, "_failed", lambda _, ruling: ruling)


@pytest.mark.slow
@pytest.mark.usefixtures("no_witness_after_a_failure")
def test_without_any_one_lemma_nothing_that_uses_it_is_proved():
    results = [r for r in shipped_note("paper.md").results if r.kind != "counterexample"]
    for lemma in results:
        later = [result for result in results if lemma in used_by(result)]
        checker = Checker()
        checker.rulings = {result: ruling_of(result) for result in results if result not in later}
        checker.rulings[lemma] = Ruling("unknown", "it is broken")
        assert not [r.id for r in later if checker.ruling(r).verdict == "proved"], lemma.id


def verdicts(text, broken, right, wrong, derived):
    before, after = text.split(f' {broken} "')
    results = open_note(f'{before} {broken} "{after.replace(right, wrong, 1)}').note.citable
    checker = Checker()
    return [checker.ruling(results[id]).verdict for id in (broken, *derived)]


@pytest.mark.usefixtures("no_witness_after_a_failure")
def test_a_misprint_in_lemma_2_leaves_the_convexity_of_g_unproved():
    lemma, convex = (shipped_note("paper.md").citable[id].source for id in ("lemma-2", "g-convex"))
    text = f"```icmsym\n{lemma}\n{convex}\n```\n"
    assert verdicts(text, "lemma-2", "", "", ["g-convex"]) == ["proved", "proved"]
    assert verdicts(text, "lemma-2", "f*h > 0", "f*h < 0", ["g-convex"]) == ["refuted", "unknown"]


@pytest.mark.slow
@pytest.mark.usefixtures("no_witness_after_a_failure")
def test_a_misprint_in_lemma_1_leaves_the_theorems_and_the_corollary_unproved():
    text = shipped("paper.md").read_text(encoding="utf-8")
    derived = [id for id, lemmas in DERIVED.items() if "lemma-1" in lemmas]
    found = verdicts(text, "lemma-1", "- p(y", "+ p(y", derived)
    assert found == ["refuted", *["unknown"] * len(derived)]
