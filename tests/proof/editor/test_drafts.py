import re
from pathlib import Path
from random import Random

import pytest
from support.notes import SAMPLES, block

from icmsym.proof.editor.cursor import Cursor
from icmsym.proof.editor.drafts import Draft
from icmsym.proof.notes.answers import answer_for
from icmsym.proof.notes.checking import Checker

NOTE = block("""define f(x) = x^2 + 1
lemma first "A title";; show f(x) > 0
counterexample no;; show f(x) > 1
lemma second;; show f(2*y) + 1 > 0;; have f(2*y) > 0 by first, chip-share
lemma third;; show 1 > 0""")
PAPER = """Prose
% icmsym half: given x > 0
\\[
  \\frac{x}{2} < x
\\]
More prose
% icmsym by half
\\[ 1 < 2 \\]
"""


def draft(text, name="a.md", earlier=None):
    return Draft(name, text, 1, {}, outcomes=earlier.outcomes if earlier else {})


def checked(draft):
    checker = Checker(recall=None)
    for result in draft.unchecked():
        draft.settle(result, answer_for(checker.lenient_ruling(result)))
    return draft


def cursor(text, name="a.md"):
    """At the sign ‸."""
    above = text[: text.index("‸")].split("\n")
    return Cursor(checked(draft(text.replace("‸", ""), name)), len(above) - 1, len(above[-1]))


@pytest.mark.parametrize(
    ("old", "new", "again"),
    [
        ("lemma second", "\n\nlemma second", []),
        ("x^2 + 1", "x^2 + 2", ["first", "no", "second"]),
        ("f(x) > 0", "f(x) >= 1", ["first", "second"]),
        ("1 > 0\n```", "2 > 0\n```", ["third"]),
        ("have", "\nhave", ["second"]),
    ],
)
def test_an_edit_leaves_the_other_verdicts(old, new, again):
    edited = draft(NOTE.replace(old, new), earlier=checked(draft(NOTE)))
    assert [result.id for result in edited.unchecked()] == again


def test_what_needs_a_broken_line_is_not_passed_for_proved():
    findings = checked(draft(NOTE.replace("x^2 + 1", "x^2 +* 1"))).findings()
    assert [(f.line, f.severity[0]) for f in findings] == [(2, "e"), (3, "i"), (5, "i"), (7, "i")]


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_other_documents_are_left_alone(name):
    assert list(checked(draft("Prose, and $1 > 2$.\n", name)).findings()) == []


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("by first", "by fir‸st", 'lemma first "A title"\n  show f(x) > 0'),
        ("chip-share", "chip-s‸hare", "show icm([c, z...], [t]) ="),
        ("have f", "have ‸f", "define f(x) = x^2 + 1"),
        ("have", "h‸ave", "this line: f(2*y) > 0\nproved, by "),
        ("example no", "example n‸o", "refuted at x = 0"),
    ],
)
def test_hovering_in_a_note(old, new, shown):
    assert shown in cursor(NOTE.replace(old, new)).explanation()


def test_hovering_shows_how_a_display_was_read():
    shown = cursor(PAPER.replace("\\frac", "‸\\frac"), "a.tex").explanation()
    assert "given x > 0\n  show x/2 < x\nproved" in shown
    assert cursor(PAPER.replace("More", "‸More"), "a.tex").explanation() is None


def test_ids_and_definitions_lead_to_their_lines(tmp_path):
    (tmp_path / "b.md").write_text(NOTE)
    note, name = block('use "b.md";; lemma;; show f(1) > 0;; by second'), str(tmp_path / "a.md")
    assert cursor(note.replace("f(1)", "‸f(1)"), name).origin() == (str(tmp_path / "b.md"), 2)
    assert cursor(note.replace("second", "second‸"), name).origin().line == 7
    assert cursor(PAPER.replace("by half", "by ‸half"), "a.tex").origin().line in (2, 4)
    name, line = cursor(NOTE.replace("chip-", "‸chip-")).origin()
    assert "chip-share" in Path(name).read_text(encoding="utf-8").split("\n")[line - 1]


@pytest.mark.parametrize("typed", ["by ‸", "by theorem-‸", "by no-such(x = 1), chi‸", "by a,\n‸"])
def test_only_what_may_be_cited_is_offered(typed):
    found = cursor(NOTE.replace("by first, chip-share", typed)).choices()
    ids = {choice.text for choice in found}
    assert ids >= {"first", "theorem-1"} and not ids & {"no", "second", "third"}


def test_prose_is_offered_ids_only_in_a_link():
    assert list(cursor(f"Stand by ‸\n\n{NOTE}").choices()) == []
    assert "no" in [choice.text for choice in cursor(f"[It](#‸\n\n{NOTE}").choices()]


def test_a_chapter_is_read_with_its_main_file(tmp_path):
    (tmp_path / "main.tex").write_text("\\newcommand{\\two}{2}\n\\input{one}\n")
    text = "% !TeX root = main.tex\n% icmsym\n\\[ \\two < 1 \\]\n"
    (tmp_path / "one.tex").write_text("")
    (finding,) = checked(draft(text, str(tmp_path / "one.tex"))).findings()
    assert (finding.line, "refuted" in finding.text) == (3, True)


def test_a_main_file_shows_what_fails_in_a_chapter(tmp_path):
    (tmp_path / "one.tex").write_text("% icmsym\n\\[ 2 < 1 \\]\n% icmsym\n\\[ 2 < \\]\n")
    findings = checked(draft("Prose\n\\input{one}\n", str(tmp_path / "main.tex"))).findings()
    places = [(f.line, re.search(r"one.tex\D+(\d)", f.text)[1]) for f in findings]
    assert places == [(2, "4"), (2, "2")]


@pytest.mark.parametrize("count", [10, pytest.param(300, marks=pytest.mark.slow)])
def test_half_typed_text_has_findings_and_no_crash(count):
    random, found = Random(count), 0
    for name, text in [("note-1.md", (SAMPLES / "note-1.md").read_text("utf-8")), ("a.tex", PAPER)]:
        for _ in range(count):
            cut = random.randrange(len(text))
            rest = text[cut:].partition("\n")[2] * random.randrange(2)
            typed = draft(f"{text[:cut]}\n{rest}", str(SAMPLES / name))
            typed.unchecked()
            found += len(list(typed.findings()))
            above = text[:cut].split("\n")
            here = Cursor(typed, len(above) - 1, len(above[-1]))
            here.explanation(), here.origin(), list(here.choices())
    assert found > count / 2
