import pytest
from sympy import Rational, S, cancel, expand, limit, simplify, symbols

from icmsym import InputError, LimitError, big_pot, gamblers_ruin, small_pot

stack, total, p, r = symbols("s N p r", positive=True)


def test_the_biased_form_satisfies_the_recurrence_for_any_stack_and_total():
    down, here, up = (
        gamblers_ruin(stack + step, total, win_chance=p).args[1].expr.subs((1 - p) / p, r)
        for step in (-1, 0, 1)
    )
    assert here.free_symbols == {stack, total, r}
    assert cancel(expand((p * up + (1 - p) * down - here).subs(p, 1 / (1 + r)))) == 0
    assert (here.subs(stack, 0), here.subs(stack, total)) == (0, 1)


@pytest.mark.parametrize("chance", [S.Half, Rational(18, 38), Rational(9, 10)])
def test_the_recurrence_and_its_ends_in_numbers(chance):
    values = [gamblers_ruin(chips, 7, win_chance=chance) for chips in range(8)]
    assert (values[0], values[7]) == (0, 1)
    for chips in range(1, 7):
        assert values[chips] == chance * values[chips + 1] + (1 - chance) * values[chips - 1]


def test_a_symbolic_chance_may_turn_out_fair():
    value = gamblers_ruin(2, 5, win_chance=p)
    assert value.subs(p, S.Half) == limit(value.args[1].expr, p, S.Half) == Rational(2, 5)


@pytest.mark.parametrize("model", [gamblers_ruin, small_pot, big_pot])
def test_a_fair_player_has_the_chip_share(model):
    assert model(stack, total) == stack / total
    assert model("1.5k", "10k") == Rational(3, 20)


def test_small_pot_is_the_walk_in_steps_times_the_pool():
    assert small_pot(100, 300, win_chance=0.6, step=100, pool=190) == 90
    assert gamblers_ruin(1, 3, win_chance="60%") == Rational(9, 19)


def test_big_pot_doubles_with_a_constant_chance():
    once, twice = (big_pot(size, total, doubling_chance=p) for size in (stack, 2 * stack))
    assert simplify(once / twice) == p
    assert [big_pot(chips, 8, doubling_chance=p, pool=5) for chips in (0, 2, 8)] == [0, 5 * p**2, 5]


def test_twice_the_fair_share_in_a_field_of_100():
    low, high = (big_pot(1, 100, doubling_chance=chance) for chance in (0.554975, 0.554985))
    assert low < Rational(2, 100) < high


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gamblers_ruin(4, 3), "from 0 to the total"),
        (lambda: gamblers_ruin(-1, 3), "from 0 to the total"),
        (lambda: gamblers_ruin(0, 0), "total must be positive"),
        (lambda: gamblers_ruin(S.NaN, 3), 'stack: "nan" is not a number'),
        (lambda: gamblers_ruin("s", 3), '"s" is not a number'),
        (lambda: gamblers_ruin(1, 3, win_chance=1), "above 0 and below 1"),
        (lambda: small_pot(1, 4, win_chance=0.6, step=2), "whole numbers of steps"),
        (lambda: small_pot(1, 4, step=0), "step must be positive"),
        (lambda: big_pot(1, 4, doubling_chance=55), "above 0 and below 1"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_huge_power_is_refused_and_the_way_out_works():
    with pytest.raises(LimitError, match="evalf"):
        small_pot(100, 10**9, win_chance=0.501)
    value = small_pot(100, 10**9, win_chance=p).evalf(subs={p: 0.501})
    assert float(value) == pytest.approx(1 - (499 / 501) ** 100)
