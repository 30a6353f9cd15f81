"""One player has gone all in and another is to call: the seats, the endings, and their values."""

import re
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import as_fraction
from icmsym.base.progress import OnProgress
from icmsym.poker.icm.bounds.intervals import Interval
from icmsym.poker.icm.budget import EXACT_BUDGET
from icmsym.poker.icm.exact.exact_icm import exact_seconds
from icmsym.poker.icm.field import Field

from .inputs import Setting
from .payoffs import equities

MAX_SEATS = 23  # A deck has no cards for more.
# For the jammer and the caller, how many hands beat theirs.
ENDINGS = {"fold": (0, 2), "win": (1, 0), "tie": (0, 0), "lose": (0, 1)}
_LAST_SEATS = "BB", "SB", "BTN", "CO", "HJ", "LJ"
_SYNONYMS = {
    "BIGBLIND": "BB", "SMALLBLIND": "SB", "BUTTON": "BTN", "BU": "BTN", "DEALER": "BTN",
    "CUTOFF": "CO", "HIJACK": "HJ", "LOJACK": "LJ", "UNDERTHEGUN": "UTG",
}  # fmt: skip


class Spot(NamedTuple):
    """The whole table is dealt in. Seats count from 0, in order of action."""

    setting: Setting
    jammer: int
    caller: int

    def label(self, seat: int) -> str:
        position, names = positions(self.setting.players)[seat], self.setting.names
        return f"{names[seat]} ({position})" if names and names[seat] != position else position

    def check(self) -> None:
        """It must be possible for the caller, and everyone else, to fold."""
        stakes, jammer, caller = self.setting.stakes, *map(self.label, self[1:])
        if self.caller == self.jammer:
            raise InputError(f"{caller} cannot be both the jammer and the caller")
        if self.caller < self.jammer:
            raise InputError(
                f"the caller, {caller}, acts before the jammer, {jammer}; the stacks are in order "
                "of action, so the last two are the blinds"
            )
        if not all(self.setting.stacks):
            raise InputError("a stack is empty; leave out the players who are out")
        for seat, (posted, live) in enumerate(zip(stakes.posted, stakes.live, strict=True)):
            if seat != self.jammer and posted >= min(live, stakes.live[self.jammer]):
                cause = "is all in by posting" if posted == live else "has nothing to call"
                effect = (
                    "there is no decision" if seat == self.caller else "cannot be taken to fold"
                )
                raise InputError(f"{self.label(seat)} {cause}, and so {effect}")

    def stacks_after(self) -> dict[str, ExactAmounts]:
        found = {}
        for ending, places in ENDINGS.items():
            beaten_by = [2] * self.setting.players
            beaten_by[self.jammer], beaten_by[self.caller] = places
            found[ending] = self.setting.after([place < 2 for place in beaten_by], beaten_by)
        return found

    def values(self, progress: OnProgress) -> tuple[list[Interval], bool]:
        """The caller's value after each ending, and whether the two ends are exact and equal."""
        before, prizes = self.setting.stacks, self.setting.prizes
        tables = self.stacks_after().values()
        if prizes is None:
            return [(stacks[self.caller],) * 2 for stacks in tables], True
        fields = [Field(stacks, prizes) for stacks in tables]
        progress("Valuing the endings", 0, len(fields))
        if exact_seconds(fields) <= EXACT_BUDGET:
            exact = [equities(before, stacks, prizes)[self.caller] for stacks in tables]
            return [(as_fraction(value),) * 2 for value in exact], True
        from icmsym.poker.icm.bounds.bounds import field_bounds, quick_digits  # NumPy is slow

        bounds = []
        for done, field in enumerate(fields):
            progress("Bounding the endings", done, len(fields))
            bounds.append(field_bounds(field, quick_digits(field))[self.caller])
        return bounds, False

    @property
    def price(self) -> tuple[Fraction, Fraction]:
        """What the call costs, and the pot after it."""
        chips = {ending: stacks[self.caller] for ending, stacks in self.stacks_after().items()}
        return chips["fold"] - chips["lose"], chips["win"] - chips["lose"]


def positions(players: int) -> list[str]:
    """In order of action. From a table of six up, the first is under the gun."""
    late = _LAST_SEATS[: min(players, max(players - 1, 5))][::-1]
    return [f"UTG+{n}" if n else "UTG" for n in range(players - len(late))] + [*late]


def find_seat(given: object, what: str, players: int, names: tuple[str, ...]) -> int:
    """From a number, a name or a position."""
    text = " ".join(str(given).split())
    seats = {name: players - 1 - n for n, name in enumerate(_LAST_SEATS[:players])}
    seats |= {str(n + 1): n for n in range(players)} | {"UTG": 0}
    seats |= {f"UTG{n}": n for n in range(1, players - 2)} | {"BTN": max(players - 3, 0)}
    key = re.sub(r"(?<=[A-Z])[ +-]+", "", text.upper())
    named = [n for n, name in enumerate(names[:players]) if name.casefold() == text.casefold()]
    found = {n for n in named if names[n] == text} or set(named)
    if (key := _SYNONYMS.get(key, key)) in seats:
        found.add(seats[key])
    if len(found) == 1:
        return found.pop()
    cause = "can mean several seats" if found else "is no seat at this table"
    raise InputError(
        f"{what}, {quoted(text)}, {cause}; give a number from 1 to {players} in order of action, "
        f"or one of {', '.join([*positions(players), *map(quoted, names[:players])])}"
    )
