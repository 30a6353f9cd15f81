"""The smallest coin flip that contradicts Theorem 1 or Theorem 2."""

from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from numbers import Integral

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.progress import OnProgress
from icmsym.poker.models.interface import Model, resolve_model
from icmsym.readers.arguments import checked_prizes

from .search_limits import PLAYERS, last_total
from .search_result import SearchResult, describe
from .search_total import Question, coarsest
from .search_workers import outcomes

THEOREMS = ("theorem-1", "theorem-2")
# Far below any change that a coin flip makes within the limits.
APPROXIMATE_DIGITS = 30


def search(
    theorem: str,
    *,
    players: int,
    prizes: Iterable[object],
    bettors: int = 3,
    busts: bool = True,
    model: str | Model = "icm",
    max_total: int | None = None,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
) -> SearchResult:
    """Try every coin flip in whole chips, by rising total, until one contradicts the theorem.

    Theorem 1 is contradicted by a bettor who gains, and Theorem 2 by a bystander who loses.

    >>> found = search("theorem-1", players=3, prizes=[1, 1])
    >>> found.stacks, found.bet
    ((1, 1, 2), (1, 1, -2))
    """
    _check_seats(theorem, players, bettors)
    paid = checked_prizes(prizes)[:players]
    resolved = resolve_model(model, digits=APPROXIMATE_DIGITS)
    question = Question(theorem, int(players), int(bettors), paid, busts, resolved)
    totals = range(players, last_total(question, max_total) + 1)
    exhausted, bets, digits, first = players - 1, 0, set(), None
    with closing(outcomes(question, totals, executor)) as results:
        for done, total in enumerate(totals):
            if progress:
                progress(f"{total} chips", done, len(totals))
            outcome = next(results)
            digits.add(outcome.accuracy.digits)
            if first := outcome.first:
                break
            exhausted, bets = total, bets + outcome.bets
    return describe(question, first, coarsest(digits), exhausted, bets)


def _check_seats(theorem: str, players: int, bettors: int) -> None:
    if theorem not in THEOREMS:
        raise InputError(f"search takes {' or '.join(THEOREMS)}, not {quoted(str(theorem))}")
    if not isinstance(bettors, Integral) or bettors not in (2, 3):
        raise InputError("a search has 2 or 3 bettors")
    if not isinstance(players, Integral) or players not in PLAYERS:
        raise LimitError(f"a search takes from {PLAYERS[0]} to {PLAYERS[-1]} players")
    if theorem == "theorem-2" and players == bettors:
        raise InputError(
            "Theorem 2 is about a player who does not bet, so 3 bettors need at least 4 players"
        )
