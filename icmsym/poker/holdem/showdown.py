"""Hold'em hands and ranges against each other, over every deal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from icmsym.base.amounts import SymbolicAmount
from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import fraction_text
from icmsym.base.progress import OnProgress
from icmsym.poker.games.values import ExactValue, call_gain, price_of_call
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.number_text import brief, cell_text
from icmsym.render.result import Shown

from .cards import RANKS, SUITS, Hand, card_names, parse_cards, plain_notation, unseen
from .ranges import RangeLike, is_shorthand, parse_range, spelled_out
from .starting_hands import Range, hands_text

MAX_RANGES = 8


class _KnownCards(NamedTuple):
    """`hero` is empty if the first player has a range."""

    hero: tuple[int, ...]
    board: tuple[int, ...]
    dead: tuple[int, ...]

    def other_hands(self) -> list[Hand]:
        return list(combinations(unseen(*self), 2))


@dataclass(frozen=True, repr=False)
class Showdown(Shown):
    """A hand or a range against ranges, counted over every deal.

    Attributes:
        deals, wins, ties: All deals, and those the hand wins alone or ties, whatever their weights.
        equities: Each player's expected share of the pot: the hand's, then the ranges'.
        hands: The hands that an opponent can hold.
        p, y: For a hand against one range, the equity against each of `hands`, and their chances.
        call_value, break_even: With a pot, what a call gains, and the equity at which that is 0.
    """

    deals: int
    wins: int
    ties: int
    equities: tuple[Fraction, ...]
    hands: tuple[str, ...]
    y: tuple[Fraction, ...] | None
    call_value: ExactValue | None
    break_even: ExactValue | None
    _names: tuple[str, ...] = field(compare=False)
    _written: tuple[RangeLike, ...] = field(compare=False)
    _cards: _KnownCards
    _is_weighted: bool = field(compare=False)
    _final_pot: ExactValue | None = field(compare=False)

    @cached_property
    def p(self) -> tuple[Fraction, ...] | None:
        """For a hand against one range, its equity against each of `hands`."""
        from .deals import Strengths
        from .preflop import shares_against

        hero, board, dead = self._cards
        if self.y is None:
            return None
        if board:
            return tuple(Strengths(hero, board, dead).heads_up())
        return tuple(shares_against((max(hero), min(hero)), self._cards.other_hands(), dead))

    @property
    def y_dot_p(self) -> Fraction | None:
        """Against one range, the product of `y` and `p`, which equals the hand's equity."""
        if self.p is None or self.y is None:
            return None
        return sum((y * p for y, p in zip(self.y, self.p, strict=True)), Fraction(0))

    @property
    def ranges(self) -> tuple[str, ...]:
        """Each player's hands before card removal, with `30%` and `Kx+` written out."""
        return tuple(hands_text(parse_range(written)) for written in self._written)

    def _blocks(self) -> list[Block]:
        rows: list[list[Inline]] = [
            [name, cell_text(share, 2, percent=True), _exactly(share)]
            for name, share in zip(self._names, self.equities, strict=True)
        ]
        losses = self.deals - self.wins - self.ties
        counts = f"wins {self.wins:,}, ties {self.ties:,} and loses {losses:,} of {self.deals:,}"
        weights = " Only the equities take the weights into account." if self._is_weighted else ""
        _, board, dead = map(card_names, self._cards)
        when = (f"On {board}" if board else "Before the flop") + (dead and f", with {dead} dead")
        blocks: list[Block] = [
            Paragraph("{}, {} {} deals.{}", when, self._names[0], counts, weights),
            Table(["Player", "Equity", "Exactly"], rows),
        ]
        players = zip(self._names, self._written, strict=True)
        blocks += [spelled_out(name, written) for name, written in players if is_shorthand(written)]
        if self._final_pot is not None:
            figures = self._final_pot, self.call_value, self.break_even
            blocks.append(
                Paragraph(
                    "The pot after the call is {}. Compared with folding, a call is worth {}. "
                    "It breaks even at an equity of {}.",
                    *(brief(x) if isinstance(x, Fraction) else str(x) for x in figures),
                )
            )
        return blocks

    def _json(self) -> dict[str, object]:
        of_the_call = [] if self._final_pot is None else ["call_value", "break_even"]
        keys = ["deals", "equities", "wins", "ties", "ranges", *of_the_call]
        return {key: getattr(self, key) for key in keys}


