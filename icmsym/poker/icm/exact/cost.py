"""What each exact algorithm would cost, in the seconds of `budget.py`, before it runs."""

from itertools import accumulate
from math import inf, log2

from icmsym.poker.icm.field import Field

from .counting import largest_sum

# More sets, or more counts in memory, are past the budget whatever their size.
_MAX_SETS = 10**7
_MAX_BYTES = 600e6


def listing_seconds(field: Field) -> float:
    groups, paid = len(field.counts), len(field.prizes)
    sets = _sets(field)
    if sets > _MAX_SETS:
        return inf
    distinct = min(sets, largest_sum(field) + 1)
    count_bits = _count_bits(field)

    def bits(terms: float) -> float:
        return _lcm_bits(min(terms, distinct), field.total) + count_bits

    def tree(terms: float) -> float:
        levels = range(int(terms).bit_length())
        return sum(terms / 2 ** (level + 1) * _addition(bits(2**level)) for level in levels)

    holding_one_stack = sets * min((paid - 1) / groups, 0.5)
    answers = groups * _addition(bits(holding_one_stack)) + _printing(field, bits(sets))
    sums = 2 * tree(sets) + groups * tree(holding_one_stack)
    return 2e-6 * sets + sums + answers + _setup_seconds(field)


def counting_seconds(field: Field) -> float:
    groups, paid, length = len(field.counts), len(field.prizes), largest_sum(field) + 1
    count_bits = _count_bits(field)
    if length > _MAX_SETS or length * (groups + 2 * paid) * (80 + count_bits / 8) > _MAX_BYTES:
        return inf
    coefficients = length * paid * (field.players / 4 + paid / 2 + 2 * groups)
    sum_bits = _lcm_bits(length, field.total)
    return (
        coefficients * (1.6e-8 + count_bits * 1.4e-10)
        + 1e-6 * paid * (field.players + paid)
        + length * (1.5e-6 + groups * 5e-7)
        + groups * 4 * _addition(sum_bits)
        + _printing(field, sum_bits)
        + _setup_seconds(field)
    )


def _sets(field: Field) -> int:
    """How many sets have a weight, taking equal stacks as alike; or any number past the limit."""
    by_size = [1] + [0] * (len(field.prizes) - 1)
    if len(by_size) < 3:
        return 1 + len(field.counts) * (len(by_size) - 1)
    for count in field.counts.values():
        sums = [0, *accumulate(by_size)]
        by_size = [sums[size + 1] - sums[max(size - count, 0)] for size in range(len(by_size))]
        if sum(by_size) > _MAX_SETS:
            break
    return sum(by_size)


def _count_bits(field: Field) -> float:
    """The size of a weight times a number of sets."""
    paid = len(field.prizes)
    return paid * log2(2.7 * field.players / paid) + max(field.prizes).bit_length()


def _lcm_bits(numbers: float, largest: int) -> float:
    """The size of the least common multiple of so many numbers, none above `largest`."""
    return numbers * max(largest.bit_length() - log2(max(numbers, 1)), 1.5)


def _addition(bits: float) -> float:
    """Adding two fractions of this size is mostly their greatest common divisor."""
    return float(4e-7 + 2e-9 * bits + 1.1e-10 * bits**1.45)


def _printing(field: Field, bits: float) -> float:
    """Writing the answers out. Counting this also keeps their memory within bounds."""
    return 4e-8 * bits * field.players


def _setup_seconds(field: Field) -> float:
    weights = len(field.prizes) ** 2 * (5e-8 + _count_bits(field) * 3e-11)
    return 5e-5 + weights + 1e-6 * len(field.chips)
