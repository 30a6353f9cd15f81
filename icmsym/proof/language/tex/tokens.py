"""TeX's tokens, each with its line, and streams that hand them out as arguments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from icmsym.base.errors import InputError
from icmsym.render.safe_text import printable

SPACE, PARAGRAPH, VERBATIM = " ", r"\par", r"\verb"
_PROSE = re.compile(r"[^\\{}$%&*\[\]\s\ufeff\u200b][^\\{}$%&\[\]\n]*")


@cache
def _token_pattern(letters: str) -> re.Pattern[str]:
    return re.compile(
        r"(?P<verbatim>\\(?:url|href|nolinkurl|path|lstinline)\{[^{}\n]*\}"
        r"|\\(?:verb\*?|lstinline(?:\[[^\[\]\n]*\])?|mintinline\{\w*\})"
        r"(?:\{[^{}\n]*\}|(?P<edge>[^a-zA-Z\s@{}])[^\n]*?(?:(?P=edge)|$)))"
        r"|(?P<comment>%[^\n]*)(?:\n[ \t]*(?!\s))?"
        r"|(?P<space>[\s\ufeff\u200b]+)"
        rf"|\\[a-zA-Z{letters}]+|\\.|.",
        re.DOTALL | re.MULTILINE,
    )


@dataclass(slots=True, eq=False)
class Token:
    """A character, a command, a space, or a whole comment.

    One that a macro made stands where the macro was used, and `made_by` names the macros.
    """

    text: str
    place: str
    line: int
    offset: int = field(default=0, kw_only=True)
    made_by: frozenset[str] = field(default=frozenset(), kw_only=True)

    @property
    def is_command(self) -> bool:
        return self.text.startswith("\\")

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("%")

    def beside(self, text: str) -> "Token":
        return Token(text, self.place, self.line, offset=self.offset, made_by=self.made_by)

    def error(self, complaint: str, kind: type[InputError] = InputError) -> InputError:
        return kind(printable(f"{self.place}, line {self.line}: {complaint}"))


def tokens_of(text: str, place: str, line: int = 1) -> Iterator[Token]:
    source = Source(text, place, line)
    while source:
        yield source.pop()


def spelled(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens if not token.is_comment)


class Stream:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self._left = list(tokens)[::-1]
        self.last = ""  # The text of the token that was popped last.

    def __bool__(self) -> bool:
        return bool(self._left)

    def pop(self) -> Token:
        token = self._left.pop()
        self.last = token.text
        return token

    def push(self, tokens: list[Token]) -> None:
        self._left += reversed(tokens)

    def peek(self) -> str:
        """The very next token, even if it is a space."""
        return self._left[-1].text if self else ""

    def upcoming(self) -> str:
        """The next token after any spaces and comments, which are dropped."""
        while self.peek() == SPACE or self.peek().startswith("%"):
            self.pop()
        return self.peek()

    def take(self, text: str) -> bool:
        """If that is not what comes next, the spaces and comments before it stay too."""
        passed = []
        while self.peek() == SPACE or self.peek().startswith("%"):
            passed.append(self.pop())
        if found := self.peek() == text:
            self.pop()
        else:
            self.push(passed)
        return found

    def take_matching(self, pattern: re.Pattern[str], most: int = 40) -> re.Match[str] | None:
        """The next tokens, if their text begins with the pattern."""
        ahead: list[Token] = []
        while self and len(ahead) < most and not self.peek().startswith("%"):
            ahead.append(self.pop())
            if ahead[-1].text in (r"\begin", PARAGRAPH):  # What follows may be verbatim.
                break
        found = pattern.match(spelled(ahead))
        left = found.end() if found else 0
        while left > 0:
            left -= len(ahead.pop(0).text)
        self.push(ahead)
        return found

    def argument(self, command: Token) -> list[Token]:
        """One token, or what a pair of braces holds."""
        if self.upcoming() in ("", "}"):
            raise command.error(f"{command.text} lacks an argument")
        first = self.pop()
        return self.until("}", first) if first.text == "{" else [first]

    def optional(self, command: Token) -> list[Token] | None:
        return self.until("]", command) if self.take("[") else None

    def until(self, closing: str, opening: Token) -> list[Token]:
        """Up to a token outside any braces, which is dropped."""
        found: list[Token] = []
        depth = 0
        while self:
            token = self.pop()
            if token.text == closing and depth <= 0:
                return found
            depth += (token.text == "{") - (token.text == "}")
            found.append(token)
        raise opening.error(f"{opening.text} has no closing {closing}")


class Source(Stream):
    """A text that is cut into tokens only as they are asked for, as TeX does.

    `letters` are the further characters that a command's name may hold, such as @.
    """

    def __init__(self, text: str, place: str, line: int = 1, letters: str = "") -> None:
        super().__init__([])
        self.place, self.letters = place, letters
        self.comments: list[Token] = []
        self.text, self._position, self._line = re.sub(r"\r\n?", "\n", text), 0, line

    def __bool__(self) -> bool:
        if not self._left and (
            found := _token_pattern(self.letters).match(self.text, self._position)
        ):
            if found["space"]:
                text = PARAGRAPH if found[0].count("\n") > 1 else SPACE
            elif found["verbatim"]:
                text = VERBATIM
            else:
                text = found["comment"] or ("\\ " if found[0][-1].isspace() else found[0])
            self._left.append(self._cut(text, found.end()))
            if found["comment"]:
                self.comments.append(self._left[-1])
        return bool(self._left)

    @property
    def offset(self) -> int:
        """Where the next token starts."""
        return self._left[-1].offset if self._left else self._position

    def prose(self) -> Token | None:
        """Up to a line of plain words at once."""
        found = None if self._left else _PROSE.match(self.text, self._position)
        return found and self._cut(found[0], found.end())

    def verbatim(self, closing: str) -> str | None:
        """The text up to `closing`, which is passed too. None if it never comes."""
        start = self._left[-1].offset if self._left else self._position
        if (end := self.text.find(closing, start)) < 0:
            return None
        self._left.clear()
        self._cut("", max(end + len(closing), self._position))
        return self.text[start:end]

    def end_with_this_line(self) -> None:
        if (end := self.text.find("\n", max(self.offset - 1, 0))) >= 0:
            self.text = self.text[:end]

    def _cut(self, text: str, end: int) -> Token:
        token = Token(text, self.place, self._line, offset=self._position)
        self._line += self.text.count("\n", self._position, end)
        self._position = end
        return token
