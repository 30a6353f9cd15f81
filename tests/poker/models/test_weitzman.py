from decimal import Decimal
from fractions import Fraction as F

import pytest
from support.rival_models import weitzman

from icmsym import LimitError, equity, finishing_orders, place_chances, search, wager
from icmsym.poker.models import weitzman as module


@pytest.mark.parametrize("stacks", [[3, 1], [2, 2, 2], [F(1, 2), 7, 0, 3], [25, 20, 10, 5, 5]])
def test_going_by_sets_agrees_with_the_definition(stacks):
    assert place_chances(stacks, model="weitzman") == place_chances(stacks, model=weitzman)
    assert finishing_orders(stacks, model="weitzman") == finishing_orders(stacks, model=weitzman)


def test_long_fractions_give_way_to_decimals_whose_digits_are_right(monkeypatch):
    stacks, prizes = [10**9, 1, 70_001, 5, 333], [5, 3, 2]
    exact = equity(stacks, prizes, model="weitzman")
    monkeypatch.setattr(module, "MAX_EXACT_BITS", 0)
    for close, value in zip(
        equity(stacks, prizes, model="weitzman", digits=30), exact, strict=True
    ):
        assert isinstance(close, Decimal) and abs(F(close) / value - 1) < F(1, 10**29)


def test_limits():
    with pytest.raises(LimitError, match="at most 18 players"):
        equity([1] * 19, [1], model="weitzman")
    with pytest.raises(LimitError, match="digits are too many"):
        equity(range(1, 19), [1], model="weitzman", digits=5000)
    flips = [(F(1, 20), [n, -n] + [0] * 16) for n in range(1, 21)]
    with pytest.raises(LimitError, match="too many for an exact wager"):
        wager(range(50, 68), [1], flips, model="weitzman")


@pytest.mark.parametrize(
    ("theorem", "stacks", "player", "change"),
    [("theorem-1", (1, 3, 1), 1, F(1, 56)), ("theorem-2", (1, 1, 3, 16), 2, F(-1131, 2752387))],
)
def test_the_witnesses_hold_by_the_definition_too(theorem, stacks, player, change):
    found = search(theorem, players=len(stacks), prizes=[1, 1], bettors=2, model="weitzman")
    assert (found.stacks, found.player, found.method) == (stacks, player, "exact")
    flip = [("1/2", [side * chips for chips in found.bet]) for side in (1, -1)]
    assert found.after - found.before == change
    assert wager(stacks, [1, 1], flip, model=weitzman).change[player] == change


def test_theorem_2_has_no_small_witness_among_three():
    assert not search(
        "theorem-2", players=3, prizes=[1, 1], bettors=2, model="weitzman", max_total=16
    )
