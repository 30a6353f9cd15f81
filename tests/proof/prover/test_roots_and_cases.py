from collections import Counter
from itertools import product
from random import Random

import pytest
from support.deciding import decide, named, problem_of
from support.peers import z3_verdict
from support.rough_statements import VALUES, as_fraction, judge, rough_problem, tight_problem

from icmsym import InputError
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.signs.estimates.estimates import Estimates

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


def cyclic(summand, names="abc"):
    turns = (str.maketrans(names, names[n:] + names[:n]) for n in range(len(names)))
    return " + ".join(summand.translate(turn) for turn in turns)


def estimated(statement, given):
    """Without the first round, which takes a second or two to fail on these."""
    problem = problem_of(statement, given)
    theorem, methods = Domain(problem.hypotheses).prove(problem.statement, 300)
    assert theorem.conclusion == problem.statement
    assert theorem.hypotheses <= set(problem.hypotheses)
    return methods


TANGENTS, CAUCHY, HOLDER = "tangent lines", "the Cauchy-Schwarz inequality", "Holder's inequality"
CLOSED = POSITIVE.replace(">", ">=")


@pytest.mark.parametrize(
    ("statement", "given", "method"),
    [
        (cyclic("sqrt(a^2 + a*b + b^2)") + " >= sqrt(3)*(a + b + c)", CLOSED, TANGENTS),
        (cyclic("sqrt(a/(b + c))") + " > 2", POSITIVE, HOLDER),
        ("sqrt(a) + 2*sqrt(b) + 3*sqrt(c) <= sqrt(14*(a + b + c))", CLOSED, CAUCHY),
        (cyclic("a^41") + " >= " + cyclic("a^24*b^17"), CLOSED, "the inequality of the means"),
    ],
)
def test_each_estimate(statement, given, method):
    assert method in estimated(statement, given)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (cyclic("a/sqrt(a + b)") + " <= 5/4*sqrt(a + b + c)", POSITIVE),
        (cyclic("sqrt(a + b)") + " <= sqrt(6*(a + b + c))", CLOSED),
        (cyclic("sqrt(a^2 + 1)") + " <= sqrt(2)*(a + b + c)", f"a*b*c = 1, {POSITIVE}"),
        (cyclic("sqrt((a + b)*(a + c)) - sqrt(b*c)") + " >= a + b + c", POSITIVE),
        (cyclic("a/(b + c)", "abcde") + " >= 5/2", f"{POSITIVE}, d > 0, e > 0"),
        (cyclic("((b + c)/a - 2 - sqrt(2))^2") + " >= 6", POSITIVE),
    ],
)
def test_hard_sums_have_certificates(statement, given):
    assert decide(statement, given).verdict == "proved"


def test_an_estimate_that_floats_cannot_tell_from_true_is_not_proved():
    statement = cyclic("sqrt(a^2 + b^2)") + " >= (sqrt(2) + 1/10^30)*(a + b + c)"
    problem = problem_of(statement, POSITIVE)
    domain = Domain(problem.hypotheses)
    tried = []

    def show(known, goal, _):
        return domain._directly(known, goal, 4)

    estimates = Estimates(domain.hypotheses, domain.region, problem.statement, show)
    assert estimates.prove(150, tried.append) is None
    assert tried == [TANGENTS]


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
