"""A hold'em hand against ranges, over every deal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb, prod

from icmsym.base.amounts import SymbolicAmount
from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import fraction_text
from icmsym.base.progress import OnProgress
from icmsym.poker.games.values import ExactValue, call_gain, price_of_call
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.number_text import brief, cell_text
from icmsym.render.result import Shown

from .cards import card_names, parse_cards
from .ranges import Range, RangeLike, parse_range

MAX_RANGES = 8
MAX_DEALS = 2 * 10**9
MAX_ROUNDS = 10**6
MAX_WEIGHTS = 200_000


@dataclass(frozen=True, repr=False)
class Showdown(Shown):
    """A hand against ranges, counted over every deal.

    Attributes:
        deals, wins, ties: All deals, and those the hand wins alone or ties, whatever their weights.
        equities: Each player's expected share of the pot: the hand's, then the ranges'.
        hands: The hands that an opponent can hold.
        p, y: Against one range, the equity against each of `hands`, and the chance of each.
        call_value, break_even: With a pot, what a call gains, and the equity at which that is 0.
    """

    deals: int
    wins: int
    ties: int
    equities: tuple[Fraction, ...]
    hands: tuple[str, ...]
    p: tuple[Fraction, ...] | None
    y: tuple[Fraction, ...] | None
    call_value: ExactValue | None
    break_even: ExactValue | None
    _names: tuple[str, ...] = field(compare=False)
    _board: str = field(compare=False)
    _is_weighted: bool = field(compare=False)
    _final_pot: ExactValue | None = field(compare=False)

    @property
    def y_dot_p(self) -> Fraction | None:
        """Against one range, the product of `y` and `p`, which equals the hand's equity."""
        if self.p is None or self.y is None:
            return None
        return sum((y * p for y, p in zip(self.y, self.p, strict=True)), Fraction(0))

    def _blocks(self) -> list[Block]:
        rows: list[list[Inline]] = [
            [name, cell_text(share, 2, percent=True), _exactly(share)]
            for name, share in zip(self._names, self.equities, strict=True)
        ]
        losses = self.deals - self.wins - self.ties
        counts = f"wins {self.wins:,}, ties {self.ties:,} and loses {losses:,} of {self.deals:,}"
        weights = " Only the equities take the weights into account." if self._is_weighted else ""
        blocks: list[Block] = [
            Paragraph(f"On {self._board}, {self._names[0]} {counts} deals.{weights}"),
            Table(["Player", "Equity", "Exactly"], rows),
        ]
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
        keys = ["deals", "equities", "wins", "ties", *of_the_call]
        return {key: getattr(self, key) for key in keys}


def showdown(
    hand: str,
    *ranges: RangeLike,
    board: str,
    pot: SymbolicAmount | None = None,
    bet: SymbolicAmount | None = None,
    pot_includes_bet: bool = False,
    progress: OnProgress = lambda *_: None,
) -> Showdown:
    """The exact equities of a hand and of one range for each opponent. Ties split the pot.

    Args:
        hand: Two cards, such as `"AhKh"`.
        ranges: One for each opponent, such as `"QQ+, A2s-A5s, AKo:0.5"` or `"random"`.
        board: Three, four or five cards.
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
    """
    from .deals import Strengths, tally  # NumPy is slow to import

    held, shared = _known_cards(hand, board)
    live = _live_ranges(ranges, {*held, *shared})
    _check_size(live, len(shared))
    if (pot is None) != (bet is None) or (pot_includes_bet and pot is None):
        raise InputError("the value of a call needs both the pot and the bet")
    final_pot, cost = (
        (None, None)
        if pot is None or bet is None
        else price_of_call(pot, bet, pot_includes_bet, len(live))
    )

    strengths = Strengths(held, shared)
    deals, weights = tally(strengths, live, lambda done, total: progress("Dealing", done, total))
    if not deals:
        raise InputError("no deal is possible: the ranges need the same cards; widen one of them")
    equities = tuple(
        sum(w / winners.bit_count() for winners, w in weights.items() if winners >> seat & 1)
        / sum(weights.values(), Fraction(0))
        for seat in range(len(live) + 1)
    )
    total, is_heads_up = sum(live[0].values(), Fraction(0)), len(live) == 1
    return Showdown(
        deals=sum(deals.values()),
        wins=deals.get(1, 0),
        ties=sum(count for winners, count in deals.items() if winners & 1 and winners > 1),
        equities=equities,
        hands=tuple(map(card_names, strengths.hands)),
        p=tuple(strengths.heads_up()) if is_heads_up else None,
        y=tuple(live[0].get(h, 0) / total for h in strengths.hands) if is_heads_up else None,
        call_value=None
        if final_pot is None or cost is None
        else call_gain(equities[0], final_pot, cost),
        break_even=None if final_pot is None or cost is None else cost / final_pot,
        _names=(card_names(held), *(_label(r, i) for i, r in enumerate(ranges, 1))),
        _board=card_names(shared),
        _is_weighted=any(len(set(r.values())) > 1 for r in live),
        _final_pot=final_pot,
    )


def _known_cards(hand: str, board: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    held, shared = parse_cards(hand, "the hand"), parse_cards(board, "the board")
    if len(held) != 2:
        raise InputError(f"the hand needs 2 cards, as in AhKd, and has {len(held)}")
    if len(shared) not in (3, 4, 5):
        raise InputError(f"the board needs 3, 4 or 5 cards, as in Qh7h2c, and has {len(shared)}")
    for card in set(held) & set(shared):
        raise InputError(f"the card {card_names([card])} is repeated: in the hand and on the board")
    return held, shared


def _live_ranges(ranges: Sequence[RangeLike], seen: set[int]) -> list[Range]:
    if not ranges:
        raise InputError('there is no opponent; give a range such as "QQ+, AKs" or "random"')
    if len(ranges) > MAX_RANGES:
        raise LimitError(
            f"there are {len(ranges)} ranges, one for each opponent; the limit is {MAX_RANGES}. "
            "Put a range that holds spaces in quotes"
        )
    live = []
    for seat, written in enumerate(ranges, 1):
        what = f"range {seat}" if len(ranges) > 1 else "the range"
        weights = parse_range(written, what)
        live.append({hand: weight for hand, weight in weights.items() if seen.isdisjoint(hand)})
        if not live[-1]:
            taken = card_names(sorted(seen & {card for hand in weights for card in hand}))
            raise InputError(
                f"{what} is empty after card removal: each of its hands repeats a card of the "
                f"hand or the board ({taken})"
            )
    return live


def _check_size(ranges: Sequence[Range], on_board: int) -> None:
    sizes = sorted(map(len, ranges))
    runouts = comb(50 - on_board - 2 * len(ranges), 5 - on_board)
    for count, limit, what in (
        (prod(sizes) * runouts, MAX_DEALS, "deals"),
        (prod(sizes[:-1]), MAX_ROUNDS, "ways to deal all ranges but the widest"),
        (prod(len(set(r.values())) for r in ranges), MAX_WEIGHTS, "combinations of weights"),
    ):
        if count > limit:
            raise LimitError(
                f"there are up to {count:,} {what}, and the limit is {limit:,}; "
                "narrow the ranges, or use fewer"
            )


def _label(written: RangeLike, seat: int) -> str:
    is_short = isinstance(written, str) and len(written) <= 40
    return " ".join(str(written).split()) if is_short else f"range {seat}"


def _exactly(share: Fraction) -> str:
    text = fraction_text(share)
    return text if len(text) <= 40 else f"a fraction of {len(text) - 1:,} digits"
