"""The chance that the walk's players finish in the order of their seats, in exact integers.

That chance, at any position, is the mean of the chances one move away. Solved for a single
neighbour, this equation marches across the simplex: it gives every value from those at which
the last player has one chip. So only that layer is unknown, and the equations of the layer at
which the first player has one chip, which have no new neighbour to give, determine it.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise, permutations
from typing import NamedTuple, TypeAlias, TypeVar, cast

from flint import fmpq_mat, fmpz, fmpz_mat, fmpz_poly

Position: TypeAlias = tuple[int, ...]
# A number, or a linear form in the unknowns held as the coefficients of a polynomial.
Value = TypeVar("Value", fmpz, fmpz_poly)


class Solution(NamedTuple):
    numerator: Callable[[Position], int | fmpz]
    denominator: int

    def chance(self, position: Position) -> Fraction:
        return Fraction(int(self.numerator(position)), self.denominator)


@lru_cache(maxsize=4)
def solve_exactly(players: int, total: int) -> Solution:
    if players == 2:
        return Solution(lambda position: position[0], total)
    rest = solve_exactly(players - 1, total)
    last_out = {(*p, 0): fmpz(rest.numerator(p)) for p in positions(players - 1, total)}
    layer = [(*p, 1) for p in positions(players - 1, total - 1)]

    forms = {p: fmpz_poly([value]) for p, value in last_out.items()}
    forms |= {p: fmpz_poly([1]).left_shift(i) for i, p in enumerate(layer, 1)}
    equations = _march(forms, players, total)
    matrix = fmpz_mat([[form[i] for i in range(1, len(layer) + 1)] for form in equations])
    constants = fmpz_mat([[-form[0]] for form in equations])
    found, scale = cast(fmpq_mat, matrix.solve(constants)).numer_denom()

    values = {p: value * scale for p, value in last_out.items()}
    values |= zip(layer, found.entries(), strict=True)
    if any(_march(values, players, total)):
        raise ArithmeticError("the solution does not satisfy the walk's equations")
    return Solution(values.__getitem__, rest.denominator * int(scale))


def positions(players: int, total: int) -> Iterator[Position]:
    """Every way to give each player at least one of the chips."""
    for cuts in combinations(range(1, total), players - 1):
        yield tuple(high - low for low, high in pairwise((0, *cuts, total)))


def _march(values: dict[Position, Value], players: int, total: int) -> list[Value]:
    """Fill in the other positions, and give the excess of each equation that is left over."""
    left_over = []
    for position in sorted(positions(players, total), key=lambda p: (p[-1], -p[0])):
        excess = _excess(values, position)
        if position[0] == 1:
            left_over.append(excess)
        else:
            values[_moved(position, 0, players - 1)] = excess
    return left_over


def _excess(values: Mapping[Position, Value], position: Position) -> Value:
    """What the known neighbours leave for the one that is not. Out of turn, a bust is worth 0."""
    moves = list(permutations(range(len(position)), 2))
    excess = values[position] * len(moves)
    for loser, winner in moves:
        if (neighbour := _moved(position, loser, winner)) in values:
            excess = excess - values[neighbour]
    return excess


def _moved(position: Position, loser: int, winner: int) -> Position:
    chips = list(position)
    chips[loser] -= 1
    chips[winner] += 1
    return tuple(chips)
