"""The chances of roulette and craps bets, counted from the wheel and the dice."""

from collections.abc import Callable, Collection
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias


class Bet(NamedTuple):
    """The chances of winning and losing, and the usual odds. Otherwise the stake comes back.

    `bonus` is the chance of a win that pays the odds twice.
    """

    win: Fraction
    lose: Fraction
    pays: Fraction
    bonus: Fraction = Fraction(0)


_NUMBERS = range(1, 37)
WHEELS: dict[str, tuple[str | int, ...]] = {
    "american": ("0", "00", *_NUMBERS),
    "european": ("0", *_NUMBERS),
}
# From 1 to 10 and from 19 to 28 the odd numbers are red, and elsewhere the even ones.
_RED = {n for n in _NUMBERS if n % 2 == (n <= 10 or 19 <= n <= 28)}
# One placing of each bet, and its odds.
_LAYOUT: dict[str, tuple[Collection[str | int], int]] = {
    "straight": ({1}, 35),
    "split": ({1, 2}, 17),
    "street": ({1, 2, 3}, 11),
    "corner": ({1, 2, 4, 5}, 8),
    "six-line": (range(1, 7), 5),
    "dozen": (range(1, 13), 2),
    "column": (_NUMBERS[::3], 2),
    "red": (_RED, 1),
    "black": (set(_NUMBERS) - _RED, 1),
    "odd": (_NUMBERS[::2], 1),
    "even": (_NUMBERS[1::2], 1),
    "low": (_NUMBERS[:18], 1),
    "high": (_NUMBERS[18:], 1),
}
_ZERO_BETS: dict[str, dict[str, tuple[Collection[str | int], int]]] = {
    "american": {"five-number": ({"0", "00", 1, 2, 3}, 6)},
    "european": {"first-four": ({"0", 1, 2, 3}, 8)},
}


def roulette_bets(wheel: str) -> dict[str, Bet]:
    pockets, bets = WHEELS[wheel], {}
    for name, (covered, pays) in (_LAYOUT | _ZERO_BETS[wheel]).items():
        win = Fraction(sum(pocket in covered for pocket in pockets), len(pockets))
        bets[name] = Bet(win, 1 - win, Fraction(pays))
    return bets


Event: TypeAlias = Callable[[int, int], bool]
_ROLLS = list(product(range(1, 7), repeat=2))
POINTS = (4, 5, 6, 8, 9, 10)
_PLACE_ODDS = {4: Fraction(9, 5), 5: Fraction(7, 5), 6: Fraction(7, 6)}


def chance(event: Event) -> Fraction:
    return Fraction(sum(event(*roll) for roll in _ROLLS), len(_ROLLS))


def total(*sums: int) -> Event:
    return lambda first, second: first + second in sums


def comes_before(wins: Event, ends: Event) -> Fraction:
    """Rolls that settle nothing are thrown again, so only the others count."""
    return chance(wins) / chance(lambda *roll: wins(*roll) or ends(*roll))


def point_is_made(point: int) -> Fraction:
    return comes_before(total(point), total(7))


def hard_way(point: int) -> Fraction:
    return comes_before(lambda a, b: a == b and a + b == point, total(7, point))


def craps_bets() -> dict[str, Bet]:
    def settled(win: Fraction, pays: Fraction | int) -> Bet:
        return Bet(win, 1 - win, Fraction(pays))

    made = sum(chance(total(point)) * point_is_made(point) for point in POINTS)
    line = settled(chance(total(7, 11)) + made, 1)
    against = Bet(line.lose - chance(total(12)), line.win, Fraction(1))
    field = settled(chance(total(2, 3, 4, 9, 10, 11, 12)), 1)._replace(bonus=chance(total(2, 12)))
    one_roll = {
        "any-seven": ((7,), 4), "any-craps": ((2, 3, 12), 7),
        "two": ((2,), 30), "three": ((3,), 15), "eleven": ((11,), 15), "twelve": ((12,), 30),
    }  # fmt: skip
    return {
        "pass": line, "come": line, "dont-pass": against, "dont-come": against, "field": field,
        **{name: settled(chance(total(*sums)), pays) for name, (sums, pays) in one_roll.items()},
        **{f"hard-{n}": settled(hard_way(n), 9 if n in (6, 8) else 7) for n in (4, 6, 8, 10)},
        **{f"big-{n}": settled(point_is_made(n), 1) for n in (6, 8)},
        **{f"place-{n}": settled(point_is_made(n), _PLACE_ODDS[min(n, 14 - n)]) for n in POINTS},
        **{f"odds-{n}": settled(point_is_made(n), 1 / point_is_made(n) - 1) for n in POINTS},
    }  # fmt: skip