def showdown(
    hand: RangeLike,
    *ranges: RangeLike,
    board: str = "",
    dead: str = "",
    pot: SymbolicAmount | None = None,
    bet: SymbolicAmount | None = None,
    pot_includes_bet: bool = False,
    progress: OnProgress = lambda *_: None,
) -> Showdown:
    """The exact equities of a hand and of one range for each opponent. Ties split the pot.

    Args:
        hand: Two cards, such as `"AhKh"`, or a range.
        ranges: One for each opponent, such as `"QQ+, A2s-A5s, AKo:0.5"` or `"random"`.
        board: Three, four or five cards, or none before the flop.
        dead: Cards that are out of the deck, such as those seen folded.
        pot: What is in the pot. With `bet`, it adds the value of calling.
        bet: What the call costs. Every opponent has put in as much.
        pot_includes_bet: Whether `pot` counts the opponents' bets already.
        progress: Called with a label, the work done, and its total.

    Returns:
        The equities, the counts of deals, and the value of the call.

    Raises:
        InputError: A card or a range cannot be read, a card is repeated, no deal is possible, or
            only one of `pot` and `bet` is given.
        LimitError: There are more than 8 ranges, or too many deals to count.

    >>> showdown("QsJs", "JJ", board="KhJd8c").equities[0]
    Fraction(73, 1980)
    >>> showdown("AcAs", "KhKd").wins
    1388072
    """
    from . import deals as from_the_flop  # NumPy is slow to import
    from . import preflop

    cards = _known_cards(hand, board, dead)
    players = _live_ranges(hand, ranges, cards)
    if (pot is None) != (bet is None) or (pot_includes_bet and pot is None):
        raise InputError("the value of a call needs both the pot and the bet")
    final_pot, cost = (
        (None, None)
        if pot is None or bet is None
        else price_of_call(pot, bet, pot_includes_bet, len(ranges))
    )

    deals, weights = (
        from_the_flop.tally(players, cards.board, cards.dead, progress)
        if cards.board
        else preflop.tally(players, cards.dead, progress)
    )
    if not any(deals.values()):
        raise InputError("no deal is possible: the ranges need the same cards; widen one of them")
    equities = tuple(
        sum(w / winners.bit_count() for winners, w in weights.items() if winners >> seat & 1)
        / sum(weights.values(), Fraction(0))
        for seat in range(len(players))
    )
    hands = cards.other_hands()
    opponents = [[hands_of.get(h, Fraction(0)) for h in hands] for hands_of in players[1:]]
    total, is_heads_up = sum(opponents[0], Fraction(0)), cards.hero and len(ranges) == 1
    return Showdown(
        deals=sum(deals.values()),
        wins=deals.get(1, 0),
        ties=sum(count for winners, count in deals.items() if winners & 1 and winners > 1),
        equities=equities,
        hands=tuple(map(card_names, hands)),
        y=tuple(weight / total for weight in opponents[0]) if is_heads_up else None,
        call_value=None
        if final_pot is None or cost is None
        else call_gain(equities[0], final_pot, cost),
        break_even=None if final_pot is None or cost is None else cost / final_pot,
        _names=(
            card_names(cards.hero) or _label(hand, "the first range"),
            *(_label(written, f"range {seat}") for seat, written in enumerate(ranges, 1)),
        ),
        _written=(card_names(cards.hero) or hand, *ranges),
        _cards=cards,
        _is_weighted=any(len(set(r) - {0}) > 1 for r in [players[0].values(), *opponents]),
        _final_pot=final_pot,
    )


