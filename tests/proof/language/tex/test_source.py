import itertools
from pathlib import Path

import pytest

from icmsym import InputError, LimitError
from icmsym.proof.language.tex import Context, marked_displays, scan_latex
from icmsym.proof.language.written import written

PAPER = (Path(__file__).parents[4] / "proofs/paper-formulas.tex").read_text(encoding="utf-8")


def read_source(text, name):
    source = marked_displays(scan_latex(text, name), Context())
    for error in source.errors:
        raise error
    return source


def statements(text, name="a.tex"):
    displays = read_source(text, name).displays
    return [written(claim.tree) for one in displays for claim in (*one.claims, *one.asides)]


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
        assert [passage.text for passage in display.given] == ["x > 0, b*y <= 1", "z... > 0"]
        assert (display.cites, display.induction) == (("lemma-1", "other"), "z...")
        assert statements(variant) == ["x = x/2 + x/2 <= 2*x + 1", "x > 0"]
        assert display.claims[0].steps == ((6, "halves"), (7, "since x > 0"))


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
        ("align", r"\MoveEqLeft[2] a \displaybreak[3] \\[1.5pc plus 2pt] &= b", "a = b"),
        ("eqnarray", r"a &=& b \\ [-\jot] &=& c", "a = b = c"),
        ("align", r"&a = b \\ &c + d \\ &\quad = e", "a = b; c + d = e"),
        ("dmath", r"[label={one}] a = b", "a = b"),
        ("equation", r"a = b \text{ or } a = c", "a = b or a = c"),
        ("equation", r"0 < a, b, c < 1", "0 < a, b, c < 1"),
        ("align", r"a &= b \\ \iff 2a &= 2b", "a = b iff 2*a = 2*b"),
        ("equation", r"a = b \iffalse + 1 \else + 0 \fi", "a = b + 0"),
        ("equation", r"a < b \quad \text{and thus $a < 2b$}", "a < b; a < 2*b"),
        ("equation", r"\underbrace{a^2}_{\ge 0} + 1 > 0", "a^2 + 1 > 0; a^2 >= 0"),
        ("equation", r"a < b \tag{since $b > 1$}", "a < b; b > 1"),
    ],
)
def test_statements_in_rows_and_side_by_side(environment, body, expected):
    assert "; ".join(statements(marked(body, environment))) == expected


