"""Results that describe themselves once, for the terminal and for a notebook."""

from abc import ABC, abstractmethod
from fractions import Fraction

from icmsym.base.exact import fraction_text

from .blocks import Block
from .markdown import Markdown
from .number_text import rounded
from .terminal import Terminal

_LONGEST_FRACTION = 20
_MOST_PLACES = 30


class Written(ABC):
    @abstractmethod
    def _blocks(self) -> list[Block]: ...

    def __repr__(self) -> str:
        return Terminal().blocks(self._blocks())

    def _repr_markdown_(self) -> str:
        return Markdown().blocks(self._blocks())


def decimal(value: Fraction) -> str:
    """Four places, or as many more as it takes to tell the value from a whole number."""
    places, distance = 4, abs(value - round(value))
    while distance and distance * 10**places < 10 and places < _MOST_PLACES:
        places += 1
    return rounded(value, places)


def brief(value: Fraction) -> str:
    """`3`, `2/3 (0.6667)`, or the decimal alone where the fraction is too long to read."""
    exact = fraction_text(value)
    if value.denominator == 1:
        return exact
    return f"{exact} ({decimal(value)})" if len(exact) <= _LONGEST_FRACTION else decimal(value)
