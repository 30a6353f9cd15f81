"""g_k is positive, growing and convex: for every k by Lemma 2, and directly for small k."""

from functools import cache

from icmsym.claims.argument import Argument, Together
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import diff, g, rest
from icmsym.proof.kernel.terms import Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.equations import differentiated, flip, link
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.induction import Induction, by_induction

from .lemma_2 import F, G, product_signs
from .list_facts import with_orders
from .symbols import EXAMPLES, INSIDE, Z, at_most_all, numbered, w, x, y, z
from .written_out import g_written

NEW_FACTOR = 1 / rest(y, w, Z, z)


def _in_range(*zs: Term) -> list[Relation]:
    return [*at_most_all(x, y, *zs), *INSIDE]


def _derivative_of_reciprocal(divisor: Term, order: int) -> Term:
    return [1 / divisor, 1 / divisor**2, 2 / divisor**3][order]


@cache
def _new_factor(order: int) -> Calculation:
    steps = calc(diff(NEW_FACTOR, w, order), with_orders(Given(*_in_range(Z, z))))
    if order:
        steps = steps.equals(_derivative_of_reciprocal(rest(y, w, Z, z), order), by="chain rule")
    return steps.compares(">", 0, by="the wager is in range")


@cache
def induction(order: int, op: str = ">") -> Induction:
    """The sign of g_k's derivative of this order. It builds on the lower orders."""

    def base(given: Given) -> Calculation:
        steps = calc(diff(g(w, y), w, order), given)
        if order:
            reciprocal = _derivative_of_reciprocal(rest(y, w), order)
            steps = steps.equals(diff(1 / rest(y, w) - 1, w, order), by="equation (2)")
            steps = steps.equals(reciprocal, by="chain rule")
        else:
            steps = steps.equals((y + w) / rest(y, w), by="equation (2)")
            steps = steps.equals(1 / rest(y, w) - 1, by="algebra")
        return steps.compares(op, 0, by="the wager is in range")

    def step(given: Given, hypothesis: Theorem) -> Calculation:
        lower = [induction(lower).theorem for lower in range(order)]
        factor = [_new_factor(lower).theorem for lower in range(order + 1)]
        given = with_orders(given).knowing(*lower, hypothesis, *factor)
        product = given.use(product_signs()[order].theorem, {F: NEW_FACTOR, G: g(w, y, Z)})
        return (
            calc(diff(g(w, y, Z, z), w, order), given)
            .equals(product.conclusion.left, by="equation (2)")
            .then(product, by="Lemma 2, induction hypothesis")
        )

    return by_induction(_in_range(Z), relate(diff(g(w, y, Z), w, order), op, 0), Z, z, base, step)


def _as_printed(k: int) -> Theorem:
    zs = numbered("z", k)
    return Given(*_in_range(*zs)).equal(g(w, y, *zs), g_written(w, y, *zs))


def _computed(k: int, op: str) -> list[Theorem]:
    """The signs of equation (2), as printed, and of its computed derivatives."""
    given, same = Given(*_in_range(*numbered("z", k))), flip(_as_printed(k))
    equations = [differentiated(same, w, order) for order in range(3)]
    return [link(e, given.show(relate(e.conclusion.right, op, 0))) for e in equations]


@claim(
    "g-convex", "g and its first two derivatives are positive inside the wager range",
    PAPER, "proof of Theorem 1", reversed={"op": "<"},
)  # fmt: skip
def g_convex(scope: Scope, op: str = ">") -> Argument:
    inductions = [induction(order, op) for order in range(3)]
    return Argument(
        "proved",
        f"every k; also computed for k <= {scope.max_k}",
        statement=[Together(*(each.theorem for each in inductions))],
        proof=[
            Prose("Equation (2) defines g. For example:"),
            _as_printed(2),
            Prose(
                "By induction on the list {}, for each of the three in turn. When it is empty,", Z
            ),
            *(each.base for each in inductions),
            Prose("Adding {} brings one more factor, which meets the conditions of Lemma 2:", z),
            *(_new_factor(order) for order in range(3)),
            Prose("Therefore"),
            *(each.step for each in inductions),
        ],
        unprinted=[theorem for k in range(scope.max_k + 1) for theorem in _computed(k, op)],
        examples=EXAMPLES,
    )
