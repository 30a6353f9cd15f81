"""Hand reading as y = Bx: an exact least-squares fit of the chances of hand classes on tells."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq_mat

from icmsym.base.amounts import Amount
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.base.files import FilePath
from icmsym.readers.tells import (
    Showdowns,
    read_showdowns,
    showdowns_from_records,
    tell_key,
    tell_value,
)
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.number_text import cell_text, decimal
from icmsym.render.result import Shown

from .cards import Hand, card_names
from .hand_classes import classify


@dataclass(frozen=True, repr=False)
class TellFit(Shown):
    """The chances of some classes of hands as linear functions of the tells: y = Bx.

    Each method takes `tells`, which maps every fitted tell to a number, a percentage, or yes or no,
    and raises InputError if one is missing, unknown or unreadable.

    Attributes:
        classes, tells: Their names.
        coefficients: B. For each class a constant, then a slope for each tell.
        showdowns: How many were fitted.

    >>> fit = fit_tells([{"hand": "AA", "bet": 2}, {"hand": "72o", "bet": 1}])
    >>> fit.predict({"bet": 3})["72o"], fit.chances({"bet": 3})["72o"], len(fit.range({"bet": 3}))
    (Fraction(-1, 1), Fraction(0, 1), 6)
    """

    classes: tuple[str, ...]
    tells: tuple[str, ...]
    coefficients: tuple[tuple[Fraction, ...], ...]
    showdowns: int
    _hands: tuple[frozenset[Hand], ...] = field(compare=False)

    def predict(self, tells: Mapping[str, Amount]) -> dict[str, Fraction]:
        """Bx for these `tells`, by class. The entries add up to 1, but some may be negative."""
        x = [Fraction(1), *self._observed(tells)]
        return {
            name: sum((slope * value for slope, value in zip(row, x, strict=True)), Fraction(0))
            for name, row in zip(self.classes, self.coefficients, strict=True)
        }

    def chances(self, tells: Mapping[str, Amount]) -> dict[str, Fraction]:
        """The prediction for `tells` with negative entries set to 0, scaled to add up to 1."""
        kept = {name: max(y, Fraction(0)) for name, y in self.predict(tells).items()}
        total = sum(kept.values())
        return {name: y / total for name, y in kept.items()}

    def range(self, tells: Mapping[str, Amount]) -> dict[str, Fraction]:
        """A range for `showdown`: each class's chance given `tells`, shared evenly by its hands."""
        return {
            card_names(hand): chance / len(hands)
            for chance, hands in zip(self.chances(tells).values(), self._hands, strict=True)
            for hand in sorted(hands, reverse=True)
            if chance
        }

    def _observed(self, tells: Mapping[str, Amount]) -> list[Fraction]:
        known = ", ".join(self.tells) or "none"
        if not isinstance(tells, Mapping):
            raise InputError(
                f"give the tells as a mapping from name to value; the fit has: {known}"
            )
        seen = {tell_key(name): value for name, value in tells.items()}
        if len(seen) < len(tells):
            raise InputError("a tell is given twice; keep one value")
        for name in tells:
            if tell_key(name) not in map(tell_key, self.tells):
                raise InputError(f"{quoted(str(name))} is not among the fitted tells: {known}")
        return [
            tell_value(seen.get(tell_key(name)), f"the tell {quoted(name)}") for name in self.tells
        ]

    def _blocks(self) -> list[Block]:
        rows: list[list[Inline]] = [
            [name, *map(decimal, row)]
            for name, row in zip(self.classes, self.coefficients, strict=True)
        ]
        return [
            Paragraph(f"Least squares on {self.showdowns:,} showdowns:"),
            Table(["Class", "Constant", *self.tells], rows),
        ]


def chances_table(chances: Mapping[str, Fraction]) -> Table:
    rows = [[name, cell_text(y, 2, percent=True)] for name, y in chances.items() if y]
    return Table(["Read from the tells", "Chance"], rows)


def fit_tells(
    showdowns: FilePath | Iterable[Mapping[str, Amount]],
    *,
    classes: Mapping[str, str] | None = None,
    tells: Sequence[str] | None = None,
) -> TellFit:
    """Fit each class's chance as a linear function of the tells, by exact least squares.

    Args:
        showdowns: A table file (`-` is standard input), or records; each has the `hand` that was
            shown, and its tells.
        classes: The range of each class; a hand belongs to the first that names it. By default
            each starting hand that was shown, such as AKs, is a class.
        tells: The columns to use; by default all.

    Returns:
        The fit, which turns new tells into chances and into a range.

    Raises:
        InputError: A value is missing or unreadable, a hand lies in no single class, or the tells
            are collinear.
        LimitError: There are more than 50,000 showdowns or 30 tells, or a number is too long.

    >>> seen = [("AA", 1), ("AA", 0), ("72o", 0)]
    >>> fit_tells({"hand": hand, "sighed": x} for hand, x in seen).chances({"sighed": "no"})
    {'AA': Fraction(1, 2), '72o': Fraction(1, 2)}
    """
    if isinstance(showdowns, str | os.PathLike):
        table = read_showdowns(showdowns, tells)
    else:
        table = showdowns_from_records(showdowns, tells)
    found, members = classify(table.hands, classes)
    x = fmpq_mat([[1, *map(as_fmpq, row)] for row in table.values])
    y = fmpq_mat([[int(name == member) for name in found] for member in members])
    gram = x.transpose() * x
    _require_independent(gram, table)
    solution = gram.solve(x.transpose() * y).transpose().tolist()
    coefficients = tuple(tuple(map(as_fraction, row)) for row in solution)
    return TellFit(tuple(found), table.tells, coefficients, len(members), tuple(found.values()))


def _require_independent(gram: fmpq_mat, table: Showdowns) -> None:
    """The first column without a pivot is a combination of those before it, and says which."""
    reduced, rank = gram.rref()
    if rank == gram.nrows():
        return
    if len(table.hands) < gram.nrows():
        raise InputError(
            f"{table.source}: {len(table.hands)} showdowns cannot fit {len(table.tells)} tells and "
            f"a constant; give at least {gram.nrows()}, or use fewer tells"
        )
    column = next(i for i in range(gram.nrows()) if reduced[i, i] == 0)
    name = quoted(table.tells[column - 1])
    others = " and ".join(
        quoted(table.tells[i - 1]) for i in range(1, column) if reduced[i, column]
    )
    cause = f"is a linear function of {others}" if others else "never varies"
    raise InputError(
        f"{table.source}: the tell {name} {cause}, so it is collinear and its effect cannot be "
        "told apart; leave it out"
    )
