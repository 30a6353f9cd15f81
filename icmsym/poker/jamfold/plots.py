"""Charts of starting hands, and the ICM's error over the triangle of stacks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, cos, pi, sin, sqrt
from typing import TYPE_CHECKING

from icmsym.poker.holdem.starting_hands import CLASSES
from icmsym.render.figures import new_figure

from .decision import JamFoldDecision, gain_texts
from .rules import SEAT_NAMES, SEATS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ALL_IN, _FOLD = "#f4a582", "#eef1f4"
_CORNERS = (0.5, sqrt(3) / 2), (0.0, 0.0), (1.0, 0.0)


def draw_charts(decisions: Sequence[JamFoldDecision]) -> Figure:
    figure, columns = new_figure(), min(len(decisions), 2 if len(decisions) == 4 else 3)
    rows = ceil(len(decisions) / columns)
    figure.set_size_inches(5 * columns, 5.2 * rows + 0.3)
    for i, decision in enumerate(decisions, 1):
        _draw_chart(figure.add_subplot(rows, columns, i), decision)
    figure.supxlabel("Colour: the chance of going all in. Number: its gain over folding.", size=9)
    return figure


def _draw_chart(axes: Axes, decision: JamFoldDecision) -> None:
    columns, rows = ([divmod(i, 13)[axis] for i in range(len(CLASSES))] for axis in (1, 0))
    chances, gains = [float(decision.hands[name]) for name in CLASSES], gain_texts(decision.gains)
    for widths, colour in (([1.0] * len(CLASSES), _FOLD), (chances, _ALL_IN)):
        axes.barh(rows, [0.95 * w for w in widths], 0.95, columns, align="edge", color=colour)
    for name, x, y in zip(CLASSES, columns, rows, strict=True):
        axes.text(x + 0.475, y + 0.34, name, ha="center", va="center", size=7.5)
        axes.text(x + 0.475, y + 0.72, gains[name], ha="center", va="center", size=6, color="0.3")
    axes.set(xlim=(0, 13), ylim=(13, 0), aspect="equal")
    axes.set_title(decision._title, size=11)
    axes.set_axis_off()


def draw_triangle(errors: Mapping[tuple[Fraction, ...], Sequence[Fraction]]) -> Figure:
    """Each state is a hexagon, nearer to a corner as that seat has more of the chips."""
    figure = new_figure()
    from matplotlib.collections import PolyCollection

    figure.set_size_inches(13, 4.2)
    radius = float(min(min(stacks) / sum(stacks) for stacks in errors)) / sqrt(3)
    sides = [(radius * sin(i * pi / 3), radius * cos(i * pi / 3)) for i in range(6)]
    cells = [[(x + dx, y + dy) for dx, dy in sides] for x, y in map(_point, errors)]
    largest = float(max(abs(error) for row in errors.values() for error in row))
    for seat, name in enumerate(SEATS[3]):
        axes = figure.add_subplot(1, 3, seat + 1)
        colours = PolyCollection(cells, cmap="RdBu_r", edgecolors="face", linewidths=0.2)
        colours.set_array([float(row[seat]) for row in errors.values()])
        colours.set_clim(-largest, largest)
        axes.add_collection(colours)
        axes.fill(*zip(*_CORNERS, strict=True), fill=False, edgecolor="0.6")
        for (x, y), corner in zip(_CORNERS, SEATS[3], strict=True):
            axes.text(x, y + (0.03 if y else -0.06), f"{corner} has all", ha="center", size=9)
        axes.set(xlim=(-0.12, 1.12), ylim=(-0.08, 0.96), aspect="equal")
        axes.set_title(f"The {SEAT_NAMES[name]}", size=11)
        axes.set_axis_off()
    figure.colorbar(colours, ax=figure.axes, shrink=0.8, label="ICM equity minus value in play")
    return figure


def _point(stacks: Sequence[Fraction]) -> tuple[float, float]:
    shares = [float(stack / sum(stacks)) for stack in stacks]
    x, y = (sum(s * c[axis] for s, c in zip(shares, _CORNERS, strict=True)) for axis in (0, 1))
    return x, y
