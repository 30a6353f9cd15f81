from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from support.deciding import decide, named, problem_of, python_holds, random_problem
from support.peers import z3_verdict

from icmsym import InputError
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.terms import ONE, KernelError
from icmsym.proof.prover.signs import cuts
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.prover.witness.hunt import Hunt

XYZ = "x > 0, y > 0, z > 0"
CLOSED = "x >= 0, y >= 0, x + y <= 1"
SEXTIC = "x^6 - 2*x^4 - 14*x^3 + x^2 + 14*x + 49"  # the square of x^3 - x - 7


@pytest.mark.parametrize(
    ("statement", "given", "method"),
    [
        ("x < 1", "x + y < 1, y >= 0", "linear"),
        ("x*(1 - y) + y*(1 - z) + z*(1 - x) <= 1", "0<=x<=1, 0<=y<=1, 0<=z<=1", "slack"),
        ("(a^2 + b^2)*(c^2 + d^2) >= (a*c + b*d)^2", "", "factoring"),
        ("x^2 + y^2 + z^2 >= x*y + y*z + z*x", "", "completing a square"),
        ("(x^2 - 2)*(x^2 - 2 + 2*y^2) + (1 + 1e-30)*y^4 + 1e-40 > 0", "", "completing a square"),
        ("a^4 + b^4 + c^4 + d^4 >= 4*a*b*c*d", "", "squares"),
        ("x^4 - x^3*y + y^4 > 0", XYZ, "Polya"),
        ("x*(x - y)*(x - z) + y*(y - x)*(y - z) + z*(z - x)*(z - y) >= 0", XYZ, "splitting"),
        ("x*y^2 <= 4/27", "x > 0, y > 0, x + y <= 1", "splitting"),
        ("x^2 + y^2 + (1 - x - y)^2 > 0", CLOSED, "splitting"),
        ("x^2 + y^2 > 0", "x >= 0, y >= 0, x + y > 0", "splitting"),
        (f"{SEXTIC} + 1e-30 > 0", "", "splitting"),
        ("x > 1.4", "x^2 > 2, x > 0", "splitting"),
        ("x + y > 2", "x*y > 1, x > 0", "solving a hypothesis"),
        ("x + y >= 2", "x*y = 1, x > 0", "solving a hypothesis"),
        ("x*y <= 1/2", "x^2 + y^2 = 1", "homogenising"),
        ("x > -5", "x*y = 1, 0 <= y <= 1", "squares"),
        ("x^4 + y^4 = 7", "x + y = 1, x^2 + y^2 = 3", "combination of the equations"),
        ("x = -y", "x^2 = y^2, x != y", "combination of the equations"),
        ("x*y^3 > y^2", "x*y > 1", "division"),
        ("b/(1 - b) + c/(1 - c) < 1", "a > b > 0, a > c > 0, a + b + c = 1", "splitting"),
        ("x/x = 1", "x != 0", "algebra"),
        ("x = 0", "x >= 0, x <= 0", ""),
        ("x*y > 0", "x/y > 0", ""),
        ("x > 0", "diff(x^2, x) > 0", ""),
        ("diff(x^2, x) = 2", "x = 1", ""),
        ("a/b > 0", "equity([a, b], [1]) < 1/2", ""),
    ],
)
def test_each_method(statement, given, method):
    decision = decide(statement, given)
    assert decision.verdict == "proved"
    assert method in decision.reason


@pytest.mark.parametrize(
    ("statement", "given", "witness"),
    [
        ("(x - 113/355)^2 > 0", "", {"x": "113/355"}),
        ("(7*x - 2)^2 + (71*y - 20)^2 > 0", "", {"x": "2/7", "y": "20/71"}),
        ("x*y*z < 1/27", f"{XYZ}, x + y + z <= 1", dict.fromkeys("xyz", "1/3")),
        ("x*(1 - x) <= 1/4 - 1e-30", "0 < x < 1", {"x": "1/2"}),
        ("x^2 + y^2 > 0", CLOSED, {"x": "0", "y": "0"}),
        ("x > 1e-30", "x > 0", {"x": f"1/{10**30}"}),
        ("x < 1e30", "", {"x": f"{10**30}"}),
        ("x + 1e-30 = x", "", {"x": "0"}),
        ("x^2 < 2", "x > 1", {"x": "2"}),
        ("2 < 1", "", {}),
    ],
)
def test_near_misses_get_the_simplest_witness(statement, given, witness):
    decision = decide(statement, given)
    assert decision.verdict == "refuted"
    assert named(decision.point) == {name: Fraction(value) for name, value in witness.items()}


