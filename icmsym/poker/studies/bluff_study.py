"""What a study of bluffs found, as tables, JSON, CSV, LaTeX and a plot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.exact import decimal_text
from icmsym.render.blocks import Block, Paragraph, Table
from icmsym.render.csv_text import csv_text, inert
from icmsym.render.error_plot import Bar, ErrorPlot
from icmsym.render.number_text import amount_text

from .replay import RiverBet
from .study import Study, figure_text

CSV_COLUMNS = (
    *("source", "session", "hand_number", "player", "cards", "board", "opponent_cards", "pot"),
    *("bet", "size", "checked_to", "bet_turn", "bet_flop", "raised_pre", "response", "showdown"),
    *("strength", "bluff"),
)
CSV_PLACES = 6
CURVE_STEPS = 40


def bluffs_in_equilibrium(size: float) -> float:
    """b/(P + 2b), for a bet of so many pots: the share that leaves a caller indifferent."""
    return size / (1 + 2 * size)


class BluffCount(NamedTuple):
    """The bets of more than `above` pots, and of at most `up_to` unless that is None.

    Attributes:
        bets, bluffs: Those whose cards are known, and the bluffs among them.
        unknown: Those whose cards were never shown.
        low, high: The 95% interval of the share of bluffs.
        size, model: The means over `bets` of b/P and of b/(P + 2b); None without any.
        continued, model_continued: The share of all the bets that were called or raised, and the
            mean of the game's P/(P + b).
    """

    above: float
    up_to: float | None
    bets: int
    bluffs: int
    unknown: int
    low: float
    high: float
    size: float | None
    model: float | None
    continued: float | None
    model_continued: float | None


@dataclass(frozen=True, repr=False)
class BluffStudy(Study):
    """The bluffs among river bets, beside the river game's. Every share is an estimate.

    Attributes:
        hands: The hands of Texas hold'em that were replayed.
        threshold: The strength below which a bet counts as a bluff.
        sizes, total: The counts for each size of bet, and for all.
        showdowns: The count among the bets that went to a showdown.
        thresholds: For several thresholds, the counts for each size and then for all.
        notes: What was left out, and what calls for care.
    """

    hands: int
    threshold: float
    total: BluffCount
    sizes: tuple[BluffCount, ...]
    showdowns: BluffCount
    thresholds: Mapping[float, tuple[BluffCount, ...]]
    notes: tuple[str, ...]
    _bets: tuple[RiverBet, ...] = field(compare=False)
    _threshold: Fraction = field(compare=False)

    _title = "Bluffs against the size of the bet"

    @property
    def bets(self) -> int:
        """The bets whose cards are known."""
        return self.total.bets

    @property
    def bluffs(self) -> int:
        """The bluffs among `bets`."""
        return self.total.bluffs

    @property
    def unknown(self) -> int:
        """The bets whose cards were never shown."""
        return self.total.unknown

    @property
    def model(self) -> float | None:
        """The mean of b/(P + 2b) over `bets`."""
        return self.total.model

    def csv(self) -> str:
        """One row for each of `bets`, as `fit_tells` reads them."""
        rows = (
            [
                *map(inert, (bet.source, bet.session, bet.hand_number, bet.player)),
                *(bet.cards, bet.board, bet.opponent_cards),
                *map(_plain_amount, (bet.pot, bet.bet)),
                decimal_text(bet.size, CSV_PLACES),
                *map(int, (bet.checked_to, bet.bet_turn, bet.bet_flop, bet.raised_pre)),
                *(bet.response, int(bet.showdown)),
                *(decimal_text(bet.strength, CSV_PLACES), int(bet.strength < self._threshold)),
            ]
            for bet in self._bets
            if bet.strength is not None
        )
        return csv_text(CSV_COLUMNS, rows)

    def _findings(self) -> list[Block]:
        opening = Paragraph(
            f"Hands: {self.hands:,}. First bets on the river against one opponent, with known "
            f"cards: {self.bets:,}. A bluff beats less than {self.threshold:g} of the unseen hands."
        )
        if not self.bets:
            return [opening]
        counts = [*self.sizes, self.total]
        return [
            opening,
            Table(
                ["Bet, in pots", "Bets", "Bluffs", "Share", "95% interval", "b/(P + 2b)"],
                [
                    [
                        *(_label(count), f"{count.bets:,}", f"{count.bluffs:,}", _share(count)),
                        *(f"{count.low:.3f} to {count.high:.3f}", figure_text(count.model, 3)),
                    ]
                    for count in counts
                    if count.bets
                ],
                "The estimated share of bluffs, beside that of the river game:",
            ),
            Table(
                ["Threshold", *map(_label, counts)],
                [[f"{below:g}", *map(_share, row)] for below, row in self.thresholds.items()],
                "The share under other thresholds:",
            ),
            Table(
                ["", *map(_label, counts)],
                [
                    ["Seen", *(figure_text(count.continued, 3) for count in counts)],
                    ["P/(P + b)", *(figure_text(count.model_continued, 3) for count in counts)],
                ],
                "How often the opponent called or raised:",
            ),
            Paragraph(
                f"Showdowns alone would give a share of {_share(self.showdowns)} "
                f"({self.showdowns.bluffs:,} of {self.showdowns.bets:,})."
                if self.showdowns.bets
                else "None of these bets went to a showdown."
            ),
        ]

    def _error_plot(self) -> ErrorPlot:
        bars = [
            Bar(count.size, count.bluffs / count.bets, count.low, count.high)
            for count in self.sizes
            if count.size is not None
        ]
        reach = max([2.0, *(1.1 * bar.x for bar in bars)])
        sizes = [reach * (step / CURVE_STEPS) ** 2 for step in range(CURVE_STEPS + 1)]
        return ErrorPlot(
            x_label="Bet, in pots",
            y_label="Share of bluffs among bets",
            series={"Counted, with its 95% interval": bars},
            curve_label="The river game: b/(P + 2b)",
            curve=[(size, bluffs_in_equilibrium(size)) for size in sizes],
        )

    def _json(self) -> dict[str, object]:
        return _count_json(self.total) | {
            "hands": self.hands,
            "threshold": self.threshold,
            "sizes": [*map(_size_json, self.sizes)],
            "showdowns": _count_json(self.showdowns),
            "thresholds": [
                {"threshold": below, **_count_json(total), "sizes": [*map(_size_json, sizes)]}
                for below, (*sizes, total) in self.thresholds.items()
            ],
            "notes": self.notes,
        }


def _plain_amount(amount: Fraction) -> str:
    """Three decimals would look like thousands to the reader of tells."""
    text = amount_text(amount)
    return text + "0" * (len(text.partition(".")[2]) == 3)


def _label(count: BluffCount) -> str:
    if count.up_to is None:
        return f"over {count.above:g}" if count.above else "All"
    return f"{count.above:g} to {count.up_to:g}" if count.above else f"up to {count.up_to:g}"


def _share(count: BluffCount) -> str:
    return figure_text(count.bluffs / count.bets if count.bets else None, 3)


def _count_json(count: BluffCount) -> dict[str, object]:
    return {key: value for key, value in count._asdict().items() if key not in ("above", "up_to")}


def _size_json(count: BluffCount) -> dict[str, object]:
    return {"from": count.above, "to": count.up_to, **_count_json(count)}
