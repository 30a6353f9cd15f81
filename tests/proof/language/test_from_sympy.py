from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy
from support.deciding import random_expression
from support.peers import translated
from sympy import Derivative, Eq, Ne, Rational, Symbol, symbols
from sympy.core.assumptions import _assume_defined

import icmsym
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import variable
from icmsym.proof.language.from_sympy import as_text, to_term
from icmsym.proof.language.parser import parse_conditions, parse_statement
from icmsym.proof.language.plain import plain

x, y = symbols("x y")


def test_assumptions_become_hypotheses():
    a, b, c = Symbol("a", positive=True), Symbol("b", nonpositive=True), Symbol("c", nonzero=True)
    _, given = as_text(a + b < c + x, [sympy.And(x > 0, Ne(x, 1)), a > 0, "x < 2"])
    assert sorted(given) == ["a > 0", "b <= 0", "c != 0", "x != 1", "x < 2", "x > 0"]


@pytest.mark.parametrize("value", [True, False])
@pytest.mark.parametrize("fact", [*sorted(_assume_defined), "homemade"])
def test_every_assumption_is_used_or_refused(fact, value):
    try:
        _, given = as_text(sympy.Gt(Symbol("y", **{fact: value}), 7, evaluate=False), [])
    except icmsym.InputError as error:
        assert f"{fact}={value}" in str(error)
        return
    for number in map(Rational, ("-3", "-2", "-1/2", "0", "1/2", "1", "2", "3", "4")):
        point = {variable("y"): Fraction(number.p, number.q)}
        met = [holds(relation, point) for text in given for relation in parse_conditions(text)]
        assert all(met) == (getattr(number, f"is_{fact}") == value)


@pytest.mark.parametrize(
    ("assumed", "signs"),
    [
        ({"negative": False}, ["y >= 0"]),
        ({"zero": False}, ["y != 0"]),
        ({"positive": False, "zero": False}, ["y < 0"]),
        ({"nonnegative": True, "nonzero": True}, ["y > 0"]),
        ({"zero": True}, ["y = 0"]),
        ({"rational": True}, []),
        ({"real": True}, []),
    ],
)
def test_a_sign_is_found_however_it_is_assumed(assumed, signs):
    assert as_text("y < 1", [], [Symbol("y", **assumed)])[1] == signs


def test_a_condition_that_became_true_is_harmless_beside_its_symbol():
    a = Symbol("a", positive=True)
    assert as_text("a^3 > 0", [a > 0, a < 1])[1] == ["a < 1", "a > 0"]


def test_sympy_relations_are_proved_and_refuted():
    a, b = symbols("a b", positive=True)
    assert icmsym.prove(icmsym.q(a, b) < b, given=[a + b < 1]).verdict == "proved"
    assert icmsym.prove(Eq(Derivative(x**3, x, 2), 3 * x)).witness == {"x": 1}


@pytest.mark.parametrize(
    "expression",
    [
        sympy.sqrt(x) + 1 / sympy.sqrt(x),
        -(x ** Rational(-3, 2)) * (x + y) ** Rational(1, 2),
        x ** Rational(3, 4) / y,
        sympy.Abs(x + 3 * y) ** 3 - sympy.Abs(y),
        sympy.Min(x, 2 * y, 3) ** 2 / sympy.Max(x, -y),
    ],
)
def test_roots_absolute_values_and_extremes_keep_their_values(expression):
    left = parse_statement(as_text(sympy.Gt(expression, 0, evaluate=False), [])[0]).left
    value = evaluate(left, {variable("x"): 16, variable("y"): -7})
    assert Rational(value) == expression.subs({x: 16, y: -7})


n, k = Symbol("n", integer=True, nonnegative=True), Symbol("k", integer=True)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (sympy.Sum(k**2, (k, 1, n)), "sum(k^2 for k in 1..n)"),
        (sympy.Sum(x**k, (k, 0, sympy.oo)), "sum(x^k for k in 0..infinity)"),
        (sympy.Sum(y, (y, k, n), (k, 1, n)), "sum(sum(y for y in k..n) for k in 1..n)"),
        (sympy.Product(k, (k, 1, n)), "product(k for k in 1..n)"),
        (sympy.Integral(sympy.exp(x), (x, -sympy.oo, y)), "integral(exp(x) for x in -infinity..y)"),
        (sympy.Limit(sympy.log(x), x, 1), "limit(log(x) for x -> 1+)"),
        (sympy.Limit(x, x, 1, "+-"), "limit(x for x -> 1)"),
        (sympy.Limit(1 / n, n, sympy.oo), "limit(1/n for n -> infinity in naturals)"),
        (sympy.Piecewise((x, x < 1), (2, True)), "(x if x < 1 else 2)"),
        (sympy.Piecewise((x, x < 1)), "(x if x < 1 else 1/0)"),
        (sympy.binomial(n, k) / sympy.factorial(n), "binomial(n, k)/factorial(n)"),
        (sympy.cbrt(x), "x^(1/3)"),
        (sympy.E, "exp(1)"),
    ],
)
def test_the_wider_language_has_its_objects(expression, text):
    found, _ = as_text(sympy.Gt(expression, 0, evaluate=False), [])
    assert parse_statement(found) == parse_statement(f"{text} > 0")


