"""How large a table is once it is written out as a sum over finishing orders."""

from math import perm

MOST_ORDERS, MOST_PLAYERS = 20_000, 12


def paid_orders(players: int, prizes: int) -> int:
    return sum(perm(players - 1, ahead) for ahead in range(min(players, prizes)))


def can_expand(players: int, prizes: int) -> bool:
    return players <= MOST_PLAYERS and paid_orders(players, prizes) <= MOST_ORDERS
