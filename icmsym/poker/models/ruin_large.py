"""The three-player walk with many chips: solved in floats, and corrected in exact integers.

Mirrored in its sides with alternating signs, the triangle tiles a torus, where a Fourier
transform solves the walk's equations. The floats are not trusted: each round measures the exact
residual, and the error is at most its largest value times the mean number of moves until the
first bust, which is 3abc/(a + b + c) from the stacks a, b, c.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .ruin_exact import Solution

MOVES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
GUARD_DIGITS = 3


@lru_cache(maxsize=1)
def solve_closely(total: int, digits: int) -> Solution:
    """Every chance has a relative error below 10^-(digits + GUARD_DIGITS)."""
    closeness = 10 ** (digits + GUARD_DIGITS)
    # Enough for the smallest chance, about 4/total^3, and for the total^2 in the error bound.
    unit = closeness * total**6
    chips = np.arange(total + 1)
    a, b = np.nonzero(np.outer(chips, chips) * (total - np.add.outer(chips, chips)) > 0)
    values = np.zeros((total + 1, total + 1), dtype=object)
    values[chips, total - chips] = [first * unit // total for first in range(total + 1)]
    for _ in range(digits + 10):
        residual = sum(values[a + i, b + j] for i, j in MOVES) - len(MOVES) * values[a, b]
        # The 2 covers this division and the rounding of the values on the side.
        error = abs(residual).max() * total**2 // (9 * len(MOVES)) + 2
        if error * closeness < values[a, b].min() - error:
            return Solution(lambda position: values[position[:2]], unit)
        correction = _solve_in_floats(residual.astype(float), a, b, total)
        values[a, b] += np.array([round(x) for x in correction.tolist()], dtype=object)
    raise ArithmeticError("the corrections to the walk's chances do not converge")


def _solve_in_floats(
    source: NDArray[np.float64], a: NDArray[np.intp], b: NDArray[np.intp], total: int
) -> NDArray[np.float64]:
    """The function that is 0 on the sides, and whose neighbours fall short of it by `source`."""
    size = 3 * total
    torus = np.zeros((size, size))
    for x, y in ((a, b), (b, -a - b), (-a - b, a)):
        for shift in (0, total, 2 * total):
            torus[(x + shift) % size, (y + shift) % size] = source
            torus[(shift - x) % size, (x + y + shift) % size] = -source
    across = np.pi * np.fft.fftfreq(size)[:, None]
    along = np.pi * np.fft.rfftfreq(size)
    eigenvalues = 4 * (np.sin(across) ** 2 + np.sin(along) ** 2 + np.sin(across - along) ** 2)
    # The mirrored source has no constant part, so any nonzero number will do here.
    eigenvalues[0, 0] = 1
    return np.fft.irfft2(np.fft.rfft2(torus) / eigenvalues, torus.shape)[a, b]
