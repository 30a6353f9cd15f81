import json
import random
import shlex
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product
from math import comb, prod

import pokerfast
import pytest

import icmsym
from icmsym.poker.holdem import preflop

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@pytest.mark.parametrize(
    ("hand", "against", "counts"),
    [
        ("AcAs", "KhKd", (1_388_072, 317_694, 6_538)),  # PokerStove's issue 45
        ("AA", "KK", (50_371_344, 10_986_372, 285_228)),  # CandyPoker's README
        ("AcAs", "random", (1_781_508_418, 304_661_670, 11_402_312)),  # holdem-hand-evaluator
    ],
)
def test_published_counts(hand, against, counts):
    found = icmsym.showdown(hand, against)
    assert (found.wins, found.deals - found.wins - found.ties, found.ties) == counts


@pytest.mark.parametrize(
    ("ranges", "wins"),
    [("A2o 88 QJs", 96_338_988), ("88 QJs A2o", 145_235_448), ("QJs A2o 88", 151_892_424)],
)
def test_pokerstoves_counts_for_three_ranges(ranges, wins):
    found = icmsym.showdown(*ranges.split())
    assert (found.wins, found.deals) == (wins, 394_777_152)


def enumerated(ranges, board, dead):
    """Deals, wins, ties and equities, from a plain loop over another library's evaluator."""
    deals, shares = Counter(), [F(0)] * len(ranges)
    for picks in product(*(weights.items() for weights in ranges)):
        hands = [(name[:2], name[2:]) for name, _ in picks]
        used = [*board, *dead, *(card for cards in hands for card in cards)]
        if len(set(used)) < len(used):
            continue
        found = Counter()
        for runout in combinations([card for card in DECK if card not in used], 5 - len(board)):
            ranks = [pokerfast.eval7((*cards, *board, *runout)) for cards in hands]
            best = max(ranks)
            found[tuple(seat for seat, rank in enumerate(ranks) if rank == best)] += 1
        deals += found
        for winners, count in found.items():
            for seat in winners:
                shares[seat] += prod(weight for _, weight in picks) * F(count, len(winners))
    ties = sum(count for winners, count in deals.items() if 0 in winners and winners[1:])
    return deals.total(), deals[0,], ties, tuple(share / sum(shares) for share in shares)


def counted(ranges, board, dead):
    found = icmsym.showdown(*ranges, board="".join(board), dead="".join(dead))
    return found.deals, found.wins, found.ties, found.equities


def seeded_deal(seed, players, left):
    """Known hands, and dead cards that leave so many. Short decks are rich in flushes or ties."""
    rng = random.Random(seed)
    deck = rng.choice([DECK, DECK[-32:], DECK[::2] + DECK[1:24:4]])
    cards = rng.sample(deck, 2 * players + left)
    hands = [{cards[2 * i] + cards[2 * i + 1]: 1} for i in range(players)]
    return hands, [card for card in DECK if card not in cards]


@pytest.mark.parametrize("seed", range(16))
def test_known_hands_equal_plain_enumeration(seed):
    hands, dead = seeded_deal(seed, 2 + seed % 8, 12)
    assert counted(hands, [], dead) == enumerated(hands, [], dead)


@pytest.mark.slow
def test_nine_hands_from_a_whole_deck_equal_plain_enumeration():
    cards = random.Random(1).sample(DECK, 18)
    hands = [{cards[i] + cards[i + 1]: 1} for i in range(0, 18, 2)]
    assert counted(hands, [], []) == enumerated(hands, [], [])


@pytest.mark.parametrize(
    ("players", "on_board", "few"), [(2, 0, 0), (2, 0, 500), (3, 0, 500), (2, 3, 0), (3, 4, 0)]
)
@pytest.mark.parametrize("seed", range(2))
def test_weighted_ranges_equal_plain_enumeration(seed, players, on_board, few, monkeypatch):
    monkeypatch.setattr(preflop, "_FEW_MATCHUPS", few)
    rng = random.Random(seed)
    cards = sorted(rng.sample(DECK[::2] + DECK[1:12:4], 2 * players + 9), key=DECK.index)
    board = rng.sample(cards, on_board)
    pairs = list(combinations([card for card in cards if card not in board], 2))
    ranges = [
        {a + b: F(rng.randint(1, 3), 3) for a, b in rng.sample(pairs, 8 - players)}
        for _ in range(players)
    ]
    dead = [card for card in DECK if card not in cards]
    assert counted(ranges, board, dead) == enumerated(ranges, board, dead)


def test_the_vectors_before_the_flop():
    found = icmsym.showdown("AcAs", "KK, QJs:0.5", dead="2c")
    assert len(found.p) == len(found.hands) == comb(49, 2)
    assert found.y_dot_p == found.equities[0]
    assert icmsym.showdown("AA", "KK").p is None


@pytest.mark.parametrize(
    "written",
    ["KK,[40]AQs, AJs[/40]", "100: KK, 40: AQs, AJs", "KK,AQs@40,AJs@40", "KK, AJs-AQs:0.4"],
)
def test_other_programs_weights(written):
    assert icmsym.showdown("JdTd", written, board="Qs7h2c").equities[0] == F(31, 495)


def test_the_command(cli):
    status, out, _ = cli("showdown", "AcAs", "KhKd", "--dead", "2c 2d")
    assert status == 0 and out.startswith("Before the flop, with 2c2d dead, AcAs wins")
    assert json.loads(cli("showdown", "AcAs, AdAh", "KhKd", "--json")[1])["deals"] == 2 * 1_712_304


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AhKh QsQd --dead Ah", "Ah is repeated: in the hand and among the dead cards"),
        ("AhKh QQ --board 2c3c4c --dead 2c", "2c is repeated: on the board and among the dead"),
        ("AhKh QsQd QsJs", "Qs is repeated, in range 1 and in range 2"),
        ("AhKh AhQd", "(Ah)"),
        ("AhKh QsQd --dead Qs", "(Qs)"),
        ("AA AA AA", "no deal is possible"),
        ("AA KK --dead AcAdAh", "the hand is empty after card removal"),
        ("AKx KK", 'the hand: "AKx" is not a range token'),
        ("QQ+, AK KK", "in quotes"),
        (f"AsAh AdAc --dead {''.join(DECK[:44])}", "too few"),
        ("AhKh random random random", "limit before the flop is 50,000"),
    ],
)
def test_bad_input_names_the_cause(cli, arguments, cause):
    status, out, err = cli("showdown", *shlex.split(arguments))
    assert (status, out) == (2, "") and cause in err
