"""Rows of a stack table that look like a player's but describe the game, such as `Ante 25`."""

import re
from collections.abc import Mapping, Sequence
from math import gcd

from icmsym.base.errors import InputError, quoted

from .column import Entry, read_column
from .headings import words_of

_TELLING = (
    "totals?|average|avg|median|blinds|antes?|pot|level|stakes|entries|entrants|rebuys|players|"
    "remaining|paid|payouts?|prizes?|guaranteed?|updated"
)
_FILLER = (
    r"\d+|chips?|counts?|stacks?|size|big|small|blind|[bs]b|current|next|first|1st|last|main|"
    "places?|pool|left|number|of|in|play"
)
_POSITION = r"btn|bu|button|dealer|co|cut ?off|hj|hijack|lj|lojack|(utg|mp|ep) ?\d?|hero"


def players_and_game(entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    labels = [words_of(entry.label) for entry in entries]
    blinds = _blinds(dict(zip(labels, entries, strict=True)))
    players: list[Entry] = []
    game: list[Entry] = []
    for entry, label in zip(entries, labels, strict=True):
        (game if label in blinds or describes_game(label) else players).append(entry)
    _refuse_blinds(players)
    return players, game


def _blinds(rows: Mapping[str, Entry]) -> set[str]:
    """Players may go by their positions, and `SB` or `BB` may be someone's initials."""
    others = rows.keys() - {"sb", "bb", "small blind", "big blind"}
    if not others or any(re.fullmatch(_POSITION, label) for label in others):
        return set()
    blinds = {"small blind", "big blind"}
    if "sb" in rows and "bb" in rows:
        small, big = read_column([rows["sb"], rows["bb"]]).values
        blinds |= {"sb", "bb"} if big == 2 * small else set()
    return blinds


def describes_game(text: str) -> bool:
    """Every word must belong, so `Average Joe` and `Big stack` are players."""
    label = words_of(text)
    telling = [word for word in label.split() if not re.fullmatch(_FILLER, word)]
    if label in ("chips", "table", "hand"):
        return True
    return bool(telling) and all(re.fullmatch(_TELLING, word) for word in telling)


def _refuse_blinds(players: Sequence[Entry]) -> None:
    """Nobody writes one stack among several as a fraction that could be reduced."""
    fractions = [entry for entry in players if "/" in entry.text]
    if len(fractions) != 1:
        return
    entry = fractions[0]
    terms = re.fullmatch(r"\D*(\d{1,12}) ?/ ?(\d{1,12})\D*", re.sub("[,.]", "", entry.text))
    if terms and gcd(*map(int, terms.groups())) > 1:
        raise InputError(
            f"{entry.where}: {quoted(entry.text)} looks like the blinds; remove the row, "
            "or write the stack in lowest terms"
        )
