"""Ranges of hole cards in the usual notation: `QQ+, A2s-A5s, AKo:0.5, Kx+, 30%, any two`.

Other programs' weights are read too: `[40]AQs, AJs[/40]`, `40: AQs, AJs` and `AQs@40`.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias

from icmsym.base.amounts import Amount, to_chance
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.render.blocks import Paragraph
from icmsym.render.number_text import cell_text

from .cards import RANKS, SUITS, Hand, parse_cards, plain_notation
from .starting_hands import CLASS_OF, HANDS, SIZES, Range, hands_text

MAX_TOKENS = 5_000
RangeLike: TypeAlias = str | Mapping[str, Amount]
"""Hands in the usual notation, `"QQ+, AKo:0.5"`, or a mapping from such tokens to weights."""

_CLASS = rf"([{RANKS}])([{RANKS}])([so]?)"
_EXAMPLES = "write hands such as AhKd, AKs, AKo, QQ+, A2s-A5s, Kx+, AKo:0.5, 30% or any two"


def parse_range(hands: RangeLike, what: str = "the range", *, may_be_empty: bool = False) -> Range:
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
    if not any(weights.values()) and not may_be_empty:
        raise InputError(f"{what} is empty: it gives no hand a weight above 0; {_EXAMPLES}")
    return {hand: weight for hand, weight in weights.items() if weight}


def _tokens(hands: RangeLike) -> list[str]:
    return [token for token, _ in _entries(hands, "")] if isinstance(hands, str) else [*hands]


def is_shorthand(hands: RangeLike) -> bool:
    """Whether a range that has been read holds `30%` or `Kx`, which programs read differently."""
    return any(re.search("[%xX]", str(token)) for token in _tokens(hands))


def spelled_out(title: str, hands: RangeLike) -> Paragraph:
    """The hands of a range that has been read, and the ranking if it was used."""
    weights = parse_range(hands, may_be_empty=True)
    share = cell_text(sum(weights.values(), Fraction(0)) / len(HANDS), 2, percent=True)
    text = "{} is {} of hands: {}."
    if any("%" in str(token) for token in _tokens(hands)):
        text += " A percentage takes the best hands by their equity against a random hand."
    return Paragraph(text, title, share, hands_text(weights))


def _entries(text: str, what: str) -> Iterator[tuple[str, Amount]]:
    joined = re.sub(r" ?([:@\-]) ?", r"\1", " ".join(text.replace("\N{EN DASH}", "-").split()))
    joined = re.sub(r"(?i)\bany ?(two|2)( cards)?\b", "any", joined.replace(" %", "%"))
    if unclear := re.search(r"(?i)(\d,|[^ ,;]+(?<![,;\]])(?<!top) )[\d.]+%(?!:)", joined):
        raise InputError(
            f"{what}: {quoted(unclear[0])} can be read in two ways; write a weight as AKo:50%, a "
            "percentage with a dot, as in 22.5%, and a comma and a space between two tokens"
        )
    joined = re.sub(r"(?i)\btop ?(?=[\d.]+%)", "", joined)
    # Split at the comma, AKo:0,25 would drop AKo and add the hand 52.
    if unclear := re.search(r":0,(\d+)(?![^ ,;])", joined):
        raise InputError(
            f"{what}: {quoted(unclear[0])} can be read in two ways; write a weight with a dot, "
            "as in 0.25, or put a space after the comma if a new hand follows"
        )
    pieces = re.findall(r"\[[^\[\]]*\]|[\[\]]|[^ ,;\[\]]+", joined)
    has_headings = any(_heading(piece) and not _is_unclear(piece) for piece in pieces)
    # A bracket's weight holds until it closes, and a heading's until the next heading.
    shared: Fraction | None = None
    bracket = ""
    for piece in pieces:
        if piece[0] in "[]":
            shared, bracket = _bracket(piece, shared, bracket, what)
            continue
        if (heading := _heading(piece)) and not bracket:
            if not has_headings:
                raise InputError(
                    f"{what}: {quoted(piece)} can be read in two ways; write {heading[1]}@"
                    f"{heading[2]} or {heading[2]}@{heading[1]}, with the hand before the @"
                )
            shared, piece = _percent(heading[1], piece, what), heading[2]
        token, mark, weight = re.split("([:@]|$)", piece, maxsplit=1)
        if mark and shared is not None:
            raise InputError(f"{what}: {quoted(piece)} has a weight within another; give it one")
        if mark:
            yield token, _percent(weight, piece, what) if mark == "@" else weight
        else:
            yield token, 1 if shared is None else shared
    if bracket:
        raise InputError(f"{what}: {quoted(bracket)} is never closed; end it with [/{bracket[1:]}")


def _heading(piece: str) -> re.Match[str] | None:
    """Power-Equilab's `40:AQs` or `40:22`, but not our `44:0.5`."""
    is_ours = re.fullmatch(r"[^:]*:[0-9./%eE+-]+", piece) and not re.search(
        ":[2-9]{2}([+-]|$)", piece
    )
    return None if is_ours else re.fullmatch(r"([0-9.]+%?):(.+)", piece)


