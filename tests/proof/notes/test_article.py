import re
from pathlib import Path

import pytest

import icmsym
from icmsym.proof.language.latex_terms import latex_of
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.notes.answers import Answer, answer_for
from icmsym.proof.notes.article import Article
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.evident import Known
from icmsym.proof.notes.outline import chapter_of
from icmsym.proof.notes.sources import open_note
from icmsym.render.author_math import author_box
from icmsym.render.terminal import Terminal

NOTE = r"""# A *note* on $x^2$

It costs $5 or $10, $\frac12 \le \sqrt{x'^2}$, $\input{secret}$, \input{secret} and `a_b\c`.

- one
  1. inner

| a | $b$ |
|---|---|
| LONG | [x] |

```python
print("hi")  # \input{secret}
```

```icmsym
lemma squares
show 2*x*y <= x^2 + y^2

lemma cube
given 0 < x < 1
show x^3 < x
proof
  x^3
  < x^2  # since \it is small
  < x

lemma wrong
given x > 0
show x^2 > x

lemma quartic
show x^4 + 4 > 4*x

corollary
show y^4 + 4 > 4*p(y)
by quartic
```
""".replace("LONG", "long " * 30)


@pytest.fixture(scope="module")
def checked():
    return icmsym.check(NOTE)


def test_a_page_defines_its_notation_and_shows_what_was_not_checked(checked):
    page = checked.latex()
    assert page.index("Independent Chip Model (ICM)") > page.index("Corollary~5")
    assert r"follows from \hyperlink{icmsym-lemma-4}{Lemma~4} with $x \mapsto {}$$y$" in page
    assert "FALSE: Lemma 3" in page
    assert "Remark, not checked: since" in page
    assert "the right side exceeds the left by $(x - y)^{2}$" in page
    assert r"\input" not in page


def test_a_notebook_shows_the_same(checked):
    shown = checked._repr_markdown_()
    assert shown.startswith("# A *note* on $x^{2}$")
    assert "FALSE: Lemma 3" in shown
    assert r"\input" not in shown


@pytest.mark.needs("pdflatex")
def test_a_page_and_a_fragment_compile(checked, pdflatex):
    assert pdflatex(checked.latex()).exists()
    fragment = checked.latex(fragment=True)
    packages = fragment.splitlines()[0].split("needs ")[1]
    start = rf"\documentclass[11pt]{{article}}{packages}\begin{{document}}"
    assert pdflatex(f"{start}\n{fragment}\\end{{document}}").exists()


ARTICLE = r"""---
title: 'Þe odds: 100% \input{secret}'
author: [Ann O'Nym, {name: 'B_b & Co^[At home.]'}]
date: 2024-05-01
abstract: >
  We extend [@one, p. 3; @two].
bibliography: works.bib
notation:
  odds: \hat\rho
---

# Start

As @one says[^far], see [Lemma 9](#half), [the sum](#gauss) and [](#start). Write to a@b.c or @ann.

```icmsym
# before all
define odds(pot, bet) = bet/(pot + 2*bet)  # on a definition

lemma half
given 0 < bet < pot  # on a hypothesis
show odds(pot, bet) < 1/2
proof
  # on a line of its own
  have pot + 2*bet > 0  # on a fact

lemma gauss
given n in naturals
show sum(k for k in 1..n) = n*(n + 1)/2
by induction on n

lemma between
show forall e: e > 0 implies exists d: 0 < d and d < e
proof
  witness d = e/3

counterexample pole
show x/x = 1

counterexample either
show 1/x < x^2 + 1/2
```

[^far]: Far *below*.
"""
WORKS = r"""
@string{j = "J. Games"}
@article{one, author = {M{\"u}ller, Jo and van der Berg, Al}, journal = j, year = 1999,
  title = {100% of $x^2$ \input{secret} \write18{ls} a_b}, url = {http://a.b/c_d%20}}
@misc{two, title = "Untitled?"}
@misc{three, title = "Never cited"}
"""


@pytest.fixture
def written(tmp_path):
    def write(note=ARTICLE, works=WORKS):
        (tmp_path / "works.bib").write_text(works, encoding="utf-8")
        (tmp_path / "note.md").write_text(note, encoding="utf-8")
        return icmsym.check(tmp_path / "note.md")

    return write


@pytest.mark.needs("pdflatex")
def test_a_note_is_an_article(written, pdflatex):
    checked = written()
    page, text = checked.latex(), Terminal(10_000).blocks(checked._blocks())
    assert pdflatex(page).exists()
    assert not re.search(r"\\(input|write)", page)
    assert r"\date{2024-05-01}" in page and r"\hat{\rho }(" in page and "odds}" not in page
    for words in (
        r"Þe odds: 100% \input{secret}", "B_b & Co[1], 2024-05-01", "[1] At home.",
        "[2] Far below.",
        "We extend [1, p. 3; 2].", "As Müller and van der Berg [1] says[2]", "a@b.c or @ann.",
        "see Lemma 2, the sum (Lemma 3) and Section 1", "If 0 < bet < pot, then",
        r"Jo Müller and Al van der Berg. 100% of x^2 \input{secret} \write", "J. Games, 1999.",
        "before all", "on a definition", "on a hypothesis", "on a line of its own", "on a fact",
        "Base. Let n = 0. The claim is", "and pass to n + 1. The claim is",
        "Fix any e. Suppose that e > 0. Take d = e/3.", "Counterexample 5 (a side is undefined).",
        "Counterexample 6. It is not always true",
    ):  # fmt: skip
        assert text.count(words) == 1, words
    assert "Never cited" not in text


