"""Which products and squares an identity of a given degree may use."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np
from flint import fmpq_mat, fmpq_mpoly

from icmsym.proof.prover.polynomials import Exponents, degree, exponents_of

from .system import Block, Multiple, Symmetry, System

_MOST_PRODUCTS, _MOST_MONOMIALS = 1500, 40_000


class TooLarge(Exception):
    """The program, or even the list of its unknowns, would take too long."""


def blocks_of(system: System, total: int, most_factors: int) -> list[Block]:
    """One of each set that the symmetries exchange. Slacks do not count as factors."""
    blocks = []
    is_possible, parity = _newton_filter(system, total), _parity_classes(system)
    count = 0
    for factors in _products(system, total, most_factors):
        images = [tuple(sorted(s.bounds[i] for i in factors)) for s in system.symmetries]
        if factors != min(images):
            continue
        weight = prod((system.bounds[i] for i in factors), start=system.context.constant(1))
        candidates = monomials(system.dimension, (total - degree(weight)) // 2)
        if (count := count + len(candidates)) > _MOST_MONOMIALS:
            raise TooLarge
        classes: dict[int, list[fmpq_mpoly]] = {}
        for exponents in is_possible(factors, candidates):
            classes.setdefault(parity(exponents), []).append(system.context.term(1, exponents))
        keeping = [s for s, i in zip(system.symmetries, images, strict=True) if i == factors]
        for label, basis in classes.items():
            labels = [parity(exponents_of(s(basis[0]))[0]) for s in keeping]
            if label == min(labels):
                group = [s for s, moved in zip(keeping, labels, strict=True) if moved == label]
                blocks += [Block(factors, weight, part) for part in _split(basis, group)]
    return blocks


def multiples_of(system: System, total: int) -> list[Multiple]:
    parity = _parity_classes(system)
    return [
        Multiple(i, system.context.term(1, exponents))
        for i, equation in enumerate(system.equations)
        for lead in exponents_of(equation)[:1]
        for exponents in monomials(system.dimension, total - degree(equation))
        if parity(exponents) == parity(lead)
    ]


@cache
def monomials(dimension: int, total: int) -> list[Exponents]:
    found = []
    for chosen in combinations_with_replacement(range(dimension), total) if total >= 0 else ():
        found.append(tuple(map(chosen.count, range(dimension))))
        if len(found) > _MOST_MONOMIALS:
            raise TooLarge
    return found


def _products(system: System, total: int, most_factors: int) -> Iterator[tuple[int, ...]]:
    """Sets of bounds that leave an even degree for a square."""
    degrees = [degree(bound) for bound in system.bounds]
    found: list[tuple[tuple[int, ...], int, int]] = [((), total, most_factors)]
    for factors, room, allowed in found:  # The list grows as it is read.
        if len(found) > _MOST_PRODUCTS * len(system.symmetries):
            raise TooLarge
        if room % 2 == 0:
            yield factors
        for i in range(factors[-1] + 1 if factors else 0, len(degrees)):
            counts = system.slacks <= i < len(degrees) - 1
            if degrees[i] <= room and counts <= allowed:
                found.append(((*factors, i), room - degrees[i], allowed - counts))


def _newton_filter(
    system: System, total: int
) -> Callable[[tuple[int, ...], list[Exponents]], list[Exponents]]:
    """Monomials that an equation rewrites are not needed, nor those that nothing could cancel.

    With slacks as the only hypotheses, each square lies in the Newton polytope of the multiplier
    times the goal. That is checked in some directions here; the program's diagonal does the rest.
    """
    size, denial = system.dimension, len(system.bounds) - 1
    leads = np.array([exponents_of(e)[0] for e in system.equations]).reshape(-1, size)
    is_orthant = denial == system.slacks and not system.equations
    directions = np.array(
        list(product((-1, 0, 1), repeat=size)) if size <= 6 else [*np.eye(size), *-np.eye(size)]
    ).T
    reach = (np.array(exponents_of(system.bounds[-1])) @ directions).max(axis=0)
    reach = reach + (total - degree(system.bounds[-1])) * directions.max(axis=0)

    def possible(factors: tuple[int, ...], candidates: list[Exponents]) -> list[Exponents]:
        table = np.array(candidates)
        keep = ~np.any(np.all(table[:, None] >= leads, axis=2), axis=1)
        if is_orthant and denial not in factors:
            doubled = 2 * table + np.isin(np.arange(size), factors)
            keep &= (doubled @ directions <= reach).all(axis=1)
        return [exponents for exponents, kept in zip(candidates, keep, strict=True) if kept]

    return possible


def _parity_classes(system: System) -> Callable[[Exponents], int]:
    """Monomials that some change of signs tells apart never need to meet in one square."""
    span: list[int] = []

    def label(exponents: Sequence[int]) -> int:
        bits = sum((n % 2) << i for i, n in enumerate(exponents))
        for vector in span:
            bits = min(bits, bits ^ vector)
        return bits

    even = [exponents for bound in system.bounds for exponents in exponents_of(bound)]
    for first, *others in map(exponents_of, system.equations):
        even += [tuple(a + b for a, b in zip(first, other, strict=True)) for other in others]
    for exponents in even:
        if bits := label(exponents):
            span.append(bits)
    return label


def _split(basis: list[fmpq_mpoly], group: list[Symmetry]) -> list[list[fmpq_mpoly]]:
    """Subspaces that are orthogonal for every form that the group keeps."""
    swaps: list[Symmetry] = []
    for candidate in group[1:]:
        order = candidate.coordinates
        is_swap = all(order[j] == i for i, j in enumerate(order))
        if is_swap and all(
            order[s.coordinates[i]] == s.coordinates[j] for s in swaps for i, j in enumerate(order)
        ):
            swaps.append(candidate)
    if len(group) == 1:
        return [basis]
    means = [sum((s(b) for s in group[1:]), b) / len(group) for b in basis]
    parts = [means, [b - mean for b, mean in zip(basis, means, strict=True)]]
    for swap in swaps:
        parts = [[b + side * swap(b) for b in part] for part in parts for side in (1, -1)]
        parts = [part for part in parts if any(part)]
    return [_independent(part) for part in parts if any(part)]


def _independent(polynomials: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    tables = [polynomial.to_dict() for polynomial in polynomials]
    keys = list(dict.fromkeys(key for table in tables for key in table))
    reduced, rank = fmpq_mat([[table.get(key, 0) for key in keys] for table in tables]).rref()
    context = polynomials[0].context()
    return [context.from_dict(dict(zip(keys, row, strict=True))) for row in reduced.tolist()[:rank]]
