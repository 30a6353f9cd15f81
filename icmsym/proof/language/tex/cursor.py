"""A place among a formula's signs, what can be seen ahead of it, and messages about it."""

from functools import cached_property

from icmsym.base.errors import InputError, quoted, shortened
from icmsym.proof.language.limits import MAX_NAME

from . import vocabulary as v
from .layout import Sign, shown
from .remarks import unread_text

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
    **dict.fromkeys(v.LOGIC | {v.AND}, "a statement stands where a number should, or is missing"),
    **dict.fromkeys(v.SETS, "a set is read only after \\in"),
    ",": "a list stands where one number should",
    v.MATRIX: "a matrix or an array is not read",
}


def two_readings(at: Sign, first: str, second: str) -> InputError:
    both = f"{shortened(first, 60)} or {shortened(second, 60)}"
    return at.error(f"this may mean {both}; write the one that you mean, with brackets or \\cdot")


class Cursor:
    """Before the first sign and after the last stands one with no text."""

    def __init__(self, signs: list[Sign], at: Sign) -> None:
        edge = Sign("", at.place, signs[-1].line if signs else at.line)
        self._signs, self.position = [edge, *signs, edge], 1

    @property
    def next(self) -> Sign:
        return self._signs[self.position]

    @property
    def previous(self) -> Sign:
        return self._signs[self.position - 1]

    def ahead(self, count: int) -> Sign:
        return self._signs[min(self.position + count, len(self._signs) - 1)]

    def pop(self) -> Sign:
        if not self.next.text:
            raise self.unexpected()
        self.position += 1
        return self.previous

    def take(self, *texts: str) -> Sign | None:
        return self.pop() if self.next.text in texts else None

    def scripts(self) -> dict[str, Sign]:
        """A subscript and a superscript, in either order."""
        found: dict[str, Sign] = {}
        while self.next.text in ("_", "^") and self.next.text not in found:
            script = self.pop()
            found[script.text] = script
        return found

    def take_words(self, *words: str) -> Sign | None:
        return (
            self.pop()
            if self.next.text == v.TEXT and self.next.words.strip(" ,:") in words
            else None
        )

    def finish(self) -> None:
        if self.next.text:
            raise self.unexpected()

    def unexpected(self) -> InputError:
        sign = self.next
        if not sign.text:
            return sign.error("a number or a letter is missing at the end of an expression")
        if sign.text == v.TEXT:
            return unread_text(sign)
        if sign.text in _MISPLACED:
            return sign.error(_MISPLACED[sign.text])
        name = shortened(sign.text, 40) if sign.is_command else quoted(shown([sign]).strip())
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

    def since(self, position: int) -> list[Sign]:
        return self._signs[position : self.position]

    def rest(self) -> list[Sign]:
        start, self.position = self.position, len(self._signs) - 1
        return self.since(start)

    def bracket(self) -> list[Sign]:
        """The signs from the bracket that opens here to the one that closes it."""
        return self._signs[self.position : self._ends.get(self.position, self.position) + 1]

    def bracket_holds(self, *texts: str) -> bool:
        """Directly, and not in a further bracket."""
        position, end = self.position + 1, self._ends.get(self.position, 0)
        while position < end and self._signs[position].text not in texts:
            position = self._ends.get(position, position) + 1
        return position < end

    def skip_bracket(self) -> None:
        if self.position not in self._ends:
            raise self.next.error(f"the bracket {shown([self.next]).strip()} is not closed")
        self.position = self._ends[self.position] + 1

    @cached_property
    def _ends(self) -> dict[int, int]:
        ends, openings = {}, []
        for position, sign in enumerate(self._signs):
            if sign.text in v.BRACKETS:
                openings.append(position)
            elif sign.text in v.CLOSING and openings:
                ends[openings.pop()] = position
        return ends
