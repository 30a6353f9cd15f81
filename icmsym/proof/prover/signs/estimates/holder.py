"""The inequalities of Cauchy and Schwarz and of Hölder, with weights w that are searched for.

For summands t that are not negative, and k = 1, 2 or -2,

    (sum of t)^k * (sum of w^(k+1) / t^k)  >=  (sum of w)^(k+1).

With k = 2 that bounds a sum of roots from below, with k = -2 from above, and with k = 1 a sum of
fractions from below. It is tight where the weights are in proportion to the summands.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from icmsym.proof.derived.equations import carried, itself
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ONE, Term, as_term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.minimiser import Floats
from icmsym.proof.prover.polynomials import Product, degree, expanded, factors_of
from icmsym.proof.prover.signs.am_gm import am_gm
from icmsym.proof.prover.signs.facts import supposing, term_of, through

from .cloud import TOLERANCE, Cloud
from .summands import Guess, Summand, has_root, is_fraction, square_of

# A weight starts from a summand's numerator, or its square's, with each exponent changed thus.
_EXPONENTS: list[Callable[[int], int]] = [
    lambda n: 0, lambda n: n // 2, lambda n: (n + 1) // 2, lambda n: n, lambda n: 1,
]  # fmt: skip
_MOST_FORMS, _LARGEST_COEFFICIENT, _FORMS_OF_A_KIND, _POINTS_AT_ONCE = 4100, 12, 2, 40
_MOST_ROOTS_LEFT = 2


class _Sum(NamedTuple):
    """The goal compares the sum of the terms with the bound. `powers` has each term^|k|."""

    k: int
    terms: list[Term]
    bound: Term
    powers: list[Product]
    squares: list[Theorem]


def by_holder(gap: Term, op: str, parts: Sequence[Summand], cloud: Cloud) -> Iterator[Guess]:
    """Each theorem assumes some signs, and one inequality in which the summands have no roots."""
    found = [
        (total, weights)
        for total in _sums(parts)
        for weights in dict.fromkeys(_weights(total, cloud))
    ]
    for total, weights in sorted(found, key=lambda choice: _difficulty(*choice)):
        name = "Holder's inequality" if total.k == 2 else "the Cauchy-Schwarz inequality"
        theorem = carried(_theorem(total, weights, op), gap)
        yield Guess(name if len(weights) > 1 else "squaring", theorem)


def _sums(parts: Sequence[Summand]) -> Iterator[_Sum]:
    has_roots = any(has_root(part.size) for part in parts)
    for k in (2, -2) if has_roots else (1,):
        sign, is_hard = 1 if k > 0 else -1, has_root if has_roots else is_fraction
        chosen = [part for part in parts if part.sign == sign and is_hard(part.size)]
        terms = [part.size for part in chosen]
        others = [Summand(-sign * p.sign, p.size).term for p in parts if p not in chosen]
        squares = list(map(square_of, terms)) if has_roots else []
        rational = [square.conclusion.right for square in squares] if has_roots else terms
        is_simpler = len(terms) > (k == 1) and sum(map(has_root, others)) <= _MOST_ROOTS_LEFT
        if not (others and is_simpler) or any("sqrt" in term.operations for term in rational):
            continue
        powers = list(filter(None, map(factors_of, rational)))
        if len(powers) == len(terms):
            yield _Sum(k, terms, add_up(others), powers, squares)


def _weights(total: _Sum, cloud: Cloud) -> Iterator[tuple[Term, ...]]:
    """Those with which no point of the cloud breaks what is left to show."""
    *_, bound = values = cloud.values([*total.terms, total.bound])
    if (values < -TOLERANCE).any():
        return
    for bases in dict.fromkeys(_bases(total, change) for change in _EXPONENTS):
        sizes = cloud.values(bases)
        for centre in cloud.centres:
            ratios = np.divide(*(cloud.values(t, centre[None])[:, 0] for t in (total.terms, bases)))
            if np.isfinite(ratios).all() and (ratios > 0).all():
                numbers = [Fraction(r).limit_denominator(1000) for r in ratios / ratios.min()]
                weights = sizes * np.array(numbers, float)[:, None]
                if _suffices(total.k, values[:-1], bound, weights):
                    yield tuple(b if n == 1 else n * b for n, b in zip(numbers, bases, strict=True))
        yield from _with_linear_forms(total, bases, cloud)


def _bases(total: _Sum, change: Callable[[int], int]) -> tuple[Term, ...]:
    numerators = ({b: change(n) for b, n in p.powers.items() if n > 0} for p in total.powers)
    return tuple(
        Product(Fraction(1), {b: n for b, n in top.items() if n}).term for top in numerators
    )


def _with_linear_forms(
    total: _Sum, bases: Sequence[Term], cloud: Cloud
) -> Iterator[tuple[Term, ...]]:
    """Of a cyclic sum: each base times one linear form, whose variables turn with the summand's."""
    turns, variables = cloud.turns(total.terms), cloud.variables
    if len(turns) < 2 or any(first for first, _ in turns):
        return
    units = [[*variables[turn:], *variables[:turn], ONE] for _, turn in turns]
    table = np.array([cloud.values(row) for row in units]) * cloud.values(bases)[:, None]
    values = cloud.values([*total.terms, total.bound])
    forms = _linear_forms(len(variables) + 1)
    for start in range(0, len(cloud.points), _POINTS_AT_ONCE):
        some = slice(start, start + _POINTS_AT_ONCE)
        weights = np.einsum("fu,tup->ftp", forms, table[..., some])
        forms = forms[_suffices(total.k, values[:-1, some], values[-1, some], weights)]
    for form in forms[:_FORMS_OF_A_KIND].astype(int).tolist():
        sums = (add_up(n * unit for n, unit in zip(form, row, strict=True) if n) for row in units)
        yield tuple(base * linear for base, linear in zip(bases, sums, strict=True))


