"""The posts' claims that are settled by going through all the cards, or all the pockets."""

from fractions import Fraction
from itertools import combinations

from icmsym.claims.claim import Computation, confirm
from icmsym.poker.games.table_games import WHEELS, roulette_bets
from icmsym.poker.holdem.cards import parse_cards, strength, unseen
from icmsym.poker.holdem.ranges import parse_range
from icmsym.poker.holdem.showdown import showdown
from icmsym.render.blocks import Block, Inline, Paragraph, Table

HAND, FLOP, RANGE = "QsJs", "KhJd8c", "JJ, AKs:1/2, QJs:1/4"
_SUITS = str.maketrans("shdc", "♠♥♦♣")


def royal_flush(hand: str = "KdKc", board: str = "KsKh7d4c2s") -> Computation:
    held, shared = parse_cards(hand, "the hand"), parse_cards(board, "the board")
    own = strength(*held, *shared)
    royal = strength(*parse_cards("AsKsQsJsTs2c3d", "a royal flush"))
    confirm(own != royal, "the hand is no royal flush")
    others = [strength(*other, *shared) for other in combinations(unseen(held, shared), 2)]
    confirm(own > max(others), "the hand beats every other")
    words = Paragraph(
        "By the post, a player without a royal flush is never sure to be ahead. But {} on the "
        "board {} beats each of the {} hands that an opponent can hold.",
        hand.translate(_SUITS), board.translate(_SUITS), len(others),
    )  # fmt: skip
    cards = {"hand": hand, "board": board}
    return Computation([words], cards, cards)


def black_pockets(corrected: int = 18) -> Computation:
    pockets = len(WHEELS["american"])
    black = roulette_bets("american")["black"].win * pockets
    confirm(black == corrected, f"{corrected} pockets are black")
    return Computation(witness={"black pockets": str(black), "all pockets": str(pockets)})


def flop_combinations(printed: int = 1081) -> Computation:
    deck = unseen(parse_cards(HAND + FLOP, "the known cards"))
    hands = len(set(map(frozenset, combinations(deck, 2))))
    confirm(hands == printed, f"listing the hands gives {printed}")
    words = "A player's two cards and the flop leave {} unseen. They make {} pairs, as printed."
    return Computation([Paragraph(words, len(deck), hands)], {"hands": hands, "cards": len(deck)})


def range_dot_product(tie: Fraction = Fraction(1, 2)) -> Computation:
    result = showdown(HAND, RANGE, board=FLOP)
    direct, deals = _dealt_one_by_one(tie)
    entries = zip(result.hands, result.y or (), result.p or (), strict=True)
    held = [(name, chance, share) for name, chance, share in entries if chance]
    confirm(sum(y * p for _, y, p in held) == direct, "the product is the share of the deals")
    rows: list[list[Inline]] = [[name.translate(_SUITS), y, p] for name, y, p in held]
    blocks: list[Block] = [
        Paragraph(
            "Take {} on the flop {} against the weighted range {}. The table has each opposing "
            "hand, its chance, and the chance of beating it, where a tie counts {}.",
            HAND.translate(_SUITS), FLOP.translate(_SUITS), RANGE, tie,
        ),
        Table(["Hand", "Held", "Beaten"], rows),
        Paragraph(
            "The dot product of the two columns is {}, and going through all {} deals gives the "
            "same.", direct, f"{deals:,}",
        ),
    ]  # fmt: skip
    return Computation(blocks, {"deals": deals})


def _dealt_one_by_one(tie: Fraction) -> tuple[Fraction, int]:
    """The hand's equity and the number of deals, with no vector and no shortcut."""
    held, flop = parse_cards(HAND, "the hand"), parse_cards(FLOP, "the flop")
    own = {cards: strength(*held, *flop, *cards) for cards in combinations(unseen(held, flop), 2)}
    won, total, deals = Fraction(0), Fraction(0), 0
    for other, weight in parse_range(RANGE).items():
        if set(other).isdisjoint(held + flop):
            runouts = combinations(unseen(held, flop, other), 2)
            leads = [own[cards] - strength(*other, *flop, *cards) for cards in runouts]
            won += weight * (sum(lead > 0 for lead in leads) + tie * leads.count(0))
            total, deals = total + weight * len(leads), deals + len(leads)
    return won / total, deals
