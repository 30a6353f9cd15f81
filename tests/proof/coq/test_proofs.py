"""The proofs as they are shipped."""

import re
from pathlib import Path

import pytest
from support import coq

from icmsym.proof.coq import build

FINAL = ["Lemma_1", "Theorem_1", "Theorem_2", "Corollary_1_pooled", "Corollary_1_merged"]
CLAIMS = {"lemma-1", "theorem-1", "theorem-2", "corollary-1"}
SHORTCUTS = (
    r"\b(Admitted|admit|give_up|Abort|Axioms?|Parameters?|Conjectures?|Unset|bypass_check)\b"
)


def source(name):
    return (coq.SOURCES / name).read_text(encoding="utf-8")


def test_every_file_is_built():
    assert sorted(build.project_files(coq.SOURCES)) == sorted(
        path.name for path in coq.SOURCES.glob("*.v")
    )


@pytest.mark.parametrize("name", build.project_files(coq.SOURCES))
def test_nothing_is_admitted_or_postulated(name):
    assert re.findall(SHORTCUTS, source(name)) == []


def test_the_statements_stand_alone():
    text = source("Statements.v")
    assert re.findall(r"^Definition (\w+) : Prop := forall", text, re.MULTILINE) == FINAL
    assert re.findall(r"^From (\w+) Require", text, re.MULTILINE) == ["Coq"]
    assert text.count("Require") == 1
    assert re.findall(r"\b(Proof|Notation|Coercion)\b", text) == []


@pytest.mark.parametrize("name", [name.lower() for name in FINAL])
def test_each_theorem_is_applied_to_an_example(name):
    example = rf"Example {name}_example :[^.]*\.\nProof\. apply {name}; hypothesis\. Qed\."
    assert re.search(example, source("Examples.v"))


@pytest.mark.slow
@pytest.mark.needs("coqc")
def test_each_theorem_rests_on_the_real_numbers_alone(tmp_path):
    assumptions = build.read_assumptions(coq.copy_of_build(tmp_path))
    reals = {
        "ClassicalDedekindReals.sig_forall_dec",
        "FunctionalExtensionality.functional_extensionality_dep",
    }
    assert assumptions == dict.fromkeys([*FINAL, *map(build.law_name, build.LAWS)], reals)
    assert build.confirmed_claims(assumptions) == CLAIMS


@pytest.mark.slow
@pytest.mark.needs("coqc")
def test_the_allowed_axioms_are_those_of_the_real_numbers(tmp_path):
    coq.check(
        "From Coq Require Raxioms.\n"
        "Definition reals := (Raxioms.Rplus_comm, Raxioms.completeness).\n"
        'Redirect "reals" Print Assumptions reals.\n',
        tmp_path,
    )
    printed = (tmp_path / "build" / "reals.out").read_text(encoding="utf-8")
    assert build.parse_assumptions(printed) == build.AXIOMS_OF_THE_REALS


@pytest.mark.slow
@pytest.mark.needs("coqc")
def test_the_manual_example_compiles(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "coq.md").read_text(encoding="utf-8")
    (script,) = re.findall(r'^```coq title="Mine.v"\n(.*?)^```', page, re.MULTILINE | re.DOTALL)
    coq.check(script, tmp_path)


@pytest.mark.slow
@pytest.mark.needs("coqc")
def test_a_fresh_build_proves_the_four_claims_and_leaves_the_sources_alone():
    before = sorted(coq.SOURCES.iterdir())
    assert build.proved_theorems() == CLAIMS
    assert sorted(coq.SOURCES.iterdir()) == before
