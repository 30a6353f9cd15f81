from dataclasses import replace

import pytest

import icmsym
from icmsym.claims.catalogue import CLAIMS
from icmsym.claims.claim import Scope
from icmsym.claims.findings import Verification, check, results_of
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.ruling import Ruling

SMALL = Scope(max_k=2, max_players=4)
EXPECTED = {
    "proved": "first-place lemma-1 lemma-2 g-convex q-concave bluffing-bet-size "
    "p-distribution theorem-1 theorem-2 two-places corollary-1 "
    "gamblers-ruin small-pot big-pot",
    "reproduced": "table three-way ruin-scale bluffing-equilibrium roulette-edge craps-pass "
    "hard-eight flop-combinations range-dot-product bluffing-labels",
    "erratum": "wager-range theorem-2-index royal-flush roulette-black",
    "caveat": "abstract-always g-endpoint tiny-stack corollary-reduction bluffing-matrix "
    "small-bet-call call-ev",
}
STATUS = {id: status for status, ids in EXPECTED.items() for id in ids.split()}


def test_the_catalogue_is_complete():
    assert CLAIMS.keys() == STATUS.keys()


@pytest.mark.parametrize("id", STATUS)
def test_status(id):
    finding = check(CLAIMS[id], SMALL)
    assert finding.status == STATUS[id], finding.scope
    assert bool(finding.witness) == (finding.status in ("erratum", "caveat"))
    assert bool(CLAIMS[id].correction) == bool(finding.witness)
    assert finding._repr_markdown_().startswith(f"**{id}**")


def test_the_witness_against_the_wager_range():
    finding = icmsym.verify("wager-range")["wager-range"]
    assert finding.witness == {"x": "1/10", "y": "1/2", "w": "3/5"}
    assert "$-2000$" in finding._repr_markdown_()


def test_the_scope_follows_the_sizes():
    report = icmsym.verify("lemma-1", "p-distribution", max_k=3, max_players=3)
    assert "k <= 3" in report["lemma-1"].scope
    assert "k <= 3" in report["p-distribution"].scope
    assert report["p-distribution"].scope.endswith("N <= 3")


@pytest.mark.parametrize("id", ["theorem-1", "theorem-2", "two-places", "corollary-1"])
def test_a_theorem_is_not_proved_unless_the_note_proves_it(id, monkeypatch):
    monkeypatch.setattr(Checker, "lenient_ruling", lambda *_: Ruling("unknown", "no proof"))
    assert check(CLAIMS[id], Scope(max_k=1, max_players=3)).status == "unknown"


@pytest.mark.parametrize("id", ["theorem-1", "theorem-2", "two-places", "corollary-1"])
def test_the_theorems_are_strict_as_printed(id):
    assert {result.problem.statement.op for result in results_of(CLAIMS[id])} <= {"<", ">"}


@pytest.mark.parametrize(
    ("id", "change"),
    [
        ("lemma-2", {"results": ""}),
        ("lemma-2", {"status": "erratum"}),
        ("wager-range", {"status": "proved"}),
    ],
)
def test_a_status_needs_its_evidence(id, change):
    assert check(replace(CLAIMS[id], **change), SMALL).status == "failed"


def test_no_claims_is_no_pass():
    assert not Verification(()).ok


@pytest.mark.slow
def test_the_largest_sizes():
    assert icmsym.verify(max_k=10, max_players=6).ok
