"""One decision as a player knows it: a chart of 13 by 13, and a range."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from icmsym.base.exact import decimal_text, fraction_text, magnitude
from icmsym.poker.holdem.starting_hands import CHART_RANKS, CLASSES, SIZES, range_text
from icmsym.render.blocks import Block, Paragraph, Table
from icmsym.render.latex import Latex
from icmsym.render.number_text import amount_text, cell_text
from icmsym.render.result import Shown

_NOTES = {
    "forced": "is no choice: that player is all in by posting, or has nothing to call.",
    "impossible": "cannot come up: an earlier player has no way to fold.",
}


@dataclass(frozen=True, repr=False)
class JamFoldDecision(Shown):
    """Whether to go all in, for one seat after one sequence of actions.

    Attributes:
        name: Such as `"sb"` or `"bb-after-btn"`.
        kind: `"solved"`; `"fixed"` by the caller; `"forced"` if the player cannot fold; or
            `"impossible"` if it needs a fold by a player who cannot.
        hands: The chance of going all in with each of the 169 classes, such as `"AKs"`.
        gains: What going all in wins over folding with each class, in the unit of the values.
            None if the player has no choice, or never has this decision with that class.
        reached: The chance that the decision comes up in a hand.
    """

    name: str
    kind: Literal["solved", "fixed", "forced", "impossible"]
    hands: Mapping[str, Fraction]
    gains: Mapping[str, Fraction | None]
    reached: Fraction

    @property
    def share(self) -> Fraction:
        """The chance of going all in, over all 1,326 hands."""
        hands = (self.hands[name] * size for name, size in zip(CLASSES, SIZES, strict=True))
        return sum(hands, Fraction(0)) / sum(SIZES)

    @property
    def range(self) -> str:
        """The hands with their exact weights, for `showdown` or `fix`; `"none"` if all fold."""
        return range_text([self.hands[name] for name in CLASSES], amount_text)

    @property
    def _has_chart(self) -> bool:
        return self.kind not in _NOTES

    @property
    def _title(self) -> str:
        name = f"{self.name} (fixed)" if self.kind == "fixed" else self.name
        never = "" if self.reached else " (never comes up)"
        return f"{name}: all in with {cell_text(self.share, 2, percent=True)} of hands{never}"

    def _cell(self, name: str) -> str:
        chance = self.hands[name]
        if chance.denominator == 1:
            return name if chance else "."
        return f"{min(max(round(100 * chance), 1), 99)}%"

    def _blocks(self, gains: bool = True) -> list[Block]:
        if not self._has_chart:
            return [Paragraph("{} {}", self.name, _NOTES[self.kind])]
        hands = range_text([self.hands[name] for name in CLASSES], _four_places)
        blocks: list[Block] = [chart(self._title, self._cell), Paragraph("Range: {}", hands)]
        if gains and self.reached:
            title = f"{self.name}: what going all in gains over folding"
            blocks.append(gains_chart(title, self.gains))
        return blocks

    def _json(self) -> dict[str, object]:
        keys = "share", "hands", "range", "gains", "kind", "reached"
        return {key: getattr(self, key) for key in keys}


class ChartLatex(Latex):
    """A chart is a grid of equal cells, on the same page as its title."""

    def titled(self, title: str, table: str) -> str:
        begin = r"\medskip\noindent\begin{minipage}{\linewidth}"
        return "\n".join([begin, title + r"\par\medskip", table, r"\end{minipage}"])

    def table(self, headers: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
        if len(headers) <= len(CHART_RANKS):
            return super().table(headers, rows, text_columns)
        width = max(2.7, 0.6 * max(len(cell) for cells in rows for cell in cells))
        size = "scriptsize" if width < 3.1 else "tiny"
        lines = [
            " & ".join(rf"\makebox[{width:.1f}em]{{{cell.strip()}}}" for cell in cells) + r" \\"
            for cells in (headers, *rows)
        ]
        return "\n".join([
            rf"\begin{{center}}\{size}",
            r"\setlength{\tabcolsep}{0pt}\renewcommand{\arraystretch}{1.5}",
            r"\begin{tabular}{c|*{13}{c|}}", *(line + r"\hline" for line in lines),
            r"\end{tabular}", r"\end{center}",
        ])  # fmt: skip


def chart(title: str, cell: Callable[[str], str]) -> Table:
    rows = [[rank, *map(cell, CLASSES[13 * i : 13 * i + 13])] for i, rank in enumerate(CHART_RANKS)]
    return Table(["", *(rank.rjust(3) for rank in CHART_RANKS)], rows, title)


def gains_chart(title: str, gains: Mapping[str, Fraction | None]) -> Table:
    return chart(title, gain_texts(gains).__getitem__)


def gain_texts(gains: Mapping[str, Fraction | None]) -> dict[str, str]:
    """Three digits for the largest."""
    largest = max((abs(gain) for gain in gains.values() if gain), default=Fraction(0))
    places = max(2 - magnitude(largest), 0)
    return {name: "-" if g is None else decimal_text(g, places) for name, g in gains.items()}


def _four_places(weight: Fraction) -> str:
    """A short fraction such as 1/3 stays, and no mixed hand is rounded to 0 or 1."""
    if 10**4 % weight.denominator and weight.denominator < 100:
        return fraction_text(weight)
    return amount_text(Fraction(min(max(round(weight * 10**4), 1), 10**4 - 1), 10**4))
