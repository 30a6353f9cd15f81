from fractions import Fraction
from random import Random

import pytest
from support.deciding import python_holds, random_expression

from icmsym import InputError, LimitError
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import variable
from icmsym.proof.language.latex_terms import latex_of
from icmsym.proof.language.parser import parse_conditions, parse_statement
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import parse_problem, positive_conditions, simplex_conditions


def value(text):
    return evaluate(parse_statement(f"{text} = 0").left, {variable("x"): 3})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^2", -9), ("2^3^2", 512), ("2**-1", Fraction(1, 2)), ("x^(-2)", Fraction(1, 9)),
        ("1 - x - 1", -3), ("12/x/2", 2), ("2*-x", -6), ("+x", 3), ("0.1 + .2", Fraction(3, 10)),
        ("1e-30", Fraction(1, 10**30)), ("x²", 9), ("x⁻¹", Fraction(1, 3)), ("2¹⁰", 1024),
        ("5 − x", 2), ("2×x·x÷6", 3), ("（x）\u00a0＋ 1", 4), ("diff(x^3, x, 2)", 18),
        ("p(1/2, 3/10)", Fraction(3, 10)), ("q(1/4; 1/2)", Fraction(1, 4)), ("g(0, 1/2)", 1),
        ("equity([140, 10, 10, 50], [1, 1, 1])", Fraction(2269, 2280)),
        ("(x - 3)/(x - 3)", None), ("equity([0, 1], [1])", None),
    ],
)  # fmt: skip
def test_meaning(text, expected):
    assert value(text) == expected


def test_every_name_is_a_variable():
    problem = parse_problem("E + I + N + S + pi + lambda + z₁ + α + q > given")
    assert {v.name for v in problem.variables} == {*"EINSqα", "pi", "lambda", "z1", "given"}


def test_conditions_chain():
    found = parse_conditions("0 < x ≤ 1, x ≠ y and y == 2")
    assert list(map(plain, found)) == ["0 < x", "x <= 1", "x != y", "y = 2"]


def test_options_for_variables():
    assert simplex_conditions("x, y") == ["x > 0", "y > 0", "x + y < 1"]
    for text in ("", "x>0", "2", "x,x"):
        with pytest.raises(InputError):
            simplex_conditions(text)
    assert positive_conditions("a b") == ["a > 0", "b > 0"]


@pytest.mark.parametrize(
    ("text", "column", "hint"),
    [
        ("2x > 0", 2, "2*x"), ("x(1 - x) > 0", 1, "x*(...)"), ("(x)(y) > 0", 4, "operator"),
        ("p(1 - p) < 1", 1, "p*(...)"), ("x > ", 4, "the end"), ("x + 1", 6, "one of"),
        ("(x > 0", 7, '")"'), ("x > 0)", 6, "closes nothing"),
        ("x =< 1", 3, "<="), ("x < 50%", 7, "0.5"), ("", 1, "a name"),
        ("x > ½", 5, "meaning"),
        ("q(x) > 0", 1, "q(x, y"), ("diff(x, 2) > 0", 1, "variable"), ("x > 5,000", 6, '","'),
        ("diff(x, x, 0) > 0", 1, "diff(e, w"), ("equity(a, b) > 0", 1, "equity([s1"),
        ("__import__('os') > 0", 12, "meaning"), ("x.real > 0", 2, "meaning"),
        ("x \x1b[2J > 0", 3, r"\x1b"),
    ],
)  # fmt: skip
def test_an_error_points_at_its_column(text, column, hint):
    with pytest.raises(InputError) as caught:
        parse_statement(text)
    message, _, pointer = str(caught.value).split("\n")
    assert f"column {column}:" in message
    assert hint in message
    assert pointer.index("^") == column + 1
    assert "\x1b" not in str(caught.value)


ONES = ", ".join(["1"] * 9)
TOO_LARGE = [
    "9^9^9^9", "x^1001", "((9^99)^99)^99", "1e999999999999", "9" * 1001, "x" * 41,
    "(" * 5000 + "x" + ")" * 5000, "-" * 5000 + "x", "x" + "/x" * 100, "x" + "+x" * 50_000,
    "diff(x, x, 11)", "diff(diff(x, x, 6), x, 6)", "diff(x, x, 1e99)", f"p({ONES}, {ONES})",
    f"equity([1{', 1' * 50}], [1])", f"icm([1], [1{', 1' * 50}])",
    "+".join(f"x{i}" for i in range(201)),
]  # fmt: skip


@pytest.mark.parametrize("text", TOO_LARGE, ids=lambda text: text[:20])
def test_limits(text):
    with pytest.raises(LimitError, match="limit"):
        parse_problem(f"{text} > 0")


@pytest.mark.parametrize("text", ["x" + "+x" * 5000, "p(" * 29 + "x" + ")" * 29, "x" + "/x" * 59])
def test_what_is_within_the_limits_prints(text):
    statement = parse_statement(f"{text} > 0")
    assert parse_statement(plain(statement)) == statement
    assert latex_of(statement)


def test_reading_and_printing_agree_with_python():
    random = Random(1)
    for _ in range(300):
        text = f"{random_expression(random, 4)} <= -{random_expression(random, 3)}"
        statement = parse_statement(text)
        point = {name: Fraction(random.randint(-3, 3), random.randint(1, 2)) for name in "xyz"}
        expected = python_holds(text, dict(point))
        assert holds(statement, {variable(name): v for name, v in point.items()}) == expected
        assert python_holds(plain(statement), point) == expected