def test_many_variables():
    names = [f"x{i}" for i in range(24)]
    box, total = ", ".join(f"0 < {name} < 1" for name in names), " + ".join(names)
    assert sum(decide(f"{total} < 23.5", box).point.values()) >= Fraction(47, 2)


def test_halving_long_polynomials_is_paid_for(monkeypatch):
    halvings = []
    halve = cuts.between_facets
    monkeypatch.setattr(
        cuts, "between_facets", lambda *a, **k: halvings.append(a) or halve(*a, **k)
    )
    problem = problem_of(
        "a*(1 - a^2)*(1 - b^3) + c^3*d^3 + e^3*f + f^2 > 1e-9",
        ", ".join(f"0 < {name} < 1" for name in "abcdef"),
    )
    with pytest.raises(NotShown):
        Domain(problem.hypotheses).prove(problem.statement, 20)
    assert 0 < len(halvings) <= 6


def test_hypotheses_on_other_variables_cost_no_cuts():
    given = ", ".join(f"0 < {name} < 1" for name in "abcde") + ", a + b + c + d + e < 3"
    assert decide("a*b < a", given).reason == "signs of coefficients in slack variables"


def test_a_gap_of_ten_to_the_minus_thirty_near_an_irrational_point():
    [x] = decide("(x^2 - 2)^2 >= 1e-30").point.values()
    assert (x**2 - 2) ** 2 < Fraction(1, 10**30)


@pytest.mark.parametrize(
    ("statement", "given", "polynomial", "reason"),
    [
        ("(x^2 - 2)^2 > 0", "", (-2, 0, 1), "false"),
        (f"{SEXTIC} > 0", "x > 0", (-7, -1, 0, 1), "false"),
        ("1/(x^2 - 2)^2 > 0", "", (-2, 0, 1), "undefined"),
        ("(x^2 - 2)/(x^2 - 2) = 1", "", (-2, 0, 1), "undefined"),
        ("x > 0", "x^2 = 2", (-2, 0, 1), "false"),
    ],
)
def test_a_witness_is_irrational_where_it_must_be(statement, given, polynomial, reason):
    decision = decide(statement, given, budget=60)
    [root] = decision.point.values()
    assert (decision.verdict, root.polynomial) == ("refuted", polynomial)
    assert reason in decision.reason


def test_an_irrational_point_shows_that_the_hypotheses_can_be_met():
    decision = decide("x^2 > 1", "x^2 = 2")
    [root] = decision.point.values()
    assert (decision.verdict, root.polynomial) == ("proved", (-2, 0, 1))


@pytest.mark.parametrize("given", ["x^3 + y^3 = 3, x < 0", "x^3 + y^3 = 3, 5 < x < 6"])
def test_a_curve_without_rational_points_is_met_away_from_the_origin(given):
    assert decide("x + y < 2", given).verdict == "proved"


@pytest.mark.parametrize(
    ("statement", "given", "pole"),
    [
        ("x/x = 1", "", {"x": 0}),
        ("1/(x - 113/355) > 0", "0 < x < 1", {"x": Fraction(113, 355)}),
        ("0*(1/(x - 5)) = 0", "x > 0", {"x": 5}),
        ("diff(x/y, x) = diff(x/y, x)", "", {"x": 0, "y": 0}),
        ("p(x, y) >= 0", "0 <= x <= 1, y = 1 - x", {"x": 1, "y": 0}),
        ("equity([a, 1], [1]) >= 0", "a >= 0", {"a": 0}),
        ("1/0 = 1/0", "", {}),
    ],
)
def test_a_pole_in_the_domain_refutes(statement, given, pole):
    decision = decide(statement, given)
    assert (decision.verdict, named(decision.point)) == ("refuted", pole)
    assert "undefined" in decision.reason


