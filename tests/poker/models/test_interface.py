import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from support.rival_models import by_lot, float_weitzman, weitzman

from icmsym import InputError, LimitError, equity, finishing_orders, search, wager
from icmsym.poker.models import registry
from icmsym.poker.models.chances import Places
from icmsym.poker.models.interface import TournamentModel
from icmsym.poker.models.registry import resolve_model

MODELS = ["icm", "ruin", "brownian", "weitzman", "power:1", weitzman]


def fractions(*amounts):
    return tuple(map(Fraction, amounts))


@pytest.mark.parametrize("model", MODELS)
def test_places_are_a_distribution_and_first_place_is_the_share(model):
    rows = resolve_model(model).places(fractions(2, 0, 3, 5)).rows
    assert [sum(row) for row in rows] == [sum(column) for column in zip(*rows, strict=True)]
    assert [sum(row) for row in rows] == [1] * 4
    assert tuple(row[0] for row in rows) == fractions("1/5", 0, "3/10", "1/2")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("stacks", "expected"),
    [((70, 30, 0), (44, 36, 20)), ((0, 60, 0, 40), (10, 42, 10, 38)), ((100,), (50,))],
)
def test_busted_players_and_surplus_prizes(model, stacks, expected):
    result = resolve_model(model).equities(fractions(*stacks), fractions(50, 30, 20))
    assert (result.labelled_values(), result.exact) == (expected, True)


def test_weitzman():
    result = resolve_model(weitzman).equities(
        fractions(25, 20, 10, 5), fractions(2000, 1400, 900, 700)
    )
    assert result.exact
    assert round(result.labelled_values()[0], 7) == Fraction("1487.1797491")


@pytest.mark.parametrize(("model", "digits"), [("brownian", 15), (float_weitzman, 10)])
def test_approximate_values_are_labelled(model, digits):
    result = resolve_model(model).equities(fractions(1, 2, 4), fractions(5, 3))
    shown = result.labelled_values()[0]
    assert (result.method, type(shown)) == ("approximate", Decimal)
    assert len(shown.as_tuple().digits) == digits


def test_a_resolved_model_keeps_its_digits_and_is_itself_a_model():
    model = resolve_model(resolve_model("Brownian", digits=40))
    assert model.places(fractions(1, 2, 4)).digits == 40
    assert model((Fraction(1),) * 3)[0][2] == Decimal("0." + "3" * 40)


def test_a_model_that_declares_digits_is_approximate_even_in_fractions():
    def sampled(stacks):
        return {(0, 1): Fraction(333, 1000), (1, 0): Fraction(666, 1000)}

    sampled.digits = 3
    assert finishing_orders([1, 2], model=sampled) == {
        (0, 1): Decimal("0.333"),
        (1, 0): Decimal("0.666"),
    }


def test_a_numpy_table_with_rounding_noise():
    places = resolve_model(lambda _: np.array([[1, -1e-17], [0, 1]])).places(fractions(1, 2))
    assert (places.rows, places.exact) == (((1, 0), (0, 1)), False)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "2 by 2 table"),
        ([0.5, 0.5], "2 by 2 table"),
        (["10", "01"], "2 by 2 table"),
        ([[1, 0]], "2 by 2 table"),
        ([[1, 0], [1, 0]], 'column 0.*"2", not to 1'),
        ([[0.5, 0.4], [0.5, 0.6]], 'row 0.*"0.9", not to 1.*attribute digits'),
        ([[2, -1], [-1, 2]], '"-1" is negative'),
        ([[float("nan"), 0], [0, 1]], '"nan" is not a number'),
        ([[None, 0], [0, 1]], '"None" is not a number'),
        ({}, "all orders"),
        ({(0, 1): 1 - Fraction(1, 10**40)}, "all orders"),
        ({(1, 2): 1}, "each of 0 to 1 once"),
        ({(0, 0): 1}, "each of 0 to 1 once"),
        ({"01": 1}, "each of 0 to 1 once"),
    ],
)
def test_an_answer_that_is_no_distribution_is_refused(answer, message):
    def mine(stacks):
        return answer

    with pytest.raises(InputError, match=f'the model "mine", given the stacks "1, 2".*{message}'):
        resolve_model(mine).places(fractions(1, 2))


@pytest.mark.parametrize("model", ["malmuth", "power", None, 3])
def test_an_unknown_model_gets_the_choices(model):
    with pytest.raises(InputError, match="icm, ruin, brownian"):
        resolve_model(model)


def test_icm_orders_add_up_to_its_equities():
    stacks, prizes = [5, 0, 3, 0, 2], [50, 25, 15, 7, 3]
    orders = finishing_orders(stacks)
    assert len(orders) == 120
    assert orders[0, 2, 4, 3, 1] == Fraction(5, 10) * Fraction(3, 5) / 2
    assert equity(stacks, prizes) == tuple(
        sum(chance * prizes[order.index(player)] for order, chance in orders.items())
        for player in range(5)
    )


def test_orders_need_few_players_and_a_model_that_gives_them():
    with pytest.raises(LimitError, match="at most 8 players"):
        finishing_orders([1] * 9)
    with pytest.raises(InputError, match="does not settle the orders"):
        finishing_orders([1, 2, 3], model=by_lot)


def test_the_exact_walk_needs_no_heavy_library():
    script = (
        "import sys, icmsym; icmsym.finishing_orders([1, 2, 3], model='ruin');"
        "print({'sympy', 'numpy', 'mpmath'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_built_in_model_is_one_class_and_one_line(monkeypatch, cli):
    class Lot(TournamentModel):
        search_totals = dict.fromkeys([3], (8, 9))

        def __init__(self, name, digits, cost):
            super().__init__(name, digits)
            self.cost = int(cost)

        def live_places(self, stacks):
            return Places(None, tuple(map(tuple, by_lot(stacks))))

        def seconds(self, situations):
            return sum(self.cost for _ in situations)

    monkeypatch.setitem(registry.BUILT_IN, "lot:COST", "lot:Lot")
    monkeypatch.setattr(registry, "_imported", {"lot:Lot": Lot}.get)
    assert equity([1, 2, 3], [6], model="lot:0") == (2, 2, 2)
    assert search("theorem-1", players=3, prizes=[1], busts=False, model="lot:0").exhausted == 8
    table = "equity", "--stacks", "1,2,3", "--prizes", "6", "--places", "--bubble"
    assert "Exact equity under the lot:0 model" in cli(*table, "--model", "Lot:0")[1]
    # It has no bounds, so a refusal does not point to them.
    assert cli(*table, "--model", "lot:60")[2].rstrip().endswith("with these stacks")
    with pytest.raises(LimitError, match=r"too many for an exact wager [\w ]*$"):
        wager([1, 2], [1], ["1:0,0"], model="lot:60")
    with pytest.raises(InputError, match=", lot:COST"):
        equity([1, 2], [1], model="lot")
