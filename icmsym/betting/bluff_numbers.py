"""The river game with numbers: solved as a two-player game, whatever the endings are worth."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from ..errors import InputError, LimitError
from ..exact import fraction_text
from ..tournament.equity import equity
from ..tournament.rationals import printable
from .equilibria import extreme_equilibria
from .river import PLANS, REPLIES, Endings, Play, chips_won, expected, payoff_matrix

MAX_DIGITS = 30_000
Interval: TypeAlias = tuple[Fraction, Fraction]


class Solution(NamedTuple):
    """`plays` are the extreme equilibria, least bluffing first; `values` belong to the first."""

    plays: tuple[Play[Fraction], ...]
    values: tuple[Fraction, ...]
    bluff_range: Interval
    call_range: Interval
    fills_ranges: bool


def solve(worth: Sequence[Endings[Fraction]], prior: Fraction) -> Solution:
    """`worth` is the bettor's, the caller's, then that of anyone who only watches."""
    bettor, caller = worth[:2]
    found = {
        Play(*(_chance_of(move, e.row) for move in (0, 1)), call=printable(e.column[1]))
        for e in extreme_equilibria(payoff_matrix(bettor, prior), payoff_matrix(caller, prior))
    }
    plays = tuple(sorted(found, key=lambda play: (play.bluff, play.call, -play.value_bet)))
    bluffs, calls = [play.bluff for play in plays], [play.call for play in plays]
    ranges = (min(bluffs), max(bluffs)), (min(calls), max(calls))
    # Payoffs are linear in each chance, so the corners settle it for the whole rectangle.
    corners = {Play(plays[0].value_bet, *corner) for corner in product(*ranges)} - found
    fills = all(is_equilibrium(bettor, caller, prior, corner) for corner in corners)
    values = tuple(printable(expected(w, prior, plays[0])) for w in worth)
    return Solution(plays, values, *ranges, fills)


def _chance_of(move: int, mix: Sequence[Fraction]) -> Fraction:
    making_it = (chance for plan, chance in zip(PLANS, mix, strict=True) if plan[move])
    return printable(sum(making_it, Fraction(0)))


def is_equilibrium(
    bettor: Endings[Fraction], caller: Endings[Fraction], prior: Fraction, play: Play[Fraction]
) -> bool:
    plans = (Play(Fraction(winner), Fraction(loser), play.call) for winner, loser in PLANS)
    replies = (play._replace(call=Fraction(reply)) for reply in REPLIES)
    return all(
        expected(worth, prior, play) >= max(expected(worth, prior, other) for other in others)
        for worth, others in ((bettor, plans), (caller, replies))
    )


def tournament_worth(
    pot: Fraction, bet: Fraction, stacks: Sequence[Fraction], prizes: Sequence[Fraction]
) -> list[Endings[Fraction]]:
    """Each player's ICM equity after each ending."""
    if len(stacks) < 2:
        raise InputError("give at least two stacks: the bettor's, the caller's, then any others")
    for who, stack in zip(("bettor", "caller"), stacks, strict=False):
        if bet > stack:
            raise InputError(
                f"the bet of {fraction_text(bet)} is larger than the {who}'s stack of "
                f"{fraction_text(stack)}; bet at most {fraction_text(min(stacks[:2]))}"
            )
    after = [
        _equities([stacks[0] + bettor, stacks[1] + caller, *stacks[2:]], prizes)
        for bettor, caller in zip(*chips_won(pot, bet, Fraction(0)), strict=True)
    ]
    return [Endings(*column) for column in zip(*after, strict=True)]


def _equities(stacks: Sequence[Fraction], prizes: Sequence[Fraction]) -> list[Fraction]:
    """A player who was out before the hand stays below one who busts in it."""
    seated = [seat for seat, stack in enumerate(stacks) if stack or seat < 2]
    try:
        values = equity([stacks[seat] for seat in seated], prizes[: len(seated)])
        if any(value.denominator.bit_length() > MAX_DIGITS * 10 // 3 for value in values):
            raise LimitError
    except LimitError:
        raise LimitError(
            f"the exact equities at this table are past the limit (of time, or of {MAX_DIGITS:,} "
            "digits); round the stacks, the pot and the bet to a larger chip, or pay fewer places"
        ) from None
    out = sum(prizes[len(seated) : len(stacks)], Fraction(0)) / max(len(stacks) - len(seated), 1)
    by_seat = dict(zip(seated, values, strict=True))
    return [by_seat.get(seat, out) for seat in range(len(stacks))]
