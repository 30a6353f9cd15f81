"""What a table yields, whether it came as text or as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import fraction_text

from .column import Column, Entry, read_column, read_holdings
from .game_rows import players_and_game
from .headings import (
    LAST_PLACE,
    PLACE,
    PRIZES,
    Layout,
    amount_column,
    columns_called,
    is_summary,
    is_total,
    says_percent,
)
from .places import place_range

BOUNTY_NOTE = "Bounties are not modelled: the equities count the prizes for places only."


@dataclass
class Sheet:
    """The entries of one table, gathered with what the user should be told about them."""

    source: str
    layout: Layout
    entries: list[Entry] = field(default_factory=list)
    totals: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    in_percent: bool = False

    def at(self, row: int) -> str:
        return f"{self.source}, row {row}"

    def add(self, entry: Entry, row: Sequence[str] = ()) -> None:
        """A row is a summary if its first text says so, in whichever column."""
        first_text = next((cell for cell in row if cell and not is_amount(cell)), "")
        label = entry.label if entry.label and not is_amount(entry.label) else first_text
        if not is_summary(label):
            self.entries.append(entry)
            return
        if is_total(label) and is_amount(entry.text):
            self.totals.append(entry)
        if "total" not in label.casefold():
            self._leave_out(entry._replace(label=label))

    def _leave_out(self, entry: Entry) -> None:
        advice = "" if self.layout is PRIZES else " If it is a player, give a fuller name."
        self.notes.append(
            f"{entry.where}: {quoted(entry.label)} looks like a summary and was left out.{advice}"
        )

    def choose_columns(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], where: str
    ) -> tuple[int, list[int]]:
        """The column of the amounts, and those that make up their labels."""
        columns = [[row[i] for row in rows if i < len(row)] for i in range(len(headings))]
        labels = columns_called(self.layout.labels, headings)[:1]
        amount = amount_column(self.layout, headings, where)
        if amount is None:
            amount = self._only_numbers(headings, columns, labels, where)
        self.in_percent = says_percent(headings[amount])
        others = [i for i in range(len(headings)) if i != amount]
        if self.layout is not PRIZES:
            texts = [i for i in others if any(c and not is_amount(c) for c in columns[i][:1])]
            return amount, labels or texts[:1]
        self.note_bounties(headings)
        places = [i for i in others if _holds_places(columns[i])]
        labels = (labels or places[:1]) + columns_called([LAST_PLACE], headings)[:1]
        for i in (i for i in places if i not in labels):
            self.notes.append(
                f"{where}: the column {quoted(headings[i])} was not used. "
                "If a row pays several places, write them like 3-5."
            )
        return amount, labels

    def note_bounties(self, headings: Sequence[str]) -> None:
        named = columns_called([r".*\b(bounty|bounties|knockouts?)\b.*"], headings)
        if named and self.layout is PRIZES and BOUNTY_NOTE not in self.notes:
            self.notes.append(BOUNTY_NOTE)

    def _only_numbers(
        self, headings: Sequence[str], columns: list[list[str]], labels: list[int], where: str
    ) -> int:
        taken = labels + columns_called([rf"{PLACE}|{LAST_PLACE}|seat|table|id|"], headings)
        found = [i for i, cells in enumerate(columns) if i not in taken]
        found = [i for i in found if any(map(is_amount, columns[i]))]
        if len(found) != 1:
            raise InputError(
                f"{where}: cannot tell which column holds the {self.layout.noun}s; "
                f"call it {quoted(self.layout.example.partition(',')[2])}"
            )
        self.notes.append(f"{where}: read {quoted(headings[found[0]])} as the {self.layout.noun}s.")
        return found[0]

    def column(self) -> Column:
        """The amounts, without a last row that has no label and is the sum of the others."""
        if self.layout is not PRIZES:
            self.entries, game = players_and_game(self.entries)
            for entry in game:
                self._leave_out(entry)
        if self.in_percent:
            self.entries = [_as_percentage(entry) for entry in self.entries]
        values, in_percent = read_holdings(self.entries, self.source, self.layout.noun)
        *others, last = self.entries
        counts = [len(self._places(entry)) for entry in others]
        if not last.label and values[-1] == sum(map(mul, values, counts)):
            if all(entry.label for entry in others):
                self.notes.append(f"{self.entries.pop().where} has no label; read as the total.")
                values.pop()
            elif len(others) > 2:
                self.notes.append(f"{last.where} is the sum of the others; remove it if a total.")
        return Column(values, in_percent)

    def _places(self, entry: Entry) -> range:
        return (self.layout is PRIZES and place_range(entry.label)) or range(1)

    def compare_total(self, column: Column) -> None:
        """A total that is off shows a lost row or a slip."""
        if len(self.totals) != 1:
            return
        total, actual = self.totals[0], sum(column.values)
        try:
            stated = read_column([*self.entries, total]).values[-1]
        except InputError:  # A total in other units cannot be compared.
            return
        if stated != actual:
            self.notes.append(
                f"{total.where} gives the total as {quoted(total.text)}, but the "
                f"{self.layout.noun}s add up to {quoted(fraction_text(actual))}."
            )


def _holds_places(cells: Sequence[str]) -> bool:
    """First place is among them, or one is written as only a place is, like `4th` or `4-6`."""
    return any(
        places and (1 in places or not is_amount(cell))
        for cell, places in zip(cells, map(place_range, cells), strict=True)
    )


def _as_percentage(entry: Entry) -> Entry:
    """Under a heading in percent, `62.125` cannot be thousands."""
    return entry._replace(text=f"{entry.text}%") if is_amount(f"{entry.text}%") else entry
