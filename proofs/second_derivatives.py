"""The signs of g_k'' and q_k'' for small k, in plain SymPy.

Write a = x - w and b = y + w for the bettors' shares, and r for everyone who is not named.
The wager is in range exactly when a, b and r are positive, so a fraction whose numerator and
denominator have only positive coefficients in them is positive.
"""

from lemma_1 import q
from sympy import Mul, Poly, Symbol, fraction, symbols, together

x, y, w, a, b, r = symbols("x y w a b r")


def g(w, y, *zs):
    """Equation (2)."""
    return (y + w) / Mul(*(1 - y - w - sum(zs[:i]) for i in range(len(zs) + 1)))


def sign(expression, zs):
    """1 or -1 if the coefficients settle the sign, else 0."""
    in_slacks = expression.subs({x: a + w, y: b - w}).subs(b, 1 - a - r - sum(zs))
    result = 1
    for part in fraction(together(in_slacks).factor()):
        # b is back after putting 1 = a + b + r + sum(zs) into each factor.
        for factor, power in (f.as_base_exp() for f in Mul.make_args(part)):
            one = Symbol("one")
            whole = Poly(factor, a, r, *zs).homogenize(one).as_expr()
            coefficients = Poly(whole.subs(one, a + b + r + sum(zs)), a, b, r, *zs).coeffs()
            positive, negative = min(coefficients) > 0, max(coefficients) < 0
            result *= (1 if positive else -1 if negative else 0) ** power
    return result


if __name__ == "__main__":
    for k in range(3):
        zs = [Symbol(f"z{i}") for i in range(1, k + 1)]
        signs = sign(g(w, y, *zs).diff(w, 2), zs), sign(q(x - w, y + w, *zs).diff(w, 2), zs)
        if signs != (1, -1):
            raise SystemExit(f"k = {k}: the signs are {signs}")
        print(f"k = {k}: g'' > 0 and q'' < 0")
