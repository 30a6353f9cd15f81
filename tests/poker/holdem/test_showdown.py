import json
import random
import shlex
from fractions import Fraction as F
from itertools import combinations, product
from math import prod

import pokerfast
import pytest
from pokerfast import equity as ompeval

import icmsym
from icmsym.poker.holdem.cards import parse_cards, strength, unseen
from icmsym.poker.holdem.deals import CLASH, Strengths

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def test_a_pair_against_a_set():
    found = icmsym.showdown("QsJs", "JJ", board="KhJd8c")
    assert (found.deals, found.equities) == (990, (F(73, 1980), F(1907, 1980)))


def test_a_flop_against_every_hand():
    found = icmsym.showdown("AhKh", "random", board="Qh7h2c")
    assert (found.wins, found.ties, found.deals) == (773_989, 7_714, 1_070_190)
    assert len(found.p) == len(found.hands) == 1081 and set(found.y) == {F(1, 1081)}
    assert found.y_dot_p == found.equities[0] == F(2 * 773_989 + 7_714, 2 * 1_070_190)


def test_the_vectors_line_up_with_the_hands():
    found = icmsym.showdown("QsJs", "JJ, AKs:0.5", board="KhJd8c")
    entries = dict(zip(found.hands, zip(found.y, found.p, strict=True), strict=True))
    assert entries["JhJc"] == (F(2, 5), F(73, 1980))
    assert entries["7d2c"] == (0, icmsym.showdown("QsJs", "7d2c", board="KhJd8c").equities[0])
    assert found.y_dot_p == found.equities[0] and found.deals == 4 * 990


def dealt_by_pokerfast(hand, ranges, board):
    """Deals, wins, ties and equities, from a plain loop over the other library's evaluator."""
    deals = wins = ties = 0
    shares = [F(0)] * (len(ranges) + 1)
    for picks in product(*(weights.items() for weights in ranges)):
        hands = [hand, *([name[:2], name[2:]] for name, _ in picks)]
        used = [*board, *(card for cards in hands for card in cards)]
        if len(set(used)) < len(used):
            continue
        weight = prod(weight for _, weight in picks)
        for runout in combinations([card for card in DECK if card not in used], 5 - len(board)):
            ranks = [pokerfast.eval7((*cards, *board, *runout)) for cards in hands]
            winners = [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]
            deals, wins = deals + 1, wins + (winners == [0])
            ties += 0 in winners and len(winners) > 1
            for seat in winners:
                shares[seat] += weight / len(winners)
    return deals, wins, ties, tuple(share / sum(shares) for share in shares)


@pytest.mark.parametrize("seed", range(36))
def test_counts_equal_those_of_pokerfast(seed):
    rng = random.Random(seed)
    on_board, opponents = 3 + seed % 3, 1 + seed // 3 % 3
    # A short deck makes shared cards, split pots and flushes common.
    deck = rng.choice([DECK, DECK[-20:], DECK[::2]])
    cards = rng.sample(deck, 2 + on_board)
    pairs = list(combinations(deck, 2))
    size = {3: (8, 3, 2), 4: (40, 8, 4), 5: (150, 20, 8)}[on_board][opponents - 1]
    certain = rng.sample([card for card in deck if card not in cards], 2 * opponents)
    ranges = []
    for seat in range(opponents):
        one = tuple(sorted(certain[2 * seat : 2 * seat + 2], key=DECK.index))
        chosen = [one, *rng.sample(pairs, size)]
        ranges.append({"".join(pair): F(rng.randint(1, 3), 3) for pair in chosen})
    found = icmsym.showdown("".join(cards[:2]), *ranges, board="".join(cards[2:]))
    expected = dealt_by_pokerfast(cards[:2], ranges, cards[2:])
    assert (found.deals, found.wins, found.ties, found.equities) == expected


@pytest.mark.parametrize(
    "ranges", [["random"], ["22+,AKs,A2s"], ["QQ+,AK", "random"], ["JJ+", "AQo,KQs", "99,T9s"]]
)
def test_wide_ranges_agree_with_pokerfasts_own_enumeration(ranges):
    cards = random.Random(len(ranges[0])).sample(DECK, 5)
    hand, board = "".join(cards[:2]), "".join(cards[2:])
    found = icmsym.showdown(hand, *ranges, board=board)
    assert list(found.equities) == pytest.approx(ompeval.equity([hand, *ranges], board), abs=1e-12)
    assert (found.p is None) == (found.y_dot_p is None) == (len(ranges) > 1)


