"""The value of a bet: exact for numbers, and a SymPy expression if an amount is one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from icmsym.base.amounts import (
    Amount,
    SymbolicAmount,
    check_units,
    is_negative,
    is_symbolic,
    read_chance,
    read_stake,
    whole_number,
)
from icmsym.base.errors import InputError, quoted

from .table_games import WHEELS, Bet, craps_bets, roulette_bets

if TYPE_CHECKING:
    from sympy import Expr

ExactValue: TypeAlias = "Fraction | Expr"
T = TypeVar("T")
_DIGITS = {"four": "4", "five": "5", "six": "6", "eight": "8", "nine": "9", "ten": "10"}


@overload
def roulette_value(
    bet: str, *, wheel: str = ..., stake: Amount = ..., pays: Amount | None = ...
) -> Fraction: ...
@overload
def roulette_value(
    bet: str, *, wheel: str = ..., stake: SymbolicAmount = ..., pays: SymbolicAmount | None = ...
) -> ExactValue: ...
def roulette_value(
    bet: str,
    *,
    wheel: str = "american",
    stake: SymbolicAmount = 1,
    pays: SymbolicAmount | None = None,
) -> ExactValue:
    """The mean profit of a roulette bet.

    Args:
        bet: Its name, such as `"straight"`, `"dozen"` or `"black"`.
        wheel: `"american"`, with 0 and 00, or `"european"`, with 0 alone.
        stake: The amount at risk.
        pays: Odds in place of the usual ones, as so many to 1.

    Returns:
        A Fraction, or a SymPy expression if an amount is one.

    Raises:
        InputError: An amount is negative, or a name is unknown; the message lists the names.

    >>> roulette_value("black", stake=100)
    Fraction(-100, 19)
    """
    bets = _named(wheel, {name: roulette_bets(name) for name in WHEELS}, "wheel")
    return _profit(_named(bet, bets, f"bet on the {wheel.title()} wheel"), stake, pays)


@overload
def craps_value(bet: str, *, stake: Amount = ..., pays: Amount | None = ...) -> Fraction: ...
@overload
def craps_value(
    bet: str, *, stake: SymbolicAmount = ..., pays: SymbolicAmount | None = ...
) -> ExactValue: ...
def craps_value(
    bet: str, *, stake: SymbolicAmount = 1, pays: SymbolicAmount | None = None
) -> ExactValue:
    """The mean profit of a craps bet that stays until it is settled.

    Args:
        bet: Its name, such as `"pass"`, `"place-6"` or `"hard eight"`.
        stake: The amount at risk.
        pays: Odds in place of the usual ones, as so many to 1.

    Returns:
        A Fraction, or a SymPy expression if an amount is one.

    Raises:
        InputError: An amount is negative, or the name is unknown; the message lists the names.

    >>> craps_value("pass"), craps_value("hard eight")
    (Fraction(-7, 495), Fraction(-1, 11))
    """
    return _profit(_named(bet, craps_bets(), "craps bet"), stake, pays)


@overload
def call_value(
    chance: Amount, *, pot: Amount, bet: Amount, pot_includes_bet: bool, opponents: int = ...
) -> Fraction: ...
@overload
def call_value(
    chance: SymbolicAmount,
    *,
    pot: SymbolicAmount,
    bet: SymbolicAmount,
    pot_includes_bet: bool,
    opponents: int = ...,
) -> ExactValue: ...
def call_value(
    chance: SymbolicAmount,
    *,
    pot: SymbolicAmount,
    bet: SymbolicAmount,
    pot_includes_bet: bool,
    opponents: int = 1,
) -> ExactValue:
    """What calling a bet gains over folding.

    Args:
        chance: The caller's expected share of the pot, such as `"1/4"` or `"25%"`.
        pot: What is in the pot; above 0.
        bet: What the call costs. Every opponent has put in as much.
        pot_includes_bet: Whether `pot` counts the opponents' bets already.
        opponents: How many there are.

    Returns:
        A Fraction, or a SymPy expression if an amount is one.

    Raises:
        InputError: A number is out of range, or the pot is too small to include the bets.

    >>> call_value("1/4", pot=400, bet=100, pot_includes_bet=True)
    Fraction(25, 1)
    """
    final, cost = price_of_call(pot, bet, pot_includes_bet, opponents)
    return call_gain(read_chance(chance, "the chance of winning"), final, cost)


@overload
def break_even(
    *, pot: Amount, bet: Amount, pot_includes_bet: bool, opponents: int = ...
) -> Fraction: ...
@overload
def break_even(
    *, pot: SymbolicAmount, bet: SymbolicAmount, pot_includes_bet: bool, opponents: int = ...
) -> ExactValue: ...
def break_even(
    *, pot: SymbolicAmount, bet: SymbolicAmount, pot_includes_bet: bool, opponents: int = 1
) -> ExactValue:
    """The chance of winning at which calling and folding are worth the same.

    Args:
        pot: What is in the pot; above 0.
        bet: What the call costs. Every opponent has put in as much.
        pot_includes_bet: Whether `pot` counts the opponents' bets already.
        opponents: How many there are.

    Returns:
        A Fraction, or a SymPy expression if an amount is one.

    Raises:
        InputError: A number is out of range, or the pot is too small to include the bets.

    >>> break_even(pot=400, bet=100, pot_includes_bet=False)
    Fraction(1, 6)
    """
    final, cost = price_of_call(pot, bet, pot_includes_bet, opponents)
    return cost / final


def call_gain(chance: ExactValue, final_pot: ExactValue, bet: ExactValue) -> ExactValue:
    return final_pot * chance - bet


def price_of_call(
    pot: SymbolicAmount, bet: SymbolicAmount, pot_includes_bet: bool, opponents: int
) -> tuple[ExactValue, ExactValue]:
    """The pot after the call, and what the call costs."""
    middle, cost = read_pot(pot), read_stake(bet, "the bet")
    check_units([("the pot", pot), ("the bet", bet)])
    theirs = whole_number(opponents, "the number of opponents") * cost
    if not isinstance(pot_includes_bet, bool):
        raise InputError("pot_includes_bet must be True or False")
    if pot_includes_bet and is_negative(middle - theirs):
        raise InputError("the pot is smaller than the opponents' bets, so it cannot include them")
    return (middle if pot_includes_bet else middle + theirs) + cost, cost


def _profit(bet: Bet, stake: SymbolicAmount, pays: SymbolicAmount | None) -> ExactValue:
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


def read_pot(value: SymbolicAmount) -> Any:
    pot = read_stake(value, "the pot")
    if pot == 0 or (is_symbolic(pot) and pot.is_nonpositive):
        raise InputError("the pot is empty, so there is nothing to play for; give a pot above 0")
    return pot
