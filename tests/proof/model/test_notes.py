"""The notes that define the model are ordinary notes, and their kept steps prove them."""

import pytest

from icmsym.proof.model import lemmas
from icmsym.proof.model.declarations import DEFINITIONS
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.sources import open_note
from icmsym.proof.shipped import shipped


def note(name):
    return open_note(shipped(f"{name}.md")).note


def test_the_symbols_stand_for_what_the_note_defines():
    assert dict(note("icm").definitions) == DEFINITIONS


def test_the_kept_steps_prove_each_result():
    results = [result for name in lemmas.NOTES for result in note(name).results]
    for result in results:
        theorem, problem = lemmas.lemma(result.id), result.problem
        assert theorem.conclusion == problem.statement, "run: python proofs/keep_steps.py"
        assert theorem.hypotheses <= set(problem.hypotheses) and not theorem.suppositions
    kept = lemmas.steps_of("any").parent.iterdir()
    assert {path.stem for path in kept} == {result.id for result in results}


@pytest.mark.slow
@pytest.mark.parametrize("name", lemmas.NOTES)
def test_the_search_still_finds_the_proofs(name):
    checker = Checker(recall=None)
    assert {checker.ruling(result).verdict for result in note(name).results} == {"proved"}
