"""Handing a goal to the search for signs, with a variable in place of each atom that it does not
know, and with the facts that bear on the goal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.derived.equations import rewrite_both
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions, whole
from icmsym.proof.kernel.terms import (
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    fold,
    relate,
    substitute,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.signs.facts import clash, op_of, term_of
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.context import Context, OutOfEffort
from icmsym.proof.tactics.quotients import linear_in
from icmsym.proof.tactics.signs import facts_about
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.tidying import normal

from .inequalities import Means, Search
from .regions import Goal, Region, sign_from
from .samples import ELEMENTARY, Samples
from .shapes import is_transcendental


class Disguise:
    """Terms with variables in the place of what is not elementary."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._names: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        def hide(node: Term, args: list[Term]) -> Term:
            if self._is_elementary(node):
                return node.with_args(args)
            return self._names.setdefault(node, variable(f"unknown {len(self._names)}"))

        return fold(term, hide, lambda node: node.args if self._is_elementary(node) else ())

    def relation(self, relation: Relation) -> Relation:
        return relate(self.of(relation.left), relation.op, self.of(relation.right))

    def removed(self, theorem: Theorem) -> Theorem:
        return logic.instantiate(theorem, {name: atom for atom, name in self._names.items()})

    def restored(self, term: Term) -> Term:
        return substitute(term, {name: atom for atom, name in self._names.items()})

    def hides_none(self, term: Term, name: Term) -> bool:
        """Whether the name occurs in the term's elementary part only."""
        return all(
            name not in atom.free for atom, own in self._names.items() if own in self.of(term).free
        )

    def facts_on(self, *terms: Term) -> list[Theorem]:
        """Those that shared names link to the terms, and what it takes for them to be defined."""
        context = self._context
        for term in terms:
            facts_about(context, term)
        known = [fact for fact in facts_about(context, ZERO) if not is_formula(fact.conclusion)]
        needed = (c for c in conditions(*map(term_of, known)) if c.right is ZERO and c.op != "!=")
        known += filter(None, (context.known(c) for c in needed if not is_formula(c)))
        names = {fact: self.of(term_of(fact)).free for fact in known}
        reached, count = {name for term in terms for name in self.of(term).free}, 0
        reached = reached or {name for own in names.values() for name in own}
        while count < len(reached):
            count = len(reached)
            reached = reached.union(*(own for own in names.values() if own & reached))
        linked = {self.relation(f.conclusion): f for f in known if names[f] & reached}
        # What is true of an atom wherever the other facts hold is found again when it is needed.
        single = [h for h in linked if is_transcendental(h.left) and len(atoms_of(h.left)) == 1]
        if single:
            samples = Samples([h for h in linked if h not in single], reached, 20)
            return [
                f for h, f in linked.items() if h not in single or not samples.allow(h.left, h.op)
            ]
        return [*linked.values()]

    def _is_elementary(self, node: Term) -> bool:
        if node.op == "power" and self._context.may_show(whole(node.args[1]) > 0):
            return self._context.may_show(node.args[0] > 0) is not None
        return node.op in ELEMENTARY


def by_analysis(context: Context, goal: Relation, rounds: Sequence[Means], effort: int) -> Theorem:
    """A comparison, from the facts. The search has its own effort, and a tenth of it counts."""
    tidy = normal(context, gap_of(goal))
    disguise = Disguise(context)
    known, tidy = _with_names_solved(context, disguise.facts_on(tidy.conclusion.right), tidy)
    hypotheses = [disguise.relation(fact.conclusion) for fact in known]
    term = disguise.of(tidy.conclusion.right)
    if not any(map(is_transcendental, [term, *(h.left for h in hypotheses)])):
        raise NotShown(goal)
    attempt = replace(context.attempt, effort=effort, methods=[])
    region = Region(Context(attempt, hypotheses), term.free)
    try:
        found = disguise.removed(_searched(region, term, goal.op, rounds))
    except (OutOfEffort, NotShown):
        raise NotShown(goal) from None
    finally:
        context.attempt.spend((effort - attempt.effort) // 10)
    found = logic.discharge(found, *(f for f in known if f.conclusion in found.hypotheses))
    return context.settle(logic.restate(logic.chain(tidy, found), goal))


def _with_names_solved(
    context: Context, known: list[Theorem], tidy: Theorem
) -> tuple[list[Theorem], Theorem]:
    """An equation such as `y = exp(x)` takes y out of the goal and of the other facts."""
    for fact in (fact for fact in known if op_of(fact) == "="):
        for name in (atom for atom in atoms_of(term_of(fact)) if atom.op == "variable"):
            line = linear_in(term_of(fact), name)
            if not line or name in (line.root + line.slope).free:
                continue
            if nonzero := context.may_show(relate(line.slope, "!=", 0)):
                top, bottom = variable("top "), variable("bottom ")
                zero = sign_from(name - line.root, top / bottom, {top: fact, bottom: nonzero})
                solved = context.settle(logic.restate(zero, relate(name, "=", line.root)))
                others = [rewrite_both(other, solved) for other in known if other is not fact]
                return _with_names_solved(context, others, logic.rewrite(tidy, solved))
    return known, tidy


def _searched(region: Region, term: Term, op: str, rounds: Sequence[Means]) -> Theorem:
    search, samples = Search(), region.samples
    for count, show in enumerate(map(search.within, rounds)):
        if count == 2:  # A narrow place may have misled the search so far, or show it to be vain.
            samples.all += [*samples.low_points(term if op[0] != "<" else -term)]
        if not samples.allow(term, op):
            break
        with suppress(NotShown):
            return show(region, term, op)
        for given in (h for h in region.hypotheses if is_transcendental(h.left)):
            with suppress(NotShown, KernelError):
                return _contrapositive(Goal(region, term, op, show), given)
    raise NotShown(relate(term, op, 0))


def _contrapositive(goal: Goal, given: Relation) -> Theorem:
    """Where the goal is false, so is this hypothesis."""
    region, term = goal.region, goal.term
    others = [h for h in region.hypotheses if h != given]

    def impossible(*supposed: Relation) -> Theorem:
        outside = region.other([*others, *supposed], region.names)
        contrary = goal.show(outside, given.left, OPPOSITE[given.op])
        return logic.absurd(clash(logic.assume(given), contrary), goal.relation)

    def case(side: str) -> Theorem:
        supposed = relate(term, side, 0)
        if SIGNS[side] <= SIGNS[goal.op]:
            return logic.restate(logic.assume(supposed), goal.relation)
        return impossible(supposed)

    if not region.samples.all:
        with suppress(NotShown):
            return region.context.settle(impossible())
    sides = {">": ("<=", "<=", ">"), "<": ("<", ">=", ">=")}.get(goal.op, ("<", "=", ">"))
    proofs = {side: case(side) for side in dict.fromkeys(sides)}
    return region.context.settle(logic.cases(term, ZERO, *(proofs[side] for side in sides)))
