"""Hand reading as y = Bx: an exact least-squares fit of the chances of hand classes on tells."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq_mat

from icmsym.base.amounts import Amount
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.base.files import FilePath
from icmsym.readers.records import heading_key
from icmsym.readers.tells import (
    Showdowns,
    read_showdowns,
    showdowns_from_records,
    tell_value,
)
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.number_text import cell_text, decimal
from icmsym.render.result import Shown

from .cards import card_names
from .hand_classes import Classes, Member, classify, members_of, shares_by_class, uses_strength
from .held_out import HeldOut, leave_one_out, on_others


@dataclass(frozen=True, repr=False)
class TellFit(Shown):
    """The chances of some classes of hands as linear functions of the tells: y = Bx.

    The argument `tells` maps every fitted tell to a number, a percentage, or yes or no. A method
    raises InputError if one is missing, unknown or unreadable.

    Attributes:
        classes, tells: Their names.
        coefficients: B. For each class a constant, then a slope for each tell.
        showdowns: How many were fitted.
        held_out: The score on each showdown of the fit on all the others; None if there is one.

    >>> fit = fit_tells([{"hand": "AA", "bet": 2}, {"hand": "72o", "bet": 1}])
    >>> fit.predict({"bet": 3})["72o"], fit.chances({"bet": 3})["72o"], len(fit.range({"bet": 3}))
    (Fraction(-1, 1), Fraction(0, 1), 6)
    """

    classes: tuple[str, ...]
    tells: tuple[str, ...]
    coefficients: tuple[tuple[Fraction, ...], ...]
    showdowns: int
    held_out: HeldOut | None = field(compare=False)
    _classes: Classes = field(compare=False)
    _seen: Counter[Member] = field(compare=False)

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

    def range(
        self, tells: Mapping[str, Amount], *, board: str | None = None
    ) -> dict[str, Fraction]:
        """A range for `showdown`: each class's chance given `tells`, shared among its hands.

        A range of cards shares it evenly. Classes by strength need the `board`, and share it as the
        fitted showdowns' strengths did. If one is empty there, the others take its chance.
        """
        members = shares_by_class(self._classes, self._seen, board)
        chances = {name: y for name, y in self.chances(tells).items() if y and members[name]}
        if not chances:
            raise InputError("no hand on this board is in a class to which the tells give a chance")
        total = sum(chances.values())
        return {
            card_names(hand): y / total * share
            for name, y in chances.items()
            for hand, share in members[name].items()
        }

    def score(self, showdowns: FilePath | Iterable[Mapping[str, Amount]]) -> HeldOut:
        """The fit's score on other `showdowns`, which are given as to `fit_tells`."""
        table = _read(showdowns, self.tells)
        members = [self.classes.index(name) for name, _ in members_of(self._classes, table.hands)]
        fitted = Counter(name for name, _ in self._seen.elements())
        rates = [Fraction(fitted[name], self.showdowns) for name in self.classes]
        return on_others(self.coefficients, rates, table.values, members)

    def _observed(self, tells: Mapping[str, Amount]) -> list[Fraction]:
        known = ", ".join(self.tells) or "none"
        if not isinstance(tells, Mapping):
            raise InputError(
                f"give the tells as a mapping from name to value; the fit has: {known}"
            )
        seen = {heading_key(name): value for name, value in tells.items()}
        if len(seen) < len(tells):
            raise InputError("a tell is given twice; keep one value")
        for name in tells:
            if heading_key(name) not in map(heading_key, self.tells):
                raise InputError(f"{quoted(str(name))} is not among the fitted tells: {known}")
        return [
            tell_value(seen.get(heading_key(name)), f"the tell {quoted(name)}")
            for name in self.tells
        ]

    def _blocks(self) -> list[Block]:
        rows: list[list[Inline]] = [
            [name, *map(decimal, row)]
            for name, row in zip(self.classes, self.coefficients, strict=True)
        ]
        return [
            Paragraph(f"Least squares on {self.showdowns:,} showdowns:"),
            Table(["Class", "Constant", *self.tells], rows),
            Paragraph(self._verdict()),
        ]

    def _verdict(self) -> str:
        if self.held_out is None:
            return "One showdown leaves none to hold out, so the fit has no score."
        score, base, error, helps, _ = self.held_out
        figures = (
            f"Held out, the Brier score is {score:.4f}, and {base:.4f} for the base rates. Lower "
            f"is better, and the difference has a standard error of {error:.4f}."
        )
        if helps:
            return f"{figures} The tells help."
        doubt = " by more than chance" * (round(base - score, 12) > 0)
        advice = " Classes by strength may do better." * (not uses_strength(self._classes))
        return f"{figures} The tells do not help{doubt}.{advice}"


def chances_table(chances: Mapping[str, Fraction]) -> Table:
    rows = [[name, cell_text(y, 2, percent=True)] for name, y in chances.items() if y]
    return Table(["Read from the tells", "Chance"], rows)


def fit_tells(
    showdowns: FilePath | Iterable[Mapping[str, Amount]],
    *,
    classes: Mapping[str, str] | str | None = None,
    tells: Sequence[str] | None = None,
) -> TellFit:
    """Fit each class's chance as a linear function of the tells, by exact least squares.

    Args:
        showdowns: A table file (`-` is standard input), or records; each has the `hand` that was
            shown, its tells, and for classes by strength the `board`.
        classes: Each class as a range, or as a limit such as `"strength < 0.5"`; a hand belongs to
            the first that fits. The word "strength" gives weak (below 0.5), medium (below 0.9) and
            strong. By default each starting hand that was shown, such as AKs, is a class.
        tells: The columns to use; by default all but those that go with a board.

    Returns:
        The fit, which turns new tells into chances and into a range, with its held-out score.

    Raises:
        InputError: A value is missing or unreadable, a hand lies in no single class, or the tells
            are collinear.
        LimitError: There are more than 50,000 showdowns or 30 tells, or a number is too long.

    >>> seen = [("AA", 1), ("AA", 0), ("72o", 0)]
    >>> fit_tells({"hand": hand, "sighed": x} for hand, x in seen).chances({"sighed": "no"})
    {'AA': Fraction(1, 2), '72o': Fraction(1, 2)}
    """
    table = _read(showdowns, tells)
    found, members = classify(table.hands, classes)
    x = fmpq_mat([[1, *map(as_fmpq, row)] for row in table.values])
    y = fmpq_mat([[int(name == member.name) for name in found] for member in members])
    gram = x.transpose() * x
    _require_independent(gram, table)
    solution = gram.solve(x.transpose() * y).transpose().tolist()
    coefficients = tuple(tuple(map(as_fraction, row)) for row in solution)
    names = tuple(found)
    held_out = leave_one_out(table.values, [names.index(name) for name, _ in members], len(names))
    seen = Counter(members)
    return TellFit(names, table.tells, coefficients, len(members), held_out, found, seen)


def _read(
    showdowns: FilePath | Iterable[Mapping[str, Amount]], tells: Sequence[str] | None
) -> Showdowns:
    if isinstance(showdowns, str | os.PathLike):
        return read_showdowns(showdowns, tells)
    return showdowns_from_records(showdowns, tells)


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
