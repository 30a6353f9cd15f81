import json
from decimal import Decimal
from fractions import Fraction as F
from itertools import permutations

import pytest
from sympy import Rational, sqrt

from icmsym import InputError, equity, finishing_orders, place_chances, search, wager

PRIZES = [50, 30, 20]


def test_a_whole_exponent_is_the_exact_icm_on_the_powers():
    assert equity([5, 0, "3/2", 2], PRIZES, model="power:2.0") == equity([25, 0, "9/4", 4], PRIZES)
    assert finishing_orders([1, 2, 3], model="power:3") == finishing_orders([1, 8, 27])
    assert equity([9, 0, 1], PRIZES, model="power:0") == (40, 20, 40)


def test_any_other_exponent_is_approximate_and_its_digits_are_right():
    a, b, c = sqrt(2), sqrt(3), sqrt(Rational(1, 10**31))
    second = (a * c / (b + c) + b * c / (a + c)) / (a + b + c)
    found = place_chances([2, 3, "1e-31"], model="power:1/2", digits=50)[2][1]
    assert isinstance(found, Decimal) and abs(Rational(str(found)) / second - 1).evalf(5) < 1e-49


def test_nothing_is_called_exact_under_an_exponent_that_is_not_whole(cli):
    table = "--stacks", "1,4,9", "--prizes", "2,1", "--model", "power:0.5"
    assert json.loads(cli("equity", *table, "--places", "--json")[1])["method"] == "approximate"
    assert "no exact values" in cli("equity", *table, "--exact")[2]
    assert wager([1, 4], [1], ["1:1,-1"], model="power:0.5").method == "approximate"
    assert isinstance(finishing_orders([1, 4], model="power:0.5")[0, 1], Decimal)


@pytest.mark.parametrize("players", [3, 60])
def test_bounds_hold_the_value(cli, players):
    roots = [1000 + 37 * n for n in range(players)]
    stacks = ",".join(str(root**2) for root in roots)
    options = "--prizes", "5,3", "--model", "power:0.5", "--bounded", "--json"
    found = json.loads(cli("equity", "--stacks", stacks, *options)[1])["players"]
    for player, value in zip(found, equity(roots, [5, 3]), strict=True):
        assert value * (1 - F(1, 10**9)) < F(player["low"]) <= value <= F(player["high"])


def test_bounded_bubble_factors_hold_the_exact_ones(cli):
    table = "equity", "--stacks", "5,0,3,2", "--prizes", "5,3", "--model", "power:2", "--bubble"
    exact, bounded = (json.loads(cli(*table, "--json", *o)[1]) for o in ([], ["--bounded"]))
    for i, j in permutations([0, 2, 3], 2):
        low, high = map(F, bounded["players"][i]["bubble"][j])
        assert low <= F(exact["players"][i]["bubble"][j]) <= high < low + F(1, 10**6)


@pytest.mark.parametrize(
    ("exponent", "theorem", "stacks", "change"),
    [
        ("2", "theorem-1", (1, 2, 2), F(5, 36)),
        ("2", "theorem-2", (1, 4, 2), F(-433, 18564)),
        ("1.13", "theorem-1", (1, 2, 4), pytest.approx(Decimal("0.00184892"), rel=Decimal("1e-5"))),
        ("1/2", "theorem-1", (1, 2, 1), pytest.approx(Decimal("0.0533009"), rel=Decimal("1e-5"))),
    ],
)
def test_witnesses(exponent, theorem, stacks, change):
    found = search(theorem, players=3, prizes=[1, 1], bettors=2, model=f"power:{exponent}")
    assert (found.stacks, found.after - found.before) == (stacks, change)
    assert found.method == ("exact" if exponent == "2" else "approximate")


def test_theorem_2_fails_just_above_1_and_has_no_small_witness_below():
    assert wager([1, 16, 13], [1, 1], ["1/2:1,-1,0", "1/2:-1,1,0"], model="power:1.13").change[
        2
    ] == pytest.approx(Decimal("-3.419162e-6"), rel=Decimal("1e-5"))
    assert not search(
        "theorem-2", players=4, prizes=[1, 1], bettors=2, model="power:1/2", max_total=12
    )


@pytest.mark.parametrize(
    ("stacks", "model", "digits", "cause"),
    [
        ([1, 2], "power:much", None, "not an exponent"),
        ([1, 2], "power:-1", None, "from 0 to 100"),
        ([1, 2], "power:1.5", 2000, "at most 1,000 digits"),
        ([1, 10**30], "power:99.5", None, "up to 2,000 digits"),
        (range(1, 31), "power:1.5", None, "the command icmsym equity gives proven bounds"),
    ],
)
def test_refusals(stacks, model, digits, cause):
    with pytest.raises(InputError, match=cause):
        equity(stacks, range(30, 0, -1), model=model, digits=digits)
