"""The macros in force at each point of a document. One that may have changed is in doubt."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from . import vocabulary as v
from .macros import DEFINERS, Allowance, Macro, Macros, read_definition
from .tokens import SPACE, Stream, Token, spelled

_GLOBAL = v.commands("gdef xdef global")
_PREFIXES = v.commands("global long outer protected")
# Commands of packages, by the words that their names are made of.
_DEFINING = re.compile(
    r"def|let|new|declare|provide|patch|(?:ap|pre|add)@?to|cmd|command|macro|^\\cs_", re.IGNORECASE
)
_BY_NAME = re.compile(r"\\(?:cs\w*(?:def|let|letcs|to)|@name\w?def|\w+_g?(?:set|new|put)\w*:c\w*)")
_OF_FORMULAS = v.PREDEFINED - v.SECTIONS - v.commands("[ ] begin end input include par item label")
_CODE = re.compile(r" ?(?:`\\?(?P<character>.)|(?P<number>[0-9]{1,3})) ?=? ?(?P<value>[0-9]*)")
_OF_CHARACTERS = v.commands("newunicodechar DeclareMathSymbol")


@dataclass
class _Group:
    """An argument of an unknown command may be run at any time, and outside its braces."""

    is_argument: bool
    hidden: list[tuple[str, Macro | None, int]] = field(default_factory=list)


class Meanings:
    """`undecided` counts the open conditionals of which both branches are read."""

    def __init__(self, allowance: Allowance) -> None:
        self.undecided = 0
        self.is_in_package = False
        self._allowance = allowance
        self._history: dict[str, list[tuple[int, Macro | None]]] = {}
        self._clock = 0
        self._depths: dict[str, int] = {}
        self._groups: list[_Group] = []
        self._open_arguments = 0
        self._may_be_global = False
        self._unsteady: set[str] = set()

    @property
    def is_certain(self) -> bool:
        """Whether TeX surely runs what is being read."""
        return not (self.undecided or self._open_arguments)

    def macro(self, name: str) -> Macro | None:
        return self._history[name][-1][1] if name in self._history else None

    def now(self) -> Macros:
        """Later definitions do not change it."""
        return partial(self._macro_at, self._clock)

    def _macro_at(self, clock: int, name: str) -> Macro | None:
        changes = self._history.get(name, [])
        count = bisect_right(changes, clock, key=lambda change: change[0])
        return changes[count - 1][1] if count else None

    @contextmanager
    def package(self, at: Token) -> Iterator[None]:
        """Its code is too intricate to follow exactly, so what it seems to leave open is closed."""
        outside = self.is_in_package, self.undecided, self._may_be_global
        depth, self.is_in_package = len(self._groups), True
        try:
            yield
        finally:
            while len(self._groups) > depth:
                self.close_group(at)
            self.is_in_package, self.undecided, self._may_be_global = outside

    def open_group(self, is_argument: bool = False) -> None:
        self._groups.append(_Group(is_argument))
        self._open_arguments += is_argument

    def close_group(self, at: Token) -> None:
        if not self._groups:
            return
        group = self._groups.pop()
        self._open_arguments -= group.is_argument
        for name, macro, depth in reversed(group.hidden):
            if group.is_argument:
                self._unsettle(name, f"{_line(at)} ends an argument that defines it")
            elif self._depths[name]:
                self._set(name, macro, depth)

    def follow(self, token: Token, stream: Stream) -> bool:
        """Carry out the definition that starts with this token, if one does."""
        is_global = token.text in _GLOBAL
        if token.text in _PREFIXES:
            while stream.upcoming() in _PREFIXES:
                is_global |= stream.pop().text == r"\global"
            if stream.peek() not in DEFINERS and is_global and stream:
                return self._globally(token, stream)
            token = stream.pop() if stream.peek() in DEFINERS else token
        if token.text in DEFINERS:
            self._define(token, stream, is_global or token.text in _GLOBAL)
        elif token.text == r"\globaldefs":
            self._may_be_global = True
        elif token.text == r"\aftergroup":
            self.unsettle([token.beside(r"\def"), *filter(self._is_macro, stream.argument(token))])
        elif token.text == r"\expandafter":
            self._with_built_name(token, stream)
        elif _BY_NAME.fullmatch(token.text):
            self._doubt_named(stream.argument(token), token)
        elif token.text in _OF_CHARACTERS:
            name = spelled(stream.argument(token)).strip()
            if not self.is_in_package:
                self.doubt(name, token)
        elif token.text in (r"\catcode", r"\mathcode") and (code := stream.take_matching(_CODE)):
            self.doubt(code["character"] or chr(int(code["number"])), token)
        else:
            return False
        return True

    def doubt(self, name: str, by: Token) -> None:
        """Until it is defined again."""
        self._set(name, Macro(flaw=f"{by.text} on {_line(by)} may have changed it"), 0)

    def may_be_defined_by(self, command: Token, name: Token) -> bool:
        """For a name that stands alone as an argument of a command that is not known."""
        return self.macro(name.text) is not None or (
            name.text in _OF_FORMULAS and bool(_DEFINING.search(command.text))
        )

    def unsettle(self, body: Sequence[Token]) -> None:
        """What these tokens would define may change at any point, as they may run unseen."""
        named = [token for token in body if token.text not in ("{", "*", SPACE, r"\expandafter")]
        for n, (definer, name) in enumerate(pairwise(named)):
            flaw = f"{_line(name)} defines it indirectly"
            is_by_name = bool(_BY_NAME.fullmatch(definer.text))
            if is_by_name or (definer.text in DEFINERS and name.text == r"\csname"):
                start = spelled(named[n + 1 : n + 42]).removeprefix(r"\csname")
                if word := re.match(r"([a-zA-Z@]+)(?:\}|\\endcsname)", start):
                    self._unsettle("\\" + word[1], flaw)
            elif name.is_command and (
                definer.text in DEFINERS
                or (_is_defining(definer) and self.may_be_defined_by(definer, name))
            ):
                self._unsettle(name.text, flaw)
        for token in named:
            if switch := re.fullmatch(r"\\(?!if)(.+)(?:true|false)", token.text):
                self._unsettle(rf"\if{switch[1]}", f"{_line(token)} sets it indirectly")

    def pass_formula(self, body: Sequence[Token]) -> None:
        """A formula is a group, so only its global definitions outlast it."""
        if any(token.text in _GLOBAL or _BY_NAME.fullmatch(token.text) for token in body):
            self.unsettle(body)

    def _is_macro(self, token: Token) -> bool:
        return self.macro(token.text) is not None

    def _define(self, definer: Token, stream: Stream, is_global: bool) -> None:
        for name, macro in read_definition(definer, stream, self.macro).items():
            self._allowance.spend(len(macro.body), definer)
            if definer.text != r"\newif":
                self.unsettle(macro.body)
            if self.is_in_package and any("@" in token.text[1:] for token in macro.body):
                macro = Macro(flaw=f"its definition on {_line(definer)} is not a simple one")
            if self.undecided:
                macro = macro._replace(flaw=f"{_line(definer)} defines it under a condition")
            if (is_global and self._open_arguments) or (self._may_be_global and self._groups):
                self._unsettle(name, f"{_line(definer)} may define it globally")
            depth = 0 if is_global else len(self._groups)
            if depth and not self._is_fixed(name):
                self._groups[-1].hidden.append((name, self.macro(name), self._depths.get(name, 0)))
            self._set(name, macro, depth)

    def _globally(self, prefix: Token, stream: Stream) -> bool:
        """\\global before something that expands to a definition."""
        first = stream.pop()
        if first.text == r"\expandafter":
            self._with_built_name(first, stream)
            stream.push([prefix] if stream.peek() in DEFINERS | _PREFIXES else [])
        elif (macro := self.macro(first.text)) and macro.body:
            self.unsettle([*macro.body, first])
            stream.push([first])
        else:
            stream.push([first])
        return True

    def _with_built_name(self, at: Token, stream: Stream) -> None:
        r"""\expandafter\def\csname a\endcsname is \def\a."""
        if not stream.upcoming():
            return
        command = stream.pop()
        if not stream.take(r"\csname"):
            stream.push([command])
            return
        stream.upcoming()
        letters = stream.until(r"\endcsname", at)
        is_literal = not any(token.is_command for token in letters)
        if not is_literal and (command.text in DEFINERS or _is_defining(command)):
            self._doubt_named(letters, command)
        stream.push([command, at.beside("\\" + (spelled(letters) if is_literal else "?"))])

    def _doubt_named(self, letters: list[Token], by: Token) -> None:
        """A command among the letters may stand for any letters."""
        parts = "".join("\0" if t.is_command else t.text.strip() for t in letters).split("\0")
        if len(parts) == 1:
            self.doubt("\\" + parts[0], by)
            return
        self._allowance.spend(len(self._history), by)
        for name in list(self._history):
            if name.startswith("\\" + parts[0]) and name.endswith(parts[-1]) and "{" not in name:
                self.doubt(name, by)

    def _unsettle(self, name: str, flaw: str) -> None:
        if not self._is_fixed(name):
            self._set(name, Macro(flaw=flaw), 0)
            self._unsteady.add(name)

    def _is_fixed(self, name: str) -> bool:
        is_standard = name in v.STANDARD or name in DEFINERS or len(name) == 1
        return name in self._unsteady or (self.is_in_package and is_standard)

    def _set(self, name: str, macro: Macro | None, depth: int) -> None:
        if self._is_fixed(name):
            return
        self._clock += 1
        self._history.setdefault(name, []).append((self._clock, macro))
        self._depths[name] = depth


def _is_defining(token: Token) -> bool:
    return (
        token.is_command and token.text not in v.PREDEFINED and bool(_DEFINING.search(token.text))
    )


def _line(token: Token) -> str:
    return f"line {token.line} of {token.place}"
