"""One hand of jam or fold: who decides what, how it can end, and who is paid then."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from icmsym.poker.holdem.orders import ORDERS, Order

SEATS = {2: ("sb", "bb"), 3: ("btn", "sb", "bb")}
SEAT_NAMES = {"btn": "button", "sb": "small blind", "bb": "big blind"}


class Turn(NamedTuple):
    """A decision. `before` says which of the earlier players are in."""

    name: str
    before: tuple[bool, ...]

    @property
    def seat(self) -> int:
        return len(self.before)


TURNS = {
    2: (Turn("sb", ()), Turn("bb-after-sb", (True,))),
    3: (
        Turn("btn", ()),
        Turn("sb", (False,)),
        Turn("sb-after-btn", (True,)),
        Turn("bb-after-btn", (True, False)),
        Turn("bb-after-sb", (False, True)),
        Turn("bb-after-both", (True, True)),
    ),
}


class HandEnding(NamedTuple):
    """By seat: the player's turn, whether they are in, and how many hands beat theirs.

    The big blind has no turn if the others fold. `orders` has each order of all the players' hands,
    the folded ones too, that ends this way.
    """

    turns: tuple[int | None, ...]
    is_in: tuple[bool, ...]
    beaten_by: tuple[int, ...]
    orders: tuple[Order, ...]


@cache
def endings(players: int) -> tuple[HandEnding, ...]:
    numbers = {turn.before: i for i, turn in enumerate(TURNS[players])}
    found = defaultdict(list)
    for is_in in product((False, True), repeat=players):
        turns = tuple(numbers.get(is_in[:seat]) for seat in range(players))
        for order in ORDERS[players] if turns[-1] is not None or is_in[-1] else ():
            shown = [place for place, stays in zip(order, is_in, strict=True) if stays]
            beaten_by = tuple(
                sum(other < place for other in shown) if stays else len(shown)
                for place, stays in zip(order, is_in, strict=True)
            )
            found[turns, is_in, beaten_by].append(order)
    return tuple(HandEnding(*key, tuple(orders)) for key, orders in found.items())


class Stakes(NamedTuple):
    """The stacks of the players who are dealt in, before they post, in any unit that is whole.

    `folded` more players have paid the ante, and are out of the hand.
    """

    stacks: tuple[int, ...]
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int = 0
    folded: int = 0

    @property
    def dead(self) -> int:
        """What the big blind has for its ante after the blind. Nobody has to match it."""
        return min(self.big_blind_ante, max(self.stacks[-1] - self.ante - self.big_blind, 0))

    @property
    def live(self) -> tuple[int, ...]:
        return (*self.stacks[:-1], self.stacks[-1] - self.dead)

    @property
    def posted(self) -> tuple[int, ...]:
        blinds = (*[0] * (len(self.stacks) - 2), self.small_blind, self.big_blind)
        return tuple(min(s, self.ante + b) for s, b in zip(self.stacks, blinds, strict=True))

    def is_forced(self, turn: Turn) -> bool:
        """A player who is all in by posting, or who has nothing to call, stays in the hand."""
        live = self.live
        earlier = [s for s, is_in in zip(live, turn.before, strict=False) if is_in]
        most = max([*earlier, *live[turn.seat + 1 :]])
        return self.posted[turn.seat] >= min(most, live[turn.seat])

    def can_come(self, turn: Turn) -> bool:
        """Not if it follows a fold by a player who cannot fold."""
        folds = [turn.before[:seat] for seat, is_in in enumerate(turn.before) if not is_in]
        return not any(self.is_forced(t) for t in TURNS[len(self.stacks)] if t.before in folds)

    def pots(self, is_in: Sequence[bool], beaten_by: Sequence[int]) -> dict[tuple[int, ...], int]:
        """The chips that each set of players shares. What a folded player keeps is a pot too."""
        seats, live = range(len(self.stacks)), self.live
        options = zip(is_in, live, self.posted, strict=True)
        put_in = [stack if stays else posted for stays, stack, posted in options]
        pots: dict[tuple[int, ...], int] = defaultdict(int)
        for seat in seats:
            pots[seat,] += live[seat] - put_in[seat]
        pots[tuple(seat for seat in seats if not beaten_by[seat])] += self.dead
        for below, level in pairwise(sorted({0, *put_in})):
            payers = [seat for seat in seats if put_in[seat] >= level]
            best = min(beaten_by[seat] for seat in payers)
            winners = tuple(seat for seat in payers if beaten_by[seat] == best)
            antes = self.folded * (min(level, self.ante) - min(below, self.ante))
            pots[winners] += (level - below) * len(payers) + antes
        return pots

    def after(self, is_in: Sequence[bool], beaten_by: Sequence[int]) -> list[Fraction]:
        """The stacks afterwards, if a chip can be split."""
        stacks = [Fraction(0)] * len(self.stacks)
        for winners, chips in self.pots(is_in, beaten_by).items():
            for seat in winners:
                stacks[seat] += Fraction(chips, len(winners))
        return stacks

    def after_coin(self, ending: HandEnding, coin: int) -> tuple[int, ...]:
        """The stacks afterwards, if a coin gives a pot's odd chips to its first or last winner."""
        stacks = [0] * len(self.stacks)
        for winners, chips in self.pots(ending.is_in, ending.beaten_by).items():
            share, odd = divmod(chips, len(winners))
            for seat in winners:
                stacks[seat] += share
            stacks[winners[-coin]] += odd
        return tuple(stacks)
