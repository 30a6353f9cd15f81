from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icmsym import InputError, LimitError, finishing_orders


def orders(stacks, digits=None):
    found = finishing_orders(stacks, model="brownian", digits=digits)
    return {order: Fraction(chance) for order, chance in found.items()}


def out_first(chances, player):
    return sum(chance for order, chance in chances.items() if order[-1] == player)


def test_the_leader_at_2_1_1_is_out_first():
    assert round(out_first(orders([2, 1, 1]), 0), 12) == Fraction("0.142154976126")


@pytest.mark.parametrize("point", [0.3 + 0.4j, -0.75 + 0.001j, 1e-24 + 1e-24j, 40 + 9j])
def test_against_the_schwarz_christoffel_map_run_forwards(point):
    """A point of the half-plane gives the stacks, and its angles give who is out first."""
    with mpmath.workdps(90):
        w, third = mpmath.mpc(point), mpmath.mpf(1) / 3
        z = mpmath.betainc(third, third, 0, w, regularized=True)
        height = z.imag * 2 / mpmath.sqrt(3)
        shares = [1 - z.real - height / 2, z.real - height / 2, height]
        left, right = mpmath.arg(w) / mpmath.pi, mpmath.arg(w - 1) / mpmath.pi
        expected = [Fraction(str(angle)) for angle in (1 - right, left, right - left)]
        chances = orders([str(share) for share in shares], 50)
    for player, chance in enumerate(expected):
        assert abs(out_first(chances, player) / chance - 1) < Fraction(1, 10**48)


def test_one_order_against_the_poisson_integral():
    """Player 2 is out on the side from 0 to 1, where player 1 then wins with the share held."""
    with mpmath.workdps(45):
        w, third = mpmath.mpc(0.25, 0.5), mpmath.mpf(1) / 3

        def triangle(t):
            return mpmath.betainc(third, third, 0, t, regularized=True)

        z = triangle(w)
        height = z.imag * 2 / mpmath.sqrt(3)
        shares = [str(share) for share in (1 - z.real - height / 2, z.real - height / 2, height)]
    with mpmath.workdps(15):
        expected = mpmath.quad(lambda t: triangle(t) * w.imag / abs(t - w) ** 2, [0, 1]) / mpmath.pi
    assert float(orders(shares)[1, 0, 2]) == pytest.approx(float(expected), rel=1e-12)


uneven = st.builds(lambda digits, power: digits * 10**power, st.integers(1, 99), st.integers(0, 60))


@settings(max_examples=40)
@given(st.tuples(uneven, uneven, uneven))
def test_every_digit_of_every_chance_is_right_however_uneven_the_stacks(stacks):
    coarse, fine = orders(stacks, 12), orders(stacks[::-1], 300)
    for order, chance in coarse.items():
        assert chance > 0
        assert abs(chance / fine[tuple(2 - player for player in order)] - 1) < Fraction(1, 10**11)
    assert abs(sum(fine.values()) - 1) < Fraction(1, 10**299)
    share = Fraction(stacks[0], sum(stacks))
    assert abs((coarse[0, 1, 2] + coarse[0, 2, 1]) / share - 1) < Fraction(1, 10**11)


def test_two_tiny_stacks_outlast_a_giant_with_the_cube_of_their_share():
    # Near a corner the map is 3 w^(1/3) / B(1/3, 1/3), and each tiny stack wins half the time.
    constant = float((mpmath.beta(1 / 3, 1 / 3) / 3**0.5) ** 3 / (2 * mpmath.pi))
    chance = orders([1, 1, 10**900])[0, 1, 2]
    assert float(chance * 10**2700) == pytest.approx(constant, rel=1e-12)


def test_digits_arrive_and_the_callers_precision_is_left_alone():
    before = mpmath.mp.prec
    chance = finishing_orders([1, 1, 1], model="brownian", digits=500)[2, 0, 1]
    assert chance == Decimal("0.1" + "6" * 498 + "7")
    assert mpmath.mp.prec == before


def test_two_players_are_exact():
    assert finishing_orders([1, 0, 3], model="brownian")[2, 0, 1] == Fraction(3, 4)


@pytest.mark.parametrize(
    ("stacks", "digits", "error", "message"),
    [
        ([1] * 4, None, LimitError, "3 players.*ruin.*icm"),
        ([1] * 5, None, LimitError, "3 players.*icm"),
        ([1, 1, 10**1001], None, LimitError, "factor of.*icm"),
        ([1, 2, 3], 10_001, LimitError, "10,000 digits"),
        ([1, 2, 3], 0, InputError, "digits must be"),
    ],
)
def test_refusals(stacks, digits, error, message):
    with pytest.raises(error, match=message):
        orders(stacks, digits)
