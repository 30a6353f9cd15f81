"""Where the paper's formulas are wrong. Its theorems stand."""

from fractions import Fraction

from icmsym.claims.argument import Argument, Computed
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import relate
from icmsym.proof.language.typeset import Prose

from .note import Misprint, proved, refuted
from .symbols import u, w, x, y


@claim(
    "wager-range", "The printed range of wagers is too wide", PAPER, "proof of Theorem 1",
    wager_in_range={"misprint": Misprint("wager-range", "w = 3/5", "w = 1/20")},
    still_too_wide={"misprint": Misprint("right-range", "w <= x", "w <= 1 - x")},
)  # fmt: skip
def wager_range(scope: Scope, misprint: Misprint | None = None) -> Argument:
    every_k = proved("g-convex")
    return Argument(
        "erratum",
        "the range of wagers is -y <= w <= x",
        statement=[
            Prose("Printed: g is convex for wagers up to 1 minus the smaller of {} and {}, either "
                 "way. When {} that is {}.", x, y, x <= y, [-(1 - x) <= w, w <= 1 - x]),
            refuted("wager-range", misprint),
            Prose("Correction: neither player can lose more than they hold."),
            proved("right-range", misprint),
            Prose("Inside this range the claim holds for every k, by {}.", every_k.link()),
        ],
        unprinted=[every_k],
    )  # fmt: skip


@claim(
    "theorem-2-index", "The last term of Theorem 2's proof has the wrong index",
    PAPER, "proof of Theorem 2",
    right_index={"misprint": Misprint("theorem-2-index", "g(w, y, z1, u)", "g(w, y, z1)")},
)  # fmt: skip
def theorem_2_index(scope: Scope, misprint: Misprint | None = None) -> Argument:
    witness = refuted("theorem-2-index", misprint)
    ratio = witness.printed.left / witness.printed.right
    ratios = [evaluate(ratio, {**witness.point, w: at}) or 0 for at in (0, Fraction(1, 10))]
    return Argument(
        "erratum",
        "g_k, not g_(k+1); the theorem stands",
        statement=[
            Prose("Printed: the last term is, in essence, a multiple of g with the index k + 1. At "
                 "k = 1, with {} as the further player, that says", u),
            witness.printed,
            witness,
            Computed("No other constant would do: the ratio of the sides moves with the wager, {}.",
                     relate(ratios[0], "!=", ratios[1])),
            Prose("Correction: the index is k. The term is still convex, so the theorem stands."),
            proved("last-term"),
        ],
    )  # fmt: skip