def _known_cards(hand: RangeLike, board: str, dead: str) -> _KnownCards:
    cards = _KnownCards(
        hole_cards(hand), parse_cards(board, "the board"), parse_cards(dead, "the dead cards")
    )
    if len(cards.board) not in (0, 3, 4, 5):
        raise InputError(
            f"the board needs 3, 4 or 5 cards, as in Qh7h2c, and has {len(cards.board)}"
        )
    places = zip(cards, ("in the hand", "on the board", "among the dead cards"), strict=True)
    for (some, here), (others, there) in combinations(places, 2):
        for card in set(some) & set(others):
            raise InputError(f"the card {card_names([card])} is repeated: {here} and {there}")
    return cards


def hole_cards(hand: RangeLike) -> tuple[int, ...]:
    """Two cards, or none if the text is a range such as `QQ+` or `AhKh, AsKs`."""
    if not isinstance(hand, str):
        return ()
    card, plain = f"[{RANKS}][{SUITS}]", plain_notation(hand).strip()
    is_two_cards = re.fullmatch(card * 2, re.sub(r"[\s,\[\]]", "", plain))
    if not is_two_cards and not re.fullmatch(rf"{card}\w*|({card}[\s,]*)+", plain):
        return ()
    if not is_two_cards and re.fullmatch(rf"({card}{card}[\s,]+)+{card}{card},?", plain):
        return ()
    if len(held := parse_cards(hand, "the hand")) != 2:
        raise InputError(f"the hand needs 2 cards, as in AhKd, and has {len(held)}")
    return held


def _live_ranges(hand: RangeLike, ranges: Sequence[RangeLike], cards: _KnownCards) -> list[Range]:
    """Each player's hands, but for those that hold a card of the board or a dead one."""
    if not ranges:
        raise InputError('there is no opponent; give a range such as "QQ+, AKs" or "random"')
    if len(ranges) > MAX_RANGES:
        raise LimitError(
            f"there are {len(ranges)} ranges, one for each opponent; the limit is {MAX_RANGES}. "
            "Put a range that holds spaces in quotes"
        )
    if len(cards.dead) > (spare := 52 - 5 - 2 * (len(ranges) + 1)):
        raise InputError(f"{len(cards.dead)} dead cards leave too few for a deal; {spare} is most")
    names = [f"range {i}" for i in range(1, len(ranges) + 1)] if ranges[1:] else ["the range"]
    out, live = {*cards.board, *cards.dead}, list[Range]()
    for what, written in zip(
        ["the hand", *names], [card_names(cards.hero) or hand, *ranges], strict=True
    ):
        weights = parse_range(written, what)
        seen = out.union(cards.hero if live else ())
        if not any(map(seen.isdisjoint, weights)):
            taken = card_names(sorted(seen & {card for pair in weights for card in pair}))
            raise InputError(
                f"{what} is empty after card removal: each of its hands repeats a card of the "
                f"hand, the board or the dead cards ({taken})"
            )
        live.append({pair: weight for pair, weight in weights.items() if out.isdisjoint(pair)})
    _check_known_hands(live[1:], names)
    return live


def _check_known_hands(ranges: Sequence[Range], names: Sequence[str]) -> None:
    known = [(name, set(min(r))) for name, r in zip(names, ranges, strict=True) if len(r) == 1]
    for (name, some), (other, others) in combinations(known, 2):
        for card in some & others:
            raise InputError(
                f"no deal is possible: the card {card_names([card])} is repeated, in {name} and "
                f"in {other}"
            )


def _label(written: RangeLike, otherwise: str) -> str:
    is_short = isinstance(written, str) and len(written) <= 40
    return " ".join(str(written).split()) if is_short else otherwise


def _exactly(share: Fraction) -> str:
    text = fraction_text(share)
    return text if len(text) <= 40 else f"a fraction of {len(text) - 1:,} digits"
