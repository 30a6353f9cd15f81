"""The other models and the search, each against the direct way to the same answer."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import mpmath
from flint import fmpz_mat
from measure import best_of, report

import icmsym
from icmsym.poker.models.ruin_exact import positions, solve_exactly


def dense_walk(total):
    """One equation for each position, all solved at once by FLINT."""
    index = {position: i for i, position in enumerate(positions(3, total))}
    matrix, constants = fmpz_mat(len(index), len(index)), fmpz_mat(len(index), 1)
    for position, i in index.items():
        matrix[i, i] = 6
        for loser, winner in permutations(range(3), 2):
            after = tuple(s - (j == loser) + (j == winner) for j, s in enumerate(position))
            if after in index:
                matrix[i, index[after]] = -1
            elif after[2] == 0:
                constants[i, 0] += after[0]
    return matrix.solve(constants)


def marched_walk(total):
    solve_exactly.cache_clear()
    return icmsym.finishing_orders([1, 1, total - 2], model="ruin")


def inverted_beta(digits):
    """The point of the half-plane for the stacks 1, 2, 3, by Newton's method."""
    with mpmath.workdps(digits):
        third = mpmath.mpf(1) / 3
        target = (2 + 3 * mpmath.expjpi(third)) / 6
        return mpmath.findroot(
            lambda w: mpmath.betainc(third, third, 0, w, regularized=True) - target,
            mpmath.mpc(2, 2),
            solver="newton",
            df=lambda w: (w * (1 - w)) ** (-2 * third) / mpmath.beta(third, third),
        )


def long_search(executor=None):
    return icmsym.search("theorem-2", players=4, prizes=[1, 1], executor=executor)


def compared(work, ours, peer, theirs):
    return work, f"{ours:.3g} s; {peer} {theirs:.3g} s", "faster", ours < theirs


if __name__ == "__main__":
    with ThreadPoolExecutor(1) as one_core:
        serial = best_of(1, lambda: long_search(one_core))
    report(
        [
            compared(
                "Exact walk, 3 players, 60 chips",
                best_of(3, lambda: marched_walk(60)),
                "a dense exact solve",
                best_of(1, lambda: dense_walk(60)),
            ),
            compared(
                "Brownian limit, 100 digits",
                best_of(
                    3, lambda: icmsym.finishing_orders([1, 2, 3], model="brownian", digits=100)
                ),
                "inverting the beta function",
                best_of(3, lambda: inverted_beta(100)),
            ),
            compared(
                f"Search, 4 players, every total up to 60, on {os.cpu_count()} cores",
                best_of(1, long_search),
                "on one core",
                serial,
            ),
        ]
    )
