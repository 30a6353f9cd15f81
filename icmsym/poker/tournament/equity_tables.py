"""The tables of equities, place chances, bubble factors and wagers."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.base.exact import fraction_text
from icmsym.render.blocks import Table
from icmsym.render.number_text import Cell, amount_text, cell_text, column_places, outward, rounded

if TYPE_CHECKING:
    from .wager import Wager

Rows = Sequence[Sequence[Cell]]

# Fractions with terms below this are shown without being asked for.
_SHORT_FRACTION = 10**12


def numbered(players: int) -> tuple[str, ...]:
    return tuple(f"Player {number}" for number in range(1, players + 1))


def equity_table(
    title: str,
    names: Sequence[str],
    stacks: Sequence[Fraction],
    equities: Sequence[Cell],
    digits: int | None,
    fractions: bool,
) -> Table:
    columns = {"Player": list(names), "Stack": [*map(amount_text, stacks)]}
    if bounds := [outward(*e, (digits or 0) + 2) for e in equities if isinstance(e, tuple)]:
        columns["Low"], columns["High"] = map(list, zip(*bounds, strict=True))
    if values := [e for e in equities if isinstance(e, Fraction | Decimal)]:
        places = column_places(values, digits)
        columns["Equity"] = [rounded(value, places) for value in values]
    exact = [e for e in equities if isinstance(e, Fraction)]
    short = all(max(e.numerator, e.denominator) < _SHORT_FRACTION for e in exact)
    if exact and (short or fractions):
        columns["Exact"] = [*map(fraction_text, exact)]
    elif exact:
        title += ", rounded (--fractions gives every digit)"
    return Table(list(columns), list(zip(*columns.values(), strict=True)), f"{title}:")


def places_table(names: Sequence[str], chances: Rows, *, fractions: bool = False) -> Table:
    headers = [str(place) for place in range(1, len(chances[0]) + 1)]
    return _grid("Chance of each place:", headers, names, chances, fractions, percent=True)


def bubble_tables(
    names: Sequence[str], factors: Rows, break_even: Rows, premium: Rows, *, fractions: bool = False
) -> list[Table]:
    return [
        _grid("Bubble factor of the row against the column:", names, names, factors, fractions),
        _grid("Break-even chance of an all-in:", names, names, break_even, fractions, percent=True),
        _grid(
            "Risk premium (break-even less 50%):", names, names, premium, fractions, percent=True
        ),
    ]


def _grid(
    title: str,
    headers: Sequence[str],
    names: Sequence[str],
    cells: Rows,
    fractions: bool,
    *,
    percent: bool = False,
) -> Table:
    def text(cell: Cell) -> str:
        if fractions and isinstance(cell, Fraction):
            return fraction_text(cell)
        return cell_text(cell, 2 if percent else 3, percent=percent)

    rows = [[name, *map(text, row)] for name, row in zip(names, cells, strict=True)]
    return Table(["Player", *headers], rows, title)


def wager_table(bet: "Wager", digits: int | None = None, *, fractions: bool = False) -> Table:
    places = column_places(bet.before + bet.after, digits)

    def text(value: Fraction | Decimal) -> str:
        exactly = fractions and isinstance(value, Fraction)
        return fraction_text(Fraction(value)) if exactly else rounded(value, places)

    def signed(value: Fraction | Decimal) -> str:
        return "+" * (value > 0) + text(value) if value else "0"

    columns = {"Player": [" ".join(name.split()) for name in bet.names]}
    columns["Stack"] = [*map(amount_text, bet.stacks)]
    if not bet.fair:
        columns["Chips won"] = ["+" * (c > 0) + amount_text(c) for c in bet.chip_change]
    columns["Before"], columns["After"] = [*map(text, bet.before)], [*map(text, bet.after)]
    columns["Change"] = [*map(signed, bet.change)]
    return Table(list(columns), list(zip(*columns.values(), strict=True)), _verdict(bet, fractions))


def _verdict(bet: "Wager", fractions: bool) -> str:
    fairness = "The bet is fair" if bet.fair else "The bet is not fair"
    chips = "nobody wins chips" if bet.fair else "some players win chips"
    rounding = ", rounded" if bet.method == "exact" and not fractions else ""
    model = "" if bet._model == "icm" else f" under the {bet._model} model"
    return f"{fairness}: {chips} on average. {bet.method.capitalize()} equities{model}{rounding}:"
