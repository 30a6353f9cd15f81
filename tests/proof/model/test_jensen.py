"""Jensen's rule gives the inequality for every fair bet, and for nothing else."""

from pathlib import Path

import pytest
from support.random_theorems import a, b, v, w, x

import icmsym
from icmsym.proof.kernel.logic import assume
from icmsym.proof.kernel.sums import mean
from icmsym.proof.kernel.terms import ONE, KernelError
from icmsym.proof.model.bets import jensen, two_outcomes


@pytest.mark.parametrize(
    "statement",
    [
        "E[1/(2 + w)] > 1/2",
        "E[x^2/(2 + w)] >= x^2/2",
        "E[(1 + w)/(2 + w)] < 1/2",
        "E[x^2*(1 + w)/(2 + w)] <= x^2/2",
    ],
)
def test_each_comparison(statement):
    verdict = icmsym.prove(statement, given="fair(w, -1, 1)")
    assert verdict and '"jensen"' in verdict.certificate


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"bet": x},
        {"down": -ONE},
        {"up": a},
        {"op": "!="},
        {"value": w * v},
        {"value": w * mean(w)},
        {"low": w},
    ],
)
def test_two_outcomes_that_are_merely_assumed_give_nothing(change):
    def attempt(value=w * w, op=">", bet=w, low=-ONE, down=a, up=b):
        premise = assume(two_outcomes(value, op, bet, down, up))
        return jensen(premise, value, bet, low, ONE, down, up)

    with pytest.raises(KernelError):
        attempt(**change)


def test_a_stored_proof_with_the_bet_inside_a_derivative_replays():
    found = icmsym.recheck(Path(__file__).parents[2] / "samples" / "certificate-2-jensen.json")
    assert found and found.statement == "E[w^2*diff(g(w, y, z...), y)^2 + w^2] > 0"