def _is_unclear(piece: str) -> bool:
    """In `75:22`, either side may be the hand."""
    return bool(re.fullmatch("[2-9]{2}:[2-9]{2}", piece))


def _bracket(
    piece: str, shared: Fraction | None, opened: str, what: str
) -> tuple[Fraction | None, str]:
    """The weight after `[40]` or `[/40]`, and the bracket that is open then."""
    if found := re.fullmatch(r"\[ ?(/?)([^\]]+)\]", piece):
        weight = _percent(found[2], piece, what)
        if found[1] and opened and weight == shared:
            return None, ""
        if not found[1] and shared is None:
            return weight, piece
    raise InputError(f"{what}: {quoted(piece)} is out of place; write [40]AQs, AJs[/40]")


def _percent(text: str, piece: str, what: str) -> Fraction:
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{0,30})?)%?", text.strip())
    if not found or Fraction(found[1]) > 100:
        raise InputError(f"{what}: {quoted(piece)} needs a percentage from 0 to 100, like 37.5")
    return Fraction(found[1]) / 100


def _hands(token: str, what: str) -> list[Hand]:
    if token.lower() in ("random", "any", "atc"):
        return HANDS
    if token.endswith("%"):
        return _best(_percent(token, token, what))
    if token.lower() == "none":
        return []
    plain = plain_notation(token)
    if re.fullmatch(rf"([{RANKS}][{SUITS}]){{2}}", plain):
        cards = parse_cards(plain, what)
        return [(max(cards), min(cards))]
    if found := re.fullmatch(rf"([{RANKS[1:]}])x([so]?)(\+?)", plain):
        top = RANKS.index(found[1])
        tops = range(top, len(RANKS)) if found[3] else [top]
        return [h for high in tops for low in range(high) for h in _of_ranks(high, low, found[2])]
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


def _best(share: Fraction) -> list[Hand]:
    """As many of the best classes as come nearest to that share of all hands."""
    from .tables import ranking  # NumPy is slow to import

    sizes = [0, *accumulate(SIZES[number] for number in ranking())]
    nearest = min(sizes, key=lambda size: abs(size - share * len(HANDS)))
    chosen = set(ranking()[: sizes.index(nearest)])
    return [hand for hand in HANDS if CLASS_OF[hand] in chosen]


def _ranks(first: str, second: str) -> tuple[int, int]:
    ranks = RANKS.index(first), RANKS.index(second)
    return max(ranks), min(ranks)


def _of_ranks(high: int, low: int, kind: str) -> list[Hand]:
    pairs = ((4 * high + s, 4 * low + t) for s in range(4) for t in range(4))
    return [(a, b) for a, b in pairs if a > b and kind in ("", "s" if a % 4 == b % 4 else "o")]
