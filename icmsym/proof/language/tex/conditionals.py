"""TeX's conditionals. A branch is passed over only if TeX surely passes over it."""

import operator
import re
from collections.abc import Callable

from . import vocabulary as v
from .meanings import Meanings
from .tokens import Stream, Token

_PRIMITIVES = v.commands(
    "if ifcase ifcat ifcsname ifdefined ifdim ifeof iffalse ifhbox ifhmode ifinner ifmmode ifnum "
    "ifodd iftrue ifvbox ifvmode ifvoid ifx"
)
# Of ifthen and etoolbox, which have no \fi.
_WITH_ARGUMENTS = re.compile(
    r"\\if(?:f|thenelse|blank|bool(?:expr|e)?|toggle|inlist\w*|(?:cs)?(?:un)?def(?!ined)\w*"
    r"|(?:str|cs|num|dim)(?:equal|empty|void|comp|greater|less|odd|string|macro))"
)
_NUMBERS = re.compile(r" ?([0-9]{1,9}) ?([<=>]) ?([0-9]{1,9})(?![0-9])")
_CHARACTERS = re.compile(r" ?([0-9])([^\\])")
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


class Conditionals:
    """`passed` is told of each token that is passed over."""

    def __init__(self, meanings: Meanings, passed: Callable[[Token], None]) -> None:
        self._meanings, self._passed = meanings, passed
        self._decided: list[bool] = []

    def follow(self, token: Token, stream: Stream) -> bool:
        """Whether the token was a conditional's, and so is used up."""
        if token.text == r"\unless" and stream.upcoming().startswith(r"\if"):
            stream.pop()
            self._open(token, None, stream)
        elif self._opens(token, stream):
            self._open(token, self._truth(token, stream), stream)
        elif token.text == r"\fi" and self._decided:
            self._meanings.undecided -= not self._decided.pop()
        elif token.text == r"\else" and self._decided[-1:] == [True]:
            self._pass_over(token, stream)
            self._decided.pop()
        else:
            return False
        return True

    def _open(self, token: Token, truth: bool | None, stream: Stream) -> None:
        if truth is not False or self._pass_over(token, stream) == r"\else":
            self._decided.append(truth is not None)
            self._meanings.undecided += truth is None
        if token.text == r"\ifx":
            for _ in range(2):  # It compares these, and does not run them.
                if stream.upcoming().startswith("\\"):
                    stream.pop()

    def _name(self, token: Token) -> str:
        macro = self._meanings.macro(token.text)
        if macro is None or (macro.flaw and len(macro.body) <= 1):
            return token.text
        return macro.body[0].text if len(macro.body) == 1 and not macro.arguments else ""

    def _opens(self, token: Token, stream: Stream) -> bool:
        """Of the other names that begin with if, those that take arguments have no \\fi."""
        name = self._name(token)
        if not name.startswith(r"\if"):
            return False
        if name in _PRIMITIVES or (name != r"\iff" and self._meanings.macro(token.text)):
            return True
        return stream.peek() != "{" and not _WITH_ARGUMENTS.fullmatch(name)

    def _truth(self, token: Token, stream: Stream) -> bool | None:
        name = self._name(token)
        if name == r"\ifnum" and (found := stream.take_matching(_NUMBERS)):
            return bool(_ORDERS[found[2]](int(found[1]), int(found[3])))
        if name == r"\if" and (found := stream.take_matching(_CHARACTERS, 3)):
            return found[1] == found[2]
        return {r"\iftrue": True, r"\iffalse": False}.get(name)

    def _pass_over(self, opening: Token, stream: Stream) -> str:
        depth, previous = 0, ""
        while stream:
            self._passed(token := stream.pop())
            if token.text in (r"\else", r"\fi") and not depth:
                return token.text
            depth += previous != r"\newif" and self._opens(token, stream)
            depth -= token.text == r"\fi"
            previous = token.text
        raise opening.error(f"{opening.text} has no \\fi")
