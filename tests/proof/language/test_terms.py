import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from support.random_terms import points, terms, value, w, x, y

from icmsym.proof.kernel.definitions import add_up, diff, multiply
from icmsym.proof.kernel.terms import Term, as_term
from icmsym.proof.language.latex_terms import box_of, latex_of
from icmsym.proof.language.plain import plain
from icmsym.proof.language.poker import g, p, q, rest
from icmsym.proof.language.typeset import Prose, display, inline
from icmsym.render.blocks import Table
from icmsym.render.boxes import lines
from icmsym.render.latex import Latex, document
from icmsym.render.markdown import Markdown
from icmsym.render.terminal import Terminal

Z = Term("list", name="z")
HOSTILE = "\\input{/etc/passwd} $x_1^2$ 100% & #1 ~[a]* <b> Zo\u00eb \u4e2d \x1b[31m"


@pytest.mark.parametrize(
    ("term", "text", "tex"),
    [
        (1 - x - y, "1 - x - y", "1 - x - y"),
        (x - (y - w), "x - (y - w)", "x - (y - w)"),
        ((-x) ** 2, "(-x)^2", "(-x)^{2}"),
        (-(x**2), "-x^2", "-x^{2}"),
        (x * -2, "x*(-2)", r"x\,(-2)"),
        (2 * as_term(Fraction(1, 2)), "2*(1/2)", r"2 \cdot \frac{1}{2}"),
        (x / (y * w), "x/(y*w)", r"\frac{x}{y\,w}"),
        (rest(x, Z), "1 - x - sum(z...)", r"1 - x - z_{1} - \cdots  - z_{k}"),
        (p(y, Z, x), "p(y, z..., x)", r"p_{k+2}(y, z_{1}, \ldots , z_{k}, x)"),
        (q(x, y), "q(x, y)", "q_{0}(x; y)"),
        (
            diff(g(w, y, Z), w, 2),
            "diff(g(w, y, z...), w, 2)",
            r"\frac{\partial ^{2}}{\partial w^{2}}[g_{k}(w; y; z_{1}, \ldots , z_{k})]",
        ),
        (Term("variable", name="p1") * (x + y), "p1*(x + y)", r"p_{1} \cdot (x + y)"),
        (g(w, x), "g(w, x)", "g_{0}(w; x)"),
    ],
)
def test_as_written(term, text, tex):
    assert (plain(term), latex_of(term)) == (text, tex)


def read(text, point):
    exact = re.sub(r"\d+", r"F(\g<0>)", text.replace("^", "**"))
    return eval(exact, {"F": Fraction, **{name.name: v for name, v in point.items()}})  # noqa: S307


def latex_as_text(tex):
    tex = re.sub(r"\\(left|right|[Bb]igg?[lr]?)", "", tex)
    tex = tex.replace(r"\,", "*").replace(r"\cdot", "*")
    while True:
        simpler = re.sub(r"\^\{(-?\d+)\}", r"^(\1)", tex)
        simpler = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", simpler)
        if simpler == tex:
            return tex
        tex = simpler


@given(terms, points)
def test_what_is_printed_reads_back_as_the_same_number(term, point):
    with suppress(ZeroDivisionError):
        expected = value(term, point)
        broken = "".join(line.tex for line in lines(box_of(term), 2))
        texts = plain(term), latex_as_text(latex_of(term)), latex_as_text(broken)
        assert [read(text, point) for text in texts] == [expected] * 3


def test_a_table_shrinks_only_if_it_is_too_wide():
    fraction = (x + y + w) / (1 - x - y - w)
    assert r"\normalsize" in Latex().block(Table(["a", "b", "c"], [[inline(fraction)] * 3]))
    assert r"\normalsize" not in Latex().block(Table(["a", "b", "c"], [[10**22] * 3]))


def test_text_stays_text():
    assert "\x1b" not in Terminal().block(Prose("{}", HOSTILE))
    assert not re.search(r"[<$\\\[]", Markdown().block(Prose("{}", HOSTILE)))


@pytest.mark.needs("pdflatex")
def test_long_and_hostile_input_compiles_within_the_margins(pdflatex):
    names = [Term("variable", name=name) for name in ["x12", "alpha", "my_stack", "W"] * 12]
    total = add_up(names)
    long = [total, multiply(names), total / (1 - total), p(*names), (total / x + 1) ** 2 * y]
    long.append(as_term(Fraction(3**9100, 2**400)))
    blocks = [
        Prose("{} and {}", HOSTILE, total),
        *map(display, long),
        Table(["[a]", "*"], [["[b]", inline(x)]]),
    ]
    source = document("100% & more", Latex().blocks(blocks))
    assert r"\input" not in source
    assert pdflatex(source).exists()
