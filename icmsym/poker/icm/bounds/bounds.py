"""Proven bounds on ICM equity, where exact values are out of reach. See proofs/bounds.md."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import permutations

from flint import arb

from icmsym.base.amounts import whole_number
from icmsym.base.errors import LimitError
from icmsym.base.exact import of_any_length
from icmsym.base.precision import working_precision
from icmsym.poker.icm.budget import OnPartDone
from icmsym.poker.icm.field import AfterAllIns, Field

from .all_ins import AllInIntegration
from .integration import FLOOR, Case, Integration
from .intervals import BOUND_DIGITS, MAX_BOUND_DIGITS, Interval


def field_bounds(
    field: Field, digits: int, progress: OnPartDone = lambda done: None
) -> tuple[Interval, ...]:
    found = _narrow_bounds(Integration, field, _checked_digits(digits), progress)
    busted = of_any_length(field.busted_share)
    return field.seated({stack: found[stack,] for stack in field.counts}, (busted, busted))


def all_in_bounds(field: Field, digits: int, progress: OnPartDone) -> AfterAllIns[Interval]:
    """For a field in which everyone has chips."""
    found = _narrow_bounds(AllInIntegration, field, _checked_digits(digits), progress)
    last = of_any_length(field.least + field.unit * sum(field.prizes[field.players - 1 :]))
    after = {}
    for (i, own), (j, other) in permutations(enumerate(field.chips), 2):
        lost = found[own - other, own, other] if own > other else (last, last)
        after[i, j] = found[own + min(own, other), own, other], lost
    return after


def bounds_seconds(field: Field, digits: int, *, all_ins: bool = False) -> float:
    """An estimate, in the unit of `budget.py`."""
    if not field.prizes:
        return 2e-6 * len(field.chips)
    kind = AllInIntegration if all_ins else Integration
    return kind(field, _checked_digits(digits), _first_guess(field)).seconds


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


def _narrow_bounds(
    kind: type[Integration], field: Field, digits: int, progress: OnPartDone
) -> Mapping[Case, Interval]:
    """What may be left out depends on the answer, so a guess at it is lowered until it serves."""
    if not field.prizes:
        return defaultdict(lambda: (of_any_length(field.least), of_any_length(field.least)))
    guess = _first_guess(field)
    while True:
        integration = kind(field, digits, guess)
        found = integration.enclosures(progress)
        with working_precision(integration.precision):
            ratio, floor = 1 + arb(10) ** -digits, arb(FLOOR)
            if all(high <= low * ratio + floor for low, high in found.values()):
                break
        if not guess:
            raise LimitError(f"these bounds cannot reach {digits} digits; ask for fewer")
        guess = guess**3 * 1e-6
    in_money = _in_money(field)
    return {case: (in_money(low), in_money(high)) for case, (low, high) in found.items()}


def _in_money(field: Field) -> Callable[[arb], Fraction]:
    """From an exact part of the largest prize. Whole numbers are quicker than Fractions."""
    top = field.unit * max(field.prizes)
    sure, rate = field.least.numerator * top.denominator, top.numerator * field.least.denominator
    divisor = field.least.denominator * top.denominator

    def in_money(part: arb) -> Fraction:
        mantissa, exponent = part.man_exp()
        shift = -int(exponent)
        return of_any_length(Fraction((sure << shift) + rate * int(mantissa), divisor << shift))

    return in_money
