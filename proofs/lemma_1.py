"""Lemma 1 of "The Independent Chip Model and Risk Aversion" for small k, in plain SymPy."""

from sympy import Mul, Symbol, expand, numer, symbols, together

x, y = symbols("x y")


def p(*shares):
    """The chance that these players finish first, second, ... in this order."""
    return Mul(*shares) / Mul(*(1 - sum(shares[:i]) for i in range(1, len(shares))))


def q(x, y, *zs):
    """Equation (1): y wins, the zs keep their order, and x takes any place among them."""
    return sum(p(y, *zs[:i], x, *zs[i:]) for i in range(len(zs) + 1))


def lemma_holds(k):
    zs = [Symbol(f"z{i}") for i in range(1, k + 1)]
    right = y / (x + y) * p(x + y, *zs) - p(y, *zs, 1 - x - y - sum(zs))
    return expand(numer(together(q(x, y, *zs) - right))) == 0


if __name__ == "__main__":
    for k in range(4):
        if not lemma_holds(k):
            raise SystemExit(f"Lemma 1 fails at k = {k}")
        print(f"Lemma 1 holds at k = {k}")
