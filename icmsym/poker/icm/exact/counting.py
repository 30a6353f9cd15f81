"""Exact equity by counting the sets of each size and sum: for many players with round stacks."""

from collections.abc import Iterator, Sequence
from functools import reduce

from flint import fmpq, fmpz, fmpz_mat, fmpz_poly

from icmsym.poker.icm.field import Field

from .weights import set_weights

_BLOCK = 256


def largest_sum(field: Field) -> int:
    """The most chips that a set with a weight can hold."""
    return sum(sorted(field.chips, reverse=True)[: len(field.prizes) - 1])


def by_counting(field: Field) -> dict[int, fmpq]:
    """For each stack, the sum in `weights.py`, with the sets of equal chips taken together."""
    length = largest_sum(field) + 1
    rows = [weighted.coeffs() for weighted in _weights_by_chips(field, length)]
    for row in rows:
        row.extend([fmpz()] * (length - len(row)))
    sums, denominator = _fraction_sums(rows, field.total, 0, length)
    return {stack: fmpq(sums[i, 0], denominator) for i, stack in enumerate(field.counts)}


def _weights_by_chips(field: Field, length: int) -> Iterator[fmpz_poly]:
    """For each stack, coefficient c is the total weight of the sets of others that hold c chips."""
    weights = set_weights(field.players, field.prizes)
    paid = len(weights)
    # Coefficient c of sets[r] counts the sets of r players with c chips.
    sets = [fmpz_poly([1]), *(fmpz_poly() for _ in range(paid - 1))]
    for stack in sorted(field.counts.elements()):
        for size in range(paid - 1, 0, -1):
            sets[size] += sets[size - 1].left_shift(stack)
    # Without a player, sets[r] becomes sets[r] - x^s sets[r - 1] + x^2s sets[r - 2] - ...
    by_power = [
        sum((sets[size] * weights[size + power] for size in range(paid - power)), fmpz_poly())
        for power in range(paid)
    ]
    for stack in field.counts:
        weighted = by_power[-1]
        for coefficient in reversed(by_power[:-1]):
            weighted = coefficient - weighted.truncate(length - stack).left_shift(stack)
        yield weighted


def _fraction_sums(
    rows: Sequence[Sequence[fmpz]], total: int, start: int, stop: int
) -> tuple[fmpz_mat, fmpz]:
    """Each row's sum of row[c] / (total - c) for start <= c < stop, over one denominator."""
    if stop - start <= _BLOCK:
        divisors = [fmpz(total - chips) for chips in range(start, stop)]
        common = reduce(fmpz.lcm, divisors)
        column = fmpz_mat(len(divisors), 1, [common // divisor for divisor in divisors])
        return fmpz_mat([list(row[start:stop]) for row in rows]) * column, common
    middle = (start + stop) // 2
    first, first_denominator = _fraction_sums(rows, total, start, middle)
    second, second_denominator = _fraction_sums(rows, total, middle, stop)
    common = first_denominator.lcm(second_denominator)
    return first * (common // first_denominator) + second * (common // second_denominator), common
