"""Mathematics, as far as printing needs to know it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction

from icmsym.base.exact import fraction_text

from .boxes import Box, chunks, fraction, row

COMPARISONS = {
    "=": "=",
    "!=": r"\neq",
    "<": "<",
    "<=": r"\leq",
    ">": ">",
    ">=": r"\geq",
    "~=": r"\approx",
}


class Formula(ABC):
    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def box(self) -> Box: ...

    def inline_box(self) -> Box:
        """The form for running text."""
        return self.box()


@dataclass(frozen=True)
class Number(Formula):
    value: Fraction | int

    def text(self) -> str:
        return fraction_text(self.value)

    def box(self) -> Box:
        if self.value < 0:
            return Box("-", 0.8) + Number(-self.value).box()
        if self.value.denominator > 1:
            return fraction(*self._top_and_bottom())
        return row(Box(chunk, 0.5 * len(chunk)) for chunk in chunks(self.text()))

    def inline_box(self) -> Box:
        """A fraction that stands alone is easier to read with a slash."""
        if self.value.denominator == 1:
            return self.box()
        top, bottom = self._top_and_bottom()
        return row([top, Box("/", 0.5) + bottom])

    def _top_and_bottom(self) -> tuple[Box, Box]:
        return Number(self.value.numerator).box(), Number(self.value.denominator).box()
