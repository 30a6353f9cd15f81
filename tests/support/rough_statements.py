"""Random statements with roots, absolute values, extremes, `and` and `or`, and a judge of them.

The judge reads them with Python's parser and shares no code with ours.
"""

import ast
import operator
import re
from fractions import Fraction
from math import isqrt

from .deciding import CONDITIONS

# Roots have 300 digits, so a sum that is far smaller than any hair is zero.
UNIT, NOISE = 10**300, Fraction(1, 10**120)
VALUES = [Fraction(value) for value in ("-2", "-1/2", "0", "1/3", "1", "2")]


def _root(square):
    if square < 0:
        raise ArithmeticError
    return Fraction(isqrt(int(square * UNIT**2)), UNIT)


def _gap(a, b):
    return a - b if abs(a - b) > NOISE else Fraction(0)


MEANINGS = {
    ast.Add: lambda a, b: _gap(a, -b), ast.Sub: _gap, ast.Mult: operator.mul,
    ast.Div: operator.truediv, ast.Pow: operator.pow, ast.And: all, ast.Or: any,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge, "sqrt": _root, "abs": abs, "min": min, "max": max,
}  # fmt: skip


def _value(node, point):
    match node:
        case ast.Constant(number):
            return Fraction(number)
        case ast.Name(name):
            return point[name]
        case ast.UnaryOp(ast.USub(), inside):
            return -_value(inside, point)
        case ast.BinOp(left, op, right):
            return MEANINGS[type(op)](_value(left, point), _value(right, point))
        case ast.Call(ast.Name(name), arguments):
            return MEANINGS[name](*(_value(argument, point) for argument in arguments))
        case ast.BoolOp(op, parts):
            return MEANINGS[type(op)](_value(part, point) for part in parts)
    try:
        sides = [_value(side, point) for side in (node.left, *node.comparators)]
    except ArithmeticError:
        return False
    links = zip(sides, node.ops, sides[1:], strict=False)
    return all(MEANINGS[type(op)](_gap(a, b), 0) for a, op, b in links)


def judge(text):
    """A function of a point. Commas join conditions, and literals are whole."""
    code = re.sub(r"(?<![<>!])=", "==", text).replace("^", "**")
    parts = ast.parse(f"[{code}]", mode="eval").body.elts
    return lambda point: all(_value(part, point) for part in parts)


def as_fraction(value):
    """An irrational number of a witness, to as many digits as a root has."""
    if isinstance(value, Fraction):
        return value

    def is_positive(x):
        return sum(n * x**i for i, n in enumerate(value.polynomial)) > 0

    low, high = value.low, value.high
    start = is_positive(low)
    assert start != is_positive(high)
    while (high - low) * UNIT > 1:
        middle = (low + high) / 2
        low, high = (middle, high) if is_positive(middle) == start else (low, middle)
    return low


def rough_expression(random, depth, *, is_total=False):
    """One that `is_total` is defined everywhere."""
    if depth == 0:
        return random.choice(["x", "x", "y", "y", "1", "2", "(1/2)"])
    a, b = (rough_expression(random, random.randrange(depth), is_total=is_total) for _ in "ab")
    total = [
        f"({a} + {b})", f"({a} - {b})", f"({a}*{b})", f"abs({a} - {b})", f"min({a}, {b})",
        f"max({a}, {b})", f"sqrt(({a})^2 + 1)",
    ]  # fmt: skip
    return random.choice(total if is_total else [*total, f"sqrt({a})", f"({a}/{b})", f"({a})^2"])


ROUGH_CONDITIONS = [
    *(condition for condition in CONDITIONS if "z" not in condition),
    "abs(x) <= 1", "sqrt(x) < y", "x > 1 or y > 1", "x = y or x = 2", "min(x, y) >= 0",
    "max(x, y) = 1", "x^2 = 2", "x^2 + y^2 = 3", "(x > 0 and y > 0) or x*y = -1",
]  # fmt: skip


def rough_problem(random):
    a, b, c, d = (rough_expression(random, random.randint(1, 2)) for _ in range(4))
    op, other = (random.choice(["<", "<=", "<=", "="]) for _ in range(2))
    statement = random.choice([
        f"{a} {op} {b}",
        f"{a} {op} {b} or {c} {other} {d}",
        f"{a} {op} {b} or {b} {other} {a}",
        f"{a} != {b} or {a}*{c} {op} {b}*{c}",
        f"min({a}, {b}) {op} {a} and {c} {other} abs({c})",
        f"abs({a} + {b}) {op} abs({a}) + abs({b})",
        f"sqrt({a}*{b}) {op} sqrt({a})*sqrt({b})",
        f"{a} {op} sqrt(({a})^2 + {b})",
    ])  # fmt: skip
    return statement, ", ".join(random.sample(ROUGH_CONDITIONS, random.randint(0, 2)))


# Each is true for all u and v, with no room to spare where u = v. The hair is h.
LAWS = [
    "2*u*v + h <= u^2 + v^2",
    "min(u, v) + h <= (u + v)/2",
    "abs(u) - abs(v) + h <= abs(u - v)",
    "sqrt(abs(u*v)) + h <= (abs(u) + abs(v))/2",
    "abs(u + v) + h <= sqrt(2*u^2 + 2*v^2)",
    "u + h <= v or v + h <= u",
    "min(u, v) <= u and v + h <= max(u, v)",
]


def tight_problem(random):
    """A true statement, the same made false by a hair, and a point at which that shows."""
    point = {name: random.choice(VALUES) + Fraction(random.randrange(2), 7) for name in "xy"}
    u, w = (rough_expression(random, random.randint(0, 1), is_total=True) for _ in "uw")
    shift = re.sub(r"\b[xy]\b", lambda name: f"({point[name[0]]})", f"{u} - {w}")
    law, hair = random.choice(LAWS), f"1/10^{random.choice([3, 9, 30])}"

    def written(h):
        parts = {"u": f"({u})", "v": f"({w} + {shift})", "h": h}
        return re.sub(r"\b[uvh]\b", lambda name: parts[name[0]], law)

    return written("0"), written(hair), point
