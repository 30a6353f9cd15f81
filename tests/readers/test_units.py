"""Amounts that are combined are in one unit, on the command line and in Python."""

import copy
import pickle
from fractions import Fraction

import pytest
from sympy import Symbol

import icmsym


@pytest.mark.parametrize(
    "command",
    [
        "bluff --pot 10bb --bet 300",
        "bluff --pot 4 --bet 2 --stacks 9bb,8bb,7bb --prizes 2,1",
        "showdown AhKh QQ --board Qh7h2c --pot 400 --bet 2BB",
        "wager --stacks 9,8,7 --prizes 2,1 --outcome 1:1bb,-1bb,0",
        "wager --stacks 9bb,8bb,7bb --prizes 2,1 --outcome 1:1,-1,0",
    ],
)
def test_a_command_refuses_two_units(cli, command):
    status, _, err = cli(*command.split())
    assert status == 2 and "different units" in err


@pytest.mark.parametrize(
    "call",
    [
        lambda: icmsym.bluff("$10", "€5"),
        lambda: icmsym.plot_bluffing("10bb", largest_bet=300),
        lambda: icmsym.break_even(pot="12bb", bet=400, pot_includes_bet=False),
        lambda: icmsym.equity(["20bb", 4000], [1]),
        lambda: icmsym.equity([Symbol("x"), "20bb", 4000], [1]),
        lambda: icmsym.equity([2, 1], "$60 £40"),
        lambda: icmsym.gamblers_ruin("2bb", 300),
        lambda: icmsym.small_pot(100, 300, step="1bb"),
        lambda: icmsym.nash([["1bb", 100]], [[0, 0]]),
    ],
)
def test_a_function_refuses_two_units(call):
    with pytest.raises(icmsym.InputError, match="different units"):
        call()


def test_one_unit_gives_what_bare_numbers_give():
    assert icmsym.bluff("10bb", "5 BB") == icmsym.bluff("$10", 5) == icmsym.bluff(10, 5)
    assert icmsym.bluff("10bb", "b").call == icmsym.bluff(10, "b").call
    assert icmsym.equity(["3bb", 0, "1bb"], [4]) == (3, 0, 1)


@pytest.mark.parametrize("text", ["Lev 30bb\nMo 10bb", "Name,Stack (BB)\nLev,30\nMo,10"])
def test_stacks_from_a_file_keep_their_unit(tmp_path, text):
    (tmp_path / "t").write_text(text)
    table = icmsym.read_stacks(tmp_path / "t")
    assert (table.unit, repr(table.stacks[0])) == ("BB", repr(Fraction(30)))
    for stacks in (
        table.stacks,
        copy.deepcopy(table.stacks),
        pickle.loads(pickle.dumps(table.stacks)),
    ):
        assert icmsym.wager(stacks, [4], "1:-10bb,10bb").after == (2, 2)
        with pytest.raises(icmsym.InputError, match='"-10" and "30 BB" are in different units'):
            icmsym.wager(stacks, [4], "1:-10,10")
