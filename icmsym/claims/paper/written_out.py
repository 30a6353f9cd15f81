"""p, q and g exactly as the paper prints them, owing nothing to the kernel's recursions."""

from icmsym.proof.kernel.definitions import add_up, multiply, rest
from icmsym.proof.kernel.terms import Term


def p_written(*shares: Term) -> Term:
    remainders = [rest(*shares[:i]) for i in range(1, len(shares))]
    return multiply(shares) / multiply(remainders) if remainders else multiply(shares)


def q_written(x: Term, y: Term, *zs: Term) -> Term:
    """Equation (1)."""
    return add_up(p_written(y, *zs[:i], x, *zs[i:]) for i in range(len(zs) + 1))


def g_written(w: Term, y: Term, *zs: Term) -> Term:
    """Equation (2)."""
    return (y + w) / multiply(rest(y, w, *zs[:i]) for i in range(len(zs) + 1))
