"""Exact equity, for numbers or symbols."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from icmsym.base.amounts import is_symbolic
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fraction
from icmsym.poker.icm.exact.exact_icm import exact_equities, within_reach
from icmsym.poker.icm.field import Field
from icmsym.poker.models.interface import Model, is_icm, model_equities, resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed


def equity(
    stacks: Iterable[object],
    prizes: Iterable[object],
    *,
    model: str | Model = "icm",
    digits: int | None = None,
) -> tuple[Any, ...]:
    """Each player's expected prize, as Fractions; as SymPy expressions if any input is symbolic.

    Players without chips share the bottom places, and prizes beyond the number of players are left
    out. A table too large for exact arithmetic is refused at once: see `equity_bounds`. A model
    that cannot be exact gives Decimals of so many `digits`.

    >>> equity([50, 30, 20], [70, 30])
    (Fraction(1265, 28), Fraction(129, 4), Fraction(158, 7))
    """
    stacks, prizes = listed(stacks, "stacks"), listed(prizes, "prizes")
    model = resolve_model(model, digits=digits)
    if not is_icm(model):
        result = model_equities(model, checked_stacks(stacks), checked_prizes(prizes))
        return tuple(map(result.labelled, result.values))
    if any(map(is_symbolic, stacks + prizes)):
        from icmsym.poker.icm.symbolic import symbolic_equity

        return symbolic_equity(stacks, prizes)
    return _numeric_equity(checked_stacks(stacks), checked_prizes(prizes))


def _numeric_equity(stacks: Sequence[Fraction], prizes: Sequence[Fraction]) -> tuple[Fraction, ...]:
    field = Field(stacks, prizes)
    if not within_reach([field]):
        raise LimitError(
            f"{field.description} are too many for exact arithmetic with these stacks; "
            "icmsym.equity_bounds gives proven bounds"
        )
    return tuple(map(as_fraction, exact_equities(field)))
