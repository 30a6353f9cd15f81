"""One hand of jam or fold: who decides what, how it can end, and who is paid then."""

from collections import defaultdict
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
    """The stacks of the players who are dealt in, before they post, in any unit that is whole."""

    stacks: tuple[int, ...]
    small_blind: int
    big_blind: int
    ante: int

    @property
    def posted(self) -> tuple[int, ...]:
        blinds = (0, self.small_blind, self.big_blind)[-len(self.stacks) :]
        return tuple(min(s, self.ante + b) for s, b in zip(self.stacks, blinds, strict=True))

    def is_forced(self, turn: Turn) -> bool:
        """A player who is all in by posting, or who has nothing to call, stays in the hand."""
        earlier = [s for s, is_in in zip(self.stacks, turn.before, strict=False) if is_in]
        most = max([*earlier, *self.stacks[turn.seat + 1 :]])
        return self.posted[turn.seat] >= min(most, self.stacks[turn.seat])

    def can_come(self, turn: Turn) -> bool:
        """Not if it follows a fold by a player who cannot fold."""
        folds = [turn.before[:seat] for seat, is_in in enumerate(turn.before) if not is_in]
        return not any(self.is_forced(t) for t in TURNS[len(self.stacks)] if t.before in folds)

    def pots(self, ending: HandEnding) -> dict[tuple[int, ...], int]:
        """The chips that each set of players shares. What a folded player keeps is a pot too."""
        seats = range(len(self.stacks))
        options = zip(ending.is_in, self.stacks, self.posted, strict=True)
        put_in = [stack if is_in else posted for is_in, stack, posted in options]
        pots: dict[tuple[int, ...], int] = defaultdict(int)
        for seat in seats:
            pots[seat,] += self.stacks[seat] - put_in[seat]
        levels = sorted({0, *put_in})
        for below, level in pairwise(levels):
            payers = [seat for seat in seats if put_in[seat] >= level]
            best = min(ending.beaten_by[seat] for seat in payers)
            winners = tuple(seat for seat in payers if ending.beaten_by[seat] == best)
            pots[winners] += (level - below) * len(payers)
        return pots

    def after(self, ending: HandEnding) -> list[Fraction]:
        """The stacks afterwards, if a chip can be split."""
        stacks = [Fraction(0)] * len(self.stacks)
        for winners, chips in self.pots(ending).items():
            for seat in winners:
                stacks[seat] += Fraction(chips, len(winners))
        return stacks

    def after_coin(self, ending: HandEnding, coin: int) -> tuple[int, ...]:
        """The stacks afterwards, if a coin of 0 or 1 says who gets the odd chip of a split pot.

        At most one pot is odd, and two share it: a pot that three share has three equal parts.
        """
        stacks = [0] * len(self.stacks)
        for winners, chips in self.pots(ending).items():
            share, odd = divmod(chips, len(winners))
            for seat in winners:
                stacks[seat] += share
            stacks[winners[-coin]] += odd
        return tuple(stacks)
