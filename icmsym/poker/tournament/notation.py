"""The paper's p, q and g as plain SymPy expressions."""

from itertools import accumulate

from sympy import Add, Expr, Mul

from icmsym.base.amounts import SymbolicAmount, to_expression
from icmsym.base.errors import InputError


def p(*shares: SymbolicAmount) -> Expr:
    """The chance that players with these shares of the chips finish first, second, and so on.

    Args:
        shares: Numbers or SymPy expressions, the winner's first.

    Returns:
        An exact SymPy expression.

    Raises:
        InputError: A share is unreadable, or the value is undefined because no chips are left.

    >>> p("1/2", "3/10")
    3/10
    """
    xs = [to_expression(share) for share in shares]
    return _over_remainders(Mul(*xs), xs[:-1])


def q(x: SymbolicAmount, y: SymbolicAmount, *zs: SymbolicAmount) -> Expr:
    """Equation (1): y wins, the zs follow in order, and x takes any place after y among them.

    Args:
        x: The share of the player whose chance this is.
        y: The winner's share.
        zs: The shares of the others who finish in these places.

    Returns:
        An exact SymPy expression.

    Raises:
        InputError: A share is unreadable, or the value is undefined because no chips are left.

    >>> q("1/4", "1/2")
    1/4
    """
    return Add(*(p(y, *zs[:i], x, *zs[i:]) for i in range(len(zs) + 1)))


def g(w: SymbolicAmount, y: SymbolicAmount, *zs: SymbolicAmount) -> Expr:
    """Equation (2), the part of q that is not linear in the wager w.

    Args:
        w: The share that the winner gains by the wager.
        y: The winner's share before it.
        zs: The shares of those who follow, in order.

    Returns:
        An exact SymPy expression.

    Raises:
        InputError: A share is unreadable, or the value is undefined because no chips are left.

    >>> g("1/10", "2/5", "1/4")
    4
    """
    winner = to_expression(y) + to_expression(w)
    return _over_remainders(winner, [winner, *map(to_expression, zs)])


def _over_remainders(numerator: Expr, shares: list[Expr]) -> Expr:
    remainders = [1 - taken for taken in accumulate(shares)]
    if 0 in remainders:
        players = remainders.index(0) + 1
        raise InputError(f"undefined: no chips are left after the first {players} of these shares")
    return numerator / Mul(*remainders)
