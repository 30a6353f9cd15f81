import itertools
from pathlib import Path

import pytest

from icmsym import InputError, LimitError
from icmsym.proof.language.tex import read_source

PAPER = (Path(__file__).parents[4] / "proofs/paper-formulas.tex").read_text(encoding="utf-8")


def statements(text):
    return [
        chain.first + "".join(f" {step.comparison} {step.expression}" for step in chain.steps)
        for display in read_source(text, "a.tex").displays
        for chain in display.statements
    ]


def marked(body, environment="align*", before=""):
    return f"{before}\n% icmsym\n\\begin{{{environment}}}{body}\\end{{{environment}}}"


def test_a_mark_and_the_lines_of_its_steps():
    text = r"""Text with $a$$b$, 5\% and \$3. \[ \pi \]
%% ICMSYM first.1: given x > 0, $by \le 1$; by lemma-1, other
% icmsym given z... > 0 by induction on z... \newcommand{\half}[1]{\frac{#1}2}
% a plain comment
Hence \begin{align}
  x &= \half x + \half{x} && \text{(halves)} \\
    &\le 2x \nonumber \\
    &\quad + 1, \qquad \text{since } x > 0.
\end{align}
$$ \int $$ \begin{equation*} \foo \end{equation*}"""
    for variant in (text, "\ufeff" + text.replace("\n", "\r\n")):
        source = read_source(variant, "a.tex")
        (display,) = source.displays
        assert (display.line, display.id, source.unchecked) == (2, "first.1", 3)
        assert display.given == "x > 0, b*y <= 1, z... > 0"
        assert (display.cites, display.induction) == (("lemma-1", "other"), "z...")
        steps = (6, "=", "x/2 + x/2", "halves"), (7, "<=", "2*x + 1", "since x > 0")
        assert display.statements == ((6, "x", steps),)


@pytest.mark.parametrize(
    ("environment", "body", "expected"),
    [
        ("align", r"a &= b \\ c &< d \\ &= e \\", "a = b; c < d = e"),
        ("align", r"a &= b & -c &= d \\ x &= y & u &= v", "a = b; -c = d; x = y; u = v"),
        ("align", r"a &= b \\ -c &= d", "a = b; -c = d"),
        ("align", r"a &= b \\ &\quad - c = d", "a = b - c = d"),
        ("align", r"&a = b \\ &c = d", "a = b; c = d"),
        ("align", r"a &= b = \\ &= c \intertext{so $x$} &< d", "a = b = c < d"),
        ("align", r"a &= b \\ &\qquad\text{\small (long reason)} \\ &= c", "a = b = c"),
        ("alignat*", r"{2} a &= b &\quad& \text{[why]} \\ &= c", "a = b = c"),
        ("eqnarray", r"a &=& -b \\ && -c \\ -x &<& y", "a = -b - c; -x < y"),
        ("multline", r"a = b \\ - c = d", "a = b - c = d"),
        ("gather", r"a = b, \\ -c = d", "a = b; -c = d"),
        ("equation", r"a = b \qquad c = d \;\;\; x = y", "a = b; c = d; x = y"),
        ("equation", r"a = b \quad\text{and}\quad -c = d.", "a = b; -c = d"),
        ("equation", r"\begin{array}{rcl} a &=& b \\ &<& c \end{array}", "a = b < c"),
    ],
)
def test_statements_in_rows_and_side_by_side(environment, body, expected):
    assert "; ".join(statements(marked(body, environment))) == expected


