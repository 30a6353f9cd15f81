"""q_k is strictly concave in the wager: for every k, and directly for small k."""

from collections.abc import Callable
from functools import cache

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import diff, g, multiply, p, q, rest
from icmsym.proof.kernel.terms import Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.equations import differentiated, link
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.induction import Induction, by_induction

from . import g_convex, lemma_1
from .list_facts import product_is_positive, with_orders
from .symbols import (
    EXAMPLES,
    INSIDE,
    Z,
    at_length,
    at_most_all,
    numbered,
    simplex,
    v,
    w,
    x,
    y,
    z,
)  # fmt: skip
from .written_out import q_written

Shares = Callable[..., list[Relation]]


@cache
def p_through_g() -> Induction:
    """An order that the winner of the wager heads is a constant times g."""
    multiple = multiply([Z, v]) * g(w, y, Z)

    def base(given: Given) -> Calculation:
        return calc(p(y + w, v), given).equals(at_length(multiple), by="definitions of p and g")

    def step(given: Given, shorter: Theorem) -> Calculation:
        given = with_orders(given)
        shorter = given.use(shorter, {v: z})
        last = v / rest(y, w, Z, z)
        return (
            calc(p(y + w, Z, z, v), given.knowing(shorter))
            .equals(p(y + w, Z, z) * last, by="definition of p")
            .equals(shorter.conclusion.right * last, shorter, by="induction hypothesis")
            .equals(at_length(multiple, Z, z), by="equation (2)")
        )

    conclusion = relate(p(y + w, Z, v), "=", multiple)
    return by_induction([*at_most_all(x, y, Z), *INSIDE], conclusion, Z, z, base, step)


def lemma_1_after_the_bet(given: Given, *zs: Term) -> Theorem:
    """Lemma 1 for the stacks x - w and y + w, whose sum does not depend on w."""
    instance = given.use(lemma_1.induction().theorem, {x: x - w, y: y + w, Z: zs})
    others = at_length(rest(x - w, y + w, Z), *zs), rest(x, y, *zs)
    return given.tidy(instance, ((x - w) + (y + w), x + y), others)


def _linear_part(*zs: Term) -> Term:
    return (y + w) / (x + y) * p(x + y, *zs)


def _weight(*zs: Term) -> Term:
    return multiply([*zs, rest(x, y, *zs)])


@cache
def for_every_k(op: str = "<", shares: Shares = simplex) -> tuple[Calculation, Calculation]:
    given = with_orders(Given(*shares(x, y, Z), *INSIDE), [x + y, Z])
    given = given.knowing(product_is_positive(), g_convex.induction(2).theorem)
    through_g = given.use(p_through_g().theorem, {v: rest(x, y, Z)})
    split = (
        calc(q(x - w, y + w, Z), given.knowing(through_g))
        .then(lemma_1_after_the_bet(given, Z), by="Lemma 1")
        .equals(_linear_part(Z) - _weight(Z) * g(w, y, Z), through_g, by="the identity above")
    )
    curvature = (
        calc(diff(split.start, w, 2), given)
        .then(differentiated(split.theorem, w, 2), by="the last equation")
        .equals(-(_weight(Z) * diff(g(w, y, Z), w, 2)), by="the first term is linear")
        .compares(op, 0, by="g is convex")
    )
    return split, curvature


@cache
def computed(k: int, floated: Callable[..., Term] = q_written) -> Theorem:
    """The sign of the second derivative of equation (1), without any induction."""
    zs = numbered("z", k)
    given = Given(*simplex(x, y, *zs), *INSIDE)
    split = given.equal(floated(x - w, y + w, *zs), _linear_part(*zs) - _weight(*zs) * g(w, y, *zs))
    second = differentiated(split, w, 2)
    return link(second, given.show(second.conclusion.right < 0))


@claim(
    "q-concave", "q is strictly concave in the wager", PAPER, "proof of Theorem 1",
    reversed={"op": ">"}, nobody_else={"shares": at_most_all},
)  # fmt: skip
def q_concave(scope: Scope, op: str = "<", shares: Shares = simplex) -> Argument:
    split, curvature = for_every_k(op, shares)
    through_g = p_through_g()
    return Argument(
        "proved",
        f"every k; also computed for k <= {scope.max_k}",
        statement=[curvature.theorem],
        proof=[
            Prose("First an identity, by induction on the list {}.", Z),
            through_g.theorem,
            Prose("When the list is empty,"),
            through_g.base,
            Prose("and with {} added,", z),
            through_g.step,
            Prose("Now q splits into a linear part and a multiple of g:"),
            split,
            Prose("So"),
            curvature,
        ],
        unprinted=[computed(k) for k in range(scope.max_k + 1)],
        examples=EXAMPLES,
    )
