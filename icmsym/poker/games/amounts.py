"""Pots, stakes and chances as a caller gives them: numbers, or SymPy expressions."""

from fractions import Fraction
from typing import Any

from icmsym.base.errors import InputError
from icmsym.base.exact import fraction_text, quoted
from icmsym.poker.tournament.inputs import is_symbolic
from icmsym.readers.amounts import to_amount, to_chance


def read_pot(value: object) -> Any:
    pot = read_stake(value, "the pot")
    if pot == 0 or (is_symbolic(pot) and pot.is_nonpositive):
        raise InputError("the pot is empty, so there is nothing to play for; give a pot above 0")
    return pot


def read_stake(value: object, what: str) -> Any:
    stake = _expression(value, what) if is_symbolic(value) else to_amount(value, what)
    if is_negative(stake):
        raise InputError(f"{what}, {_shown(stake)}, is negative; give 0 or more")
    return stake


def read_chance(value: object, what: str) -> Any:
    chance = _expression(value, what) if is_symbolic(value) else to_chance(value, what)
    if is_negative(chance) or is_negative(1 - chance):
        raise InputError(
            f"{what}, {_shown(chance)}, is outside [0, 1]; give a chance such as 1/2, 0.3 or 30%"
        )
    return chance


def _expression(value: object, what: str) -> Any:
    from icmsym.base.symbolic import to_expression

    expression = to_expression(value)
    if expression.is_real is False:
        raise InputError(f"{what}, {_shown(expression)}, is not a real number")
    return expression


def is_negative(value: Any) -> bool:
    """A symbol counts only if its assumptions make it so."""
    return value < 0 if isinstance(value, Fraction) else bool(value.is_negative)


def _shown(value: object) -> str:
    return quoted(fraction_text(value) if isinstance(value, Fraction) else str(value))
