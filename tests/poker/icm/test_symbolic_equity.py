import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support.finishing_orders import enumerated, ladder, prize_lists, stack_lists

from icmsym import InputError, LimitError, equity, equity_bounds

a, b, c, w, m = sympy.symbols("a b c w m")


@settings(max_examples=25)
@given(stack_lists(st.integers(0, 50), most=5), prize_lists(6), st.booleans())
def test_substitution_gives_the_enumerated_value(stacks, prizes, symbolic_stacks):
    xs = [sympy.Symbol(f"x{i}") if s and symbolic_stacks else s for i, s in enumerate(stacks)]
    ms = sympy.symbols(f"m:{len(prizes)}")
    point = {s: sympy.Rational(v) for s, v in zip([*xs, *ms], [*stacks, *prizes], strict=True)}
    values = tuple(sympy.S(value).xreplace(point) for value in equity(xs, ms))
    assert values == enumerated(stacks, prizes)


def test_it_is_the_textbook_formula():
    total = a + b + c
    second = b / total * a / (a + c) + c / total * a / (a + b)
    assert sympy.cancel(equity([a, b, c], [m, 1])[0] - m * a / total - second) == 0


def test_every_entry_is_an_expression_without_floats():
    values = equity([a + 0.1, "2k", 0, 0], [m, 0.5, 0.25])
    assert all(isinstance(value, sympy.Expr) and not value.has(sympy.Float) for value in values)
    assert values[2:] == (sympy.Rational(1, 8),) * 2


def test_a_wager_can_be_differentiated():
    curve = equity([5 + w, 3 - w, 2], [50, 30, 20])[0]
    assert curve.diff(w, 2).subs(w, 0) < 0


def test_sympy_numbers_are_numbers_and_surds_stay_exact():
    assert equity([sympy.Integer(1), sympy.Rational(1, 2)], [3]) == (2, 1)
    assert sympy.simplify(equity([sympy.sqrt(2), 1], [1])[1] - (sympy.sqrt(2) - 1)) == 0


@pytest.mark.parametrize(
    ("stacks", "message"),
    [
        ([a, -1], "negative"),
        ([a, -sympy.pi], "negative"),
        ([a, sympy.I], "not a real number"),
        ([a, sympy.oo], "not a number"),
        ([a, -a], "cannot all be positive"),
        ([a, "b"], "not a number"),
    ],
)
def test_bad_stacks(stacks, message):
    with pytest.raises(InputError, match=message):
        equity(stacks, [2, 1])


def test_limits():
    with pytest.raises(LimitError, match="terms"):
        equity(sympy.symbols("x:14"), ladder(14))
    with pytest.raises(InputError, match="symbolic"):
        equity_bounds([a, 1], [1])
    with pytest.raises(InputError, match="symbolic"):
        equity([a, 1, 1], [1], model="ruin")
