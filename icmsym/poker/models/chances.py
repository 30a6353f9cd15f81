"""What a model says of the players who have chips, and how far that can be trusted."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Self, TypeAlias

from flint import fmpq

from icmsym.base.amounts import ExactAmounts
from icmsym.base.exact import as_fraction, of_any_length

# The players' indices, the winner first.
Order: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Accuracy:
    """`digits` is None for exact values, and otherwise the number of digits that can be shown."""

    digits: int | None

    @property
    def exact(self) -> bool:
        return self.digits is None

    @property
    def method(self) -> str:
        return "exact" if self.exact else "approximate"

    def labelled(self, value: Fraction) -> Fraction | Decimal:
        """The form that users get: a Fraction only if it is exact, or else a rounded Decimal."""
        if self.digits is None:
            return of_any_length(value)
        rounding = Context(prec=self.digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
        return rounding.divide(Decimal(value.numerator), Decimal(value.denominator))


EXACT = Accuracy(None)


def coarsest(digits: Iterable[int | None]) -> Accuracy:
    return Accuracy(min(filter(None, digits), default=None))


@dataclass(frozen=True)
class Equities(Accuracy):
    values: tuple[fmpq, ...]

    def labelled_values(self) -> tuple[Fraction | Decimal, ...]:
        values = map(as_fraction, self.values)
        return tuple(values if self.exact else map(self.labelled, values))


@dataclass(frozen=True)
class Places(Accuracy):
    """`rows[player][place]`, and the chance of each whole order where the model gives that."""

    rows: tuple[ExactAmounts, ...]
    orders: Mapping[Order, Fraction] | None = None

    @classmethod
    def from_orders(cls, orders: Mapping[Order, Fraction], digits: int | None = None) -> Self:
        players = len(next(iter(orders)))
        rows = [[Fraction(0)] * players for _ in range(players)]
        for order, chance in orders.items():
            for place, player in enumerate(order):
                rows[player][place] += chance
        return cls(digits, tuple(map(tuple, rows)), orders)

    @classmethod
    def heads_up(cls, stacks: ExactAmounts) -> Self:
        """Two players, on whom all fair models agree."""
        share = stacks[0] / sum(stacks)
        return cls.from_orders({(0, 1): share, (1, 0): 1 - share})

    def labelled_rows(self) -> tuple[tuple[Fraction | Decimal, ...], ...]:
        return tuple(tuple(map(self.labelled, row)) for row in self.rows)
