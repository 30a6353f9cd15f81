from fractions import Fraction as F
from itertools import product

import pytest
from support import jamfold_reference as plain

from icmsym.poker.jamfold.payoffs import equities
from icmsym.poker.jamfold.rules import TURNS, Stakes, endings
from icmsym.poker.jamfold.tournament import Tournament


def actions(ending):
    return "".join("J" if is_in else "F" for is_in in ending.is_in)


@pytest.mark.parametrize(("players", "ante"), [(2, 0), (2, 1), (3, 0), (3, 2)])
def test_pots_equal_a_count_chip_by_chip(players, ante):
    for stacks in product((1, 3, 8), repeat=players):
        stakes = Stakes(stacks, 2, 4, ante)
        for ending in endings(players):
            turns = [
                TURNS[players][turn] for turn, is_in in zip(*ending[:2], strict=True) if not is_in
            ]
            if not any(map(stakes.is_forced, turns)):
                after = plain.stacks_after(stacks, (2, 4), ante, actions(ending), ending.orders[-1])
                assert stakes.after(ending.is_in, ending.beaten_by) == after
                tosses = zip(*(stakes.after_coin(ending, coin) for coin in (0, 1)), strict=True)
                assert [F(heads + tails, 2) for heads, tails in tosses] == after


@pytest.mark.parametrize(
    ("stacks", "ante", "forced", "impossible"),
    [
        ((9, 9, 9), 1, "", ""),
        ((9, 9, 2), 0, "bb-after-btn bb-after-sb bb-after-both", ""),
        ((1, 9, 9), 0, "bb-after-btn", ""),
        ((9, 1, 9), 0, "sb sb-after-btn bb-after-sb", "bb-after-btn"),
        ((9, 9, 1), 0, "sb bb-after-btn bb-after-sb bb-after-both", ""),
        ((1, 9, 9), 1, "btn bb-after-btn", "sb bb-after-sb"),
        ((9, 1), 0, "sb bb-after-sb", ""),
        ((2, 9), 0, "bb-after-sb", ""),
    ],
)
def test_who_has_no_choice(stacks, ante, forced, impossible):
    stakes, turns = Stakes(stacks, 1, 2, ante), TURNS[len(stacks)]
    assert [turn.name for turn in turns if stakes.is_forced(turn)] == forced.split()
    assert [turn.name for turn in turns if not stakes.can_come(turn)] == impossible.split()


def test_players_who_bust_together_are_ranked_by_their_stacks():
    assert equities((3, 9, 5), (0, 17, 0), (50, 30, 20)) == [20, 50, 30]
    assert equities((4, 9, 4), (0, 17, 0), (50, 30, 20)) == [25, 50, 25]


def test_the_small_blind_takes_the_button():
    game = Tournament(Stakes((4, 4, 4), 1, 2, 0), (F(50), F(30), F(20)))
    walk = list(map(actions, endings(3))).index("FFJ")
    successors = [by_ending[walk] for by_ending in game.successors[game.numbers[3, 4, 5]]]
    following = 3 * game.numbers[3, 6, 3]
    assert successors == [[following + 2] * 2, [following] * 2, [following + 1] * 2]
    assert len(game.states) == 55
