"""Bounds on what has no closed form. An integrand is put between two polynomials, and the tail of
a series between two that telescope."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from math import cos, pi
from typing import NamedTuple

from flint import fmpq_mat, fmpq_poly

from icmsym.base.exact import as_fmpq, as_fraction, magnitude
from icmsym.proof.derived.connectives import parts
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import (
    ONE,
    Term,
    abstract,
    as_term,
    claim,
    fold,
    opened,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import written
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import reduced
from icmsym.proof.tactics.theory import Prove
from icmsym.proof.theories.analysis.samples import ELEMENTARY, Sample
from icmsym.proof.theories.sums.hypergeometric import ratio

from .integrals import is_defined
from .outcomes import cite, everywhere
from .proposals import is_rational
from .series import Terms

_HEADS, _NEARLY_ONE = (4, 10, 24, 60, 150, 400, 1000), Fraction(99, 100)
_DEGREES, _CHECKS = (0, 2, 4, 5, 6, 8, 11, 14), 120


class Enclosure(NamedTuple):
    """Numbers that seem to lie below and above a term, and a way to prove it."""

    low: Fraction
    high: Fraction
    proof: Callable[[Prove], list[Theorem]]


def near(term: Term, point: dict[Term, Fraction] | None = None) -> Fraction:
    """A guess at its value. Raises NotShown if there is none."""
    values = point or {}
    if not term.operations <= ELEMENTARY:
        term, values = (
            _with_numbers(substitute(term, {n: as_term(v) for n, v in values.items()})),
            {},
        )
    sample = Sample({name: as_fmpq(value) for name, value in values.items()})
    is_known = term.operations <= ELEMENTARY and term.free <= values.keys()
    if (ball := sample.value(term) if is_known else None) is None:
        raise NotShown(relate(term, "=", term))
    return as_fraction(ball.mid().fmpq() if hasattr(ball, "mid") else ball)


def _with_numbers(term: Term) -> Term:
    """In the place of factorials and the like."""

    def worked_out(node: Term, args: list[Term]) -> Term:
        if node.op in ELEMENTARY or (value := evaluate(node, {})) is None:
            return node.with_args(args)
        return as_term(value)

    return fold(term, worked_out, lambda node: node.args if node.op in ELEMENTARY else ())


def of_integral(context: Context, atom: Term) -> Iterator[Enclosure]:
    """Ever narrower ones."""
    name = context.new_name(atom.args[0].name, atom)
    integrand, (low, high) = opened(atom.args[0], name), map(near, atom.args[1:])

    def value(x: Fraction) -> Fraction:
        return near(integrand, {name: x})

    checks = [low + (high - low) * Fraction(i, _CHECKS) for i in range(_CHECKS + 1)]
    # A bound with room to spare is quicker to prove.
    for degree, room in product(_DEGREES, (10, 1)) if low < high else ():
        fit = _interpolated(value, low, high, degree)
        error = room * max(abs(value(x) - as_fraction(fit(as_fmpq(x)))) for x in checks)
        unit = Fraction(10) ** magnitude(error or Fraction(1, 10**30))
        short = _shortened(fit, unit / 100, abs(low) + abs(high))
        margin = (error * 3 // (2 * unit) + 1) * unit
        primitive, width = short.integral(), margin * (high - low)
        area = as_fraction(primitive(as_fmpq(high)) - primitive(as_fmpq(low)))
        middle = written({(name,) * i: as_fraction(c) for i, c in enumerate(short.coeffs()) if c})
        proof = partial(_between, context, atom, name, middle - margin, middle + margin)
        yield Enclosure(area - width, area + width, proof)


def _shortened(polynomial: fmpq_poly, error: Fraction, reach: Fraction) -> fmpq_poly:
    """With short coefficients, which make short proofs."""
    rounded = []
    for power, coefficient in enumerate(polynomial.coeffs()):
        step = error / 10 ** (power * max(magnitude(reach), 0))
        rounded.append(as_fmpq(round(as_fraction(coefficient) / step) * step))
    return fmpq_poly(rounded)


def _interpolated(
    value: Callable[[Fraction], Fraction], low: Fraction, high: Fraction, degree: int
) -> fmpq_poly:
    """At Chebyshev's nodes."""
    shares = (Fraction(1 - cos(pi * (i + 0.5) / (degree + 1))) / 2 for i in range(degree + 1))
    nodes = [low + (high - low) * share.limit_denominator(1000) for share in shares]
    powers = fmpq_mat([[as_fmpq(x**i) for i in range(degree + 1)] for x in nodes])
    return fmpq_poly(powers.solve(fmpq_mat([[as_fmpq(value(x))] for x in nodes])).entries())


