"""A .tex file: the displays that are marked, read with the macros that are in force at each."""

from collections import ChainMap
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_CHARACTERS

from . import vocabulary as v
from .chains import TexChain, chain_of
from .formulas import Mixed
from .layout import signs_of
from .macros import DEFINERS, Expander, Macro, read_definition
from .marks import MARK, Mark
from .rows import statements_of
from .symbols import Scope
from .tokens import PARAGRAPH, SPACE, Stream, Token, spelled, tokens_of

MAX_SOURCE = 2_000_000
_GROUPS = {"{": 1, r"\begingroup": 1, r"\bgroup": 1, "}": -1, r"\endgroup": -1, r"\egroup": -1}
_EDGES = {r"\begin", r"\end", r"\[", r"\]"}
_NO_CONDITIONALS = {r"\iff", r"\ifthenelse"}


@dataclass(frozen=True)
class MarkedDisplay:
    """`line` is the mark's. `given` is plain text, and empty if there are no hypotheses.

    `induction` is the list of `by induction on z...`, as it was typed.
    """

    line: int
    id: str | None
    given: str
    cites: tuple[str, ...]
    induction: str | None
    statements: tuple[TexChain, ...]


@dataclass(frozen=True)
class TexSource:
    """`unchecked` counts the displays that have no mark."""

    displays: tuple[MarkedDisplay, ...]
    unchecked: int


def read_source(text: str, name: str, *, functions: Collection[str] = ()) -> TexSource:
    r"""Only marked displays, and the macros that they use, need to be readable.

    >>> source = read_source("% icmsym half: given x > 0\n\\[ \\frac x2 < x. \\] $$y$$", "a.tex")
    >>> source.displays[0].statements[0].steps, source.unchecked
    ((TexStep(line=2, comparison='<', expression='x', remark=''),), 1)
    """
    if len(text) > MAX_SOURCE:
        raise LimitError(f"{name} is past the limit of {MAX_SOURCE:,} characters")
    return _Scan(Stream(tokens_of(text, name)), functions).source()


