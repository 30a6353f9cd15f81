"""What each ending of a hand is worth to each player, in chips or under the ICM."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq, fmpz

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fmpq
from icmsym.poker.icm.budget import EXACT_BUDGET
from icmsym.poker.models.interface import Situation
from icmsym.poker.models.registry import resolve_model
from icmsym.poker.tournament.outcomes import busted_prizes

MAX_SECONDS = 6 * EXACT_BUDGET
MAX_DIGITS = 100_000


class Payoffs(NamedTuple):
    """`amounts[ending][player] / divisor`."""

    amounts: Sequence[Sequence[fmpz | int]]
    divisor: fmpz | int


def equities(before: ExactAmounts, after: ExactAmounts, prizes: ExactAmounts) -> list[fmpq]:
    """Players who bust together are ranked by their stacks before the hand."""
    out = busted_prizes(before, after, prizes, "stack")
    values = resolve_model("icm").equities(after, prizes).values
    return [as_fmpq(out[i]) if i in out else value for i, value in enumerate(values)]


def value_endings(
    before: ExactAmounts, endings: Sequence[ExactAmounts], prizes: ExactAmounts | None
) -> Payoffs:
    if prizes is None:
        return over_one_divisor([list(map(as_fmpq, stacks)) for stacks in endings])
    seconds = [resolve_model("icm").seconds([Situation(stacks, prizes)]) for stacks in set(endings)]
    if max(seconds) > EXACT_BUDGET or sum(seconds) > MAX_SECONDS:
        raise _too_large(len(before))
    values: dict[ExactAmounts, list[fmpq]] = {}
    divisor = fmpz(1)
    for stacks in set(endings):
        values[stacks] = equities(before, stacks, prizes)
        divisor = divisor.lcm(_common_divisor(values[stacks]))
        if divisor.bit_length() > MAX_DIGITS * Fraction(10, 3):
            raise _too_large(len(before))
    return over_one_divisor([values[stacks] for stacks in endings])


def over_one_divisor(values: Sequence[Sequence[fmpq]]) -> Payoffs:
    divisor = _common_divisor(value for row in values for value in row)
    return Payoffs([[v.p * (divisor // v.q) for v in row] for row in values], divisor)


def _common_divisor(values: Iterable[fmpq]) -> fmpz:
    divisor = fmpz(1)
    for value in values:
        divisor = divisor.lcm(value.q)
    return divisor


def _too_large(players: int) -> LimitError:
    return LimitError(
        f"exact equities for these {players:,} players are past the limit: they would take too "
        f"long, or have more than {MAX_DIGITS:,} digits; round the stacks, or give fewer prizes"
    )
