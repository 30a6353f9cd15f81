"""Values and slopes of exp, log, roots and real powers, against another library's."""

from collections import Counter
from fractions import Fraction
from random import Random

import mpmath
import pytest

from icmsym.proof.kernel.algebra import derivative
from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.reals import CannotTell
from icmsym.proof.kernel.terms import Term, abstract, as_term, fold, relate, variable

x = variable("x")
MP = mpmath.mp.clone()
MP.dps = 120
NUMBERS = [Fraction(n) for n in (0, 1, 2, -1, 3, "1/2", "-3/2", "1/3", "7/5")]
MARGIN = Fraction(1, 10**20)


class Undefined(Exception):
    pass


class TooClose(Exception):
    """Rounding could decide whether the term is defined."""


def require(condition, near=1):
    if 0 < abs(near) < 1e-80 or abs(near) > 1e4:
        raise TooClose
    if not condition:
        raise Undefined
    return True


def power(base, exponent):
    require(True, base), require(True, exponent - MP.nint(exponent)), require(True, exponent)
    require(base > 0 or (exponent == MP.nint(exponent) and base != 0) or (base == 0 <= exponent))
    return base**exponent


OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: require(b != 0, b) and a / b,
    "power": power,
    "exp": lambda a: require(True, a) and MP.exp(a),
    "log": lambda a: require(a > 0, a) and MP.log(a),
    "sqrt": lambda a: require(a >= 0, a) and MP.sqrt(a),
    "abs": abs,
}


def random_term(random, depth):
    if not depth:
        return x if random.random() < 0.5 else as_term(random.choice(NUMBERS))
    op = random.choice(list(OPERATIONS))
    count = 1 if op in ("exp", "log", "sqrt", "abs") else 2
    return Term(op, tuple(random_term(random, random.randrange(depth)) for _ in range(count)))


def value(term, at):
    def combine(node, parts):
        return OPERATIONS[node.op](*parts) if parts else MP.convert(node.value)

    return fold(term, combine, done={x: MP.convert(at)})


def is_near(term, number, point):
    middle = Fraction(int(MP.nint(number * 10**30)), 10**30)
    margin = MARGIN * (1 + abs(middle))
    return holds(term > middle - margin, point) and holds(term < middle + margin, point)


@pytest.mark.parametrize("count", [400, pytest.param(8000, marks=pytest.mark.slow)])
def test_values_and_where_they_are_defined(count):
    random, seen = Random(count), Counter()
    for _ in range(count):
        term, at = random_term(random, 3), random.choice(NUMBERS)
        try:
            try:
                assert is_near(term, value(term, at), {x: at}), (term, at)
                seen["defined"] += 1
            except Undefined:
                assert not holds(relate(term, "=", term), {x: at}), (term, at)
                seen["undefined"] += 1
        except (TooClose, CannotTell):
            continue
    assert seen["defined"] > 0.6 * count
    assert seen["undefined"] > 0.1 * count


@pytest.mark.parametrize("count", [300, pytest.param(6000, marks=pytest.mark.slow)])
def test_a_slope_is_that_of_the_chords_on_both_sides(count):
    random, step, tested = Random(count), Fraction(1, 10**35), 0
    for _ in range(count):
        term, at = random_term(random, 3), random.choice(NUMBERS)
        theorem = derivative(Term("slope", (abstract(x, term), as_term(at))))
        try:
            if all(holds(hypothesis, {}) for hypothesis in theorem.hypotheses):
                for side in (step, -step):
                    chord = (value(term, at + side) - value(term, at)) / MP.convert(side)
                    assert is_near(theorem.conclusion.right, chord, {}), (term, at)
                tested += 1
        except (TooClose, CannotTell):
            continue
    assert tested > count / 2
