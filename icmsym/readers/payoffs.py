"""A two-player game as two matrices of exact payoffs."""

from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from icmsym.base.amounts import check_units, to_amount
from icmsym.base.errors import InputError, LimitError

MAX_STRATEGIES = 100


class Game(NamedTuple):
    """Both matrices have a row for each strategy of the first player."""

    row: list[list[Fraction]]
    column: list[list[Fraction]]
    players: tuple[str, ...] = ("", "")
    strategies: tuple[tuple[str, ...], ...] = ((), ())


def game_from_matrices(row: object, column: object, where: str = "") -> Game:
    game = Game(_matrix(row, f'{where}"row"'), _matrix(column, f'{where}"column"'))
    shapes = [f"{len(matrix)} by {len(matrix[0])}" for matrix in (game.row, game.column)]
    if shapes[0] != shapes[1]:
        raise InputError(
            f'{where}"row" is {shapes[0]} but "column" is {shapes[1]}; both need a row for each '
            "strategy of the first player and a column for each of the second"
        )
    return game


def _matrix(values: object, what: str) -> list[list[Fraction]]:
    rows = [_listed(row, what) for row in _listed(values, what)]
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{what}: row {i} has {len(row)} payoffs and row 1 has {len(rows[0])}; "
                "every row needs as many"
            )
    named = [
        [(f"{what}, row {i}, column {j}", entry) for j, entry in enumerate(row, 1)]
        for i, row in enumerate(rows, 1)
    ]
    payoffs = [[to_amount(entry, where) for where, entry in row] for row in named]
    check_units(chain(*named))
    return payoffs


def _listed(values: object, what: str) -> list[object]:
    # NumPy's and SymPy's matrices do not iterate as rows of numbers.
    values = values.tolist() if hasattr(values, "tolist") else values
    is_list = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)
    items = list(islice(values, MAX_STRATEGIES + 1)) if is_list else []  # type: ignore[arg-type]
    if not items:
        raise InputError(f"{what} must be a list of rows, each a list of one or more payoffs")
    check_strategies(len(items), what)
    return items


def check_strategies(strategies: int, what: str) -> None:
    if strategies > MAX_STRATEGIES:
        raise LimitError(f"{what}: a player has more than the limit of {MAX_STRATEGIES} strategies")
