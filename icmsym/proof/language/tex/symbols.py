"""What the symbols of a formula are called, and what the whole formula says of each."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from icmsym.base.errors import quoted
from icmsym.render.latex_text import GREEK

from . import vocabulary as v
from .layout import Sign, written

T = TypeVar("T")
_SUBSCRIPT = re.compile(r"[^\W_]+(?:[, ][^\W_]+)*|[a-zA-Z](?:\+[a-zA-Z])*(?:[-+][0-9]{1,6})?")


class Index(NamedTuple):
    """A subscript such as `k+2`; in one such as `3` the letter is empty."""

    letter: str
    offset: int

    def __str__(self) -> str:
        if not self.letter:
            return str(self.offset)
        return f"{self.letter}{self.offset:+}" if self.offset else self.letter

    def plus(self, more: int) -> "Index":
        return Index(self.letter, self.offset + more)


class Symbol(NamedTuple):
    """`base` is a letter as it was typed, or a word. `marks` are its accents and stars."""

    base: str
    marks: tuple[str, ...] = ()
    subscript: str = ""
    primes: int = 0

    @property
    def position(self) -> Index | None:
        found = re.fullmatch(r"([0-9]{1,6})|([a-zA-Z])([-+][0-9]{1,6})?", self.subscript)
        return found and Index(found[2] or "", int(found[1] or found[3] or 0))

    @property
    def stem(self) -> "Symbol":
        return self._replace(subscript="")

    def at(self, index: Index) -> "Symbol":
        return self._replace(subscript=str(index))

    def __str__(self) -> str:
        text = self.base if self.base in v.LETTERS else rf"\mathit{{{self.base}}}"
        for mark in self.marks:
            text = f"{text}^*" if mark == "star" else rf"\{mark}{{{text}}}"
        return text + f"_{{{self.subscript}}}" * bool(self.subscript) + "'" * self.primes


def subscript_text(script: Sign) -> str:
    """Letters and digits, or an index such as `k+1`."""
    known = {**v.LETTERS, v.MEAN: "E", v.UPRIGHT_D: "d", r"\min": "min", r"\max": "max"}
    text = "".join(s.words.strip() or known.get(s.text, s.text) for s in script.parts[0])
    if not _SUBSCRIPT.fullmatch(text):
        shown = quoted(written(script.parts[0]))
        raise script.error(f"the subscript {shown} is not a number, a word or an index like k+1")
    return text


class Scope:
    """A statement with its hypotheses. It is read twice: first to gather these facts."""

    def __init__(self, names: Collection[str], functions: Collection[str]) -> None:
        self.names, self.functions = set(names), set(functions)
        self.is_settled = False
        self.standing = set(names)  # the names that occur with no bracket after them
        self.lengths: dict[Symbol, Index] = {}
        self.in_runs: set[Sign] = set()
        self._symbols: dict[str, Symbol] = {}

    def read(self, reading: Callable[[], T]) -> T:
        reading()
        self.is_settled, lists = True, len(self.lengths)
        result = reading()
        # Only now is g_k(w) known to be the paper's, which brings a list with it.
        return result if len(self.lengths) == lists else reading()

    def name(self, symbol: Symbol, at: Sign) -> str:
        """Of the spellings that are typeset alike, the one that the hypotheses use."""
        letter = v.LETTERS.get(symbol.base, symbol.base)
        subscript = re.sub("[, ]", "_", symbol.subscript)
        if re.fullmatch(r"[a-z]\+[0-9]", subscript):
            subscript = f"({subscript})"
        else:
            subscript = subscript.replace("+", "_plus_").replace("-", "_minus_")
        endings = [f"_{subscript}", *[subscript] * subscript.isdecimal()] if subscript else [""]
        spellings = [
            "_".join([base, *symbol.marks]) + ending + "'" * symbol.primes
            for base in (letter, GREEK.get(letter, letter))
            for ending in endings
        ]
        used = (name for name in spellings if name in self.names or name in self.functions)
        name = next(used, spellings[0])
        if (twin := self._symbols.setdefault(name, symbol)) != symbol:
            both = f"{quoted(str(twin))} and {quoted(str(symbol))}"
            raise at.error(f"{both} would both be called {quoted(name)}; rename one")
        return name

    def variable(self, symbol: Symbol, at: Sign) -> str:
        """A list's length is no free variable, and neither is one of its members."""
        name = self.name(symbol, at)
        if not self.is_settled or at in self.in_runs:
            return name
        counted = [(stem, end) for stem, end in self.lengths.items() if end.letter == name]
        if len(counted) > 1:
            raise at.error(f"{name} is the length of several lists, and that cannot be stated")
        for stem, end in counted:
            length = f"len({self.name(stem, at)}...)"
            return f"({length} + {-end.offset})" if end.offset else length
        is_list = symbol.stem in self.lengths or f"{self._spelled(symbol.stem)}..." in self.names
        if is_list and (index := symbol.position):
            end = self.lengths.get(symbol.stem, Index(index.letter or "k", 0))
            if index.letter != end.letter or index.offset <= end.offset:
                raise at.error(
                    f"{symbol} is one of {symbol.at(Index('', 1))}, ..., {symbol.at(end)}, and a "
                    "member of a list cannot be named alone; give it a letter of its own"
                )
        return name

    def _spelled(self, stem: Symbol) -> str:
        return "_".join([v.LETTERS.get(stem.base, stem.base), *stem.marks])
