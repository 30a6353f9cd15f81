from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icmsym import InputError
from icmsym.poker.holdem.cards import card_names, parse_cards
from icmsym.poker.holdem.ranges import class_name, parse_range


@pytest.mark.parametrize(
    ("text", "classes", "count"),
    [
        ("QQ+", "QQ KK AA", 18),
        ("55-33", "33 44 55", 18),
        ("A2s-A5s", "A2s A3s A4s A5s", 16),
        ("a5S - a4s", "A4s A5s", 8),
        ("KT+", "KTs KTo KJs KJo KQs KQo", 48),
        ("T9s+", "T9s", 4),
        ("54s-76s", "54s 65s 76s", 12),
        ("KAo", "AKo", 12),
        ("A10s; 22 33,", "ATs 22 33", 16),
        ("KdAh, A♥K♥", "AKo AKs", 2),
        ("AK, AKo:0, 33, AKs:0,54s", "33 54s", 10),
        ("AA, AA, KK+", "AA KK", 12),
    ],
)
def test_notation(text, classes, count):
    hands = parse_range(text)
    assert (set(map(class_name, hands)), len(hands)) == (set(classes.split()), count)


def test_the_last_weight_counts():
    weights = parse_range("Random, AKo:0.5, AhKd:25%, AA:0")
    named = {card_names(hand): weight for hand, weight in weights.items()}
    assert len(named) == 1326 - 6
    assert (named["AhKd"], named["AhKc"], named["AhKh"]) == (F(1, 4), F(1, 2), 1)
    assert parse_range({"AKo": 0.1, "QQ+": 1}) == parse_range("AKo:1/10, QQ+")


def test_cards_as_people_type_them():
    assert card_names(parse_cards("[10♥, qS 2c]", "the board")) == "ThQs2c"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("AA:0", "is empty"),
        ("QQ+, AKx", '"AKx" is not a range token'),
        ("AKs++", "not a range token"),
        ("AAs", "marks a pair"),
        ("AhAh", "Ah is repeated"),
        ("A2s-K5s", "do not match"),
        ("A2s-A5o", "do not match"),
        ("AA-AK", "do not match"),
        ("AKo:50", "from 0 to 1"),
        ("AKo:-1", "from 0 to 1"),
        ("AKo:", "missing"),
        ("AKo:0,5", "weight with a dot"),
        ("QQ, AKo:0,25", "weight with a dot"),
        ("AKo:0,33,QQ", "weight with a dot"),
        (["AA"], "text or a mapping"),
    ],
)
def test_a_bad_range_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)


@given(st.lists(st.sampled_from(["AK", "A2", "22", "T9", "Ah", *"so+-:, 01."]), max_size=6))
def test_any_text_gives_hands_or_a_message(pieces):
    try:
        hands = parse_range("".join(pieces))
    except InputError as error:
        assert "the range" in str(error)
    else:
        assert hands and all(52 > high > low >= 0 for high, low in hands)
