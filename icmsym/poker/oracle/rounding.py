"""Recognising a calculator that rounds its answers, so that this hides no other fault."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.exact import magnitude

from .findings import counted

# With more digits than these, a number may be any float.
_MOST_DIGITS = 12


class Rounding(NamedTuple):
    """To so many decimal places, or significant digits. Cutting them off counts too."""

    digits: int
    significant: bool

    def unit(self, value: Fraction) -> Fraction:
        """What the last digit of such a value is worth."""
        return Fraction(10) ** (self.significant * (magnitude(value) + 1) - self.digits)

    def __str__(self) -> str:
        noun = "significant digit" if self.significant else "decimal place"
        return counted(self.digits, noun) if self.digits else "whole numbers"


def roundings_of(values: Sequence[Fraction]) -> list[Rounding]:
    """The coarsest rounding of each sort that leaves all these values as they are."""
    found: list[Rounding] = []
    for significant in (False, True):
        rules = (Rounding(digits, significant) for digits in range(significant, _MOST_DIGITS + 1))
        fitting = (rule for rule in rules if all(x % rule.unit(x) == 0 for x in values))
        found += filter(None, [next(fitting, None)])
    return found
