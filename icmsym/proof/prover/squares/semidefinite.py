"""The identity as linear conditions on Gram matrices, and their solution in floating point."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import compress
from math import factorial, prod
from typing import NamedTuple

import clarabel
import numpy as np
from flint import fmpq, fmpq_mpoly
from scipy import sparse
from scipy.linalg import lapack

from icmsym.proof.prover.minimiser import Floats

from .system import Block, Multiple, System

_ITERATIONS = 40


class Solution(NamedTuple):
    """`margin` is the least eigenvalue of the `grams`. Where it is 0, the `duals` show why."""

    margin: float
    unknowns: Floats
    grams: list[Floats]
    duals: list[Floats]


class Conditions:
    """A row for each orbit of monomials. A column for each entry on or above a Gram matrix's
    diagonal, and then for each coefficient of a cofactor.

    In floats, rows and columns are scaled to like sizes: an unknown is its exact value / `scales`.
    """

    def __init__(self, system: System, blocks: list[Block], multiples: list[Multiple]) -> None:
        self.system, self.blocks, self.multiples = system, blocks, multiples
        self.entries = [
            (b, i, j)
            for b, block in enumerate(blocks)
            for j in range(len(block.basis))
            for i in range(j + 1)
        ]
        self._rows: dict[Hashable, int] = {}
        self._sizes: list[int] = []
        self.columns = [self._column(polynomial) for polynomial in self._polynomials()]
        cells = [
            (row, c, float(value) / self._sizes[row])
            for c, column in enumerate(self.columns)
            for row, value in column.items()
        ]
        rows, columns, values = np.array(cells).reshape(-1, 3).T
        shape = len(self._sizes), len(self.columns)
        matrix = sparse.csc_array((values, (rows.astype(int), columns.astype(int))), shape=shape)
        lengths = np.sqrt((matrix * matrix).sum(axis=0))
        lengths[lengths == 0] = 1
        self.units = [np.ones(len(block.basis)) for block in blocks]
        self.diagonal = np.zeros(len(self.columns))
        for c, (b, i, j) in enumerate(self.entries):
            if i == j:
                self.diagonal[c], self.units[b][i] = 1, lengths[c] ** -0.5
        self.scales = 1 / lengths
        self.scales[: len(self.entries)] = [
            self.units[b][i] * self.units[b][j] / (1 if i == j else 2**0.5)
            for b, i, j in self.entries
        ]
        matrix = matrix * self.scales
        heights = np.sqrt((matrix * matrix).sum(axis=1))
        self.matrix = sparse.csr_array(matrix / np.where(heights, heights, 1)[:, None])

    @cached_property
    def independent_rows(self) -> list[int]:
        _, pivots, rank, _ = lapack.dpstrf((self.matrix @ self.matrix.T).toarray(), tol=1e-13)
        return sorted(pivots[:rank] - 1)

    def usable_blocks(self) -> list[Block]:
        """Without the members whose squares have a monomial that nothing could cancel."""
        members = np.cumsum([0, *(len(block.basis) for block in self.blocks)])
        ends = np.array([(members[b] + i, members[b] + j) for b, i, j in self.entries])
        above, below = (self.matrix > 0).astype(float), (self.matrix < 0).astype(float)
        is_used, is_live = np.ones(members[-1], dtype=bool), np.ones(len(self.columns))
        while True:
            is_live[: len(ends)] = is_used[ends].all(axis=1)
            squares, others = is_live * self.diagonal, is_live * (1 - self.diagonal)
            is_stuck = ((above + below) @ others == 0) & (
                (above @ squares) * (below @ squares) == 0
            )
            lost = np.flatnonzero(((above + below).T @ is_stuck) * squares)
            if not len(lost):
                break
            is_used[ends[lost, 0]] = False
        return [
            block._replace(basis=list(compress(block.basis, is_used[start:])))
            for block, start in zip(self.blocks, members, strict=False)
        ]

    def solve(self) -> Solution:
        """Make the least eigenvalue as large as it can be, with a mean eigenvalue of 1.

        Clarabel is given the dual program, which has only one unknown for each row.
        """
        rows = self.matrix[self.independent_rows]
        count, trace = rows.shape[0], self.diagonal.sum()
        margin_row = sparse.csr_array([[*(rows @ self.diagonal), trace]])
        slacks = sparse.hstack([sparse.csr_array(rows.T), sparse.csr_array(self.diagonal[:, None])])
        sizes = [len(block.basis) for block in self.blocks]
        cones = [
            clarabel.PSDTriangleConeT(n) if n > 1 else clarabel.NonnegativeConeT(1) for n in sizes
        ]
        settings = clarabel.DefaultSettings()
        settings.verbose = settings.chordal_decomposition_enable = False
        settings.max_threads, settings.max_iter = 1, _ITERATIONS
        settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
        settings.direct_solve_method = "faer"
        found = clarabel.DefaultSolver(
            sparse.csc_matrix((count + 1, count + 1)),
            np.append(np.zeros(count), trace),
            sparse.csc_matrix(-sparse.vstack([slacks, margin_row])),
            np.append(np.zeros(len(self.columns)), -1),
            [*cones, clarabel.ZeroConeT(len(self.multiples) + 1)],
            settings,
        ).solve()
        *above, margin = np.nan_to_num(found.z)
        unknowns = np.array(above) + margin * self.diagonal
        duals = self._matrices(np.nan_to_num(found.s))
        return Solution(float(margin), unknowns, self._matrices(unknowns), duals)

    def _matrices(self, unknowns: Floats) -> list[Floats]:
        found = [np.zeros((len(block.basis),) * 2) for block in self.blocks]
        for value, (b, i, j) in zip(unknowns, self.entries, strict=False):
            found[b][i, j] = found[b][j, i] = value if i == j else value / 2**0.5
        return found

    def _polynomials(self) -> Iterator[fmpq_mpoly]:
        for b, i, j in self.entries:
            _, weight, basis = self.blocks[b]
            yield weight * (basis[i] * basis[j] * (1 if i == j else 2))
        yield from (self.system.equations[i] * monomial for i, monomial in self.multiples)

    def _column(self, polynomial: fmpq_mpoly) -> dict[int, fmpq]:
        column: dict[int, fmpq] = {}
        for exponents, value in polynomial.terms():
            if (row := self._rows.get(exponents)) is None:
                row = len(self._sizes)
                orbit = {tuple(exponents[i] for i in s.coordinates) for s in self.system.symmetries}
                self._rows |= dict.fromkeys(orbit, row)
                ways = factorial(int(sum(exponents))) // prod(factorial(int(n)) for n in exponents)
                self._sizes.append(len(orbit) * ways)
            column[row] = column[row] + value if row in column else value
        return column
