"""What a table yields, whatever its format, and what the user is told about the reading."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import fraction_text

from .column import Column, Entry, check_fractions, read_column, read_holdings
from .headings import (
    LAST_PLACE,
    PRIZES,
    RANK,
    STACKS,
    Layout,
    amount_column,
    called,
    is_summary,
    unit_under,
)
from .places import by_place, place_range

BOUNTY_NOTE = "Bounties are not modelled: the equities count the prizes for places only."


class Sheet:
    def __init__(self, source: str, layout: Layout) -> None:
        self.source, self.layout = source, layout
        self.noun, self.of_prizes = layout.noun, layout is PRIZES
        self.entries: list[Entry] = []
        self.totals: list[Entry] = []
        self.notes: list[str] = []
        self.unit = ""  # What the heading adds to each amount: %, k, m or bb.

    def at(self, row: int) -> str:
        return f"{self.source}, row {row}"

    def leave_out(self, where: str, text: str, reason: str) -> None:
        self.notes.append(f"{where}: {quoted(' '.join(text.split()))} {reason} and was left out.")

    def add(self, entry: Entry) -> None:
        """Unless its label shows it to be about the whole table."""
        if not is_summary(entry.label) or (self.of_prizes and place_range(entry.label)):
            self.entries.append(entry)
        elif is_summary(entry.label, total=True):
            self.totals.append(entry)
        else:
            self.leave_out(entry.where, entry.label, "looks like a summary")

    def note_bounties(self, texts: Sequence[str]) -> None:
        if BOUNTY_NOTE not in self.notes and re.search("(?i)bount[yi]|knockout", " ".join(texts)):
            self.notes.append(BOUNTY_NOTE)

    def choose_columns(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], where: str
    ) -> tuple[int, list[int]]:
        """The column of the amounts, and those that make up their labels."""
        columns = {i: cells for i, cells in enumerate(zip(*rows, strict=True)) if any(cells)}
        ranks = called([f"{RANK}|{LAST_PLACE}|"], headings)
        labels = called(self.layout.labels, headings)[:1]
        amount = named = amount_column(self.layout, headings, where)
        if amount is None:
            other_kind = (STACKS if self.of_prizes else PRIZES).amounts[:2]
            taken = labels + ranks + called(["|".join(["table|id", *other_kind])], headings)
            found = [i for i in columns if i not in taken and any(map(is_amount, columns[i]))]
            if len(found) != 1:
                cause = f"cannot tell which column holds the {self.noun}s"
                raise InputError(f'{where}: {cause}; call it "{self.noun}"')
            amount = found[0]
        others = [i for i in columns if i != amount]
        labels = labels or [i for i in others if self._holds_labels(columns[i])][:1]
        labels += called([LAST_PLACE], headings)[:1] if self.of_prizes else []
        self.unit = unit_under(headings[amount])
        self.note_bounties(headings)
        unused = ", ".join([quoted(headings[i]) for i in others if i not in labels + ranks][:8])
        how = {"k": ", in thousands", "m": ", in millions"}.get(self.unit, "")
        how += f", and left out {unused}" if unused else ""
        if how or named is None:
            self.notes.append(f"{where}: read {quoted(headings[amount])} as the {self.noun}s{how}.")
        return amount, labels

    def _holds_labels(self, cells: Sequence[str]) -> bool:
        """Names; or places, among which is the first or one that is no number, like `4-6`."""
        if self.of_prizes:
            return any((p := place_range(c)) and (1 in p or not is_amount(c)) for c in cells)
        return bool(cells[0]) and not is_amount(cells[0])

    def column(self) -> Column:
        """One amount a player, or one a place. A last one without a label may be their sum."""
        entries = self.entries = [*map(self._in_unit, self.entries)]
        check_fractions(entries)
        values, unit = read_holdings(entries, self.source, self.noun)
        spread = by_place if self.of_prizes else lambda _, amounts: [*amounts]
        *others, last = entries
        if others and not last.label and values[-1] == sum(spread(others, values[:-1])):
            if all(entry.label for entry in others):
                self.totals.append(entries.pop())
                values.pop()
            elif len(others) > 2:
                self.notes.append(f"{last.where} is the sum of the others; remove it if a total.")
        column = Column(spread(entries, values), unit)
        for total in self.totals:
            self._compare(total, sum(column.values, Fraction(0)))
        return column

    def _compare(self, total: Entry, actual: Fraction) -> None:
        """A total that is off shows a lost row, a slip, or a player of that name."""
        doubt = ""
        with suppress(InputError):  # A total in other units cannot be compared.
            if read_column([*self.entries[:100], self._in_unit(total)]).values[-1] != actual:
                doubt = f", though the rest add up to {quoted(fraction_text(actual))},"
        if doubt and not total.label:
            raise InputError(f"{total.where} is unlike the others, and is not their sum; label it")
        self.leave_out(total.where, total.label or total.text, f"looks like a summary{doubt}")

    def _in_unit(self, entry: Entry) -> Entry:
        text = self.unit and re.sub(r"(?<=\d)(?=\D*$)", self.unit, entry.text)
        return entry._replace(text=text) if text and is_amount(text) else entry
