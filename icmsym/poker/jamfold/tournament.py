"""Three players who play hands until one is out: the states, and where each ending leads."""

from fractions import Fraction
from functools import cache

from flint import fmpq

from icmsym.base.amounts import ExactAmounts

from .payoffs import equities
from .rules import TURNS, Stakes, endings


class Tournament:
    """A state is the stacks of the button, the small blind and the big blind, in small blinds.

    A player's position has a number: 3 * state + seat while the game goes on, and after those come
    the `final` equities. `successors[state][seat][ending]` has the next for each side of a coin.
    """

    def __init__(self, start: Stakes, prizes: ExactAmounts) -> None:
        chips, self.prizes = sum(start.stacks), prizes
        self.name = f"{chips} {start.big_blind} {start.ante} {[*map(str, prizes)]}"
        if start.big_blind_ante:
            self.name += f" {start.big_blind_ante}"
        # Back and forth, so that each state is a neighbour of the one before.
        self.states = [
            start._replace(stacks=(button, small, chips - button - small))
            for button in range(1, chips - 1)
            for small in range(1, chips - button)[:: 1 if button % 2 else -1]
        ]
        self.numbers = {state.stacks: i for i, state in enumerate(self.states)}
        self.free = [[not state.is_forced(turn) for turn in TURNS[3]] for state in self.states]
        self.icm = [self._equities(state.stacks, state.stacks) for state in self.states]
        self.final: list[fmpq] = []

        @cache
        def finish(ranks: tuple[int, ...], after: tuple[int, ...]) -> int:
            self.final += self._equities(ranks, after)
            return 3 * len(self.states) + len(self.final) - 3

        def successor(before: tuple[int, ...], after: tuple[int, ...], seat: int) -> int:
            if all(after):
                # The small blind takes the button.
                return 3 * self.numbers[*after[1:], after[0]] + (seat - 1) % 3
            return finish(before if after.count(0) > 1 else (1, 1, 1), after) + seat

        self.successors = []
        for state in self.states:
            results = [[state.after_coin(ending, coin) for coin in (0, 1)] for ending in endings(3)]
            self.successors.append([
                [[successor(state.stacks, after, seat) for after in pair] for pair in results]
                for seat in range(3)
            ])  # fmt: skip

    def _equities(self, before: tuple[int, ...], after: tuple[int, ...]) -> list[fmpq]:
        return equities(tuple(map(Fraction, before)), tuple(map(Fraction, after)), self.prizes)
