from fractions import Fraction as F
from itertools import pairwise
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st
from support.finishing_orders import enumerated, ladder, prize_lists, stack_lists, uneven

from icmsym import InputError, LimitError, equity, equity_bounds
from icmsym.base.exact import as_fraction
from icmsym.poker.icm.bounds import error_terms, integration
from icmsym.poker.icm.bounds.all_ins import AllInIntegration
from icmsym.poker.icm.bounds.bounds import field_bounds, quick_digits
from icmsym.poker.icm.bounds.gauss import POINTS, gauss_rule
from icmsym.poker.icm.bounds.integration import Integration
from icmsym.poker.icm.bounds.quadrature import Plan
from icmsym.poker.icm.exact.exact_icm import exact_equities
from icmsym.poker.icm.field import Field

POWERS = [10**power for power in range(0, 17, 2)]
HARD = {
    "stacks from 1 to 10^16": (POWERS, ladder(9)),
    "rising prizes": (POWERS, ladder(9)[::-1]),
    "only a middle place pays": (POWERS, [0, 0, 0, 0, 1]),
    "too small for a float": ([10**16] + [1] * 24, [0] * 24 + [1]),
    "flat prizes": (uneven(8), [5] * 8),
    "a satellite": (uneven(10), [1] * 9),
    "zero prizes": (uneven(4), [0, 0]),
    "busted players": ([0, 10**16, 0, 1, 1], [50, 30, 20, 7, 1]),
    "one player": ([3], [5, 4]),
    "prizes past the range of floats": (uneven(3), [10**400, 1]),
    "stacks past the range of floats": ([10**590, 10**400, 3 * 10**400], [3, 2]),
    "every place paid": (range(1, 41), ladder(40)),
    "a hundred players": (range(100, 200), ladder(15)),
    "equal stacks": ([7] * 400, ladder(60)),
}


# As in a large field, each batch then spans a short time, in which many counts are unlikely.
small_batches = patch.object(integration, "_BATCH_CLOCKS", 0)


def field(stacks, prizes):
    return Field([*map(F, stacks)], [*map(F, prizes)])


def check(bounds, exact, prizes, digits):
    for (low, high), value in zip(bounds, exact, strict=True):
        assert 0 <= low <= value <= high
        assert high - low <= low / 10**digits + F(max(prizes, default=0), 10**280)


@pytest.mark.parametrize("case", HARD)
def test_hard_cases(case):
    stacks, prizes = HARD[case]
    with np.errstate(all="raise"):
        check(equity_bounds(stacks, prizes), equity(stacks, prizes), prizes, 10)


SHAPES = {
    "flat": lambda paid: [1] * paid,
    "steep": lambda paid: [4**place for place in range(paid)][::-1],
    "rising": lambda paid: list(range(1, paid + 1)),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(4))
@small_batches
def test_lopsided_fields_against_exact_values(shape, seed):
    random = Random(seed)
    short, middle, deep = 1, random.randint(2, 50), 10 ** random.randint(3, 12)
    stacks = [short] * random.randint(20, 90) + [middle] * random.randint(2, 9) + [deep] * seed
    prizes, digits = SHAPES[shape](random.randint(8, 22)), random.choice([3, 10, 11])
    check(equity_bounds(stacks, prizes, digits), equity(stacks, prizes), prizes, digits)


@given(stack_lists(), prize_lists(), st.integers(1, 12))
def test_bounds_hold_the_enumerated_value(stacks, prizes, digits):
    check(equity_bounds(stacks, prizes, digits), enumerated(stacks, prizes), prizes, digits)


@pytest.mark.parametrize(
    ("stacks", "prizes", "digits"),
    [
        ([5, 3, 2], [50, 30, 20], 100),
        ([10**16, 1, 1, 7], [0, 1, 2, 3], 20),
        (uneven(7), [3, 2], 30),
    ],
)
def test_more_digits_than_floats_have(stacks, prizes, digits):
    precision = ctx.prec
    check(equity_bounds(stacks, prizes, digits), equity(stacks, prizes), prizes, digits)
    assert ctx.prec == precision


@small_batches
def enclosed(table, plan):
    rule = Integration(table, 3, 1.0)
    rule.plan = plan
    return {stack: ends for (stack,), ends in rule.enclosures(lambda done: None).items()}


def is_within(ends, value):
    low, high = (as_fraction(end.fmpq()) for end in ends)
    return low <= value <= high


def holds(stacks, prizes, plan):
    table = field(stacks, prizes)
    found, top = enclosed(table, plan), table.unit * max(table.prizes)
    return all(
        is_within(found[chips], (value - table.least) / top)
        for chips, value in zip(table.chips, enumerated(stacks, prizes), strict=True)
    )


