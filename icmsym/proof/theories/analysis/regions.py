"""Where an inequality between elementary terms is to hold, and small steps on signs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, TypeAlias

from icmsym.proof.derived.equations import with_definedness
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Relation, Term, relate, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import after, combined, gap_of, same
from icmsym.proof.tactics.theory import Method

from .samples import Samples
from .shapes import roots_of

MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "=", "!=": "!="}
WEAK = {">": ">=", ">=": ">=", "<": "<=", "<=": "<="}
# Proves `term op 0`, and assumes only the region's hypotheses. Raises NotShown.
Show: TypeAlias = Callable[["Region", Term, str], Theorem]
_POSITIVE_ONE = algebra.structure(ONE)


class Region:
    """Its hypotheses compare elementary terms. The regions of one search are kept in `others`."""

    def __init__(
        self,
        context: Context,
        names: frozenset[Term],
        others: dict[object, Region] | None = None,
    ) -> None:
        self.context, self.hypotheses = context, [*context.hypotheses]
        self.names = names.union(*(gap_of(h).free for h in self.hypotheses))
        self._others = {} if others is None else others

    @cached_property
    def samples(self) -> Samples:
        return Samples(self.hypotheses, self.names)

    def ends_of(self, name: Term) -> list[Term]:
        return [root for h in self.hypotheses for root in roots_of(gap_of(h), name)]

    def also(self, hypothesis: Relation) -> Region:
        return self.other([*self.hypotheses, hypothesis], self.names)

    def other(self, hypotheses: Sequence[Relation], names: frozenset[Term]) -> Region:
        if (key := (frozenset(hypotheses), names)) not in self._others:
            self._others[key] = Region(self.context.afresh(hypotheses, ()), names, self._others)
        return self._others[key]


class Goal(NamedTuple):
    """`term op 0` on a region. `show` proves what a move leaves."""

    region: Region
    term: Term
    op: str
    show: Show

    @property
    def relation(self) -> Relation:
        return relate(self.term, self.op, ZERO)

    def sign(self, term: Term, op: str) -> Theorem:
        return self.show(self.region, term, op)

    def through(self, equation: Theorem) -> Theorem:
        """The sign of the left side, from that of the right."""
        return after(equation, self.sign(equation.conclusion.right, self.op))

    def by_first(self, methods: Iterable[Method]) -> Theorem:
        with suppress(KernelError):
            for method in methods:
                with suppress(NotShown, KernelError):
                    return self.region.context.settle(logic.restate(method(), self.relation))
        raise NotShown(self.relation)


def sign_from(term: Term, shape: Term, parts: Mapping[Term, Theorem | Term]) -> Theorem:
    """The sign of a term that equals the shape with these parts, each with its sign if known."""
    facts = {name: part for name, part in parts.items() if isinstance(part, Theorem)}
    supposed = (logic.assume(relate(n, fact.conclusion.op, ZERO)) for n, fact in facts.items())
    values = {n: p if isinstance(p, Term) else p.conclusion.left for n, p in parts.items()}
    found = logic.instantiate(algebra.structure(shape, *supposed), values)
    found = with_definedness(logic.discharge(found, *facts.values()), facts.values())
    return after(same(term, found.conclusion.left), found)


def as_product(term: Term, *facts: Theorem) -> Theorem:
    names = [variable(f"part {i}") for i in range(len(facts))]
    shape = names[0]
    for name in names[1:]:
        shape *= name
    return sign_from(term, shape, dict(zip(names, facts, strict=True)))


def as_sum(term: Term, *facts: Theorem) -> Theorem:
    return combined(term, [(_POSITIVE_ONE, fact) for fact in facts])


def negated(fact: Theorem, term: Term) -> Theorem:
    """The sign of a term, from that of its negative."""
    return after(same(term, -fact.conclusion.left), algebra.structure(-fact.conclusion.left, fact))
