"""Cards as phevaluator numbers them: four times the rank, plus the suit."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeAlias

from icmsym.base.errors import InputError, quoted

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK = range(len(RANKS) * len(SUITS))
# Two hole cards, the higher first.
Hand: TypeAlias = tuple[int, int]

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\N{VARIATION SELECTOR-16}")


def plain_notation(text: str) -> str:
    """Ranks in capitals and suits in lower case, also from `10h` and from suit symbols."""
    text = text.translate(_SYMBOLS).replace("10", "T").lower()
    return text.translate(str.maketrans(RANKS.lower(), RANKS))


def parse_cards(text: str, what: str) -> tuple[int, ...]:
    """`Qh7h2c`; spaces, commas and brackets between the cards do not matter."""
    if not isinstance(text, str):
        raise InputError(f'{what} must be text, such as "AhKd"')
    cards: list[int] = []
    for name in re.findall("..?", re.sub(r"[\s,\[\]]", "", plain_notation(text))):
        if name[0] not in RANKS or name[1:] not in tuple(SUITS):
            raise InputError(
                f"{what}: {quoted(name)} in {quoted(text)} is not a card; "
                f"write a rank ({RANKS}) and a suit ({SUITS}), as in Ah"
            )
        card = 4 * RANKS.index(name[0]) + SUITS.index(name[1])
        if card in cards:
            raise InputError(f"{what}: the card {name} is repeated; a deck holds each card once")
        cards.append(card)
    return tuple(cards)


def card_names(cards: Iterable[int]) -> str:
    return "".join(RANKS[card // 4] + SUITS[card % 4] for card in cards)


def unseen(*groups: Iterable[int]) -> list[int]:
    """The rest of the deck, from the ace of spades down."""
    return sorted(set(DECK).difference(*groups), reverse=True)


def strength(*cards: int) -> int:
    """Of the best five among seven cards. The larger wins, and every strength is positive."""
    return 7463 - _evaluator()(*cards)


@cache
def _evaluator() -> Callable[..., int]:
    """phevaluator looks its functions up anew at each use, which costs a third of a call."""
    import phevaluator

    evaluate: Callable[..., int] = phevaluator.evaluate_cards
    return evaluate
