"""The orders in which two or three hands can finish."""

from collections.abc import Sequence
from itertools import product
from typing import TypeAlias

# Each player's place. 0 is the best, and tied players share one.
Order: TypeAlias = tuple[int, ...]

ORDERS: dict[int, list[Order]] = {
    players: [o for o in product(range(players), repeat=players) if len(set(o)) == max(o) + 1]
    for players in (2, 3)
}


def order_number(order: Order, seats: Sequence[int]) -> int:
    """Where the order stands in a table whose players are taken from these seats in turn."""
    return ORDERS[len(order)].index(tuple(order[seat] for seat in seats))
