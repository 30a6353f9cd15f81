"""All extreme equilibria of a two-player game that a user gives."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Protocol, TypeAlias, overload

from icmsym.base.amounts import Amount, is_amount
from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import fraction_text
from icmsym.base.files import FilePath
from icmsym.base.progress import OnProgress
from icmsym.readers.games import read_game
from icmsym.readers.payoffs import Game, game_from_matrices
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.number_text import brief
from icmsym.render.result import Shown

from .equilibria import Equilibrium, extreme_equilibria
from .vertices import most_vertices

MAX_VERTICES = 160_000
MAX_DIGITS = 20_000


class _Listable(Protocol):
    def tolist(self) -> Sequence[Sequence[Amount]]: ...


PayoffMatrix: TypeAlias = Iterable[Iterable[Amount]] | _Listable
"""Rows of amounts: nested lists, a NumPy array, or a SymPy matrix of numbers."""


@dataclass(frozen=True, repr=False)
class Equilibria(Shown):
    """The extreme equilibria of a game. Iterate over it or index it, as over `equilibria`."""

    equilibria: tuple[Equilibrium, ...]
    _game: Game = field(compare=False)

    def __iter__(self) -> Iterator[Equilibrium]:
        return iter(self.equilibria)

    def __len__(self) -> int:
        return len(self.equilibria)

    def __getitem__(self, index: int) -> Equilibrium:
        return self.equilibria[index]

    def _blocks(self) -> list[Block]:
        first, second = (a or b for a, b in zip(self._game.players, ("Row", "Column"), strict=True))
        row_names, column_names = self._game.strategies
        rows: list[list[Inline]] = [
            [str(i), _mix(e.row, row_names), _mix(e.column, column_names), *map(brief, e.values)]
            for i, e in enumerate(self, 1)
        ]
        blocks: list[Block] = [
            Table(
                ["#", f"{first} plays", f"{second} plays", f"{first} gets", f"{second} gets"], rows
            ),
            Paragraph(
                "The only equilibrium, checked by best response."
                if len(self) == 1
                else f"{len(self):,} extreme equilibria, each checked by best response."
            ),
        ]
        if min(len({e.row for e in self}), len({e.column for e in self})) < len(self):
            blocks.append(
                Paragraph("Where some share a strategy, their mixtures are equilibria too.")
            )
        return blocks

    def _json(self) -> dict[str, object]:
        return {"equilibria": [asdict(equilibrium) for equilibrium in self]}


@overload
def nash(row: FilePath, /, *, progress: OnProgress = ...) -> Equilibria: ...
@overload
def nash(
    row: PayoffMatrix, column: PayoffMatrix, /, *, progress: OnProgress = ...
) -> Equilibria: ...
def nash(
    row: FilePath | PayoffMatrix,
    column: PayoffMatrix | None = None,
    /,
    *,
    progress: OnProgress = lambda *_: None,
) -> Equilibria:
    """Every extreme equilibrium of a two-player game, in exact arithmetic.

    Args:
        row: The first player's payoffs, with a row for each of that player's strategies. Alone, it
            is the path of a Gambit `.nfg` or JSON file; `-` is standard input.
        column: The second player's payoffs, in the same shape.
        progress: Called with a label, the stages done, and their number.

    Returns:
        The equilibria, in descending order of the first player's chances, then the second's.

    Raises:
        InputError: The file cannot be read, a payoff is no number, or the shapes differ.
        LimitError: The game is too large; 14 by 14 is the largest square one.

    >>> [str(chance) for chance in nash([[2, 0], [0, 1]], [[0, 1], [1, 0]])[0].column]
    ['1/3', '2/3']
    """
    if column is not None:
        game = game_from_matrices(row, column)
    elif isinstance(row, str | os.PathLike):
        game = read_game(row)
    else:
        raise InputError("give a game file, or two payoff matrices: one for each player")
    _check_size(game)
    return Equilibria(tuple(extreme_equilibria(game.row, game.column, progress)), game)


def _check_size(game: Game) -> None:
    rows, columns = len(game.row), len(game.row[0])
    if max(most_vertices(n, rows + columns) for n in (rows, columns)) > MAX_VERTICES:
        raise LimitError(
            f"a {rows} by {columns} game is past the size limit, which allows 14 by 14, 10 by 18, "
            "5 by 44 or 3 by 100; leave out strategies that are strictly dominated"
        )
    payoffs = (entry for matrix in (game.row, game.column) for row in matrix for entry in row)
    if sum(len(fraction_text(entry)) for entry in payoffs) > MAX_DIGITS:
        raise LimitError(
            f"the payoffs, written as fractions, pass the limit of {MAX_DIGITS:,} characters in "
            "all; round them"
        )


def _mix(chances: Sequence[Fraction], names: Sequence[str]) -> str:
    """By name if the strategies have names that say more than their order."""
    are_counted = all(name == str(number) for number, name in enumerate(names, 1))
    if all(names) and len(set(names)) == len(chances) and not are_counted:
        # Quotes keep a name such as a bid of 10 apart from its chance.
        labels = (f'"{name}"' if is_amount(name) else name for name in names)
        played = [(name, chance) for name, chance in zip(labels, chances, strict=True) if chance]
        return ", ".join(n if c == 1 else f"{n} {fraction_text(c)}" for n, c in played)
    return ", ".join(map(fraction_text, chances))
