"""Each false variant fails an exact check, or has a witness here. "Unknown" alone shows nothing."""

import inspect
from fractions import Fraction

import pytest

from icmsym.claims.catalogue import CLAIMS
from icmsym.claims.claim import Scope
from icmsym.claims.findings import check
from icmsym.claims.paper.symbols import (
    INSIDE,
    numbered,
    second_beats_last,
    simplex,
    u,
    w,
    whole_table,
    x,
    y,
)
from icmsym.poker.games.regimes import P, b
from icmsym.proof.kernel.definitions import diff, equity, g, q
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import relate

SMALL = Scope(max_k=2, max_players=4)
m1, m2, m3, m4 = numbered("m", 4)
THIRDS = {x: Fraction(1, 3), y: Fraction(1, 3), u: Fraction(1, 3), w: Fraction(1, 6)}
FALLING = THIRDS | {m1: 5, m2: 3, m3: 2, m4: 0}
FLAT = FALLING | {m2: 2}


# Each function takes a script's arguments, and gives one case of what the script then asserts:
# the hypotheses, and the conclusion.
def coin_flip(seat, op, prize_order=second_beats_last, **_):
    def after(wager):
        stacks = [x - wager, y + wager, u]
        return equity([stacks.pop(seat), *stacks], [m1, m2, m3])

    hypotheses = [*whole_table(x, y, u), *prize_order(3), w > 0, w <= x, w <= y]
    return hypotheses, relate((after(w) + after(-w)) / 2, op, after(0))


def bettor(**arguments):
    return coin_flip(0, **arguments)


def bystander(**arguments):
    return coin_flip(2, **arguments)


def pool_of_two(first_bet):
    return coin_flip(2, first_bet)


def second_bet_of_a_pool(later_bets):
    """Of four players, one has gone bust in the first bet; x and y are all in."""
    prizes = [m1, m2, m3]
    gain = relate(equity([u, x + y], prizes[:2]), later_bets, equity([u, x, y], prizes))
    return [*whole_table(x, y, u), *second_beats_last(4)], gain


def sign_of_g(op):
    return [*simplex(x, y), *INSIDE], relate(g(w, y), op, 0)


def curvature_of_q(op, shares):
    return [*shares(x, y), *INSIDE], relate(diff(q(x - w, y + w), w, 2), op, 0)


def growth_of_a_product(g_grows):
    first, second = 1 + w**4, 1 + w**2
    hypotheses = [
        first > 0, diff(first, w) >= 0, diff(first, w, 2) >= 0,
        second > 0, relate(diff(second, w), g_grows, 0), diff(second, w, 2) > 0,
    ]  # fmt: skip
    return hypotheses, diff(first * second, w) > 0


def chips_left(most, **_):
    return [*simplex(x, y), -y <= w, w <= most], x - w >= 0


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
    ("corollary-1", "reversed"): (pool_of_two, FALLING),
    ("corollary-reduction", "strict_throughout"): (second_bet_of_a_pool, FLAT),
    ("g-convex", "reversed"): (sign_of_g, THIRDS),
    ("lemma-2", "weak_growth"): (growth_of_a_product, {w: 0}),
    ("q-concave", "nobody_else"): (curvature_of_q, THIRDS | {y: Fraction(2, 3)}),
    ("q-concave", "reversed"): (curvature_of_q, THIRDS),
    ("theorem-1", "flat_prizes"): (bettor, FLAT),
    ("theorem-1", "reversed"): (bettor, FALLING),
    ("theorem-2", "flat_prizes"): (bystander, FLAT),
    ("theorem-2", "reversed"): (bystander, FALLING),
    ("wager-range", "still_too_wide"): (chips_left, THIRDS | {w: Fraction(1, 2)}),
}


def is_refuted(statement, point):
    hypotheses, conclusion = statement
    assert evaluate(conclusion.left - conclusion.right, point) is not None
    return all(holds(h, point) for h in hypotheses) and not holds(conclusion, point)


@pytest.mark.parametrize(
    ("id", "variant"), [(id, name) for id, claim in CLAIMS.items() for name in claim.false_variants]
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
