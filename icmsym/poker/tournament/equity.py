"""Each player's expected prize: as a value, as a formula, or between proven bounds."""

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, overload

from icmsym.base.amounts import Amounts, SymbolicAmounts, is_symbolic
from icmsym.poker.icm.bounds.intervals import BOUND_DIGITS, Interval
from icmsym.poker.icm.field import Field
from icmsym.poker.models.interface import TakesSymbols
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed

if TYPE_CHECKING:
    from sympy import Expr


@overload
def equity(
    stacks: Amounts, prizes: Amounts, *, model: Literal["icm"] = ..., digits: int | None = ...
) -> tuple[Fraction, ...]: ...
@overload
def equity(
    stacks: Amounts, prizes: Amounts, *, model: str | Model, digits: int | None = ...
) -> tuple[Fraction | Decimal, ...]: ...
@overload
def equity(
    stacks: SymbolicAmounts,
    prizes: SymbolicAmounts,
    *,
    model: str | Model = ...,
    digits: int | None = ...,
) -> tuple["Expr", ...]: ...
def equity(
    stacks: SymbolicAmounts,
    prizes: SymbolicAmounts,
    *,
    model: str | Model = "icm",
    digits: int | None = None,
) -> tuple["Fraction | Decimal | Expr", ...]:
    """Each player's expected prize.

    Args:
        stacks: Each player's chips. Players without any share the bottom places.
        prizes: From first place down. Those beyond the number of players are left out.
        model: The name of a built-in model, or a `Model` of your own.
        digits: The significant digits of a built-in model that cannot be exact; 15 by default.

    Returns:
        Fractions if they are exact, and otherwise Decimals. Under the ICM, stacks and prizes may
        be symbolic, and then the values are SymPy expressions.

    Raises:
        InputError: An amount is negative or unreadable, nobody has chips, or the model is unknown.
        LimitError: The table is too large for the model. For the ICM, see `equity_bounds`.

    >>> equity([50, 30, 20], [70, 30])
    (Fraction(1265, 28), Fraction(129, 4), Fraction(158, 7))
    """
    chips, paid = listed(stacks, "stacks"), listed(prizes, "prizes")
    model = resolve_model(model, digits=digits)
    if isinstance(model, TakesSymbols) and any(map(is_symbolic, chips + paid)):
        return model.symbolic_equities(chips, paid)
    return model.equities(checked_stacks(chips), checked_prizes(paid)).labelled_values()


def equity_bounds(
    stacks: Amounts, prizes: Amounts, digits: int = BOUND_DIGITS
) -> tuple[Interval, ...]:
    """Proven bounds on each player's equity under the ICM, for fields too large to be exact.

    Args:
        stacks: Each player's chips. Players without any share the bottom places.
        prizes: From first place down.
        digits: `high - low` is at most `low / 10**digits`, plus 1e-280 of the largest prize.

    Returns:
        For each player, Fractions `(low, high)` that hold the exact equity between them.

    Raises:
        InputError: An amount is negative or unreadable, or nobody has chips.
        LimitError: There are more than 100 digits, or the work would take over five minutes.

    >>> low, high = equity_bounds([50, 30, 20], [70, 30])[1]
    >>> low < 32.25 < high, high - low < 1e-8
    (True, True)
    """
    # Imported here, so that exact answers do not wait for NumPy.
    from icmsym.poker.icm.bounds.bounds import field_bounds

    return field_bounds(Field(checked_stacks(stacks), checked_prizes(prizes)), digits)
