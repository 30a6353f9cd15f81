"""The river game with numbers: solved as a two-player game, whatever the endings are worth."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import fraction_text, of_any_length
from icmsym.poker.tournament.equity import equity
from icmsym.poker.tournament.outcomes import busted_prizes

from .equilibria import extreme_equilibria
from .river import PLANS, REPLIES, Endings, Play, chips_won, expected, payoff_matrix

MAX_DIGITS = 30_000
_TOO_LONG = 10**MAX_DIGITS
ChanceRange: TypeAlias = tuple[Fraction, Fraction]


class SolvedRiver(NamedTuple):
    """`plays` are the extreme equilibria, least bluffing first; `values` belong to the first."""

    plays: tuple[Play[Fraction], ...]
    values: tuple[Fraction, ...]
    bluff_range: ChanceRange
    call_range: ChanceRange
    fills_ranges: bool


def solve(worth: Sequence[Endings[Fraction]], prior: Fraction) -> SolvedRiver:
    """`worth` is the bettor's, the caller's, then that of anyone who only watches."""
    bettor, caller = worth[:2]
    found = {
        Play(_chance_of(0, e.row), _chance_of(1, e.row), of_any_length(e.column[1]))
        for e in extreme_equilibria(payoff_matrix(bettor, prior), payoff_matrix(caller, prior))
    }
    bluffs, calls = [play.bluff for play in found], [play.call for play in found]
    ranges = (min(bluffs), max(bluffs)), (min(calls), max(calls))

    def fills_ranges(value_bet: Fraction) -> bool:
        # Payoffs are linear in each chance, so the corners settle it for the whole rectangle.
        corners = {Play(value_bet, *corner) for corner in product(*ranges)}
        return all(is_equilibrium(bettor, caller, prior, corner) for corner in corners - found)

    lowest = [play for play in found if play[1:] == (min(bluffs), min(calls))]
    filling = [play for play in lowest if fills_ranges(play.value_bet)]
    plays = sorted(found, key=lambda p: (p not in filling, p.bluff, p.call, -p.value_bet))
    values = tuple(of_any_length(expected(w, prior, plays[0])) for w in worth)
    return SolvedRiver(tuple(plays), values, *ranges, bool(filling))


def gains(
    worth: Sequence[Endings[Fraction]], prior: Fraction, values: Sequence[Fraction]
) -> tuple[Fraction, ...]:
    """What each player has more than if the hand were checked down."""
    no_bet = Play(Fraction(0), Fraction(0), Fraction(0))
    pairs = zip(worth, values, strict=True)
    return tuple(of_any_length(value - expected(w, prior, no_bet)) for w, value in pairs)


def _chance_of(move: int, mix: Sequence[Fraction]) -> Fraction:
    making_it = (chance for plan, chance in zip(PLANS, mix, strict=True) if plan[move])
    return of_any_length(sum(making_it, Fraction(0)))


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
    # Whatever is behind, the two players in the hand are not out.
    before = (stacks[0] + pot, stacks[1] + pot, *stacks[2:])
    after = [
        _equities(before, (stacks[0] + bettor, stacks[1] + caller, *stacks[2:]), tuple(prizes))
        for bettor, caller in zip(*chips_won(pot, bet), strict=True)
    ]
    return [Endings(*column) for column in zip(*after, strict=True)]


def _equities(before: ExactAmounts, after: ExactAmounts, prizes: ExactAmounts) -> list[Fraction]:
    try:
        values = equity(after, prizes)
        is_within_limit = all(value.denominator < _TOO_LONG for value in values)
    except LimitError:
        is_within_limit = False
    if not is_within_limit:
        raise LimitError(
            f"the exact equities at this table are past the limit (of work, or of {MAX_DIGITS:,} "
            "digits); round the stacks, the pot and the bet to a larger chip, or pay fewer places"
        )
    busted = busted_prizes(before, after, prizes, "share")
    return [busted.get(seat, value) for seat, value in enumerate(values)]
