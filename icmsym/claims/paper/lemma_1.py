"""Lemma 1: the paper's induction for every k, and beside it the direct expansions."""

from collections.abc import Callable
from functools import cache

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import add_up, p, q, rest
from icmsym.proof.kernel.terms import Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.induction import Induction, by_induction

from .list_facts import with_orders
from .symbols import EXAMPLES, S, Z, at_length, at_most_all, numbered, v, x, y, z
from .written_out import p_written, q_written


def closed_form(x: Term, y: Term, *zs: Term, p: Callable[..., Term] = p) -> Term:
    return y / (x + y) * p(x + y, *zs) - p(y, *zs, rest(x, y, *zs))


@cache
def one_more_follower() -> Induction:
    """A player who follows in every term of equation (1) multiplies each by the same factor."""

    def base(given: Given) -> Calculation:
        return calc(q(x, y, then=[S, v]), with_orders(given, [y, x, S])).equals(
            q(x, y, then=[S]) * v / _rest_after(), by="definitions of q and p"
        )

    def step(given: Given, shorter: Theorem) -> Calculation:
        given = with_orders(given, [y, Z, z, x, S])
        shorter = given.use(shorter, {S: [z, S]})
        return (
            calc(q(x, y, Z, z, then=[S, v]), given.knowing(shorter))
            .equals(q(x, y, Z, then=[z, S, v]) + p(y, Z, z, x, S, v), by="equation (1)")
            .equals(
                (q(x, y, Z, then=[z, S]) + p(y, Z, z, x, S)) * (v / rest(x, y, Z, z, S)),
                shorter,
                by="induction hypothesis, definition of p",
            )
            .equals(q(x, y, Z, z, then=[S]) * v / _rest_after(Z, z), by="equation (1)")
        )

    conclusion = relate(q(x, y, Z, then=[S, v]), "=", q(x, y, Z, then=[S]) * v / _rest_after(Z))
    return by_induction(at_most_all(x, y, Z, S, v), conclusion, Z, z, base, step)


def _rest_after(*zs: Term) -> Term:
    return at_length(rest(x, y, Z, S), *zs)


@cache
def induction(form: Callable[..., Term] = closed_form) -> Induction:
    def base(given: Given) -> Calculation:
        return (
            calc(q(x, y), given)
            .equals(y * x / (1 - y), by="equation (1)")
            .equals(y / (x + y) * (x + y) - y * rest(x, y) / (1 - y), by="algebra")
            .equals(at_length(form(x, y, Z)), by="definition of p")
        )

    def step(given: Given, hypothesis: Theorem) -> Calculation:
        given = with_orders(given, [y, Z], [x + y, Z])
        hypothesis = given.settle(hypothesis)
        follower = given.use(one_more_follower().theorem, {S: [], v: z})
        last = z / rest(x, y, Z)
        x_last = p(y, Z, z, x)
        return (
            calc(q(x, y, Z, z), given.knowing(hypothesis, follower))
            .equals(q(x, y, Z) * last + x_last, follower, by="equation (1), common factor")
            .equals(form(x, y, Z) * last + x_last, hypothesis, by="induction hypothesis")
            .equals(y / (x + y) * p(x + y, Z, z) - p(y, Z, z) + x_last, by="definition of p")
            .equals(at_length(form(x, y, Z), Z, z), by="definition of p")
        )

    conclusion = relate(q(x, y, Z), "=", form(x, y, Z))
    return by_induction(at_most_all(x, y, Z), conclusion, Z, z, base, step)


def _expansions(k: int) -> list[Theorem]:
    zs = numbered("z", k)
    given = Given(*at_most_all(x, y, *zs))
    return [
        given.equal(q_written(x, y, *zs), closed_form(x, y, *zs, p=p_written)),
        given.equal(q_written(x, y, *zs), q(x, y, *zs)),
    ]


def _wrong_sign(x: Term, y: Term, *zs: Term) -> Term:
    return y / (x + y) * p(x + y, *zs) + p(y, *zs, rest(x, y, *zs))


def _right_at_zero_only(x: Term, y: Term, *zs: Term) -> Term:
    return closed_form(x, y, *zs) + add_up(zs)


@claim(
    "lemma-1", "A closed form for floating one player through an order", PAPER, "Lemma 1",
    wrong_base={"form": _wrong_sign}, wrong_step={"form": _right_at_zero_only},
)  # fmt: skip
def lemma_1(scope: Scope, form: Callable[..., Term] = closed_form) -> Argument:
    lemma, follower = induction(form), one_more_follower()
    two = numbered("z", 2)
    floated = Given(*at_most_all(x, y, *two)).equal(
        q(x, y, *two), add_up(p(y, *two[:i], x, *two[i:]) for i in range(3))
    )
    return Argument(
        "proved",
        f"every k; also expanded for k <= {scope.max_k}",
        statement=[lemma.theorem],
        proof=[
            Prose("Equation (1) defines q as a sum over the places of {}. For example:", x),
            floated,
            Prose("The proof is by induction on the list {}. When it is empty,", Z),
            lemma.base,
            Prose("Suppose the lemma for {}, and add {}:", Z, z),
            lemma.step,
            Prose(
                "The common factor in the first step needs an induction of its own. Write the "
                "players who follow in every term of equation (1) after a bar."
            ),
            follower.theorem,
            Prose("For an empty list {},", Z),
            follower.base,
            Prose("and with {} added,", z),
            follower.step,
        ],
        unprinted=[t for k in range(scope.max_k + 1) for t in _expansions(k)],
        examples=EXAMPLES,
    )
