"""A calculator's answer beside the exact one."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import parse_fraction

from .calculator import CRASH, REFUSED, Calculator
from .findings import Failure, counted
from .rounding import Rounding
from .tables import EQUITIES, FULL_TABLE, PokerTable

WRONG_VALUE, WRONG_LENGTH, NOT_A_NUMBER = "wrong value", "wrong length", "not a number"


class Trial(NamedTuple):
    """`values` is empty unless there is one number a player, be it right or wrong."""

    table: PokerTable
    exact: ExactAmounts
    got: tuple[str, ...] | None
    values: ExactAmounts
    symptom: str
    detail: str

    @property
    def error(self) -> Fraction:
        return max(abs(a - b) for a, b in zip(self.values, self.exact, strict=True))

    def failure(self) -> Failure:
        table = self.table
        return Failure(
            table.kind, self.symptom, table.stacks, table.prizes, self.exact, self.got, self.detail,
            quantity=table.quantity, blinds=table.blinds, ante=table.ante,
        )  # fmt: skip


@dataclass(frozen=True)
class AnswerJudge:
    calculator: Calculator
    tolerance: Fraction
    rounding: Rounding | None = None

    def slack(self, table: PokerTable) -> Fraction:
        """The most error that is allowed in one equity."""
        pool = sum(table.prizes, Fraction(0))
        return self.tolerance * pool + (self.rounding.unit(pool) if self.rounding else 0)

    def accepts(self, trial: Trial) -> bool:
        """Whether the values are right, but for the tolerance and any rounding."""
        allowed = self.tolerance * trial.table.scale
        return all(
            abs(value - exact) <= allowed + (self.rounding.unit(exact) if self.rounding else 0)
            for value, exact in zip(trial.values, trial.exact, strict=True)
        )

    def trial(self, table: PokerTable, timeout: float | None = None) -> Trial:
        exact = table.answer()
        got, symptom, detail = self.calculator.ask(table, timeout)
        if symptom == REFUSED and len(table.stacks) <= FULL_TABLE:
            symptom = CRASH
        trial = Trial(table, exact, got, (), symptom, detail)
        if got is None:
            return trial
        is_each = table.quantity == EQUITIES
        if len(got) != len(exact):
            wanted = counted(len(exact), "player" if is_each else "ratio")
            detail = f"{counted(len(got), 'value')} for {wanted}"
            return trial._replace(symptom=WRONG_LENGTH, detail=detail)
        values = []
        for player, text in enumerate(got, 1):
            try:
                values.append(parse_fraction(text))
            except InputError:
                detail = (
                    f"player {player} has {quoted(text)}" if is_each else f"it is {quoted(text)}"
                )
                return trial._replace(symptom=NOT_A_NUMBER, detail=detail)
        trial = trial._replace(values=tuple(values))
        if self.accepts(trial):
            return trial
        detail = f"off by {share_of_pool(trial.error, table)}"
        return trial._replace(symptom=WRONG_VALUE, detail=detail)


def share_of_pool(amount: Fraction, table: PokerTable) -> str:
    """In the unit of the tolerance. The error of a ratio is given as it is."""
    if table.quantity != EQUITIES:
        return "over 1e+300" if abs(amount) > 10**300 else f"{float(abs(amount)):.2g}"
    share = abs(amount) / table.scale
    return "over 1e+300 pools" if share > 10**300 else f"{float(share):.2g} of the pool"
