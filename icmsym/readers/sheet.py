"""What a table yields, whatever its format, and what the user is told about the reading."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from icmsym.base.amounts import is_amount
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import decimal_text

from .column import Column, Entry, check_fractions, read_column, read_holdings
from .headings import (
    HOW_MANY,
    LAST_PLACE,
    PRIZES,
    RANK,
    STATISTIC,
    Layout,
    amount_column,
    called,
    is_summary,
    unit_under,
    words_of,
)
from .places import by_place, place_range

BOUNTY_NOTE = "Bounties are not modelled: the equities count the prizes for places only."
SKIP_IT = 'leave it out (a row that starts with "# " is skipped)'
_UNKNOWN_SCALE = re.compile(r"\b(bn|(billion|lakh|crore|hundred)s?|cents)\b")
_SCALE = re.compile(r"(?i)\bin (thousands|millions)\b|\b000s\b|\(\W?000\)|\bx ?1,?000\b")


class Sheet:
    def __init__(self, source: str, layout: Layout) -> None:
        self.source, self.layout = source, layout
        self.noun, self.of_prizes = layout.noun, layout is PRIZES
        self.entries: list[Entry] = []
        self.totals: list[Entry] = []
        self.notes: list[str] = []
        self.unit = ""  # What the heading adds to each amount: %, k, m or bb.
        self.has_header = False
        # Several readings of a text are tried, so a doubt counts only once its reading is chosen.
        self.doubts: list[str] = []
        self._left_out: list[Entry] = []

    def at(self, row: int) -> str:
        return f"{self.source}, row {row}"

    def leave_out(self, where: str, text: str, reason: str) -> None:
        self.notes.append(f"{where}: {quoted(' '.join(text.split()))} {reason} and was left out.")
        self._left_out.append(Entry(where, text))

    def add(self, entry: Entry) -> None:
        """Unless its label shows it to be about the whole table."""
        is_placed = place_range(entry.label if self.of_prizes else entry.rank)
        if is_placed or not is_summary(entry.label):
            self.entries.append(entry)
        elif is_summary(entry.label, total=True):
            self.totals.append(entry)
        elif self._may_be_a_player(entry):
            self.doubt_player(entry, "a fact about the game")
        else:
            self.leave_out(entry.where, entry.label, "looks like a summary")

    def _may_be_a_player(self, entry: Entry) -> bool:
        """Under a heading for names any one word is a nickname. Elsewhere only Ante is a name."""
        if self.of_prizes or not is_amount(entry.text):
            return False
        word = re.sub(r"^(\d\w* )+| \d.*", "", words_of(entry.label))
        if self.has_header:
            return " " not in word and not re.fullmatch(STATISTIC, word)
        return word == "ante" and not any("blinds" in e.text.casefold() for e in self._left_out)

    def doubt_player(self, entry: Entry, other: str) -> None:
        self.doubts.append(
            f"{entry.where}: {quoted(' '.join(entry.label.split()))} may be a player or {other}; "
            f"give a player a fuller name or a seat, or {SKIP_IT}"
        )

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
        amount = amount_column(self.layout, headings, where)
        if amount is None:
            cause = f"cannot tell which column holds the {self.noun}s"
            raise InputError(f'{where}: {cause}; call it "{self.noun}"')
        self.has_header = True
        others = [i for i in columns if i != amount]
        labels = labels or [i for i in others if self._holds_labels(columns[i])][:1]
        labels += called([LAST_PLACE], headings)[:1] if self.of_prizes else []
        for i in called([HOW_MANY], headings) if self.of_prizes else ():
            if i not in labels:
                _check_counts(rows, labels, i, f"{where}: {quoted(headings[i])}")
        if _UNKNOWN_SCALE.search(words_of(headings[amount])):
            cause = f"the unit of {quoted(headings[amount])} is not known"
            raise InputError(f"{where}: {cause}; give the amounts in full, or in k or m")
        self.unit = unit_under(headings[amount])
        self.note_bounties(headings)
        unused = ", ".join([quoted(headings[i]) for i in others if i not in labels + ranks][:8])
        how = {"k": ", in thousands", "m": ", in millions"}.get(self.unit, "")
        how += f", and left out {unused}" if unused else ""
        if how:
            self.notes.append(f"{where}: read {quoted(headings[amount])} as the {self.noun}s{how}.")
        return amount, labels

    def _holds_labels(self, cells: Sequence[str]) -> bool:
        """Names; or places, among which is the first or one that is no number, like `4-6`."""
        if self.of_prizes:
            return any((p := place_range(c)) and (1 in p or not is_amount(c)) for c in cells)
        return bool(cells[0]) and not is_amount(cells[0])

    def column(self) -> Column:
        """One amount a player, or one a place. A last one without a label may be their sum."""
        self._refuse_doubts()
        entries = self.entries = [*map(self._in_unit, self.entries)]
        check_fractions(entries)
        values, unit = read_holdings(entries, self.source, self.noun)
        spread = by_place if self.of_prizes else lambda _, amounts: [*amounts]
        *others, last = entries
        is_bare = others and not (last.label or last.rank)
        if is_bare and all(entry.label for entry in others):
            if values[-1] == sum(spread(others, values[:-1])):
                self.totals.append(entries.pop())
                values.pop()
        elif is_bare and re.search(r", row \d+$", last.where):  # A list has no totals.
            self._check_bare_rows(values)
        column = Column(spread(entries, values), unit)
        for total in self.totals:
            self._compare(total, column.values)
        return column

    def _refuse_doubts(self) -> None:
        for doubt in self.doubts:
            raise InputError(doubt)
        for where, text, *_ in self._left_out if self.unit not in ("k", "m") else ():
            if _SCALE.search(text):
                raise InputError(
                    f"{where}: {quoted(text)} may scale the {self.noun}s; "
                    f'say so in their heading, like "{self.noun} (k)", or {SKIP_IT}'
                )

    def _check_bare_rows(self, values: Sequence[Fraction]) -> None:
        if len(values) > 3 and values[-1] == sum(values[:-1]):
            raise InputError(
                f"{self.entries[-1].where} is the sum of the others, so it may be a total; "
                "remove it, or put a name or a place on every row"
            )
        for entry, (earlier, later) in zip(self.entries[1:], pairwise(values), strict=True):
            if self.of_prizes and earlier < later:
                raise InputError(
                    f"{entry.where} pays more than the row above, so the rows may not be in "
                    "order; put its place on every row, like 1st 500"
                )

    def _compare(self, total: Entry, values: Sequence[Fraction]) -> None:
        """A total that is off shows a lost row, a slip, or a player of that name."""
        actual, stated = sum(values, Fraction(0)), []
        for text in total.text.split("\t"):
            with suppress(InputError):  # A total in other units cannot be compared.
                entry = self._in_unit(total._replace(text=text))
                stated.append(read_column([*self.entries[:100], entry]).values[-1])
        if stated and min(abs(value - actual) for value in stated) > _rounding(values):
            if not total.label:
                cause = "is unlike the others, and is not their sum"
                raise InputError(f"{total.where} {cause}; label it")
            shown = quoted(decimal_text(actual, 2).removesuffix(".00"))
            raise InputError(
                f"{total.where}: {quoted(' '.join(total.label.split()))} is not the sum of the "
                f"other rows, which is {shown}; look for a lost or mistyped row, give a player of "
                f"that name a seat, or {SKIP_IT}"
            )
        self.leave_out(total.where, total.label or total.text, "looks like a summary")

    def _in_unit(self, entry: Entry) -> Entry:
        text = self.unit and re.sub(r"(?<=\d)(?=\D*$)", self.unit, entry.text)
        return entry._replace(text=text) if text and is_amount(text) else entry


def _rounding(values: Sequence[Fraction]) -> Fraction:
    """How far a sum may be off because its terms were rounded to tenths or hundredths."""
    if all(value.denominator == 1 for value in values):
        return Fraction(0)
    return Fraction(len(values), 20 if all(10 % v.denominator == 0 for v in values) else 200)


def _check_counts(rows: Sequence[Sequence[str]], labels: list[int], index: int, what: str) -> None:
    for row in rows:
        places = place_range("-".join(row[i] for i in labels if row[i]) or "1")
        if places and row[index].isdigit() and row[index] != str(len(places)):
            raise InputError(
                f"{what} may say how many get a prize, but differs from the places; "
                "give places like 3-5, and remove that column"
            )
