"""Theorem 1: a fair bet with one opponent lowers a bettor's equity."""

from collections.abc import Callable
from functools import cache

from icmsym.claims.argument import Argument, Together, for_fair_bets
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.curvature import FairBets, jensen
from icmsym.proof.kernel.definitions import diff, equity, multiply, p, q, rest
from icmsym.proof.kernel.terms import Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.given import Given

from . import q_concave
from .any_number import by_expansion, reach
from .equity_curve import EquityCurve, confirm_strict
from .list_facts import with_orders
from .partition import Formula, Partition, Scenario
from .symbols import (
    EXAMPLES,
    INSIDE,
    UP_TO_ALL_IN,
    U,
    falling,
    numbered,
    second_beats_last,
    simplex,
    u,
    w,
    x,
    y,
)


def _floated(s: Scenario) -> Term:
    return s.floating(s.hero, *s.zs)


def _closed_form(s: Scenario) -> Term:
    linear = s.leader / (x + y) * p(*s.ahead, x + y, *s.zs)
    return linear - p(*s.ahead, s.leader, *s.zs, rest(x, y, *s.ahead, *s.zs))


def bettor(players: int, scenario: Formula = _floated) -> EquityCurve:
    return _curve(players, scenario)


@cache
def _curve(players: int, scenario: Formula) -> EquityCurve:
    return EquityCurve(Partition(x - w, (u, *numbered("z", players - 3))), scenario, _closed_form)


def _all_ins(curve: EquityCurve) -> list[Theorem]:
    """A loses all and is last; or B does, and the others play for the remaining prizes."""
    *prizes, last = curve.partition.prizes
    without_b = equity([x + y, *curve.partition.bystanders], prizes)
    return [curve.all_in(x, last), curve.all_in(-y, without_b)]


def _unaffected(value: Term, given: Given) -> FairBets:
    flat = given.equal(diff(value, w, 2), 0)
    return jensen(flat, given.equal(value, value), w, -y, x)


def _rescaled(before: int, k: int) -> Theorem:
    us, zs = numbered("u", before), numbered("z", k)
    orders = _floated(Scenario(us, y + w, x - w, x - w, zs))
    shares = (share / rest(*us) for share in (x - w, y + w, *zs))
    return Given(*simplex(x, y, *us, *zs), *INSIDE).equal(orders, p(*us) * q(*shares))


def _last_term_expanded(k: int) -> Theorem:
    zs = numbered("z", k)
    divisors = multiply(rest(y, w, *zs[:i]) for i in range(k + 1))
    expanded = multiply([y + w, *zs, rest(x, y, *zs)]) / divisors
    return Given(*simplex(x, y, *zs), *INSIDE).equal(p(y + w, *zs, rest(x, y, *zs)), expanded)


def _q_falls(k: int) -> FairBets:
    zs = numbered("z", k)
    value = q(x - w, y + w, *zs)
    defined = Given(*simplex(x, y, *zs), *UP_TO_ALL_IN).show(relate(value, "=", value))
    return jensen(q_concave.computed(k, q), defined, w, -y, x)


def _one_order_missed(s: Scenario) -> Term:
    return p(*s.ahead, s.leader, s.hero, *s.zs)


@claim(
    "theorem-1", "A fair bet with one opponent lowers a bettor's equity", PAPER, "Theorem 1",
    reversed={"op": ">"}, flat_prizes={"prize_order": falling},
    weak={"op": "<=", "prize_order": falling},
    incomplete_partition={"scenario": _one_order_missed},
)  # fmt: skip
def theorem_1(
    scope: Scope,
    op: str = "<",
    prize_order: Callable[[int], list[Relation]] = second_beats_last,
    scenario: Formula = _floated,
) -> Argument:
    curves = [bettor(players, scenario) for players in range(3, scope.max_players + 1)]
    equities = [curve.steps for curve in curves]
    bets = [curve.fair_bets(op, *prize_order(curve.players)) for curve in curves]
    all_ins = [_all_ins(curve) for curve in curves]

    m1, m2 = numbered("m", 2)
    ks = range(scope.max_k + 1)
    spare = scope.max_players - 2
    rescaled = [_rescaled(n, k) for n in range(1, spare + 1) for k in range(spare - n)]
    expanded, falls = [_last_term_expanded(k) for k in ks], [_q_falls(k) for k in ks]
    confirm_strict(bets, "<")
    every = reach(scope, "theorem-1", in_coq="theorem-1")
    return Argument(
        "proved",
        every.scope,
        statement=[
            Prose(
                "Let N players all have chips, let no prize after the second exceed the one before "
                "it, and let the last be less than the second. Then a fair bet between A and B, "
                "all-ins included, lowers A's expected equity."
            ),
        ],
        proof=[
            *every.blocks,
            by_expansion(scope),
            Prose("A holds {} and B holds {}, and A loses {} to B. Equity is a sum over "
                 "sub-tournaments that pay their top places alike. The bet does not change the "
                 "one that pays first place only.", x, y, w),
            _unaffected((m1 - m2) * (x - w), Given(x > 0, y > 0)),
            Prose("Nor does it change the orders in which A finishes ahead of B."),
            _unaffected(p(U, x - w), with_orders(Given(*simplex(x, y, U)), [U])),
            Prose("The other orders are grouped by who finishes ahead of B and by the order of the "
                 "rest, and each group is a multiple of q. For example:"),
            _rescaled(1, 1),
            Prose("Lemma 1 splits q into a linear term and one that expands like this:"),
            expanded[:3][-1],
            Prose("So q is strictly concave (claim q-concave, for every k)."),
            falls[:3][-1],
            Prose("It remains to add the groups up. With three players this reads:"),
            equities[0],
            Prose("A bettor who busts takes last place, and the others play for the other prizes. "
                 "At both all-ins the last form gives that equity."),
            Together(*all_ins[0]),
            Prose("Its computed second derivative is negative."),
            *for_fair_bets(bets[0], equities[0].theorem),
        ],
        unprinted=[
            *equities, *bets, *(theorem for pair in all_ins for theorem in pair),
            *rescaled, *expanded, *falls, *q_concave.for_every_k(),
        ],
        examples=EXAMPLES,
        noted=every.noted,
    )  # fmt: skip
