"""The value of a call, and the chance of winning against a range."""

from fractions import Fraction
from itertools import combinations
from math import comb

from icmsym.claims.argument import Argument, Computed, Witness, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import VALUE_POST
from icmsym.poker.games.values import break_even, call_gain, price_of_call
from icmsym.poker.holdem.cards import parse_cards, strength, unseen
from icmsym.poker.holdem.ranges import parse_range
from icmsym.poker.holdem.showdown import showdown
from icmsym.proof.kernel.terms import Term, as_term, relate, substitute, variable
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given
from icmsym.render.blocks import Inline, Table

POT, BET = 400, 100
HAND, FLOP, RANGE = "QsJs", "KhJd8c", "JJ, AKs:1/2, QJs:1/4"
p, y = (variable(name) for name in "py")


def _over_endings(gain: Term, pot_includes_bet: bool, final_pot: int) -> Calculation:
    """A call wins what the others have put in, or loses its own cost."""
    computed, _ = price_of_call(POT, BET, pot_includes_bet, 1)
    confirm(computed == final_pot, f"the pot after the call is {final_pot}")
    formula = call_gain(p, as_term(final_pot), as_term(BET))
    return calc(gain * p - BET * (1 - p), Given()).equals(formula, by="algebra")


@claim(
    "call-ev", "The value of calling a bet", VALUE_POST, "the call on the flop",
    bet_makes_no_difference={"otherwise": 500}, call_left_out={"printed": 400},
)  # fmt: skip
def call_ev(scope: Scope, printed: int = 500, otherwise: int = 600) -> Argument:
    included = _over_endings(as_term(POT), True, printed)
    on_top = _over_endings(as_term(POT) + BET, False, otherwise)
    needed = [break_even(pot=POT, bet=BET, pot_includes_bet=flag) for flag in (True, False)]
    zeros = (
        relate(substitute(steps.end, {p: as_term(chance)}), "=", 0)
        for steps, chance in zip((included, on_top), needed, strict=True)
    )
    return Argument(
        "caveat",
        f"only if the {POT} already holds the bet",
        statement=[
            Prose(
                "For a bet of {} into a pot of {}, won with chance {}, the post values a call at "
                "{}. That is right if the pot holds the bet already. If the bet comes on top, as "
                "the wording suggests, the value is {}.", BET, POT, p, included.end, on_top.end,
            ),
            Witness(relate(included.end, "=", on_top.start), {p: needed[0]}, [p > 0, p < 1]),
            Computed("The break-even chance moves from {} to {}: {} and {}.", *needed, *zeros),
        ],
        proof=[
            Prose(
"A call wins what the others put in, or loses its cost. With the bet in the pot,"
),
            included,
            Prose("and with the bet on top,"),
            on_top,
        ],
    )  # fmt: skip


@claim(
    "flop-combinations", "The opponent's possible hands on a flop", VALUE_POST, "the vector p",
    own_cards_ignored={"printed": 1176},
)  # fmt: skip
def flop_combinations(scope: Scope, printed: int = 1081) -> Argument:
    deck = unseen(parse_cards(HAND + FLOP, "the known cards"))
    cards, listed = len(deck), len(set(map(frozenset, combinations(deck, 2))))
    confirm(listed == comb(cards, 2) == printed, f"listing the hands gives {printed}")
    return Argument(
        "reproduced",
        f"{listed} hands from {cards} unseen cards",
        statement=[
            Computed(
                "A player's two cards and the flop leave {} unseen. Listing their pairs gives "
                "the printed number, {}.",
                cards, relate(as_term(cards) * (cards - 1) / 2, "=", printed),
            )
        ],
    )  # fmt: skip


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


@claim(
    "range-dot-product", "The chance of beating a range is a dot product", VALUE_POST,
    "the product of y and p",
    ties_win={"tie": Fraction(1)}, ties_lose={"tie": Fraction(0)},
)  # fmt: skip
def range_dot_product(scope: Scope, tie: Fraction = Fraction(1, 2)) -> Argument:
    result = showdown(HAND, RANGE, board=FLOP)
    direct, deals = _dealt_one_by_one(tie)
    entries = zip(result.hands, result.y or (), result.p or (), strict=True)
    held = [(name, chance, share) for name, chance, share in entries if chance]
    rows: list[list[Inline]] = [[*entry] for entry in held]
    first, *others = (as_term(chance) * share for _, chance, share in held)
    return Argument(
        "reproduced",
        f"equals a count of {deals:,} deals; ties count half",
        statement=[
            Prose(
                "Let {} hold a hand's chance of winning against each opposing hand, a tie counting "
                "{}, and {} the chances of those hands. Take {} on {} against the weighted range "
                "{}. Of the {} hands, these have a chance above zero:",
                p, tie, y, HAND, FLOP, RANGE, len(result.hands),
            ),
            Table(["Hand", "y", "p"], rows),
            Computed(
                f"Their product is what dealing out all {deals:,} hands and runouts gives: {{}}.",
                relate(sum(others, first), "=", direct),
            ),
        ],
    )  # fmt: skip
