"""Exp, log, powers, slopes and roots: laws, their false neighbours, and the traps."""

from fractions import Fraction
from random import Random

import mpmath
import pytest
from support.notes import assert_decided_and_replayed, block, rulings, verdicts

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import ZERO, Term, abstract, variable
from icmsym.proof.theories.analysis.pade import T, approximants

GROWTH = "define growth(f) = p*log(1 + f) + (1 - p)*log(1 - f);; "
DIVERGENCE = "a*log(a/b) + (1 - a)*log((1 - a)/(1 - b))"
MOMENT = "t*exp(a - a*t) + (1 - t)*exp(-a*t)"
# The hypotheses, what follows from them, and what does not.
EVERYDAY = [
    ("x > 0, y > 0", "log(x^3/y) = 3*log(x) - log(y)", "log(x + y) = log(x) + log(y)"),
    ("x != 0", "log(x^2) <= x^2 - 1", "log(x^2) = 2*log(x)"),
    ("x > 0", "x^(1/3)*x^(2/3) = x", "x^(1/3) <= x"),
    ("x != 0", "exp(x) > 1 + x", "exp(x) > 1 + x + x^2/2"),
    ("", "exp(1) ~= 2.71828", "exp(1) ~= 2.71829"),
    ("y = exp(x)", "log(y) = x", "y > 1"),
]  # fmt: skip
SLOW = [
    ("log(x) > 1", "x > 2.718", "x > 2.719"),
    ("0 < p < 1, -1 < f < 1", "growth(f) <= growth(2*p - 1)", "growth(f) <= growth(p)"),
    ("x > 0", "diff(x^x, x) = x^x*(log(x) + 1)", "diff(x^x, x) = x^x"),
    ("", "exists x: x > 1 and exp(x) = 3*x", "exists x: exp(x) = x"),
    ("0 < a < 1, 0 < b < 1", f"{DIVERGENCE} >= 2*(a - b)^2", f"{DIVERGENCE} >= 2.0001*(a - b)^2"),
    ("x > 0", "exp(x) - log(x) > 2.33", "exp(x) - log(x) > 2.3304"),
    ("x > 0", "x*log(x) >= -exp(-1)", "x^x > 0.6923"),
    ("x > 0, a > 1", "diff(x^a, x, 2) > 0", "diff(x^a, x, 3) > 0"),
    ("x > 0", "(1 + 1/x)^x < exp(1)", "(1 + 1/x)^x < 2.718"),
    ("x > 0", "x*y <= x*log(x) - x + exp(y)", "x*y < x*log(x) - x + exp(y)"),
    ("x > 0, y > 0, 0 <= t <= 1", "x^t*y^(1 - t) <= t*x + (1 - t)*y", "x^t*y^(1 - t) <= (x + y)/2"),
    ("x >= 0", "x^(1/3) <= (x + 2)/3", "x^(1/3) > 0"),
    ("0 <= t <= 1", f"{MOMENT} <= exp(a^2/8)", f"{MOMENT} <= exp(a^2/9)"),
    ("exp(1) <= x < y", "y^x < x^y", "x^y < y^x"),
    ("exp(x) = 2", "x = log(2)", "x > 0.7"),
    ("", "log(1 + exp(x)) <= max(x, 0) + log(2)", "log(1 + exp(x)) <= max(x, 0) + 0.69"),
    ("", "abs(exp(x) - 1) <= exp(abs(x)) - 1", "abs(exp(x) - 1) >= abs(x)"),
    ("x > 0", "diff(log(x), x, 2) < 0", "diff(sqrt(x), x, 2) > 0"),
    ("x > 1", "diff(x^2 if x > 0 else -x, x) = 2*x", "diff(min(x, 2), x) = 1"),
    ("", "diff(x*abs(x) for x = 0) = 0", "diff(abs(x), x) <= 1"),
    ("x, y, z > 0", "diff(icm([x, y, z], [5, 3]), x) > 0", "diff(icm([x, y, z], [5, 3]), y) > 0"),
    ("m > 1", "exists z: 0 < z < 1 and z = exp(m*(z - 1))", "exists z: z < 0 and z = exp(m*z)"),
    ("1/2 < p < 1", "exists f: 0 < f < 1 and growth(f) > 0", "exists f: f < 0 < growth(f)"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("given", "true", "false"),
    [*EVERYDAY, *(pytest.param(*pair, marks=pytest.mark.slow) for pair in SLOW)],
)
def test_a_law_is_proved_and_its_neighbour_refuted_and_both_replay(given, true, false):
    assert_decided_and_replayed(given, true, false, GROWTH)


@pytest.mark.parametrize(
    "statement",
    [
        "exp(log(2)) - 2 = 0",
        "log(6) - log(2) - log(3) >= 0",
        "exp(x*log(4)) <= exp(x*log(2))^2",
        "exp(exp(exp(100))) > 1",
    ],
)
def test_what_balls_cannot_tell_is_proved_by_laws(statement):
    assert verdicts(f"lemma a;; show {statement}") == ["proved"]


@pytest.mark.parametrize(
    "statement",
    [
        "log(sqrt(2) + 1) + log(sqrt(2) - 1) = 0",
        "exp(exp(exp(100))) < exp(exp(exp(100)) + 1)",
        "floor(exp(exp(exp(100)))) > 0",
    ],
)
@pytest.mark.slow
def test_what_balls_cannot_tell_is_no_witness(statement):
    assert verdicts(f"lemma a;; show {statement}") != ["refuted"]


@pytest.mark.slow
def test_a_change_of_sign_across_a_pole_gives_no_root():
    assert verdicts("lemma a;; show exists x: -1 < x < 2 and 1/x = 0") != ["proved"]


def test_a_witness_is_found_at_a_closed_end():
    (ruling,) = rulings(block("lemma a;; given x <= 1.8;; show exp(x) <= 1 + x + x^2")).values()
    assert list(ruling.point.values()) == [Fraction(9, 5)]


@pytest.mark.parametrize("flat", [lambda root: 0 * root, lambda root: root**0])
def test_what_is_undefined_on_one_side_has_no_slope_although_it_is_constant(flat):
    x = variable("x")
    slope = algebra.derivative(Term("slope", (abstract(x, flat(Term("sqrt", (x,)))), ZERO)))
    assert not all(holds(hypothesis, {}) for hypothesis in slope.hypotheses)


@pytest.mark.parametrize("function", ["exp", "log"])
def test_each_approximant_has_its_order(function):
    random = Random(0)
    with mpmath.workdps(120):
        for approximant in approximants(function):
            step = Fraction(random.choice([-1, 1]), 10**4)
            at = approximant.centre.value + step
            value = evaluate(approximant.top / approximant.bottom, {T: at})
            exact = getattr(mpmath, function)(mpmath.mpf(at.numerator) / at.denominator)
            error = abs(exact - mpmath.mpf(value.numerator) / value.denominator)
            assert 0 < error < 2 * float(abs(step)) ** (approximant.order + 1)
