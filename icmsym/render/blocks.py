"""The parts of a written argument. Each medium knows how to print them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from icmsym.proof.kernel.terms import AllPositive, Relation, Term
from icmsym.proof.prover.calculation import Calculation

# Text stays text; anything else is typeset as mathematics, and a list is joined with commas.
Inline: TypeAlias = "str | int | Fraction | Term | Relation | AllPositive | list[Inline]"


class Note:
    """A paragraph. Each `{}` in the template stands for one of the values."""

    def __init__(self, template: str, *values: Inline) -> None:
        self.texts, self.values = template.split("{}"), values
        if len(self.texts) != len(values) + 1:
            raise ValueError(f"{len(values)} values do not fit {template!r}")


@dataclass(frozen=True)
class Display:
    """A formula on lines of its own."""

    formula: Term | Relation


@dataclass(frozen=True)
class Mean:
    """The mean of `value` over a bet, compared with its value when nothing is bet."""

    value: Term
    op: str
    at_zero: Term


@dataclass(frozen=True)
class Table:
    """The first column is set left, the others right."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Inline]]


Block: TypeAlias = Note | Display | Mean | Table | Calculation
