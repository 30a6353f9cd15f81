from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icmsym import InputError, LimitError, draft_lottery

NBA_2005 = [250, 199, 156, 119, 88, 63, 43, 28, 17, 11, 8, 7, 6, 5]


def by_enumeration(weights, draws):
    teams = range(len(weights))
    rows = [[Fraction(0)] * len(teams) for _ in teams]
    for top in permutations([team for team in teams if weights[team]], draws):
        chance, left = Fraction(1), sum(weights)
        for team in top:
            chance, left = chance * weights[team] / left, left - weights[team]
        for pick, team in enumerate([*top, *(team for team in teams if team not in top)]):
            rows[team][pick] += chance
    return tuple(map(tuple, rows))


def test_the_published_chances_of_the_worst_team():
    rows = draft_lottery(NBA_2005, 3)
    assert [round(chance * 1000) for chance in rows[0][:4]] == [250, 215, 178, 357]
    assert not any(rows[0][4:])
    assert {sum(row) for row in rows} == {sum(pick) for pick in zip(*rows, strict=True)} == {1}


@settings(max_examples=50)
@given(
    st.lists(st.fractions(0, 9, max_denominator=4), min_size=1, max_size=5).filter(any), st.data()
)
def test_agrees_with_enumeration(weights, data):
    draws = data.draw(st.integers(0, sum(map(bool, weights))))
    assert draft_lottery(weights, draws) == by_enumeration(weights, draws)


@pytest.mark.parametrize("weights", [["50%", "30%", "20%"], [0.5, 0.3, 0.2], "5k,3k,2k"])
def test_only_the_proportions_matter(weights):
    assert draft_lottery(weights, 2) == by_enumeration([5, 3, 2], 2)


@pytest.mark.parametrize(
    ("weights", "draws", "error", "message"),
    [
        ([3, -1], 1, InputError, "weight 2.*negative"),
        ([3, "x"], 1, InputError, "weight 2.*not a number"),
        ([0, 0], 1, InputError, "positive weight"),
        ([], 0, InputError, "positive weight"),
        ([3, 2, 0], 3, InputError, "from 0 to 2"),
        ([3, 2], -1, InputError, "from 0 to 2"),
        ([3, 2], 1.5, InputError, "whole number"),
        (range(1, 31), 15, LimitError, "fewer draws"),
        ([10**40 + 7**i for i in range(14)], 14, LimitError, "rounder weights"),
        ([1] * 501, 1, LimitError, "500 teams"),
    ],
)
def test_refusals(weights, draws, error, message):
    with pytest.raises(error, match=message):
        draft_lottery(weights, draws)
