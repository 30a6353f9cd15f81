"""Irrational values: zero is called zero, and nothing else is, however small."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from flint import arb, fmpq

from icmsym.base.precision import working_precision
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.reals import TooWide, enclosed
from icmsym.proof.kernel.terms import ZERO, KernelError, Term, as_term, fold, relate, variable

x, y = variable("x"), variable("y")
CUBE_ROOT = Root((-2, 0, 0, 1), Fraction(1), Fraction(2))
POINT = {x: CUBE_ROOT, y: Root((-1, 0, 3), Fraction(-1), Fraction(0))}
BALLS = {
    "+": arb.__add__, "-": arb.__sub__, "*": arb.__mul__, "/": arb.__truediv__,
    "abs": abs, "sqrt": arb.sqrt, "min": arb.min, "max": arb.max,
}  # fmt: skip


def sqrt(value):
    return Term("sqrt", (as_term(value),))


def sign(term, point=POINT):
    """None where the term is undefined."""
    found = [op for op in "<=>" if holds(relate(term, op, 0), point)]
    assert len(found) < 2
    return found[0] if found else None


def random_term(random, depth):
    if not depth:
        number = Fraction(random.randint(-9, 9), random.randint(1, 4))
        return random.choice([x, y, as_term(number), sqrt(abs(number))])
    op = random.choice(list(BALLS))
    args = [random_term(random, random.randrange(depth)) for _ in range(2)]
    return Term(op, tuple(args[:1] if op in ("abs", "sqrt") else args))


def ball(term):
    """Without the kernel's heights."""

    def value(node, parts):
        if node.op == "number":
            return arb(fmpq(*node.value.as_integer_ratio()))
        return BALLS[node.op](*parts)

    return fold(term, value, done={x: arb(2).root(3), y: -arb(3).rsqrt()})


def test_a_random_value_differs_from_the_fractions_next_to_it_and_equals_itself():
    random, seen = Random(0), Counter()
    for _ in range(150):
        term, scale = random_term(random, 3), 2 ** random.choice([10, 70, 300])
        with working_precision(2000):
            value = ball(term)
            below = (value * scale - 0.5).floor().unique_fmpz() if value.is_finite() else None
        if below is not None:
            assert sign(term - Fraction(int(below), scale)) == ">", term
            assert sign(term - Fraction(int(below) + 2, scale)) == "<", term
            assert sign((term + 1) * (term - 1) - term**2 + 1) == "=", term
            seen[term.op] += 1
    assert min(seen[op] for op in BALLS) > 5


# Each is tiny because its conjugates are large, or because its denominator is.
SMALL = {
    "a unit": sqrt(2) - 1,
    "a unit of degree four": sqrt(sqrt(2)) - 1,
    "two roots": sqrt(3) - sqrt(2),
    "a root of a polynomial": x - 1,
    "an inverse": 1 / (1 + sqrt(2)),
    "a leading coefficient": -y,
    "a root of a fraction": sqrt(Fraction(1, 10)),
}


@pytest.mark.parametrize("power", [30, 60, 120])
@pytest.mark.parametrize("name", SMALL)
def test_a_tiny_number_is_not_zero(name, power):
    assert sign(SMALL[name] ** power) == ">"
    assert sign(1 / SMALL[name] ** power) == ">"


N = 2**20
# Each takes the number of bits. None is zero, and each is about as small as its bound allows.
NEAR_THE_BOUND = [
    lambda bits: root(N * N + 1) + -N,
    lambda bits: root(N**4 + 1).root(2) + -N,
    lambda bits: (root(N + 1) + root(N - 1)) * root(N) + -2 * N,
    lambda bits: Root((1, N, -1), Fraction(-1), Fraction(1)).enclosure(bits),
    lambda bits: Root((-(N**3) - 1, 0, 0, 1), Fraction(0), Fraction(2 * N)).enclosure(bits) + -N,
    lambda bits: Root((-1, N), Fraction(-1), Fraction(2)).enclosure(bits),
    lambda bits: Root((-2, 0, 1), Fraction(1), Fraction(2)).enclosure(bits) * 470832 + -665857,
    lambda bits: root(2) * Fraction(1, N) * Fraction(1, N),
    lambda bits: enclosed(N) ** -1,
    lambda bits: (root(2) * N + 1) ** -2,
    lambda bits: (root(N * N + 1) + -N).root(2) ** 7,
    lambda bits: (root(N * N + 1) + -N) ** 7,
    lambda bits: (root(2) * 470832 + -665857) ** -1 + 10**6,
]


def root(number):
    return enclosed(number).root(2)


@pytest.mark.parametrize("number", NEAR_THE_BOUND)
def test_no_precision_calls_a_number_near_the_separation_bound_zero(number):
    signs = set()
    for bits in range(2, 200):
        with suppress(TooWide), working_precision(bits):
            signs.add(number(bits).sign())
    assert signs in ({-1}, {1})


@pytest.mark.parametrize(
    "zero",
    [
        sqrt(2) + sqrt(3) - sqrt(5 + 2 * sqrt(6)),
        x**3 - 2,
        0 * x,
        y + 1 / sqrt(3),
        Term("abs", (y,)) - sqrt(y * y),
        Term("min", (sqrt(8), 2 * sqrt(2))) - sqrt(8),
    ],
    ids=repr,
)
def test_a_hidden_zero_is_a_pole_and_the_edge_of_a_root(zero):
    tiny = Fraction(1, 2**200)
    assert sign(zero) == sign(Term(">", (zero, ZERO))) == "="
    assert (sign(1 / zero), sign(zero**-2), sign(zero**0)) == (None, None, ">")
    assert (sign(sqrt(zero - tiny)), sign(sqrt(zero) + 1)) == (None, ">")


def test_an_interval_with_three_roots_gives_the_same_one_at_every_precision():
    point = {x: Root((0, -2, 0, 1), Fraction(-3), Fraction(2))}
    assert sign(x + sqrt(2), point) == "="
    assert sign(x + sqrt(2) + Fraction(1, 2**500), point) == ">"


@pytest.mark.parametrize(("low", "high"), [(2, 3), (-2, 2), (2, 1)])
def test_an_interval_must_rise_and_hold_a_change_of_sign(low, high):
    with pytest.raises(KernelError, match="does not change sign"):
        Root((-2, 0, 1), Fraction(low), Fraction(high)).enclosure(64)


def test_a_zero_past_the_bound_is_refused_rather_than_guessed():
    total = sum(map(sqrt, (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)), ZERO)
    with pytest.raises(KernelError, match="too close to tell"):
        sign(total - (total + 0), {})
