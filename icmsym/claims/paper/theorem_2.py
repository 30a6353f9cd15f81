"""Theorem 2: a fair bet between two players raises the equity of everyone else."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from icmsym.claims.argument import Argument, Together, for_fair_bets
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, equity, g, multiply, p, q, rest
from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.equations import equal_after, identity_over, with_definedness
from icmsym.proof.prover.given import Given

from .any_number import by_expansion, reach
from .equity_curve import EquityCurve, confirm_strict
from .list_facts import with_orders
from .partition import Partition, Scenario, is_order
from .q_concave import lemma_1_after_the_bet
from .symbols import (
    EXAMPLES,
    INSIDE,
    Z,
    at_most_all,
    falling,
    numbered,
    second_beats_last,
    u,
    w,
    x,
    y,
)


def _with_hero_among(s: Scenario) -> list[Sequence[Term]]:
    return [[*s.zs[:i], s.hero, *s.zs[i:]] for i in range(len(s.zs))]


def _difference(s: Scenario, order: Sequence[Term]) -> Term:
    """The rival floats through the order, but stays among the paid places."""
    return s.floating(s.rival, *order) - p(*s.ahead, s.leader, *order, s.rival)


def _floated(s: Scenario) -> Term:
    """The rival is paid too, and floats; or is not, and the hero floats."""
    return add_up([*(_difference(s, o) for o in _with_hero_among(s)), s.floating(s.hero, *s.zs)])


def _linear_part(s: Scenario) -> Term:
    hero_last = p(*s.ahead, x + y, *s.zs, s.hero)
    return s.leader / (x + y) * (s.floating(s.hero, *s.zs, behind=x + y) - hero_last)


def _closed_form(s: Scenario) -> Term:
    convex = p(*s.ahead, s.leader, *s.zs, s.hero)
    return _linear_part(s) + convex if s.zs else convex


@cache
def bystander(players: int) -> EquityCurve:
    return EquityCurve(Partition(u, (*numbered("z", players - 3),)), _floated, _closed_form)


@cache
def all_ins(players: int) -> list[Theorem]:
    """Whichever bettor busts, the others play for the remaining prizes."""
    curve = bystander(players)
    merged = equity([u, x + y, *curve.partition.bystanders], curve.partition.prizes[:-1])
    return [curve.all_in(x, merged), curve.all_in(-y, merged)]


@cache
def _first_difference() -> Calculation:
    given = Given(*at_most_all(x, y, u, Z), *INSIDE)
    given = with_orders(given, [y + w, u, Z], [x + y, u, Z])
    lemma = lemma_1_after_the_bet(given, u, Z)
    a_last = p(y + w, u, Z, x - w)
    return (
        calc(q(x - w, y + w, u, Z) - a_last, given.knowing(lemma))
        .equals(lemma.conclusion.right - a_last, lemma, by="Lemma 1")
        .equals((y + w) / (x + y) * p(x + y, u, Z) - p(y + w, u, Z), by="definition of p")
    )


def _scenario(k: int, last_index: int) -> Calculation:
    zs = numbered("z", k)
    s = Scenario((), y + w, x - w, u, zs)
    given = Given(*at_most_all(x, y, u, *zs), *INSIDE)
    orders = _with_hero_among(s)
    differences = [given.use(_first_difference().theorem, {u: o[0], Z: o[1:]}) for o in orders]
    by_lemma = logic.rewrite(algebra.identity(_floated(s), _floated(s)), *differences)
    floats = [
        algebra.identity(q(u, first, *zs), add_up(p(first, *o) for o in [*orders, [*zs, u]]))
        for first in (y + w, x + y)
    ]
    over_orders = partial(identity_over, opaque=is_order)
    collected = equal_after(by_lemma.conclusion.right, _closed_form(s), floats, over_orders)
    in_g = algebra.identity(
        p(y + w, *zs, u), multiply([*zs, u]) * g(w, y, *[*zs, u][: k + last_index])
    )
    last = logic.rewrite(algebra.identity(_closed_form(s), _closed_form(s)), in_g)
    return (
        calc(_floated(s), given)
        .then(with_definedness(by_lemma, differences), by="each difference as above")
        .then(with_definedness(collected, differences), by="equation (1)")
        .then(with_definedness(last, differences), by="equation (2); see theorem-2-index")
    )


@claim(
    "theorem-2", "A fair bet between two players raises each bystander's equity",
    PAPER, "Theorem 2",
    reversed={"op": "<"}, flat_prizes={"prize_order": falling},
    weak={"op": ">=", "prize_order": falling}, printed_index={"last_index": 1},
)  # fmt: skip
def theorem_2(
    scope: Scope,
    op: str = ">",
    prize_order: Callable[[int], list[Relation]] = second_beats_last,
    last_index: int = 0,
) -> Argument:
    sizes = range(3, scope.max_players + 1)
    equities = [bystander(players).steps for players in sizes]
    bets = [bystander(players).fair_bets(op, *prize_order(players)) for players in sizes]
    second = Given(*at_most_all(x, y, u), *INSIDE)
    scenarios = [_scenario(k, last_index) for k in range(1, max(scope.max_k, 1) + 1)]
    confirm_strict(bets, ">")
    every = reach(scope, "theorem-2", in_coq="theorem-2")
    return Argument(
        "proved",
        every.scope,
        statement=[
            Prose(
                "Under the hypotheses of Theorem 1, a fair bet between A and B, all-ins included, "
                "raises the expected equity of every other player C."
            ),
        ],
        proof=[
            *every.blocks,
            by_expansion(scope),
            Prose("C holds {}. Only orders in which a bettor finishes ahead of C depend on the "
                 "wager; by symmetry, let B be the first of the two. With two places paid,", u),
            calc(p(y + w, u), second)
            .equals((y + w) * u / rest(y, w), by="definition of p")
            .equals(u * g(w, y), by="equation (2)"),
            Prose("which is convex. With more places paid, A floats through each order in which "
                 "both are paid, which gives differences such as"),
            _first_difference(),
            Prose("Adding these, and the orders in which A is not paid, gives for example"),
            scenarios[:2][-1],
            Prose("The first term is linear and the second convex. It remains to add all of these "
                 "up. With three players this reads:"),
            equities[0],
            Prose("A bettor who busts takes last place, and the others play for the other prizes. "
                 "At both all-ins the last form gives that equity."),
            Together(*all_ins(3)),
            Prose("Its computed second derivative is positive."),
            *for_fair_bets(bets[0], equities[0].theorem),
        ],
        unprinted=[*equities, *bets, *scenarios, *(t for n in sizes for t in all_ins(n))],
        examples=EXAMPLES,
        noted=every.noted,
    )  # fmt: skip
