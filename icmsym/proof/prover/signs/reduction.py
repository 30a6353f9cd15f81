"""Statements with `and`, `or`, roots, absolute values and extremes, reduced to rational ones.

Formulas and branches become cases. A root becomes a new variable, with its sign and its square.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import TypeAlias

from icmsym.proof.derived import connectives, piecewise
from icmsym.proof.derived.connectives import FALSE, OPPOSITE, spelled
from icmsym.proof.derived.equations import flip, link, rewrite_both
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import conditions, definition, unfold
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, claim, fold, relate, variable
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover import methods
from icmsym.proof.prover.formulas import (
    PIECEWISE,
    is_rational,
    pieces,
    replaced,
)

from .goal import NotShown
from .rational import RationalDomain

_Known: TypeAlias = tuple[Relation, ...]
_SIDE_BUDGET, _CASES_FOR_A_GOAL = 20, 4


class Reduction:
    """Each theorem that a step returns assumes only the relations that were known to that step."""

    def __init__(self, trying: Callable[[str], None]) -> None:
        self._trying = trying
        self._domains: dict[_Known, RationalDomain] = {}
        self._proofs: dict[tuple[_Known, Relation], tuple[Theorem, list[str]]] = {}
        self._failed: dict[tuple[_Known, Relation], int] = {}  # with the greatest budget
        self._used: list[str] = []
        self._budget = self._cases_left = 0

    def rational_part(self, known: Sequence[Relation]) -> RationalDomain:
        """With what the other relations need in order to be defined."""
        needed = conditions(*sides(h for h in known if not is_rational(h)))
        key = tuple(dict.fromkeys(filter(is_rational, [*known, *needed])))
        if key not in self._domains:
            self._domains[key] = RationalDomain(key, self._trying)
        return self._domains[key]

    def prove(
        self, hypotheses: Sequence[Relation], goal: Relation, budget: int
    ) -> tuple[Theorem, list[str]]:
        """Raises NotShown."""
        key = tuple(hypotheses), goal
        if key not in self._proofs:
            self._used, self._budget, self._cases_left = [], budget, _CASES_FOR_A_GOAL * budget
            try:
                theorem = self._show(*key)
            except NotShown:
                raise NotShown(goal) from None
            self._proofs[key] = theorem, list(dict.fromkeys(self._used)) or ["the hypotheses"]
        return self._proofs[key]

    def contradiction(self, hypotheses: Sequence[Relation], budget: int) -> Theorem | None:
        with suppress(NotShown):
            return self.prove(hypotheses, FALSE, budget)[0]
        return None

    def _show(self, known: _Known, goal: Relation) -> Theorem:
        self._cases_left -= 1
        if self._cases_left < 0:
            raise NotShown(goal)
        theorem = logic.assume(goal) if goal in known else self._reduced(known, goal)
        for hypothesis in known:
            if not theorem.hypotheses.issubset(known) and conditions(*sides([hypothesis])):
                theorem = logic.side_conditions(logic.assume(hypothesis), theorem)
        left_over = sorted(theorem.hypotheses.difference(known), key=repr)
        lemmas = [self._show(known, condition) for condition in left_over]
        return logic.discharge(theorem, *lemmas) if lemmas else theorem

    def _reduced(self, known: _Known, goal: Relation) -> Theorem:
        """The theorem may also assume that the relations are defined."""
        rational = self.rational_part(known)
        if rational.region.contradiction:
            return logic.absurd(rational.region.contradiction, goal)
        if is_formula(goal):
            return self._formula(known, goal.left)
        others = [hypothesis for hypothesis in known if not is_rational(hypothesis)]
        if is_rational(goal):
            if found := self._rationally(rational, goal, _SIDE_BUDGET if others else self._budget):
                return found
            if not others:
                raise NotShown(goal)
        if (formula := next(filter(is_formula, others), None)) is not None:
            self._note(methods.FORMULAS)
            rest = tuple(hypothesis for hypothesis in known if hypothesis != formula)
            return connectives.using(
                logic.assume(formula), lambda *more: self._show((*rest, *more), goal)
            )
        terms = sides([goal, *others])
        if opening := _opening(terms):
            return self._rewritten(known, goal, opening)
        if (piece := next(iter(pieces(terms)), None)) is None:
            raise NotShown(goal)
        if piece.op == "sqrt":
            return self._with_root(known, goal, piece)
        self._note(methods.BRANCHES)
        equations = [piecewise.branch(piece, which) for which in (0, 1)]
        [condition] = equations[0].hypotheses

        def case(which: int, supposed: Relation) -> Theorem:
            [needed] = equations[which].hypotheses
            equation = logic.discharge(
                equations[which], logic.restate(logic.assume(supposed), needed)
            )
            return self._rewritten((*known, supposed), goal, equation)

        return _either(condition, lambda c: case(0, c), lambda c: case(1, c))

    def _rationally(self, domain: RationalDomain, goal: Relation, budget: int) -> Theorem | None:
        key = tuple(domain.hypotheses), goal
        if budget <= self._failed.get(key, -1):
            return None
        with suppress(NotShown):
            theorem, used = self._proofs.get(key) or domain.prove(goal, budget)
            self._proofs[key] = theorem, used
            self._used += used
            return theorem
        if budget <= _SIDE_BUDGET or (found := domain.contradiction(budget)) is None:
            self._failed[key] = budget
            return None
        self._proofs[key] = (theorem := logic.absurd(found, goal)), []
        return theorem

    def _rewritten(self, known: _Known, goal: Relation, equation: Theorem) -> Theorem:
        """With the equation's right side in the place of its left, everywhere."""
        lemmas = [
            logic.assume(h) if is_rational(h) else rewrite_both(logic.assume(h), equation)
            for h in known
        ]
        left, right = (logic.rewrite(algebra.identity(t, t), equation) for t in sides([goal]))
        new = relate(left.conclusion.right, goal.op, right.conclusion.right)
        found = self._show(tuple(lemma.conclusion for lemma in lemmas), new)
        return link(left, logic.discharge(found, *lemmas), flip(right))

    def _with_root(self, known: _Known, goal: Relation, root: Term) -> Theorem:
        self._note(methods.ROOTS)
        [square] = root.args
        taken = {leaf for term in sides([goal, *known]) for leaf in term.free}
        name = next(v for v in (variable(f"root {n}") for n in count(1)) if v not in taken)
        lemmas = [piecewise.root_sign(root), piecewise.root_squared(root)]
        mark = len(self._used)
        if positive := self._rationally(self.rational_part(known), square > 0, _SIDE_BUDGET):
            lemmas[0] = _positive_root(root, logic.chain(lemmas[1], positive))
        del self._used[mark:]

        def named(relation: Relation) -> Relation:
            left, op, right = relation
            return relate(replaced(left, root, name), op, replaced(right, root, name))

        facts = [*known, *(lemma.conclusion for lemma in lemmas)]
        found = self._show(tuple(map(named, facts)), named(goal))
        return logic.discharge(logic.instantiate(found, {name: root}), *lemmas)

    def _formula(self, known: _Known, formula: Term) -> Theorem:
        self._note(methods.FORMULAS)
        if formula.op != "or":
            shown = (self._show(known, part) for part in connectives.claims(formula))
            return tautology(formula > 0, *shown)
        one, other = formula.args
        return self._depending_on(
            known,
            one,
            lambda _, fact: tautology(formula > 0, fact),
            lambda more: tautology(formula > 0, self._show(more, claim(other))),
        )

    def _depending_on(
        self,
        known: _Known,
        formula: Term,
        if_true: Callable[[_Known, Theorem], Theorem],
        otherwise: Callable[[_Known], Theorem],
    ) -> Theorem:
        """Split on the formula's comparisons, and before each on whether it is defined."""
        if formula.op in SIGNS:
            atom = claim(formula)

            def split(more: _Known, steps: Sequence[Relation]) -> Theorem:
                if not steps:
                    return if_true(more, logic.assume(atom))
                return _either(
                    steps[0],
                    lambda c: split((*more, c), steps[1:]),
                    lambda c: otherwise((*more, c)),
                )

            return split(known, [*conditions(*sides([atom])), atom])
        one, other = spelled(formula).args

        def second(more: _Known, *facts: Theorem) -> Theorem:
            return self._depending_on(
                more,
                other,
                lambda k, f: if_true(k, tautology(formula > 0, *facts, f)),
                otherwise,
            )

        if formula.op != "or":
            return self._depending_on(known, one, second, otherwise)
        return self._depending_on(
            known, one, lambda k, f: if_true(k, tautology(formula > 0, f)), second
        )

    def _note(self, method: str) -> None:
        self._trying(method)
        self._used.append(method)


