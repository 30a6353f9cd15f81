from fractions import Fraction as F

import pytest
import sympy

from icmsym import InputError, break_even, call_value, craps_value, roulette_value
from icmsym.poker.games.table_games import roulette_bets

s, p, P, b = sympy.symbols("s p P b")


def test_roulette():
    american = {name: roulette_value(name) for name in roulette_bets("american")}
    assert american.pop("five-number") == F(-3, 38)
    assert set(american.values()) == {F(-1, 19)}
    european = {roulette_value(name, wheel="European") for name in roulette_bets("european")}
    assert european == {F(-1, 37)}
    assert roulette_value("Six Line", stake="1.9k") == -100


@pytest.mark.parametrize(
    ("bet", "value"),
    {
        "pass line": "-7/495", "come": "-7/495", "Don't Pass": "-3/220", "field": "-1/18",
        "hard eight": "-1/11", "hard-4": "-1/9", "any seven": "-1/6", "any_craps": "-1/9",
        "two": "-5/36", "eleven": "-1/9", "place-6": "-1/66", "place-9": "-1/25",
        "place-10": "-1/15", "big-8": "-1/11", "odds-4": "0", "odds-8": "0",
    }.items(),
)  # fmt: skip
def test_craps(bet, value):
    assert craps_value(bet) == F(value)


def test_symbolic_stakes_and_odds():
    assert roulette_value("red", stake=s) == -s / 19
    assert sympy.solve(craps_value("hard-8", pays=s), s) == [10]


def test_a_call_under_each_meaning_of_the_pot():
    assert call_value(p, pot=400, bet=100, pot_includes_bet=True) == 500 * p - 100
    assert call_value(p, pot=400, bet=100, pot_includes_bet=False) == 600 * p - 100
    assert call_value("30%", pot=400, bet=100, pot_includes_bet=False, opponents=2) == 110
    assert break_even(pot=P, bet=b, pot_includes_bet=False) == b / (P + 2 * b)
    for includes in (True, False):
        price = {"pot": 7.5, "bet": "2", "pot_includes_bet": includes, "opponents": 3}
        assert call_value(break_even(**price), **price) == 0


def test_the_meaning_of_the_pot_must_be_stated():
    with pytest.raises(TypeError, match="pot_includes_bet"):
        call_value(0.5, pot=400, bet=100)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: roulette_value("five-number", wheel="european"), "no bet on the European wheel"),
        (lambda: roulette_value("red", wheel="french"), "no wheel"),
        (lambda: craps_value("hard-7"), "no craps bet"),
        (lambda: craps_value("pass", stake=-1), "negative"),
        (lambda: call_value(2, pot=1, bet=1, pot_includes_bet=True), "outside"),
        (lambda: break_even(pot=0, bet=1, pot_includes_bet=False), "pot is empty"),
        (lambda: break_even(pot=50, bet=100, pot_includes_bet=True), "cannot include"),
        (lambda: break_even(pot=1, bet=1, pot_includes_bet="no"), "True or False"),
        (lambda: break_even(pot=1, bet=1, pot_includes_bet=False, opponents=0), "whole number"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
