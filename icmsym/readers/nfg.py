"""Gambit's strategic-game format, in its payoff form and its outcome form."""

import re
from fractions import Fraction
from typing import NoReturn

from icmsym.base.amounts import to_amount
from icmsym.base.errors import InputError, quoted

from .payoffs import Game, check_strategies

_NOTHING = "(?!)"
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{}",]+', re.DOTALL)


class NfgReader:
    """Reads the tokens of an .nfg file from first to last."""

    def __init__(self, text: str, source: str) -> None:
        self._text, self._source = text, source
        self._tokens = _TOKEN.finditer(text)
        self._next = next(self._tokens, None)
        self._position, self._line = 0, 1

    def game(self) -> Game:
        self._take("NFG", "NFG")
        self._take("1", "version 1, the only version known")
        self._take("[RD]", "the letter R")
        self._label("the title in quotes")
        players = self._labels("the players' names")
        if len(players) != 2:
            raise InputError(
                f"{self._source} is a game for {len(players)} player{'s' * (len(players) != 1)}; "
                "only two-player games can be solved"
            )
        self._take("{", "{ and the strategies")
        strategies = self._strategies(), self._strategies()
        self._take("}", "} after the two players' strategies")
        if self._sees('"'):
            self._label("a comment")
        rows, columns = map(len, strategies)
        cells = self._cells(rows * columns)
        if self._next:
            self._take(_NOTHING, f"the end of the file after {rows} by {columns} cells")
        # The first player's strategy changes fastest.
        row, column = ([[c[seat] for c in cells[i::rows]] for i in range(rows)] for seat in (0, 1))
        return Game(row, column, players, strategies)

    def _strategies(self) -> tuple[str, ...]:
        if self._sees("{"):
            names = self._labels("the names of the strategies")
            check_strategies(len(names), self._source)
            return names or self._refuse("a player has no strategy")
        count = int(self._take(r"[1-9]\d{0,8}", "a player's number of strategies, 1 or more"))
        check_strategies(count, self._source)
        return ("",) * count

    def _cells(self, count: int) -> list[tuple[Fraction, Fraction]]:
        if not self._sees("{"):
            return [self._pair(f"the 2 payoffs of cell {i + 1} of {count}") for i in range(count)]
        self._take("{", "the outcomes")
        outcomes = [(Fraction(0), Fraction(0))]
        while not self._sees("}"):
            self._take("{", "{ to open an outcome, or } after the last")
            self._label("the outcome's name in quotes")
            outcomes.append(self._pair("the outcome's 2 payoffs"))
            self._take("}", "} after the outcome's 2 payoffs")
        self._take("}", "}")
        cells = []
        for i in range(count):
            number = int(self._take(r"\d{1,9}", f"the outcome number of cell {i + 1} of {count}"))
            if number >= len(outcomes):
                self._refuse(f"there is no outcome {number}; the file lists {len(outcomes) - 1}")
            cells.append(outcomes[number])
        return cells

    def _pair(self, what: str) -> tuple[Fraction, Fraction]:
        first, second = (self._number(what) for _ in range(2))
        return first, second

    def _number(self, what: str) -> Fraction:
        return to_amount(self._take('[^{}"].*', what), self._where())

    def _labels(self, what: str) -> tuple[str, ...]:
        self._take("{", f"{{ and {what}")
        labels = []
        while not self._sees("}"):
            labels.append(self._label(f"{what} in quotes, then }}"))
        self._take("}", "}")
        return tuple(labels)

    def _label(self, what: str) -> str:
        return " ".join(re.sub(r'\\(["\\])', r"\1", self._take('".*"', what)[1:-1]).split())

    def _sees(self, start: str) -> bool:
        return self._next is not None and self._next[0].startswith(start)

    def _take(self, pattern: str, what: str) -> str:
        if self._next is None:
            self._refuse(f"expected {what}, but the file ends")
        self._line += self._text.count("\n", self._position, self._next.start())
        token, self._position = self._next[0], self._next.start()
        if not re.fullmatch(pattern, token, re.DOTALL | re.IGNORECASE | re.ASCII):
            found = "a quotation mark that is not closed" if token == '"' else quoted(token)
            self._refuse(f"expected {what}, but found {found}")
        self._next = next(self._tokens, None)
        return token

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self._where()}: {cause}")

    def _where(self) -> str:
        return f"{self._source}, line {self._line}"
