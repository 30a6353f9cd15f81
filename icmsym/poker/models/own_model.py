"""A model that a user wrote, with a check that each of its answers is a distribution."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Rational
from typing import ClassVar, Protocol

from icmsym.base.amounts import Amount, ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import decimal_text, fraction_text, to_fraction

from .chances import Order, Places
from .icm import Icm
from .interface import SearchTotals, TournamentModel

# What a model that returns floats is trusted for, unless its attribute `digits` says otherwise.
ASSUMED_DIGITS = 10


class Model(Protocol):
    """A function from the stacks of two or more players, all positive, to their chances.

    It returns either a mapping from finishing orders (tuples of indices, the winner first) to
    chances, or a table `[player][place]`. Integers and Fractions count as exact, and any other
    number as approximate. An attribute `digits` declares the model approximate, with each chance
    right to that many decimal places.
    """

    def __call__(
        self, stacks: tuple[Fraction, ...], /
    ) -> Mapping[Order, Amount] | Iterable[Iterable[Amount]]: ...


class OwnModel(TournamentModel):
    treats_seats_alike = False
    # It is asked about every order of the bettors, and may be slow.
    search_totals: ClassVar[SearchTotals] = {
        players: (players + 16, limit) for players, (_, limit) in Icm.search_totals.items()
    }

    def __init__(self, function: Model) -> None:
        name = getattr(function, "__name__", type(function).__name__)
        super().__init__(str(name), ASSUMED_DIGITS)
        self.function = function

    def live_places(self, stacks: ExactAmounts) -> Places:
        answer = self.function(stacks)
        try:
            return _read(answer, len(stacks), _declared_digits(self.function))
        except _Unusable as error:
            shown = quoted(", ".join(map(fraction_text, stacks)), 60)
            raise InputError(
                f"the model {quoted(self.name)}, given the stacks {shown}: {error}"
            ) from None


class _Unusable(Exception):
    """What is wrong with an answer. `OwnModel` adds which model gave it, and for which stacks."""


def _declared_digits(model: object) -> int | None:
    digits = getattr(model, "digits", None)
    if digits is not None and (type(digits) is not int or digits < 1):
        raise _Unusable("its attribute digits must be a whole number, 1 or more")
    return digits


def _read(answer: object, players: int, digits: int | None) -> Places:
    table = [list(answer.values())] if isinstance(answer, Mapping) else _table(answer, players)
    if digits is None and not all(isinstance(cell, Rational) for row in table for cell in row):
        digits = ASSUMED_DIGITS
    noise = Fraction(0) if digits is None else Fraction(1, 10**digits)
    rows = tuple(tuple(_chance(cell, noise) for cell in row) for row in table)
    if isinstance(answer, Mapping):
        _check_sum(rows[0], noise, "all orders")
        orders = [_order(key, players) for key in answer]
        return Places.from_orders(dict(zip(orders, rows[0], strict=True)), digits)
    for i, (row, column) in enumerate(zip(rows, zip(*rows, strict=True), strict=True)):
        _check_sum(row, noise, f"row {i} (one player's places)")
        _check_sum(column, noise, f"column {i} (one place's players)")
    return Places(digits, rows)


def _table(answer: object, players: int) -> list[list[object]]:
    rows = list(answer) if isinstance(answer, Iterable) else []
    table = [
        list(r) if isinstance(r, Iterable) and not isinstance(r, str | Mapping) else []
        for r in rows
    ]
    if [len(row) for row in table] != [players] * players:
        raise _Unusable(
            f"it must return a {players} by {players} table [player][place], "
            "or a mapping from finishing orders to chances"
        )
    return table


def _order(key: object, players: int) -> Order:
    if isinstance(key, tuple) and len(key) == players and set(key) == set(range(players)):
        return tuple(map(int, key))
    raise _Unusable(
        f"{quoted(repr(key))} is not a tuple that holds each of 0 to {players - 1} once"
    )


def _chance(cell: object, noise: Fraction) -> Fraction:
    try:
        chance = to_fraction(cell)
    except InputError as error:
        raise _Unusable(f"the chance {error}") from None
    if chance < -noise:
        raise _Unusable(f"the chance {quoted(fraction_text(chance))} is negative")
    return max(chance, Fraction(0))


def _check_sum(chances: tuple[Fraction, ...], noise: Fraction, what: str) -> None:
    total = sum(chances, Fraction(0))
    if abs(total - 1) > noise * len(chances):
        shown = decimal_text(total, 15).rstrip("0").rstrip(".") if noise else fraction_text(total)
        hint = "; if the model is that coarse, set its attribute digits" if noise else ""
        raise _Unusable(f"the chances of {what} add up to {quoted(shown)}, not to 1{hint}")
