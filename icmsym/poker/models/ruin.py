"""The walk in which a random pair of the players who still have chips exchanges one chip."""

from itertools import permutations
from typing import ClassVar

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text

from .chances import Places
from .interface import SearchTotals, TournamentModel
from .ruin_exact import solve_exactly

# Chips in all, by the number of players.
MAX_EXACT_CHIPS = {3: 150, 4: 40}
MAX_CHIPS = {3: 1000, 4: 40}
MAX_APPROXIMATE_DIGITS = 100


class Ruin(TournamentModel):
    search_totals: ClassVar[SearchTotals] = {3: (60, 150), 4: (24, 40)}

    def live_places(self, stacks: ExactAmounts) -> Places:
        """Exact where the chips are few enough."""
        chips = _whole_chips(stacks)
        players, total = len(chips), sum(chips)
        if players == 2:
            return Places.heads_up(stacks)
        _check_size(players, total)
        exact = total <= MAX_EXACT_CHIPS[players]
        if exact:
            solution = solve_exactly(players, total)
        elif self.digits > MAX_APPROXIMATE_DIGITS:
            raise LimitError(
                f"past {MAX_EXACT_CHIPS[3]} chips the ruin model gives at most "
                f"{MAX_APPROXIMATE_DIGITS} digits; the brownian model gives more"
            )
        else:
            from .ruin_large import solve_closely

            solution = solve_closely(total, self.digits)
        # The walk treats all seats alike, so one order's chances from every position give them all.
        orders = {
            order: solution.chance(tuple(chips[player] for player in order))
            for order in permutations(range(players))
        }
        return Places.from_orders(orders, None if exact else self.digits)


def _check_size(players: int, total: int) -> None:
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


def _whole_chips(stacks: ExactAmounts) -> list[int]:
    for stack in stacks:
        if stack.denominator != 1:
            raise InputError(
                f"the ruin model moves whole chips, and {quoted(fraction_text(stack))} is not "
                "whole; count in a smaller chip, or use the brownian or the icm model"
            )
    return [int(stack) for stack in stacks]
