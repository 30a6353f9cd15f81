"""Text as tokens, with the characters that people paste from papers and word processors."""

import re
import unicodedata
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.render.safe_text import printable

from .limits import MAX_CHARACTERS, MAX_NAME
from .syntax import Node

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SIGNS = {
    **dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-"),
    **dict.fromkeys("\N{MULTIPLICATION SIGN}·⋅\N{ASTERISK OPERATOR}", "*"),
    **dict.fromkeys("÷\N{FRACTION SLASH}\N{DIVISION SLASH}", "/"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **{"≠": "!=", "==": "=", "**": "^", "≈": "~=", "⋯": "..."},
    **{sign: sign for sign in ["<=", ">=", "!=", "~=", "...", *"+-*/^=<>()[],;|"]},
}
_HINTS = {
    "=<": "write <=",
    "=>": "write >=; a hypothesis goes in a condition of its own",
    "<>": "write !=",
    "%": "write 0.5 or 1/2 for 50%",
    "{": "use round brackets",
    "}": "use round brackets",
    "\\": "put LaTeX between $ signs, or write a/b for a fraction and <= for \\le",
    "'": "write diff(e, w) for a derivative",
    "√": "write sqrt(x)",
    ".": "a list is written with three dots, as in z...",
    "&": "separate conditions with commas",
}
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b\ufeff]+)"
    r"|(?P<number>(?:[0-9]+(?:\.(?!\.\.))?[0-9]*|\.[0-9]+)(?:[eE][-+\u2212]?[0-9]+)?)"
    rf"|(?P<raised>[⁻⁺]?[{_SUPERSCRIPTS}]+)"
    rf"|(?P<name>[^\W\d{_SUPERSCRIPTS}¼-¾⅐-⅞][^\W{_SUPERSCRIPTS}¼-¾⅐-⅞]*"
    r"(?:(?<=_)\([a-z]\+[0-9]\))?['\u2032]*)"
    r"|(?P<sign>\*\*|\.\.\.|[<>=!~]=|=<|=>|<>|.)",
    re.DOTALL,
)


class Token(NamedTuple):
    """The kind is "number", "name", "end" or the sign itself. `typed` is the text unfolded."""

    kind: str
    text: str
    position: int
    typed: str = ""


class Inset(NamedTuple):
    """A stretch of a passage that another reader has read already. The text only shows it."""

    start: int
    end: int
    tree: Node


class Passage(NamedTuple):
    """Text, what to call it in a message, and where to start reading it.

    With `line`, the text starts on that line of a file, and a message names the line at fault.
    """

    text: str
    place: str
    start: int = 0
    line: int = 0
    insets: tuple[Inset, ...] = ()

    def error(
        self, position: int, complaint: str, kind: type[InputError] = InputError
    ) -> InputError:
        """A message that points at a column."""
        if self.line:
            earlier = self.text[:position].split("\n")
            own = self.text.split("\n")[len(earlier) - 1]
            place = f"{self.place}, line {self.line + len(earlier) - 1}"
            return Passage(own, place).error(len(earlier[-1]), complaint, kind)
        start = max(position - 50, 0)
        before = ("..." if start else "") + self.text[start:position]
        after = self.text[position : position + 25] + "..." * (len(self.text) > position + 25)
        before, after = (printable(re.sub(r"\s", " ", part)) for part in (before, after))
        pointer = f"  {before}{after}\n  {' ' * len(before)}^"
        return kind(f"{self.place}, column {position + 1}: {complaint}\n{pointer}")


def is_name(text: str) -> bool:
    """Whether the text reads back as this one name."""
    try:
        return tokens_of(Passage(text, ""))[:-1] == [Token("name", text, 0, text)]
    except InputError:
        return False


def tokens_of(source: Passage) -> list[Token]:
    if len(source.text) > MAX_CHARACTERS:
        place = f"{source.place}, line {source.line}" if source.line else source.place
        raise LimitError(f"{place} is past the limit of {MAX_CHARACTERS:,} characters")
    tokens = []
    for match in _TOKEN.finditer(source.text, source.start):
        text, at = match[0], match.start()
        folded = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
        if match.lastgroup == "raised":
            sign = [Token(folded[0], folded[0], at)] if folded[0] in "+-" else []
            tokens += [
                Token("^", "^", at, text),
                *sign,
                Token("number", folded.lstrip("+-"), at, text),
            ]
        elif match.lastgroup == "number":
            tokens.append(Token("number", folded, at))
        elif match.lastgroup == "name" and re.split("[('\u2032]", folded)[0].isidentifier():
            if len(folded) > MAX_NAME:
                complaint = f"this name is past the limit of {MAX_NAME} characters"
                raise source.error(at, complaint, LimitError)
            tokens.append(Token("name", folded.replace("\N{PRIME}", "'"), at, text))
        elif known := _SIGNS.get(text) or _SIGNS.get(folded):
            tokens.append(Token(known, known, at))
        elif match.lastgroup != "space":
            hint = _HINTS.get(text, "use numbers, names, + - * / ^, brackets and comparisons")
            raise source.error(at, f'"{printable(text[:10])}" has no meaning here; {hint}')
    return [*tokens, Token("end", "", len(source.text.rstrip()))]
