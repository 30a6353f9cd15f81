"""Showing that a sum over a list, or a call at a list of unknown length, has a value."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from icmsym.proof.derived.equations import flip, itself
from icmsym.proof.kernel import logic, sums
from icmsym.proof.kernel.definitions import collapse, conditions, whole
from icmsym.proof.kernel.propositions import lazily, tautology
from icmsym.proof.kernel.recursion import body_of, fits, is_measured
from icmsym.proof.kernel.terms import (
    KernelError,
    Relation,
    Term,
    items,
    nameless,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.prover.signs.goal import NotShown

from .atoms import atoms_of
from .cases import by_induction, on_list, on_proposition, one_longer, waiting_lists
from .citing import discharged, instances_of, with_instances
from .context import Attempt, Context, Lemma, OutOfEffort
from .formulas import rules_among
from .matching import calls_in
from .signs import facts_about, formulas
from .steps import congruence
from .tidying import argument_equations, normal
from .unfolding import is_endless, left_list, measure_of

_MOST_SPLITS = 3


def defined(context: Context, term: Term) -> Theorem:
    goal = relate(term, "=", term)
    if conditions(term)[-1:] != [goal]:
        return context.settle(itself(term))
    if call := context.attempt.callers.get(term):
        with suppress(NotShown):
            return logic.side_conditions(_without_unfolding(context, call), logic.assume(goal))
        if context.depth:
            raise NotShown(relate(call, "=", call))
    if term.op == "each" and term.args[3].args[0].op == "list":
        inside = context.inside(term.args[3].args[0])
        value = sums.body_at(term, inside.member, inside.others)
        for call in filter(is_endless, calls_in([value])):
            normal(inside.context, call)
        body = inside.context.settle(itself(value))
        return sums.termwise(body, term, term, inside.member, inside.others)
    tidy = normal(context, term)
    first = context.attempt.representatives.get(nameless(term), term)
    if first is not term and (found := context.may_show(relate(first, "=", first))):
        return tautology(goal, found)  # They differ only in the names of bound variables.
    if tidy.conclusion.right is not term:
        return logic.side_conditions(context.settle(tidy), itself(term))
    facts_about(context, term)
    if found := _defined_by_congruence(context, term):
        return found
    if found := by_theories(context, goal):
        return found
    if term.op == "if":
        return on_proposition(context, goal, term.args[0], Context.show, Context.show)
    if is_measured(term):
        total = _ends(context, term)
    else:
        total = _is_total(context.attempt, term.args[0]) if term.op == "call" else None
    if total and (values := _filling(total.conclusion.left, term)):
        return context.settle(logic.instantiate(total, values))
    for lemma in [*rules_among(formulas(context)), *context.lemmas]:
        for instance in instances_of(context, lemma, [term]):
            inner = with_instances(context, [instance])
            for needed in conditions(*sides([instance.conclusion])):
                if needed.left is needed.right and needed.left.op == term.op:
                    normal(inner, needed.left)
            if found := _defined_by_congruence(inner, term):
                return discharged(context, found, [instance])
    raise NotShown(goal)


def _without_unfolding(context: Context, call: Term) -> Theorem:
    """A theorem that has the call in one of its sides."""
    for lemma in context.lemmas:
        for instance in instances_of(context, lemma, [call]):
            if call in atoms_of(*sides([instance.conclusion])):
                return discharged(context, logic.assume(instance.conclusion), [instance])
    if (total := _ends(context, call)) and (values := _filling(total.conclusion.left, call)):
        return context.settle(logic.instantiate(total, values))
    raise NotShown(relate(call, "=", call))


def by_theories(context: Context, goal: Relation) -> Theorem | None:
    for theory in context.theories_of(goal.left, goal.right):
        with suppress(NotShown, KernelError):
            if found := theory.side_goal(context, goal):
                return context.settle(found)
    return None


def _ends(context: Context, call: Term) -> Theorem | None:
    """That a recursion on a number, or on the others of a list, has a value for all arguments
    with the signs of these."""
    attempt, head = context.attempt, call.args[0]
    patterns = meaning_of(head).clauses[0].patterns
    generic = Term("call", (head, *patterns))
    size = left_list(head) or measure_of(generic)
    hypotheses: list[Relation] = []
    if (values := _filling(generic, call)) is None:
        return None
    for name, value in values.items():
        if name.op in ("variable", "list"):
            options = [collapse("least", name) > 0, collapse("least", name) >= 0][
                name is size and is_measured(call) :
            ]
            fitting = (
                h for h in options if all(map(context.may_show, logic.instances([h], values)))
            )
            hypotheses += islice(fitting, 1)
        if name.op == "variable" and context.may_show(whole(value) > 0):
            hypotheses.append(whole(name) > 0)
    if (key := (head, *hypotheses)) not in attempt.is_total:
        attempt.is_total[key] = None
        start, goal = Context(attempt, hypotheses), relate(generic, "=", generic)
        try:
            with suppress(NotShown, KernelError):
                step = partial(_ending_step, goal)
                attempt.is_total[key] = start.settle(by_induction(start, goal, size, step))
        except OutOfEffort:
            del attempt.is_total[key]
            raise
    return attempt.is_total[key]


def _ending_step(goal: Relation, context: Context, hypothesis: Lemma) -> Theorem:
    if not is_measured(goal.left):
        return context.citing([hypothesis]).settle(itself(goal.left))
    body = context.citing([hypothesis]).settle(itself(body_of(goal.left) or goal.left))
    same = tautology(relate(goal.left, "=", body.conclusion.left), lazily(goal.left), body)
    return logic.chain(same, flip(same))


def _defined_by_congruence(context: Context, term: Term) -> Theorem | None:
    """A fact may have the same atom with its arguments written in another way."""
    for other in context.congruent.get(term, []):
        if context.known(relate(other, "=", other)):
            forwards = congruence(other, argument_equations(context, other), from_old=True)
            # The two may also differ in the names of their bound variables.
            equation = forwards if forwards.conclusion.right is term else normal(context, other)
            return logic.side_conditions(context.settle(equation), itself(term))
    return context.known(relate(term, "=", term))


def _is_total(attempt: Attempt, head: Term) -> Theorem | None:
    """That a recursive definition has a value for all lists, if induction shows it at once."""
    if head not in attempt.is_total:
        attempt.is_total[head] = None
        patterns = zip(*(clause.patterns for clause in meaning_of(head).clauses), strict=True)
        groups = [_most_general(i, group) for i, group in enumerate(patterns)]
        call = Term("call", (head, *groups))
        goal = relate(call, "=", call)
        used = len(attempt.used)
        for members, _ in waiting_lists([call]):
            try:
                attempt.is_total[head] = by_induction(
                    Context(attempt), goal, members, partial(_total_step, goal)
                )
                break
            except (NotShown, KernelError):
                continue
            except OutOfEffort:  # An attempt with more effort must ask again.
                del attempt.is_total[head]
                raise
        del attempt.used[used:]  # This induction is not the author's.
    return attempt.is_total[head]


def _most_general(number: int, patterns: Sequence[Term]) -> Term:
    singles = min(sum(item.op != "list" for item in pattern.args) for pattern in patterns)
    names = [Term("variable", name=f"a{number} {i}") for i in range(singles)]
    has_list = any(item.op == "list" for pattern in patterns for item in pattern.args)
    return items([*names, *[Term("list", name=f"a{number} ")] * has_list])


def _filling(generic: Term, call: Term) -> dict[Term, Term] | None:
    values: dict[Term, Term] = {}
    pairs = zip(generic.args[1:], call.args[1:], strict=True)
    return values if all(fits(pattern, group, values) for pattern, group in pairs) else None


def _total_step(goal: Relation, context: Context, hypothesis: Lemma) -> Theorem:
    def cases(case: Context, case_goal: Relation, splits: int) -> Theorem:
        with suppress(NotShown):
            return case.show(case_goal)
        for members, at_end in waiting_lists([case_goal.left])[: bool(splits)]:
            longer = one_longer(case, case_goal, members, at_end=at_end)
            deeper = partial(cases, splits=splits - 1)
            return on_list(case, case_goal, members, longer, deeper, deeper)
        raise NotShown(case_goal)

    return cases(context.citing([hypothesis]), goal, _MOST_SPLITS)
