from pathlib import Path

import pytest

import icmsym
from icmsym.proof.language.latex_terms import latex_of
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import parse_problem
from icmsym.render.author_math import author_box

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
    assert page.index("Independent Chip Model (ICM)") < page.index("Corollary 5")
    assert r"follows from \hyperlink{icmsym-result-4}{Lemma 4}" in page
    assert "FALSE: Lemma 3" in page
    assert "Remark, not checked: since" in page
    assert "right minus left is $(x - y)^{2}$" in page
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
