"""What calculators derive from equities: a bubble factor, and the equity that a call needs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError
from icmsym.poker.icm.field import after_all_in
from icmsym.poker.jamfold.inputs import table_setting
from icmsym.poker.jamfold.spot import Spot
from icmsym.poker.tournament.equity import equity
from icmsym.readers.seating import Seating

# Below this share of the pool a divisor loses so many digits that right code in floats would fail.
_LEAST_DIVISOR = Fraction(1, 10**4)


@lru_cache(maxsize=1024)
def bubble_factor(stacks: ExactAmounts, prizes: ExactAmounts) -> Fraction | None:
    """Of the first player against the second. None if that is no fair question."""
    if len(stacks) < 2 or not all(stacks):
        return None
    tables = stacks, after_all_in(stacks, 0, 1), after_all_in(stacks, 1, 0)
    now, won, lost = (equity(table, prizes)[0] for table in tables)
    return _quotient(now - lost, won - now, prizes)


@lru_cache(maxsize=1024)
def needed_equity(
    stacks: ExactAmounts, prizes: ExactAmounts, blinds: ExactAmounts, ante: Fraction
) -> Fraction | None:
    """For the big blind, who is last, against the first player. None as above."""
    try:
        spot = Spot(
            table_setting(Seating(stacks), len(stacks), blinds, ante, None), 0, len(stacks) - 1
        )
        spot.check()
    except InputError:
        return None
    after = spot.stacks_after()
    fold, win, lose = (equity(after[ending], prizes)[-1] for ending in ("fold", "win", "lose"))
    return _quotient(fold - lose, win - lose, prizes)


def _quotient(top: Fraction, bottom: Fraction, prizes: Sequence[Fraction]) -> Fraction | None:
    return top / bottom if abs(bottom) >= _LEAST_DIVISOR * sum(prizes) else None
