"""The lines of a table under one separator, less those that are about the table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from icmsym.base.amounts import is_amount
from icmsym.base.errors import quoted

from .column import Entry
from .forms import AMOUNT, patterns
from .headings import TITLE_WORD, called, is_summary, unit_under, words_of
from .sheet import SKIP_IT, Sheet

_TYPED_AMOUNT = re.compile(rf"(?<![^\s(:=]){AMOUNT}(?![^\s),/])", re.IGNORECASE)
# `Final table 2024` and `Day 2` end in a number, like a player's row.
_NUMBERED_TITLE = re.compile(
    r"(\b(table|event|tournament|level) (\d\d?|20[1-4]\d)|(^|\d |event |table )day \d"
    r"|\d (players|left))$"
)
_DATE = r"\b\d{1,4}[-./]\d\d?[-./]\d{2,4}\b"
# A title's word, a date, or five words.
_PROSE = re.compile(rf"{TITLE_WORD}|{_DATE}|\bdeal\b|^(\S+\s){{4}}", re.I)
_MISTYPED_NUMBER = re.compile(r"\b\d[\d,.]{0,20}[oOlI][\doOlI]*\b")


class Lines(NamedTuple):
    """`text` has the lines by their numbers, in the shape that forms.py matches."""

    text: dict[int, str]
    separator: str
    sheet: Sheet

    @property
    def typed(self) -> bool:
        return self.separator == " "

    @property
    def forms(self) -> dict[str, re.Pattern[str]]:
        return patterns(typed=self.typed, of_prizes=self.sheet.of_prizes)

    def amounts_in(self, line: str) -> list[str]:
        if self.typed:
            return _TYPED_AMOUNT.findall(re.sub(rf"{_DATE},? \d\d?(:\d\d)+", "", line))
        return [*filter(is_amount, line.split("\t"))]

    def drop_remarks(self, *, titles: bool, column: int | None = None) -> None:
        """Summaries anywhere, titles at the top, and prose at the bottom. Each gets a note.

        `column` is that of the amounts, where a header gives it.
        """
        text, sheet = self.text, self.sheet
        for number in [*self._titles()] if titles else ():
            sheet.leave_out(sheet.at(number), text.pop(number), "looks like a title")
        summaries = {n: text.pop(n) for n, line in [*text.items()] if self._is_summary(line)}
        rows = [number for number, line in text.items() if summaries and self.amounts_in(line)]
        for number, line in summaries.items():
            if rows and rows[0] < number < rows[-1] and not re.search(r"\d", line):
                sheet.doubts.append(
                    f"{sheet.at(number)}: {quoted(' '.join(line.split()))} may start a second "
                    f"table; keep only the {sheet.noun}s in this file, or {SKIP_IT}"
                )
            cells = line.split("\t")[column:][:1] if column and not self.typed else []
            sheet.add(Entry(sheet.at(number), "\t".join(cells or self.amounts_in(line)), line))
        while len(text) > 1 and self._is_remark(text[number := next(reversed(text))]):
            sheet.leave_out(sheet.at(number), text.pop(number), "looks like a remark")

    def _titles(self) -> Iterator[int]:
        for number, line in list(self.text.items())[:-1]:
            is_plain = not re.search(r"[\d\t]", line)
            if amounts := self.amounts_in(line):
                if self._is_summary(line):
                    continue
                ends_so = self.typed or line.endswith(amounts[0])
                if not (ends_so and _NUMBERED_TITLE.search(words_of(line))) or _is_row(line):
                    return
            elif not re.search("[\t,;|]", line) and called(self.sheet.layout.amounts, [line]):
                self.sheet.unit = unit_under(line)
            elif not (_is_prose(line) or (is_plain and number + 1 not in self.text)):
                return
            yield number

    def _is_remark(self, line: str) -> bool:
        is_one_piece = self.typed or "\t" not in line.strip()
        return is_one_piece and _is_prose(line) and not self.amounts_in(line)

    def _is_summary(self, line: str) -> bool:
        """But `First prize 500` is a prize, and `3. Pot 500` is a player."""
        if self.sheet.of_prizes:
            return is_summary(line) and not self.forms["a place and an amount"].fullmatch(line)
        return is_summary(line) and not (re.match(r"\d+\W", line) and self.amounts_in(line)[1:])


def _is_prose(line: str) -> bool:
    """In doubt a row without an amount stays, and is refused as faulty."""
    return bool(_PROSE.search(line)) and not (_MISTYPED_NUMBER.search(line) or _is_row(line))


def _is_row(line: str) -> bool:
    """It starts with a seat or a rank, or has a remark after its amount."""
    return bool(re.search(r"(?i)^(seat \d+|\d{1,3}[.)]\s)|\d\s\(\d[^()]*\)$", line))
