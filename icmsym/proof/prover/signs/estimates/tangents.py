"""The tangent line trick: each summand lies above its tangent where the inequality is tight."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isqrt, prod
from typing import TypeAlias

import numpy as np
from flint import fmpz

from icmsym.proof.derived.equations import carried, flip, link
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, either
from icmsym.proof.kernel.propositions import deduce, tautology
from icmsym.proof.kernel.terms import ONE, Term, as_term, truth
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.minimiser import Floats
from icmsym.proof.prover.signs.am_gm import by_roots
from icmsym.proof.prover.signs.facts import supposing, term_of

from .cloud import TOLERANCE, Cloud
from .summands import Guess, Summand, has_root, is_fraction, square_of, summands

_STEP, _LARGEST_DENOMINATOR, _MOST_ROOTS = 1e-20, 200_000, 2


def _root(x: Term) -> Term:
    return Term("sqrt", (x,))


def _trinomial(x: Term) -> Term:
    """Three of these add up to 1 or more if the product of the x is 1, as logarithms would to 0."""
    return 1 / (1 + x + x**2)


# A tangent is linear in one function of each variable. Each stands with its degree, if it has one.
Scales: TypeAlias = Sequence[tuple[Callable[[Term], Term], float | None]]
RATIONAL_SCALES: Scales = [
    (lambda x: x, 1),
    (lambda x: x**2, 2),
    (lambda x: 1 / x, -1),
    (lambda x: x**3, 3),
    (lambda x: x**4, 4),
    (_trinomial, None),
    (lambda x: _trinomial(1 / x), None),
    (lambda x: _trinomial(x**2), None),
    (lambda x: _trinomial(1 / x**2), None),
]
ROOT_SCALES: Scales = [
    (_root, 0.5),
    (lambda x: _trinomial(_root(x)), None),
    (lambda x: _trinomial(1 / _root(x)), None),
]


def by_tangents(
    gap: Term, op: str, parts: Sequence[Summand], cloud: Cloud, scales: Scales
) -> Iterator[Guess]:
    """Each theorem assumes that the groups lie above their tangents, and the goal for those."""
    terms = [part.term for part in parts]
    groupings = dict.fromkeys(_groupings(parts, cloud))
    for scale, degree in scales:
        for centre, groups in ((c, g) for c in cloud.centres for g in groupings):
            curves = [add_up(terms[i] for i in group) for group in groups]
            rest = [term for i, term in enumerate(terms) if not any(i in g for g in groups)]
            for power in _powers(curves[0], degree, cloud):
                size = add_up(map(scale, cloud.variables)) ** power if power else ONE
                lines = _lines_below(curves, scale, size, centre, cloud)
                if lines and _is_positive([*lines, *rest], cloud):
                    facts = list(map(_above, curves, lines))
                    facts.append(supposing(add_up([*lines, *rest]), op))
                    total = algebra.structure(add_up(map(term_of, facts)), *facts)
                    yield Guess("tangent lines", carried(total, gap))


def _above(curve: Term, line: Term) -> Theorem:
    """`curve - line >= 0`. Where the curve is a single root, the squares are compared."""
    [(sign, size), *others] = summands(curve)
    large, small = (size, line) if sign > 0 else (-line, size)
    if others or not has_root(size):
        return supposing(curve - line, ">=")
    squares = square_of(large), square_of(small)
    left, right = (square.conclusion.right for square in squares)
    positive, negative = supposing(large, ">="), supposing(small, "<=")
    ordered = link(squares[0], logic.assume(left >= right), flip(squares[1]))
    gap = by_roots(positive, ordered)
    if sign > 0:  # Where the tangent is negative, its square may be the larger.
        plain = algebra.structure(large - small, positive, negative)
        needed = either(truth(negative.conclusion), truth(left >= right)) > 0
        cases = deduce(negative.conclusion, plain), deduce(left >= right, gap)
        gap = tautology(gap.conclusion, logic.assume(needed), *cases)
    return carried(gap, curve - line)


def _groupings(parts: Sequence[Summand], cloud: Cloud) -> Iterator[tuple[tuple[int, ...], ...]]:
    """Which summands to replace, and which of them share a tangent."""
    is_hard = has_root if any(has_root(part.size) for part in parts) else is_fraction
    hard = [i for i, part in enumerate(parts) if is_hard(part.size)]
    if len(hard) < 2:
        return
    yield tuple((i,) for i in hard)
    for sign in (1, -1):
        if len(side := [(i,) for i in hard if parts[i].sign == sign]) > 1:
            yield tuple(side)
    alike: dict[frozenset[Term], list[int]] = {parts[i].size.free: [] for i in hard}
    for i, part in enumerate(parts):
        alike.get(part.size.free, []).append(i)
    if len(alike) > 1 and all(len(set(g) & set(hard)) <= _MOST_ROOTS for g in alike.values()):
        yield tuple(map(tuple, alike.values()))
    orbits: dict[int, dict[int, int]] = {}
    for i, (first, turn) in zip(hard, cloud.turns([parts[i].term for i in hard]), strict=True):
        orbits.setdefault(first, {})[turn] = i
    count = len(cloud.variables)
    if [len(orbit) for orbit in orbits.values()] == [count] * _MOST_ROOTS:
        one, other = orbits.values()
        for lag in range(count):
            yield tuple((one[turn], other[(turn + lag) % count]) for turn in range(count))


def _powers(curve: Term, degree: float | None, cloud: Cloud) -> list[int]:
    """Times a power of the sum of its variables, a tangent has a homogeneous curve's degree."""
    points = cloud.points[cloud.points.all(axis=1)][-4:]
    growth = np.log2(cloud.values([curve], 2 * points) / cloud.values([curve], points))
    if degree is None or not growth.size or not np.isfinite(growth).all():
        return [0]
    power = round(growth[0, 0] / degree)
    return [0, power - 1] if power != 1 and np.allclose(growth, power * degree) else [0]


