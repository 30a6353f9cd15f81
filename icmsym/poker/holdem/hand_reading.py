"""Hand reading as y = Bx: an exact least-squares fit of the chances of hand classes on tells."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq_mat

from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.readers.tells import (
    Showdowns,
    read_showdowns,
    showdowns_from_records,
    tell_key,
    tell_value,
)
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.number_text import decimal
from icmsym.render.result import Shown

from .cards import Hand, card_names
from .hand_classes import classify


@dataclass(frozen=True, repr=False)
class TellFit(Shown):
    """`coefficients` is B: a row for each class, holding a constant and then one slope a tell."""

    classes: tuple[str, ...]
    tells: tuple[str, ...]
    coefficients: tuple[tuple[Fraction, ...], ...]
    showdowns: int
    _hands: tuple[frozenset[Hand], ...] = field(compare=False)

    def predict(self, tells: Mapping[str, object]) -> dict[str, Fraction]:
        """Bx as it comes. The entries add up to 1, but some may be negative."""
        x = [Fraction(1), *self._observed(tells)]
        return {
            name: sum((slope * value for slope, value in zip(row, x, strict=True)), Fraction(0))
            for name, row in zip(self.classes, self.coefficients, strict=True)
        }

    def chances(self, tells: Mapping[str, object]) -> dict[str, Fraction]:
        """The prediction with negative entries set to 0, and the rest scaled to add up to 1."""
        kept = {name: max(y, Fraction(0)) for name, y in self.predict(tells).items()}
        total = sum(kept.values())
        return {name: y / total for name, y in kept.items()}

    def range(self, tells: Mapping[str, object]) -> dict[str, Fraction]:
        """Each class's chance, shared evenly by its hands: a range for `showdown`."""
        return {
            card_names(hand): chance / len(hands)
            for chance, hands in zip(self.chances(tells).values(), self._hands, strict=True)
            for hand in sorted(hands, reverse=True)
            if chance
        }

    def _observed(self, tells: Mapping[str, object]) -> list[Fraction]:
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


def fit_tells(
    showdowns: str | os.PathLike[str] | Iterable[Mapping[str, object]],
    *,
    classes: Mapping[str, str] | None = None,
    tells: Sequence[str] | None = None,
) -> TellFit:
    """Fit each class's chance as a linear function of the tells.

    `showdowns` is a table file, or records, each with the `hand` shown and its tells. `classes`
    gives each class's range, and `tells` picks the columns to use.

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
