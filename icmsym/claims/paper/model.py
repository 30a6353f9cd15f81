"""What the paper says of the model itself: the chance of first place, and the formula for p."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up, multiply, p, rest
from icmsym.proof.kernel.terms import Term, relate, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.equations import flip, link
from icmsym.proof.prover.given import Given

from .any_number import reach
from .list_facts import with_orders
from .symbols import EXAMPLES, U, at_most_all, numbered, simplex, whole_table, x
from .written_out import p_written

f = variable("f")


@claim(
    "first-place", "Fair hands make the chance of winning equal to the chip share",
    PAPER, "Section 2", squared={"chance": x * x},
)  # fmt: skip
def first_place(scope: Scope, chance: Term = x) -> Argument:
    mean_gain = (1 - f) * -x + f * (1 - x)
    fair = relate(mean_gain, "=", 0)
    steps = (
        calc(f, Given(fair))
        .equals(chance + mean_gain, by="algebra")
        .equals(chance, logic.assume(fair), by="the mean gain is zero")
    )
    return Argument(
        "proved",
        "if play ends and the mean gain is zero",
        statement=[
            Prose(
                "A player with the share {} wins with chance {}. Since play ends, they gain {} or "
                "lose {}. That fair hands make the mean of this zero is the hypothesis.",
                x, f, 1 - x, x,
            ),
            steps.theorem,
        ],
        proof=[steps],
        examples=[{x: Fraction(1, 3), f: Fraction(1, 3)}],
    )  # fmt: skip


def _from_the_recursion(k: int, formula: Callable[..., Term]) -> Calculation:
    xs = numbered("x", k)
    one_at_a_time = [xs[0], *(xs[i] / rest(*xs[:i]) for i in range(1, k))]
    return (
        calc(p(*xs), Given(*at_most_all(*xs)))
        .equals(multiply(one_at_a_time), by="each place goes by share of the chips still in play")
        .equals(formula(*xs), by="algebra")
    )


@cache
def _all_orders(players: int) -> Theorem:
    """However the last players finish after those in U, the chances add up to that of U."""
    xs = numbered("x", players)
    given = with_orders(Given(*whole_table(U, *xs)), [U])
    by_next = add_up(p(U, first) for first in xs)
    total = given.equal(by_next, p(U), given.show(relate(rest(U), "=", add_up(xs))))
    if players == 1:
        return total
    later = (
        given.use(_all_orders(players - 1), {U: [U, first], **_seats(xs, without=first)})
        for first in xs
    )
    return flip(logic.rewrite(flip(total), *map(flip, later)))


def _seats(xs: list[Term], without: Term) -> dict[Term, Term]:
    return dict(zip(xs, [other for other in xs if other is not without], strict=False))


def _total_chance(players: int, total: int) -> Theorem:
    xs = numbered("x", players - 1)
    given = Given(*simplex(*xs))
    orders = given.use(_all_orders(players), {U: [], numbered("x", players)[-1]: rest(*xs)})
    return link(orders, given.equal(p(), total))


def _one_divisor_too_many(*xs: Term) -> Term:
    return p_written(*xs) / rest(*xs)


@claim(
    "p-distribution", "The formula for p follows from the model, and all orders sum to 1",
    PAPER, "Section 3", wrong_index={"formula": _one_divisor_too_many}, wrong_total={"total": 2},
)  # fmt: skip
def p_distribution(
    scope: Scope, formula: Callable[..., Term] = p_written, total: int = 1
) -> Argument:
    formulas = [_from_the_recursion(k, formula) for k in range(1, max(scope.max_k, 1) + 1)]
    totals = [_total_chance(players, total) for players in range(2, scope.max_players + 1)]
    every = reach(scope, "p-formula", "p-distribution")
    return Argument(
        "proved",
        f"every k and N; also expanded for k <= {scope.max_k}, N <= {scope.max_players}",
        statement=[
            Prose("The formula for p holds for every k, and the chances of all finishing orders "
                 "add up to 1 for every N. For example:"),
            formulas[:4][-1].theorem,
            totals[1],
        ],
        proof=[
            *every.blocks,
            Prose("As a cross-check, small sizes are written out:"),
            formulas[:4][-1],
        ],
        unprinted=[*formulas, *totals],
        examples=EXAMPLES,
        noted=every.noted,
    )  # fmt: skip
