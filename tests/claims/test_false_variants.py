"""Each claim has false variants, and they fail an exact check. "Unknown" alone shows nothing."""

import shutil
from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from icmsym.claims.catalogue import CLAIMS
from icmsym.claims.claim import Scope
from icmsym.claims.findings import check
from icmsym.claims.paper.computations import PRINTED
from icmsym.proof.shipped import shipped

SMALL = Scope(max_k=2, max_players=4)
FLAT = ", n > prize", ", n >= prize"
PAID = "[t, n])] > icm([c, y, z...], [t, n])"
# A claim, a result of its note, the first such words after that result's id, and their misprint.
MISPRINTS = [
    ("first-place", "first-place", "f = x", "f = x^2"),
    ("p-distribution", "p-distribution", "[z...]) = 1", "[z...]) = 2"),
    ("lemma-1", "lemma-1", "- p(y", "+ p(y"),
    ("g-convex", "g-convex", "2) > 0", "2) < 0"),
    ("q-concave", "q-concave", "2) < 0", "2) > 0"),
    ("wager-range", "wager-range", "w = 3/5", "w = 1/20"),
    ("wager-range", "right-range", "w <= x", "w <= 1 - x"),
    ("theorem-2-index", "theorem-2-index", "g(w, y, z1, u)", "g(w, y, z1)"),
    ("abstract-always", "abstract-always", "m2 = 1", "m2 = 2"),
    ("g-endpoint", "g-vanishes", "g(-y", "g(x"),
    ("corollary-reduction", "corollary-reduction", "m3 = 1", "m3 = 0"),
    ("gamblers-ruin", "fair-ruin", "f(i) = i/N", "f(i) = i/(N + 1)"),
    ("gamblers-ruin", "biased-ruin", "((1 - p)/p)^i", "(p/(1 - p))^i"),
    ("small-pot", "fair-small-pot", "M*i/N", "M*(i + 1)/N"),
    ("big-pot", "big-pot-everywhere", "= c*(M", "= c^2*(M"),
    ("bluffing-matrix", "matrix", "(1 + b)/2", "b"),
    ("bluffing-matrix", "bluffing-matrix", "b = 2", "b = 1"),
    ("bluffing-equilibrium", "mixing-adds", "50/100", "75/100"),
    ("bluffing-labels", "bettors-equation", "3/4", "1/4"),
    ("bluffing-bet-size", "bluffing-bet-size", "b) < 0", "b) > 0"),
    ("bluffing-bet-size", "fair-coin", "f = b/(P + b)", "f = b/(P + 2*b)"),
    ("bluffing-bet-size", "share-of-bluffs", "< 1/2", "< 1/3"),
    ("small-bet-call", "call-tends-to-1", "b/P", "(b/P)^2"),
    ("roulette-black", "black", "18", "16"),
    ("roulette-edge", "five-numbers", "3/38", "2/38"),
    ("craps-pass", "craps-pass", "ways(11)", "ways(11) + ways(12)"),
    ("hard-eight", "hard-eight", "9 + 1", "10 + 1"),
    ("call-ev", "call-value", "600", "500"),
]
# These rest on most of the paper, or are hard to find a witness against.
SLOW_MISPRINTS = [
    ("p-distribution", "p-formula", "/divisor(z...)", "/divisor(z..., 0)"),
    ("lemma-2", "lemma-2", "diff(h, w) > 0", "diff(h, w) >= 0"),
    ("theorem-1", "theorem-1", "] < icm", "] > icm"),
    ("corollary-reduction", "three-all-ins", ">= icm", "> icm"),
    ("theorem-1", "theorem-1", *FLAT),
    ("theorem-2", "theorem-2", "] > icm", "] < icm"),
    ("theorem-2", "theorem-2", *FLAT),
    ("theorem-2", "last-term", "g(w, y, z...)", "g(w, y, z..., u)"),
    ("two-places", "two-places", PAID, PAID.replace("n]", "n, n]")),
    ("two-places", "two-places", "n > 0", "n >= 0"),
    ("corollary-1", "corollary-1", "> icm", "< icm"),
    ("corollary-1", "merging", *FLAT),
    ("lemma-1", "lemma-1", "- p(y", "+ sum(z...) - p(y"),
    ("q-concave", "q-concave", "sum(z...) < 1", "sum(z...) <= 1"),
]
WRONG_ARGUMENTS = [
    ("table", {"printed": PRINTED | {"D": ("0.9536", "0.9456")}}),
    ("three-way", {"bet": (8, -8, 0, 0)}),
    ("tiny-stack", {"stacks": (2, 2, 3)}),
    ("ruin-scale", {"place": 1}),
    ("ruin-scale", {"model": "icm"}),
    ("royal-flush", {"board": "KsKh9h8h2s", "hand": "KdQc"}),
    ("royal-flush", {"board": "QsJcTd2h3s", "hand": "AhKd"}),
    ("royal-flush", {"board": "AsKsQs4c2d", "hand": "JsTs"}),
    ("roulette-black", {"corrected": 16}),
    ("flop-combinations", {"printed": 1176}),
    ("range-dot-product", {"tie": Fraction(1)}),
    ("range-dot-product", {"tie": Fraction(0)}),
]


def test_every_claim_has_a_false_variant():
    assert {id for id, *_ in (*MISPRINTS, *SLOW_MISPRINTS, *WRONG_ARGUMENTS)} == CLAIMS.keys()


@pytest.mark.parametrize(
    ("id", "result", "right", "wrong"),
    [*MISPRINTS, *(pytest.param(*case, marks=pytest.mark.slow) for case in SLOW_MISPRINTS)],
)
def test_a_misprint_in_its_note_fails_a_claim(tmp_path, id, result, right, wrong):
    for note in shipped("paper.md").parent.glob("*.md"):
        shutil.copy(note, tmp_path)
    note = tmp_path / CLAIMS[id].note
    text = note.read_text(encoding="utf-8")
    start = text.index(right, text.index("\n", text.index(f' {result} "')))
    note.write_text(text[:start] + wrong + text[start + len(right) :], encoding="utf-8")
    assert check(replace(CLAIMS[id], other_note=str(note)), SMALL).status == "failed"


@pytest.mark.parametrize(("id", "arguments"), WRONG_ARGUMENTS)
def test_a_wrong_computation_fails_a_claim(id, arguments):
    wrong = partial(CLAIMS[id].computation, **arguments)
    assert check(replace(CLAIMS[id], computation=wrong), SMALL).status == "failed"