@pytest.mark.parametrize("board", ["9h8h7h", "AsAd2s", "Kc7d2h", "5s4s3s2s", "AhKhQhJhTh"])
def test_one_evaluation_for_each_kind_of_deal_loses_nothing(board):
    hero, shared = parse_cards("6c6d", "hand"), parse_cards(board, "board")
    table = Strengths(hero, shared)
    runouts = list(combinations(unseen(hero, shared), 5 - len(shared)))
    rng = random.Random(board)
    for _ in range(10_000):
        i, j = rng.randrange(len(table.hands)), rng.randrange(len(runouts))
        cards = {*table.hands[i], *runouts[j], *shared}
        assert table.others[i, j] == (strength(*cards) if len(cards) == 7 else CLASH)


def test_nine_players_split_a_board_that_plays():
    others = [rank + rank for rank in "23456789"]
    found = icmsym.showdown("AcAd", *(f"{r[0]}c{r[0]}d" for r in others), board="AhKhQhJhTh")
    assert found.equities == (F(1, 9),) * 9 and (found.wins, found.ties) == (0, 1)


def test_the_value_of_calling(cli):
    def run(*extra):
        arguments = ["QsJs", "JJ", *extra, "--board", "KhJd8c", "--pot", 400, "--bet", 100]
        result = json.loads(cli("showdown", *arguments, "--json")[1])
        return F(result["equities"][0]), F(result["call_value"]), F(result["break_even"])

    share = F(73, 1980)
    assert run() == (share, 600 * share - 100, F(1, 6))
    assert run("--pot-includes-bet") == (share, 500 * share - 100, F(1, 5))
    share, value, needed = run("AA")
    assert (value, needed) == (700 * share - 100, F(1, 7))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AhAh random --board Qh7h2c", "Ah is repeated"),
        ("AhKh random --board Ah7h2c", "Ah is repeated"),
        ("AhKh random --board Qh7hQh", "Qh is repeated"),
        ("AhKx random --board Qh7h2c", '"Kx" in "AhKx" is not a card'),
        ("AhKhQd random --board 7h2c3c", "needs 2 cards"),
        ("AhKh random --board ''", "3, 4 or 5 cards"),
        ("AhKh '' --board Qh7h2c", "is empty"),
        ("AhKh AhQd --board Qh7h2c", "empty after card removal"),
        ("AhKh AsKs AsQs --board Qh7h2c", "no deal is possible"),
        ("AhKh AA 'QQ+, A2z' --board Qh7h2c", 'range 2: "A2z" is not a range token'),
        ("AhKh --board Qh7h2c", "no opponent"),
        ("AhKh random random random --board Qh7h2c", "limit"),
        ("AhKh 22 33 44 55 66 77 88 99 TT --board Qh7h2c", "limit is 8"),
        ("AhKh AA --board Qh7h2c --pot 100", "both the pot and the bet"),
        ("AhKh AA --board Qh7h2c --pot 0 --bet 5", "pot is empty"),
        ("AhKh AA --board Qh7h2c --tell x=1", "--showdowns"),
    ],
)
def test_bad_input_names_the_cause(cli, arguments, cause):
    status, out, err = cli("showdown", *shlex.split(arguments))
    assert (status, out) == (2, "") and cause in err


def test_a_range_without_its_quotes_is_not_taken_for_two_opponents(cli):
    status, out, err = cli("showdown", "AhKh", "QQ+,", "AKs", "--board", "Qh7h2c", "--json")
    assert (status, out) == (2, "") and "in quotes" in err


def test_a_pot_cannot_include_a_bet_that_is_not_given(cli):
    status, _, err = cli("showdown", "AhKh", "QQ", "--board", "Qh7h2c", "--pot-includes-bet")
    assert status == 2 and "both the pot and the bet" in err


def test_it_says_when_the_counts_leave_out_weights():
    even, uneven = (icmsym.showdown("AhKh", r, board="Qh7h2c3d4s") for r in ("99+", "99+, TT:0.5"))
    assert "weights" in repr(uneven) and "weights" not in repr(even)
