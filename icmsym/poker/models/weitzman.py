"""Weitzman's model: the next player out is drawn in proportion to 1/stack, and the others share
that player's chips evenly.

Whoever is left has gained the same amount, which depends on the set of players who are out and
not on their order. So the work goes by sets, of which there are far fewer than orders.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import permutations
from typing import ClassVar, TypeVar

from flint import fmpq

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import LimitError
from icmsym.base.exact import as_fmpq, as_fraction, pairwise_sum
from icmsym.poker.icm.budget import EXACT_BUDGET
from icmsym.poker.icm.field import Field

from .chances import EXACT, Accuracy, Equities, Order, Places
from .interface import SearchTotals, Situation, TournamentModel

MAX_PLAYERS = 18
# Of the fractions, as `_exact_bits` estimates them: 10 players with a billion chips in all fit.
MAX_EXACT_BITS = 200_000
GUARD_DIGITS = 10

Number = TypeVar("Number", fmpq, Decimal)


class Weitzman(TournamentModel):
    title = "Weitzman model"
    search_totals: ClassVar[SearchTotals] = {
        3: (80, 500),
        4: (50, 250),
        5: (36, 120),
        6: (28, 80),
        7: (24, 60),
        8: (22, 50),
        9: (20, 45),
    }

    def live_places(self, stacks: ExactAmounts) -> Places:
        """Exact while the fractions stay short enough."""
        chips = Field(stacks, ()).chips
        if len(chips) > MAX_PLAYERS:
            raise LimitError(
                f"the weitzman model takes at most {MAX_PLAYERS} players with chips, "
                f"not {len(chips)}; the icm model takes more"
            )
        if self._seconds(chips) > EXACT_BUDGET:
            raise LimitError(
                f"{self.digits:,} digits are too many for the weitzman model with {len(chips)} "
                "players; ask for fewer"
            )
        if _exact_bits(chips) <= MAX_EXACT_BITS:
            exact = _places([*map(fmpq, chips)], pairwise_sum)
            return Places(None, tuple(tuple(map(as_fraction, row)) for row in exact))
        with localcontext(Context(self.digits + GUARD_DIGITS, Emin=MIN_EMIN, Emax=MAX_EMAX)):
            close = _places([+Decimal(stack) for stack in chips], lambda xs: sum(xs, Decimal(0)))
        return Places(self.digits, tuple(tuple(map(Fraction, row)) for row in close))

    def seconds(self, situations: Iterable[Situation]) -> float:
        """Tables past the limit of players count for nothing, as they are refused at once."""
        tables = {tuple(filter(None, Field(stacks, ()).chips)) for stacks, _ in situations}
        return sum(self._seconds(chips) for chips in tables if len(chips) <= MAX_PLAYERS)

    def live_orders(self, stacks: ExactAmounts) -> tuple[dict[Order, Fraction], Accuracy]:
        chips, seats = [*map(as_fmpq, stacks)], range(len(stacks))
        draws = [_next_out(chips, left) for left in range(1 << len(stacks))]
        orders = {}
        for order in permutations(seats):
            steps = (draws[sum(1 << i for i in order[: n + 1])][order[n]] for n in seats)
            orders[order] = as_fraction(math.prod(steps, start=fmpq(1)))
        return orders, EXACT

    def equities(self, stacks: ExactAmounts, prizes: ExactAmounts) -> Equities:
        """In FLINT, since Fractions of this length take far longer to add than to find."""
        places, paid = self.places(stacks), [*map(as_fmpq, prizes)]
        values = (
            pairwise_sum([as_fmpq(p) * prize for p, prize in zip(row, paid, strict=False)])
            for row in places.rows
        )
        return Equities(places.digits, tuple(values))

    def _seconds(self, chips: Sequence[int]) -> float:
        draws, bits = len(chips) * 2.0 ** (len(chips) - 1), _exact_bits(chips)
        if bits <= MAX_EXACT_BITS:
            return 3e-6 * draws + 1.5 * math.pow(bits / MAX_EXACT_BITS, 1.2)
        return draws * (2e-6 + 1e-11 * self.digits**2)


def _exact_bits(chips: Sequence[int]) -> int:
    """Each set of players, half of them on average, brings a denominator of its own."""
    return len(chips) * sum(chips).bit_length() << (len(chips) - 1)


def _places(chips: list[Number], add: Callable[[list[Number]], Number]) -> list[list[Number]]:
    """`[player][place]`. A set of players is a number with one bit for each."""
    chance_of_set = {(1 << len(chips)) - 1: chips[0] / chips[0]}
    columns = []
    for _ in chips:
        ways_out: list[list[Number]] = [[] for _ in chips]
        ways_to_set: dict[int, list[Number]] = defaultdict(list)
        for left, reached in chance_of_set.items():
            for player, chance in _next_out(chips, left).items():
                ways_out[player].append(way := reached * chance)
                ways_to_set[left - (1 << player)].append(way)
        columns.append([add(ways) for ways in ways_out])
        chance_of_set = {left: add(ways) for left, ways in ways_to_set.items()}
    return [list(row) for row in zip(*reversed(columns), strict=True)]


def _next_out(chips: list[Number], left: int) -> dict[int, Number]:
    """For each player in the set `left`, the chance of going out next."""
    alive = [player for player in range(len(chips)) if left >> player & 1]
    zero = chips[0] * 0
    shared = sum((stack for player, stack in enumerate(chips) if not left >> player & 1), zero)
    weights = {player: 1 / (chips[player] * len(alive) + shared) for player in alive}
    total = sum(weights.values(), zero)
    return {player: weight / total for player, weight in weights.items()}
