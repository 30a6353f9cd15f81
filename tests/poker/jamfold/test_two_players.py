import random
from fractions import Fraction as F

import pytest
from support import jamfold_reference as plain

import icmsym
from icmsym.poker.holdem.starting_hands import CLASSES
from icmsym.poker.holdem.tables import heads_up_table
from icmsym.poker.jamfold import two_players


def percent(decision):
    return round(float(100 * decision.share), 3)


def test_ten_big_blinds_for_chips():
    found = icmsym.jamfold([10, 10], ["1/2", 1])
    assert found.values[0] - 10 == F(-193795725978624491, 4271380016945441400)
    assert (found.gain, sum(found.values)) == (0, 20)
    assert list(map(percent, found.decisions.values())) == [58.284, 37.376]
    assert found.decisions["sb"].hands["43s"] == F(8731989, 12285638)


def test_ten_big_blinds_with_a_bystander():
    found = icmsym.jamfold([10, 10, 10], [0.5, 1], prizes=[50, 30, 20], active=2)
    assert (round(float(found.values[0]), 9), found.gain) == (33.104897053, 0)
    assert list(map(percent, found.decisions.values())) == [63.561, 23.328]


def test_miltersen_and_sorensens_hands():
    def jams(stack):
        return icmsym.jamfold([stack, stack], "300/600").decisions["sb"].hands

    mixed = {name: round(float(chance), 5) for name, chance in jams(4000).items() if 0 < chance < 1}
    assert mixed == {"86o": 0.56893}
    assert [(hands["J2o"], hands["43s"]) for hands in map(jams, (1800, 3600))] == [(1, 0), (0, 1)]


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.slow) for n in range(8, 40))]
)
def test_seeded_tables_have_no_gain_and_the_values_of_a_plain_count(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(1, rng.choice([5, 60])) for _ in range(rng.randint(2, 4))]
    blinds, ante = (rng.choice([0, 2, 4]), 4), rng.choice([0, 1])
    prizes = rng.choice([None, [50, 30, 20], [1, 1], [1, 2, 3]])
    found = icmsym.jamfold(stacks, blinds, ante=ante, prizes=prizes, active=2, seats=2)
    hands = {name: decision.hands for name, decision in found.decisions.items()}
    expected = plain.values(heads_up_table(), hands, stacks, blinds, ante, prizes)
    assert found.gain == 0 and list(found.values) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("stack", "prizes"), [(10**30, None), (1 + F(1, 10**30), None), (9, [5, 5])]
)
def test_stakes_that_floats_cannot_tell_apart(stack, prizes):
    assert icmsym.jamfold([stack, stack], [0.5, 1], prizes=prizes).gain == 0


def test_the_exact_path_finds_the_same_equilibrium(monkeypatch):
    expected = icmsym.jamfold([10, 10], [0.5, 1])
    monkeypatch.setattr(two_players, "on_same_support", lambda game: None)
    assert icmsym.jamfold([10, 10], [0.5, 1]) == expected


def test_a_stack_shorter_than_the_small_blind_goes_to_a_showdown():
    found = icmsym.jamfold([10, 0.25], [0.5, 1])
    assert found.values == (10, F(1, 4))
    assert {(d.kind, d.share, d.gains["AA"]) for d in found.decisions.values()} == {
        ("forced", 1, None)
    }


def test_what_a_hand_gains_agrees_with_showdown():
    found = icmsym.jamfold([10, 10], [0.5, 1])
    jams, calls = found.decisions.values()
    equity = icmsym.showdown("K5o", jams.range).equities[0]
    assert calls.gains["K5o"] == 20 * equity - 9
    assert jams.gains["43s"] == 0 and jams.gains["72o"] < 0 < jams.gains["AA"]


def test_the_best_play_against_a_fixed_range():
    found = icmsym.jamfold([10, 10], [0.5, 1], fix={"SB": "any"})
    calls = found.decisions["bb-after-sb"]
    assert all(calls.hands[name] == (calls.gains[name] > 0) for name in CLASSES)
    assert calls.gains["Q7o"] == 20 * icmsym.showdown("Q7o", "any").equities[0] - 9
    assert found.values[0] < found.equilibrium_values[0] and found.gain == found.gives_up[1] == 0
    answer = icmsym.jamfold([10, 10], [0.5, 1], fix={"bb-after-sb": calls.range})
    assert found.gives_up[0] == answer.values[0] - found.values[0] > 0


def test_a_chart_is_checked_and_one_wrong_hand_is_found():
    solved = icmsym.jamfold([10, 10], [0.5, 1])
    chart = {name: decision.range for name, decision in solved.decisions.items()}
    assert icmsym.jamfold([10, 10], [0.5, 1], fix=chart).gives_up == (0, 0)
    broken = icmsym.jamfold([10, 10], [0.5, 1], fix=chart | {"sb": chart["sb"] + ", 72o"})
    assert broken.gives_up[0] == -solved.decisions["sb"].gains["72o"] * F(12, 1326)


def test_a_decision_that_never_comes_has_a_sensible_chart():
    calls = icmsym.jamfold([10, 10], [0.5, 1], fix={"sb": "none"}).decisions["bb-after-sb"]
    assert (calls.reached, calls.gains["AA"], calls.hands["AA"], calls.hands["72o"]) == (
        0,
        None,
        1,
        0,
    )
    assert "never comes up" in repr(calls)


def test_a_search_that_is_slightly_wrong_is_found_out(cli, monkeypatch):
    solve = two_players.solve

    def wrong(error):
        def search(*game):
            strategies = solve(*game)
            strategies[0][CLASSES.index("43s")] += error
            return strategies

        monkeypatch.setattr(two_players, "solve", search)

    wrong(F(1, 10**40))
    assert 0 < icmsym.jamfold([10, 10], [0.5, 1]).gain < F(1, 10**40)
    wrong(F(1, 10))
    status, out, _ = cli("jamfold", "--stacks", "10,10", "--blinds", "0.5,1")
    assert status == 3 and "stopped short" in out
    wrong(1)
    with pytest.raises(ValueError, match="not between 0 and 1"):
        icmsym.jamfold([10, 10], [0.5, 1])
