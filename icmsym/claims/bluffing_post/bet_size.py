"""How the equilibrium moves with the size of the bet, for any pot."""

from fractions import Fraction

from icmsym.claims.argument import Argument, Together, Witness
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import BLUFFING_POST
from icmsym.poker.games.regimes import (
    GAME,
    MIXED,
    P,
    b,
    c,
    f,
    gain_formulas,
    gains_from_the_rules,
    h,
    payoffs,
    prove_equilibrium,
    v,
)
from icmsym.poker.games.river import Play
from icmsym.proof.kernel.definitions import diff
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import ONE, ZERO, Term, as_term, relate, substitute, variable
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given

HALF = Fraction(1, 2)
FAIR_COIN = {h: as_term(HALF)}
BLUFF, CALL = b / (P + b), MIXED.call.low
EXAMPLE: Point = {P: 1, b: 1, **{variable(name): HALF for name in "hvudfc"}}


def _with_a_fair_coin(given: Given, bluff: Term) -> list[Calculation]:
    """A fair coin's chance of bluffing, and that the coin is in the regime where both mix."""
    below_threshold = given.show(substitute(MIXED.conditions[-1].right - h, FAIR_COIN) > 0)
    return [
        calc(substitute(MIXED.bluff.low, FAIR_COIN), given).equals(bluff, by="algebra"),
        calc(below_threshold.conclusion.left, given)
        .equals(P / (2 * (P + 2 * b)), by="algebra")
        .compares(">", 0, by="signs of the factors"),
    ]


@claim(
    "bluffing-bet-size", "Larger bets mean more bluffs and fewer calls", BLUFFING_POST,
    "larger bets",
    calling_rises={"call_slope": ">"}, wrong_bluff={"bluff": b / (P + 2 * b)},
    under_a_third={"ceiling": Fraction(1, 3)},
)  # fmt: skip
def bet_size(
    scope: Scope, bluff: Term = BLUFF, call_slope: str = "<", ceiling: Fraction = HALF
) -> Argument:
    given, proof = Given(P > 0, b > 0), prove_equilibrium(MIXED)
    at_half, below_threshold = _with_a_fair_coin(given, bluff)
    rises, falls = (
        calc(diff(chance, b), given)
        .equals(slope, by="quotient rule")
        .compares(op, 0, by="signs of the factors")
        for chance, slope, op in (
            (bluff, P / (P + b) ** 2, ">"),
            (CALL, -(P / (P + b) ** 2), call_slope),
        )
    )
    share = (
        calc(bluff / (1 + bluff), given)
        .equals(b / (P + 2 * b), by="algebra")
        .compares("<", ceiling, by="the pot is positive")
    )
    return Argument(
        "proved",
        "every pot and bet, with the post's fair coin",
        statement=[
            Prose(
                "With a pot {}, a bet {} and a fair coin for the better hand, it is an equilibrium "
                "to bluff with chance {} and to call with chance {}. The first rises with the bet "
                "and the second falls. Yet bluffs are only {} of all bets, always less than {}.",
                P > 0, b > 0, bluff, CALL, share.steps[0].theorem.conclusion.right, ceiling,
            ),
        ],
        proof=[
            GAME,
            *gain_formulas(),
            Prose(
                "Suppose {}, and let {} and {}. Then the bettor cannot gain,",
                [*MIXED.conditions], *MIXED.equations(),
            ),
            proof.bettor,
            Prose("and neither can the caller:"),
            proof.caller,
            Prose("A fair coin meets the condition on {}, since", h),
            below_threshold,
            Prose("and it makes the chance of a bluff"),
            at_half,
            Prose("The slopes are"),
            rises,
            falls,
            Prose("Winning and losing hands are equally common, so among all bets the bluffs are"),
            share,
        ],
        unprinted=[*proof.facts, *gains_from_the_rules()],
        examples=[EXAMPLE],
    )  # fmt: skip


@claim(
    "small-bet-call", "Calling a small bet", BLUFFING_POST, "larger bets",
    always_calls={"call": ONE}, calling_pays={"call_gain": b},
    nears_1_faster={"most_folds": (b / P) ** 2},
)  # fmt: skip
def small_bet_call(
    scope: Scope, call: Term = CALL, call_gain: Term = ZERO, most_folds: Term = b / P
) -> Argument:
    given = Given(P > 0, b > 0)

    def gain(player: int, move: str, rest: Play[Term]) -> Term:
        """What always making the move earns over never making it."""
        always, never = (payoffs(*rest._replace(**{move: x}))[player] for x in (ONE, ZERO))
        return substitute(always - never, FAIR_COIN)

    value_bets_win = given.equal(gain(0, "value_bet", Play(v, f, ONE)), b / 2)
    bluffs_lose = given.equal(gain(0, "bluff", Play(v, f, ONE)), -(b / 2))
    calls_lose = given.equal(gain(1, "call", Play(ONE, ZERO, c)), -(b / 2))
    indifferent = given.equal(gain(1, "call", Play(ONE, BLUFF, c)), call_gain)
    return Argument(
        "caveat",
        "true as a trend: the chance of a call tends to 1",
        statement=[
            Prose(
                "The post describes a trend: a bet {} that is small beside the pot {} is always "
                "worth calling. That holds in the limit. At any one bet, with the post's fair "
                "coin, a call in equilibrium breaks even, and is made with chance {}.",
                b, P, call,
            ),
            Witness(relate(call, "=", 1), {P: 100, b: 1}, given.hypotheses),
            Prose("The chance stays below 1, and tends to 1 as the bet shrinks beside the pot:"),
            Together(given.show(call < 1), given.show(1 - call < most_folds)),
        ],
        proof=[
            Prose(
                "Against a caller who never folds, betting the winning hands changes the bettor's "
                "value by {} and bluffing by {}, so the bettor bets just the winners. Then calling "
                "changes the caller's value by {}: no equilibrium always calls. Against the "
                "equilibrium's bluffs, {}, a call gains exactly {}.",
                *(change.conclusion.right for change in (value_bets_win, bluffs_lose, calls_lose)),
                BLUFF, call_gain,
            ),
        ],
        unprinted=[
            value_bets_win, bluffs_lose, calls_lose, indifferent, *_with_a_fair_coin(given, BLUFF),
            *prove_equilibrium(MIXED).facts, given.equal(call, MIXED.call.low),
        ],
        examples=[EXAMPLE],
    )  # fmt: skip
