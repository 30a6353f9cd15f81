"""The chance of each place, and of each whole finishing order."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from math import factorial, inf
from typing import TYPE_CHECKING, Literal, overload

from icmsym.base.amounts import Amounts, ExactAmounts, SymbolicAmounts, is_symbolic, whole_number
from icmsym.base.errors import LimitError
from icmsym.poker.icm.bounds.intervals import Interval
from icmsym.poker.icm.budget import OnPartDone
from icmsym.poker.icm.exact.exact_icm import single_prizes
from icmsym.poker.models.chances import Order
from icmsym.poker.models.interface import GivesBounds, Situation, TakesSymbols
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.arguments import checked_stacks, listed

if TYPE_CHECKING:
    from sympy import Expr

MAX_ORDERED_PLAYERS = 8
MAX_BOUNDED_CHANCES = 500_000


@overload
def place_chances(
    stacks: Amounts,
    *,
    places: int | None = ...,
    model: Literal["icm"] = ...,
    digits: int | None = ...,
) -> tuple[tuple[Fraction, ...], ...]: ...
@overload
def place_chances(
    stacks: Amounts, *, places: int | None = ..., model: str | Model, digits: int | None = ...
) -> tuple[tuple[Fraction | Decimal, ...], ...]: ...
@overload
def place_chances(
    stacks: SymbolicAmounts,
    *,
    places: int | None = ...,
    model: str | Model = ...,
    digits: int | None = ...,
) -> tuple[tuple["Expr", ...], ...]: ...
def place_chances(
    stacks: SymbolicAmounts,
    *,
    places: int | None = None,
    model: str | Model = "icm",
    digits: int | None = None,
) -> tuple[tuple["Fraction | Decimal | Expr", ...], ...]:
    """Each player's chance of each place.

    Args:
        stacks: Each player's chips. Players without any share the bottom places.
        places: How many places, from first down; by default all.
        model: The name of a built-in model, or a `Model` of your own.
        digits: The significant digits of a built-in model that cannot be exact; 15 by default.

    Returns:
        Rows `[player][place]`: Fractions if they are exact, and otherwise Decimals. Under the
        ICM, stacks may be symbolic, and then the chances are SymPy expressions.

    Raises:
        InputError: A stack is negative or unreadable, nobody has chips, or the model is unknown.
        LimitError: There are too many players or places for the model.

    >>> [str(chance) for chance in place_chances([50, 30, 20])[0]]
    ['1/2', '19/56', '9/56']
    """
    chips, model = listed(stacks, "stacks"), resolve_model(model, digits=digits)
    count = None if places is None else min(whole_number(places, "places"), len(chips))
    if isinstance(model, TakesSymbols) and any(map(is_symbolic, chips)):
        # Imported here, so that numbers do not wait for SymPy.
        from icmsym.poker.icm.symbolic import symbolic_places

        return symbolic_places(chips, count or len(chips))
    return model.places(checked_stacks(chips), count).labelled_rows()


@overload
def finishing_orders(
    stacks: Amounts, *, model: Literal["icm"] = ..., digits: int | None = ...
) -> dict[Order, Fraction]: ...
@overload
def finishing_orders(
    stacks: Amounts, *, model: str | Model, digits: int | None = ...
) -> dict[Order, Fraction] | dict[Order, Fraction | Decimal]: ...
def finishing_orders(
    stacks: Amounts, *, model: str | Model = "icm", digits: int | None = None
) -> dict[Order, Fraction] | dict[Order, Fraction | Decimal]:
    """The chance of every finishing order.

    Args:
        stacks: Each player's chips. Players without any come last, in any order alike.
        model: The name of a built-in model, or a `Model` of your own that returns orders.
        digits: The significant digits of a built-in model that cannot be exact; 15 by default.

    Returns:
        A chance for each tuple of the players' indices, the winner first: a Fraction if it is
        exact, and otherwise a Decimal.

    Raises:
        InputError: A stack is negative or unreadable, or the model is unknown or gives no orders.
        LimitError: There are more than 8 players, or more than the model takes.

    >>> finishing_orders([1, 2, 3], model="ruin")[2, 1, 0]
    Fraction(3287, 9456)
    """
    chips = checked_stacks(stacks)
    if len(chips) > MAX_ORDERED_PLAYERS:
        raise LimitError(
            f"finishing orders are listed for at most {MAX_ORDERED_PLAYERS} players, "
            f"not {len(chips)}; place_chances takes more"
        )
    alive = [player for player, stack in enumerate(chips) if stack]
    busted = [player for player, stack in enumerate(chips) if not stack]
    live, accuracy = resolve_model(model, digits=digits).live_orders(tuple(filter(None, chips)))
    chances = dict.fromkeys(permutations(range(len(chips))), Fraction(0))
    for order, chance in live.items():
        top = tuple(alive[player] for player in order)
        for bottom in permutations(busted):
            chances[top + bottom] = chance / factorial(len(busted))
    return {order: accuracy.labelled(chance) for order, chance in chances.items()}


def place_situations(stacks: ExactAmounts, count: int) -> Iterator[Situation]:
    """Those whose equities are the chances of the first so many places, the last place first."""
    return (Situation(stacks, prizes) for prizes in single_prizes(count))


def place_bounds_seconds(
    model: GivesBounds, stacks: ExactAmounts, count: int, digits: int
) -> float:
    if count * len(stacks) > MAX_BOUNDED_CHANCES:
        return inf
    dearest = next(place_situations(stacks, min(count, sum(map(bool, stacks)))))
    return count * model.bounds_seconds(dearest, digits)


def place_bounds(
    model: GivesBounds, stacks: ExactAmounts, count: int, digits: int, progress: OnPartDone
) -> tuple[tuple[Interval, ...], ...]:
    columns = model.bounds_of_each([*place_situations(stacks, count)], digits, progress)
    return tuple(zip(*reversed(columns), strict=True))