ARRANGED = """---
title: Moved
appendix: [helper, asides]
deferred: main
---
# First

See [Lemma](#helper) and [](#asides).

```icmsym
define half(x) = 1/(2*x)

lemma half-defined
given x > 0
show defined(half(x))

lemma helper
given x > 0
show half(x) > 0

theorem main
given x > 1
show half(x) > -1
proof
  have defined(half(x))  by half-defined
  have half(x) > 0  by helper
```

## Asides

A word aside.

```icmsym
example
show half(1) = 1/2
```

# Last
"""


def test_an_author_sends_results_proofs_and_sections_to_the_appendix(written):
    text = Terminal(10_000).blocks(written(ARRANGED)._blocks())
    in_order = [
        "See Lemma B.2 and Appendix C.", "Theorem 2 (proved in Appendix B).", "2 Last",
        "Appendix A", "Appendix B", "Lemma B.1. If x > 0, then half(x) is defined.", "Lemma B.2.",
        "Proof of Theorem 2.", "Appendix C Asides", "A word aside.", "Example C.1",
    ]  # fmt: skip
    assert re.search(".*".join(map(re.escape, in_order)), text, re.DOTALL), text
    assert text.count("Lemma B.1") == 1


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("given falling(a, m...)\nshow falling(m...)\nby induction on m...", "list be empty. The"),
        ("show exists a, b: a + b = 1\nwitness a = 0, b = 1", "There are a and b such that a + b"),
        ("given function(f), forall x: x > 0 implies f(x) > 1\nshow f(1) > 0",
         "and that f(x) > 1 for all x > 0. Then f(1) > 0."),
        ("given 0 < x < 1\nshow 1/(x - 1) + 1 < 0", "because 1/(x - 1) + 1 = -(x/(1 - x))."),
        ("show x^4 + 1 >= 2*x^2\nproof\n  have x^4 + 1 = 2*x^2 + (x^2 - 1)^2",
         "The claim follows.\n"),
        ("given x >= 0, y >= 0\nshow abs(x*y) = x*y\nproof\n  case x > 0\n    case y > 0\n"
         "      have x*y > 0\n    case y = 0\n  case x = 0",
         "Otherwise, suppose that x > 0 and y = 0."),
    ],
)  # fmt: skip
def test_sentences(lines, words):
    checker, note = Checker(), open_note(f"```icmsym\nlemma\n{lines}\n```\n").note
    answers = {r: answer_for(checker.ruling(r), is_explained=True) for r in note.results}
    text = Terminal(10_000).blocks(Article([chapter_of(note)], answers).blocks)
    assert words in text
    assert "There remains" not in text and "not printed" not in text


@pytest.mark.parametrize(
    ("term", "given", "sign"),
    [
        ("(a - b)*(1 - a)/a^2", ["b < a", "a <= 1"], 1),
        ("(b - a)*abs(c)", ["b < a"], -1),
        ("1 - b", ["b < a", "a <= 1"], 1),
        ("abs(m) - m", [], 1),
        ("abs(m) - m - m", [], 0),
        ("(a - b)^3", [], 0),
        ("1 - b", ["b > a", "a <= 1"], 0),
        ("max(a, b)", ["a < 0"], 0),
    ],
)
def test_a_sign_is_called_plain_only_if_it_is(term, given, sign):
    problem = parse_problem(f"{term} > 0", given)
    assert Known(problem.hypotheses).sign(problem.statement.left) == sign


@pytest.mark.parametrize(
    ("front", "prose", "cause"),
    [
        ("title: a: b", "", "line 2: the front matter is not YAML"),
        ("title: [a]", "", "title in the front matter must be text"),
        ("bibliography: none.bib", "", "none.bib"),
        ("bibliography: note.md", "@misc{a,", "cannot be read as BibTeX"),
        ("bibliography: works.bib", "[@on]", 'no work "on"; the nearest keys are "one"'),
        ("title: a", "[it](#tru)", "the nearest ids are true"),
        ("appendix: [tru]", "", 'appendix names "tru", which is not in the note; the nearest'),
        ("deferred: part", "# Part", 'deferred names "part"'),
        ("notation: {f: x}", "", "which is not defined"),
        ("notation: {f: x + 1}", "", "give one letter"),
    ],
)
def test_what_cannot_be_followed_is_named(tmp_path, front, prose, cause):
    (tmp_path / "works.bib").write_text(WORKS, encoding="utf-8")
    text = f"---\n{front}\n---\n{prose}\n```icmsym\nlemma true\nshow 1 > 0\n```\n"
    (tmp_path / "note.md").write_text(text, encoding="utf-8")
    note = open_note(tmp_path / "note.md").note
    with pytest.raises(icmsym.InputError, match=re.escape(cause)):
        Article([chapter_of(note)], {note.results[0]: Answer("proved", "", 1)})


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
def test_the_library_compiles(pdflatex):
    library = Path(__file__).parents[3] / "proofs" / "library.md"
    assert pdflatex(icmsym.check(library).latex()).exists()


@pytest.mark.parametrize(
    "tex", [r"\write18{x}", r"\text{\input{x}}", "^^5cinput", "a}", "{a", r"\frac1", "a%", "a&b"]
)
def test_only_listed_macros_are_typeset(tex):
    assert author_box(tex) is None


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        ("ab", r"\mathsf{ab}"),
        ("diff(x^3, x)*x", r"\right)\,x"),
        ("d*y/(d*x)", r"d \cdot y"),
        ("a/(b/c)", r"\left(\frac{b}{c}\right)"),
    ],
)
def test_a_term_cannot_be_taken_for_another(typed, mark):
    assert mark in latex_of(parse_problem(f"{typed} > 0").statement)


def test_a_bound_name_does_not_read_as_a_free_one():
    statement = parse_problem("y + sum(y for y in z...) > 0").statement
    assert plain(statement) == "y + sum(y' for y' in z...) > 0"
