"""The rules of the river game.

The bettor knows who has the better hand, and checks or bets. The caller, who does not know,
answers a bet with a call or a fold.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Endings(NamedTuple, Generic[T]):
    """What each way of ending the hand is worth to one player."""

    taken: T  # the caller folds, or a winning hand is checked
    conceded: T  # a losing hand is checked
    paid_off: T  # a winning hand is called
    caught: T  # a bluff is called


class Play(NamedTuple, Generic[T]):
    """The chances of betting a winning hand, of betting a losing hand, and of calling."""

    value_bet: T
    bluff: T
    call: T


def chips_won(pot: Fraction, bet: Fraction) -> tuple[Endings[Fraction], Endings[Fraction]]:
    """By the bettor and by the caller. What is in the pot already belongs to neither."""
    zero = Fraction(0)
    return Endings(pot, zero, pot + bet, -bet), Endings(zero, pot, -bet, pot + bet)


def expected(worth: Endings[Fraction], prior: Fraction, play: Play[Fraction]) -> Fraction:
    """The mean over the game tree. `prior` is the chance that the bettor's hand is the better."""
    winner = _mix(play.value_bet, _mix(play.call, worth.paid_off, worth.taken), worth.taken)
    loser = _mix(play.bluff, _mix(play.call, worth.caught, worth.taken), worth.conceded)
    return _mix(prior, winner, loser)


def _mix(chance: Fraction, then: Fraction, otherwise: Fraction) -> Fraction:
    return chance * then + (1 - chance) * otherwise


# The bettor's pure strategies, as (bet a winner, bet a loser); the first two are the post's.
PLANS = ((1, 0), (1, 1), (0, 0), (0, 1))
REPLIES = (0, 1)


def payoff_matrix(
    worth: Endings[Fraction], prior: Fraction, plans: Sequence[tuple[int, int]] = PLANS
) -> list[list[Fraction]]:
    """A row for each of the bettor's plans; the columns are folding and calling."""
    return [
        [expected(worth, prior, Play(*map(Fraction, (*plan, reply)))) for reply in REPLIES]
        for plan in plans
    ]
