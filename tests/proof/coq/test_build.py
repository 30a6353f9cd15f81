"""The build reports a theorem only when Coq has confirmed it."""

from functools import cache

import pytest
from support import coq

from icmsym.base.errors import InputError
from icmsym.proof.coq import build, compiler
from icmsym.proof.coq.build import CoqFailure

PROOF = "Proof. exact Theorem1.bettor_loses. Qed."


@pytest.fixture
def fake_coqc(tmp_path, monkeypatch):
    """Put a shell script on the PATH in place of coqc, with no build remembered."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(build, "_outcome", cache(build._outcome.__wrapped__))

    def install(script, name="coqc"):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)

    return install


@pytest.mark.parametrize("function", [build.require_coq, build.proved_theorems])
def test_without_coq_the_message_says_how_to_install_it(function, fake_coqc):
    with pytest.raises(InputError, match="apt install coq"):
        function()


def test_a_program_that_only_exits_with_zero_proves_nothing(fake_coqc):
    fake_coqc("exit 0")
    with pytest.raises(CoqFailure, match="printed no assumptions for Lemma_1"):
        build.proved_theorems()


def test_rocq_is_used_where_there_is_no_coqc(fake_coqc):
    fake_coqc('echo "$@" >&2; exit 1', name="rocq")
    with pytest.raises(CoqFailure, match=r"rocq rejected .*: compile -q .* Statements\.v"):
        build.proved_theorems()


def test_a_failed_build_is_not_repeated(fake_coqc, tmp_path):
    fake_coqc(f"echo run >> '{tmp_path}/runs'; exit 3")
    for _ in range(2):
        with pytest.raises(CoqFailure, match=r"rejected Statements\.v: exit status 3"):
            build.proved_theorems()
    assert (tmp_path / "runs").read_text() == "run\n"


def test_the_message_is_the_error_on_one_short_line(fake_coqc):
    warning = 'File "./Statements.v", line 1, characters 0-4:\nWarning: old notation'
    error = (
        'File "./Statements.v", line 7, characters 2-5:\nError:\nIn environment' + "\nx : R" * 99
    )
    fake_coqc(f"echo '{warning}\n{error}' >&2; exit 1")
    with pytest.raises(CoqFailure) as failure:
        build.proved_theorems()
    message = str(failure.value)
    assert message.startswith("coqc rejected Statements.v: line 7, characters 2-5: Error: In env")
    assert len(message) < 300
    assert "\n" not in message


def test_running_out_of_time_is_a_failure(fake_coqc, monkeypatch):
    fake_coqc("while :; do :; done")
    monkeypatch.setattr(compiler, "SECONDS_PER_FILE", 0.05)
    with pytest.raises(CoqFailure, match=r"did not finish Statements\.v"):
        build.proved_theorems()


def test_an_installed_copy_of_the_sources_comes_first(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "__file__", str(tmp_path / "icmsym/proof/coq" / "build.py"))
    with pytest.raises(CoqFailure, match="reinstall"):
        build.source_folder()
    for folder in (tmp_path / "proofs" / "coq", tmp_path / "icmsym/proof/coq" / "theories"):
        folder.mkdir(parents=True)
        (folder / "_CoqProject").touch()
        assert build.source_folder() == folder.resolve()


def test_every_entry_of_the_assumptions_is_read():
    printed = (
        "Axioms:\nA.long\n  : forall n,\n    n = n\nB.short : False\nf is assumed to be guarded.\n"
    )
    assert build.parse_assumptions(printed) == {"A.long", "B.short", "f"}


@pytest.mark.parametrize("printed", ["", "Axioms:\n", "Section Variables:\nH : False\nAxioms:\n"])
def test_unexpected_output_is_a_failure(printed):
    with pytest.raises(CoqFailure, match="no list of axioms"):
        build.parse_assumptions(printed)


def test_one_more_axiom_is_a_failure():
    with pytest.raises(CoqFailure, match=r"Lemma_1 assumes Classical_Prop\.classic"):
        build.confirmed_claims({"Lemma_1": build.AXIOMS_OF_THE_REALS | {"Classical_Prop.classic"}})


def test_the_corollary_needs_both_of_its_statements():
    half = dict.fromkeys(["Lemma_1", "Corollary_1_pooled"], build.AXIOMS_OF_THE_REALS)
    assert build.confirmed_claims(half) == {"lemma-1"}


@pytest.mark.slow
@pytest.mark.needs("coqc")
@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (PROOF, "Proof. Admitted.", r"Theorem_1 assumes Main\.theorem_1"),
        (
            PROOF,
            "Proof. Unset Guard Checking. exact ((fix f (n : nat) : Theorem_1 := f n) O). Qed.",
            r"Theorem_1 assumes Main\.theorem_1",
        ),
        (f": Theorem_1.\n{PROOF}", ": True.\nProof. easy. Qed.", 'has type "True"'),
        ("Theorem theorem_1 ", "Theorem renamed ", r"theorem_1 was not found"),
    ],
    ids=["admitted", "circular", "another statement", "missing"],
)
def test_a_final_theorem_that_compiles_but_proves_too_little(old, new, complaint, tmp_path):
    folder = coq.copy_of_build(tmp_path)
    coq.edit(folder / "Main.v", old, new)
    compiler.compile_file(folder / "Main.v")
    with pytest.raises(CoqFailure, match=complaint):
        build.confirmed_claims(build.read_assumptions(folder))
