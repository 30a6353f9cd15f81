"""Farkas' lemma: signs from positive combinations of facts, found by linear programming."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from flint import fmpq

from icmsym.base.exact import as_fmpq
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ZERO, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import Polynomial, monomials, number_term, weighted_sum
from icmsym.proof.prover.simplex_method import Vector, nonnegative_weights, strict_weights

from .facts import ONE_IS_POSITIVE, op_of, term_of

_SIDES = {">": [1], ">=": [1], "=": [1, -1], "!=": []}


def as_vector(polynomial: Polynomial) -> Vector:
    return {monomial: as_fmpq(weight) for monomial, weight in polynomial.items()}


@lru_cache(maxsize=1 << 12)
def vector_of(term: Term) -> Vector:
    return as_vector(monomials(term))


class LinearFacts:
    """Facts `t > 0`, `t >= 0`, `t = 0` and `t != 0`, in which each monomial counts as a variable.

    `vector` gives a term's monomials, and `carry` takes a fact to a term with the same ones.
    """

    def __init__(
        self,
        facts: Iterable[Theorem],
        vector: Callable[[Term], Vector] = vector_of,
        carry: Callable[[Theorem, Term], Theorem] = carried,
    ) -> None:
        self._vector, self._carry = vector, carry
        self._facts = {fact: vector(term_of(fact)) for fact in (ONE_IS_POSITIVE, *facts)}
        self._rows = [(fact, side) for fact in self._facts for side in _SIDES[op_of(fact)]]
        self._vectors = [_times(side, self._facts[fact]) for fact, side in self._rows]
        self._is_strict = [op_of(fact) == ">" for fact, _ in self._rows]

    def show(self, term: Term, op: str) -> Theorem | None:
        """`term op 0` for an inequality `op`, or the strict one where that comes free."""
        side = 1 if op in (">", ">=") else -1
        target = _times(side, self._vector(term))
        if op in (">=", "<="):
            weights, scale = nonnegative_weights(self._vectors, target), fmpq(1)
        else:
            found = strict_weights(self._vectors, self._is_strict, target)
            weights, scale = found or (None, fmpq(0))
        if weights is None:
            return None
        if scale == 0:
            return logic.absurd(self._total(ZERO, weights), relate(term, op, ZERO))
        return self._total(term, {i: side * n / scale for i, n in weights.items()})

    def sign(self, term: Term) -> Theorem | None:
        """The sharpest comparison with zero."""
        found = []
        for weak, strict in ((">=", ">"), ("<=", "<")):
            if bound := self.show(term, weak):
                sharp = bound if op_of(bound) == strict else self.show(term, strict)
                if sharp:
                    return sharp
                found.append(bound)
        found += self._nonzero(term)
        return algebra.structure(term, *found) if found else None

    def contradiction(self) -> Theorem | None:
        """`0 > 0`, if the inequalities and equations cannot all hold."""
        found = strict_weights(self._vectors, self._is_strict, {})
        return self._total(ZERO, found[0]) if found else None

    def _nonzero(self, term: Term) -> Iterator[Theorem]:
        target = self._vector(term)
        for fact, vector in self._facts.items():
            if op_of(fact) == "!=" and vector.keys() == target.keys():
                ratios = {target[monomial] / weight for monomial, weight in vector.items()}
                if len(ratios) == 1:
                    multiple = number_term(ratios.pop()) * term_of(fact)
                    yield self._carry(algebra.structure(multiple, fact), term)

    def _total(self, term: Term, weights: dict[int, fmpq]) -> Theorem:
        rows = [(weight * self._rows[i][1], self._rows[i][0]) for i, weight in weights.items()]
        total = weighted_sum([(weight, term_of(fact)) for weight, fact in rows])
        return self._carry(algebra.structure(total, *(fact for _, fact in rows)), term)


def linked(
    term: Term, facts: Sequence[Theorem], vector: Callable[[Term], Vector] = vector_of
) -> list[Theorem]:
    """Only the facts that shared monomials link to a term can bear on its sign."""
    monomials = {fact: vector(term_of(fact)).keys() - {()} for fact in facts}
    reached, size = vector(term).keys() - {()}, 0
    while size < len(reached):
        size = len(reached)
        reached = reached.union(*(own for own in monomials.values() if not reached.isdisjoint(own)))
    return [fact for fact, own in monomials.items() if not reached.isdisjoint(own)]


def _times(side: int, vector: Vector) -> Vector:
    return vector if side > 0 else {monomial: -weight for monomial, weight in vector.items()}
