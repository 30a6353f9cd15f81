"""The value of a bet: exact for numbers, and a SymPy expression if an amount is one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from icmsym.base.amounts import is_negative, is_symbolic, read_chance, read_stake, whole_number
from icmsym.base.errors import InputError, quoted

from .river import Amount
from .table_games import WHEELS, Bet, craps_bets, roulette_bets

if TYPE_CHECKING:
    from sympy import Expr

Value: TypeAlias = "Fraction | Expr"
T = TypeVar("T")
_DIGITS = {"four": "4", "five": "5", "six": "6", "eight": "8", "nine": "9", "ten": "10"}


def roulette_value(
    bet: str, *, wheel: str = "american", stake: object = 1, pays: object = None
) -> Value:
    """The mean profit of a roulette bet. `pays` replaces the usual odds, so many to 1.

    >>> roulette_value("black", stake=100)
    Fraction(-100, 19)
    """
    bets = _named(wheel, {name: roulette_bets(name) for name in WHEELS}, "wheel")
    return _profit(_named(bet, bets, f"bet on the {wheel.title()} wheel"), stake, pays)


def craps_value(bet: str, *, stake: object = 1, pays: object = None) -> Value:
    """The mean profit of a craps bet that stays until it is settled.

    >>> craps_value("pass"), craps_value("hard eight")
    (Fraction(-7, 495), Fraction(-1, 11))
    """
    return _profit(_named(bet, craps_bets(), "craps bet"), stake, pays)


def call_value(
    chance: object, *, pot: object, bet: object, pot_includes_bet: bool, opponents: int = 1
) -> Value:
    """What calling `bet` gains over folding, when it wins the pot with this chance.

    Every opponent has put in `bet`, and `pot_includes_bet` says whether `pot` counts those chips.

    >>> call_value("1/4", pot=400, bet=100, pot_includes_bet=True)
    Fraction(25, 1)
    """
    final, cost = price_of_call(pot, bet, pot_includes_bet, opponents)
    return call_gain(read_chance(chance, "the chance of winning"), final, cost)


def break_even(*, pot: object, bet: object, pot_includes_bet: bool, opponents: int = 1) -> Value:
    """The chance of winning at which calling and folding are worth the same.

    >>> break_even(pot=400, bet=100, pot_includes_bet=False)
    Fraction(1, 6)
    """
    final, cost = price_of_call(pot, bet, pot_includes_bet, opponents)
    return cost / final


def call_gain(chance: Amount, final_pot: Amount, bet: Amount) -> Amount:
    return final_pot * chance - bet


def price_of_call(
    pot: object, bet: object, pot_includes_bet: bool, opponents: int
) -> tuple[Value, Value]:
    """The pot after the call, and what the call costs."""
    middle, cost = read_pot(pot), read_stake(bet, "the bet")
    theirs = whole_number(opponents, "the number of opponents") * cost
    if not isinstance(pot_includes_bet, bool):
        raise InputError("pot_includes_bet must be True or False")
    if pot_includes_bet and is_negative(middle - theirs):
        raise InputError("the pot is smaller than the opponents' bets, so it cannot include them")
    return (middle if pot_includes_bet else middle + theirs) + cost, cost


def _profit(bet: Bet, stake: object, pays: object) -> Value:
    odds = bet.pays if pays is None else read_stake(pays, "the payout")
    return read_stake(stake, "the stake") * ((bet.win + bet.bonus) * odds - bet.lose)


def _named(name: object, choices: Mapping[str, T], what: str) -> T:
    """`Hard Eight` is `hard-8`, and `Don't pass line` is `dont-pass`."""

    def key(text: str) -> list[str]:
        words = re.findall(r"[^\s_-]+", re.sub("['\u2019]", "", text.lower()))
        return [_DIGITS.get(word, word) for word in words if word != "line" or "pass" not in words]

    for choice, value in choices.items():
        if key(choice) == key(str(name)):
            return value
    raise InputError(f"{quoted(str(name))} is no {what}; choose from {', '.join(choices)}")


def read_pot(value: object) -> Any:
    pot = read_stake(value, "the pot")
    if pot == 0 or (is_symbolic(pot) and pot.is_nonpositive):
        raise InputError("the pot is empty, so there is nothing to play for; give a pot above 0")
    return pot
