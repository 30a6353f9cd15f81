"""The signs of g_k'' and q_k'' for small k, in plain SymPy.

Let the bettors hold a and b chips after the wager, the named players z1, ..., zk, and everyone
else r. The wager is in range exactly when these are positive, so a fraction whose numerator and
denominator have only positive coefficients in them is positive.
"""

from lemma_1 import q
from sympy import Mul, Poly, Symbol, factor, fraction, symbols

x, y, w, a, b, r = symbols("x y w a b r")


def g(w, y, *zs):
    """Equation (2)."""
    return (y + w) / Mul(*(1 - y - w - sum(zs[:i]) for i in range(len(zs) + 1)))


def sign(expression, zs):
    """1 or -1 if the coefficients settle the sign, else 0."""
    total = a + b + r + sum(zs)
    shares = {x: a / total + w, y: b / total - w} | {z: z / total for z in zs}
    result = 1
    for part in fraction(factor(expression.subs(shares, simultaneous=True))):
        coefficients = Poly(part, a, b, r, *zs).coeffs()
        result *= 1 if min(coefficients) > 0 else -1 if max(coefficients) < 0 else 0
    return result


if __name__ == "__main__":
    for k in range(3):
        zs = [Symbol(f"z{i}") for i in range(1, k + 1)]
        signs = sign(g(w, y, *zs).diff(w, 2), zs), sign(q(x - w, y + w, *zs).diff(w, 2), zs)
        if signs != (1, -1):
            raise SystemExit(f"k = {k}: the signs are {signs}")
        print(f"k = {k}: g'' > 0 and q'' < 0")
