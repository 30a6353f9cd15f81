"""Farkas' lemma: a sign from a positive combination of facts, found by linear programming."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq

from icmsym.base.exact import as_fmpq
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, SIGNS, ZERO, Term, relate
from icmsym.proof.kernel.theorem import Theorem

from .polynomials import (
    Linear,
    linear_form,
    linear_term,
    monomials,
    number_term,
    scaled,
    weighted_sum,
)
from .simplex_method import Vector, nonnegative_weights, strict_weights


def combination(
    term: Term, op: str, facts: Sequence[Theorem], vector: Callable[[Term], Vector] = monomials
) -> Theorem | None:
    """Show `term op 0` for an inequality `op`, from facts that are `> 0`, `>= 0` or `= 0`."""
    side = 1 if op in (">", ">=") else -1
    vectors = [vector(fact.conclusion.left) for fact in facts]
    goal = {key: side * value for key, value in vector(term).items()}
    if op in (">=", "<="):
        weights, scale = nonnegative_weights(vectors, goal), fmpq(1)
    else:
        is_strict = [fact.conclusion.op == ">" for fact in facts]
        weights, scale = strict_weights(vectors, is_strict, goal) or (None, fmpq(0))
    if weights is None:
        return None
    total = weighted_sum([(weight, facts[i].conclusion.left) for i, weight in weights.items()])
    used = [facts[i] for i in weights]
    if scale == 0:
        return logic.absurd(carried(algebra.structure(total, *used), ZERO), relate(term, op, ZERO))
    return carried(algebra.structure(number_term(side / scale) * total, *used), term)


class Bound(NamedTuple):
    """The theorem says that a term with this form is `> 0` or `>= 0`."""

    form: Linear
    theorem: Theorem


class LinearSigns:
    def __init__(self, lemmas: Sequence[Theorem]) -> None:
        self._found: dict[object, Theorem | None] = {}
        self._bounds: dict[object, Bound] = {}
        for lemma in lemmas:
            left, op, right = lemma.conclusion
            for high, low, sign in ((left, right, 1), (right, left, -1)):
                gap, is_strict = high if low is ZERO else high - low, 0 not in SIGNS[op]
                form = None if -sign in SIGNS[op] else linear_form(gap)
                if form and (is_strict or _key(form) not in self._bounds):
                    theorem = logic.restate(lemma, gap > 0 if is_strict else gap >= 0)
                    self._bounds[_key(form)] = Bound(form, theorem)

    def sign(self, form: Linear) -> Theorem | None:
        """The sign of some term that has this form."""
        key = _key(form)
        if key not in self._found:
            self._found[key] = self._search(form)
        return self._found[key]

    def _search(self, form: Linear) -> Theorem | None:
        term = linear_term(form)
        if form.keys() <= {ONE}:
            return algebra.structure(term)
        # An equation is a pair of opposite bounds, and no search can improve on it.
        same, opposite = (self._bounds.get(_key(f)) for f in (form, scaled(form, -1)))
        if same and opposite:
            negated = algebra.structure(-opposite.theorem.conclusion.left, opposite.theorem)
            both = (carried(sign, term) for sign in (same.theorem, negated))
            return algebra.structure(term, *both)
        facts = [bound.theorem for bound in self._bounds_near(form)]
        weak = []
        for op in (">", "<"):
            if (found := combination(term, f"{op}=", facts, _vector)) is None:
                continue
            if not is_strict_sign(found):
                found = combination(term, op, facts, _vector) or found
            if is_strict_sign(found):
                return found
            weak.append(found)
        return algebra.structure(term, *weak) if weak else None

    def _bounds_near(self, form: Linear) -> list[Bound]:
        """Only the bounds that shared variables link to the form can bear on it."""
        atoms = form.keys() - {ONE}
        while True:
            near = [bound for bound in self._bounds.values() if not atoms.isdisjoint(bound.form)]
            reached = atoms.union(*(bound.form for bound in near)) - {ONE}
            if reached == atoms:
                return [*near, Bound({ONE: ONE.value}, algebra.structure(ONE))]
            atoms = reached


def is_strict_sign(sign: Theorem | None) -> bool:
    return sign is not None and sign.conclusion.op in ("<", ">")


def _vector(linear: Term) -> Vector:
    return {atom: as_fmpq(weight) for atom, weight in (linear_form(linear) or {}).items()}


def _key(form: Linear) -> object:
    return frozenset((atom, weight.as_integer_ratio()) for atom, weight in form.items())
