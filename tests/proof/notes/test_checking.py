import json
import shutil

import pytest
from support.notes import ENDLESS, SAMPLES, block, rulings, verdicts

import icmsym
from icmsym import InputError
from icmsym.base.confined import Limits, Worker
from icmsym.proof.notes.sources import open_note

TRUE, FALSE = "lemma true;; show x^2 >= 0", "lemma false;; show x^2 > 0"
VACUOUS = "lemma vacuous;; given x > 1, x < 0;; show x = 5"


def test_the_stored_note_has_its_verdicts():
    found = rulings(SAMPLES / "note-1.md")
    assert len(found) == 11
    failed = {id: r.verdict for id, r in found.items() if r.verdict != "proved"}
    assert failed == {"found": "refuted", "checked": "refuted"}


def test_the_stored_certificate_of_a_note_still_opens():
    found = icmsym.recheck(SAMPLES / "certificate-2.json")
    assert (found.verdict, found.statement) == ("proved", "twice(a, z...) >= 0")
    assert [result.id for result in found.results] == ["weak", "cited"]
    assert found.definitions == ("twice(z...) = 2*sum(z...)",)


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("lemma a;; show 1 > 2;; by a", "line 4.*this result or a later one"),
        ("lemma a;; show 1 > 2;; by b;; lemma b;; show 1 > 2", "line 4.*a later one"),
        ("lemma theorem–1;; show 1 > 0;; by theorem-1", "library's is library:theorem-1"),
        ("counterexample a;; show 1 > 2;; lemma;; show 1 > 2;; by a", "is a counterexample"),
        ("lemma;; show 1 > 2;; by induction", "only its step"),
        ("lemma;; show len(z...) < 0;; by induction on z...;; base;; by induction", "its step"),
        ("lemma;; show 1 > 0;; by theorem-11", "no result.*nearest ids are theorem-1"),
        ("lemma library:theorem-1;; show 1 > 0", "cannot be an id"),
        (f"{TRUE};; {TRUE}", "taken, by line 2"),
        ("define f(x) = f(x) + 1", "line 2.*cannot be defined so"),
        ("define f = f + 1", "circular"),
        ("define f(x) = h(x);; define h(x) = f(x)", "circular"),
        ("define f(z...) = 1;; define f(a, z...) = 2", "line 3.*cannot be defined so"),
        ("define f() = 1;; define f(a, z...) = f(z..., a)", "cannot be defined so"),
        ("define y = 0;; lemma;; show sum(y for y in z...) = 0", "y has a meaning"),
        ("define f(x) = x", "has no result"),
    ],
)
def test_what_would_pass_for_nothing_is_refused(lines, complaint):
    with pytest.raises(InputError, match=complaint):
        rulings(block(lines))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f"{FALSE};; {TRUE};; by false", ["refuted", "unknown"]),
        (f"{FALSE};; lemma;; show y^2 > 0;; by false", ["refuted", "refuted"]),
        (f"{VACUOUS};; {TRUE}", ["unknown", "proved"]),
        ("lemma;; given z... > 0, sum(z...) < 0;; show 1 > 2", ["unknown"]),
        ("counterexample;; given x > 1, x < 0;; show x = 5", ["unknown"]),
        ("counterexample;; show x^2 >= 0", ["proved"]),
        ("counterexample;; given random(w);; show E[w] > 0;; witness w = [[2, -1]]", ["unknown"]),
        ("counterexample;; show x > 0;; witness x = 1", ["unknown"]),
        ("counterexample;; given x > 0;; show x > 1;; witness x = -1", ["unknown"]),
        ("lemma;; show len(z...) > 0;; by induction on z...", ["refuted"]),
        ("lemma;; show len(z...) < 2;; by induction on z...", ["refuted"]),
        ("example;; show icm([2, 1], [1]) ≈ 0.666", ["refuted"]),
        ("lemma;; show x/x = 1", ["refuted"]),
        ("lemma;; given b > 0;; show equity([0, b], [1]) = 0", ["refuted"]),
        ("lemma;; given b > 0;; show icm([0, b], [1]) = 0", ["proved"]),
        ("lemma;; show sum + E + min + sqrt = sqrt + min + E + sum", ["proved"]),
        ("lemma;; show 2*step = step*2;; proof;; step  * 2;; = 2*step", ["proved"]),
    ],
)
def test_verdicts(lines, expected):
    assert verdicts(lines) == expected


@pytest.mark.parametrize(
    "proof",
    [
        "have 1 = 2",
        "1;; = 2",
        "len(z...) + 1;; > 0;; case x > 0;;   1;;   = 2",
        "case x > 0;;   1;;   = 2",
        "case z... = [a, z...];;   have 1 = 2",
        "by induction on z...;; base;;   have 1 = 2",
        "by induction on z...;; step;;   have 1 = 2",
    ],
)
def test_a_true_statement_does_not_hide_a_false_step(proof):
    lines = f"lemma;; show len(z...) + 1 > 0;; proof;; {proof}"
    (ruling,) = rulings(block(lines)).values()
    assert (ruling.verdict, ruling.line) == ("refuted", block(lines).count("\n") - 1)


def test_own_names_win_over_the_library_and_built_in_ones():
    lines = """define sqrt(x) = x + 1;; define icm(x) = 2*x;; define paid(x) = 3*x
define falling(x) = -x
lemma theorem-1;; given falling(x) > 0;; show sqrt(x) + icm(x) + paid(x) < 1
lemma;; given y < 0;; show sqrt(y) + icm(y) + paid(y) < 1;; by theorem-1"""
    assert verdicts(lines) == ["proved", "proved"]


