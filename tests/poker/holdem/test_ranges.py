import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icmsym import InputError
from icmsym.poker.holdem.cards import card_names, parse_cards
from icmsym.poker.holdem.ranges import parse_range
from icmsym.poker.holdem.starting_hands import class_name, class_weights, range_text
from icmsym.render.number_text import amount_text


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


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("[37.5]QQ+,AhKh[/37.5],JJ,[5.0]A2s-A3s[/5]", "QQ+:3/8, AhKh:3/8, JJ, A2s-A3s:0.05"),
        ("AA, 75: 22+, 33, 50:54s, 25: 77", "AA, 22+:0.75, 54s:0.5, 77:0.25"),
        ("100: KK, 75: 22, 44", "KK, 22:0.75, 44:0.75"),
        ("50: 22-44", "22-44:0.5"),
        ("AKo @ 12.5, 22@40%", "AKo:1/8, 22:0.4"),
        ("44:0.5, 55:1, 66:25%, 77:22/44, 88:1e-1, 99", "44@50, 55, 66@25, 77@50, 88@10, 99"),
    ],
)
def test_other_programs_weights(theirs, ours):
    assert parse_range(theirs) == parse_range(ours)


@pytest.mark.parametrize("seed", range(8))
def test_a_range_of_classes_is_read_back(seed):
    levels = [F(0), F(1), F(22, 45), F(1, 8)][: seed % 4 + 1]
    weights = random.Random(seed).choices(levels, k=169)
    text = range_text(weights, amount_text)
    assert class_weights(parse_range(text, may_be_empty=True)) == weights


def test_a_range_is_written_as_players_write_it():
    text = "JJ+, 55-77, 22:0.5, ATs+, A2s-A5s, KQs, AQo+:0.25"
    assert range_text(class_weights(parse_range(text)), amount_text) == text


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
        ("[40]AQs", "never closed"),
        ("[40]AQs[/50]", "out of place"),
        ("[40]AQs, [50]AJs[/50][/40]", "out of place"),
        ("AQs]", "out of place"),
        ("[40]AQs:0.5[/40]", "weight within another"),
        ("[37,5]AQs[/37,5]", "percentage from 0 to 100"),
        ("AQs@140", "percentage from 0 to 100"),
        ("75: 22", "two ways"),
        ("none", "is empty"),
        (["AA"], "text or a mapping"),
    ],
)
def test_a_bad_range_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)


@given(
    st.lists(st.sampled_from(["AK", "A2", "22", "T9", "Ah", "[40]", *"so+-:@[]/, 01."]), max_size=6)
)
def test_any_text_gives_hands_or_a_message(pieces):
    try:
        hands = parse_range("".join(pieces))
    except InputError as error:
        assert "the range" in str(error)
    else:
        assert hands and all(52 > high > low >= 0 for high, low in hands)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Ax", "A2+"),
        ("kx+", "A2+, K2+"),
        ("Axs, Qxo", "A2s+, Q2o+"),
        ("any two", "random"),
        ("Any 2 cards, AA:0", "random, AA:0"),
        ("100%", "random"),
        ("top 1 %", "KK+"),
        ("3%, AKs", "88+, AKs"),
        ("30%", "44+, A2s+, K5s+, Q8s+, J9s+, A3o+, K8o+, Q9o+"),
    ],
)
def test_ranges_as_players_say_them(said, meant):
    assert parse_range(said) == parse_range(meant)


@pytest.mark.parametrize("text", ["22,5%", "AKo 50%", "101%", "2x", "0%"])
def test_a_doubtful_percentage_is_refused(text):
    with pytest.raises(InputError):
        parse_range(text)


def test_a_showdown_lists_the_hands_of_a_percentage(cli):
    _, out, _ = cli("showdown", "AhKh", "1%", "--board", "2c3d4h9sTs")
    assert "1% is 0.90% of hands: KK+. A percentage takes the best hands by their equity" in out
