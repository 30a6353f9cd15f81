"""Showing that a sum over a list, or a call at a list of unknown length, has a value."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from icmsym.proof.derived.equations import itself
from icmsym.proof.kernel import logic, sums
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.terms import (
    LISTS,
    KernelError,
    Relation,
    Term,
    items,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.prover.given import NotShown

from .cases import by_induction, on_list, one_longer, waiting_lists
from .citing import discharged, instances_of, with_instances
from .context import Attempt, Context, Lemma, OutOfEffort
from .signs import facts_about
from .steps import congruence
from .tidying import argument_equations, normal

_MOST_SPLITS = 3


def defined(context: Context, term: Term) -> Theorem:
    goal = relate(term, "=", term)
    if conditions(term)[-1:] != [goal]:
        return context.settle(itself(term))
    if term.op == "each" and term.args[3].args[0].op == "list":
        inside = context.inside(term.args[3].args[0])
        body = inside.context.settle(itself(sums.body_at(term, inside.member, inside.others)))
        return sums.termwise(body, term, term, inside.member, inside.others)
    tidy = normal(context, term)
    if tidy.conclusion.right is not term:
        return logic.side_conditions(context.settle(tidy), itself(term))
    facts_about(context, term)
    if found := _defined_as_twin(context, term):
        return found
    if term.op == "call" and (total := _is_total(context.attempt, term.args[0])):
        generic = total.conclusion.left
        if values := _filling(generic, term):
            return context.settle(logic.instantiate(total, values))
    for lemma in context.lemmas:
        for instance in instances_of(context, lemma, [term]):
            inner = with_instances(context, [instance])
            for needed in conditions(*sides([instance.conclusion])):
                if needed.left is needed.right and needed.left.op == term.op:
                    normal(inner, needed.left)
            if found := _defined_as_twin(inner, term):
                return discharged(context, found, [instance])
    raise NotShown(goal)


def _defined_as_twin(context: Context, term: Term) -> Theorem | None:
    """A fact may have the same atom with its arguments written in another way."""
    for twin in context.twins.get(term, []):
        if context.known(relate(twin, "=", twin)):
            forwards = congruence(twin, argument_equations(context, twin), from_old=True)
            return logic.side_conditions(context.settle(forwards), itself(term))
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
    for pattern, group in zip(generic.args[1:], call.args[1:], strict=True):
        singles = [name for name in pattern.args if name.op != "list"]
        if any(item.op in LISTS for item in group.args[: len(singles)]):
            return None
        values |= dict(zip(singles, group.args, strict=False))
        values |= {name: items(group.args[len(singles) :]) for name in pattern.args[len(singles) :]}
    return values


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
