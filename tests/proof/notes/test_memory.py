import json
from random import Random

import pytest
from support.notes import ENDLESS, block, rulings

import icmsym
from icmsym.base.confined import Limits
from icmsym.proof.language.plain import plain
from icmsym.proof.notes import library
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.deciding import Portfolio, unsettled
from icmsym.proof.notes.excerpts import shipped_note
from icmsym.proof.notes.memory import Recall
from icmsym.proof.notes.sources import open_note
from icmsym.proof.shipped import shipped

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
        rulings(block(lines), Recall())
        return sorted(set(tmp_path.glob("notes/*")) - before)

    return check


@pytest.mark.parametrize(
    ("old", "new", "searched"),
    [
        ("define f", "\n\ndefine f", set()),
        ("lemma on-h;;", 'theorem other "A title";;', set()),
        ("x^2 + 1", "x^2 + 2", {"on-f", "cites-f"}),
        ("f(x) > 0", "f(x) >= 1", {"on-f", "cites-f"}),
        ("+ 1 > 0", "+ 2 > 0", {"cites-f"}),
        ("h(x) = x^2", "h(x) = x^4", {"on-h", "against"}),
    ],
)
def test_an_edit_is_searched_only_where_it_matters(kept, old, new, searched):
    kept(NOTE)
    again = rulings(block(NOTE.replace(old, new)), Recall())
    assert [r.verdict for r in again.values()] == ["proved"] * 3 + ["refuted"]
    assert {id for id, ruling in again.items() if not ruling.is_replayed} == searched


@pytest.fixture
def goals(kept, monkeypatch):
    """Checks a note, and gives the goals that were searched. One about `hard` stays unknown."""
    searched, rule = [], Portfolio.rule

    def watched(portfolio, context, goal, **options):
        searched.append(plain(goal))
        is_hard = "hard" in searched[-1]
        return unsettled(context, goal) if is_hard else rule(portfolio, context, goal, **options)

    def check(lines, seconds=30):
        searched.clear()
        check.rulings = list(rulings(block(lines), Recall(Limits(seconds))).values())
        return searched

    monkeypatch.setattr(Portfolio, "rule", watched)
    return check


PROOF = "lemma;; given x > 1;; show x^3 > 1;; have x^2 > x;; have x^3 > x^2"


def test_only_the_step_that_changed_is_searched(goals):
    assert len(goals(PROOF)) == 3
    assert goals(PROOF.replace("have x^2", "have x > 0;; have x^2")) == ["x > 0"]
    assert goals("lemma moved;; given x > 1;; show x^2 > x") == []
    assert goals.rulings[0].verdict == "proved"


def test_a_step_is_not_kept_without_a_fact_that_it_used(goals):
    lines = "lemma;; given z... > 0;; show sum(y^3 + y for y in z...) + 1 > 0"
    goals(f"{lines};; have sum(y^3 + y for y in z...) + 1 > 0")
    assert len(goals(lines)) == 0  # The `have` is the same goal, and used no fact.
    goals("lemma;; show 2*x^4 - 2*x + 2 > 0;; have x^4 - x + 1 > 0")
    assert len(goals("lemma;; show 2*x^4 - 2*x + 2 > 0")) == 1


def test_a_failure_is_remembered_for_its_goal_hints_and_limit(goals):
    lines = f"{PROOF};; have hard^2 >= 0"
    assert "hard^2 >= 0" in goals(lines)
    (first,) = goals.rulings
    assert goals(lines) == goals(lines, seconds=5) == []
    assert goals.rulings == [first]
    assert goals(f"\n{lines};; have x > -1".replace("lemma", "theorem named")) == []
    assert (goals.rulings[0].line, goals.rulings[0].passed) == (8, (6, 7))
    assert goals(lines, seconds=31) == goals(f"{lines} by chip-share") == ["hard^2 >= 0"]
    assert "hard^2 >= 0" in goals(lines.replace("have x^2 > x", "have x^2 >= x"))


def test_a_witness_is_remembered(goals):
    assert goals(lines := "lemma;; given x > 0;; show x^2 > x") == ["x^2 > x"]
    point = goals.rulings[0].point
    assert (goals(lines), goals.rulings[0].point) == ([], point)


@pytest.mark.slow
def test_a_search_that_ran_out_of_time_is_remembered(kept):
    note = block(f"{ENDLESS};; lemma;; show 1 > 0")
    first, second, longer = (icmsym.check(note, time_limit=n).results for n in (3, 3, 3.1))
    assert first[0].reason == "the time limit of 3 s was reached"
    assert "of 3 s was reached in an earlier run" in second[0].reason
    assert (second[0].goal, second[0].advice) == (first[0].goal, first[0].advice)
    assert (longer[0].reason, second[1].ok) == ("the time limit of 3.1 s was reached", True)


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
    assert kept(holds)
    (ruling,) = rulings(block(fails), Recall()).values()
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
            changed = json.dumps(tampered(json.loads(text.split("\f")[0]), random))
            file.write_text(changed if attempt % 10 else text[: random.randrange(len(text))])
        again = rulings(block(NOTE), Recall())
        assert [r.verdict for r in again.values()] == ["proved"] * 3 + ["refuted"]


@pytest.mark.slow
def test_the_shipped_notes_are_replayed_on_a_first_run(monkeypatch, tmp_path):
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))
    checker, results = Checker(), [*library.background(), *library.library().results]
    results += [
        result for result in shipped_note("paper.md").results if result.kind != "counterexample"
    ]
    searched = [result.id for result in results if not checker.ruling(result).is_replayed]
    assert not searched, "run: python proofs/keep_steps.py"


@pytest.mark.slow
@pytest.mark.parametrize("name", [*library.NOTES[2:], "models.md"])
def test_the_steps_of_each_shipped_note_are_current(name, monkeypatch, tmp_path):
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))
    checker, results = Checker(), open_note(shipped(name)).note.results
    searched = [result.id for result in results if not checker.ruling(result).is_replayed]
    assert not searched, f"run: python proofs/keep_steps.py {name.removesuffix('.md')}"


@pytest.mark.slow
def test_the_search_still_finds_the_shipped_proofs(monkeypatch, tmp_path):
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))
    monkeypatch.setattr(library, "shipped_steps", lambda _: [])
    checker = Checker()
    assert not checker.ruling(library.background()[0]).is_replayed
    for result in [*library.library().results, *shipped_note("paper.md").results]:
        ruling = checker.ruling(result)
        assert ruling.verdict == ("refuted" if result.kind == "counterexample" else "proved")