@pytest.mark.parametrize(
    ("before", "body", "expected"),
    [
        (r"\newcommand\s{a+b}", r"2\s = \frac\s2", "2*a + b = (a + b)/2"),
        (r"\def\n{12}", r"x^\n = \sqrt\n", "x^1*2 = sqrt(12)"),
        (r"\newcommand*{\f}[2][1]{#1/#2}", r"\f x = \f[y]2", "1/x = y/2"),
        (r"\def\f#1#2{#2-#1}\def\g{\f a}", r"\g b = 0", "b - a = 0"),
        (r"\def\a{1}{\def\a{2}}\begin{proof}\def\a{3}\end{proof}", r"\a = x", "1 = x"),
        (r"\def\a{1}\renewcommand\a{2}\providecommand\a{3}", r"\a = x", "2 = x"),
        (r"\let\old\le \renewcommand\le{\old} \renewcommand\pi{p}", r"\pi \le 1", "p <= 1"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*{x} = \abs y", "abs(x) = abs(y)"),
        (r"\DeclareMathOperator{\E}{E} \def\loop{\loop}", r"\E[w] = 0", "E[w] = 0"),
        ("\\def\\a{1} % \\def\\a{2}\n\\verb|\\def\\a{3}|", r"\a = x", "1 = x"),
    ],
)
def test_macros_follow_tex(before, body, expected):
    assert statements(marked(body, before=before)) == [expected]


def test_displays_behind_macros_count_and_verbatim_ones_do_not():
    text = r"""\newcommand{\be}{\begin{equation}} \newcommand{\ee}{\end{equation}}
\newenvironment{wide}{\[}{\]} \be \pi \ee a \\[2pt] b
\begin{verbatim}
% icmsym
\[ x = 1 \]
\end{verbatim}
% icmsym
\be y = 2 \ee"""
    assert (statements(text), read_source(text, "").unchecked) == (["y = 2"], 1)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("% icmsym\nText.\n\\[x = 1\\]", 1, "no display follows"),
        ("\n% icmsym\n$x = 1$", 2, "no display follows"),
        ("% icmsym\nText.\n% icmsym\n\\[x = 1\\]", 1, "no display follows"),
        ("\\[ x\n% icmsym\n= 1 \\]", 2, "inside the display"),
        ("% icmsym\n\\[ x = 1", 2, "never closed"),
        ("% icmsym x > 0\n\\[x = 1\\]", 1, "not understood"),
        ("% icmsym given\n\\[x = 1\\]", 1, "nothing follows"),
        ("% icmsym by Lemma 1\n\\[x = 1\\]", 1, "not the id"),
        ("% icmsym given $x > \\pi$\n\\[x = 1\\]", 1, "\\pi"),
        (marked(""), 3, "empty"),
        (marked("x + 1"), 3, "compares nothing"),
        (marked("= 1"), 3, "nothing on its left"),
        (marked("a = b \\text{ or } a = c"), 3, '"or"'),
        (marked("a = b \\\\\n -c = d"), 4, "may continue the statement"),
        (marked("a &= b \\\\\n &\\quad (c + 1) = d"), 4, "no sign joins"),
        (marked("a &= b & c &= d \\\\\n &= e & &= f"), 4, "several statements"),
        (marked("x\n= \\a", before=r"\def\a{\pi}"), 4, "\\pi"),
        (marked(r"\a = 1", before=r"\def\a#1.{#1}"), 3, "not a simple one"),
        (marked(r"\a = 1", before=r"\ifx ab\def\a{1}\else\def\a{2}\fi"), 3, "under a condition"),
        (marked(r"\a = 1", before=r"\def\a{1}\def\b{\def\a{2}}\b"), 3, "indirectly"),
        ("% icmsym \\def\\a{1}\n\\[\\a = 1\\]" + marked(r"\a = 1"), 4, "\\a is not read"),
    ],
)
def test_an_error_has_its_line(text, line, cause):
    with pytest.raises(InputError, match=f"^a.tex, line {line}: ") as caught:
        read_source(text, "a.tex")
    assert cause in str(caught.value)


LETTERS = "abcdefghijklmnopqrstuvwxyz"
DOUBLING = "".join(rf"\def\{a}{{\{b}\{b}}}" for a, b in itertools.pairwise(LETTERS))


@pytest.mark.parametrize(
    "macros",
    [r"\def\a{\a}", r"\def\a{{\a}}", r"\def\a{\b x}\def\b#1{\b{#1#1}}", DOUBLING + r"\def\z{}",
     r"\def\a{\text{\a}}", r"\def\a{x^\a}"],
    ids=lambda macros: macros[:20],
)  # fmt: skip
def test_macros_that_recurse_or_blow_up(macros):
    with pytest.raises(LimitError, match="line 3"):
        read_source(marked(r"\a = 1", before=macros), "a.tex")


def test_the_formulas_of_the_paper():
    source = read_source(PAPER, "paper-formulas.tex")
    assert (len(source.displays), source.unchecked) == (7, 1)
    assert statements(PAPER)[-1] == "p(y + w, z..., u) = product(z...)*u*g(w, y, z...)"
    printed = PAPER.replace(r"u\, g_k(w)", r"u\, g_{k+1}(w)")
    (step,) = read_source(printed, "").displays[-1].statements[0].steps
    assert step.expression.endswith("g(w, y, z..., z_(k+1))")
    assert "g_{k+1}" in printed.splitlines()[step.line - 1]


@pytest.mark.needs("pdflatex")
def test_the_formulas_of_the_paper_compile(pdflatex):
    assert pdflatex(PAPER).exists()
