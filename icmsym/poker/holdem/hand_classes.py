"""Sorting the hands that were shown down into classes that share no hand."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from icmsym.base.errors import InputError, quoted
from icmsym.readers.tells import ShownHand

from .cards import Hand, card_names, parse_cards
from .ranges import class_name, parse_range

Classes: TypeAlias = dict[str, frozenset[Hand]]


def classify(
    shown: Sequence[ShownHand], classes: Mapping[str, str] | None
) -> tuple[Classes, list[str]]:
    """The classes, and the class of each showdown."""
    found = {} if classes is None else _named(classes)
    by_text: dict[str, str] = {}
    for where, text in shown:
        if text not in by_text:
            by_text[text] = (_own_class if classes is None else _class_of)(text, where, found)
    return found, [by_text[text] for _, text in shown]


def _named(classes: Mapping[str, str]) -> Classes:
    """A hand belongs to the first class that names it, so the last may be `random`."""
    if not isinstance(classes, Mapping) or not classes:
        raise InputError('classes must map names to ranges, as in {"strong": "QQ+, AK"}')
    found: Classes = {}
    for name, hands in classes.items():
        what = f"the class {quoted(str(name))}"
        found[str(name)] = own = _hands(hands, what).difference(*found.values())
        if not own:
            raise InputError(f"{what} is empty, as earlier classes hold its hands; put it first")
    return found


def _class_of(text: str, where: str, classes: Classes) -> str:
    for name in classes:
        if name.casefold() == text.casefold():
            return name
    hands = _shown(text, where)
    for name, members in classes.items():
        if hands <= members:
            return name
    raise InputError(
        f"{where}: {quoted(text)} lies in no single class; give the two cards, or add a class "
        "for it (a last class of random takes every other hand)"
    )


def _own_class(text: str, where: str, classes: Classes) -> str:
    """Two cards count as their starting hand, such as AKs. A range is a class as it stands."""
    hands = _shown(text, where)
    kinds = set(map(class_name, hands))
    name = min(kinds) if len(kinds) == 1 else text
    hands = _hands(name, where)
    for other, members in classes.items():
        if hands == members:
            return other
        if hands & members:
            raise InputError(
                f"{where}: {quoted(text)} and {quoted(other)} both hold "
                f"{card_names(max(hands & members))}; name classes that do not overlap"
            )
    classes[name] = hands
    return name


def _shown(text: str, where: str) -> frozenset[Hand]:
    # In a range, a space between two cards would separate two tokens.
    with suppress(InputError):
        if len(cards := parse_cards(text, where)) == 2:
            text = card_names(cards)
    return _hands(text, where)


def _hands(text: str, what: str) -> frozenset[Hand]:
    weights = parse_range(text, what)
    if set(weights.values()) != {1}:
        raise InputError(f"{what}: a class is a set of hands, without weights; leave them out")
    return frozenset(weights)
