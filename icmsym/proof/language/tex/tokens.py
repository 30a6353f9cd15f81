"""TeX's tokens, each with its line, and a stream that hands them out as arguments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from icmsym.base.errors import InputError
from icmsym.render.safe_text import printable

SPACE, PARAGRAPH = " ", r"\par"
_TOKEN = re.compile(
    r"(?P<verbatim>\\begin\{(?P<kind>[vV]erbatim\*?|lstlisting|minted|comment)\}"
    r".*?(?:\\end\{(?P=kind)\}|\Z)"
    r"|\\verb\*?(?P<edge>[^a-zA-Z\s])[^\n]*?(?:(?P=edge)|$))"
    r"|(?P<comment>%[^\n]*)(?:\n[ \t]*(?!\s))?"
    r"|(?P<space>[\s\ufeff\u200b]+)"
    r"|\\[a-zA-Z]+|\\.|.",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A character, a command, a space, or a whole comment."""

    text: str
    place: str
    line: int

    @property
    def is_command(self) -> bool:
        return self.text.startswith("\\")

    def error(self, complaint: str, kind: type[InputError] = InputError) -> InputError:
        return kind(printable(f"{self.place}, line {self.line}: {complaint}"))


def tokens_of(text: str, place: str, line: int = 1) -> Iterator[Token]:
    for match in _TOKEN.finditer(re.sub(r"\r\n?", "\n", text)):
        breaks = match[0].count("\n")
        if match["space"]:
            yield Token(PARAGRAPH if breaks > 1 else SPACE, place, line)
        elif match["verbatim"]:
            yield Token(r"\verb", place, line)
        else:
            yield Token(match["comment"] or re.sub(r"\s", " ", match[0]), place, line)
        line += breaks


def spelled(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)


class Stream:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self._left = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self._left)

    def pop(self) -> Token:
        return self._left.pop()

    def push(self, tokens: list[Token]) -> None:
        self._left += reversed(tokens)

    def peek(self) -> str:
        """The very next token, even if it is a space."""
        return self._left[-1].text if self._left else ""

    def upcoming(self) -> str:
        """The next token after any spaces and comments, which are dropped."""
        while self.peek() == SPACE or self.peek().startswith("%"):
            self.pop()
        return self.peek()

    def take(self, text: str) -> bool:
        if found := self.upcoming() == text:
            self.pop()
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
        while self._left:
            token = self.pop()
            if token.text == closing and depth <= 0:
                return found
            depth += (token.text == "{") - (token.text == "}")
            found.append(token)
        raise opening.error(f"{opening.text} has no closing {closing}")
