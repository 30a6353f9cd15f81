# ruff: noqa: E501
from dataclasses import replace

import pytest

from icmsym import InputError, LimitError
from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex import LENIENT, continues, read_leniently, scan_latex, scan_markdown
from icmsym.proof.language.tex.pieces import Boundary, Comment, Formula, Trouble, Words
from icmsym.proof.language.tex.unknowns import spelling
from icmsym.proof.language.written import written


def shown(tree):
    def named(node):
        is_unknown = node.op == "unknown"
        return Node("name", node.at, text=f"<{spelling(node)}>") if is_unknown else node

    return written(tree.rewritten(named))


def read(latex, **known):
    reading = read_leniently(scan_latex(rf"\[{latex}\]", "a").displays, replace(LENIENT, **known))
    return "; ".join(" | ".join(map(shown, [s.tree, *s.conditions])) for s in reading.statements)


READ = r"""
    h(s) + s(1 - s) + h(s + 1)^2              ==> h(s) + s*(1 - s) + h(s + 1)^2
    h'(s) + h^2(s) + h^{-1}(s)                ==> diff(h(t) for t = s) + h(s)^2 + <h^{-1}(s)>
    \Pr(A \mid B) + P(X > 1) + \pi(1 + r)     ==> <Pr(A | B)> + <Pr(X > 1)> + <π>*(1 + r)
    \sum_{k=0}^n \Pr(X = k) a_k               ==> sum(<Pr(X = k)>*a_(k) for k in 0..n)
    \Pr(A^c \cap (B \cup C)) + \Pr_X(2)       ==> <Pr(not A and (B or C))> + <Pr(X = 2)>
    \Pr(A \cap B \cup C) + \Pr(s, t)          ==> <Pr(<A\cap B\cup C>)> + <Pr(<s,t>)>
    \Pr(X_1 < y, \dots X_n < y) I[y > 0]      ==> <Pr(forall i in 1..n: X[i] < y)>*<I[y > 0]>
    \sum_{k=2}^m k + \sum k^2 + \sum j        ==> sum(k for k in 2..m) + sum(k^2 for k in 2..m) + <\sum j>
    \binom{5}{2, 3} + \binom{5}{2, 2}         ==> factorial(5)/factorial(2)/factorial(3) + <\binom {5}{2,2}>
    \underbrace{c + \dots + c}_{m \text{ times}} + \int_0^x h(t) ==> m*c + integral(h(t) for t in 0..x)
    \sum_1^n k^2 + \sum_{i<j} ij              ==> sum(k^2 for k in 1..n) + <\sum _{i<j}i j>
    \sum_{\text{cyc}} a/b + 2abc              ==> a/b + b/c + c/a + 2*a*b*c
    \left(\sum_{cyc} x^2 + y\right)           ==> x^2 + y + (y^2 + z) + (z^2 + x)
    \mathbb{E}(X - 1)^2 - E(X)^2 + \var Y     ==> E[(X - 1)^2] - E[X]^2 + var(Y)
    \frac{\partial V}{\partial r} + \partial W/\partial r + \frac{dm}{dB} ==> diff(V, r) + diff(W, r) + diff(m, B)
    \left[t^2\right]_0^a + \left. t \right|_{t=1} ==> evaluate(t^2 for t = a) - evaluate(t^2 for t = 0) + evaluate(t for t = 1)
    \text{gain} := \text{pot} \cdot c/bd      ==> gain := pot*c/b/d
    \Delta y / \Delta x + \log 2x \sin y      ==> y_change/x_change + log(2*x)*sin(y)
    a < b \quad \text{for all } a < 0, b > 0  ==> a < b | a < 0 and b > 0
    a < b \qquad (b > 1)                      ==> a < b | b > 1
    a = b \text{ so that } b = a              ==> a = b; b = a
    EV(x) + EV_{call} + E V                   ==> EV(x) + EV_call + E*V
    s = 1 + 5 + 2 + \dots                     ==> s = <1+5+2+\dots >
    x > 0, y > 0 \implies xy > 0              ==> x > 0 and y > 0 implies x*y > 0
"""


@pytest.mark.parametrize("row", READ.strip().splitlines())
def test_what_authors_write(row):
    latex, plain = map(str.strip, row.split(" ==> "))
    assert read(latex) == plain


def test_what_the_document_has_said_settles_a_reading():
    assert read("e^x + c(1 + y) + a_n") == "e^x + c(1 + y) + a_n"
    known = {"is_euler": True, "variables": ["c"], "functions": ["a_"]}
    assert read("e^x + c(1 + y) + a_n", **known) == "exp(x) + c*(1 + y) + a_(n)"
    assert (read("p_2(x, y)"), read("p_2(x, y)", papers="p")) == ("p_2(x, y)", "p(x, y)")


def test_different_unknowns_are_spelled_differently():
    texts = [r"\Pr(1, 23)", r"\Pr(12, 3)", r"\Pr(ab)", r"\Pr(\text{ab})", r"\Pr(a_b)", r"\Pr(a)"]
    assert len({read(text) for text in texts}) == len(texts)
    assert read(r"\Pr\left( a \right)") == read(r"\Pr(a)")


def test_a_scan_goes_on_past_what_it_cannot_read(tmp_path):
    text = r"""\def\loop{1 + \loop} \section{One} Let $a > 0$.
\[ \loop \] \input{gone}
$$ x = 1

\begin{example} % icmsym skip
\begin{align*} a &= a \end{align*} \end{example}"""
    pieces = scan_latex(text, str(tmp_path / "a.tex")).pieces
    kept = [p for p in pieces if not isinstance(p, Words) or p.text.strip(" .")]
    assert [(type(p), p.at.line) for p in kept] == [
        (Boundary, 1), (Words, 1), (Formula, 1), (Formula, 2), (Trouble, 2), (Formula, 3),
        (Boundary, 3), (Boundary, 5), (Comment, 5), (Formula, 6), (Boundary, 6),
    ]  # fmt: skip
    with pytest.raises(LimitError, match=r"line 2: the macro \\loop calls itself"):
        read_leniently([kept[3]])
    with pytest.raises(InputError, match="line 3: this display is never closed"):
        read_leniently([kept[5]])
    assert text[kept[9].at.offset : kept[9].end] == r"\begin{align*} a &= a \end{align*}"


def test_markdown_and_a_chain_over_several_displays():
    text = """# Costs of $5 and $10
`$$ code $$` $\\newcommand{\\two}{2}$ For $a > 0$, <!-- icmsym skip -->
```
$$ code $$
```
$$\\two a = \\left( a \\right.$$

$$+ a \\bigr)$$

$$b = 1$$"""
    document = scan_markdown(text, "a.md")
    first, second, third = document.displays
    assert next(p.latex for p in document.pieces if isinstance(p, Formula)) == "a > 0"
    assert [p.at.text for p in document.pieces if isinstance(p, Comment)] == ["% icmsym skip"]
    assert (continues(first, second), continues(second, third)) == (True, False)
    (statement,) = read_leniently([first, second]).statements
    assert written(statement.tree) == "2*a = a + a"
    assert [node.at.line for node in statement.tree.args[1].args] == [6, 8]
