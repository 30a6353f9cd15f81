"""The paper's results rest on its lemmas, and on no law of the library that says the same."""

from functools import cache

import pytest

import icmsym
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.excerpts import ruling_of, shipped_note
from icmsym.proof.notes.library import is_in_library, library
from icmsym.proof.notes.ruling import Ruling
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
MISPRINTS = {
    "lemma-1": ("- p(y", "+ p(y"),
    "lemma-2": ("diff(h, w) > 0", "diff(h, w) >= 0"),
    "theorem-2": ("] > icm", "] < icm"),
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


@pytest.mark.slow
def test_without_any_one_lemma_nothing_that_uses_it_is_proved():
    results = [r for r in shipped_note("paper.md").results if r.kind != "counterexample"]
    for lemma in results:
        later = [result for result in results if lemma in used_by(result)]
        checker = Checker()
        checker.rulings = {result: ruling_of(result) for result in results if result not in later}
        checker.rulings[lemma] = Ruling("unknown", "it is broken")
        assert not [r.id for r in later if checker.ruling(r).verdict == "proved"], lemma.id


def verdicts_with_misprint(broken, ids):
    right, wrong = MISPRINTS[broken]
    before, after = shipped("paper.md").read_text(encoding="utf-8").split(f' {broken} "')
    misprinted = f'{before} {broken} "{after.replace(right, wrong, 1)}'
    return {result.id: result.verdict for result in icmsym.check(misprinted, only=[broken, *ids])}


def test_a_misprint_in_lemma_2_leaves_the_convexity_of_g_unproved():
    verdicts = verdicts_with_misprint("lemma-2", ["g-convex"])
    assert verdicts == {"lemma-2": "refuted", "g-convex": "unknown"}


@pytest.mark.slow
@pytest.mark.parametrize("broken", MISPRINTS)
def test_a_misprint_leaves_unproved_what_the_paper_derives_from_it(broken):
    derived = [id for id, lemmas in DERIVED.items() if broken in lemmas]
    verdicts = verdicts_with_misprint(broken, derived)
    assert verdicts == {broken: "refuted", **dict.fromkeys(derived, "unknown")}
