"""Whatever a rule concludes must be true at every rational point that meets its hypotheses."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support.random_terms import is_true, points, terms, value, w, x, y

import icmsym
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import diff, equity, g, p, q
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import KernelError, as_term, relate
from icmsym.proof.prover.given import Given, NotShown
from icmsym.proof.prover.polynomials import factored

GRID = [
    dict(zip((x, y, w), map(Fraction, v), strict=True)) for v in product([-1, 0, 1, 2], repeat=3)
]
bounds = st.tuples(*(st.sampled_from([v > 0, v >= 0]) for v in (x, y, w)))


def check(theorem):
    for point in GRID:
        if all(is_true(hypothesis, point) for hypothesis in theorem.hypotheses):
            assert is_true(theorem.conclusion, point), point


@given(terms, terms)
def test_identities(a, b):
    for left, right in [(a, b), (a * b / b, a), ((a + b) ** 2, a * a + 2 * a * b + b * b)]:
        with suppress(KernelError):
            check(algebra.identity(left, right))


@given(terms, points)
def test_a_defined_term_equals_its_normal_form_and_nothing_else(term, point):
    if is_true(relate(term, "=", term), point):
        assert value(factored(term, most_terms=10**6), point) == value(term, point)
        with pytest.raises(KernelError, match="differ"):
            algebra.identity(term, term + Fraction(1, 10**30))


@settings(max_examples=200)
@given(terms, bounds, st.integers(0, 3))
def test_signs(term, known, count):
    with suppress(KernelError):
        check(algebra.coefficients(term, *known[:count]))
    with suppress(KernelError):
        check(algebra.structure(term, *map(logic.assume, known[:count])))


@given(terms, terms, st.sampled_from(["<", "<=", ">", ">=", "!=", "="]))
def test_reasoning_under_hypotheses(left, right, op):
    hypotheses = x > 0, y >= x, w + y <= 2
    with suppress(KernelError, NotShown):
        theorem = Given(*hypotheses).show(relate(left, op, right))
        assert theorem.hypotheses <= set(hypotheses)
        check(theorem)


@given(terms, terms)
def test_instances(first, second):
    check(logic.instantiate(algebra.identity(x / y * y, x), {x: second, y: first}))


@given(terms, points)
def test_evaluation(term, point):
    expected = value(term, point) if is_true(relate(term, "=", term), point) else None
    assert evaluate(term, point) == expected


@settings(max_examples=60)
@given(terms, points)
def test_derivatives_are_those_of_sympy(term, point):
    if is_true(relate(term, "=", term), point):
        symbol = sympy.Symbol("w")
        curve = sympy.cancel(value(term, {**point, w: symbol}))
        for order in (1, 2):
            expected = sympy.diff(curve, symbol, order).subs(symbol, point[w])
            assert evaluate(diff(term, w, order), point) == Fraction(str(expected))


@settings(max_examples=30)
@given(st.lists(st.integers(1, 9), min_size=2, max_size=5), st.lists(st.integers(0, 9), max_size=6))
def test_definitions_are_those_of_the_plain_code(stacks, prizes):
    shares = [Fraction(stack, sum(stacks) + 1) for stack in stacks]
    for ours, plain in [(p, icmsym.p), (q, icmsym.q), (g, icmsym.g)]:
        assert evaluate(ours(*shares), {}) == Fraction(str(plain(*shares)))
    prizes = [1, *prizes]
    assert evaluate(equity(map(as_term, stacks), prizes), {}) == icmsym.equity(stacks, prizes)[0]
