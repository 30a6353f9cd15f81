"""Habits of writing that have a second reading, which the author did not mean."""

import pytest

from icmsym.base.errors import InputError
from icmsym.proof.language.latex_terms import latex_of
from icmsym.proof.language.problem import parse_problem, read_problem
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tex import Context, with_trees
from icmsym.proof.language.tokens import Passage
from icmsym.proof.notes.sources import open_note


def read(text):
    (passage,) = with_trees([Passage(text, "the statement")], Context())
    return read_problem(passage, [], Scope())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exists n in naturals, n > 0: 2*n = 1", "another n"),
        ("forall k in 1..n, n > 0: k <= n", "another n"),
        ("forall x, y > x: y < x", "another x"),
        ("sum(y for y in z) >= 0", "z is one number here"),
        ("forall x in [0, 1]: x^2 = x", "an interval or two numbers"),
        ("x in 0..1/2 implies x = 0", "only integers"),
        ("forall k in 1..n: z_(k+1) > z[k]", r"write z\[k \+ 1\]"),
        (r"$\forall x, y > x: y < x$", "by itself"),
        (r"$\exists x (x^2 = a) \implies a < 0$", "may end at this arrow"),
        (r"$\forall t > 0: |a| < t \implies a = 0$", "may end at this arrow"),
        (r"$\forall n \in \mathbb{N}, n \ge 1, n^2 \ge 1$", "a further condition"),
        (r"$\exists x > 0, y > 0, x + y = 1$", "a further condition"),
        (r"$xy > 0 \quad \forall x > 0, y > 0$", "a further condition"),
        (r"$\forall x \text{ such that } x > 0, x^3 > 0$", "after a colon"),
        (r"$\neg \exists x: x^2 = a, a \ne 0$", "a statement of its own"),
        (r"$\forall k \in \{n, \dots, 1\}: k < 0$", "goes up"),
        (r"$\sum_{i=1}^n \sum_{j=1}^n i + j > 0$", "may mean"),
        (r"$1/\sum_{k=1}^n k \cdot 2 > 0$", "may mean"),
        (r"$\sum_{i=1}^k \sum_{j>i} z_i z_j < z_1 + \dots + z_k$", "past the end"),
        (r"$1 - 2 + 3 - 4 + \dots + (2n-1) - 2n = -n$", "dots are not read"),
        (r"$1 + 10 + 100 + \dots + 10000 = 11111$", "dots are not read"),
        (r"$x + x^3 + x^9 + x^{27} + \dots + x^{729} > 0$", "dots are not read"),
        (r"$2n \cdots (n+1) > 0$", "dots are not read"),
    ],
)
def test_it_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (r"$\sum_{0 \le k \le n/2} k > 0$", "sum(k for k in 0..floor(n/2)) > 0"),
        (r"$\sum_{k > n/2} x^k > 0$", "sum(x^k for k in floor(n/2) + 1..infinity) > 0"),
        (r"$-n + \dots + 0 < 1$", "sum(i for i in -n..0) < 1"),
        (r"$n \cdots (n-k+1) > 0$", "product(i for i in n - k + 1..n) > 0"),
        ("not $a > 0, b > 0$", "not (a > 0 and b > 0)"),
    ],
)
def test_it_is_read_and_kept_as_it_was_meant(text, meant):
    problem = read(text)
    assert (problem.text, problem.statement) == (meant, parse_problem(meant).statement)


def test_a_quantifier_is_typeset_with_its_reach():
    statement = parse_problem("exists x: x^2 = a implies a > 0").statement
    assert read(f"${latex_of(statement)}$").statement == statement


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("define f(k) = a_k\nlemma\nshow f(1) = f(2)", "does not depend on k"),
        ("lemma\ngiven function(a), a_0 = 1\nshow a(0) = 1", r"write a\(0\)"),
        ("define ev(x) = p(1 - x)\nlemma\nshow ev(x) = p - p*x", "may be a product"),
    ],
)
def test_a_name_that_only_looks_like_a_value_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        open_note(f"```icmsym\n{lines}\n```\n")


def test_a_hypothesis_on_a_definition_is_not_dropped():
    with pytest.raises(InputError, match="a definition has no hypotheses"):
        open_note("% icmsym define\n% icmsym given x > 0\n\\[ f(x) = x \\]\n")
