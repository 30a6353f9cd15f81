"""The sign of a linear term, as a combination of known linear bounds."""

from collections.abc import Sequence
from typing import NamedTuple

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ONE, SIGNS, ZERO
from icmsym.proof.kernel.theorem import Theorem

from .linear import Linear, linear_form, linear_term, scaled
from .simplex_method import Vector, nonnegative_weights, strict_weights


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
        if form.keys() <= {ONE}:
            return algebra.structure(linear_term(form))
        # An equation is a pair of opposite bounds, and no search can improve on it.
        same, opposite = (self._bounds.get(_key(f)) for f in (form, scaled(form, -1)))
        if same and opposite:
            negated = algebra.structure(-opposite.theorem.conclusion.left, opposite.theorem)
            return _meet(form, [same.theorem, negated])
        forms, facts = zip(*self._bounds_near(form), strict=True)
        vectors = [_vector(bound) for bound in forms]
        weak = []
        for side in (1, -1):
            target = _vector(scaled(form, side))
            if (weights := nonnegative_weights(vectors, target)) is None:
                continue
            if not any(is_strict_sign(facts[i]) for i in weights):
                strict = [is_strict_sign(fact) for fact in facts]
                better, scale = strict_weights(vectors, strict, target) or ({}, 0)
                weights = {i: n / scale for i, n in better.items()} if scale else weights
            total = add_up(
                side * as_fraction(n) * facts[i].conclusion.left for i, n in weights.items()
            )
            weak.append(algebra.structure(total, *(facts[i] for i in weights)))
            if is_strict_sign(weak[-1]):
                return weak[-1]
        return _meet(form, weak) if weak else None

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


def _meet(form: Linear, signs: list[Theorem]) -> Theorem:
    """What the signs of several terms with this form say together."""
    term = linear_term(form)
    facts = (logic.chain(algebra.identity(term, sign.conclusion.left), sign) for sign in signs)
    return algebra.structure(term, *facts)


def _vector(form: Linear) -> Vector:
    return {atom: as_fmpq(weight) for atom, weight in form.items()}


def _key(form: Linear) -> object:
    return frozenset((atom, weight.as_integer_ratio()) for atom, weight in form.items())