class _Definitions:
    """The macros in force. One that is defined inside a group ends with it."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self._hidden: list[dict[str, Macro | None]] = []
        self._conditionals = 0
        self._unsteady: set[str] = set()

    def follow(self, token: Token, stream: Stream) -> None:
        if token.text in _GROUPS:
            self.group(_GROUPS[token.text])
        elif token.text in DEFINERS:
            self._define(token, stream, is_global=token.text in (r"\gdef", r"\xdef"))
        elif token.text == r"\global" and stream.upcoming() in DEFINERS:
            self._define(stream.pop(), stream, is_global=True)
        elif token.text in (r"\newenvironment", r"\renewenvironment"):
            stream.take("*")
            stream.argument(token), stream.optional(token), stream.optional(token)
            self._unsettle([*stream.argument(token), *stream.argument(token)])
        elif token.text == r"\newif":
            stream.argument(token)
        elif token.text.startswith(r"\if") and token.text not in _NO_CONDITIONALS:
            self._conditionals += stream.peek() != "{"
        elif token.text == r"\fi":
            self._conditionals = max(self._conditionals - 1, 0)

    def group(self, change: int) -> None:
        if change > 0:
            self._hidden.append({})
        elif self._hidden:
            for name, macro in self._hidden.pop().items():
                self.macros.pop(name, None)
                if macro is not None:
                    self.macros[name] = macro

    def _define(self, definer: Token, stream: Stream, is_global: bool) -> None:
        for name, macro in read_definition(definer, stream, self.macros).items():
            self._unsettle(list(macro.body))
            if name in self._unsteady:
                continue
            if self._conditionals:
                macro = Macro(flaw=f"line {definer.line} defines it under a condition")
            if is_global and any(name in hidden for hidden in self._hidden[-100:]):
                macro = Macro(flaw=f"line {definer.line} defines it globally inside a group")
                self._unsteady.add(name)
            if self._hidden and not is_global:
                self._hidden[-1].setdefault(name, self.macros.get(name))
            self.macros[name] = macro

    def _unsettle(self, body: list[Token]) -> None:
        """What another macro or an environment defines may change at any point."""
        named = (token for token in body if token.text not in ("{", "*", SPACE))
        for definer, name in pairwise(named):
            if definer.text in DEFINERS and name.is_command:
                self._unsteady.add(name.text)
                self.macros[name.text] = Macro(flaw=f"line {name.line} defines it indirectly")


class _Scan:
    def __init__(self, stream: Stream, functions: Collection[str]) -> None:
        self._stream, self._functions = stream, functions
        self._definitions = _Definitions()
        self._expander = Expander(self._definitions.macros)
        self._mark: Mark | None = None
        self._text_line: int | None = None  # where text first follows the mark
        self._displays: list[MarkedDisplay] = []
        self._unchecked = 0

    def source(self) -> TexSource:
        is_inline = False
        while token := self._next():
            text = token.text
            if MARK.match(text):
                self._check_mark(None)
                self._mark = self._mark or Mark(token)
                self._mark.add(token)
                is_inline = False
            elif text in (SPACE, PARAGRAPH) or text.startswith("%"):
                is_inline &= text != PARAGRAPH
            elif text == "$" and (is_inline or self._stream.peek() != "$"):
                self._check_mark(token)
                is_inline = not is_inline
            else:
                self._check_mark(token)
                self._follow(token)
        if self._mark:
            raise self._no_display(self._mark)
        return TexSource(tuple(self._displays), self._unchecked)

    def _next(self) -> Token | None:
        """Of the macros, only those that open or close an environment are expanded here."""
        while self._stream:
            token = self._stream.pop()
            macro = self._definitions.macros.get(token.text)
            start = [t.text for t in macro.body[:3] if t.text != SPACE][:1] if macro else []
            if not set(start) & _EDGES or not self._expander.expand(token, self._stream):
                return token
        return None

    def _check_mark(self, text: Token | None) -> None:
        """The display must open on the first line of text after its mark."""
        if self._mark is None:
            return
        if self._text_line is not None and (text is None or text.line != self._text_line):
            raise self._no_display(self._mark)
        self._text_line = text.line if text else None

    def _no_display(self, mark: Mark) -> InputError:
        return mark.start.error(
            "no display follows this mark; put it on the line before \\[, $$ or \\begin{align}"
        )

    def _follow(self, token: Token) -> None:
        if token.text in (r"\begin", r"\end"):
            name = spelled(self._stream.argument(token))
            if token.text == r"\begin" and name.removesuffix("*") in v.DISPLAYS:
                if name.removesuffix("*") in v.WITH_COLUMNS:
                    self._stream.argument(token)
                self._display(token, name)
            else:
                self._definitions.group(1 if token.text == r"\begin" else -1)
        elif token.text in ("$", r"\["):
            if token.text == "$":
                self._stream.pop()
            self._display(token, "$$" if token.text == "$" else r"\]")
        else:
            self._definitions.follow(token, self._stream)

    def _display(self, opening: Token, end: str) -> None:
        body = self._body(opening, end)
        mark, self._mark, self._text_line = self._mark, None, None
        if mark is None:
            self._unchecked += 1
            return
        if len(body) > MAX_CHARACTERS:
            complaint = f"this display is past the limit of {MAX_CHARACTERS:,} characters"
            raise opening.error(complaint, LimitError)
        self._expander.macros = ChainMap(mark.macros, self._definitions.macros)
        given = [Mixed(tokens, self._expander) for tokens in mark.given]
        statements = statements_of(signs_of(body, self._expander, end.removesuffix("*")))
        self._expander.macros = self._definitions.macros
        if not statements:
            raise opening.error("this display is empty")
        scope = Scope({name for text in given for name in text.names}, self._functions)
        hypotheses, chains = scope.read(
            lambda: (
                ", ".join(text.plain(scope) for text in given),
                tuple(chain_of(statement, scope) for statement in statements),
            )
        )
        self._displays.append(
            MarkedDisplay(
                mark.start.line, mark.id, hypotheses, tuple(mark.cites), mark.induction, chains
            )
        )

    def _body(self, opening: Token, end: str) -> list[Token]:
        body: list[Token] = []
        while token := self._next():
            if MARK.match(token.text):
                raise token.error(
                    f"this mark is inside the display of line {opening.line}; put it before"
                )
            if token.text == end or (token.text == self._stream.peek() == "$" and end == "$$"):
                if end == "$$":
                    self._stream.pop()
                return body
            body.append(token)
            if token.text == r"\end":
                name = self._stream.argument(token)
                if spelled(name) == end:
                    return body[:-1]
                body += [Token("{", token.place, token.line), *name]
                body.append(Token("}", token.place, token.line))
        raise opening.error("this display is never closed")
