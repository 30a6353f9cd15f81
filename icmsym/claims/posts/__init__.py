"""The claims of the bluffing post and of the post on expected value."""

from icmsym.claims.claim import BLUFFING_POST, VALUE_POST, Claim

from . import computations

CLAIMS = (
    Claim(
        "bluffing-matrix", "The payoff matrix follows from the rules",
        BLUFFING_POST, "the matrix", "caveat", "it needs a bet of 1, which is never stated",
        "bluffing-matrix matrix",
        correction="The payoffs need a bet of 1, which is never stated",
    ),
    Claim(
        "bluffing-equilibrium", "The game has one equilibrium, and it is mixed",
        BLUFFING_POST, "after the matrix", "reproduced", "both mix 1/2; values 3/4 and 1/4",
        "bluffing-equilibrium mixing-adds", rests_on="fair-coin",
    ),
    Claim(
        "bluffing-labels", "The two indifference equations",
        BLUFFING_POST, "the equations", "reproduced",
        "each finds its player's mix; the values are right", "bluffing-labels bettors-equation",
    ),
    Claim(
        "bluffing-bet-size", "Larger bets mean more bluffs and fewer calls",
        BLUFFING_POST, "larger bets", "proved", "every pot and bet, with the post's fair coin",
        "bettors-gain callers-gain both-mix fair-coin bluffing-bet-size share-of-bluffs",
    ),
    Claim(
        "small-bet-call", "Calling a small bet",
        BLUFFING_POST, "larger bets", "caveat", "true as a trend: the chance of a call tends to 1",
        "small-bet-call call-tends-to-1 never-always-calls", rests_on="fair-coin",
        correction="A small bet is called nearly always, and not always",
    ),
    Claim(
        "royal-flush", "Which hands are certain to win",
        BLUFFING_POST, "the closing caveats", "erratum", "{hand} on {board} is certain too",
        computation=computations.royal_flush,
        correction="Hands other than a royal flush can be certain to win",
    ),
    Claim(
        "roulette-black", "The chance of black",
        VALUE_POST, "the bet on black", "erratum", "black has chance 18/38, not 16/38",
        "roulette-black black", computation=computations.black_pockets,
        correction="Black has the chance 18/38, and not 16/38",
    ),
    Claim(
        "roulette-edge", "Almost every roulette bet loses the same share",
        VALUE_POST, "table games", "reproduced", "loses 1/19; the five-number bet loses 3/38",
        "roulette-edge five-numbers",
    ),
    Claim(
        "craps-pass", "The edge on the pass line",
        VALUE_POST, "table games", "reproduced", "loses 7/495, or 1.41%", "craps-pass",
    ),
    Claim(
        "hard-eight", "The edge on the hard eight",
        VALUE_POST, "table games", "reproduced", "loses 1/11, or 9.09%, at 9 to 1", "hard-eight",
    ),
    Claim(
        "call-ev", "The value of calling a bet",
        VALUE_POST, "the call on the flop", "caveat", "only if the 400 already holds the bet",
        "call-ev call-value",
        correction="The value of a call is right only if the pot already holds the bet",
    ),
    Claim(
        "flop-combinations", "The opponent's possible hands on a flop",
        VALUE_POST, "the vector p", "reproduced", "{hands} hands from {cards} unseen cards",
        computation=computations.flop_combinations,
    ),
    Claim(
        "range-dot-product", "The chance of beating a range is a dot product",
        VALUE_POST, "the product of y and p", "reproduced",
        "equals a count of {deals:,} deals; ties count half",
        computation=computations.range_dot_product,
    ),
)  # fmt: skip
