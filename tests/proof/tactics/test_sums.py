"""Powers, factorials, finite sums and members of lists: laws and their false neighbours."""

from fractions import Fraction
from itertools import product

import pytest
from support.notes import assert_decided_and_replayed, verdicts

from icmsym.proof.axioms import stated
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import Term, abstract, substitute, variable
from icmsym.proof.theories.sums.hypergeometric import certificate

N, F = "n in naturals", "function(f), n in naturals"
# The hypotheses, what follows from them, and what does not.
PAIRS = [
    (N, "n*(n + 1)/2 in integers", "n*(n + 1)/4 in integers"),
    (N, "sum(k*factorial(k) for k in 1..n) < factorial(n + 1)", "factorial(n) >= 2^n"),
    (
        N,
        "(1 - x)*sum(x^k for k in 1..n) = x - x^(n + 1)",
        "sum(x^k for k in 1..n) = (x - x^(n + 1))/(1 - x)",
    ),
    # An alternating row adds up to 0, except the first.
    (
        N,
        "sum((-1)^j*binomial(n + 1, j) for j in 0..n + 1) = 0",
        "sum((-1)^j*binomial(n, j)*3 for j in 0..n) = 0",
    ),
    # The closed form is defined beyond a pole, and the sum is not.
    (
        N,
        "sum(1/(k*(k + 1)) for k in 1..n) = n/(n + 1)",
        "sum(1/((k - 5)*(k - 4)) for k in 1..n) = -1/4 - 1/(n - 4)",
    ),
    ("n in integers", "sum(k^2 for k in 1..n) >= 0", "sum(k for k in 1..n) = n*(n + 1)/2"),
    (
        "forall y in z...: y <= x",
        "sum(z...) <= len(z...)*x",
        "sum(z[i] for i in 1..len(z...)) < len(z...)*x",
    ),
    ("n in naturals, k in 1..n", "[i^2 for i in 1..n][k] = k^2", "[i^2 for i in 0..n][k] = k^2"),
]
SLOW_PAIRS = [
    (N, "(x*y)^(2*n + 1) = x*y*(x^n*y^n)^2", "x^(n - 1)*x = x^n"),
    (
        F,
        "sum(f(k + 1) - f(k) for k in 1..n) = f(n + 1) - f(1)",
        "sum(f(n - k) for k in 1..n) = sum(f(k) for k in 1..n)",
    ),
    # Zeilberger's certificate has a pole at the end of the range.
    (
        N,
        "sum(binomial(n + k, k)/2^k for k in 0..n) = 2^n",
        "sum(binomial(n + k, k)/2^k for k in 0..n + 1) = 2^n",
    ),
    (
        "m, n, r in naturals",
        "sum(binomial(m, k)*binomial(n, r - k) for k in 0..r) = binomial(m + n, r)",
        "sum(binomial(m, k)*binomial(n, r - k) for k in 1..r) = binomial(m + n, r)",
    ),
    (
        "n in naturals, 0 <= p <= 1",
        "sum(k*binomial(n, k)*p^k*(1 - p)^(n - k) for k in 0..n) = n*p",
        "sum(k^2*binomial(n, k)*p^k*(1 - p)^(n - k) for k in 0..n) = n*p",
    ),
    (
        N,
        "sum((-1)^(k + 1)/k for k in 1..2*n) = sum(1/(n + k) for k in 1..n)",
        "sum(1/(n + k) for k in 1..n) >= 1/2",
    ),
    (N, "sum(1/k^2 for k in 1..n) < 1.7", "sum(1/k^2 for k in 1..n) < 1.6"),
    (N, "product(1 - 1/3^k for k in 1..n) > 0.55", "product(1 - 1/3^k for k in 1..n) > 0.57"),
    (N, "sum(1/k for k in 1..2^n) >= 1 + n/2", "sum(1/k for k in 1..2^n) >= 1 + n"),
    (N, "binomial(2*n, n) <= 4^n", "binomial(2*n, n) <= 3^n"),
    (
        N,
        "product((2*k - 1)/(2*k) for k in 1..n)^2 <= 1/(3*n + 1)",
        "product((2*k - 1)/(2*k) for k in 1..n)^2 <= 1/(4*n + 1)",
    ),
    (
        N,
        "sum(sum(abs(i - j) for j in 1..n) for i in 1..n) = (n^3 - n)/3",
        "sum(sum(min(i, j) for j in 1..n) for i in 1..n) = n^2",
    ),
    (
        F,
        "sum(sum(f(j) for j in k..n) for k in 1..n) = sum(j*f(j) for j in 1..n)",
        "sum(sum(f(j) for j in 1..k) for k in 1..n) = sum(j*f(j) for j in 1..n)",
    ),
    (
        F,
        "sum(f(k) for k in 1..n)^2 <= n*sum(f(k)^2 for k in 1..n)",
        "sum(f(k) for k in 1..n)^2 <= sum(f(k)^2 for k in 1..n)",
    ),
    (
        F + ", j in 1..n",
        "sum(f(k) for k in 1..n if k != j) + f(j) = sum(f(k) for k in 1..n)",
        "f(j) <= sum(f(k) for k in 1..n)",
    ),
    (
        "falling(m...), len(m...) >= 1",
        "len(m...)*m[len(m...)] <= sum(m...)",
        "len(m...)*m[1] <= sum(m...)",
    ),
    (N, "product((k for k in 1..n)...) = factorial(n)", "first((k for k in 1..n)...) = 1"),
]


