"""Where a proof stands: what is assumed, what has been shown, and what may be cited."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from icmsym.proof.axioms import axiom
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.sums import images_of, one_of
from icmsym.proof.kernel.terms import (
    KernelError,
    Operand,
    Relation,
    Term,
    as_term,
    nameless,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.prover.signs.domain import FIRST_BUDGET
from icmsym.proof.prover.signs.goal import NotShown

from .atoms import fingerprint
from .theory import Theory


class Lemma(NamedTuple):
    """A result that may be cited. `theorem` is called only once an instance has been of use.

    `values` are the instances of its names that the author gave.
    """

    name: str
    hypotheses: Sequence[Relation]
    conclusion: Relation
    theorem: Callable[[], Theorem]
    values: tuple[tuple[Term, Term], ...] = ()


class Missing(NamedTuple):
    """An instance of a lemma was found, but this hypothesis of it could not be shown."""

    lemma: str
    hypothesis: Relation
    shown_before: int


class OutOfEffort(Exception):
    """The attempt ends at once, without trying other ways."""


@dataclass
class Attempt:
    """What all contexts of one proof share. Effort is counted, so that no machine decides more.

    `background` gives the facts about lists that are used without being cited, and `empty_seat`
    the law by which an opponent without chips leaves the table. `budget` is the prover's, where it
    is the last resort. `is_cut_short` says that a limit left something untried, and `wants_budget`
    that this limit was the prover's. `law` gives an axiom or a lemma of the theories, by its id.
    `witnesses` are the author's values for "there is", and `named` what such facts speak of.
    `callers` gives, for a part of a recursive definition, the call that it would unfold from.
    """

    side_goal: Callable[[Context, Relation], Theorem]
    background: Callable[[], Sequence[Lemma]] = tuple
    empty_seat: Callable[[], Lemma] | None = None
    theories: Iterable[Theory] = ()
    law: Callable[[str], Theorem] = axiom
    witnesses: Mapping[str, Term] = field(default_factory=dict)
    callers: dict[Term, Term] = field(default_factory=dict)
    named: dict[Term, Term] = field(default_factory=dict)
    report: Callable[[str], None] = lambda _: None
    effort: int = 0
    budget: int = FIRST_BUDGET
    is_cut_short: bool = False
    wants_budget: bool = False
    used: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    found: set[str] = field(default_factory=set)
    rewritten: set[str] = field(default_factory=set)
    missing: list[Missing] = field(default_factory=list)
    representatives: dict[object, Term] = field(default_factory=dict)
    instances: dict[object, Theorem] = field(default_factory=dict)
    fingerprints: dict[Term, int] = field(default_factory=dict)
    is_total: dict[object, Theorem | None] = field(default_factory=dict)
    worked_out: dict[object, Theorem | None] = field(default_factory=dict)

    def restart(self, effort: int, budget: int) -> None:
        """Keep only what holds in every context."""
        self.effort, self.budget = effort, budget
        self.is_cut_short = self.wants_budget = False
        self.used, self.methods, self.missing = [], [], []
        self.found, self.rewritten = set(), set()

    def spend(self, effort: int = 1) -> None:
        self.effort -= effort
        if self.effort < 0:
            self.is_cut_short = True
            raise OutOfEffort


class Context:
    """Every theorem in `knowledge` assumes only `hypotheses`.

    A context inherits what its parent has worked out, unless a new hypothesis may change that: an
    equation, or any at all if a normal form is `waiting` for a proposition to be decided. A call is
    unfolded if its measure is a name plus `least_offset` or more.
    """

    def __init__(
        self,
        attempt: Attempt,
        hypotheses: Iterable[Relation] = (),
        theorems: Sequence[Theorem] = (),
        lemmas: Sequence[Lemma] = (),
        parent: Context | None = None,
        *,
        is_provisional: bool = False,
    ) -> None:
        added = list(hypotheses)
        self.attempt, self.lemmas, self.parent = attempt, lemmas, parent
        self.hypotheses: dict[Relation, None] = dict.fromkeys(
            [*(parent.hypotheses if parent else ()), *added]
        )
        self.theorems: list[Theorem] = [*(parent.theorems if parent else ()), *theorems]
        self.depth: int = parent.depth if parent else 0
        self.expands: bool = parent.expands if parent else False
        self.least_offset: int = parent.least_offset if parent else 1
        self.waiting: ChainMap[Term, None] = parent.waiting.new_child() if parent else ChainMap()
        self.formulas: list[Theorem] = []
        self.pending = [*theorems, *map(logic.assume, added)][::-1]
        self.facts: list[Theorem] = []
        self.facts_seen = 0
        self.is_unfolding = False
        self.solved: dict[Term, Theorem] = dict(parent.solved) if parent else {}
        self.shown: ChainMap[Relation, Theorem] = parent.shown.new_child() if parent else ChainMap()
        self.normals: ChainMap[Term, Theorem] = parent.normals.new_child() if parent else ChainMap()
        self.signs: ChainMap[Term, Theorem] = parent.signs.new_child() if parent else ChainMap()
        self.congruent: ChainMap[Term, list[Term]] = (
            parent.congruent.new_child() if parent else ChainMap()
        )
        self.failed: set[object] = set()
        self._is_provisional = is_provisional
        self._open: set[object] = set()
        self._defining: ChainMap[Relation, Theorem] = (
            parent._defining.new_child() if parent else ChainMap()
        )
        self._spellings: ChainMap[Term, Relation] = (
            parent._spellings.new_child() if parent else ChainMap()
        )
        self._insides: dict[Term, Inside] = {}
        for theorem in self.pending:
            self.note(theorem)

    def also(self, *hypotheses: Relation, theorems: Sequence[Theorem] = ()) -> Context:
        if self.waiting or any(h.op == "=" for h in hypotheses):
            return self.afresh([*self.hypotheses, *hypotheses], [*self.theorems, *theorems])
        return Context(self.attempt, hypotheses, theorems, self.lemmas, self)

    def afresh(self, hypotheses: Iterable[Relation], theorems: Sequence[Theorem]) -> Context:
        context = Context(self.attempt, hypotheses, theorems, self.lemmas)
        context.depth, context.expands = self.depth, self.expands
        context.least_offset = self.least_offset
        return context

    @property
    def given(self) -> tuple[Relation, ...]:
        """The hypotheses, without the size at which an induction stands."""
        return tuple(h for h in self.hypotheses if "limit" not in (h.left - h.right).operations)

    @property
    def conditions(self) -> list[Relation]:
        """What is assumed, and what the author's steps have shown."""
        return [*self.hypotheses, *(theorem.conclusion for theorem in self.theorems)]

    def new_name(self, like: str, *beside: Term) -> Term:
        """A variable that neither the hypotheses nor these terms mention."""
        terms = [*beside, *sides(self.hypotheses)]
        taken, name = {leaf.name for term in terms for leaf in term.free}, like or "t"
        while name in taken:
            name += "'"
        return variable(name)

    def use(self, law: str, /, **values: Operand) -> Theorem:
        """An instance of an axiom or of a lemma of the theories. Its hypotheses are left open."""
        theorem = self.attempt.law(law)
        leaves = {v for t in sides([theorem.conclusion, *theorem.hypotheses]) for v in t.free}
        given = {v: as_term(values[v.name]) for v in leaves if v.name in values}
        known, key = self.attempt.instances, (law, frozenset(given.items()))
        return known.get(key) or known.setdefault(key, logic.instantiate(theorem, given))

    def theories_of(self, *terms: Term) -> list[Theory]:
        """Those that know a symbol of these terms, or of what is assumed or shown."""
        used = frozenset().union(*(t.operations for t in [*terms, *sides(self.conditions)]))
        return [theory for theory in self.attempt.theories if not theory.symbols.isdisjoint(used)]

    def citing(self, lemmas: Sequence[Lemma]) -> Context:
        return Context(self.attempt, lemmas=lemmas, parent=self)

    def inside(self, members: Term) -> Inside:
        """The context of one member of a list, about which nothing else is known."""
        if members not in self._insides:
            primes = "'" * self.depth
            member, others = Term("variable", name=f"y{primes} "), Term("list", name=f"r{primes} ")
            generic = one_of(members, member, others, *images_of(members, self.conditions))
            context = Context(self.attempt, generic, (), self.lemmas, self)
            context.depth += 1
            for equation in generic[:2]:
                context.solved[equation.left] = logic.assume(equation)
            self._insides[members] = Inside(context, member, others)
        return self._insides[members]

    def note(self, theorem: Theorem) -> None:
        """Remember the conclusion, and that its sides are defined."""
        self.shown.setdefault(theorem.conclusion, theorem)
        for condition in conditions(theorem.conclusion.left, theorem.conclusion.right):
            # An instance would else be named as used, for no more than that a stack is positive.
            if not self._is_provisional or condition.op in ("=", "!="):
                self._defining.setdefault(condition, theorem)
            if condition.left is condition.right and "lambda" in condition.left.operations:
                self._spellings.setdefault(nameless(condition.left), condition)

    def add(self, theorem: Theorem) -> None:
        """One more fact, from which what was not shown may now follow."""
        self.note(theorem)
        self.pending.append(theorem)
        self.failed -= {goal for goal in self.failed if isinstance(goal, Relation)}

    def known(self, goal: Relation) -> Theorem | None:
        if goal not in self.shown and goal in self._defining:
            self.shown[goal] = logic.side_conditions(self._defining[goal], logic.assume(goal))
        elif goal not in self.shown and goal.left is goal.right and goal.op == "=":
            other = self._spellings.get(nameless(goal.left), goal)
            if other != goal and (found := self.known(other)):
                self.shown[goal] = tautology(goal, found)
        return self.shown.get(goal)

    def general_facts(self) -> list[Relation]:
        """Each "for all" that is known."""
        return [known for known in [*self.shown, *self._defining] if known.left.op == "forall"]

    def show(self, goal: Relation) -> Theorem:
        """A side goal. Raises NotShown."""
        if found := self.known(goal):
            return found
        # A background fact may need the very goal that calls it up, so one more try is allowed.
        key = (goal, "again") if goal in self._open and goal.left is not goal.right else goal
        if key in self._open or goal in self.failed:
            raise NotShown(goal)
        self._open.add(key)
        try:
            self.shown[goal] = self.attempt.side_goal(self, goal)
        except (NotShown, KernelError):
            self.failed.update([goal] * (key is goal))
            raise NotShown(goal) from None
        finally:
            self._open.remove(key)
        return self.shown[goal]

    def may_show(self, goal: Relation) -> Theorem | None:
        try:
            return self.show(goal)
        except NotShown:
            return None

    def settle(self, theorem: Theorem) -> Theorem:
        """Prove each hypothesis of the theorem that is not one of ours."""
        goals = sorted((h for h in theorem.hypotheses if h not in self.hypotheses), key=self._order)
        return logic.discharge(theorem, *map(self.show, goals)) if goals else theorem

    def _order(self, goal: Relation) -> tuple[int, int]:
        return len(goal.left.operations), fingerprint(
            goal.left - goal.right, self.attempt.fingerprints
        )


class Inside(NamedTuple):
    context: Context
    member: Term
    others: Term
