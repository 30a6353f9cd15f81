"""The chance of every finishing order."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from math import factorial

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.readers.arguments import checked_stacks

from .chances import Accuracy, Order
from .interface import Model, is_icm, live_places, model_name, resolve_model

MAX_PLAYERS = 8


def finishing_orders(
    stacks: Iterable[object], *, model: str | Model = "icm", digits: int | None = None
) -> dict[Order, Fraction | Decimal]:
    """A chance for each tuple of the players' indices, the winner first.

    A Fraction is exact, and a Decimal is approximate. Players without chips come last, in any
    order with equal chances.

    >>> finishing_orders([1, 2, 3], model="ruin")[2, 1, 0]
    Fraction(3287, 9456)
    """
    chips = checked_stacks(stacks)
    if len(chips) > MAX_PLAYERS:
        raise LimitError(
            f"finishing orders are listed for at most {MAX_PLAYERS} players, not {len(chips)}; "
            "place_chances takes more"
        )
    alive = [player for player, stack in enumerate(chips) if stack]
    busted = [player for player, stack in enumerate(chips) if not stack]
    live, accuracy = _live_orders(resolve_model(model, digits=digits), tuple(filter(None, chips)))
    chances = dict.fromkeys(permutations(range(len(chips))), Fraction(0))
    for order, chance in live.items():
        top = tuple(alive[player] for player in order)
        for bottom in permutations(busted):
            chances[top + bottom] = chance / factorial(len(busted))
    return {order: accuracy.labelled(chance) for order, chance in chances.items()}


def _live_orders(
    model: Model, stacks: tuple[Fraction, ...]
) -> tuple[Mapping[Order, Fraction], Accuracy]:
    if is_icm(model):
        return _icm_orders(stacks), Accuracy(None)
    places = live_places(model, stacks)
    if places.orders is None:
        raise InputError(
            f"the model {quoted(model_name(model))} returns a table of places, which does not "
            "settle the orders; let it return a mapping from orders to chances"
        )
    return places.orders, places


def _icm_orders(stacks: tuple[Fraction, ...]) -> dict[Order, Fraction]:
    beginnings: dict[Order, Fraction] = {(): Fraction(1)}
    for _ in stacks:
        longer = {}
        for top, chance in beginnings.items():
            left = [player for player in range(len(stacks)) if player not in top]
            per_chip = chance / sum(stacks[player] for player in left)
            longer.update({(*top, player): per_chip * stacks[player] for player in left})
        beginnings = longer
    return beginnings
