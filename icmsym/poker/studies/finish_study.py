"""What a study of finishes found, as tables, JSON, LaTeX and a plot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from icmsym.render.blocks import Block, Paragraph, Table
from icmsym.render.error_plot import Bar, ErrorPlot

from .estimates import interval_around, interval_of_share
from .study import Study, figure_text

FITTED = "fitted"
SHORT_SHARE = 0.1
FEW_WINS = 5


class ShareBin(NamedTuple):
    """The players whose share of the chips was at least `low`, and below `high`.

    `expected` is the sum of their shares, and `error` the standard error of `wins - expected`,
    clustered by event. It is None if they come from fewer than two events.
    """

    low: float
    high: float
    players: int
    wins: int
    expected: float
    error: float | None


class Estimate(NamedTuple):
    """A fitted value and its standard error, each None where the data cannot give it."""

    estimate: float | None
    error: float | None


@dataclass(frozen=True, repr=False)
class FinishStudy(Study):
    """How tournaments ended, beside what the stacks had promised. Every float is an estimate.

    Attributes:
        snapshots, events: How many were used.
        players: The smallest field and the largest.
        calibration: Wins against chip share.
        log_likelihood: For each model, the mean over snapshots for the "winner" and for the whole
            "order", or None. The model "fitted" is the ICM on stack^exponent.
        exponent: The one that fits the "winner" best, and the one that fits the "order" best.
        fields: The same study for each size of field.
        notes: What was left out, and what calls for care.
    """

    snapshots: int
    events: int
    players: tuple[int, int]
    calibration: tuple[ShareBin, ...]
    log_likelihood: Mapping[str, Mapping[str, float | None]]
    exponent: Mapping[str, Estimate]
    fields: tuple["FinishStudy", ...] = ()
    notes: tuple[str, ...] = ()
    _plotted: tuple["FinishStudy", ...] = field(default=(), compare=False)

    _title = "Finishes against chip shares"

    def _findings(self) -> list[Block]:
        exponents = [*map(_estimate_text, self.exponent.values())]
        blocks: list[Block] = [
            Paragraph(
                f"Snapshots: {self.snapshots:,}, of {self._size} players. Events: {self.events:,}. "
                "These are estimates. Errors, also in brackets, are one standard error, clustered "
                "by event."
            ),
            self._calibration_table(),
            Table(
                ["Model", "Winner", "Order"],
                [
                    [name, *(figure_text(value, 4) for value in values.values())]
                    for name, values in self.log_likelihood.items()
                ],
                "Mean log likelihood; higher is better:",
            ),
            Paragraph(
                "The fitted model is the ICM on stack^exponent. The exponent is {} for the winner "
                "and {} for the order. It is 1 for the ICM itself, and higher if large stacks do "
                "better.",
                *exponents,
            ),
        ]
        return blocks + [self._fields_table()] * (len(self.fields) > 1)

    @property
    def _size(self) -> str:
        return " to ".join(f"{players:,}" for players in dict.fromkeys(self.players))

    def _calibration_table(self) -> Table:
        rows = [
            [
                f"{part.low:.0%} to {part.high:.0%}",
                *(f"{count:,}" for count in (part.players, part.wins)),
                *(
                    figure_text(x, 1)
                    for x in (part.expected, part.wins - part.expected, part.error)
                ),
            ]
            for part in self.calibration
            if part.players
        ]
        headers = ["Chip share", "Players", "Wins", "Expected", "Gap", "Error"]
        return Table(headers, rows, "Wins against chip share:")

    def _fields_table(self) -> Table:
        rows = []
        for study in self.fields:
            short = [part for part in study.calibration if part.high <= SHORT_SHARE]
            rows.append([
                study._size,
                f"{study.snapshots:,}",
                f"{sum(part.wins for part in short):,}",
                figure_text(sum(part.expected for part in short), 1),
                *map(_estimate_text, study.exponent.values()),
            ])  # fmt: skip
        return Table(
            ["Players", "Snapshots", "Wins", "Expected", "Winner", "Order"],
            rows,
            f"By size of field, the wins of stacks under {SHORT_SHARE:.0%}, and the exponents:",
        )

    def _error_plot(self) -> ErrorPlot:
        series = {
            f"{study._size} players": [_bar(part) for part in study.calibration if part.players]
            for study in self._plotted or [self]
        }
        reach = 1.1 * max(bar.x for bars in series.values() for bar in bars)
        return ErrorPlot(
            x_label="Share of the chips",
            y_label="Wins over expected, with 95% intervals",
            series=series,
            curve_label="The ICM",
            curve=[(0, 1), (min(reach, 1), 1)],
        )

    def _json(self) -> dict[str, object]:
        return self._figures() | {
            "fields": [study._figures() for study in self.fields],
            "notes": self.notes,
        }

    def _figures(self) -> dict[str, object]:
        return {
            "snapshots": self.snapshots,
            "events": self.events,
            "players": self.players,
            "calibration": [part._asdict() for part in self.calibration],
            "log_likelihood": self.log_likelihood,
            "exponent": {question: best._asdict() for question, best in self.exponent.items()},
        }


def _estimate_text(fit: Estimate) -> str:
    if fit.estimate is None:
        return "unknown"
    return f"{fit.estimate:.3f}" + ("" if fit.error is None else f" ({fit.error:.3f})")


def is_thin(part: ShareBin) -> bool:
    """An error is measured from the spread of the results, and a bin without wins has none."""
    return min(part.wins, part.players - part.wins) < FEW_WINS


def _bar(part: ShareBin) -> Bar:
    if part.error is None or is_thin(part):
        low, high = (part.players * end for end in interval_of_share(part.wins, part.players))
    else:
        low, high = interval_around(part.wins, part.error)
    ratios = (wins / part.expected for wins in (part.wins, max(low, 0), high))
    return Bar(part.expected / part.players, *ratios)
