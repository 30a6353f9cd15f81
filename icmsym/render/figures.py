"""Matplotlib figures: making one where Matplotlib may be missing, and saving it whole."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

from icmsym.base.errors import InputError
from icmsym.base.files import FilePath, write_whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "pdf", "svg")


def finish_axes(figure: Figure, axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)


def check_plot(path: FilePath | None) -> None:
    """Refuse a plot that cannot be made, before any long work."""
    if path is not None:
        _plot_format(path)
        new_figure()


def save_plot(figure: Figure, path: FilePath) -> None:
    content = io.BytesIO()
    figure.savefig(content, format=_plot_format(path), dpi=150)
    write_whole(path, content.getvalue())


def _plot_format(path: FilePath) -> str:
    if (ending := Path(path).suffix.lower().lstrip(".")) not in FORMATS:
        raise InputError(f"cannot tell the format of {path}; end it in .{', .'.join(FORMATS)}")
    return ending


def new_figure() -> Figure:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError(
            'a plot needs Matplotlib; in a clone of icmsym, run: pip install ".[plot]"'
        ) from None

    class NotebookFigure(Figure):
        """Shows in a notebook although pyplot was never started."""

        def _repr_png_(self) -> bytes:
            content = io.BytesIO()
            self.savefig(content, format="png", dpi=80)
            return content.getvalue()

    return NotebookFigure(figsize=(6.4, 4), layout="constrained")
