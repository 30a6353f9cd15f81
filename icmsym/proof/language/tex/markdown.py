"""Markdown or plain text as its formulas and the prose between them."""

import re
from dataclasses import replace

from icmsym.base.errors import InputError, LimitError

from . import vocabulary as v
from .inputs import MAX_PROJECT
from .macros import Allowance
from .meanings import Meanings
from .pieces import Boundary, Comment, Document, Formula, Piece, Words
from .tokens import SPACE, Source, Token

_OPENING = re.compile(
    r"(?P<fence>^[ \t]*(?:`{3,}+|~{3,}+))(?P<language>[^\n`]*)$"
    r"|(?P<code>`[^`\n]+`)"
    r"|(?P<comment><!--)"
    r"|(?P<mark>^[ \t]*%+ *icmsym\b[^\n]*)"
    r"|(?P<heading>^#{1,6})[ \t]"
    r"|(?P<item>^[ \t]*(?:[-*+]|[0-9]+\.)[ \t])"
    r"|(?P<paragraph>\n(?=[ \t]*\n))"
    r"|(?P<display>\$\$|\\\[)"
    rf"|\\begin\{{(?P<environment>(?:{'|'.join(sorted(v.DISPLAYS))})\*?)\}}"
    # As in Pandoc, $5 and $10 is no formula.
    r"|(?P<inline>\$(?=\S)(?:[^$`\\\n]|\\.|\n(?![ \t]*\n))++(?<=\S)\$(?![0-9])"
    r"|\\\([^\n]{1,500}?\\\))"
    r"|\\[\\$]",
    re.MULTILINE,
)
_EMPTY_LINE = re.compile(r"\n[ \t]*\n")
_LEVELS = ("section", "subsection", "subsubsection")


def scan_markdown(text: str, name: str) -> Document:
    """Code is passed over, and a comment `<!-- icmsym ... -->` is a mark.

    >>> [display.latex for display in scan_markdown("For $x > 0$, $$x < 2x$$", "a.md").displays]
    ['x < 2x']
    """
    if len(text) > MAX_PROJECT:
        raise LimitError(f"{name} is past the limit of {MAX_PROJECT:,} characters")
    return Document(_Page(text, name).pieces(), {name: text}, is_latex=False)


class _Page:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._position, self._line = 0, 1
        self._allowance = Allowance(MAX_PROJECT // 2)
        self._meanings = Meanings(self._allowance)
        self._pieces: list[Piece] = []
        self._missing: set[str] = set()

    def pieces(self) -> list[Piece]:
        while found := _OPENING.search(self._text, self._position):
            self._prose(found.start())
            self._follow(found)
        self._prose(len(self._text))
        return self._pieces

    def _here(self, text: str = "") -> Token:
        return Token(text, self._name, self._line, offset=self._position)

    def _move(self, end: int) -> None:
        self._line += self._text.count("\n", self._position, end)
        self._position = end

    def _prose(self, end: int) -> None:
        for line in self._text[self._position : end].splitlines(keepends=True):
            self._pieces.append(
                Words(self._here(), re.sub(r"[*_]+|\\(?=\$)", "", line.replace("\n", " ")))
            )
            self._move(self._position + len(line))

    def _find(self, closing: str, start: int) -> int:
        """Where it next stands, or the end of the text."""
        end = -1 if closing in self._missing else self._text.find(closing, start)
        if end < 0:
            self._missing.add(closing)
        return len(self._text) if end < 0 else end

    def _follow(self, found: re.Match[str]) -> None:
        start, end = found.end(), found.end()
        if found["fence"]:
            closing = found["fence"].strip()
            end = self._find(closing, start)
            if found["language"].strip() == "math":
                self._formula(start, end, closing)
                return
            end += len(closing)
        elif found["comment"] or found["mark"]:
            end = self._find("-->", start) + 3 if found["comment"] else end
            words = self._text[start : end - 3] if found["comment"] else found["mark"].strip(" \t%")
            if words.strip().lower().startswith("icmsym"):
                self._pieces.append(
                    Comment(self._here("% " + " ".join(words.split())), self._meanings.now())
                )
        elif found["heading"]:
            level = _LEVELS[min(len(found["heading"]), len(_LEVELS)) - 1]
            self._pieces.append(Boundary(self._here(), "section", level))
        elif found["item"] or found["paragraph"]:
            self._pieces.append(Boundary(self._here(), "item" if found["item"] else "paragraph"))
        elif found["inline"]:
            edge = "$" if found[0][0] == "$" else r"\)"
            self._formula(found.start() + len(edge), end - len(edge), edge, is_display=False)
            return
        elif found["display"] or found["environment"]:
            name = found["environment"] or ""
            closing = rf"\end{{{name}}}" if name else "$$" if found[0] == "$$" else r"\]"
            self._display(start, closing, name.removesuffix("*"))
            return
        else:
            self._prose(end)
        self._move(min(end, len(self._text)))

    def _display(self, start: int, closing: str, environment: str) -> None:
        """One that has no end in its paragraph must not take the next one's start for it."""
        blank = _EMPTY_LINE.search(self._text, start, start + 100_000)
        end = self._text.find(closing, start, blank.start() if blank else start + 100_000)
        if end >= 0:
            self._formula(start, end, closing, environment)
            return
        fault = self._here().error("this display is never closed")
        self._add(start, [], fault)
        self._move(blank.start() if blank else min(start + 100_000, len(self._text)))

    def _formula(
        self, start: int, end: int, closing: str, environment: str = "", is_display: bool = True
    ) -> None:
        """As in MathJax, a macro that one formula defines holds in the later ones."""
        line = self._line + self._text.count("\n", self._position, start)
        source, tokens, fault = Source(self._text[start:end], self._name, line), [], None
        try:
            while source:
                if not self._meanings.follow(token := source.pop(), source):
                    tokens.append(token)
        except InputError as error:
            fault = error
        end = min(end + len(closing), len(self._text))
        if fault or any(token.text != SPACE for token in tokens):
            formula = self._add(end, tokens, fault)
            self._pieces[-1] = replace(formula, is_display=is_display, environment=environment)
        self._move(end)

    def _add(self, end: int, tokens: list[Token], fault: InputError | None) -> Formula:
        macros = self._meanings.now()
        formula = Formula(self._here(), end, True, "", tokens, macros, self._allowance, fault)
        self._pieces.append(formula)
        return formula
