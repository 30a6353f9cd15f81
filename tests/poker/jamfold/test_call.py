import json
import random
from fractions import Fraction as F
from shlex import split

import pokerkit
import pytest

import icmsym
from icmsym import InputError, call
from icmsym.poker.jamfold import spot

BUBBLE = (
    "call --stacks 6000,4000,4000,6000 --blinds 300,600 --prizes 50,30,20 --jammer btn --caller bb"
)
JAM = "22+, A2+, KT+, QJ, JT"
RANGES = JAM, "any two", "12%", "QQ+, AKo:1/3, 76s"
HISTORY = """\
Hand #5: Seat #7 is the button
Seat 1: Bo_$ (4000 in chips)
Seat 2: Ida (6000 in chips)
Seat 6: Uma (6000 in chips)
Seat 7: Kai (4000 in chips)
Bo_$: posts small blind 300
Ida: posts big blind 600
Dealt to Ida [Ah 9d]
Uma: folds
Kai: raises 3400 to 4000 and is all-in
"""


def bubble(**changes):
    given = {"prizes": [50, 30, 20], "jammer": 2, "caller": 4, "range": JAM, "hand": "A9o"}
    return call([6000, 4000, 4000, 6000], [300, 600], **given | changes)


def test_the_call_on_the_bubble(cli):
    status, out, _ = cli(*split(BUBBLE), "--range", JAM, "--hand", "A9o", "--json")
    found = json.loads(out)
    assert (status, found["range"], len(found["gains"])) == (0, "55+, A9s+, ATo+", 169)
    assert (round(F(found["needed"]), 3), round(F(found["gain"]), 3)) == (F("0.512"), F("-0.149"))
    assert F(found["fold"]) == icmsym.equity([6000, 4900, 3700, 5400], [50, 30, 20])[3]
    assert F(found["equity"]) == icmsym.showdown("Ah9d", JAM).equities[0]
    assert "Everyone else is taken to fold" in repr(bubble())


@pytest.mark.parametrize(
    ("stacks", "blinds", "options", "shares"),
    [
        ([10] * 9, "0.5,1", {"ante": "0.125", "seats": 9}, ("72.85", "55.35")),
        ([10, 11], "0.5/1/1", {}, ("71.04", "53.24")),
    ],
)
def test_jamfold_with_real_antes(stacks, blinds, options, shares):
    found = icmsym.jamfold(stacks, blinds, active=2, **options).decisions.values()
    assert [round(100 * decision.share, 2) for decision in found] == [*map(F, shares)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Give --seats 3 if all sit at this table"),
        ({"seats": 4}, "from 2, who are dealt in, to 3"),
        ({"seats": 3, "ante": 5}, "stack 3 has no more than the ante"),
    ],
)
def test_jamfold_does_not_guess_who_pays_the_ante(options, message):
    with pytest.raises(InputError, match=message):
        icmsym.jamfold([20, 20, 5], [1, 2], active=2, **{"ante": 1} | options)


def random_table(rng, players):
    """Some stacks barely cover their posts."""
    ante, for_table = rng.choice([(0, 0), (2, 0), (0, 8), (2, 8)])
    posts = [ante] * (players - 2) + [ante + 4, ante + 8 + for_table]
    stacks = [max(post, ante + 8) + 2 * rng.choice([1, 2, 9, 20, 50]) for post in posts]
    return stacks, [4, 8, for_table], ante


def against_jamfold(seed, dealt, jammer, caller, decision, fix):
    rng = random.Random(seed)
    stacks, blinds, ante = random_table(rng, rng.randint(dealt, 6))
    others, hands = [30] * rng.randint(0, 2), rng.choice(RANGES)
    shared = {"ante": ante, "prizes": rng.choice([None, [50, 30, 20], [1, 1]])}
    ours = call(stacks, blinds, jammer=jammer, caller=caller, range=hands, others=others, **shared)
    theirs = icmsym.jamfold(
        stacks[-dealt:] + stacks[:-dealt] + others, blinds, active=dealt, seats=len(stacks),
        fix={jammer: hands} | dict.fromkeys(fix, "none"), **shared,
    )  # fmt: skip
    assert ours.gains == theirs.decisions[decision].gains


@pytest.mark.parametrize("seed", range(8))
def test_gains_are_those_of_jamfold_between_the_blinds(seed):
    against_jamfold(seed, 2, "sb", "bb", "bb-after-sb", [])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "seats",
    [
        ("btn", "bb", "bb-after-btn", ["sb-after-btn"]),
        ("btn", "sb", "sb-after-btn", ["bb-after-btn", "bb-after-both"]),
        ("sb", "bb", "bb-after-sb", ["btn"]),
    ],
)
def test_gains_are_those_of_jamfold_among_three(seed, seats):
    against_jamfold(seed, 3, *seats)


def played_by_pokerkit(stacks, blinds, ante, jammer, caller, ending):
    """It seats the blinds first, and heads-up the big blind before the small."""
    count, auto = len(stacks), pokerkit.Automation
    order = [1, 0] if count == 2 else [count - 2, count - 1, *range(count - 2)]
    by_hand = auto.HOLE_DEALING, auto.BOARD_DEALING, auto.CARD_BURNING
    antes = [ante, ante + blinds[2], *[ante] * (count - 2)]
    state = pokerkit.NoLimitTexasHoldem.create_state(
        tuple(a for a in auto if a not in by_hand), False, antes, blinds[:2], blinds[1],
        [stacks[seat] for seat in order], count,
    )  # fmt: skip
    cards = {jammer: "KcKd", caller: {"win": "AcAd", "tie": "KhKs"}.get(ending, "QcQd")}
    for seat in order:
        state.deal_hole(cards.get(seat, "????"))
    while state.actor_index is not None:
        seat = order[state.actor_index]
        if seat == jammer and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to(state.max_completion_betting_or_raising_to_amount)
        elif seat == jammer or (seat == caller and ending != "fold"):
            state.check_or_call()
        else:
            state.fold()
    for board in ("2c7d9h", "3s", "Js") if state.status else ():
        state.burn_card("??")
        state.deal_board(board)
    return [state.stacks[order.index(seat)] for seat in range(count)]