@cache
def _linear_forms(length: int) -> Floats:
    """Small whole coefficients, of which the last is the constant; the simplest first."""
    largest = min(int(_MOST_FORMS ** (1 / length)) - 1, _LARGEST_COEFFICIENT)
    higher = min(int(_MOST_FORMS ** (1 / (length - 1))) - 1, _LARGEST_COEFFICIENT)
    forms = {*product(range(largest + 1), repeat=length)}
    forms |= {(*form, 0) for form in product(range(higher + 1), repeat=length - 1)}
    lowest = (form for form in forms if gcd(*form) == 1 and any(form[:-1]))
    return np.array(sorted(lowest, key=lambda form: (form[-1] > 0, sum(form), form)), float)


def _suffices(k: int, terms: Floats, bound: Floats, weights: Floats) -> NDArray[np.bool_]:
    """The last two axes are the summand and the point. A point that gives 0/0 says nothing."""
    others = (weights ** (k + 1.0) / terms ** float(k)).sum(axis=-2)
    ratio = bound ** float(k) * others / weights.sum(axis=-2) ** (k + 1.0)
    is_broken = (ratio > 1 + TOLERANCE) | (weights < 0).any(axis=-2)
    return np.asarray(~is_broken.any(axis=-1))


def _partners(total: _Sum, weights: Sequence[Term]) -> list[Term]:
    """Each w^(k+1) / t^k, with what cancels taken out."""
    pairs = zip(weights, (power.term for power in total.powers), strict=True)
    quotients = (w ** (total.k + 1) / t if total.k > 0 else t / w for w, t in pairs)
    return [found.term if (found := factors_of(q)) else q for q in quotients]


def _difficulty(total: _Sum, weights: Sequence[Term]) -> int:
    """The degree of what is left to show, nearly."""
    products = filter(None, map(factors_of, _partners(total, weights)))
    divisors = {base: -n for found in products for base, n in found.powers.items() if n < 0}
    below = sum(n * degree(expanded(base)[1]) for base, n in divisors.items())
    return below + abs(total.k + 1) * max(degree(expanded(w)[1]) for w in weights)


def _theorem(total: _Sum, weights: Sequence[Term], op: str) -> Theorem:
    """Once the weights are scaled to add up to the bound, each summand needs only AM-GM."""
    k, bound, partners = total.k, total.bound, _partners(total, weights)
    weight, partner = add_up(weights), add_up(partners)
    signs = supposing(bound, op if k > 0 else ">"), supposing(weight, ">")
    scale = bound / weight

    def positive(term: Term, part: Term) -> Theorem:
        return algebra.structure(term, *signs, supposing(part, ">="))

    gaps = []
    for t, w, s in zip(total.terms, weights, partners, strict=True):
        if k > 0:
            means = [(k, positive(t, t)), (1, positive(scale ** (k + 1) * s, s))]
        else:
            means = [(1, positive(scale * w, w)), (1, positive(s / scale, s))]
        gaps.append(am_gm(means, scale * w if k > 0 else t, *total.squares))
    if k > 0:
        rest = weight ** (k + 1) - (bound**2 if k == 2 else bound) * partner
        times, share = as_term(Fraction(k + 1, k)), bound / (k * weight ** (k + 1))
    else:
        rest, times, share = bound**2 - weight * partner, ONE, 1 / (2 * bound)
    same = logic.rewrite(itself(rest), square_of(bound))
    left = through(same, supposing(same.conclusion.right, op))
    return algebra.structure(times * add_up(map(term_of, gaps)) + share * rest, *gaps, left, *signs)
