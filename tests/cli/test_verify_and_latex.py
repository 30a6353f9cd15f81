import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import icmsym
from icmsym.claims import findings
from icmsym.claims.catalogue import CLAIMS
from icmsym.claims.claim import ClaimIsFalse
from icmsym.proof.coq.build import STATEMENTS, CoqFailure
from icmsym.proof.kernel.terms import ONE
from icmsym.proof.prover.signs.goal import NotShown

DOCUMENT = Path(__file__).parents[2] / "proofs" / "derivations.tex"


def test_the_summary_names_every_claim(cli):
    status, out, _ = cli("verify", "--max-k", 2, "--max-players", 3)
    assert status == 0
    assert {line.split()[0] for line in out.splitlines() if line.strip()} >= CLAIMS.keys()


def test_json(cli):
    status, out, err = cli("verify", "lemma-1", "wager-range", "--json")
    first, second = json.loads(out)["claims"]
    assert (status, err) == (0, "")
    assert (first["id"], first["status"]) == ("lemma-1", "proved")
    assert second["witness"]["w"] == "3/5"


def test_an_id_shows_its_steps(cli):
    _, out, _ = cli("verify", "lemma-1")
    assert "= y*x/(1 - y)" in out
    assert "[the induction hypothesis]" in out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["lemma1"], "the nearest ids are lemma-1"),
        (["--max-k", 11], "--max-k goes from 0 to 10"),
        (["--max-k", -1], "--max-k goes from 0 to 10"),
        (["--max-players", 2], "--max-players goes from 3 to 6"),
        (["--max-players", 7], "not 7; induction covers any number"),
    ],
)
@pytest.mark.parametrize("command", ["verify", "latex"])
def test_bad_input(cli, command, arguments, complaint):
    status, out, err = cli(command, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize(("error", "status"), [(ClaimIsFalse("no"), 1), (NotShown(ONE > 0), 3)])
@pytest.mark.parametrize("id", ["table", "lemma-2"])
def test_exit_status_of_a_claim_that_is_not_shown(cli, monkeypatch, id, error, status):
    def broken(_):
        raise error

    monkeypatch.setitem(CLAIMS, id, replace(CLAIMS[id], cross_check=broken))
    assert cli("verify", "first-place", id)[0] == status
    found, out, _ = cli("latex", id)
    assert found == status
    assert "Not shown" in out


@pytest.mark.parametrize("id", STATEMENTS)
def test_the_theorems_need_no_coq_but_its_failure_counts(cli, monkeypatch, id):
    def broken():
        raise CoqFailure("Main.v does not compile")

    arguments = "verify", id, "--max-players", 3, "--json"
    (theorem,) = json.loads(cli(*arguments)[1])["claims"]
    assert theorem["status"] == "proved"
    assert "Coq" not in theorem["scope"]
    monkeypatch.setattr("icmsym.claims.verification.require_coq", lambda: None)
    for build in (broken, frozenset):
        monkeypatch.setattr(findings, "proved_theorems", build)
        assert cli(*arguments, "--coq")[0] == 1
    monkeypatch.setattr(findings, "proved_theorems", lambda: {id})
    (theorem,) = json.loads(cli(*arguments, "--coq")[1])["claims"]
    assert "in Coq too" in theorem["scope"]


def test_the_summary_says_whether_coq_proved_the_axioms(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("icmsym.claims.verification.select", lambda _: [CLAIMS["table"]])
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "coqc").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "coqc").chmod(0o755)
    status, out, _ = cli("verify", "--coq")
    assert status == 0
    assert "has not confirmed the axioms" in out
    assert "libcoq-coquelicot" in out
    monkeypatch.setattr("icmsym.proof.coq.axioms.proved_axioms", lambda: ["one", "other"])
    assert "Coq also proves all 2 axioms" in cli("verify", "--coq")[1]
    assert "axioms" not in cli("verify")[1]


def test_without_coq_the_flag_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, err = cli("verify", "--coq")
    assert status == 2
    assert "install" in err


def test_a_file_that_cannot_be_written(cli, tmp_path):
    status, _, err = cli("latex", "table", "-o", tmp_path / "missing" / "out.tex")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "cannot write" in err


def test_the_stored_document_is_current(cli):
    status, fresh, _ = cli("latex")
    assert status == 0
    stale = fresh != DOCUMENT.read_text()
    assert not stale, "run: icmsym latex -o proofs/derivations.tex"


@pytest.mark.needs("pdflatex")
def test_the_stored_document_is_a_short_article(pdflatex):
    end = r"\section*{References}"
    pdf = pdflatex(DOCUMENT.read_text().replace(end, end + r"\write16{Main text: \thepage}"))
    log = pdf.with_suffix(".log").read_text(errors="replace")
    assert int(re.search(r"Main text: (\d+)", log)[1]) <= 15


@pytest.mark.needs("pdflatex")
def test_two_fragments_fit_into_a_plain_article(pdflatex, tmp_path):
    (tmp_path / "one.tex").write_text(icmsym.latex("lemma-1", fragment=True))
    (tmp_path / "all.tex").write_text(icmsym.latex(fragment=True, max_k=2, max_players=4))
    packages = (tmp_path / "one.tex").read_text().splitlines()[0].split("needs ")[1]
    body = r"\begin{document}\input{one}\input{all}\end{document}"
    assert pdflatex(rf"\documentclass[11pt]{{article}}{packages}{body}").exists()
