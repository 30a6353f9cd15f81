"""A place among a formula's signs, what can be seen ahead of it, and messages about it."""

from collections.abc import Iterator
from dataclasses import replace

from icmsym.base.errors import InputError, quoted, shortened
from icmsym.proof.language.limits import MAX_NAME

from . import vocabulary as v
from .layout import Sign, written
from .rows import unread_text

_MISPLACED = {
    "|": "these bars may pair in several ways; write \\left| and \\right|",
    "'": "a prime is read only on a letter; write \\frac{d}{dx}(...) for a derivative",
    "_": "a subscript is read only on a letter",
    "^": "this power has no base of its own; add brackets",
    ".": "this point is neither a decimal point nor the end; write \\cdot for a product",
    "}": "this brace closes nothing",
    "$": "a dollar sign cannot stand inside a formula",
    **dict.fromkeys(v.CLOSING, "this bracket closes nothing"),
    **dict.fromkeys(v.COMPARISONS, "a comparison inside a bracket or a fraction is not read"),
    **dict.fromkeys(v.OPERATORS, "an operator stands where a number or a letter should"),
}


def two_readings(at: Sign, first: str, second: str) -> InputError:
    both = f"{shortened(first, 60)} or {shortened(second, 60)}"
    return at.error(f"this may mean {both}; write the one that you mean, with brackets or \\cdot")


class Cursor:
    """Before the first sign and after the last stands one with no text."""

    def __init__(self, signs: list[Sign], at: Sign) -> None:
        edge = Sign("", at.place, signs[-1].line if signs else at.line)
        self._signs, self._position = [edge, *signs, edge], 1

    @property
    def next(self) -> Sign:
        return self._signs[self._position]

    @property
    def previous(self) -> Sign:
        return self._signs[self._position - 1]

    def ahead(self, count: int) -> Sign:
        return self._signs[min(self._position + count, len(self._signs) - 1)]

    def pop(self) -> Sign:
        self._position += 1
        return self.previous

    def take(self, *texts: str) -> Sign | None:
        return self.pop() if self.next.text in texts else None

    def unexpected(self) -> InputError:
        sign = self.next
        if not sign.text:
            return sign.error("a number or a letter is missing at the end of an expression")
        if sign.text == v.TEXT:
            return unread_text(sign)
        if sign.text in _MISPLACED:
            return sign.error(_MISPLACED[sign.text])
        name = shortened(sign.text, 40) if sign.is_command else quoted(written([sign]).strip())
        hint = v.HINTS.get(sign.text)
        if not hint and sign.text[1:].isalpha():
            hint = "if it is a macro of yours, give its \\newcommand in the file or in the mark"
        return sign.error(f"{name} is not read" + f"; {hint}" * bool(hint))

    def bare_word(self) -> tuple[str, str]:
        """The Latin letters that start here with no space among them, and the sign after them."""

        def joins(count: int) -> bool:
            pair = self.ahead(count - 1), self.ahead(count)
            return all(s.text.isalpha() for s in pair) and not pair[1].gap

        if joins(0):
            return "", ""
        length = next((count for count in range(1, MAX_NAME) if not joins(count)), MAX_NAME)
        return "".join(self.ahead(n).text for n in range(length)), self.ahead(length).text

    def bracket_holds_a_list(self) -> bool:
        return any(self._signs[n].text in (",", ";") for n in self._in_bracket())

    def bracket_holds_one_sign(self) -> bool:
        return self.ahead(2).text in v.CLOSING

    def bracket_the_groups(self) -> None:
        """Turn `(a, b; c)` into `([a, b], [c])`, if a semicolon parts two bare lists."""
        inside = list(self._in_bracket())
        marks = [n for n in inside if self._signs[n].text == ";"]
        if len(marks) == 1 and self.ahead(1).text != "[":
            left, right = (replace(self.next, text=text) for text in "[]")
            self._signs.insert(inside[-1], right)
            self._signs[marks[0] : marks[0] + 1] = [right, self._signs[marks[0]], left]
            self._signs.insert(self._position + 1, left)

    def _in_bracket(self) -> Iterator[int]:
        """The positions directly inside the bracket that opens here, and that of its end."""
        depth = 0
        for n in range(self._position, len(self._signs)):
            text = self._signs[n].text
            depth += (text in v.BRACKETS) - (text in v.CLOSING)
            if depth <= 1:
                yield n
            if depth <= 0:
                return
