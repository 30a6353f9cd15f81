"""The equities of several related tables under one model, to be subtracted and divided."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from flint import fmpq

from icmsym.base.amounts import ExactAmounts
from icmsym.base.exact import as_fraction, magnitude
from icmsym.poker.models.chances import Accuracy, coarsest
from icmsym.poker.models.interface import TournamentModel

# A dividend with no digit left, over a divisor with so many, is below 0.0001.
_DIGITS_TO_SHOW_ZERO = 5


@dataclass(frozen=True)
class Valuation(Accuracy):
    """`tables[table][player]`. If they are approximate, the digits count from the top prize's."""

    tables: Sequence[Sequence[fmpq]]
    top_prize: Fraction

    def equity(self, value: fmpq) -> Fraction | Decimal:
        return self.labelled(as_fraction(value))

    def difference(self, value: fmpq) -> Fraction | Decimal:
        """Subtraction cancels digits, and those that are lost are not shown."""
        digits = self._digits_left(value)
        return Decimal(0) if digits == 0 else Accuracy(digits).labelled(as_fraction(value))

    def quotient(self, top: fmpq, bottom: fmpq) -> Fraction | Decimal | None:
        """Of two differences; None if the divisor is zero, or too few digits are left to tell."""
        above, below = self._digits_left(top), self._digits_left(bottom)
        if not bottom or below == 0:
            return None
        if above is None or below is None:
            return as_fraction(top / bottom)
        if not above:
            return Decimal(0) if below >= _DIGITS_TO_SHOW_ZERO else None
        return Accuracy(min(above, below)).labelled(as_fraction(top / bottom))

    def _digits_left(self, difference: fmpq) -> int | None:
        if self.digits is None:
            return None
        lost = magnitude(self.top_prize) - magnitude(as_fraction(difference)) + 1
        return max(self.digits - lost, 0) if difference else 0


def value_tables(
    tables: Iterable[ExactAmounts], prizes: ExactAmounts, model: TournamentModel
) -> Valuation:
    """This takes as long as it takes: ask the model for its seconds first."""
    results = [model.equities(table, prizes) for table in tables]
    digits = coarsest(result.digits for result in results).digits
    return Valuation(digits, [r.values for r in results], max(prizes, default=Fraction(0)))