@pytest.mark.parametrize("seed", range(40))
def test_pots_are_those_of_pokerkit(seed):
    rng = random.Random(seed)
    stacks, blinds, ante = random_table(rng, rng.randint(2, 9))
    jammer, caller = sorted(rng.sample(range(len(stacks)), 2))
    if caller < len(stacks) - 2 and seed % 2:
        stacks[caller] = ante + 2  # Less than either blind.
    found = call(stacks, blinds, ante=ante, jammer=jammer + 1, caller=caller + 1, range="AA")
    for ending, after in found._spot.stacks_after().items():
        assert [*after] == played_by_pokerkit(stacks, blinds, ante, jammer, caller, ending)
        assert getattr(found, ending) == after[caller]


def test_suits_count_for_a_hand():
    suited = bubble(hand="Ah 9h", range="KhQh, AsKs:1/2")
    assert suited.equity == icmsym.showdown("Ah9h", "KhQh, AsKs:1/2").equities[0]
    assert suited.gain != suited.gains["A9s"]
    assert bubble(hand="Ah9d").gain == bubble().gains["A9o"]


def test_bounds_hold_the_exact_values(monkeypatch):
    exact = bubble(others="3x5k", prizes=[40, 25, 15, 10, 6, 3, 1], jammer=1, caller=2)
    monkeypatch.setattr(spot, "EXACT_BUDGET", 0)
    bounded = bubble(others="3x5k", prizes=[40, 25, 15, 10, 6, 3, 1], jammer=1, caller=2)
    keys = "fold", "win", "tie", "lose", "needed", "equity", "gain"
    pairs = [(getattr(exact, key), getattr(bounded, key)) for key in keys]
    for value, (low, high) in [
        *pairs,
        *zip(exact.gains.values(), bounded.gains.values(), strict=True),
    ]:
        assert low <= value <= high < low + F(1, 10**6)
    assert (bounded.method, bounded.range, bounded.undecided) == ("bounded", exact.range, ())


def test_bounds_say_when_a_hand_is_undecided(cli):
    """Two giants in a satellite: their seats are safe to more digits than the bounds have."""
    status, out, _ = cli(
        *split("call --stacks 5m,9m --blinds 1,2 --jammer sb --caller bb --range any --json"),
        *("--others", " ".join(str(1000 + n * n) for n in range(60)), "--prizes", "1 " * 30),
    )
    found = json.loads(out)
    assert (status, len(found["undecided"]), found["range"]) == (3, 169, "none")
    assert F(found["gains"]["AA"]["low"]) < 0 < F(found["gains"]["AA"]["high"])


def test_a_hand_history_gives_the_spot(cli, tmp_path):
    (path := tmp_path / "hand.txt").write_text(HISTORY)
    assert call(HISTORY, prizes=[50, 30, 20], range=JAM) == bubble(hand="Ah9d")
    _, out, _ = cli("call", "--stacks", path, "--range", JAM, "--caller", "bo_$")
    assert out.startswith("Kai (BTN) goes all in at a table of 4, with blinds of 300 and 600. Bo_$")
    blinds = icmsym.jamfold(path, active=2)
    assert blinds.names == ("Bo_$", "Ida", "Uma", "Kai")
    assert blinds.values == icmsym.jamfold("4k,6k,6k,4k", "300,600", active=2).values
    with pytest.raises(InputError, match='"Uma" calls or raises before'):
        call(HISTORY.replace("Uma: folds", "Uma: calls 600"), range=JAM)


@pytest.mark.parametrize(
    ("players", "seats"),
    [
        (2, {"button": 1, "SB": 1, "big blind": 2}),
        (6, {"utg": 1, "LJ": 1, "hijack": 2, "Cut-off": 3, "4": 4}),
        (9, {"UTG+1": 2, "utg2": 3, "lj": 4, "CO": 6}),
    ],
)
def test_positions(players, seats):
    assert {seat: spot.find_seat(seat, "", players, ()) + 1 for seat in seats} == seats


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--jammer bb --caller co", "the caller, CO, acts before the jammer, BB"),
        ("--jammer 4", "cannot be both"),
        ("--jammer hj", '"hj", is no seat at this table'),
        ("--caller -1", "is no seat"),
        ("--hand AhAh", "the card Ah is repeated"),
        ("--hand AhKd --range AhQs", "a card is dealt twice"),
        ("--hand QQ+", "is a range"),
        ("--range none", "the range is empty"),
        ("--stacks 6k,4k,4k,600", "BB is all in by posting"),
        ("--stacks 6k,500,4k,6k", "BB has nothing to call"),
        ("--stacks 6k,4k,200,6k", "SB is all in by posting, and so cannot be taken to fold"),
        ("--stacks 0,4k,4k,6k", "a stack is empty"),
        ("--blinds 1,250/2,500", "two ways"),
    ],
)
def test_an_impossible_spot_is_refused(cli, options, message):
    status, out, err = cli(*split(f"{BUBBLE} --range 30% {options}"))
    assert (status, out) == (2, "")
    assert message in " ".join(err.split())


@pytest.mark.needs("pdflatex")
def test_the_working_compiles(pdflatex):
    text = call(HISTORY, prizes=[50, 30, 20], range=JAM).latex()
    assert r"\frac{26.4811 - 13.5361}{38.8262 - 13.5361}" in text
    pdflatex(text)
