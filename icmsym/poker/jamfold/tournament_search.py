"""The search for an equilibrium of the whole tournament, in floats. Nothing here is trusted.

Solve each state's hand for the present values of the states, value those strategies, and repeat
with the states that offend. The work so far is kept in the cache folder.
"""

import hashlib
import io
import time
from collections.abc import Callable

import numpy as np
from flint import fmpq

from icmsym.base.cache import CacheFile
from icmsym.base.exact import as_fmpq
from icmsym.base.one_thread import one_thread
from icmsym.base.progress import OnProgress
from icmsym.poker.holdem.tables import Counts

from .three_players import SEAT_OF_TURN, SIGNS, Floats, Position, advantages, as_decimals, regrets
from .tournament import Tournament
from .tournament_check import ClaimedBounds

CHECKPOINT_VERSION = 1
# These are parts of the gap between the largest prize and the smallest.
GOAL = 2e-5
# What the bounds allow for each hand, so that they hold in spite of every rounding.
_SLACK = 1e-9
_UNIT = 2**-50
_MOST_ROUNDS = 80
_MOST_HANDS = 20_000
_SECONDS_BETWEEN_SAVES = 20


def search(table: Counts, game: Tournament, progress: OnProgress) -> ClaimedBounds:
    digest = hashlib.sha256(game.name.encode()).hexdigest()[:16]
    file = CacheFile(f"tournament-{digest}", CHECKPOINT_VERSION)
    with file.locked(lambda: progress("Solving this tournament in another process", 0, 1)):
        work = _Search(game, file, progress)
        if not work.bounds.size:
            try:
                work.run(Position(table))
            finally:
                work.save()
    gap = as_fmpq(max(game.prizes) - min(game.prizes))
    offset = int((as_fmpq(min(game.prizes)) / gap / fmpq(*_UNIT.as_integer_ratio())).floor())
    lower, upper = ([round(x / _UNIT) + offset for x in b.ravel().tolist()] for b in work.bounds)
    strategies = list(map(as_decimals, work.strategies))
    return ClaimedBounds(strategies, lower, upper, gap * fmpq(*_UNIT.as_integer_ratio()))


class _Search:
    """Values are by state and seat, and run from 0 for the smallest prize to 1 for the largest."""

    def __init__(self, game: Tournament, file: CacheFile, progress: OnProgress) -> None:
        least, most = as_fmpq(min(game.prizes)), as_fmpq(max(game.prizes))

        def scaled(equities: list[fmpq]) -> Floats:
            return np.array([float((equity - least) / (most - least)) for equity in equities])

        self.file, self.progress, self.saved_at = file, progress, time.monotonic()
        self.free, self.successors = np.array(game.free), np.array(game.successors)
        self.final, self.values = scaled(game.final), np.array(list(map(scaled, game.icm)))
        self.strategies = np.zeros((*self.free.shape, 169))
        self.round, self.waiting = 0, list(range(len(game.states)))
        self.bounds: Floats = np.empty(0)
        if content := file.read():
            kept = np.load(io.BytesIO(content))
            self.strategies, self.values = kept["strategies"], kept["values"]
            self.round, self.waiting = int(kept["round"]), kept["waiting"].tolist()
            self.bounds = kept["bounds"]

    def save(self) -> None:
        content = io.BytesIO()
        np.savez(
            content, strategies=self.strategies, values=self.values, bounds=self.bounds,
            round=self.round, waiting=self.waiting,
        )  # fmt: skip
        self.file.write(content.getvalue())
        self.saved_at = time.monotonic()

    @one_thread()
    def run(self, position: Position) -> None:
        states = len(self.values)
        self.chances = np.empty((states, *position.chances.shape))
        for state in range(states if self.round else states - len(self.waiting)):
            self.progress("Taking up the saved work", state, states)
            position.move_to(self.strategies[state])
            self.chances[state] = position.chances
        if len(self.waiting) == states and not self.round:
            position.move_to(position.first_guess())
        label = "Solving each state"
        while True:
            self._visit_waiting(position, label)
            played = self._ending_chances(self.strategies)
            values = self._value_of(played, self.values, 0)
            upper = self._best_values(values)
            gain = float((upper - values).max())
            if gain <= GOAL or self.round >= _MOST_ROUNDS:
                self.bounds = np.array([self._value_of(played, values, -_SLACK), upper])
                return
            # Later on, whole steps would make some states swing between two answers.
            values = values if self.round < 3 else (values + self.values) / 2
            missed = regrets(advantages(self.chances, self._payoffs(values)), self.strategies)
            offence = (missed.sum(axis=2) * self.free).sum(axis=1)
            waiting = np.flatnonzero(offence >= min(GOAL / 10, offence.max() / 10)).tolist()
            self.round, self.values, self.waiting = self.round + 1, values, waiting
            label = f"Round {self.round + 1}, with a gain {gain / GOAL:,.1f} times the goal"

    def _visit_waiting(self, position: Position, label: str) -> None:
        payoffs, total = self._payoffs(self.values), len(self.waiting)
        # While the values are rough, so may the hands be.
        goal = GOAL * max(10.0 ** (1 - self.round), 0.02)
        while self.waiting:
            self.progress(label, total - len(self.waiting), total)
            state = self.waiting[0]
            free = self.free[state]
            if self.round:
                position.jump_to(self.strategies[state], self.chances[state])
            else:
                position.move_to(np.where(free[:, None], position.strategies, 1))
            position.improve(payoffs[state], free, goal, steps=min(self.round + 2, 8))
            self.strategies[state], self.chances[state] = position.strategies, position.chances
            del self.waiting[0]
            if time.monotonic() > self.saved_at + _SECONDS_BETWEEN_SAVES:
                self.save()

    def _payoffs(self, values: Floats) -> Floats:
        """By state, seat and ending."""
        after = np.concatenate([values.ravel(), self.final]).take(self.successors)
        payoffs: Floats = (after[..., 0] + after[..., 1]) / 2
        return payoffs

    def _ending_chances(self, strategies: Floats) -> Floats:
        """By state, seat and ending, if that seat alone plays these strategies."""
        found: Floats = self.chances.sum(axis=-1)
        for turn, seat in enumerate(SEAT_OF_TURN):
            jams = (self.chances[:, seat] @ strategies[:, turn, :, None])[..., 0]
            found[:, seat, SIGNS[turn] > 0] = jams[:, SIGNS[turn] > 0]
            found[:, seat, SIGNS[turn] < 0] -= jams[:, SIGNS[turn] < 0]
        return found

    def _value_of(self, ending_chances: Floats, values: Floats, bonus: float) -> Floats:
        """The values if each hand also pays a bonus, from a guess at them."""
        return _fixed_point(
            lambda guess: np.einsum("spe,spe->sp", ending_chances, self._payoffs(guess)) + bonus,
            values,
        )

    def _best_values(self, values: Floats) -> Floats:
        """Of each player's best strategy against the others, with the slack added at each hand."""
        for _ in range(30):
            best = (advantages(self.chances, self._payoffs(values)) > 0) | ~self.free[..., None]
            known, values = values, self._value_of(self._ending_chances(best * 1.0), values, _SLACK)
            if np.abs(values - known).max() < _SLACK / 10:
                break
        return values


def _fixed_point(step: Callable[[Floats], Floats], values: Floats) -> Floats:
    for _ in range(_MOST_HANDS):
        known, values = values, step(values)
        if np.abs(values - known).max() < _SLACK / 100:
            break
    return values
