"""How far a search goes by default, and how far it may be asked to go."""

from fractions import Fraction
from numbers import Integral

from icmsym.base.errors import InputError, LimitError
from icmsym.poker.models.interface import BuiltIn, live_places

from .search_total import Question

# (default, limit) for the total of chips, by the number of players. A default takes seconds.
ICM_TOTALS = {
    3: (80, 500),
    4: (60, 250),
    5: (48, 120),
    6: (38, 80),
    7: (34, 60),
    8: (32, 50),
    9: (30, 45),
}
PLAYERS = range(min(ICM_TOTALS), max(ICM_TOTALS) + 1)
TOTALS = {
    "icm": ICM_TOTALS,
    "ruin": {3: (60, 150), 4: (24, 40)},
    "brownian": {3: (30, 150)},
}
# A user's model is asked about every order of the bettors, and may be slow.
OWN_MODEL_TOTALS = {players: (players + 16, limit) for players, (_, limit) in ICM_TOTALS.items()}


def last_total(question: Question, asked: int | None) -> int:
    model, players = question.model, question.players
    # A model that cannot take this many players says so now, in its own words.
    live_places(model, (Fraction(1),) * players)
    default, limit = (TOTALS[model.name] if isinstance(model, BuiltIn) else OWN_MODEL_TOTALS)[
        players
    ]
    if asked is None:
        return default
    smallest = _smallest_total(question)
    if not isinstance(asked, Integral) or asked < smallest:
        raise InputError(
            f"the largest total must be a whole number, and at least {smallest}: "
            "with fewer chips there is no such bet"
        )
    if asked > limit:
        furthest = ICM_TOTALS[players][1]
        rival = f"; the icm model goes to {furthest}" if furthest > limit else ""
        raise LimitError(f"this search goes up to {limit} chips among {players} players{rival}")
    return int(asked)


def _smallest_total(question: Question) -> int:
    """Two bettors stake a chip each, and three stake 1, 1 and 2."""
    stakes = 2 * (question.bettors - 1)
    return stakes + question.bettors * question.least_stack + question.players - question.bettors
