"""Two-player games from Gambit's .nfg files, in both forms, and from JSON."""

import json
import re
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, NoReturn

from ..errors import InputError, LimitError
from ..exact import quoted, to_fraction
from .text import Source, read_text, source_name

MAX_BYTES = 1_000_000
MAX_STRATEGIES = 100
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{}",]+', re.DOTALL)


class Game(NamedTuple):
    """Both matrices have a row for each strategy of the first player."""

    row: list[list[Fraction]]
    column: list[list[Fraction]]
    players: tuple[str, ...] = ("", "")
    strategies: tuple[tuple[str, ...], ...] = ((), ())


def read_game(path: Source) -> Game:
    """The content says which format it is. `-` is standard input."""
    source, text = source_name(path), read_text(path, MAX_BYTES)
    start = text.lstrip()[:3].upper()
    if start == "NFG":
        return _Nfg(text, source).game()
    if start[:1] in ("{", "["):
        return _from_json(text, source)
    if start == "EFG":
        raise InputError(f"{source} is a game tree (.efg); export its strategic form as .nfg")
    cause = "is not a game file" if start else "is empty"
    raise InputError(
        f'{source} {cause}; it should start with NFG, or be JSON with "row" and "column"'
    )


def game_from_matrices(row: object, column: object, where: str = "") -> Game:
    game = Game(_matrix(row, f'{where}"row"'), _matrix(column, f'{where}"column"'))
    shapes = [f"{len(matrix)} by {len(matrix[0])}" for matrix in (game.row, game.column)]
    if shapes[0] != shapes[1]:
        raise InputError(
            f'{where}"row" is {shapes[0]} but "column" is {shapes[1]}; both need a row for each '
            "strategy of the first player and a column for each of the second"
        )
    return game


def _from_json(text: str, source: str) -> Game:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found = {key.strip().lower(): value for key, value in pairs}
        if len(found) < len(pairs):
            raise InputError(f"{source} gives a key twice; keep one of them")
        return found

    try:
        # Numbers stay text, so that 0.1 is exact and no integer is too long.
        data = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"{source}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"{source} is nested too deeply to be a game") from None
    if not isinstance(data, dict) or not {"row", "column"} <= data.keys():
        raise InputError(
            f'{source} needs two payoff matrices: {{"row": [[...]], "column": [[...]]}}'
        )
    for key, value in data.items():
        if key not in ("row", "column") and _depth(value) > 1:
            raise InputError(
                f"{source} has a third table, {quoted(key)}; only two-player games can be solved"
            )
    if _depth(data["row"]) > 2:
        raise InputError(
            f'{source}: "row" has more than two dimensions; only two-player games can be solved'
        )
    return game_from_matrices(data["row"], data["column"], f"{source}: ")


def _depth(value: object) -> int:
    depth = 0
    while isinstance(value, list) and value:
        value, depth = value[0], depth + 1
    return depth


def _matrix(values: object, what: str) -> list[list[Fraction]]:
    rows = [_listed(row, what) for row in _listed(values, what)]
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{what}: row {i} has {len(row)} payoffs and row 1 has {len(rows[0])}; "
                "every row needs as many"
            )
    return [
        [_payoff(entry, f"{what}, row {i}, column {j}") for j, entry in enumerate(row, 1)]
        for i, row in enumerate(rows, 1)
    ]


def _listed(values: object, what: str) -> list[object]:
    # NumPy's and SymPy's matrices do not iterate as rows of numbers.
    values = values.tolist() if hasattr(values, "tolist") else values
    is_list = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)
    items = list(islice(values, MAX_STRATEGIES + 1)) if is_list else []  # type: ignore[arg-type]
    if not items:
        raise InputError(f"{what} must be a list of rows, each a list of one or more payoffs")
    _check_count(len(items), what)
    return items


def _check_count(strategies: int, what: str) -> None:
    if strategies > MAX_STRATEGIES:
        raise LimitError(f"{what}: a player has more than the limit of {MAX_STRATEGIES} strategies")


def _payoff(value: object, where: str) -> Fraction:
    try:
        return to_fraction(value.replace("\u2212", "-") if isinstance(value, str) else value)
    except InputError as error:
        raise type(error)(f"{where}: {error}; write a payoff like 3, -0.5 or 1/3") from None


class _Nfg:
    """Reads the tokens of an .nfg file from first to last."""

    def __init__(self, text: str, source: str) -> None:
        self._text, self._source = text, source
        self._tokens = _TOKEN.finditer(text)
        self._next = next(self._tokens, None)
        self._position = 0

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
            self._take("(?!)", f"the end of the file after {rows} by {columns} cells")
        # The first player's strategy changes fastest.
        row, column = ([[c[seat] for c in cells[i::rows]] for i in range(rows)] for seat in (0, 1))
        return Game(row, column, players, strategies)

    def _strategies(self) -> tuple[str, ...]:
        if self._sees("{"):
            names = self._labels("the names of the strategies")
            _check_count(len(names), self._source)
            return names or self._refuse("a player has no strategy")
        count = int(self._take(r"[1-9]\d{0,8}", "a player's number of strategies, 1 or more"))
        _check_count(count, self._source)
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
        text = self._take('[^{}"].*', what)
        try:
            return _payoff(text, "")
        except InputError as error:
            self._refuse(str(error).removeprefix(": "))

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
        token, self._position = self._next[0], self._next.start()
        if not re.fullmatch(pattern, token, re.DOTALL | re.IGNORECASE | re.ASCII):
            found = "a quotation mark that is not closed" if token == '"' else quoted(token)
            self._refuse(f"expected {what}, but found {found}")
        self._next = next(self._tokens, None)
        return token

    def _refuse(self, cause: str) -> NoReturn:
        line = self._text.count("\n", 0, self._position) + 1
        raise InputError(f"{self._source}, line {line}: {cause}")
