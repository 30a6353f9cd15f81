"""Proven bounds on ICM equity, where exact values are out of reach. See docs/methods/bounds.md."""

from flint import fmpq

from icmsym.base.amounts import whole_number
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fmpq, as_fraction, of_any_length
from icmsym.poker.icm.budget import OnPartDone
from icmsym.poker.icm.field import Field

from .integration import FLOOR, Enclosures, Integration
from .intervals import BOUND_DIGITS, MAX_BOUND_DIGITS, Interval


def field_bounds(
    field: Field, digits: int, progress: OnPartDone = lambda done: None
) -> tuple[Interval, ...]:
    digits = _checked_digits(digits)
    busted = of_any_length(field.busted_share)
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
    """An estimate, in the unit of `budget.py`."""
    if not field.prizes:
        return 2e-6 * len(field.chips)
    return Integration(field, _checked_digits(digits), _first_guess(field)).seconds


def quick_digits(field: Field) -> int:
    """The default digits, or as many as floats can prove for so many players."""
    if not field.prizes:
        return BOUND_DIGITS
    return min(Integration(field, BOUND_DIGITS, _first_guess(field)).float_digits, BOUND_DIGITS)


def _checked_digits(digits: object) -> int:
    if (number := whole_number(digits, "digits")) > MAX_BOUND_DIGITS:
        raise LimitError(f"bounds have at most {MAX_BOUND_DIGITS} digits")
    return number


def _first_guess(field: Field) -> float:
    """A share is the chance of first prize, so equity over share is at least that prize."""
    return max(field.prizes[0] / max(field.prizes), 1e-6)


def _narrow_enclosures(field: Field, digits: int, progress: OnPartDone) -> Enclosures:
    """What may be left out depends on the answer, so a guess at it is lowered until it serves."""
    guess = _first_guess(field)
    while True:
        found = Integration(field, digits, guess).enclosures(progress)
        if all(high - low <= low / 10**digits + FLOOR for low, high in found.values()):
            return found
        if not guess:
            raise LimitError(f"these bounds cannot reach {digits} digits; ask for fewer")
        guess = guess**3 * 1e-6
