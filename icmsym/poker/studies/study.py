"""What the results of the studies share: findings with notes, and a plot."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from icmsym.base.wrong_arguments import explaining
from icmsym.render.blocks import Block, Paragraph, Table
from icmsym.render.error_plot import ErrorPlot
from icmsym.render.latex import Latex, document
from icmsym.render.result import Shown

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Study(Shown):
    notes: tuple[str, ...]
    _title: ClassVar[str]

    @abstractmethod
    def _findings(self) -> list[Block]: ...

    @abstractmethod
    def _error_plot(self) -> ErrorPlot: ...

    @abstractmethod
    def _json(self) -> dict[str, object]: ...

    def plot(self) -> Figure:
        """The estimates with their error bars, beside the model, as a Matplotlib figure.

        Raises:
            InputError: Matplotlib is missing.
        """
        return self._error_plot().figure()

    @explaining
    def latex(self, *, fragment: bool = False) -> str:
        """The plot, the tables and the notes as a LaTeX document.

        Args:
            fragment: Leave out the preamble, for `\\input`.
        """
        body = "\n\n".join([self._error_plot().picture(), *map(_unbroken, self._blocks())])
        return document(self._title, body, fragment=fragment)

    def _blocks(self) -> list[Block]:
        return [*self._findings(), *(Paragraph("{}", note) for note in self.notes)]


def _unbroken(block: Block) -> str:
    """A table stays on the page of its title."""
    text = Latex().block(block)
    if not isinstance(block, Table):
        return text
    return f"\\noindent\\begin{{minipage}}{{\\linewidth}}\n{text}\n\\end{{minipage}}\\medskip"


def figure_text(value: float | None, places: int) -> str:
    return "-" if value is None else f"{value:z,.{places}f}"
