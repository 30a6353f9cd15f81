from decimal import Decimal
from fractions import Fraction as F
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.finishing_orders import ladder, prize_lists, stack_lists, uneven

from icmsym import LimitError, bubble_factors, equity, wager
from icmsym.poker.models.interface import Situation
from icmsym.poker.models.registry import resolve_model
from icmsym.poker.tournament.bubble import bubble_bounds

TABLES = stack_lists(st.integers(0, 40), most=4), prize_lists(5)


def to_8_digits(stacks, prizes):
    situation = Situation(tuple(map(F, stacks)), tuple(map(F, prizes)))
    return bubble_bounds(resolve_model("icm"), situation, 8, lambda done: None)


def test_three_equal_stacks_on_the_bubble():
    bubble = bubble_factors([1, 1, 1], [300, 300])
    assert bubble.factors == ((None, 2, 2), (2, None, 2), (2, 2, None))
    assert (bubble.break_even[0][1], bubble.risk_premium[0][1]) == (F(2, 3), F(1, 6))


def test_winner_takes_all_is_a_cash_game():
    assert {cell for row in bubble_factors([9, 4, 2], [1]).factors for cell in row} == {None, 1}


def test_there_is_none_without_chips_or_without_a_gain():
    assert bubble_factors([3, 2, 0], [5, 3, 1]).factors == (
        (None, 1, None),
        (1, None, None),
        (None,) * 3,
    )
    assert bubble_factors([3, 2], [1, 1]).break_even == ((None, None),) * 2


@settings(max_examples=40)
@given(*TABLES)
def test_an_all_in_at_the_break_even_chance_changes_nothing(stacks, prizes):
    bubble = bubble_factors(stacks, sorted(prizes, reverse=True))
    for i, j in permutations(range(len(stacks)), 2):
        if (chance := bubble.break_even[i][j]) is None:
            continue
        won = [min(stacks[i], stacks[j]) * ((s == i) - (s == j)) for s in range(len(stacks))]
        outcomes = [(chance, won), (1 - chance, [-chips for chips in won])]
        assert wager(stacks, sorted(prizes, reverse=True), outcomes).change[i] == 0
        assert bubble.factors[i][j] == chance / (1 - chance)
        assert bubble.risk_premium[i][j] == chance - F(1, 2)


@settings(max_examples=25)
@given(*TABLES)
def test_bounded_factors_hold_the_exact_ones(stacks, prizes):
    exact = bubble_factors(stacks, prizes)
    bounded = to_8_digits(stacks, prizes)
    for ours, theirs in zip(
        bounded, (exact.factors, exact.break_even, exact.risk_premium), strict=True
    ):
        for bounds, value in zip(sum(ours, ()), sum(theirs, ()), strict=True):
            if bounds in (None, "unknown"):
                assert value is None
            else:
                assert bounds[0] <= value <= bounds[1]


def test_a_gain_below_the_bounds_width_is_unknown():
    factors, *_ = to_8_digits([10**16, 1, 1], [1, 1])
    assert factors[0][1] == "unknown"


def test_an_approximate_model_shows_only_the_digits_that_survive():
    rough, fine = (
        bubble_factors([10**6, 10**6, 1], [5, 3], model="brownian", digits=digits)
        for digits in (15, 40)
    )
    factor = rough.factors[0][2]
    assert rough.method == "approximate"
    assert len(factor.as_tuple().digits) < 10
    assert abs(factor - fine.factors[0][2]) < Decimal(10) ** factor.as_tuple().exponent


def test_display():
    bubble = bubble_factors([5, 3, 2], [50, 30, 20])
    assert "1.545" in repr(bubble)
    assert "| 60.71% |" in bubble._repr_markdown_()


def test_limits():
    with pytest.raises(LimitError, match="proven bounds"):
        bubble_factors(uneven(16), ladder(16))
    with pytest.raises(LimitError, match="at most 100 players"):
        bubble_factors([1] * 101, [1])


@pytest.mark.parametrize("digits", [9, 20])
@pytest.mark.parametrize("prizes", [[9, 4, 4, 1], [7], [0, 2, 1, 0, 5], [5, 4, 3, 2, 1]])
def test_shared_races_bound_every_all_in(prizes, digits):
    stacks = tuple(map(F, [1000, 999, 40, 40, 1]))
    situation = Situation(stacks, tuple(map(F, prizes)))
    after = resolve_model("icm").all_in_bounds(situation, digits, lambda done: None)
    assert len(after) == 20
    for (i, j), outcomes in after.items():
        for sign, (low, high) in zip((1, -1), outcomes, strict=True):
            stake = sign * min(stacks[i], stacks[j])
            moved = [s + stake * ((n == i) - (n == j)) for n, s in enumerate(stacks)]
            assert low <= equity(moved, prizes)[i] <= high <= low * (1 + F(1, 10**digits))
