"""Whether it takes a royal flush to be sure of winning."""

from itertools import combinations

from icmsym.claims.argument import Argument, Computed, Witness, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import BLUFFING_POST
from icmsym.poker.holdem.cards import parse_cards, strength, unseen
from icmsym.proof.kernel.terms import relate
from icmsym.proof.language.typeset import Prose


@claim(
    "royal-flush", "Which hands are certain to win", BLUFFING_POST, "the closing caveats",
    beatable={"board": "KsKh9h8h2s", "hand": "KdQc"},
    unbeatable_but_tied={"board": "QsJcTd2h3s", "hand": "AhKd"},
    royal={"board": "AsKsQs4c2d", "hand": "JsTs"},
)  # fmt: skip
def royal_flush(scope: Scope, hand: str = "KdKc", board: str = "KsKh7d4c2s") -> Argument:
    held, shared = parse_cards(hand, "the hand"), parse_cards(board, "the board")
    own = strength(*held, *shared)
    royal = strength(*parse_cards("AsKsQsJsTs2c3d", "a royal flush"))
    confirm(own != royal, "the hand is no royal flush")
    others = [strength(*other, *shared) for other in combinations(unseen(held, shared), 2)]
    beaten = sum(own > other for other in others)
    return Argument(
        "erratum",
        f"{hand} on {board} is certain too",
        statement=[
            Prose(
                "By the post, a player without a royal flush is never sure to be ahead: on any "
                "river such a hand would beat fewer than all the {} hands an opponent can hold.",
                len(others),
            ),
            Witness(
                relate(beaten, "<", len(others)),
                {},
                details={"hand": hand, "board": board},
                words=f"The hand {hand} on the board {board} shows that this is false.",
            ),
            Computed(
                "A hand is certain to win if no other can beat or tie it. This one is no royal "
                "flush, and dealing the opponent every hand in turn gives as many wins as deals: "
                "{}.",
                relate(beaten, "=", len(others)),
            ),
        ],
    )