@pytest.mark.parametrize(
    "given",
    [
        "x > 1, x < 0", "x > 0, x <= 0", "x = 1, x != 1", "1 < 0", "x^2 < 0", "1/(x - x) > 0",
        "x^2 + y^2 < 1, x + y > 2", "x*y > 1, x > 0, y < 0", "a > b > c > a",
        "1/x > y, x >= 0, x <= 0", "x > 1/0", "equity([a, b], [1]) > 1",
    ],
)  # fmt: skip
def test_contradictory_hypotheses_are_bad_input(given):
    with pytest.raises(InputError, match="contradictory"):
        decide("x = x", given)


@pytest.mark.parametrize(
    ("statement", "given", "advice"),
    [
        ("x^4 + y^4 + z^4 - 4*x*y*z + x + y + z + 2.12 >= 0", "", "allow some slack"),
        ("x > -5 + x^3*y", "x^4 + y^4 = 1 + x*y", "is not linear; try a substitution"),
        pytest.param(
            "1/(x^4 + y^4 + z^4 - 4*x*y*z + x + y + z + 2.12) > 0",
            "",
            "add that as a hypothesis",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_unknown_says_what_to_try_and_a_longer_search_goes_further(statement, given, advice):
    short = decide(statement, given, budget=60)
    assert short.verdict == "unknown" and advice in short.reason
    assert decide(statement, given).verdict == "proved"


@pytest.mark.parametrize("cheat", [lambda s: algebra.structure(ONE), logic.assume])
def test_a_search_that_cheats_is_caught(monkeypatch, cheat):
    monkeypatch.setattr(Domain, "prove", lambda _, statement, __: (cheat(statement), []))
    with pytest.raises(KernelError):
        decide("x^2 >= 0")


def test_a_wrong_witness_is_caught(monkeypatch):
    point = dict.fromkeys(problem_of("x = x").variables, Fraction(1))
    monkeypatch.setattr(Hunt, "quick", lambda _: point)
    with pytest.raises(KernelError, match="witness"):
        decide("x^2 >= x")


def random_polyhedron(random):
    """A statement that is true because the cuts, all positive at the origin, are."""
    names = "xyz"[: random.randint(2, 3)]
    cuts = [
        "".join(f"{random.randint(-3, 3)}*{name} + " for name in names) + str(random.randint(1, 4))
        for _ in range(random.randint(3, 6))
    ]
    a, b, c = random.sample(cuts, 3)
    given = ", ".join(f"{cut} {random.choice(['>', '>', '>='])} 0" for cut in cuts)
    return f"({a})*({b}) + ({c})*({a})^2 >= -({b})*({c})", given


@pytest.mark.parametrize("seed", range(12))
def test_any_polyhedron_is_cut_into_simplices(seed):
    assert decide(*random_polyhedron(Random(seed))).verdict == "proved"


VALUES = [Fraction(value) for value in ("-2", "-1/2", "0", "1/3", "1/2", "1", "2")]
GRID = [dict(zip("xyz", values, strict=True)) for values in product(VALUES, repeat=3)]


@pytest.mark.parametrize("seeds", [range(80), pytest.param(range(80, 600), marks=pytest.mark.slow)])
def test_random_statements_against_exact_values_and_z3(seeds):
    counts = Counter()
    for seed in seeds:
        statement, given = case = random_problem(Random(seed))
        inside = [point for point in GRID if python_holds(given, point)]
        peer = z3_verdict(problem_of(*case), 2000)
        try:
            decision = decide(*case, budget=60)
        except InputError:
            assert not inside and peer != "refuted", case
            continue
        counts[decision.verdict] += 1
        assert {decision.verdict, peer} != {"proved", "refuted"}, case
        if decision.verdict == "proved":
            assert all(python_holds(statement, point) for point in inside), case
        elif any(isinstance(value, Root) for value in decision.point.values()):
            assert peer == "refuted", case
        elif decision.verdict == "refuted":
            witness = named(decision.point)
            assert python_holds(given, witness) and not python_holds(statement, witness), case
    assert min(counts["proved"], counts["refuted"]) > len(seeds) / 8
    assert counts["unknown"] < len(seeds) / 20
