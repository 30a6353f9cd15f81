"""Rational functions of three variables, on a whole grid of points and against other code."""

from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.random_terms import is_true, points, terms, value, w, x, y

import icmsym
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import diff
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import KernelError, as_term, relate
from icmsym.proof.language.poker import equity, g, p, q
from icmsym.proof.prover.polynomials import factors_of
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.signs.goal import NotShown

GRID = [
    dict(zip((x, y, w), map(Fraction, v), strict=True)) for v in product([-1, 0, 1, 2], repeat=3)
]
signs = st.tuples(*(st.sampled_from([v > 0, v >= 0]) for v in (x, y, w)))
bounds = st.builds(lambda known, count: known[:count], signs, st.integers(0, 3))


def check(theorem):
    """Whether any point met the hypotheses; if none did, nothing was tested."""
    met = [point for point in GRID if all(is_true(h, point) for h in theorem.hypotheses)]
    for point in met:
        assert is_true(theorem.conclusion, point), point
    return bool(met)


def share_checked(rule, *arguments, examples=100):
    """Of random calls, those whose theorem held at some point. A rule that only refuses gets 0."""
    successes = []

    @settings(max_examples=examples)
    @given(st.tuples(*arguments))
    def apply(drawn):
        try:
            successes.append(check(rule(*drawn)))
        except (KernelError, NotShown):
            successes.append(False)

    apply()
    return sum(successes) / len(successes)


def test_a_rule_that_only_refuses_has_no_share():
    assert share_checked(lambda a: algebra.identity(a, a + 1), terms, examples=10) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sides", "share"),
    [
        (lambda a, b: (a, b), 0.1),
        (lambda a, b: (a * b / b, a), 0.5),
        (lambda a, b: ((a + b) ** 2, a * a + 2 * a * b + b * b), 0.5),
    ],
    ids=["any two terms", "cancelling", "expanding"],
)
def test_identities(sides, share):
    assert share_checked(lambda a, b: algebra.identity(*sides(a, b)), terms, terms) >= share


@given(terms, points)
def test_a_defined_term_equals_its_normal_form_and_nothing_else(term, point):
    assume(is_true(relate(term, "=", term), point))
    assert value(factors_of(term).term, point) == value(term, point)
    with pytest.raises(KernelError, match="differ"):
        algebra.identity(term, term + Fraction(1, 10**30))


@pytest.mark.slow
def test_signs_from_coefficients():
    def rule(term, known):
        return algebra.coefficients(term, *known)

    assert share_checked(rule, terms, bounds, examples=200) >= 0.4


@pytest.mark.slow
def test_signs_from_structure():
    def rule(term, known):
        return algebra.structure(term, *map(logic.assume, known))

    assert share_checked(rule, terms, bounds, examples=200) >= 0.4


def test_reasoning_under_hypotheses():
    hypotheses = x > 0, y >= x, w + y <= 2

    def rule(left, op, right):
        theorem = Domain(hypotheses).prove(relate(left, op, right), 4)[0]
        assert theorem.hypotheses <= set(hypotheses)
        return theorem

    ops = st.sampled_from(["<", "<=", ">", ">=", "!=", "="])
    assert share_checked(rule, terms, ops, terms) >= 0.1


@settings(max_examples=60)
@given(terms, points)
def test_derivatives_are_those_of_sympy(term, point):
    assume(is_true(relate(term, "=", term), point))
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
