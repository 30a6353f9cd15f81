"""The paper's p, q and g as plain SymPy expressions."""

from itertools import accumulate

from sympy import Add, Expr, Mul

from icmsym.base.amounts import to_expression
from icmsym.base.errors import InputError


def p(*shares: object) -> Expr:
    """The chance that players with these shares of the chips finish first, second, and so on.

    >>> p("1/2", "3/10")
    3/10
    """
    xs = [to_expression(share) for share in shares]
    return _over_remainders(Mul(*xs), xs[:-1])


def q(x: object, y: object, *zs: object) -> Expr:
    """Equation (1): y wins, the zs follow in order, and x takes any place after y among them."""
    return Add(*(p(y, *zs[:i], x, *zs[i:]) for i in range(len(zs) + 1)))


def g(w: object, y: object, *zs: object) -> Expr:
    """Equation (2), the part of q that is not linear in the wager w."""
    winner = to_expression(y) + to_expression(w)
    return _over_remainders(winner, [winner, *map(to_expression, zs)])


def _over_remainders(numerator: Expr, shares: list[Expr]) -> Expr:
    remainders = [1 - taken for taken in accumulate(shares)]
    if 0 in remainders:
        players = remainders.index(0) + 1
        raise InputError(f"undefined: no chips are left after the first {players} of these shares")
    return numerator / Mul(*remainders)
