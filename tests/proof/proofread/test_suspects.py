"""Slips that take more than algebra to find, and true steps that only look like slips."""

import sys
import time
from fractions import Fraction

import pytest
from support.proofreading import proofread

from icmsym.proof.proofread.clock import OutOfTime, stopped_clock, within

SLIPS = [
    (
        r"Then \[ \Pr(A)(1 - \Pr(B)) + \Pr(A)\Pr(B) + \Pr(B) = \Pr(A) - \Pr(B) \]",
        "Pr(A) + Pr(B) in place of Pr(A) - Pr(B)",
    ),
    (r"So \[ \frac{\pi}{2} \cdot \frac{4r}{\pi^2} = \frac{3r}{\pi} \]", "2*r in place of 3*r"),
    (
        r"We get \[ 0 = 2 - 2u - 3w^2 \] \[ u = 1 + \frac32 w^2 \]",
        "1 - 3/2*w^2 in place of 1 + 3/2*w^2",
    ),
    (
        r"The optimal bet gives \[ t \left(\frac23 + \frac{5}{t}\right) + 1 = \frac23 t + 7 \]",
        "2/3*t + 6 in place of 2/3*t + 7",
    ),
    (
        r"Let $a, b, c > 0$. Then \[ \sum_{\text{cyc}} (a^3 + 5b^2) \ge 6(ab + bc + ca) \]",
        "a^2 + 5*b^2 + (b^2 + 5*c^2) + (c^2 + 5*a^2) in place of "
        "a^3 + 5*b^2 + (b^3 + 5*c^2) + (c^3 + 5*a^2)",
    ),
    pytest.param(
        r"Then \[ \Pr(|X| \ge t) \le \frac{\mathbb{E}[X^2]}{t^3} \] for all $t > 0$.",
        "t^2 in place of t^3",
        marks=pytest.mark.slow,
    ),
    pytest.param(
        r"We have \[ \int_0^1 (2 + t) c(t)\,dt = 2\int_0^1 c(t)\,dt - \int_0^1 t\,c(t)\,dt \]",
        "... in 0..1) + integral(t*c(t) for ... in place of ... in 0..1) - integral(t*c(t) for ...",
        marks=pytest.mark.slow,
    ),
]


@pytest.mark.parametrize(("text", "repair"), SLIPS)
def test_a_slip_has_a_witness_and_its_repair(text, repair):
    last = proofread(text)[-1]
    assert (last.verdict, last.repair) == ("suspect", repair), last
    assert last.witness


def test_a_witness_names_the_unknowns_as_they_are_written_and_says_what_it_supposes():
    [found] = proofread(SLIPS[0][0])
    assert found.witness.keys() == {"Pr(A)", "Pr(B)"}
    assert all(0 < chance < 1 for chance in found.witness.values())
    assert "unless its unknowns are tied" in found.reason


def test_a_witness_lies_exactly_on_the_equations():
    [found] = proofread(r"Let $a, b > 0$ with $3a + 7b = 2$. Then \[ 9a^2 + 49b^2 \ge 3 \]")
    assert 3 * found.witness["a"] + 7 * found.witness["b"] == 2
    assert isinstance(found.witness["a"], Fraction)


NO_SLIPS = [
    r"Then \[ V = 2\cos(-t) + 1 = 1 + 2\cos(t) \]",
    r"Then \[ V = 2h(-t) + 1 = 1 + 2h(t) \]",
    r"Then \[ \sum_{k=0}^\infty a_k = \sum_{k=1}^\infty a_k \]",
    r"Then \[ \Pr(X_J = k \mid J = j) = \frac{\Pr(J = j, X_j = k)}{\Pr(J = j)} \]",
    r"Let $f(t) = t^2 + 3t + 1$. In the other game, \[ f(t) = t^2 - 3t + 1 \]",
    r"There $c(t) = 1$. With $u = 1/10$ and $v = 7/10$, we get \[ \int_u^v c(t)\,dt = 3/10 \]",
    r"Let $W = \sum_{t=1}^n w_t$. So \[ X_w = \sum_{t=1}^n \frac{w_t}{W} X_v \]",
    r"The probability is $p$. Then \[ W = p(1 - p) + q^2 = q \]",
]


@pytest.mark.parametrize("text", NO_SLIPS)
def test_what_may_well_be_true_is_not_suspect(text):
    last = proofread(text)[-1]
    assert last.verdict != "suspect", last


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time")
def test_work_on_a_stopped_clock_does_not_count():
    def spin():
        end = time.process_time() + 0.1
        while time.process_time() < end:
            pass
        return "done"

    def spin_for_free():
        with stopped_clock():
            return spin()

    assert within(0.03, spin_for_free) == "done"
    with pytest.raises(OutOfTime):
        within(0.03, spin)
