"""A root goes by squaring: p + a has the sign of p wherever p^2 exceeds a^2."""

from functools import cache

from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, ZERO, Term, relate, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import (
    by_powers,
    expanded,
    is_polynomial,
    length,
    polynomial_term,
)

from .curved import linear_parts
from .facts import by_cases, clash, implies, op_of, supposing, term_of, weakened
from .goal import Goal, Prover
from .groebner import by_equations
from .region import Region

_LONGEST = 1500
_LARGE, _SMALL = variable("the larger"), variable("the smaller")


def by_squaring_both_sides(prover: Prover, goal: Goal) -> Theorem | None:
    """Two sides that are plainly not negative are equal if the equations make their squares so."""
    if not goal.may_be_equation:
        return None
    ring, whole = expanded(goal.term)
    above = ring.context.from_dict({exponents: n for exponents, n in whole.terms() if n > 0})
    left, right = (polynomial_term(side, ring) for side in (above, above - whole))
    signs = [sign for sign in map(goal.region.chart.sign, (left, right)) if sign]
    if len(signs) < 2 or not all(implies(op_of(sign), ">=") for sign in signs):
        return None
    if (squares := by_equations(prover, Goal(left**2 - right**2, "=", goal.region))) is None:
        return None
    gaps = []
    for sign, small, side in ((signs[0], -right, ONE), (signs[1], -left, -ONE)):
        large = term_of(sign)
        same = carried(algebra.structure(side * term_of(squares), squares), large**2 - small**2)
        lemma = logic.instantiate(_lemma(">="), {_LARGE: large, _SMALL: small})
        gap = logic.discharge(lemma, weakened(sign, ">="), weakened(same, ">="))
        gaps.append(carried(algebra.structure(side * term_of(gap), gap), goal.term))
    return algebra.structure(goal.term, *gaps)


def by_squaring(prover: Prover, goal: Goal) -> Theorem | None:
    """With an equation that gives the square of a variable of known sign, the last such first."""
    if any(not parts[1].free for _, _, parts in linear_parts(goal.region, ["="])):
        return None  # Solving for that variable comes first, and loses nothing.
    signed = {term_of(f): f for f in goal.region.facets if term_of(f) in goal.term.free}
    for equation in reversed(goal.region.curved) if length(goal.term) < _LONGEST else ():
        if op_of(equation) != "=" or not is_polynomial(term_of(equation)):
            continue
        for root in sorted(
            signed.keys() & term_of(equation).free, key=lambda v: v.name, reverse=True
        ):
            parts = by_powers(term_of(equation), root)
            if parts.keys() <= {0, 2} and 2 in parts and not parts[2].free:
                return _Squaring(prover, equation, signed[root]).show(goal)
    return None


class _Squaring:
    def __init__(self, prover: Prover, equation: Theorem, sign: Theorem) -> None:
        self._prover, self._equation, self._sign, self._root = prover, equation, sign, term_of(sign)

    def show(self, goal: Goal) -> Theorem | None:
        if goal.op == "=":
            above = self.show(Goal(goal.term, ">=", goal.region))
            below = above and self.show(Goal(goal.term, "<=", goal.region))
            return above and below and algebra.structure(goal.term, above, below)
        for op in goal.inequalities:
            side = ONE if op[0] == ">" else -ONE
            if found := self._positive(side * goal.term, f">{op[1:]}", goal.region):
                return carried(algebra.structure(side * term_of(found), found), goal.term)
        return None

    def _positive(self, term: Term, op: str, region: Region) -> Theorem | None:
        times, rest = self._divided(term)
        parts = by_powers(rest, self._root)
        if 1 not in parts:
            return self._without_root(term, op, region)
        odd, even = parts[1] * self._root, parts.get(0, ZERO)
        relation = relate(odd + even, op, 0)

        def outweighs(large: Theorem, small: Term, region: Region) -> Theorem | None:
            """From `large >= 0`, where `small` may be negative."""
            found = self._without_root(term_of(large) ** 2 - small**2, op, region)
            values = {_LARGE: term_of(large), _SMALL: small}
            lemma = logic.instantiate(_lemma(op), values)
            total = found and logic.discharge(lemma, weakened(large, ">="), weakened(found, op))
            return total and carried(total, odd + even)

        def with_sign(slope: Theorem, region: Region) -> Theorem | None:
            sign = algebra.structure(odd, slope, self._sign)
            if op_of(sign) in ("<", "<="):
                large = self._prover.restated(even, ">=", self._outside(region))
                return large and outweighs(large, odd, region)

            def case(supposed: Theorem) -> Theorem | None:
                if op_of(supposed) == op:
                    return algebra.structure(odd + even, sign, supposed)
                return outweighs(sign, even, region.adding(supposed))

            if found := self._prover.show(even, op, region, quickly=True):
                return case(found)
            return by_cases(even, (op, OPPOSITE[op]), relation, case)

        signs = (self._prover.show(parts[1], o, region, quickly=True) for o in (">=", "<="))
        if slope := next(filter(None, signs), None):
            found = with_sign(slope, region)
        else:
            found = by_cases(
                parts[1], (">=", "<"), relation, lambda s: with_sign(s, region.adding(s))
            )
        return found and self._modulo(term, times, found)

    def _without_root(self, term: Term, op: str, region: Region) -> Theorem | None:
        times, rest = self._divided(term)
        found = self._prover.restated(rest, op, self._outside(region))
        return found and self._modulo(term, times, found)

    def _outside(self, region: Region) -> Region:
        """If nothing else speaks of the root, its equation only says that a square is positive."""
        facts = [fact for fact in (*region.facets, *region.others) if fact is not self._equation]
        about = [fact for fact in facts if self._root in term_of(fact).free]
        if region.contradiction or any(term_of(fact) is not self._root for fact in about):
            return region
        parts = by_powers(term_of(self._equation), self._root)
        square = self._root**2 - term_of(self._equation) / parts[2]
        sign = carried(
            algebra.structure(square, self._equation, *about), ZERO - parts.get(0, ZERO) / parts[2]
        )
        return Region().adding(*(fact for fact in facts if fact not in about), sign)

    def _divided(self, term: Term) -> tuple[Term, Term]:
        variables = [self._root, *sorted(term.free | term_of(self._equation).free, key=repr)]
        ring, whole = expanded(term, *variables)
        times, rest = divmod(whole, expanded(term_of(self._equation), *variables)[1])
        return polynomial_term(times, ring), polynomial_term(rest, ring)

    def _modulo(self, term: Term, times: Term, rest: Theorem) -> Theorem:
        total = times * term_of(self._equation) + term_of(rest)
        return carried(algebra.structure(total, self._equation, rest), term)


@cache
def _lemma(op: str) -> Theorem:
    """`large + small op 0`, if `large >= 0` and `large^2 - small^2 op 0`."""
    large, total = supposing(_LARGE, ">="), _LARGE + _SMALL
    squares = supposing(_LARGE**2 - _SMALL**2, op)

    holds, fails = supposing(total, op), supposing(total, OPPOSITE[op])
    opposite = algebra.structure(total * (2 * _LARGE - total), fails, large)
    never = logic.absurd(clash(squares, carried(opposite, term_of(squares))), holds.conclusion)
    return logic.cases(total, ZERO, never, holds if op == ">=" else never, holds)
