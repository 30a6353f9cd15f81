"""Places and ranges of places: `1`, `2nd`, `#3`, `4-6`, `7th to 9th`."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from icmsym.base.errors import InputError, quoted

from .column import Entry, check_count

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {
    "winner": 1, "champion": 1, "runner-up": 2, "runner up": 2,
}  # fmt: skip
_ONE = rf"#?([0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,12}}|{'|'.join(_WORDS)})"
_ENDING = r"(?:(?:st|nd|rd|th)\.?|\.0+|[.)º°])?"
PLACES = re.compile(
    rf"(?:(?:place|rank|position)s? )?{_ONE}{_ENDING}"
    rf"(?: ?(?:[-\u2013\u2014\u2212]|to|\.\.) ?{_ONE}{_ENDING})?(?: (?:places?|prize|platz))?:?",
    re.IGNORECASE,
)


def place_range(text: str) -> range | None:
    if not (found := PLACES.fullmatch(text.strip())):
        return None
    return range(_number(found[1]), _number(found[2] or found[1]) + 1)


def _number(text: str) -> int:
    return _WORDS.get(text.casefold()) or int(text.replace(",", ""))


def are_in_order(texts: Iterable[str]) -> bool:
    """Whether they are places that start at the first, and leave no gap."""
    expected = 1
    for places in map(place_range, texts):
        if not places or places.start != expected:
            return False
        expected = places.stop
    return True


def places_of(entry: Entry) -> range:
    places = place_range(entry.label)
    if not places or places.start < 1:
        cause = f"{quoted(entry.label)} is not a place" if entry.label else "the place is missing"
        raise InputError(f"{entry.where}: {cause}; write it like 1, 2nd or 3-5")
    check_count(places[-1], entry.where)
    return places


def by_place(entries: Sequence[Entry], amounts: Sequence[Fraction]) -> list[Fraction]:
    """One amount a place. Rows with places may come in any order, but must leave no gap."""
    if not any(entry.label for entry in entries):
        return list(amounts)
    rows = zip(map(places_of, entries), entries, amounts, strict=True)
    paid: list[Fraction] = []
    for places, entry, amount in sorted(rows, key=lambda row: row[0].start):
        if places.start <= len(paid):
            raise InputError(
                f"{entry.where}: place {places.start} has a prize already; list each place once"
            )
        if places.start > len(paid) + 1:
            raise InputError(
                f"{entry.where}: place {len(paid) + 1} is missing before {quoted(entry.label)}; "
                "list every place, or ranges such as 3-5"
            )
        paid += [amount] * len(places)
    return paid
