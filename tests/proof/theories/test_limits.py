"""Limits, series and integrals: values, their false neighbours, and the traps."""

import pytest
from support.notes import assert_decided_and_replayed

# The hypotheses, what follows from them, and what does not.
EVERYDAY = [
    ("", "limit(abs(x)/x for x -> 0-) = -1", "limit(abs(x)/x for x -> 0) = 1"),
    ("", "integral(1/x^2 for x in 1..2) = 1/2", "integral(1/x^2 for x in -1..1) = -2"),
    ("", "limit((x^2 - 1)/(x - 1) for x -> 1) = 2", "limit(1/x for x -> 0+) >= 0"),
]  # fmt: skip
MIXTURE = "integral(1/(a*x + b*(1 - x))^2 for x in 0..1)"
DECAY = "integral(exp(-a*x) for x in 0..infinity)"
GEOMETRIC = "sum(x^k for k in 0..infinity)"
BASEL = "sum(1/k^2 for k in 1..infinity)"
NORMAL = "integral(exp(-x^2/2) for x in 0..1)"
POISSON = "sum(k*exp(-m)*m^k/factorial(k) for k in 0..infinity)"
GAMMA = "integral(x^n*exp(-x) for x in 0..infinity)"
SLOW = [
    # The general antiderivative is undefined at a = b.
    ("a > 0, b > 0", f"{MIXTURE} = 1/(a*b)", f"{MIXTURE} = 1/a^2"),
    ("a != 0", f"a > 0 implies {DECAY} = 1/a", f"{DECAY} = 1/a"),
    ("-1 <= x < 1", f"x > -1 implies {GEOMETRIC} = 1/(1 - x)", f"{GEOMETRIC} = 1/(1 - x)"),
    ("", "limit(sqrt(x) for x -> 0+) = 0", "limit(sqrt(x) for x -> 0) = 0"),
    ("", "limit((1 + h/n)^n for n -> infinity) = exp(h)", "limit(1/n for n -> 0) = 0"),
    ("", "limit((-1)^n/n for n -> infinity in naturals) = 0",
     "limit((-1)^n for n -> infinity in naturals) = 1"),
    ("", "limit(sqrt(x^2 - 5*x) - x for x -> infinity) = -5/2", "limit(x^x for x -> 0+) = 0"),
    ("", f"{BASEL} < 1.65", "sum(1/k for k in 1..infinity) > 0"),
    ("", f"{NORMAL} > 0.85", f"{NORMAL} > 0.86"),
    ("m > 0", f"{POISSON} = m", "sum(1/k^2 for k in 0..infinity) > 0"),
    ("n in naturals", f"{GAMMA} = factorial(n)", "integral(1/x for x in 1..infinity) > 0"),
    ("0 <= c <= 1", "integral(min(x, c) for x in 0..1) = c - c^2/2",
     "integral(integral(1 if x > y else 0 for y in 0..1) for x in 0..c) = c/2"),
    ("", "integral(x^3*log(x)^2 for x in 0..1) = 1/32", "integral(x for x in a..b) >= 0"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("given", "true", "false"),
    [*EVERYDAY, *(pytest.param(*row, marks=pytest.mark.slow) for row in SLOW)],
)
def test_a_value_is_proved_and_its_neighbour_refuted_and_both_replay(given, true, false):
    assert_decided_and_replayed(given, true, false)
