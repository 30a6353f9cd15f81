"""Proven bounds on ICM equity, where exact values are out of reach. See docs/bounds.md."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from icmsym.base.amounts import whole_number
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fmpq, as_fraction, printable
from icmsym.poker.icm.field import Field
from icmsym.readers.arguments import checked_prizes, checked_stacks

from .integration import FLOOR, Enclosures, Integration, Progress

Interval: TypeAlias = tuple[Fraction, Fraction]

DEFAULT_DIGITS, MAX_DIGITS = 10, 100


def equity_bounds(
    stacks: Iterable[object], prizes: Iterable[object], digits: int = DEFAULT_DIGITS
) -> tuple[Interval, ...]:
    """For each player, Fractions `(low, high)` that hold the exact equity between them.

    `high - low` is at most `low / 10**digits`, plus 1e-280 of the largest prize.

    >>> low, high = equity_bounds([50, 30, 20], [70, 30])[1]
    >>> low < 32.25 < high, high - low < 1e-8
    (True, True)
    """
    return field_bounds(Field(checked_stacks(stacks), checked_prizes(prizes)), digits)


def field_bounds(
    field: Field, digits: int, progress: Progress = lambda done: None
) -> tuple[Interval, ...]:
    digits = _checked_digits(digits)
    busted = printable(field.busted_share)
    least, top = as_fmpq(field.least), as_fmpq(field.unit) * max(field.prizes, default=0)
    unscaled = dict.fromkeys(field.counts, (fmpq(), fmpq()))
    if field.prizes:
        unscaled = _narrow_enclosures(field, digits, progress)
    by_stack = {
        stack: (as_fraction(least + top * low), as_fraction(least + top * high))
        for stack, (low, high) in unscaled.items()
    }
    return field.seated(by_stack, (busted, busted))


def bounds_seconds(field: Field, digits: int) -> float:
    """An estimate, in the unit of `cost.py`."""
    if not field.prizes:
        return 2e-6 * len(field.chips)
    return Integration(field, _checked_digits(digits), _first_guess(field)).seconds


def quick_digits(field: Field) -> int:
    """The default digits, or as many as floats can prove for so many players."""
    if not field.prizes:
        return DEFAULT_DIGITS
    return min(Integration(field, DEFAULT_DIGITS, _first_guess(field)).float_digits, DEFAULT_DIGITS)


def _checked_digits(digits: object) -> int:
    if (number := whole_number(digits, "digits")) > MAX_DIGITS:
        raise LimitError(f"bounds have at most {MAX_DIGITS} digits")
    return number


def _first_guess(field: Field) -> float:
    """A share is the chance of first prize, so equity over share is at least that prize."""
    return max(field.prizes[0] / max(field.prizes), 1e-6)


def _narrow_enclosures(field: Field, digits: int, progress: Progress) -> Enclosures:
    """What may be left out depends on the answer, so a guess at it is lowered until it serves."""
    guess = _first_guess(field)
    while True:
        found = Integration(field, digits, guess).enclosures(progress)
        if all(high - low <= low / 10**digits + FLOOR for low, high in found.values()):
            return found
        if not guess:
            raise LimitError(f"these bounds cannot reach {digits} digits; ask for fewer")
        guess = guess**3 * 1e-6