def test_the_missing_hypothesis_is_named():
    lines = """define h() = 1;; define h(z..., a) = h(z...)*(1 + a)
lemma big;; given z... > 0;; show h(z...) >= 1;; by induction on z...
lemma weaker;; given z... >= 0;; show h(z..., z...) >= 1;; by big"""
    ruling = rulings(block(lines))["weaker"]
    assert (ruling.verdict, ruling.reason) == ("unknown", "big needs z... > 0, which was not shown")


def test_a_false_statement_is_refuted_at_the_one_point_of_its_hypotheses():
    lines = """lemma;; given x^3 + x = 10, x > 0;; show x = 3 and x > 1;; proof;; have x > 1"""
    (ruling,) = rulings(block(lines)).values()
    assert (ruling.verdict, [*ruling.point.values()], ruling.tried) == ("refuted", [2], ())


def test_a_witness_is_a_short_list():
    (ruling,) = rulings(block("lemma;; given z... > 0;; show len(z...) < 2")).values()
    assert [*ruling.point.values()] == [[1, 1]]


def test_json(cli, tmp_path):
    (note := tmp_path / "a.md").write_text(
        block("""lemma step;; show x + x = 2*x;; proof;; x + x;; = 2*x;; = 3*x
counterexample;; given z... > 0, fair(w, -1, 1);; show E[w^2] > sum(z...)
witness z... = [3/2], w = [[1/2, -1], [1/2, 1]]
example last;; show 1 < 2""")
    )
    status, out, _ = cli("check", note, "--json")
    found = json.loads(out)
    rows = [[r[key] for key in ("id", "kind", "verdict", "line")] for r in found["results"]]
    assert (status, found["ok"]) == (1, False)
    assert rows == [
        ["step", "lemma", "refuted", 7],
        [None, "counterexample", "refuted", 8],
        ["last", "example", "proved", 12],
    ]
    witnesses = [r["witness"] for r in found["results"][1:]]
    assert witnesses == [{"w": [["1/2", "-1"], ["1/2", "1"]], "z": ["3/2"]}, None]


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (f"{TRUE};; counterexample;; show x > 0", 0),
        (f"{VACUOUS};; counterexample;; show 1 > 0", 1),
        (f"{TRUE};; by nothing", 2),
        ("", 2),
        (f"{TRUE};; {VACUOUS}", 3),
    ],
)
def test_exit_status(cli, tmp_path, lines, status):
    (note := tmp_path / "a.md").write_text(block(lines))
    assert cli("check", note)[0] == status


def test_a_counterexample_says_if_it_is_only_undefined():
    assert "undefined" in repr(icmsym.check(block("counterexample;; show x/x = 1")))


def test_results_after_a_limit_are_checked_but_cannot_cite_it(monkeypatch):
    """The first result gets no time at all."""
    limits, run = iter([Limits(1e-9)]), Worker.run

    def hurried(worker, job, request, most, *rest):
        return run(worker, job, request, next(limits, most) if job == "result_job" else most, *rest)

    monkeypatch.setattr(Worker, "run", hurried)
    found = icmsym.check(block(f"{TRUE};; lemma;; show y^2 >= 0;; by true;; lemma;; show 1 > 0"))
    assert [result.verdict for result in found] == ["unknown", "unknown", "proved"]
    assert "time limit" in found["true"].reason
    assert not found


@pytest.mark.slow
def test_reading_does_not_count_against_the_time_limit():
    prose = "- a\n\n  > b\n" * 25_000
    assert icmsym.check(prose + block("lemma;; show 1 > 0"), time_limit=0.5)


def test_only_the_chosen_results_are_listed_and_what_they_cite_is_checked(cli, tmp_path):
    note = tmp_path / "a.md"
    note.write_text(block(f"{FALSE};; {TRUE};; lemma c;; show 1 > 0;; by false;; {ENDLESS}"))
    status, out, _ = cli("check", note, "--only", "c", "--only", "true", "--json")
    listed = [(result["id"], result["verdict"]) for result in json.loads(out)["results"]]
    assert (status, listed) == (3, [("true", "proved"), ("c", "unknown")])
    assert "nearest ids are true" in cli("check", note, "--only", "tru")[2]
    found = icmsym.check(note, only="true")
    assert (found.ok, "Lemma 2" in found.latex()) == (True, False)


def test_a_result_of_another_note_counts_only_if_it_is_proved(tmp_path):
    (tmp_path / "a.md").write_text(block(FALSE))
    (tmp_path / "b.md").write_text(block(f'use "a.md";; {TRUE};; by false'))
    assert rulings(tmp_path / "b.md")["true"].verdict == "unknown"


def test_typography_changes_nothing(tmp_path):
    def read(path):
        results = open_note(path).note.results
        steps = [[s.relation for p in r.proof.parts() for s in p.chain] for r in results]
        said = [(r.id, r.title, r.line, r.problem.statement, r.problem.hypotheses) for r in results]
        return repr((said, steps))

    text = (SAMPLES / "note-1.md").read_text(encoding="utf-8")
    signs = {"\n": "\r\n", ">=": "≥", "...": "…", "*": "×", "- ": "− ", "^2": "²", "e-w": "e‑w"}
    for plain, typed in (signs | {'"The w': "“The w", 'given"': "given”", " > ": "\xa0> "}).items():
        text = text.replace(plain, typed)
    shutil.copy(SAMPLES / "note-1-used.md", tmp_path)
    (tmp_path / "a.md").write_bytes(text.encode("utf-8-sig"))
    assert read(tmp_path / "a.md") == read(SAMPLES / "note-1.md")
