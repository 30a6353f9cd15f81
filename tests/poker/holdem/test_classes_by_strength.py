import json
import random
from fractions import Fraction as F
from itertools import combinations

import pytest

from icmsym import InputError, fit_tells, showdown
from icmsym.poker.holdem.board_strength import strength_on, strengths_on
from icmsym.poker.holdem.cards import card_names, parse_cards, unseen

BOARD = "KsQs9h8d6c"
# The same two cards are the nuts on one board, and nothing on another.
SEEN = [
    {"hand": "JhTd", "board": BOARD, "bet": 2},
    {"hand": "JhTd", "board": "2c2d5s7h7c", "bet": 1},
    {"hand": "Kd5d", "board": BOARD, "bet": 1},
    {"hand": "JcTc", "board": BOARD, "bet": 2},
]


@pytest.mark.parametrize(
    "board", [BOARD, "AhKh7h2h2c", "9c8c7c6c5c", "Ad8d5d8c9s", "Td7d2d", "5s5h5d9s"]
)
def test_strength_is_the_share_of_unseen_hands_beaten(board):
    cards = parse_cards(board, "")
    every = strengths_on(cards)
    assert [*every] == [*combinations(unseen(cards), 2)]
    for hand in random.Random(0).sample([*every], 12):
        assert strength_on(cards, hand) == every[hand]
        if len(cards) == 5:
            assert showdown(card_names(hand), "random", board=board).equities[0] == every[hand]


def test_the_board_decides_the_class():
    fit = fit_tells(SEEN, classes="strength")
    assert (fit.classes, fit.tells) == (("weak", "medium", "strong"), ("bet",))
    assert fit.chances({"bet": 1}) == {"weak": F(1, 2), "medium": F(1, 2), "strong": 0}
    assert fit.chances({"bet": 2})["strong"] == 1


def test_a_range_is_drawn_on_the_new_board_in_the_bands_that_were_seen():
    board = "Ah9c5d3s2h"
    strength = {card_names(h): s for h, s in strengths_on(parse_cards(board, "")).items()}
    fit = fit_tells(SEEN, classes="strength")
    hands = fit.range({"bet": 2}, board=board)
    assert hands.keys() == {hand for hand, value in strength.items() if value >= F(9, 10)}
    assert sum(y for hand, y in hands.items() if strength[hand] >= F(19, 20)) == F(3, 4)
    mixed = fit.range({"bet": 1.5}, board=board)
    assert sum(y for hand, y in mixed.items() if strength[hand] < F(1, 2)) == F(1, 4)
    assert showdown("KcKd", hands, board=board).equities[0] == 0


def test_a_class_that_is_empty_on_the_board_gives_way():
    fit, royal = fit_tells(SEEN, classes="strength"), "AsKsQsJsTs"
    assert set(fit.range({"bet": 1}, board=royal).values()) == {F(1, 1081)}
    with pytest.raises(InputError, match="no hand on this board"):
        fit.range({"bet": 2}, board=royal)


def test_ranges_and_strengths_mix_and_the_first_that_fits_counts():
    classes = {"suited": "JTs", "air": "Strength<50%", "rest": "strength < 0.95", "top": "random"}
    fit = fit_tells([*SEEN, {"hand": "air", "bet": 1}], classes=classes, tells=[])
    assert [5 * y for y in fit.chances({}).values()] == [1, 2, 1, 1]
    assert fit.range({}, board=BOARD)["JhTh"] == F(1, 20)


def test_what_goes_with_a_board_is_no_tell_but_a_column_of_numbers_still_is():
    after = {"player": "Ida", "strength": 1, "bluff": 0, "response": "fold"}
    assert fit_tells([row | after for row in SEEN]).tells == ("bet",)
    old = [{"hand": "AA", "board": n % 2, "strength": n * n} for n in range(4)]
    assert fit_tells(old).tells == ("board", "strength")


@pytest.mark.parametrize(
    ("row", "classes", "cause"),
    [
        ({"board": ""}, "strength", "showdown 5, its board has 0 cards"),
        ({"board": "JhQs9h"}, "strength", "showdown 5: the card Jh is also on the board"),
        ({"hand": "JTs"}, "strength", "no single strength"),
        ({}, {"a": "strength > 0.5"}, "write it like strength < 0.5"),
        ({}, {"a": "strength < 50"}, "write it like strength < 0.5"),
        ({}, {"a": "strength < 0.9", "b": "strength < 0.5"}, '"b" is empty'),
        ({}, {"a": "random", "b": "strength < 0.5"}, '"b" is empty'),
        ({}, {"a": "strength < 0.5"}, "showdown 1: .* no single class"),
        ({}, "power", 'classes must be "strength"'),
    ],
)
def test_a_fault_is_named(row, classes, cause):
    with pytest.raises(InputError, match=cause):
        fit_tells([*SEEN, SEEN[0] | row], classes=classes)


def test_the_command_draws_the_range_on_its_board(cli, tmp_path):
    path = tmp_path / "seen.csv"
    path.write_text("\n".join(["hand,board,bet", *(",".join(map(str, r.values())) for r in SEEN)]))
    fit, board = fit_tells(path, classes="strength"), "Ah9c5d3s2h"
    common = "showdown", "KcKd", "--board", board, "--showdowns", path, "--tell", "bet=1"
    found = json.loads(cli(*common, "--by-strength", "--json")[1])
    expected = showdown("KcKd", fit.range({"bet": 1}, board=board), board=board)
    assert F(found["equities"][0]) == expected.equities[0]
    assert found["held_out"] == fit.held_out._asdict()
    assert "Brier score" in cli(*common, "--class", "a=strength<0.5", "--class", "b=random")[1]
    assert "either it or --class" in cli(*common, "--by-strength", "--class", "b=random")[2]
    with pytest.raises(InputError, match="classes by strength need a board"):
        fit.range({"bet": 1})