@pytest.mark.parametrize(
    ("given", "true", "false"),
    [*PAIRS, *(pytest.param(*pair, marks=pytest.mark.slow) for pair in SLOW_PAIRS)],
)
def test_a_law_is_proved_and_its_neighbour_refuted_and_both_replay(given, true, false):
    assert_decided_and_replayed(given, true, false)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("sum(k for k in 1..10^12) = 10^12*(10^12 + 1)/2", "proved"),
        ("sum(1/k for k in 1..10^12) < 30", "unknown"),
        ("factorial(10^9) > 5", "proved"),
        ("factorial(10^9) < 5", "refuted"),
    ],
)
def test_what_is_too_large_to_work_out_is_not_worked_out(statement, verdict):
    assert verdicts(f"lemma a;; show {statement}") == [verdict]


K, ROW = variable("k"), variable("n")


def test_a_certificate_weighs_the_terms_so_that_they_telescope():
    terms = [1 / (ROW + K), 1 / (ROW + K + 2)]
    weights, partial_sum = certificate(terms, K)
    total = weights[0] * terms[0] + weights[1] * terms[1]
    step = partial_sum - substitute(partial_sum, {K: K - 1})
    assert evaluate(weights[1], {ROW: 5}) != 0
    assert evaluate(total - step, {ROW: 5, K: 3}) == 0


@pytest.mark.parametrize("term", [1 / K, Term("factorial", (K,)), Term("sqrt", (K,))])
def test_a_term_that_does_not_telescope_gets_no_certificate(term):
    assert certificate([term], K) is None


STEP_AXIOMS = [
    "power-step", "factorial-step", "binomial-inside", "binomial-outside", "sum-empty", "sum-last",
    "product-empty", "product-last", "member-next", "span-length", "span-member",
]  # fmt: skip


@pytest.mark.parametrize("name", STEP_AXIOMS)
def test_an_axiom_holds_at_zero_at_poles_and_on_ranges_that_run_backwards(name):
    problem = stated(name)
    values = {
        "variable": [*range(-2, 3), Fraction(1, 2)],
        "partial": [abstract(K, 1 / K), abstract(K, K + 1)],
        "list": [[], [3], [3, 4]],
    }
    choices = product(*(values[leaf.op] for leaf in problem.variables))
    points = (dict(zip(problem.variables, choice, strict=True)) for choice in choices)
    inside = [p for p in points if all(holds(h, p) for h in problem.hypotheses)]
    assert inside
    assert all(holds(problem.statement, point) for point in inside)
