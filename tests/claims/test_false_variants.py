"""Each false variant fails an exact check, or has a witness here. "Unknown" alone shows nothing."""

import inspect

import pytest

from icmsym.claims.catalogue import CLAIMS
from icmsym.claims.claim import Scope
from icmsym.claims.findings import check
from icmsym.poker.games.regimes import P, b
from icmsym.proof.kernel.definitions import diff
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import relate

SMALL = Scope(max_k=2, max_players=4)
# The search tries hard to prove these before it looks for a witness.
SLOW = {("lemma-1", "wrong_step"), ("q-concave", "nobody_else")}


# Each function takes a script's arguments, and gives one case of what the script then asserts:
# the hypotheses, and the conclusion.
def slope_of_calling(call_slope, **_):
    return [P > 0, b > 0], relate(diff(P / (P + b), b), call_slope, 0)


def chance_of_folding(call, most_folds, **_):
    return [P > 0, b > 0], 1 - call < most_folds


def share_of_bluffs(bluff, ceiling, **_):
    return [P > 0, b > 0], bluff / (1 + bluff) < ceiling


WITNESSES = {
    ("bluffing-bet-size", "calling_rises"): (slope_of_calling, {P: 1, b: 1}),
    ("small-bet-call", "nears_1_faster"): (chance_of_folding, {P: 2, b: 1}),
    ("bluffing-bet-size", "under_a_third"): (share_of_bluffs, {P: 1, b: 2}),
}


def is_refuted(statement, point):
    hypotheses, conclusion = statement
    assert evaluate(conclusion.left - conclusion.right, point) is not None
    return all(holds(h, point) for h in hypotheses) and not holds(conclusion, point)


@pytest.mark.parametrize(
    ("id", "variant"),
    [
        pytest.param(id, name, marks=[pytest.mark.slow] * ((id, name) in SLOW))
        for id, claim in CLAIMS.items()
        for name in claim.false_variants
    ],
)
def test_a_false_variant_fails_or_has_a_witness(id, variant):
    finding = check(CLAIMS[id], SMALL, **CLAIMS[id].false_variants[variant])
    assert finding.status in (("failed", "unknown") if (id, variant) in WITNESSES else ("failed",))


@pytest.mark.parametrize(("id", "variant"), WITNESSES)
def test_a_witness_refutes_the_variant_and_not_the_claim(id, variant):
    statement, point = WITNESSES[id, variant]
    _scope, *parameters = inspect.signature(CLAIMS[id].script).parameters.values()
    asserted = {parameter.name: parameter.default for parameter in parameters}
    assert is_refuted(statement(**asserted | CLAIMS[id].false_variants[variant]), point)
    assert not is_refuted(statement(**asserted), point)
