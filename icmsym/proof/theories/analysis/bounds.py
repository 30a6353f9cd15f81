"""Putting a bound in the place of one atom, as MetiTarski does. Samples choose the bound."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice
from math import ceil, floor
from typing import NamedTuple

from icmsym.base.exact import as_fraction, magnitude
from icmsym.proof.derived.equations import rewrite_both
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ZERO, KernelError, Term, as_term, relate, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import length
from icmsym.proof.prover.roots import simplest_between
from icmsym.proof.prover.signs.facts import as_fact
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.quotients import linear_in, reduced
from icmsym.proof.tactics.steps import after, same
from icmsym.proof.tactics.theory import Method

from . import monotony
from .laws import exp_of_sum, log_of_product, of_equal
from .pade import HIGHEST_ORDER, Approximant, T, approximants
from .regions import WEAK, Goal, Region, Show, as_product, as_sum
from .samples import Sample, is_moderate, nearly
from .shapes import exp, is_transcendental, replaced, transcendental_atoms

_MOST_TRIES = 2
_DIGITS, _HIGHEST_ORDER_AT_AN_ATOM, _LARGEST_CONSTANT = (3, 6, 12, 24, 48, 96), 4, 10**300


class Bound(NamedTuple):
    """`gap` is 0 where the atom has the value, and `proof` compares it with 0 as it is asked."""

    atom: Term
    value: Term
    gap: Term
    proof: Callable[[str], Theorem]


def by_hypotheses(goal: Goal, deeper: Goal | None) -> Iterator[Method]:
    """Those that the prover would not understand. To take a name out uses up no depth."""
    for fact in (as_fact(logic.assume(h)) for h in goal.region.hypotheses if h.op != "!="):
        gap = fact.conclusion.left
        for atom in atoms_of(goal.term) if is_transcendental(gap) else ():
            if line := linear_in(gap, atom):
                is_simpler = replaced(goal.term, atom, line.root).free < goal.term.free
                if chosen := goal if is_simpler else deeper:
                    bound = Bound(atom, line.root, gap, partial(_restated, fact))
                    yield from _using(chosen, [bound])


def by_approximants(goal: Goal, orders: range, show: Show) -> Iterator[Method]:
    """Constants come last, and get decimals. `show` proves what the bounds themselves need."""
    atoms = transcendental_atoms(goal.term)
    for atom in (atom for atom in atoms if atom.free and atom.op in ("exp", "log")):
        yield from _using(goal, _approximations(goal, atom, orders, show))
    if 0 in orders and atoms and not any(atom.free for atom in atoms):
        yield from _using(goal, decimals(atoms[0]))


def _using(goal: Goal, candidates: Iterable[Bound]) -> Iterator[Method]:
    tried = 0
    for bound in candidates:
        goal.region.context.attempt.spend()
        with suppress(KernelError):
            if ops := _fitting(goal, bound):
                tried += 1
                yield partial(_by_bound, goal, bound, *ops)
        if tried == _MOST_TRIES:
            return


def _fitting(goal: Goal, bound: Bound) -> tuple[str, str] | None:
    """If the bound seems to do: how its gap, and what is left of the term, compare with 0."""
    samples, term = goal.region.samples, goal.term
    rest = replaced(term, bound.atom, bound.value)
    if not samples.allow(rest, ">=") or not samples.allow(term - rest, ">="):
        return None
    if (side := samples.comparison(bound.gap)) is None:
        return None
    goal.region.context.attempt.spend(length(rest) // 2)
    # The bound may fail in a narrow place only, where its error outgrows the term.
    narrow = samples.low_points(term / (term - rest), 2) if reduced(rest) is not ZERO else ()
    if against := next((sample for sample in narrow if not sample.allows(rest, ">=")), None):
        samples.all.insert(0, against)
        return None
    if goal.op == ">=" or (samples.allow(rest, ">") and reduced(rest) is not ZERO):
        return WEAK[side], goal.op
    return (side, ">=") if side != WEAK[side] and samples.allow(term - rest, ">") else None


def _by_bound(goal: Goal, bound: Bound, side: str, op: str) -> Theorem:
    """The term is what is left of it, and a multiple of the gap."""
    rest = reduced(replaced(goal.term, bound.atom, bound.value))
    left = goal.sign(rest, op)
    multiple = reduced((goal.term - rest) / bound.gap)
    taken = as_product(multiple * bound.gap, goal.sign(multiple, side), bound.proof(side))
    return as_sum(goal.term, left, taken)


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


def _computed(gap: Term, op: str) -> Theorem:
    return algebra.compute(relate(gap, op, 0))


def _restated(fact: Theorem, op: str) -> Theorem:
    return logic.restate(fact, fact.conclusion._replace(op=op))


def _approximations(goal: Goal, atom: Term, orders: range, show: Show) -> Iterator[Bound]:
    """Around 0 or 1, the other atoms of its kind, the ends, and at last where the goal is tight."""
    atoms = transcendental_atoms(goal.term)
    others = [other.args[0] for other in atoms if other.op == atom.op and other is not atom]
    others += _at_irrational_ends(goal.region, atom.args[0])
    near = _near_lowest(goal, atom) if HIGHEST_ORDER in orders and len(goal.term.free) == 1 else []
    for approximant in (a for a in approximants(atom.op) if a.order in orders):
        is_rough = approximant.order <= _HIGHEST_ORDER_AT_AN_ATOM
        for centre in dict.fromkeys([approximant.centre, *near, *(others if is_rough else [])]):
            proof = partial(_proof, goal.region, approximant, atom, centre, show)
            yield Bound(atom, *_around(approximant, atom, centre), proof)


def _at_irrational_ends(region: Region, argument: Term) -> Iterator[Term]:
    for name in sorted(argument.free, key=repr):
        for end in filter(is_transcendental, region.ends_of(name)):
            if not (centre := substitute(argument, {name: end})).free:
                yield centre


def _near_lowest(goal: Goal, atom: Term) -> list[Term]:
    lowest = islice(goal.region.samples.low_points(goal.term), 1)
    values = (nearly(v) for sample in lowest if is_moderate(v := sample.value(atom.args[0])))
    ranges = (sorted(value * Fraction(n, 20) for n in (19, 21)) for value in values if value)
    return [as_term(simplest_between(*ends)) for ends in ranges]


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
        shown = monotony.from_anchor(Goal(half, rising, op.replace("<", ">"), show), T, centre)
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
