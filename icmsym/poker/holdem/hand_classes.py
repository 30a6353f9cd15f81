"""Sorting hands into classes that share no hand: by their cards, or by strength on the board."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeAlias

from icmsym.base.amounts import to_chance
from icmsym.base.errors import InputError, quoted
from icmsym.readers.tells import ShownHand

from .board_strength import strength_on, strengths_on
from .cards import DECK, Hand, card_names, parse_cards
from .ranges import parse_range
from .starting_hands import class_name

# Each is a set of hands, or the strength below which a hand is in it. The first that fits counts.
Classes: TypeAlias = dict[str, frozenset[Hand] | Fraction]

BY_STRENGTH = {"weak": "strength < 0.5", "medium": "strength < 0.9", "strong": "random"}
BANDS = 20
_STRENGTH = re.compile(r"\s*strength\s*(<(?!=))?(.*)", re.IGNORECASE | re.DOTALL)


class Member(NamedTuple):
    """A hand's class and, under classes by strength, which of the `BANDS` of strength it is in."""

    name: str
    band: int | None = None


def classify(
    shown: Sequence[ShownHand], classes: Mapping[str, str] | str | None
) -> tuple[Classes, list[Member]]:
    """The classes, and the class of each showdown."""
    if classes is not None:
        found = _named(BY_STRENGTH if classes == "strength" else classes)
        return found, members_of(found, shown)
    own: dict[str, frozenset[Hand]] = {}
    by_text: dict[str, str] = {}
    for where, text, _ in shown:
        if text not in by_text:
            by_text[text] = _own_class(text, where, own)
    return {**own}, [Member(by_text[hand.text]) for hand in shown]


def members_of(classes: Classes, shown: Sequence[ShownHand]) -> list[Member]:
    known: dict[tuple[str, str], Member] = {}
    needs_board, members = uses_strength(classes), []
    for hand in shown:
        if (key := (hand.text, hand.board * needs_board)) not in known:
            known[key] = _class_of(hand, classes)
        members.append(known[key])
    return members


def uses_strength(classes: Classes) -> bool:
    return any(isinstance(rule, Fraction) for rule in classes.values())


def shares_by_class(
    classes: Classes, seen: Counter[Member], board: str | None
) -> dict[str, dict[Hand, Fraction]]:
    """Each hand's share of its class's chance. Classes by strength may be empty on a board.

    A player bets some parts of a class far more than others, so each band of strength gets a share
    in proportion to the times it was `seen`, plus one. Within a band the hands are alike.
    """
    strengths = strengths_on(_board(board, "the board")) if uses_strength(classes) else {}
    taken, found = set[Hand](), {}
    for name, rule in classes.items():
        if isinstance(rule, Fraction):
            hands = {hand for hand, strength in strengths.items() if strength < rule}
        else:
            hands = {hand for hand in rule if not strengths or hand in strengths}
        bands = {hand: _band(strengths.get(hand)) for hand in sorted(hands - taken, reverse=True)}
        sizes = Counter(bands.values())
        times = {band: seen[Member(name, band)] + 1 for band in sizes}
        shares = {band: Fraction(times[band], sum(times.values()) * sizes[band]) for band in sizes}
        found[name] = {hand: shares[band] for hand, band in bands.items()}
        taken |= hands
    return found


def _band(strength: Fraction | None) -> int | None:
    if strength is None:
        return None
    return min(BANDS * strength.numerator // strength.denominator, BANDS - 1)


def _named(classes: Mapping[str, str] | str) -> Classes:
    """A hand belongs to the first class that names it, so the last may be `random`."""
    if not isinstance(classes, Mapping) or not classes:
        raise InputError(
            'classes must be "strength", or map names to ranges, as in {"strong": "QQ+, AK"}'
        )
    found: Classes = {}
    taken, highest = frozenset[Hand](), Fraction(0)
    for name, written in classes.items():
        what = f"the class {quoted(str(name))}"
        is_full = len(taken) == comb(len(DECK), 2)
        if (below := _strength_limit(written, what)) is None:
            found[str(name)] = own = _hands(written, what) - taken
            is_empty, taken = not own, taken | own
        else:
            found[str(name)] = below
            is_empty, highest = below <= highest, below
        if is_empty or is_full:
            raise InputError(f"{what} is empty, as earlier classes hold its hands; put it first")
    return found


def _strength_limit(written: object, what: str) -> Fraction | None:
    if not (found := isinstance(written, str) and _STRENGTH.fullmatch(written)):
        return None
    if not found[1] or not 0 < (limit := to_chance(found[2].strip(), what)) <= 1:
        raise InputError(f"{what}: write it like strength < 0.5, with a share above 0 and up to 1")
    return limit


def _class_of(hand: ShownHand, classes: Classes) -> Member:
    for name in classes:
        if name.casefold() == hand.text.casefold():
            return Member(name)
    hands = _shown(hand.text, hand.where)
    strength = _strength(hand, hands) if uses_strength(classes) else None
    for name, rule in classes.items():
        if hands <= rule if isinstance(rule, frozenset) else (strength or 0) < rule:
            return Member(name, _band(strength))
    raise InputError(
        f"{hand.where}: {quoted(hand.text)} lies in no single class; give the two cards, or add a "
        "class for it (a last class of random takes every other hand)"
    )


def _strength(shown: ShownHand, hands: frozenset[Hand]) -> Fraction:
    if len(hands) > 1:
        raise InputError(
            f"{shown.where}: {quoted(shown.text)} has no single strength; give the two cards"
        )
    (hand,), board = hands, _board(shown.board, f"{shown.where}, its board")
    for card in set(hand) & set(board):
        raise InputError(f"{shown.where}: the card {card_names([card])} is also on the board")
    return strength_on(board, hand)


def _board(text: str | None, what: str) -> tuple[int, ...]:
    cards = () if text is None else parse_cards(text, what)
    if not 3 <= len(cards) <= 5:
        raise InputError(
            f"{what} has {len(cards)} cards, and classes by strength need a board of 3, 4 or 5, "
            "as in Qh7h2c"
        )
    return cards


def _own_class(text: str, where: str, classes: dict[str, frozenset[Hand]]) -> str:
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
