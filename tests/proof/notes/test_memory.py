import json
from random import Random

import pytest
from support.notes import block, rulings

from icmsym.claims.paper.note import paper
from icmsym.proof.notes import library
from icmsym.proof.notes.checking import Checker

NOTE = """define f(x) = x^2 + 1
define h(x) = x^2
lemma on-f;; show f(x) > 0
lemma on-h;; show h(x) >= 0
lemma cites-f;; show f(2*y) + 1 > 0;; by on-f
counterexample against;; show h(x) > 1"""


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """Checks a note with a cache of its own, and gives the files that this adds."""
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))

    def check(lines):
        before = set(tmp_path.glob("notes/*"))
        rulings(block(lines), remembers=True)
        return sorted(set(tmp_path.glob("notes/*")) - before)

    return check


@pytest.mark.parametrize(
    ("old", "new", "searched"),
    [
        ("define f", "\n\ndefine f", set()),
        ("x^2 + 1", "x^2 + 2", {"on-f", "cites-f"}),
        ("f(x) > 0", "f(x) >= 1", {"on-f", "cites-f"}),
        ("+ 1 > 0", "+ 2 > 0", {"cites-f"}),
        ("h(x) = x^2", "h(x) = x^4", {"on-h", "against"}),
    ],
)
def test_an_edit_is_searched_only_where_it_matters(kept, old, new, searched):
    kept(NOTE)
    again = rulings(block(NOTE.replace(old, new)), remembers=True)
    assert [r.verdict for r in again.values()] == ["proved"] * 3 + ["refuted"]
    assert {id for id, ruling in again.items() if not ruling.is_replayed} == searched


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("lemma;; given x > 0;; show x^3 > 0", "lemma;; show x^3 > 0"),
        ("lemma;; given x > 1;; show x > 0", "lemma;; given x > 1, x < 0;; show x > 0"),
        ("define f = 1;; lemma;; show f > 0", "define f = -1;; lemma;; show f > 0"),
        ("counterexample;; show x > 0", "counterexample;; given x > 1;; show x > 0"),
        ("counterexample;; show x^2 > 0", "counterexample;; show x^2 >= 0"),
    ],
)
def test_the_file_of_another_result_makes_nothing_pass(kept, monkeypatch, holds, fails):
    monkeypatch.setattr("icmsym.proof.notes.memory._digest", lambda _: "same")
    assert len(kept(holds)) == 1
    (ruling,) = rulings(block(fails), remembers=True).values()
    assert ruling.verdict != ("proved" if "lemma" in fails else "refuted")


def tampered(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.9:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = tampered(value[key], random)
        return value
    return random.choice([None, 0, 1, 2, -1, 10**30, 0.5, "", "x", "1/0", "5", [], [[]], {}, True])


@pytest.mark.parametrize("count", [40, pytest.param(1000, marks=pytest.mark.slow)])
def test_a_damaged_file_costs_only_a_search(kept, count):
    files, random = {file: file.read_text() for file in kept(NOTE)}, Random(0)
    for attempt in range(count):
        for file, text in files.items():
            changed = json.dumps(tampered(json.loads(text), random))
            file.write_text(changed if attempt % 10 else text[: random.randrange(len(text))])
        again = rulings(block(NOTE), remembers=True)
        assert [r.verdict for r in again.values()] == ["proved"] * 3 + ["refuted"]


def test_the_shipped_notes_are_replayed_on_a_first_run(monkeypatch, tmp_path):
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))
    checker, results = Checker(), [*library.background(), *library.library().results]
    results += [result for result in paper().results if result.kind != "counterexample"]
    searched = [result.id for result in results if not checker.ruling(result).is_replayed]
    assert not searched, "run: python proofs/keep_steps.py"


@pytest.mark.slow
def test_the_search_still_finds_the_shipped_proofs(monkeypatch, tmp_path):
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))
    monkeypatch.setattr(library, "shipped_steps", dict)
    checker = Checker()
    for result in [*library.library().results, *paper().results]:
        ruling = checker.ruling(result)
        assert ruling.verdict == ("refuted" if result.kind == "counterexample" else "proved")
        assert not ruling.is_replayed
