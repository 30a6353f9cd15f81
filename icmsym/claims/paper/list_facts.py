"""Facts about lists of any length that the paper uses without comment."""

from functools import cache

from icmsym.proof.kernel.definitions import add_up, multiply, p
from icmsym.proof.kernel.terms import Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.induction import by_induction

from .symbols import Z, at_length, positive, z


def _sign_of_every_list(term: Term, op: str, *hypotheses: Relation) -> Theorem:
    """In the step, one definition unfolds and the sign follows from the parts."""

    def base(given: Given) -> Calculation:
        return calc(at_length(term), given).compares(op, 0, by="the list is empty")

    def step(given: Given, so_far: Theorem) -> Calculation:
        return calc(at_length(term, Z, z), given.knowing(so_far)).compares(op, 0, by="signs")

    return by_induction([*positive(Z), *hypotheses], relate(term, op, 0), Z, z, base, step).theorem


@cache
def sum_is_nonnegative() -> Theorem:
    return _sign_of_every_list(add_up([Z]), ">=")


@cache
def product_is_positive() -> Theorem:
    return _sign_of_every_list(multiply([Z]), ">")


@cache
def p_is_positive() -> Theorem:
    return _sign_of_every_list(p(Z), ">", add_up([Z]) <= 1)


def with_orders(given: Given, *orders: list[Term]) -> Given:
    """Add that each positive list has a nonnegative sum, and that these orders can happen."""
    lists = [h.left.args[0].args[0] for h in given.hypotheses if h.left.op == "least"]
    given = given.knowing(*(given.use(sum_is_nonnegative(), {Z: [members]}) for members in lists))
    return given.knowing(*(given.use(p_is_positive(), {Z: order}) for order in orders))
