"""Tables with a row for each player."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from icmsym.base.errors import InputError
from icmsym.base.exact import fraction_text
from icmsym.readers.arguments import listed
from icmsym.render.blocks import Table
from icmsym.render.number_text import Cell, cell_text

CellRows: TypeAlias = Sequence[Sequence[Cell]]


def numbered(players: int) -> tuple[str, ...]:
    return tuple(f"Player {number}" for number in range(1, players + 1))


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    if names is None:
        return numbered(players)
    labels = tuple(map(str, listed(names, "names", "texts")))
    if len(labels) != players:
        raise InputError(f"there are {len(labels):,} names for {players:,} players")
    return labels


def table_of_columns(title: str, columns: Mapping[str, Sequence[str]]) -> Table:
    return Table(list(columns), list(zip(*columns.values(), strict=True)), title)


def table_of_rows(
    title: str,
    headers: Sequence[str],
    names: Sequence[str],
    cells: CellRows,
    *,
    fractions: bool,
    percent: bool,
) -> Table:
    def text(cell: Cell) -> str:
        if fractions and isinstance(cell, Fraction):
            return fraction_text(cell)
        return cell_text(cell, 2 if percent else 3, percent=percent)

    rows = [[name, *map(text, row)] for name, row in zip(names, cells, strict=True)]
    return Table(["Player", *headers], rows, title)