def _between(
    context: Context, atom: Term, name: Term, below: Term, above: Term, prove: Prove
) -> list[Theorem]:
    function, low, high = atom.args
    inside, integrand = context.also(low < name, name < high), opened(function, name)
    found = []
    for lesser, greater in ((below, integrand), (integrand, above)):
        f, h = abstract(name, lesser), abstract(name, greater)
        law = cite(context, "integral-compare", is_defined(context, atom), f=f, h=h, a=low, b=high)
        found.append(context.settle(everywhere(law, name, prove(inside, lesser <= greater))))
    return found


def of_series(context: Context, atom: Term) -> Iterator[Enclosure]:
    """Ever narrower ones. As in Kummer's test, the tail is about a multiple of its first term."""
    terms = Terms(context, atom)
    k, start = terms.k, int(near(terms.start))
    tidy = terms.tidy()
    sign = Term("power", (as_term(-1), k))
    size = reduced(tidy / sign) if sign in atoms_of(tidy) else tidy
    step = ratio(size, k) or substitute(size, {k: k + 1}) / size
    head, first = Fraction(0), start
    for j in (start + count for count in _HEADS):
        head += sum(_rounded(near(tidy, {k: Fraction(i)})) for i in range(first, j))
        first = j
        if size is tidy:
            tails = _kummer(tidy, step, k, j)
        else:
            tails = [(tidy - size) / 2, (tidy + size) / 2]
        low, high = sorted(tails, key=lambda tail: near(tail, {k: Fraction(j)}))
        least, most = (head + near(tail, {k: Fraction(j)}) for tail in (low, high))
        yield Enclosure(least, most, partial(_with_tail, context, atom, j, low, high))


def _kummer(term: Term, step: Term, k: Term, j: int) -> list[Term]:
    """Terms that fall by less, and by more, than the term at each step from j on."""
    far = [Fraction(n) for n in (*range(j, j + 10), 2 * j, 10 * j, 100 * j, 10**4 * j, 10**8 * j)]
    is_geometric = near(step, {k: far[-3]}) < _NEARLY_ONE
    weight, following = (ONE, ONE) if is_geometric else (k, k + 1)
    far = far[:-2] if is_geometric and not is_rational(step, k) else far
    shares = [near(1 / (weight - following * step), {k: n}) for n in far]
    low, high = min(shares), max(shares)
    margin = (high - low) / 50 or abs(low) / 10**6
    digits = 10 ** (1 - min(magnitude(margin), 0))
    return [
        Fraction(round(c * digits), digits) * weight * term for c in (low - margin, high + margin)
    ]


def _rounded(number: Fraction) -> Fraction:
    return Fraction(round(number * 10**40), 10**40)


def _with_tail(
    context: Context, atom: Term, j: int, low: Term, high: Term, prove: Prove
) -> list[Theorem]:
    function, start = atom.args
    tail = Terms(context, atom.with_args([function, as_term(j)]))
    k, gap = tail.k, high - low
    following = substitute(low, {k: k + 1})
    below = low - following
    first = substitute(low, {k: as_term(j)})
    lower = abstract(k, below)
    same = context.use("series-telescopes", f=lower, h=abstract(k, -low), m=j, c=first)
    same = everywhere(same, k, tail.inside.show(relate(below, "=", -following - -low)))
    total, limit = map(claim, same.conclusion.left.args)
    known = tautology(total, same, context.show(limit))
    values = {"f": function, "s": lower, "h": abstract(k, gap), "m": start, "u": first}
    law = cite(context, "series-between", known, j=j, **values)
    excess = tail.term - below
    for wanted in (excess >= 0, excess <= gap - substitute(gap, {k: k + 1}), gap >= 0):
        law = everywhere(law, k, prove(tail.inside, wanted))
    return parts(context.settle(law))
