"""The public function: read the game, search for strategies, check them, and report."""

from collections.abc import Mapping

from icmsym.base.amounts import Amount, Amounts
from icmsym.base.progress import OnProgress
from icmsym.poker.holdem.ranges import RangeLike
from icmsym.readers.seating import TableLike, read_seating

from .inputs import checked_hand, checked_tournament
from .result import JamFold


def jamfold(
    stacks: TableLike,
    blinds: Amounts | None = None,
    *,
    ante: Amount | None = None,
    prizes: Amounts | None = None,
    active: int | None = None,
    seats: int | None = None,
    fix: Mapping[str, RangeLike] | None = None,
    tournament: bool = False,
    progress: OnProgress = lambda *_: None,
) -> JamFold:
    """An equilibrium of hold'em where each player goes all in or folds, with an exact check.

    The first hand among three players counts a table of showdowns, which takes a few minutes and is
    kept in the cache folder.

    Args:
        stacks: Before posting. Those who are dealt in come first: the button if there are three,
            the small blind, the big blind. The others hold no cards. A stack or an ante such as
            `"10bb"` is in big blinds. It may be a file, or a hand history as for `call`.
        blinds: The small blind, the big blind, and any ante that the big blind pays for all.
        ante: What each player at the table pays before the blinds.
        prizes: From first place down. With them the players play for equity under the ICM, and
            without them for chips.
        active: How many players are dealt in, 2 or 3; by default three if there are so many.
        seats: How many of the stacks, from the first, sit at this table and pay the ante.
        fix: Ranges that are played whatever they cost, by decision: `btn`, `sb`, `sb-after-btn`,
            `bb-after-btn`, `bb-after-sb` or `bb-after-both`. The range `"none"` folds every hand.
        tournament: Whether three players play on until one is out. That takes minutes, and a run
            that was interrupted goes on where it stopped.
        progress: Called with a label, the work done, and its total.

    Returns:
        The strategies, their values, and an exact bound on what a player gains by deviating.

    Raises:
        InputError: A stack in the hand is empty, the blinds are in the wrong order, `seats` is
            needed, a decision is unknown, an amount or a range cannot be read, or a tournament
            lacks three players, prizes, or amounts in whole small blinds.
        LimitError: A tournament has more than 100 small blinds, or the table is too large for exact
            equities.

    >>> hand = jamfold([10, 10], blinds=[0.5, 1])
    >>> hand.gain, hand.decisions["sb"].hands["43s"]
    (Fraction(0, 1), Fraction(8731989, 12285638))
    """
    setting = checked_hand(read_seating(stacks), blinds, ante, prizes, active, seats, fix)
    if tournament:
        setting = checked_tournament(setting)
    from .solutions import solve_hand, solve_tournament  # NumPy is slow to import

    return solve_tournament(setting, progress) if tournament else solve_hand(setting, progress)
