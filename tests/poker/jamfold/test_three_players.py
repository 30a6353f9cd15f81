import random
from fractions import Fraction as F

import pytest
from support import jamfold_reference as plain

import icmsym
from icmsym.poker.holdem.starting_hands import CLASSES, SIZES
from icmsym.poker.holdem.tables import three_way_table
from icmsym.poker.jamfold import three_players

pytestmark = pytest.mark.slow
DECISIONS = "btn", "sb-after-btn", "sb", "bb-after-btn", "bb-after-sb", "bb-after-both"
HAND = [4500] * 3, [300, 600]


def percents(found):
    return [round(float(100 * found.decisions[name].share), 2) for name in DECISIONS]


def test_one_hand_for_chips_beside_ganzfried_and_sandholms():
    found = icmsym.jamfold(*HAND)
    assert percents(found) == [35.22, 23.35, 62.89, 29.71, 45.45, 19.00]
    assert percents(found) == pytest.approx([35.5, 23.4, 63.3, 30.8, 46.6, 19.7], abs=1.5)
    assert found.gain < F(13_500, 10**9) and sum(found.values) == 13_500


def test_one_hand_under_the_icm():
    found = icmsym.jamfold(*HAND, prizes=[50, 30, 20])
    assert percents(found) == [31.45, 8.75, 68.02, 11.65, 29.11, 1.81]
    assert found.gain < F(100, 10**9)


@pytest.mark.parametrize("seed", range(8))
def test_seeded_tables_are_solved_and_have_the_values_of_a_plain_count(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(1, rng.choice([6, 60, 60])) for _ in range(rng.randint(3, 5))]
    ante, prizes = rng.choice([0, 1]), rng.choice([None, [50, 30, 20], [1, 1]])
    found = icmsym.jamfold(stacks, [2, 4], ante=ante, prizes=prizes, seats=3)
    hands = {name: decision.hands for name, decision in found.decisions.items()}
    expected = plain.values(three_way_table(), hands, stacks, (2, 4), ante, prizes)
    assert list(found.values) == pytest.approx(expected, abs=1e-10)
    assert found.gain <= F(sum(prizes or stacks), 10**9)


@pytest.mark.parametrize(("stacks", "prizes"), [([6, 27, 38], [1, 1]), ([137, 3, 183], [5, 3, 2])])
def test_tables_where_a_decision_hardly_ever_comes(stacks, prizes):
    assert icmsym.jamfold(stacks, [2, 4], prizes=prizes).gain < F(1, 10**9)


def test_what_a_chart_gives_up_is_what_the_best_answer_wins():
    """Every class has its own long weight, as in a chart that another solver has averaged."""
    rng, game = random.Random(0), ([9, 20, 14], (1, 2), 1, [50, 30, 20])
    chart = {name: {c: F(rng.randrange(10**16), 10**16) for c in CLASSES} for name in DECISIONS}
    found = icmsym.jamfold(*game[:2], ante=game[2], prizes=game[3], seats=3, fix=chart)
    assert list(found.values) == pytest.approx(plain.values(three_way_table(), chart, *game))
    for seat, player in enumerate(("btn", "sb", "bb")):
        own = (d for name, d in found.decisions.items() if name.startswith(player))
        best = chart | {d.name: {c: gain > 0 for c, gain in d.gains.items()} for d in own}
        won = plain.values(three_way_table(), best, *game)[seat] - found.values[seat]
        assert found.gives_up[seat] == pytest.approx(won, abs=1e-10) and won > 0.1


def test_a_button_who_always_folds_leaves_the_heads_up_game():
    found = icmsym.jamfold([10] * 3, [0.5, 1], prizes=[50, 30, 20], fix={"btn": "none"})
    two = icmsym.jamfold([10] * 3, [0.5, 1], prizes=[50, 30, 20], active=2)
    assert found.values[1] == pytest.approx(two.values[0], abs=1e-9)
    assert found.gives_up[0] > 0.1 and found.gain < F(1, 10**7)
    assert [found.decisions["sb-after-btn"].hands[name] for name in ("AA", "72o")] == [1, 0]


def test_a_search_with_one_wrong_hand_is_found_out(monkeypatch):
    solve, right = three_players.solve, icmsym.jamfold(*HAND).decisions["bb-after-both"]

    def folds_aces(*game):
        strategies = solve(*game)
        strategies[-1][CLASSES.index("AA")] = F(0)
        return strategies

    monkeypatch.setattr(three_players, "solve", folds_aces)
    found = icmsym.jamfold(*HAND)
    assert found.gain > right.gains["AA"] * right.reached / 1000 and "stopped short" in repr(found)


def test_their_shares_are_within_reach_of_a_nearly_exact_chart():
    """Our ranges, widened to their shares with the hands that lose least."""
    solved, chart = icmsym.jamfold(*HAND), {}
    for name, theirs in zip(DECISIONS, (35.5, 23.4, 63.3, 30.8, 46.6, 19.7), strict=True):
        decision, room = solved.decisions[name], F(str(theirs)) * F(1326, 100)
        chart[name] = {}
        for hand in sorted(CLASSES, key=lambda c: (-decision.hands[c], -decision.gains[c])):
            size = SIZES[CLASSES.index(hand)]
            chart[name][hand] = min(room / size, 1)
            room -= chart[name][hand] * size
    found = icmsym.jamfold(*HAND, fix=chart)
    assert percents(found) == [35.5, 23.4, 63.3, 30.8, 46.6, 19.7]
    assert round(float(max(found.gives_up)), 2) == 0.28
