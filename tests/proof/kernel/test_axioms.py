"""Both readers agree on the axioms, no witness speaks against one, and none can be added."""

import pytest
from support.notes import block

import icmsym
from icmsym.proof import axioms
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.library import library
from icmsym.proof.notes.sources import open_note
from icmsym.proof.shipped import shipped


def test_the_note_states_what_the_rule_gives():
    results = open_note(shipped(axioms.NOTE)).note.results
    assert [result.id for result in results] == list(axioms.texts())
    for result in results:
        theorem = axioms.axiom(result.id)
        assert result.kind == "axiom"
        assert theorem.conclusion == result.problem.statement
        assert theorem.hypotheses == set(result.problem.hypotheses)


@pytest.mark.slow
@pytest.mark.parametrize("name", axioms.texts())
def test_the_hunt_finds_a_point_of_each_axiom_and_no_witness(name):
    assert Checker(recall=None).ruling(library().citable[name]).verdict == "proved"


@pytest.mark.parametrize("name", ["mine", "root-sign"])
def test_a_note_cannot_add_an_axiom_or_change_one(name):
    with pytest.raises(icmsym.InputError, match="no note can add an axiom"):
        icmsym.check(block(f"axiom {name};; given x >= 0;; show sqrt(x) > 0"))
