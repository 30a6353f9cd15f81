"""Text as tokens, with the characters that people paste from papers and word processors."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.render.safe_text import printable

from .limits import MAX_CHARACTERS, MAX_NAME
from .syntax import Node

T = TypeVar("T")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SIGNS = {
    **dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-"),
    **dict.fromkeys("\N{MULTIPLICATION SIGN}·⋅\N{ASTERISK OPERATOR}", "*"),
    **dict.fromkeys("÷\N{FRACTION SLASH}\N{DIVISION SLASH}", "/"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **{"≠": "!=", "==": "=", "**": "^", "≈": "~=", "⋯": "...", "→": "->", "↦": "->"},
    **{sign: sign for sign in ["<=", ">=", "!=", "~=", "...", "..", "->", *"+-*/^=<>()[],;:|"]},
}
_WORDS = {
    "∈": "in",
    "∞": "infinity",
    "∀": "forall",
    "∃": "exists",
    "¬": "not",
    "⇒": "implies",
    "⇔": "iff",
    "∧": "and",
    "\N{LOGICAL OR}": "or",
}
_HINTS = {
    "=<": "write <=",
    "=>": "write >= or implies",
    "<>": "write !=",
    "%": "write 0.5 or 1/2 for 50%",
    "{": "use round brackets",
    "}": "use round brackets",
    "\\": "put LaTeX between $ signs, or write a/b for a fraction and <= for \\le",
    "'": "write diff(e, w) for a derivative",
    "√": "write sqrt(x)",
    ".": "a list has three dots, as in z..., and a range two, as in 1..n",
    "!": "write factorial(n)",
    "&": "separate conditions with commas",
}
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b\ufeff]+)"
    r"|(?P<number>(?:[0-9]+(?:\.(?!\.))?[0-9]*|\.[0-9]+)(?:[eE][-+\u2212]?[0-9]+)?)"
    rf"|(?P<raised>[⁻⁺]?[{_SUPERSCRIPTS}]+)"
    rf"|(?P<name>[^\W\d{_SUPERSCRIPTS}¼-¾⅐-⅞][^\W{_SUPERSCRIPTS}¼-¾⅐-⅞]*"
    r"(?:(?<=_)\([a-z]\+[0-9]\))?['\u2032]*)"
    r"|(?P<sign>\*\*|\.\.\.?|->|[<>=!~]=|=<|=>|<>|.)",
    re.DOTALL,
)


class Token(NamedTuple):
    """The kind is "number", "name", "inset", "end" or the sign. `typed` is the text unfolded."""

    kind: str
    text: str
    position: int
    typed: str = ""
    tree: Node | None = None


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


class Column(NamedTuple):
    """The position of a node of plain text."""

    source: Passage
    position: int

    def error(self, complaint: str, kind: type[InputError] = InputError) -> InputError:
        return self.source.error(self.position, complaint, kind)


class Cursor:
    """The tokens of a passage, taken one by one."""

    def __init__(self, source: Passage) -> None:
        self._source = source
        self._tokens = tokens_of(source)[::-1]

    @property
    def next(self) -> Token:
        return self._tokens[-1]

    def peek(self, ahead: int) -> Token:
        return self._tokens[max(-1 - ahead, -len(self._tokens))]

    def take(self, *kinds: str) -> Token | None:
        return self._tokens.pop() if self.next.kind in kinds else None

    def take_word(self, *words: str) -> Token | None:
        return self.take("name") if self.next.text in words else None

    def expect(self, kind: str, wanted: str) -> Token:
        if self.next.kind != kind:
            raise self.unexpected(wanted)
        return self.next if kind == "end" else self._tokens.pop()

    def finish(self, result: T) -> T:
        if self.next.kind in (")", "]"):
            raise self.error("this bracket closes nothing")
        self.expect("end", "the end")
        return result

    def unexpected(self, wanted: str) -> InputError:
        found = "the end" if self.next.kind == "end" else quoted(self.next.text)
        hints = {
            "|": "; write abs(x) for an absolute value",
            **dict.fromkeys(["..", "..."], f"; {_HINTS['.']}"),
        }
        return self.error(f"found {found} but expected {wanted}{hints.get(self.next.kind, '')}")

    def error(
        self, complaint: str, at: Token | None = None, kind: type[InputError] = InputError
    ) -> InputError:
        return self._source.error((at or self.next).position, complaint, kind)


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
    tokens: list[Token] = []
    done, length = source.start, len(source.text)
    for start, end, tree in source.insets:
        if done <= start and end <= length:
            tokens += _typed(source, done, start)
            tokens.append(Token("inset", source.text[start:end], start, tree=tree))
            done = end
    return [*tokens, *_typed(source, done, length), Token("end", "", len(source.text.rstrip()))]


def _typed(source: Passage, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(source.text, start, end):
        text, at = match[0], match.start()
        folded = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
        if match.lastgroup == "raised":
            yield Token("^", "^", at, text)
            if folded[0] in "+-":
                yield Token(folded[0], folded[0], at)
            yield Token("number", folded.lstrip("+-"), at, text)
        elif match.lastgroup == "number":
            yield Token("number", folded, at)
        elif match.lastgroup == "name" and re.split("[('\u2032]", folded)[0].isidentifier():
            if len(folded) > MAX_NAME:
                complaint = f"this name is past the limit of {MAX_NAME} characters"
                raise source.error(at, complaint, LimitError)
            yield Token("name", folded.replace("\N{PRIME}", "'"), at, text)
        elif text in _WORDS:
            yield Token("name", _WORDS[text], at, text)
        elif known := _SIGNS.get(text) or _SIGNS.get(folded):
            yield Token(known, known, at)
        elif match.lastgroup != "space":
            hint = _HINTS.get(text, "use numbers, names, + - * / ^, brackets and comparisons")
            raise source.error(at, f'"{printable(text[:10])}" has no meaning here; {hint}')
