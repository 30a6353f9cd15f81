"""Reasoning under fixed hypotheses: signs, identities and their side conditions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from ..kernel import algebra, logic
from ..kernel.definitions import ARITHMETIC, add_up, unfold
from ..kernel.terms import (
    ONE,
    SIGNS,
    ZERO,
    Hypothesis,
    KernelError,
    Operand,
    Relation,
    Term,
    as_term,
    fold,
    items,
)
from ..kernel.theorem import Theorem
from .equations import flip, link, rewrite_both
from .linear import Linear, cone_of, linear_form, linear_term, scaled
from .polynomials import factored


class NotShown(Exception):
    """The search gave up. The goal may still be true."""

    def __init__(self, goal: Hypothesis) -> None:
        super().__init__(goal)
        self.goal = goal


class Given:
    """Hypotheses, and lemmas known under them. Every theorem it returns assumes nothing more."""

    def __init__(self, *hypotheses: Hypothesis) -> None:
        self.hypotheses = hypotheses
        self._lemmas = [logic.assume(h) for h in hypotheses if isinstance(h, Relation)]
        self._parent: Given | None = None
        self._forms: dict[Term, Linear | None] = {}
        self._linear_signs: dict[frozenset[object], Theorem | None] = {}

    def also(self, *hypotheses: Hypothesis) -> Given:
        narrower = Given(*self.hypotheses, *hypotheses)
        narrower._lemmas = [*self._lemmas, *Given(*hypotheses)._lemmas]
        narrower._parent, narrower._forms = self, self._forms
        return narrower

    def knowing(self, *lemmas: Theorem) -> Given:
        """Each lemma may use the ones before it for its own hypotheses."""
        wiser = self
        for lemma in lemmas:
            settled = wiser.settle(lemma)
            wiser = wiser.also()
            wiser._lemmas.append(settled)
        return wiser

    def use(self, lemma: Theorem, values: Mapping[Term, Operand | Sequence[Operand]]) -> Theorem:
        """An instance of a lemma."""
        terms = {
            name: items(value) if isinstance(value, Sequence) else as_term(value)
            for name, value in values.items()
        }
        return self.settle(logic.instantiate(lemma, terms))

    def settle(self, theorem: Theorem) -> Theorem:
        """Prove each hypothesis of the theorem that is not one of ours."""
        open_goals = theorem.hypotheses.difference(self.hypotheses)
        if any(goal[0] is goal[-1] for goal in open_goals):
            for lemma in self._lemmas:
                theorem = logic.side_conditions(lemma, theorem)
            open_goals = theorem.hypotheses.difference(self.hypotheses)
        for goal in open_goals:
            if not isinstance(goal, Relation) or (
                goal.left is goal.right and goal.left.op in ("p", "q", "g")
            ):
                raise NotShown(goal)
        lemmas = [self.show(goal) for goal in open_goals if isinstance(goal, Relation)]
        return logic.discharge(theorem, *lemmas) if lemmas else theorem

    def equal(self, left: Operand, right: Operand, *using: Theorem) -> Theorem:
        """An identity, once the equations in `using` have been applied to both sides."""
        start, end = (self._worked_out(as_term(side), using) for side in (left, right))
        middle = algebra.identity(start.conclusion.right, end.conclusion.right)
        return self.knowing(*using).settle(link(start, middle, flip(end)))

    def show(self, goal: Relation) -> Theorem:
        left, op, right = goal
        if goal in self.hypotheses:
            return logic.assume(goal)
        if op == "=" and not self._linear(left - right):
            return self.settle(algebra.identity(left, right))
        found = self.sign(left if right is ZERO else left - right)
        if found is None or not SIGNS[found.conclusion.op] <= SIGNS[op]:
            raise NotShown(goal)
        return logic.restate(found, goal)

    def sign(self, term: Term) -> Theorem | None:
        """The sharpest comparison with zero that follows from the signs of the term's parts."""
        if term not in self._signs and (found := self._strict_sign_at_once(term)):
            self._signs[term] = found
        return fold(term, self._sign_of, self._sign_parts, self._signs)

    def tidy(self, theorem: Theorem, *equations: tuple[Operand, Operand]) -> Theorem:
        """Rewrite both sides by identities, such as `(x - w) + (y + w)` to `x + y`."""
        for old, new in equations:
            theorem = rewrite_both(
                theorem, self.settle(algebra.identity(as_term(old), as_term(new)))
            )
        return theorem

    def _worked_out(self, term: Term, equations: Sequence[Theorem]) -> Theorem:
        same = logic.rewrite(algebra.identity(term, term), *equations)
        if not equations:
            return same
        rewritten = same.conclusion.right
        return logic.rewrite(link(same, algebra.identity(rewritten, unfold(rewritten))), *equations)

    @cached_property
    def _signs(self) -> dict[Term, Theorem | None]:
        """Starts from the lemmas about nonlinear terms."""
        known: dict[Term, Theorem | None] = {}
        for lemma in self._lemmas:
            left, op, right = lemma.conclusion
            if right is ZERO and op != "=" and self._linear(left) is None:
                known[left] = lemma
        return known

    def _inherited(self, node: Term) -> Theorem | None:
        """A strict sign cannot get sharper, so one that was found with less assumed will do."""
        if self._parent is None:
            return None
        found = self._parent._signs.get(node) or self._parent._inherited(node)
        return found if found and found.conclusion.op in ("<", ">") else None

    def _linear(self, term: Term) -> Linear | None:
        return self._forms[term] if term in self._forms else linear_form(term, self._forms)

    def _strict_sign_at_once(self, term: Term) -> Theorem | None:
        """One use of the structure rule is much faster than one for each part, when it works."""
        leaves: list[Term] = []

        def parts(node: Term) -> Sequence[Term]:
            if node.op in ARITHMETIC and node not in self._signs and self._linear(node) is None:
                return node.args
            leaves.append(node)
            return ()

        fold(term, lambda *_: None, parts)
        if leaves == [term]:
            return None
        try:
            found = algebra.structure(term, *filter(None, map(self.sign, leaves)))
        except KernelError:
            return None
        return found if found.conclusion.op in ("<", ">") else None

    def _sign_parts(self, node: Term) -> Sequence[Term]:
        if self._inherited(node) or self._linear(node) is not None:
            return ()
        if node.op in ARITHMETIC:
            return node.args
        return () if unfold(node) is node else (unfold(node),)

    def _sign_of(self, node: Term, parts: list[Theorem | None]) -> Theorem | None:
        if found := self._inherited(node):
            return found
        if (form := self._linear(node)) is not None:
            return self._via(node, self._linear_sign(form))
        if node.op not in ARITHMETIC:
            return self._via(node, parts[0]) if parts else None
        try:
            return algebra.structure(node, *filter(None, parts))
        except KernelError:
            # The parts of 1 - x/d have no common sign, but (d - x)/d may have one.
            product = factored(node) if node.op in ("+", "-") and all(parts) else None
        return None if product is None else self._via(node, self._sign_of_product(product))

    def _sign_of_product(self, product: Term) -> Theorem | None:
        bases: list[Term] = []
        fold(product, lambda n, _: bases.append(n.args[0]) if n.op == "^" else None,
             lambda n: n.args if n.op == "*" else ())  # fmt: skip
        facts = [self.sign(base) for base in bases if self._linear(base) is not None]
        try:
            return algebra.structure(product, *filter(None, facts))
        except KernelError:
            return None

    def _via(self, term: Term, sign: Theorem | None) -> Theorem | None:
        """Carry a sign over from an equal term."""
        if sign is None or sign.conclusion.left is term:
            return sign
        same = algebra.identity(term, sign.conclusion.left)
        if same.hypotheses:
            same = self.settle(logic.side_conditions(sign, same))
        return logic.chain(same, sign)

    @cached_property
    def _bounds(self) -> dict[frozenset[object], tuple[Linear, Theorem]]:
        """What is known of linear terms, each as `term > 0` or `term >= 0`."""
        facts: dict[frozenset[object], tuple[Linear, Theorem]] = {}
        for lemma in self._lemmas:
            left, op, right = lemma.conclusion
            for high, low, sign in ((left, right, 1), (right, left, -1)):
                gap = high if low is ZERO else high - low
                form = None if -sign in SIGNS[op] else self._linear(gap)
                if form and (0 not in SIGNS[op] or _key(form) not in facts):
                    fact = logic.restate(lemma, gap >= 0 if 0 in SIGNS[op] else gap > 0)
                    facts[_key(form)] = form, fact
        return facts

    def _bounds_near(self, form: Linear) -> list[tuple[Linear, Theorem]]:
        """Only the bounds that shared variables link to the form can bear on it."""
        atoms = form.keys() - {ONE}
        while True:
            near = [bound for bound in self._bounds.values() if not atoms.isdisjoint(bound[0])]
            reached = atoms.union(*(bound for bound, _ in near)) - {ONE}
            if reached == atoms:
                return [({ONE: ONE.value}, algebra.structure(ONE)), *near]
            atoms = reached

    def _linear_sign(self, form: Linear) -> Theorem | None:
        key = _key(form)
        if key not in self._linear_signs:
            self._linear_signs[key] = self._combination(form)
        return self._linear_signs[key]

    def _combination(self, form: Linear) -> Theorem | None:
        if form.keys() <= {ONE}:
            return algebra.structure(linear_term(form))
        # An equation is a pair of opposite bounds, and no search can improve on it.
        upper, lower = (self._bounds.get(_key(f)) for f in (form, scaled(form, -1)))
        if upper and lower:
            return self._meet(
                form, [upper[1], algebra.structure(-lower[1].conclusion.left, lower[1])]
            )
        forms, facts = zip(*self._bounds_near(form), strict=True)
        cone = cone_of(tuple(tuple(bound.items()) for bound in forms))
        weak = {}
        for side in (1, -1):
            for weights in cone.weights(scaled(form, side)):
                total = add_up(side * n * facts[i].conclusion.left for i, n in weights.items())
                weak[side] = algebra.structure(total, *(facts[i] for i in weights))
                if weak[side].conclusion.op in ("<", ">"):
                    return weak[side]
        return self._meet(form, list(weak.values())) if weak else None

    def _meet(self, form: Linear, signs: list[Theorem]) -> Theorem:
        """What the signs of several terms that equal the form say together."""
        term = linear_term(form)
        return algebra.structure(term, *filter(None, (self._via(term, sign) for sign in signs)))


def _key(form: Linear) -> frozenset[object]:
    return frozenset((atom, weight.as_integer_ratio()) for atom, weight in form.items())
