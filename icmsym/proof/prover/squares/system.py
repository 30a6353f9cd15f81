"""The question put to the semidefinite program, and the shape of its answer."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, permutations, product
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

_MOST_SYMMETRIES, _MOST_CANDIDATES = 24, 720


class Symmetry(NamedTuple):
    """Where each coordinate goes, and with it each bound."""

    coordinates: tuple[int, ...]
    bounds: tuple[int, ...]

    def __call__(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        gens = polynomial.context().gens()
        return polynomial.compose(*(gens[i] for i in self.coordinates))


@dataclass(frozen=True, eq=False)
class System:
    """Forms that no point should satisfy: `bounds` that are not negative, and `equations`.

    The first `slacks` bounds are the first coordinates, and the last is the denial of the goal.
    The bounds at the positions in `strict` are not zero either.
    """

    bounds: tuple[fmpq_mpoly, ...]
    equations: tuple[fmpq_mpoly, ...]
    slacks: int
    strict: frozenset[int]

    @property
    def context(self) -> fmpq_mpoly_ctx:
        return self.bounds[-1].context()

    @property
    def dimension(self) -> int:
        return int(self.context.nvars())

    @cached_property
    def key(self) -> str:
        return str((self.bounds, self.equations, sorted(self.strict)))

    @cached_property
    def symmetries(self) -> list[Symmetry]:
        """A group of permutations that leave the system as it is, the identity first."""
        alike: dict[str, list[int]] = {}
        for i in range(self.dimension):
            profile = sorted((exponents[i], value) for exponents, value in self.bounds[-1].terms())
            alike.setdefault(str((profile, i < self.slacks and (i in self.strict,))), []).append(i)
        classes = list(alike.values())
        # Holding one coordinate still leaves a subgroup, and each symmetry lengthens the proof.
        while True:
            orders = (islice(permutations(group), _MOST_CANDIDATES + 1) for group in classes)
            candidates = list(islice(product(*orders), _MOST_CANDIDATES + 1))
            if len(candidates) <= _MOST_CANDIDATES:
                moves = (dict(zip(chain(*classes), chain(*c), strict=True)) for c in candidates)
                found = list(filter(None, map(self._symmetry, moves)))
                if len(found) <= _MOST_SYMMETRIES:
                    return found
            classes.append([max(classes, key=len).pop()])

    def _symmetry(self, moves: dict[int, int]) -> Symmetry | None:
        move = Symmetry(tuple(moves[i] for i in range(self.dimension)), ())
        if move(self.bounds[-1]) != self.bounds[-1]:
            return None
        hypotheses = self.bounds[:-1]
        images = [move(bound) for bound in hypotheses]
        equations = [*self.equations, *(-equation for equation in self.equations)]
        if any(image not in hypotheses for image in images) or any(
            move(equation) not in equations for equation in self.equations
        ):
            return None
        places = (*map(hypotheses.index, images), len(hypotheses))
        is_fair = {places[i] for i in self.strict} == self.strict
        return move._replace(bounds=places) if is_fair else None


class Block(NamedTuple):
    """The product of some bounds, times any sum of squares of combinations of the basis."""

    factors: tuple[int, ...]
    weight: fmpq_mpoly
    basis: list[fmpq_mpoly]


class Multiple(NamedTuple):
    """A monomial that the cofactor of an equation may have."""

    equation: int
    monomial: fmpq_mpoly


class Square(NamedTuple):
    """A positive number times the square of a combination of a block's basis."""

    times: fmpq
    combination: dict[int, fmpq]


class Refutation(NamedTuple):
    """Summed over the symmetries, the squares and each equation times its cofactor give zero."""

    squares: list[tuple[Block, list[Square]]]
    cofactors: list[fmpq_mpoly]
