"""Estimates with error bars beside a model's curve, as a figure or as a LaTeX picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, floor, log10
from typing import TYPE_CHECKING, NamedTuple

from .figures import finish_axes, new_figure
from .latex_text import escape

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# In points: the axes of a picture, which then fits a line of a plain article.
_WIDTH, _HEIGHT = 280, 160
_MARKS = (("o", "tab:red", r"\circle*{4}"), ("s", "tab:blue", r"\circle{5}"))


class Bar(NamedTuple):
    x: float
    y: float
    low: float
    high: float


class ErrorPlot(NamedTuple):
    """Both axes start at 0. There are at most two series, each under its label."""

    x_label: str
    y_label: str
    series: dict[str, list[Bar]]
    curve_label: str
    curve: Sequence[tuple[float, float]]

    def figure(self) -> Figure:
        figure = new_figure()
        axes = figure.add_subplot()
        axes.plot(*zip(*self.curve, strict=True), color="grey", label=self.curve_label)
        for (label, bars), (mark, colour, _) in zip(self.series.items(), _MARKS, strict=False):
            reach = [[bar.y - bar.low for bar in bars], [bar.high - bar.y for bar in bars]]
            xs, ys = [bar.x for bar in bars], [bar.y for bar in bars]
            axes.errorbar(xs, ys, reach, fmt=mark, color=colour, capsize=3, label=label)
        xs, ys = self._ticks()
        axes.set(xlabel=self.x_label, ylabel=self.y_label, xlim=(0, xs[-1]), ylim=(0, ys[-1]))
        finish_axes(figure, axes)
        return figure

    def picture(self) -> str:
        """In LaTeX's own `picture`, so that the document needs no package and no second file."""
        legend = 14 * (len(self.series) + 1)
        size = f"({_WIDTH + 45},{_HEIGHT + 55 + legend})(-30,{-30 - legend})"
        return "\n".join([
            r"\begin{center}\footnotesize\setlength{\unitlength}{1pt}", rf"\begin{{picture}}{size}",
            *self._axes(), *self._data(), r"\end{picture}", r"\end{center}",
        ])  # fmt: skip

    def _ticks(self) -> tuple[list[float], list[float]]:
        points = [*self.curve, *((b.x, b.high) for bars in self.series.values() for b in bars)]
        return _round_steps(max(x for x, _ in points)), _round_steps(max(y for _, y in points))

    def _axes(self) -> Iterator[str]:
        xs, ys = self._ticks()
        yield _put(0, 0, rf"\line(1,0){{{_WIDTH}}}") + _put(0, 0, rf"\line(0,1){{{_HEIGHT}}}")
        for tick in xs:
            x = tick / xs[-1] * _WIDTH
            yield _put(x, 0, r"\line(0,-1){3}") + _text(x, -6, "t", f"{tick:g}")
        for tick in ys:
            y = tick / ys[-1] * _HEIGHT
            yield _put(0, y, r"\line(-1,0){3}") + _text(-6, y, "r", f"{tick:g}")
        yield _text(_WIDTH / 2, -18, "t", self.x_label)
        yield _text(-20, _HEIGHT + 10, "lb", self.y_label)

    def _data(self) -> Iterator[str]:
        xs, ys = self._ticks()
        across, up = _WIDTH / xs[-1], _HEIGHT / ys[-1]
        for (a, b), (c, d) in pairwise((x * across, y * up) for x, y in self.curve):
            middle = f"({(a + c) / 2:.2f},{(b + d) / 2:.2f})"
            yield rf"\qbezier({a:.2f},{b:.2f}){middle}({c:.2f},{d:.2f})"
        key = {self.curve_label: r"\makebox(0,0){\rule{12pt}{0.4pt}}"}
        for (label, bars), (*_, mark) in zip(self.series.items(), _MARKS, strict=False):
            key[label] = mark
            for bar in bars:
                x, (y, low, high) = bar.x * across, (value * up for value in bar[1:])
                caps = "".join(_put(x - 2, end, r"\line(1,0){4}") for end in (low, high))
                yield _put(x, low, rf"\line(0,1){{{high - low:.2f}}}") + caps + _put(x, y, mark)
        for row, (label, mark) in enumerate(key.items()):
            yield _put(6, -40 - 14 * row, mark) + _text(18, -40 - 14 * row, "l", label)


def _round_steps(largest: float) -> list[float]:
    """From 0 to `largest` or past it, in at most six steps of 1, 2 or 5 times a power of ten."""
    unit = 10.0 ** floor(log10(largest / 6))
    step = next(unit * n for n in (1, 2, 5, 10) if 6 * unit * n >= largest)
    return [step * n for n in range(ceil(largest / step) + 1)]


def _put(x: float, y: float, thing: str) -> str:
    return rf"\put({x:.2f},{y:.2f}){{{thing}}}"


def _text(x: float, y: float, side: str, text: str) -> str:
    return _put(x, y, rf"\makebox(0,0)[{side}]{{{escape(text)}}}")