@settings(max_examples=50)
@given(
    st.lists(st.integers(1, 30), min_size=4, max_size=5),
    st.lists(st.integers(1, 9), min_size=1, max_size=3),
    st.floats(0.1, 0.9),
    st.tuples(st.floats(-3, 4), st.integers(1, 40)),
    st.sampled_from([0, 1e-9, 1e-4, 0.3]),
    st.floats(0.1, 20),
)
def test_a_poor_choice_of_nodes_widens_the_bounds_but_never_breaks_them(
    stacks, prizes, step, ends, negligible, tilt
):
    first = round(ends[0] / step)
    assert holds(stacks, prizes, Plan(step, 0.8, tilt, range(first, first + ends[1]), negligible))


@pytest.mark.parametrize(
    ("term", "plan"),
    [
        ("rule_error", Plan(0.9, 0.8, 50, range(12), 0)),
        ("early_error", Plan(0.1, 0.8, 50, range(50, 80), 0)),
        ("late_nodes", Plan(0.1, 0.8, 3, range(20), 0)),
        ("counts_not_followed", Plan(0.1, 0.8, 50, range(70), 0.01)),
    ],
)
def test_each_error_term_is_needed(term, plan, monkeypatch):
    table = [5, 3, 2, 2, 1], [4, 3, 2, 1]
    assert holds(*table, plan)
    monkeypatch.setattr(error_terms, term, lambda *_: arb(0))
    assert not holds(*table, plan)


@pytest.mark.parametrize("step", [0.003, 0.07, 1.0])
def test_gauss_rule_is_exact_below_its_order_and_errs_by_its_norm_there(step):
    points, weights, norm = gauss_rule(step, 600)
    with ctx.workprec(600):
        for power in range(2 * POINTS + 1):
            moment = -1 / (-arb(step) * (power + 1)).expm1()
            error = moment - sum(w * x**power for x, w in zip(points, weights, strict=True))
            assert abs(error - (norm if power == 2 * POINTS else 0)) < norm / 10**6


@pytest.mark.parametrize("prizes", [[3, 1], [1, 0, 4]])
@pytest.mark.parametrize("last_node", [5, 20, 35, 50])
def test_all_ins_hold_however_early_the_nodes_end(prizes, last_node):
    rule = AllInIntegration(field([50, 49, 1], prizes), 3, 1.0)
    rule.plan = Plan(0.1, 0.8, 3, range(last_node), 0)
    for (left, own, other), ends in rule.enclosures(lambda done: None).items():
        value = equity([left, own + other - left, 100 - own - other], prizes)[0] / max(prizes)
        assert is_within(ends, value)


def test_floats_stay_within_their_factor_of_balls():
    table = field([*uneven(20), 1, 10**9], ladder(12))
    rule = Integration(table, 10, 1.0)
    with ctx.workprec(120):
        gauss = gauss_rule(rule.plan.step, 120)
        floats = rule._sums(rule._batches(gauss, lambda done: None))
        rule.in_floats = False
        balls = rule._sums(rule._batches(gauss, lambda done: None))
        errors = [abs(balls[case] / x - 1) for case, x in floats.items()]
        assert all(error < error_terms.float_factor(table, rule.plan) - 1 for error in errors)
        assert any(error > 1e-17 for error in errors)


@pytest.mark.parametrize("name", ["exp", "expm1"])
def test_the_assumption_on_exponentials_holds_here(name):
    generator = np.random.default_rng(0)
    x = -np.concatenate([10 ** generator.uniform(-300, 2.8, 2000), generator.uniform(0, 800, 2000)])
    with ctx.workprec(120):
        for argument, value in zip(x.tolist(), getattr(np, name)(x).tolist(), strict=True):
            true = getattr(arb(argument), name)()
            assert abs(true - value) < abs(true) * 2.0**-50 + 2.0**-1022


def test_a_thousand_players():
    stacks, prizes, done = sorted(uneven(1000)), ladder(150), []
    bounds = field_bounds(field(stacks, prizes), 10, done.append)
    lows, highs = zip(*bounds, strict=True)
    assert sum(lows) <= sum(prizes) <= sum(highs) <= sum(lows) * (1 + F(1, 10**10))
    assert all(shorter[1] < longer[0] for shorter, longer in pairwise(bounds))
    assert len(done) > 5
    assert done == sorted(done)


@pytest.mark.slow
def test_ten_thousand_players_against_exact_values():
    stacks, prizes = [1] * 9999 + [40], ladder(1500)
    table = field(stacks, prizes)
    check(field_bounds(table, 8), map(as_fraction, exact_equities(table)), prizes, 8)


def test_a_very_large_field_has_fewer_digits_by_default():
    assert quick_digits(field(uneven(1000), [2, 1])) == 10
    assert quick_digits(field(uneven(40_000), [2, 1])) == 9


@pytest.mark.parametrize("digits", [0, -1, 2.5, None, True, "many"])
def test_bad_digits(digits):
    with pytest.raises(InputError, match="digits"):
        equity_bounds([1, 2], [1], digits)


def test_limits():
    with pytest.raises(LimitError, match="100 digits"):
        equity_bounds([1, 2], [1], 101)
    with pytest.raises(LimitError, match="1e-200"):
        equity_bounds([1, 10**201], [1])
    with pytest.raises(LimitError, match="digits or fewer"):
        equity_bounds(uneven(5000), ladder(700), 30)
