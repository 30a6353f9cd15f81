"""The parts of anything written. Each medium knows how to print them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self, TypeAlias

from .formula import Formula

# Text stays text; anything else is typeset as mathematics, and a list is joined with commas.
Inline: TypeAlias = "str | int | Fraction | Strong | Formula | list[Inline]"


class Strong(NamedTuple):
    """Text in bold."""

    text: str


class Paragraph:
    """Each `{}` in the template stands for one of the values."""

    def __init__(self, template: str, *values: Inline) -> None:
        self.texts, self.values = template.split("{}"), values
        if len(self.texts) != len(values) + 1:
            raise ValueError(f"{len(values)} values do not fit {template!r}")


class Step(NamedTuple):
    """What comes before compares by `op` with `formula`."""

    op: str
    formula: Formula
    reason: str = ""


@dataclass(frozen=True)
class Display:
    """A formula on lines of its own, perhaps compared with another."""

    formula: Formula
    compared: Step | None = None


@dataclass(frozen=True)
class Steps:
    """A chain of comparisons, each with its reason. With `run_on`, steps fill each line."""

    start: Formula
    steps: Sequence[Step]
    run_on: bool = False


@dataclass(frozen=True)
class Table:
    """The first `text_columns` are set left, the others right. The first names the rows."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    title: str = ""
    text_columns: int = 1

    def columns(self, chosen: Sequence[int]) -> Self:
        rows = [[row[i] for i in chosen] for row in self.rows]
        return replace(self, headers=[self.headers[i] for i in chosen], rows=rows)


Block: TypeAlias = Paragraph | Display | Steps | Table