def test_only_free_symbols_bring_hypotheses():
    f = sympy.Function("f")
    assert as_text(sympy.Sum(f(k), (k, 1, n)) > 0, [])[1] == ["function(f)", "n in naturals"]


@pytest.mark.parametrize("kind", [sympy.Sum, sympy.Product])
def test_a_range_that_may_run_backwards_keeps_sympy_s_value(kind):
    total = kind(x**2 + 1, (x, 1, k))
    left = parse_statement(as_text(total > 0, [])[0]).left
    for end in range(-3, 4):
        assert Rational(evaluate(left, {variable("k"): end})) == total.subs(k, end).doit()
    for given in (k >= 0, "k in naturals"):
        assert as_text(total > 0, [given])[0].count(" for ") == 1


def test_an_index_may_leave_what_its_symbol_assumes():
    index = sympy.Symbol("i", positive=True, integer=True)
    total = sympy.Sum(x, (x, 1, index), (index, -3, 2))
    assert evaluate(parse_statement(as_text(total > 0, [])[0]).left, {}) == 8


def test_and_and_or_keep_their_brackets():
    either = sympy.And(sympy.Or(x > 1, y > 1), Ne(x, 2))
    statement = parse_statement(as_text(sympy.Or(either, Eq(x, y)), [])[0])
    for a, b in product(range(3), repeat=2):
        expected = ((a > 1 or b > 1) and a != 2) or a == b
        assert holds(statement, {variable("x"): a, variable("y"): b}) == expected


def test_a_sympy_root_is_undefined_below_zero():
    given = sympy.Or(x > 1, Eq(x, 1))
    assert icmsym.prove(sympy.sqrt(x) <= sympy.Max(x, y), given).verdict == "proved"
    assert "negative under a root" in icmsym.prove(sympy.sqrt(x) >= 0).reason


def test_the_text_has_the_expression_s_value():
    random, compared = Random(2), 0
    for _ in range(120):
        term = parse_statement(f"-{random_expression(random, 4)} - x/3 > 0").left
        point = {name: Fraction(random.randint(-9, 9), 7) for name in "xyz"}
        at = {variable(name): value for name, value in point.items()}
        if (expected := evaluate(term, at)) is not None:
            expression = translated(term, Rational, lambda v: Symbol(v.name))
            text, _ = as_text(sympy.Gt(expression, 0, evaluate=False), [])
            assert evaluate(parse_statement(text).left, at) == expected
            compared += 1
    assert compared > 80


def test_unevaluated_expressions_keep_their_brackets():
    with sympy.evaluate(False):
        expression = 1 - (x - y) + (-x + y) - (-2) * (-x) ** 2 / (x / y) ** -1
    left = parse_statement(as_text(sympy.Gt(expression, 0, evaluate=False), [])[0]).left
    assert evaluate(left, {variable("x"): 2, variable("y"): 5}) == Fraction(51, 5)


@pytest.mark.parametrize(
    ("statement", "given", "complaint"),
    [
        (x > 0.5, [], "Float"),
        (x > 0, [x**1.0 > 1], "Float"),
        (sympy.Integral(x, x) > 0, [], "both of its ends"),
        (sympy.Function("f", positive=True)(x) > 1, [], "assume nothing"),
        ((Symbol("r", rational=True) ** 2 - 2) ** 2 > 0, [], "irrational r"),
        (x ** Rational(1, 2**70) > 0, [], "limit"),
        (sympy.sin(x) < 2, [], "sin"),
        (x < sympy.pi, [], "Pi"),
        (x + Symbol("x", positive=True) > 1, [], "two different"),
        (Symbol("n", odd=True) > 1, [], "odd=True"),
        (Symbol("x > 0, y") > 0, [], "rename"),
        (Symbol("a", positive=True) > 0, [], "became True"),
        ("a^3 > 0", [Symbol("a", positive=True) > 0], "condition 1 True.* the a "),
        (x > 0, ["x > a", Symbol("a", positive=True) > 0], "condition 2 True.* the a "),
        (x + 1, [], "relation"),
        (x > 0, [x == y], "Eq"),
        (x > 0, [Symbol("a", positive=True) < 0], "contradicts"),
        (x > 0, [sympy.Or(x > 1, sympy.Xor(x > 2, y > 1))], "Xor"),
        (x**5000 > 0, [], "limit"),
    ],
)
def test_what_is_refused(statement, given, complaint):
    with pytest.raises(icmsym.InputError, match=complaint):
        icmsym.prove(statement, given)


@pytest.mark.parametrize(
    "written", ["2*a/3", "-(a/3)", "1 - a", "a*(1 - b)/(3*(a + b)^2)", "1/(a*b)", "-1/2"]
)
def test_a_term_is_arranged_as_by_hand(written):
    expression = sympy.sympify(written)
    assert plain(to_term(sympy.factor(expression))) == written