def _either(
    relation: Relation, holds: Callable[[Relation], Theorem], fails: Callable[[Relation], Theorem]
) -> Theorem:
    left, op, right = relation
    proofs = holds(relation), fails(Relation(left, OPPOSITE[op], right))
    return logic.cases(left, right, *(proofs[sign not in SIGNS[op]] for sign in (-1, 0, 1)))


def _opening(terms: Sequence[Term]) -> Theorem | None:
    """An equation that brings a piece out of a derivative or a definition."""
    seen: dict[Term, None] = {}
    for term in terms:
        fold(term, lambda *_: None, lambda node: () if node.op == "diff" else node.args, seen)
    for node in seen:
        if node.op == "diff" and PIECEWISE & node.operations and unfold(node) is not node:
            return algebra.identity(node, unfold(node))
        if node.op == "call" and PIECEWISE & node.args[0].operations and definition(node):
            return algebra.by_definition(node)
    return None


def _positive_root(root: Term, square: Theorem) -> Theorem:
    """From `root^2 > 0`."""
    impossible = logic.chain(
        flip(square), algebra.structure(root**2, logic.assume(relate(root, "=", 0)))
    )
    return _either(
        relate(root, "=", 0),
        lambda _: logic.absurd(impossible, root > 0),
        lambda other: algebra.structure(root, piecewise.root_sign(root), logic.assume(other)),
    )