@pytest.mark.parametrize(
    ("before", "body", "expected"),
    [
        (r"\newcommand\s{a+b}", r"2\s = \frac\s2", "2*a + b = (a + b)/2"),
        (r"\def\n{12}", r"x^{\n} = \sqrt\n", "x^12 = sqrt(12)"),
        (r"\newcommand*{\f}[2][1]{#1/#2}", r"\f x = \f[y]2", "1/x = y/2"),
        (r"\def\f#1#2{#2-#1}\def\g{\f a}", r"\g b = 0", "b - a = 0"),
        (r"\def\a{1}{\def\a{2}}\begin{proof}\def\a{3}\end{proof}", r"\a = x", "1 = x"),
        (r"\def\a{1}\renewcommand\a{2}\providecommand\a{3}", r"\a = x", "2 = x"),
        (r"\let\old\le \renewcommand\le{\old} \renewcommand\pi{p}", r"\pi \le 1", "p <= 1"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*{x} = \abs y", "abs(x) = abs(y)"),
        (r"\DeclareMathOperator{\E}{E} \def\loop{\loop}", r"\E[w] = 0", "E[w] = 0"),
        ("\\def\\a{1} % \\def\\a{2}\n\\verb|\\def\\a{3}|", r"\a = x", "1 = x"),
        (r"\def\a{1}{{\global\protected\def\a{2}}}", r"\a = x", "2 = x"),
        (r"\def\ab{1}\expandafter\renewcommand\csname ab\endcsname{2}", r"\ab = x", "2 = x"),
        (r"\def\a{1}\newcommand\set[2]{\renewcommand#1{#2}}\set\a2", r"\a = x", "2 = x"),
        (r"\def\a{1}\def\s#1{\expandafter\def\csname #1\endcsname}\s a{2}", r"\a = x", "2 = x"),
        (r"\def\a{1}{\def\a{2}\href{b.org/%7e}{b}}", r"\a = x", "1 = x"),
        (r"\def\a{1}\begin{tabular}{c}\def\a{2}\\ \gdef\b{3}\end{tabular}", r"\a = \b", "1 = 3"),
        (r"\def\a{1}\makeatletter\def\a@b{2}\makeatother", r"\a = x", "1 = x"),
        (r"\providecommand\times{+}\providecommand\two{2}", r"\two \times 3 = x", "2*3 = x"),
        (r"\def\a{1}\textbf{\a} \emph{\a} \num{\a} \noindent\a", r"\a = x", "1 = x"),
        (r"\newif\ifb \btrue \ifb\def\a{1}\else\def\a{2}\fi", r"\a = x", "1 = x"),
        (r"\def\a{1}\ifdef \b {}{} \def\a{2}", r"\a = x", "2 = x"),
        (r"\let\a\relax \NewDocumentCommand\a{m m}{#2-#1}", r"\a12 = x", "2 - 1 = x"),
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
        ("\n% icmsym\n$x$", 2, "no display follows"),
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
        (marked("a = b \\\\\n -c = d"), 4, "may continue the statement"),
        (marked("a &= b \\\\\n &\\quad (c + 1) = d"), 4, "no sign joins"),
        (marked("a &= b & c &= d \\\\\n &= e & &= f"), 4, "several statements"),
        (marked("x\n= \\a", before=r"\def\a{\pi}"), 4, "\\pi"),
        (marked(r"\a = 1", before=r"\def\a#1.{#1}"), 3, "not a simple one"),
        (marked(r"\a = 1", before=r"\ifx ab\def\a{1}\else\def\a{2}\fi"), 3, "under a condition"),
        (marked(r"\a = 1", before=r"\def\a{1}\def\b{\def\a{2}}\b"), 3, "indirectly"),
        ("% icmsym \\def\\a{1}\n\\[\\a = 1\\]" + marked(r"\a = 1"), 4, "\\a is not read"),
        (marked(r"\a = 1", before=r"\def\a#1 {#1}"), 3, "not a simple one"),
        (marked(r"\a = 1", before=r"\AtEndPreamble{\def\a{2}}\def\a{1}"), 3, "an argument"),
        (marked(r"\a = 1", before=r"\def\a{1}\iftoggle{b}{}{\def\a{2}}"), 3, "an argument"),
        (marked(r"\a = 1", before=r"\def\a{1}\pgfmathsetmacro{\a}{2}"), 3, "may have changed"),
        (marked(r"\a = 1", before=r"\def\a{1}\globaldefs=1{\def\a{2}}"), 3, "globally"),
        (marked(r"\a = 1", before=r"\def\a{1}{\aftergroup\def\aftergroup\a}{2}"), 3, "indirectly"),
        (marked(r"\a = 1", before=r"\def\a{1}\appto\a{0}"), 3, "may have changed"),
        (marked(r"\a = 1", before=r"\def\a{1}\StrLen{ab}[\a]"), 3, "may have changed"),
        (marked(r"\a = 1", before=r"\def\a{1}\csdef{a}{2}"), 3, "may have changed"),
        (marked(r"\a = 1", before=r"\def\a{1}$\gdef\a{2}$"), 3, "indirectly"),
        (marked(r"1 \le 2", before=r"\DeclareMathSymbol{\le}{3}{symbols}{21}"), 3, "changed"),
        (marked("1 + 1 = 2", before=r"\mathcode`\+=8704"), 3, "may have changed"),
        (marked(r"a < b \quad \text{(true when $a < 0$)}"), 3, "states a condition"),
        (marked(r"a < b \quad \text{($b$ positive)}"), 3, "states a condition"),
        (marked(r"a < b \quad \text{(put $a = 0$)}"), 3, "a claim or a condition"),
        (marked(r"a < b \quad \text{and 2 < 1}"), 3, "a claim or a condition"),
        (marked(r"a \overset{a > 0}{<} 2a"), 3, "a claim or a condition"),
        (marked(r"\underbrace{a}_{= u} < b"), 3, "a claim or a condition"),
        (marked(r"a &< b \intertext{while for $a > 1$} a &< c"), 3, "a claim or a condition"),
        ("% icmsym\nAs $1 > 2$, \\[x = x\\]", 1, "in a sentence"),
        ("\n% imcsym given x > 0\n\\[x = 1\\]", 2, "looks like a mark"),
        ("% ICM sym\n\\[x = 1\\]", 1, "looks like a mark"),
        ("% !icmsym\n\\[x = 1\\]", 1, "looks like a mark"),
        ("\\[x = 1\\] % icmsym\n\\[x = x\\]", 1, "ends the line of a display"),
        ("\\def\\a{\n% icmsym\n\\[x = 1\\]}\\a", 2, "in a definition"),
        (
            "% icmsym\n\\begin{subequations}\\[1=1\\]\n\\[1=2\\]\\end{subequations}",
            3,
            "one display",
        ),
        (r"\def\a#1.{\input{#1}}\a b.", 1, "not followed"),
        (r"\NewDocumentEnvironment{e}{o}{\input{b}}{}\begin{e}", 1, "not followed"),
        ("\\iffalse\n% icmsym\n\\[x = 1\\]", 1, "no \\fi"),
        ("$p(a,b)$ is a price.\n% icmsym\n\\[p(a,b) > 0\\]", 3, "its own p"),
    ],
)
def test_an_error_has_its_line(text, line, cause):
    with pytest.raises(InputError, match=f"^a.tex, line {line}: ") as caught:
        read_source(text, "a.tex")
    assert cause in str(caught.value)


FALSE = "\n% icmsym\n\\[ 1 = 2 \\]\n"


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        (rf"\iffalse \ifx ab\fi {FALSE} \fi", False),
        (rf"\iftrue \else {FALSE} \fi", False),
        (rf"\if0 {FALSE} \fi", False),
        (rf"\newif\ifold \ifold {FALSE} \fi", False),
        (rf"\end{{document}} \[ {FALSE}", False),
        (f"\\endinput {FALSE}", False),
        (rf"\excludecomment{{draft}}\begin{{draft}} {FALSE} \end{{draft}}", False),
        ("% % icmsym\n% \\[ 1 = 2 \\]\n\n\\[ x \\]", False),
        (rf"\iffalse \else {FALSE} \fi", True),
        (rf"\ifdefined\old {FALSE} \fi", True),
        (rf"\ifx\a\b \end{{document}} \fi {FALSE}", True),
        (rf"\newenvironment{{comment}}{{}}{{}}\begin{{comment}} {FALSE} \end{{comment}}", True),
        (rf"\newcommand\aside[1]{{#1}}\aside{{{FALSE}}}", True),
        (rf"\begin{{tabular}}{{>{{$}}c}} {FALSE}", True),
        ("\\newcommand\\eq[1]{\\[#1\\]}\n% icmsym\n\\eq{1 = 2}", True),
        ("\\newenvironment{e}{\\[}{\\]}\n% icmsym\n\\begin{e}1 = 2\\end{e}", True),
        ("% icmsym\n\\begin{subequations}\\label{a}\n\\[1 = 2\\]\\end{subequations}", True),
    ],
)
def test_a_mark_counts_unless_tex_surely_never_reads_it(text, is_read):
    assert statements(text) == ["1 = 2"] * is_read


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
    assert statements(PAPER)[-1].endswith("= product(z1, ..., zk)*u*g(w, y, z1, ..., zk)")
    printed = PAPER.replace(r"u\, g_k(w)", r"u\, g_{k+1}(w)")
    (claim,) = read_source(printed, "").displays[-1].claims
    assert written(claim.tree).endswith("g(w, y, z1, ..., zk, z_(k+1))")
    assert "g_{k+1}" in printed.splitlines()[claim.steps[0].line - 1]


@pytest.mark.needs("pdflatex")
def test_the_formulas_of_the_paper_compile(pdflatex):
    assert pdflatex(PAPER).exists()
