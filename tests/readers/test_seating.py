import re

import pytest

from icmsym import InputError
from icmsym.readers.seating import read_seating, repeated_stacks

HAND = """\
PokerStars Hand #1: Tournament #77, Hold'em No Limit - Level IX (300/600)
Table '77 1' 9-max Seat #5 is the button
Seat 1: Ida (6,000 in chips)
Seat 2: Al B (7,450 in chips)
Seat 4: Uma (3,900 in chips)
Seat 5: Al (12,100 in chips) is sitting out
Seat 6: New (900 in chips) out of hand (moved from another table into small blind)
Seat 8: Zoë (4,550 in chips)
Ida: posts the ante 75
Al B: posts the ante 75
Uma: posts the ante 75
Al: posts the ante 75
Zoë: posts the ante 75
Zoë: posts small blind 300
Ida: posts big blind 600
*** HOLE CARDS ***
Dealt to Ida [Ah 9d]
Al B: folds
Al B said, "Al: raises and is all-in"
Uma: raises 3,225 to 3,825 and is all-in
Al: folds
Zoë: folds
Ida: calls 3,225
*** FLOP *** [2c 3c 4c]
*** SUMMARY ***
Seat 1: Ida (big blind) showed [Ah 9d] and won (8,325)
"""
BRACKETS = re.sub(r": posts (?:the )?(.+) (\d+)", r" posts \1 [\2].", HAND)


@pytest.mark.parametrize("text", [HAND, BRACKETS, HAND.replace("\n", " \r\n")])
def test_a_hand_history_is_turned_into_the_order_of_action(text):
    table = read_seating(text)
    assert table.names == ("Al B", "Uma", "Al", "Zoë", "Ida")
    assert table.stacks == [7450, 3900, 12100, 4550, 6000]
    assert table.history == (
        (300, 600, 0), 75, ("Uma", "Ida"), "Uma", {"Ida": "Ah 9d"}, {"New": 900}
    )  # fmt: skip


def test_a_call_for_all_ones_chips_is_no_jam():
    text = HAND.replace("3,825 and is all-in", "3,800").replace("calls 3,225", "calls 9 all-in")
    assert read_seating(text).history.jammer is None


def test_grouped_blinds():
    assert read_seating(HAND.replace("blind 600", "blind 1,200")).history.blinds == (300, 1200, 0)


def test_a_big_blind_ante_and_a_dead_small_blind():
    text = re.sub(r"(?m)^(?!Ida).* posts .*\n", "", HAND).replace("ante 75", "ante 600")
    assert read_seating(text).history[:2] == ((0, 600, 600), 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (".* posts .*\n", "", "nobody posts a blind"),
        ("Uma: posts the ante 75\n", "", "neither one for all"),
        ("Zoë: posts small", "Uma: posts small", "only the one before them"),
        ("big blind 600", "big blind 1.200", '"1.200" may be'),
        ("Zoë: posts small", "Zoe: posts small", "has no seat line"),
        ("Al B: folds", "Al B: posts straddle 1200", "no blind and no ante"),
        ("Al B: folds", "Al B: posts big blind 600", "one player must post the big blind"),
    ],
)
def test_posts_that_are_not_modelled_are_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        read_seating(re.sub(old, new, HAND))


def test_repeated_stacks():
    assert repeated_stacks("2x25k,900,1 x 5", "others") == ["25k", "25k", "900", "5"]
    assert repeated_stacks([7, "2x3"], "others") == [7, "3", "3"]


@pytest.mark.parametrize("text", ["97x25,500", "1,200x25k", "0x5", "999999999999x5"])
def test_a_doubtful_repeat_is_refused(text):
    with pytest.raises(InputError):
        repeated_stacks(text, "others")
