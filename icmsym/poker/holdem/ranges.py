"""Ranges of hole cards in the usual notation: `QQ+, A2s-A5s, AKo:0.5, random`."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import TypeAlias

from icmsym.base.amounts import Amount, to_chance
from icmsym.base.errors import InputError, LimitError, quoted

from .cards import RANKS, SUITS, Hand, parse_cards, plain_notation, unseen

MAX_TOKENS = 5_000
Range: TypeAlias = dict[Hand, Fraction]
RangeLike: TypeAlias = str | Mapping[str, Amount]
"""Hands in the usual notation, `"QQ+, AKo:0.5"`, or a mapping from such tokens to weights."""

_CLASS = rf"([{RANKS}])([{RANKS}])([so]?)"
_EXAMPLES = "write hands such as AhKd, AKs, AKo, QQ+, A2s-A5s, AKo:0.5 or random"


def parse_range(hands: RangeLike, what: str = "the range") -> Range:
    """Each hand's weight. A hand that is named twice has its last weight, and 0 removes it."""
    if not isinstance(hands, str | Mapping):
        raise InputError(f"{what} must be text or a mapping from hands to weights; {_EXAMPLES}")
    entries = list(_entries(hands, what) if isinstance(hands, str) else hands.items())
    if len(entries) > MAX_TOKENS:
        raise LimitError(f"{what} has {len(entries):,} tokens; the limit is {MAX_TOKENS:,}")
    weights: Range = {}
    for token, written in entries:
        named = _hands(str(token), what)
        weight = to_chance(written, f"{what}, the weight of {token}")
        if not 0 <= weight <= 1:
            raise InputError(f"{what}: the weight of {token} must be from 0 to 1, like 0.5 or 50%")
        weights.update(dict.fromkeys(named, weight))
    if not any(weights.values()):
        raise InputError(f"{what} is empty: it gives no hand a weight above 0; {_EXAMPLES}")
    return {hand: weight for hand, weight in weights.items() if weight}


def _entries(text: str, what: str) -> Iterator[tuple[str, Amount]]:
    joined = re.sub(r" ?([:\-]) ?", r"\1", " ".join(text.replace("\N{EN DASH}", "-").split()))
    # Split at the comma, AKo:0,25 would drop AKo and add the hand 52.
    if unclear := re.search(r":0,(\d+)(?![^ ,;])", joined):
        raise InputError(
            f"{what}: {quoted(unclear[0])} can be read in two ways; write a weight with a dot, "
            "as in 0.25, or put a space after the comma if a new hand follows"
        )
    for entry in re.findall(r"[^ ,;]+", joined):
        token, colon, weight = entry.partition(":")
        yield token, weight if colon else 1


def _hands(token: str, what: str) -> list[Hand]:
    if token.lower() in ("random", "any"):
        return list(combinations(unseen(), 2))
    plain = plain_notation(token)
    if re.fullmatch(rf"([{RANKS}][{SUITS}]){{2}}", plain):
        cards = parse_cards(plain, what)
        return [(max(cards), min(cards))]
    found = re.fullmatch(rf"{_CLASS}(?:(\+)|-{_CLASS})?", plain)
    if not found:
        raise InputError(f"{what}: {quoted(token)} is not a range token; {_EXAMPLES}")
    (high, low), kind = _ranks(found[1], found[2]), found[3]
    if high == low and kind:
        raise InputError(f"{what}: {quoted(token)} marks a pair as suited or offsuit; leave it out")
    if found[4]:
        end = (len(RANKS) - 1,) * 2 if high == low else (high, high - 1)
    else:
        end = _ranks(found[5], found[6]) if found[5] else (high, low)
    same_top = high == end[0] and (high == low) == (end[0] == end[1])
    if (found[5] and found[7] != kind) or not (same_top or high - low == end[0] - end[1]):
        raise InputError(
            f"{what}: the ends of {quoted(token)} do not match; they need the same suffix, and "
            "the same top card (A2s-A5s) or the same gap (22-55, 54s-T9s)"
        )
    lows = range(min(low, end[1]), max(low, end[1]) + 1)
    return [hand for n in lows for hand in _of_ranks(high if same_top else n + high - low, n, kind)]


def _ranks(first: str, second: str) -> tuple[int, int]:
    ranks = RANKS.index(first), RANKS.index(second)
    return max(ranks), min(ranks)


def _of_ranks(high: int, low: int, kind: str) -> list[Hand]:
    pairs = ((4 * high + s, 4 * low + t) for s in range(4) for t in range(4))
    return [(a, b) for a, b in pairs if a > b and kind in ("", "s" if a % 4 == b % 4 else "o")]


def class_name(hand: Hand) -> str:
    """Which of the 169 starting hands it is, such as `AKs`."""
    high, low = (RANKS[card // 4] for card in hand)
    return high + low + ("" if high == low else "s" if hand[0] % 4 == hand[1] % 4 else "o")
