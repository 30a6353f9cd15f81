import pickle
import sys
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.finishing_orders import (
    enumerated,
    enumerated_places,
    ladder,
    prize_lists,
    stack_lists,
    uneven,
)

from icmsym import InputError, LimitError, equity, place_chances
from icmsym.base.exact import as_fraction, parse_fraction
from icmsym.poker.icm.exact.counting import by_counting
from icmsym.poker.icm.exact.exact_icm import cheapest, exact_equities
from icmsym.poker.icm.exact.listing import by_listing
from icmsym.poker.icm.field import Field


def field(stacks, prizes):
    return Field([*map(F, stacks)], [*map(F, prizes)])


def by(algorithm, stacks, prizes):
    return tuple(map(as_fraction, exact_equities(field(stacks, prizes), algorithm)))


@pytest.mark.parametrize(
    ("stacks", "prizes", "expected"),
    [
        ([50, 30, 20], [70, 30], "1265/28 129/4 158/7"),
        ([25, 87, 88], [50, 30, 20], "162595/6328 2077/56 29438/791"),
        ([40000, 30000, 20000, 10000], [6000, 3000, 1000], "223900/63 62725/21 141200/63 8525/7"),
        ([70, 30, 0], [50, 30, 20], "44 36 20"),
        ([1, 2, 0], [50, 30, 20], "110/3 130/3 20"),
        ([60, 40, 0, 0], [50, 30, 20], "42 38 10 10"),
        ([60, 40], [50, 30, 20], "42 38"),
        ([100], [50, 30, 20], "50"),
        ([0.005, 0.003, 0.002], [50, 30, 20], "1075/28 131/4 202/7"),
        ([70, 30], [30, 70], "42 58"),
        ([70, 30], [], "0 0"),
    ],
)
def test_known_values(stacks, prizes, expected):
    values = equity(stacks, prizes)
    assert values == tuple(map(F, expected.split()))
    assert {type(value) for value in values} == {F}


@given(stack_lists(), prize_lists())
def test_equity_and_listing_agree_with_enumeration(stacks, prizes):
    assert equity(stacks, prizes) == by(by_listing, stacks, prizes) == enumerated(stacks, prizes)


@given(stack_lists(st.integers(0, 4) | st.integers(0, 300)), prize_lists())
def test_counting_agrees_with_enumeration(stacks, prizes):
    assert by(by_counting, stacks, prizes) == enumerated(stacks, prizes)


@given(st.lists(st.integers(1, 60), min_size=7, max_size=11), prize_lists(11))
def test_the_algorithms_agree_past_enumeration(stacks, prizes):
    values = by(by_counting, stacks, prizes)
    assert values == by(by_listing, stacks, prizes)
    assert sum(values) == sum(prizes[: len(stacks)])


@given(stack_lists())
def test_place_chances_agree_with_enumeration(stacks):
    rows = enumerated_places(stacks)
    assert place_chances(stacks) == place_chances(stacks, places=99) == rows
    assert place_chances(stacks, places=2) == tuple(row[:2] for row in rows)


def test_the_estimate_picks_the_algorithm():
    assert cheapest(field(uneven(12), ladder(12))).algorithm is by_listing
    assert cheapest(field(range(100, 200), ladder(15))).algorithm is by_counting


def test_a_hundred_players_in_round_stacks():
    prizes = ladder(15)
    values = equity([500 * units for units in range(100, 200)], prizes)
    assert sum(values) == sum(prizes)
    assert sorted(set(values)) == list(values)


def test_a_thousand_equal_stacks_share_the_pool():
    prizes = ladder(150)
    assert set(equity([20_000] * 1000, prizes)) == {F(sum(prizes), 1000)}


@pytest.mark.parametrize(("players", "paid"), [(25, 25), (1000, 150), (20_000, 2)])
def test_out_of_reach_names_the_alternative(players, paid):
    with pytest.raises(LimitError, match="equity_bounds"):
        equity(uneven(players), ladder(paid))


def test_places_out_of_reach_can_be_cut_short():
    with pytest.raises(LimitError, match="fewer places"):
        place_chances(uneven(40))
    assert sum(row[1] for row in place_chances(uneven(40), places=2)) == 1


@pytest.mark.parametrize(
    "stacks",
    [
        ["5k", "3,000", "2e3"],
        "5k,3k,2k",
        np.array([5, 3, 2]),
        [F(chips, np.int64(10)) for chips in np.array([5, 3, 2])],
        np.array([0.5, 0.3, 0.2], dtype=np.float32),
        (Decimal("0.5"), F(3, 10), 0.2),
        iter([5, 3, 2]),
    ],
)
def test_amounts_of_every_type(stacks):
    assert equity(stacks, ["50%", "30%", "20%"]) == (F(1075, 28), F(131, 4), F(202, 7))


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ([50, 60, -10], [1], "stack 3.*negative"),
        ([1, 2], [5, -1], "prize 2.*negative"),
        ([0, 0], [1], "all stacks are zero"),
        ([], [1], "no stacks"),
        ([1, float("nan")], [1], "stack 2.*not a number"),
        ([1, None], [1], "stack 2.*not a number"),
        ({5000: "Ann"}, [1], "must be a list"),
        ([1, 2], {50, 30}, "must be a list"),
        (5, [1], "must be a list"),
        (range(1, 10**12), [1], "limit of 100,000"),
        ([F(1, 10**3000), F(1, 7**3000)], [1], "common denominator"),
    ],
)
def test_bad_input(stacks, prizes, message):
    with pytest.raises(InputError, match=message):
        equity(stacks, prizes)


def test_long_answers_print_and_read_back():
    limit = sys.get_int_max_str_digits()
    value = equity(uneven(13), ladder(13))[0]
    top, bottom = str(value).split("/")
    assert len(bottom) > 4300
    assert parse_fraction(f"{value}") == value == pickle.loads(pickle.dumps(value))
    assert F(int(Decimal(top)), int(Decimal(bottom))) == value
    assert repr(value) == f"Fraction({top}, {bottom})"
    assert hash(value) == hash(value + 0)
    assert sys.get_int_max_str_digits() == limit


def test_other_models_are_labelled_by_type():
    assert place_chances([1, 1, 2], model="ruin")[2][1] == F(5, 14)
    assert equity([1, 1, 2], [0, 1], model="ruin")[2] == F(5, 14)
    assert equity([2, 1, 1], [0, 0, 1], model="brownian", digits=8)[0] == Decimal("0.14215498")
