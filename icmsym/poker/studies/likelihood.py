"""How likely the finishes were under a model, and the exponent that makes them likeliest.

Fields reach hundreds of players, so the models that draw one place after another are evaluated
here in floats, for the one order that happened. Any other model is asked for all its orders.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import log
from typing import NamedTuple

import numpy as np

from icmsym.base.errors import InputError, quoted
from icmsym.poker.models.icm import Icm
from icmsym.poker.models.interface import TournamentModel
from icmsym.poker.models.power import MAX_EXPONENT, Power
from icmsym.poker.models.weitzman import Weitzman
from icmsym.readers.finishes import Snapshot

from .estimates import Events, Floats, error_of_sum

# How many of a finish's draws each question is about.
DRAWS = {"winner": 1, "order": None}
# A slope below this is rounding.
_FLAT = 1e-8


class Finishes:
    """Snapshots in matrices, one for each size of field. A row has the winner's share first."""

    def __init__(self, shares: Sequence[Floats], events: Events) -> None:
        rows = defaultdict(list)
        for row, finish in enumerate(shares):
            rows[len(finish)].append(row)
        self._rows = np.concatenate([*rows.values()])
        self._shares = [np.array([shares[row] for row in alike]) for alike in rows.values()]
        # Measured from the shortest stack, these are never negative, and have logarithms in turn.
        self._logs = [np.log(m / m.min(axis=1, keepdims=True)) for m in self._shares]
        self._events = events

    def under_power(self, exponent: float, question: str) -> Floats:
        """Each snapshot's log likelihood under the ICM on stack^exponent."""
        draws = [exponent * x - _log_sums_from(exponent * x) for x in self._logs]
        return self._by_snapshot(draws, question)

    def under_weitzman(self) -> Floats:
        return self._by_snapshot([_weitzman_draws(shares) for shares in self._shares], "order")

    def fit(self, question: str) -> tuple[float | None, float | None]:
        """The likeliest exponent and its standard error; None if there is no peak in range."""
        from scipy.optimize import brentq

        def slope(exponent: float) -> float:
            return float(self._derivatives(exponent, question)[0].sum())

        if slope(-MAX_EXPONENT) < _FLAT or slope(MAX_EXPONENT) > -_FLAT:
            return None, None
        best = float(brentq(slope, -MAX_EXPONENT, MAX_EXPONENT, xtol=1e-10))
        slopes, curvatures = self._derivatives(best, question)
        spread, information = error_of_sum(slopes, self._events), -float(curvatures.sum())
        return best, spread / information if spread is not None and information > 0 else None

    def _derivatives(self, exponent: float, question: str) -> tuple[Floats, Floats]:
        """A draw's slope is the drawn log stack less its mean, and its curvature -variance."""
        slopes, curvatures = [], []
        for x in self._logs:
            total = _log_sums_from(exponent * x)
            with np.errstate(divide="ignore"):
                mean, square = (
                    np.exp(_log_sums_from(exponent * x + n * np.log(x)) - total) for n in (1, 2)
                )
            slopes.append(x - mean)
            curvatures.append(mean**2 - square)
        return self._by_snapshot(slopes, question), self._by_snapshot(curvatures, question)

    def _by_snapshot(self, draws: Sequence[Floats], question: str) -> Floats:
        sums = np.empty(len(self._rows))
        sums[self._rows] = np.concatenate([m[:, : DRAWS[question]].sum(axis=1) for m in draws])
        return sums


def _log_sums_from(logs: Floats) -> Floats:
    """In each place, the log of the sum over the players from there down."""
    return np.logaddexp.accumulate(logs[:, ::-1], axis=1)[:, ::-1]


def _weitzman_draws(shares: Floats) -> Floats:
    draws = np.zeros_like(shares)
    for left in range(2, shares.shape[1] + 1):
        weights = 1 / (shares[:, :left] + shares[:, left:].sum(axis=1, keepdims=True) / left)
        draws[:, left - 1] = np.log(weights[:, -1] / weights.sum(axis=1))
    return draws


class LogLikelihoods(NamedTuple):
    """One for each snapshot, or None where the model does not answer that question."""

    winner: Floats | None
    order: Floats | None


def log_likelihoods(
    model: TournamentModel, snapshots: Sequence[Snapshot], finishes: Finishes
) -> LogLikelihoods:
    if isinstance(model, Weitzman):
        return LogLikelihoods(None, finishes.under_weitzman())
    if isinstance(model, Icm | Power):
        exponent = float(model.exponent) if isinstance(model, Power) else 1.0
        return LogLikelihoods(*(finishes.under_power(exponent, question) for question in DRAWS))
    winners, orders = zip(*(_ask(model, snapshot) for snapshot in snapshots), strict=True)
    return LogLikelihoods(np.array(winners), None if None in orders else np.array(orders))


def _ask(model: TournamentModel, snapshot: Snapshot) -> tuple[float, float | None]:
    """The players are seated by stack, so that the seats cannot give the finish away."""
    seats = sorted(range(len(snapshot.stacks)), key=snapshot.stacks.__getitem__, reverse=True)
    order = tuple(sorted(range(len(seats)), key=lambda seat: snapshot.places[seats[seat]]))
    try:
        found = model.live_places(tuple(snapshot.stacks[player] for player in seats))
        whole = None if found.orders is None else _log(found.orders.get(order, Fraction(0)), model)
        return _log(found.rows[order[0]][0], model), whole
    except InputError as error:
        raise type(error)(f"{snapshot.where}: {error}") from None


def _log(chance: Fraction, model: TournamentModel) -> float:
    if not chance:
        raise InputError(
            f"the model {quoted(model.name)} gives this finish no chance at all, so it has no "
            "log likelihood; leave the model out"
        )
    return log(chance.numerator) - log(chance.denominator)