def _lines_below(
    curves: Sequence[Term], scale: Callable[[Term], Term], size: Term, centre: Floats, cloud: Cloud
) -> list[Term] | None:
    scaled = [scale(variable) for variable in cloud.variables]
    # The imaginary part of a value at a nudged point is a slope, to all the digits of a float.
    nudged = centre + 1j * _STEP * np.eye(len(centre))
    units, lines = cloud.values(scaled, nudged).diagonal(), []
    for curve in curves:
        [row] = cloud.values([curve / size], nudged)
        slopes = row.imag / units.imag
        numbers = [_recognised(x) for x in (row[0].real - slopes @ units.real, *slopes)]
        if None in numbers:
            return None
        by_root: dict[Term, list[Term]] = {}
        for (times, root), unit in zip(filter(None, numbers), (ONE, *scaled), strict=True):
            if times:
                by_root.setdefault(root, []).append(times * unit)
        lines.append(size * add_up(root * add_up(parts) for root, parts in by_root.items()))
        if not _is_positive([curve, -lines[-1]], cloud):
            return None
    return lines


def _is_positive(terms: Sequence[Term], cloud: Cloud) -> bool:
    values = cloud.values(terms)
    return bool((values.sum(axis=0) >= -TOLERANCE * (abs(values).sum(axis=0) + 1e-3)).all())


def _recognised(number: float) -> tuple[Fraction, Term] | None:
    """As a fraction times 1, or times the root of a whole number."""
    if not abs(number) < 1e9:
        return None
    for power in (1, 2):
        fraction = Fraction(number**power).limit_denominator(_LARGEST_DENOMINATOR)
        if abs(fraction - number**power) > 2e-14 * max(abs(number) ** power, 1):
            continue
        if power == 1 or not fraction:
            return (fraction, ONE) if abs(fraction - number) < 1e-12 else None
        whole = fraction.numerator * fraction.denominator
        inside = prod(int(prime) for prime, times in fmpz(whole).factor() if times % 2)
        outside = Fraction(isqrt(whole // inside), fraction.denominator)
        return outside if number > 0 else -outside, _root(as_term(inside))
    return None
