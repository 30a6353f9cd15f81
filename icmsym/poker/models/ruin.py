"""The walk in which a random pair of the players who still have chips exchanges one chip."""

from fractions import Fraction
from itertools import permutations

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text

from .chances import Places
from .heads_up import heads_up
from .ruin_exact import solve_exactly

# Chips in all, by the number of players.
MAX_EXACT_CHIPS = {3: 150, 4: 40}
MAX_CHIPS = {3: 1000, 4: 40}
MAX_APPROXIMATE_DIGITS = 100


def ruin(stacks: tuple[Fraction, ...], digits: int) -> Places:
    """Exact where the chips are few enough, and otherwise right to so many significant digits."""
    chips = _whole_chips(stacks)
    players, total = len(chips), sum(chips)
    if players == 2:
        return heads_up(stacks)
    check_size(players, total)
    exact = total <= MAX_EXACT_CHIPS[players]
    if exact:
        solution = solve_exactly(players, total)
    elif digits > MAX_APPROXIMATE_DIGITS:
        raise LimitError(
            f"past {MAX_EXACT_CHIPS[3]} chips the ruin model gives at most "
            f"{MAX_APPROXIMATE_DIGITS} digits; the brownian model gives more"
        )
    else:
        from .ruin_large import solve_closely

        solution = solve_closely(total, digits)
    # The walk treats all seats alike, so one order's chances from every position give them all.
    orders = {
        order: solution.chance(tuple(chips[player] for player in order))
        for order in permutations(range(players))
    }
    return Places.from_orders(orders, None if exact else digits)


def check_size(players: int, total: int) -> None:
    if players not in MAX_CHIPS:
        raise LimitError(
            f"the ruin model takes at most {max(MAX_CHIPS)} players with chips, not {players}; "
            "the icm model takes more"
        )
    if total > MAX_CHIPS[players]:
        rival = "brownian model, its limit for many chips," if players == 3 else "icm model"
        raise LimitError(
            f"the ruin model takes at most {MAX_CHIPS[players]:,} chips among {players} players; "
            f"the {rival} takes any number"
        )


def _whole_chips(stacks: tuple[Fraction, ...]) -> list[int]:
    for stack in stacks:
        if stack.denominator != 1:
            raise InputError(
                f"the ruin model moves whole chips, and {quoted(fraction_text(stack))} is not "
                "whole; count in a smaller chip, or use the brownian or the icm model"
            )
    return [int(stack) for stack in stacks]
