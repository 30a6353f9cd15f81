"""Putting a bound in the place of one atom, as MetiTarski does. Samples choose the bound."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, floor
from typing import NamedTuple

from icmsym.base.exact import as_fraction, magnitude
from icmsym.proof.derived.equations import rewrite_both
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ZERO, Term, as_term, relate, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.signs.facts import as_fact
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.steps import after, same

from . import monotony
from .laws import exp_of_sum, log_of_product, of_equal
from .pade import Approximant, T, approximants
from .regions import WEAK, Region, Show, as_product, as_sum
from .samples import Sample, Samples
from .shapes import exp, is_transcendental, linear_in, reduced, replaced, transcendental_atoms

_DIGITS, _HIGHEST_ORDER_AT_AN_ATOM, _LARGEST_CONSTANT = (3, 6, 12, 24, 48, 96), 4, 10**300


class Bound(NamedTuple):
    """`gap` is 0 where the atom has the value, and `proof` compares it with 0 as it is asked."""

    atom: Term
    value: Term
    gap: Term
    proof: Callable[[Show, str], Theorem]


def fitting(samples: Samples, term: Term, op: str, bound: Bound) -> tuple[str, str] | None:
    """If the bound seems to do: how its gap, and what is left of the term, compare with 0."""
    rest = replaced(term, bound.atom, bound.value)
    if not samples.allow(rest, ">=") or not samples.allow(term - rest, ">="):
        return None
    if (side := samples.comparison(bound.gap)) is None:
        return None
    if op == ">=" or (samples.allow(rest, ">") and reduced(rest) is not ZERO):
        return WEAK[side], op
    return (side, ">=") if side != WEAK[side] and samples.allow(term - rest, ">") else None


def by_bound(
    region: Region, term: Term, bound: Bound, ops: tuple[str, str], show: Show, inner: Show
) -> Theorem:
    """The term is what is left, and a multiple of the gap. `inner` proves the bound."""
    side, op = ops
    rest = reduced(replaced(term, bound.atom, bound.value))
    left = show(region, rest, op)
    multiple = reduced((term - rest) / bound.gap)
    taken = show(region, multiple, side), bound.proof(inner, side)
    return as_sum(term, left, as_product(multiple * taken[1].conclusion.left, *taken))


def decimals(constant: Term) -> Iterator[Bound]:
    """Below and above it, with ever more digits."""
    ball = Sample({}).value(constant)
    if ball is None or not 1 / _LARGEST_CONSTANT < abs(ball) < _LARGEST_CONSTANT:
        return
    middle = as_fraction(ball.mid().fmpq() if hasattr(ball, "mid") else ball)
    for digits in _DIGITS:
        unit = Fraction(10) ** (magnitude(middle) - digits)
        for steps in (
            ceil(middle / unit - Fraction(11, 10)),
            floor(middle / unit + Fraction(11, 10)),
        ):
            gap = constant - steps * unit
            yield Bound(constant, as_term(steps * unit), gap, partial(_computed, gap))


def _computed(gap: Term, _: Show, op: str) -> Theorem:
    return algebra.compute(relate(gap, op, 0))


def given_bounds(region: Region, term: Term) -> Iterator[Bound]:
    """Those that the prover of polynomial inequalities would not understand."""
    for fact in (as_fact(logic.assume(h)) for h in region.hypotheses if h.op != "!="):
        gap = fact.conclusion.left
        for atom in atoms_of(term) if is_transcendental(gap) else ():
            if line := linear_in(gap, atom):
                yield Bound(atom, line.root, gap, partial(_restated, fact))


def _restated(fact: Theorem, _: Show, op: str) -> Theorem:
    return logic.restate(fact, fact.conclusion._replace(op=op))


def approximations(region: Region, term: Term, atom: Term, near: Term | None) -> Iterator[Bound]:
    """Around 0 or 1, around the other atoms of its kind, and around a number that is `near`."""
    if atom.op not in ("exp", "log"):
        return
    others = [a.args[0] for a in transcendental_atoms(term) if a.op == atom.op and a is not atom]
    for approximant in approximants(atom.op):
        centres = [approximant.centre, *filter(None, [near])]
        centres += others if approximant.order <= _HIGHEST_ORDER_AT_AN_ATOM else []
        for centre in dict.fromkeys(centres):
            value, gap = _around(approximant, atom, centre)
            yield Bound(atom, value, gap, partial(_proof, region, approximant, atom, centre))


def _argument(approximant: Approximant, atom: Term, centre: Term) -> Term:
    if centre is approximant.centre:
        return atom.args[0]
    return reduced(atom.args[0] - centre if atom.op == "exp" else atom.args[0] / centre)


@lru_cache(maxsize=1 << 10)
def _around(approximant: Approximant, atom: Term, centre: Term) -> tuple[Term, Term]:
    at = {T: _argument(approximant, atom, centre)}
    top, bottom = substitute(approximant.top, at), substitute(approximant.bottom, at)
    if centre is not approximant.centre:
        there = atom.with_args([centre])
        top = top * there if atom.op == "exp" else top + bottom * there
    return top / bottom, bottom * atom - top


def _proof(
    region: Region, approximant: Approximant, atom: Term, centre: Term, show: Show, op: str
) -> Theorem:
    context, argument = region.context, _argument(approximant, atom, centre)
    error = _sign_of_error(region, approximant, argument, op, show)
    gap, inner = _around(approximant, atom, centre)[1], atom.with_args([argument])
    if centre is approximant.centre:
        return after(same(gap, error.conclusion.left), error)
    if atom.op == "log":
        law = of_equal(inner, log_of_product(context, [(atom.args[0], 1), (centre, -1)]))
        return as_product(gap, rewrite_both(error, law))
    law = of_equal(inner, exp_of_sum(context, [(atom.args[0], 1), (centre, -1)]))
    return as_product(gap, rewrite_both(error, law), context.show(exp(centre) > 0))


def _sign_of_error(
    region: Region, approximant: Approximant, argument: Term, op: str, show: Show
) -> Theorem:
    centre, at = approximant.centre, {T: argument}
    domain = [T > 0] if approximant.function == "log" else []
    halves = []
    for side in (">=", "<=") if op == WEAK[op] else (">", "<"):
        half = region.other([*domain, relate(T, side, centre)], frozenset([T]))
        if half.samples.allow(approximant.error, op):
            halves.append((side, half))

    def on(side: str, half: Region) -> Theorem:
        divisor = approximant.divisor(is_above=side[0] == ">")
        quotient = approximant.error / divisor
        rising = quotient if op[0] == ">" else -quotient
        shown = monotony.from_anchor(half, rising, op.replace("<", ">"), T, centre, show)
        scale = show(half, divisor if op[0] == ">" else -divisor, op[0])
        return logic.instantiate(
            half.context.settle(as_product(approximant.error, shown, scale)), at
        )

    for side, half in halves:
        if region.samples.allow(argument - centre, side):
            beside = show(region, argument - centre, side)
            return logic.discharge(
                on(side, half), logic.restate(beside, relate(argument, side, centre))
            )
    if len(halves) < 2 or op != WEAK[op]:
        raise NotShown(relate(substitute(approximant.error, at), op, 0))
    above, below = (on(*half) for half in halves)
    return logic.cases(argument, centre, below, below, above)
