"""Where the blocks of a Markdown note are. Whatever else looks like one is refused by its line.

Passing over it would leave its results unchecked, and the note still ok.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from .structure import HEADINGS

if TYPE_CHECKING:
    from markdown_it.token import Token

# Attributes such as title="a.md" may follow the language, but no line of a result.
_INFO = re.compile(
    r'icmsym(?:\s+(?:[\w-]+=(?:"[^"]*"|[^\s"]+)|\{[^{}]*\}))*'
    r"|\{(?:[^{}]*\s)?\.icmsym(?:\s[^{}]*)?\}",
    re.IGNORECASE,
)
# In a block of these languages, the lines of a note are only shown.
_QUOTING = ("text", "txt", "plain", "plaintext", "markdown", "md", "console", "pycon", "diff")
_MARGIN = re.compile(r"(?:[\s\u200b\ufeff>*+.):0-9-]|\[\^[^\]]*\]|</?\w[^<>]*>)*+")
_OPENING = re.compile(r"([`~:]{3,}+|[`'\u2018\u2019]++(?=\w+\s*$))(.*)")
_LATE_OPENING = re.compile(r"(?<![`~])([`~]{3,}+)([^`~]*)$")
_CODE_SPAN = re.compile(r"(?<!`)(`++)(?:(?!\1).){1,200}+\1(?!`)")
_MARK = re.compile(r"(?:(?<![\w\\%])%++\s*+(\w[\w-]*)|<!--\s*+(\w[\w-]*)\s*+(?::|-->|given\b))")
_HEADING = re.compile(rf'(?:{"|".join(HEADINGS)}):?(?:\s+\S+)?\s*(?:["“].*|#.*)?$', re.IGNORECASE)
_CLAIM = re.compile(r"(?:show|have)\b(?!\s+that\b).*[=<>≤≥≈≠]", re.IGNORECASE)
_STATING = re.compile(r"(?:given|show)\b(?!\s+that\b)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*<!--.*-->\s*", re.DOTALL)
_BEGIN = "begin a block with ```icmsym, on a line of its own"
_HIDING = {
    "code_block": "this block is indented like code, so Markdown hides it",
    "html_block": "this block follows HTML with no empty line, so Markdown hides it",
}


class Fenced(NamedTuple):
    """The rows from its opening fence to past its closing one, counted from 0."""

    start: int
    end: int
    content: str


class Page:
    def __init__(self, text: str) -> None:
        from markdown_it import MarkdownIt  # A lone statement should not wait for this import.

        self.lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
        self._tokens = MarkdownIt().disable("inline").parse("\n".join(self.lines))

    @cached_property
    def blocks(self) -> list[Fenced]:
        return [
            Fenced(t.map[0], t.map[1], t.content) for t in self._tokens if t.map and _is_ours(t)
        ]

    def strays(self) -> Iterator[tuple[int, str]]:
        """The line of each thing that looks as if it were checked and is not, with the cause."""
        around = {row: token for token in self._tokens if token.map for row in range(*token.map)}
        last = None
        for row in range(len(self.lines)):
            if cause := self._cause(row, token := around.get(row)):
                if token is None or token is not last:
                    yield row + 1, cause
                last = token

    def _cause(self, row: int, token: "Token | None") -> str | None:
        line, kind = self._bare(row), token.type if token else ""
        if token and kind == "html_block" and _COMMENT.fullmatch(token.content):
            is_first = token.map and token.map[0] == row
            return _MARK_CAUSE if is_first and _has_mark(line) else None
        if token and token.map and kind == "fence":
            return self._cause_in_fence(row, token, *token.map)
        prose = _CODE_SPAN.sub("", line)
        if _opens_ours(_OPENING.match(line)) or _opens_ours(_LATE_OPENING.search(prose)):
            return _HIDING.get(kind, _BEGIN)
        if _has_mark(prose):
            return _MARK_CAUSE
        return _RESULT_CAUSE if self._is_result(row, is_code=kind == "code_block") else None

    def _cause_in_fence(self, row: int, fence: "Token", start: int, end: int) -> str | None:
        line = self._bare(row)
        is_closed = end - start > fence.content.count("\n") + 1
        if row == start and _is_ours(fence):
            if not is_closed and self._bare(end):
                return f"this block ends unclosed at line {end + 1}, which leaves its quote or list"
            return None
        if row == start:
            return _BEGIN if _names_us(fence.info) else None
        opening = _OPENING.match(line)
        if (
            opening
            and _opens_ours(opening)
            and (opening[1].startswith(fence.markup) or not is_closed)
        ):
            return f"the block of line {start + 1} is not closed before this one"
        language = fence.info.strip().lower().partition(" ")[0]
        if _is_ours(fence) or (is_closed and (language in _QUOTING or _quotes_a_block(fence))):
            return None
        if language in ("", "math", "{=latex}") and _has_mark(line):
            return _MARK_CAUSE
        return _RESULT_CAUSE if self._is_result(row, is_code=not language) else None

    def _is_result(self, row: int, *, is_code: bool) -> bool:
        """In prose a line may begin with "show" by chance, so there it takes a heading too."""
        line = self._bare(row)
        if is_code and _CLAIM.match(line):
            return True
        if not _HEADING.match(line):
            return False
        below = [text for n in range(row + 1, row + 9) if (text := self._bare(n))]
        return bool(below and _STATING.match(below[0]) and any(map(_CLAIM.match, below)))

    def _bare(self, row: int) -> str:
        """Without the signs of quotes, lists, footnotes and HTML around it."""
        line = self.lines[row] if row < len(self.lines) else ""
        return line.lstrip() if line.lstrip().startswith(":::") else _MARGIN.sub("", line, 1)


_MARK_CAUSE = "a mark counts only in a .tex file; here, state the result in an ```icmsym block"
_RESULT_CAUSE = (
    "this looks like a result, but is in no icmsym block; "
    "begin its block with ```icmsym, or with ```text to show it unchecked"
)


def is_our_name(word: str) -> bool:
    """Also when it is mistyped."""
    return bool(get_close_matches(word[:20].lower(), ["icmsym"], cutoff=0.8))


def _is_ours(token: "Token") -> bool:
    return token.type == "fence" and bool(_INFO.fullmatch(token.info.strip()))


def _names_us(info: str) -> bool:
    """A title or a file's name may hold the word."""
    words = re.findall(r"[^\W_]+", re.sub(r'=\s*(?:"[^"]*"|\S+)', "", info[:200]))
    is_quoting = bool(words) and words[0].lower() in _QUOTING
    return not is_quoting and any(map(is_our_name, [*words, "".join(words[:2])]))


def _opens_ours(opening: re.Match[str] | None) -> bool:
    return opening is not None and _names_us(opening[2])


def _quotes_a_block(fence: "Token") -> bool:
    return any(_opens_ours(_OPENING.match(line.strip())) for line in fence.content.split("\n")[:50])


def _has_mark(line: str) -> bool:
    return any(is_our_name(found[1] or found[2]) for found in _MARK.finditer(line))
