"""Where the paper's formulas are wrong or need a condition. Its theorems stand."""

from fractions import Fraction

from icmsym.claims.argument import Argument, Computed, Together, Witness
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import add_up, diff, g, p, rest
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.induction import by_induction

from . import g_convex
from .list_facts import with_orders
from .q_concave import p_through_g
from .symbols import (
    EXAMPLES,
    INSIDE,
    Z,
    at_most_all,
    numbered,
    positive,
    simplex,
    u,
    v,
    w,
    x,
    y,
    z,
)  # fmt: skip

(z1,) = numbered("z", 1)
_ONE_INDEX_TOO_HIGH = g(w, y, z1, u)


@claim(
    "wager-range", "The printed range of wagers is too wide", PAPER, "proof of Theorem 1",
    wager_in_range={"wager": Fraction(1, 20)}, still_too_wide={"most": 1 - x},
)  # fmt: skip
def wager_range(scope: Scope, wager: Fraction = Fraction(3, 5), most: Term = x) -> Argument:
    printed_range = [-(1 - x) <= w, w <= 1 - x]
    convex = diff(g(w, y), w, 2) > 0
    point = {x: Fraction(1, 10), y: Fraction(1, 2), w: wager}
    given = Given(*simplex(x, y), -y <= w, w <= most)
    return Argument(
        "erratum",
        "the range of wagers is -y <= w <= x",
        statement=[
            Prose("Printed: g is convex for wagers up to 1 minus the smaller of {} and {}, either "
                 "way. When {} that is {}.", x, y, x <= y, [*printed_range]),
            Witness(convex, point, given=[*simplex(x, y), x <= y, *printed_range]),
            Prose("Correction: neither player can lose more than they hold."),
            Together(given.show(x - w >= 0), given.show(y + w >= 0), given.show(convex)),
            Prose("Inside this range the claim holds for every k."),
            g_convex.induction(2).theorem,
        ],
        examples=EXAMPLES,
    )  # fmt: skip


@claim(
    "theorem-2-index", "The last term of Theorem 2's proof has the wrong index",
    PAPER, "proof of Theorem 2", right_index={"printed": g(w, y, z1)},
)  # fmt: skip
def theorem_2_index(scope: Scope, printed: Term = _ONE_INDEX_TOO_HIGH) -> Argument:
    given = with_orders(Given(*at_most_all(x, y, Z), *INSIDE))
    as_printed = relate(p(y + w, z1, u), "=", z1 * u * printed)
    point = dict.fromkeys([x, y, z1, u], Fraction(1, 5)) | {w: Fraction(0)}
    ratio = as_printed.left / as_printed.right
    ratios = [evaluate(ratio, point | {w: wager}) or 0 for wager in (Fraction(0), Fraction(1, 10))]
    return Argument(
        "erratum",
        "g_k, not g_(k+1); the theorem stands",
        statement=[
            Prose("Printed: the last term is, in essence, a multiple of g with the index k + 1. At "
                 "k = 1, with {} as the further player, that says", u),
            as_printed,
            Witness(as_printed, point, given=[*simplex(x, y, z1, u), *INSIDE]),
            Computed("No other constant would do: the ratio of the sides moves with the wager, {}.",
                     relate(ratios[0], "!=", ratios[1])),
            Prose("Correction: the index is k. The term is still convex, so the theorem stands."),
            given.use(p_through_g().theorem, {v: u}),
        ],
        examples=EXAMPLES,
    )  # fmt: skip


def _vanishes_at(wager: Term) -> Theorem:
    def base(given: Given) -> Calculation:
        return calc(g(wager, y), given).equals(0, by="equation (2)")

    def step(given: Given, shorter: Theorem) -> Calculation:
        given = with_orders(given).knowing(shorter)
        return (
            calc(g(wager, y, Z, z), given)
            .equals(g(wager, y, Z) / rest(y, wager, Z, z), by="equation (2)")
            .equals(0, shorter, by="induction hypothesis")
        )

    conclusion: Relation = relate(g(wager, y, Z), "=", 0)
    return by_induction([*positive(Z), add_up([Z]) < 1], conclusion, Z, z, base, step).theorem


@claim(
    "g-endpoint", "g is positive only inside the range of wagers", PAPER, "proof of Theorem 1",
    other_end={"end": x},
)  # fmt: skip
def g_endpoint(scope: Scope, end: Term = -y) -> Argument:
    point = {x: Fraction(1, 4), y: Fraction(1, 4), w: Fraction(-1, 4)}
    return Argument(
        "caveat",
        "g_k is 0 when B is all in and loses",
        statement=[
            Prose("Printed: g is positive on the whole range of wagers."),
            Witness(g(w, y) > 0, point, given=[*simplex(x, y), -y <= w, w <= x]),
            Prose("Correction: it is zero at the lower end, for every k, and positive inside. "
                 "Jensen's inequality needs no more."),
            _vanishes_at(end),
            g_convex.induction(0).theorem,
        ],
        examples=EXAMPLES,
    )  # fmt: skip
