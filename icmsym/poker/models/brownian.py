"""Ferguson's limit of the three-player walk: Brownian motion in an equilateral triangle.

The chance of going out first is an angle in the half-plane that the Schwarz-Christoffel map
sends onto the triangle. The inverse of that map is an elliptic function, a quotient of cubes of
Weierstrass sigma functions, so no incomplete beta function has to be inverted. Each sigma
function also gives the chance of one whole order. docs/methods/models.md has the argument.
"""

import math
from fractions import Fraction
from typing import ClassVar

from mpmath import MPContext
from mpmath.libmp import to_rational

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError

from .chances import Order, Places
from .interface import SearchTotals, TournamentModel

MAX_RATIO_DIGITS = 1000
GUARD_DIGITS = 15


class Brownian(TournamentModel):
    search_totals: ClassVar[SearchTotals] = {3: (30, 150)}

    def live_places(self, stacks: ExactAmounts) -> Places:
        if len(stacks) == 2:
            return Places.heads_up(stacks)
        if len(stacks) > 3:
            both = "the models ruin (with few chips) and icm take"
            rival = both if len(stacks) == 4 else "icm takes"
            raise LimitError(
                f"the brownian model takes at most 3 players with chips, not {len(stacks)}; "
                f"{rival} more"
            )
        if max(stacks) > min(stacks) * 10**MAX_RATIO_DIGITS:
            raise LimitError(
                f"the brownian model takes stacks within a factor of 10^{MAX_RATIO_DIGITS} "
                "of each other; the icm model takes any"
            )
        shares = [stack / sum(stacks) for stack in stacks]
        # A context of our own leaves the precision of other threads and of the caller alone.
        mp = MPContext()
        # A chance can be as small as a share cubed, and an angle near a corner costs one more.
        mp.dps = self.digits + GUARD_DIGITS + 4 * math.ceil(math.log10(math.ceil(1 / min(shares))))
        orders: dict[Order, Fraction] = {}
        for first, second, third in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
            chance = _order_chance(mp, shares[second], shares[third])
            orders[first, second, third] = chance
            orders[first, third, second] = shares[first] - chance
        return Places.from_orders(orders, self.digits)


def _order_chance(mp: MPContext, second: Fraction, third: Fraction) -> Fraction:
    """The chance that the players with these shares finish second and third."""
    y, z = (mp.mpf(share.numerator) / share.denominator for share in (second, third))
    # The winner's corner is at 0, and its mirror images form the lattice of 1 and exp(i pi/3).
    point = mp.mpc(y + z, (y - z) / mp.sqrt(3)) / 2
    nome = mp.mpc(0, mp.exp(-mp.pi * mp.sqrt(3) / 2))
    angle = mp.arg(mp.jtheta(1, mp.pi * point, nome)) / mp.pi
    top, bottom = to_rational(angle._mpf_)
    return (
        Fraction(1, 8) - second + (second**2 - third**2) / 2 + 3 * Fraction(int(top), int(bottom))
    )
