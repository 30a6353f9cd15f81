"""The terms of the Independent Chip Model. proofs/icm.md defines its functions."""

from collections.abc import Iterable, Sequence
from functools import reduce

from icmsym.proof.kernel.definitions import collapse
from icmsym.proof.kernel.sums import mean
from icmsym.proof.kernel.terms import ONE, Operand, Relation, Term, as_term, items, relate

TABLES = ("equity", "icm", "payout")


def p(*shares: Operand) -> Term:
    """The chance that these players finish first, second, ... in this order."""
    return Term("p", (items(shares),))


def q(x: Operand, y: Operand, *zs: Operand, then: Sequence[Operand] = ()) -> Term:
    """Equation (1), with the players in `then` following in every one of its terms."""
    return Term("q", (as_term(x), as_term(y), items(zs), items(then)))


def g(w: Operand, y: Operand, *zs: Operand) -> Term:
    """Equation (2)."""
    return Term("g", (as_term(w), as_term(y), items(zs)))


def rest(*shares: Term) -> Term:
    """One minus the shares: what everyone else holds."""
    return reduce(Term.__sub__, [collapse("sum", share) for share in shares], ONE)


def equity(stacks: Iterable[Operand], prizes: Iterable[Operand]) -> Term:
    """The expected prize of the first player; undefined unless every stack is positive."""
    return Term("equity", (items(stacks), items(prizes)))


def fair(bet: Term, low: Term, high: Term) -> list[Relation]:
    """The bet stays in its range, has mean 0, and is not always 0."""
    return [bet >= low, bet <= high, relate(mean(bet), "=", 0), mean(bet**2) > 0]
