from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, permutations, product

import pytest
from flint import fmpq_mat

from icmsym import InputError, LimitError, finishing_orders
from icmsym.poker.models.ruin_exact import positions, solve_exactly
from icmsym.poker.models.ruin_large import solve_closely


def whole_chain(players, total):
    """The chance of the order 0, 1, ... from one dense system over the game from start to end."""
    # Once a player is out of turn the order is lost, so only the last seats may be empty.
    states = [
        state
        for state in product(range(total + 1), repeat=players)
        if sum(state) == total and all(state[: sum(map(bool, state))])
    ]
    index = {state: i for i, state in enumerate(states)}
    matrix, won = fmpq_mat(len(states), len(states)), fmpq_mat(len(states), 1)
    for state, i in index.items():
        moves = list(permutations(range(sum(map(bool, state))), 2))
        matrix[i, i], won[i, 0] = len(moves) or 1, int(not moves)
        for loser, winner in moves:
            after = tuple(s - (j == loser) + (j == winner) for j, s in enumerate(state))
            if after in index:
                matrix[i, index[after]] -= 1
    chances = (Fraction(int(c.p), int(c.q)) for c in matrix.solve(won).entries())
    return dict(zip(states, chances, strict=True))


@pytest.mark.parametrize(("players", "total"), [(3, 3), (3, 4), (3, 13), (4, 4), (4, 5), (4, 10)])
def test_marching_agrees_with_the_whole_chain(players, total):
    expected, solution = whole_chain(players, total), solve_exactly(players, total)
    for position in positions(players, total):
        assert solution.chance(position) == expected[position]


def test_the_six_orders_from_1_2_3():
    first_out_first = {"123": 3287, "132": 2521, "213": 1441, "231": 1007, "312": 631, "321": 569}
    assert finishing_orders([1, 2, 3], model="ruin") == {
        tuple(int(seat) - 1 for seat in reversed(order)): Fraction(count, 9456)
        for order, count in first_out_first.items()
    }


def test_the_leader_of_four_is_out_first():
    orders = finishing_orders([1, 1, 1, 2], model="ruin")
    assert sum(chance for order, chance in orders.items() if order[-1] == 3) == Fraction(1, 13)


@pytest.mark.parametrize("stacks", [(7, 10**30), (11, 20, 29), (1, 1, 58), (1, 3, 5, 7)])
def test_exact_chances_sum_to_one_and_first_place_is_the_share(stacks):
    orders = finishing_orders(stacks, model="ruin")
    assert all(isinstance(chance, Fraction) and chance > 0 for chance in orders.values())
    assert sum(orders.values()) == 1
    for player, stack in enumerate(stacks):
        wins = sum(chance for order, chance in orders.items() if order[0] == player)
        assert wins == Fraction(stack, sum(stacks))


def test_300_chips_are_approximate_and_right_in_the_rarest_order():
    orders = finishing_orders([1, 1, 298], model="ruin")
    assert all(isinstance(chance, Decimal) for chance in orders.values())
    assert abs(orders[0, 1, 2] - Decimal("1.688812778e-7")) < Decimal("1e-16")
    assert abs(sum(orders.values()) - 1) < Decimal("1e-14")
    assert float(orders[0, 1, 2] + orders[0, 2, 1]) == pytest.approx(1 / 300, rel=1e-14)


@pytest.mark.parametrize(("total", "digits"), [(4, 1), (17, 15), (40, 100)])
def test_the_large_method_keeps_its_promise_at_every_position(total, digits):
    exact, close = solve_exactly(3, total), solve_closely(total, digits)
    for position in positions(3, total):
        assert abs(close.chance(position) / exact.chance(position) - 1) * 10 ** (digits + 3) < 1


def test_the_walk_approaches_the_brownian_limit():
    limit = finishing_orders([1, 2, 3], model="brownian", digits=20)
    gaps = []
    for scale in (1, 3, 9, 27):
        walk = finishing_orders([scale, 2 * scale, 3 * scale], model="ruin")
        gaps.append(max(abs(Fraction(walk[order]) - Fraction(limit[order])) for order in limit))
    assert all(later < earlier / 50 for earlier, later in pairwise(gaps))
    assert 0 < gaps[-1] < 1e-8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "kind"),
    [((1, 49, 100), Fraction), ((1, 1, 998), Decimal), ((7, 9, 11, 13), Fraction)],
)
def test_the_limits_are_reached(stacks, kind):
    orders = finishing_orders(stacks, model="ruin")
    assert all(isinstance(chance, kind) and repr(chance) for chance in orders.values())
    wins = sum(chance for order, chance in orders.items() if order[0] == 0)
    assert float(wins) == pytest.approx(stacks[0] / sum(stacks), rel=1e-14)


@pytest.mark.parametrize(
    ("stacks", "digits", "message"),
    [
        ([1, 1, 999], None, "1,000 chips.*brownian"),
        (["5k", "3k", "1e400"], None, "1,000 chips.*brownian"),
        ([10, 10, 10, 11], None, "40 chips.*icm"),
        ([1] * 5, None, "4 players.*icm"),
        ([100] * 3, 101, "100 digits.*brownian"),
    ],
)
def test_past_a_limit_another_model_is_named(stacks, digits, message):
    with pytest.raises(LimitError, match=message):
        finishing_orders(stacks, model="ruin", digits=digits)


def test_chips_must_be_whole():
    with pytest.raises(InputError, match='"1/2" is not whole'):
        finishing_orders([0.5, 1, 2], model="ruin")
