from collections import Counter
from itertools import product
from random import Random

import pytest
from support.deciding import decide, named, problem_of
from support.peers import z3_verdict
from support.rough_statements import VALUES, as_fraction, judge, rough_problem, tight_problem

from icmsym import InputError

POSITIVE = "a > 0, b > 0, c > 0"
THREE = f"a + b + c = 3, {POSITIVE}"
QUADRATIC = "x = (-b + sqrt(b^2 - 4*a*c))/(2*a) or x = (-b - sqrt(b^2 - 4*a*c))/(2*a)"
GRID = [{"x": x, "y": y} for x, y in product(VALUES, repeat=2)]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("sqrt(2)*sqrt(3) = sqrt(6)", ""),
        ("sqrt(2) + sqrt(3) = sqrt(5 + 2*sqrt(6))", ""),
        ("sqrt(a*b) <= sqrt(a)*sqrt(b)", "a >= 0, b >= 0"),
        ("x = sqrt(2) or x = -sqrt(2)", "x^2 = 2"),
        ("x > 0 and y > 0", "x*y > 0, x + y > 0"),
        ("x^2 >= 1", "x >= 1 or x <= -1"),
        ("sqrt(x) >= 0 or x < 0", ""),
        ("x >= 0", "sqrt(x) < 5"),
        (QUADRATIC, "a*x^2 + b*x + c = 0, a != 0"),
        slow("sqrt(a) + sqrt(b) + sqrt(c) <= 3", THREE.replace(">", ">=")),
        slow("1/sqrt(a) + 1/sqrt(b) + 1/sqrt(c) >= 3", THREE),
        slow("a + b + c = 0 or (a = b and b = c)", "a^3 + b^3 + c^3 = 3*a*b*c"),
        slow("a/sqrt(a^2 + 8*b*c) + b/sqrt(b^2 + 8*c*a) + c/sqrt(c^2 + 8*a*b) >= 1", POSITIVE),
    ],
)
def test_proved(statement, given):
    assert decide(statement, given).verdict == "proved"


def assert_breaks(decision, statement, given=""):
    witness = {name: as_fraction(value) for name, value in named(decision.point).items()}
    assert judge(given)(witness) and not judge(statement)(witness), (statement, given)


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("sqrt(2)*sqrt(3) = sqrt(6) + 1/10^40", ""),
        ("sqrt(a)*sqrt(b) = sqrt(a*b)", "a*b >= 0"),
        ("x = sqrt(2)", "x^2 = 2"),
        ("x*(1 - x^2) < 2/(3*sqrt(3))", "0 <= x <= 1"),
        ("1/x > 0 or x < 0", ""),
        ("x + y < 144/100", "x^3 + y^3 = 3, x < 0"),
    ],
)
def test_refuted(statement, given):
    decision = decide(statement, given)
    assert decision.verdict == "refuted"
    assert_breaks(decision, statement, given)


def test_a_side_takes_its_branch_at_an_irrational_witness():
    left, right = decide("abs(x) + max(x, 1) < min(x, 0)", "x^2 = 2, x < 0").values
    assert (left.polynomial, right.polynomial) == ((-1, -2, 1), (-2, 0, 1))
    assert left.low > 2 and right.high < 0


def test_a_side_with_many_roots_is_only_enclosed():
    left, right = decide("sqrt(2) + sqrt(3) + sqrt(5) + sqrt(7) < sqrt(2) + 1").values
    assert (left.polynomial, right.polynomial) == ((), (-1, -2, 1))
    assert left.low < 2**0.5 + 3**0.5 + 5**0.5 + 7**0.5 < left.high


@pytest.mark.parametrize("seeds", [range(25), slow(range(25, 300))])
def test_random_statements_against_evaluation_and_z3(seeds):
    counts = Counter()
    for seed in seeds:
        statement, given = case = rough_problem(Random(seed))
        inside = list(filter(judge(given), GRID))
        peer = z3_verdict(problem_of(*case), 2000)
        try:
            decision = decide(*case)
        except InputError:
            assert not inside and peer != "refuted", case
            continue
        assert {decision.verdict, peer} != {"proved", "refuted"}, case
        counts[decision.verdict] += 1
        if decision.verdict == "proved":
            assert all(map(judge(statement), inside)), case
        elif decision.verdict == "refuted":
            assert_breaks(decision, *case)
    assert min(counts["proved"], counts["refuted"]) > len(seeds) / 5
    assert counts["unknown"] < len(seeds) / 20


@pytest.mark.parametrize("seeds", [range(15), slow(range(15, 120))])
def test_random_statements_that_are_false_by_a_hair(seeds):
    verdicts = []
    for seed in seeds:
        true, false, point = tight_problem(Random(seed))
        assert judge(true)(point) and not judge(false)(point)
        kept, broken = decide(true), decide(false)
        assert kept.verdict != "refuted" and broken.verdict != "proved", false
        if broken.verdict == "refuted":
            assert_breaks(broken, false)
        verdicts += [kept.verdict, broken.verdict]
    assert verdicts.count("unknown") < len(verdicts) / 20
