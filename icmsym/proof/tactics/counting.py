"""Induction on an integer, from the least value that the hypotheses allow."""

from collections.abc import Callable, Sequence
from math import ceil, floor

from icmsym.proof.derived.connectives import follows, supposing, transported
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import both, implication, whole
from icmsym.proof.kernel.terms import ZERO, Relation, Term, as_term, relate, substitute, truth
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.prover.signs.goal import NotShown

from .atoms import subterms
from .cases import by_induction, on_relation, with_values
from .context import Context, Lemma
from .quotients import expansion
from .theory import Prove

# The arguments in which a step of one can be worked out.
_COUNTED = {
    "power": slice(1, 2), "factorial": slice(1), "binomial": slice(2), "apply": slice(1, 2),
    "at": slice(1, 2), "summation": slice(1, 3), "multiplication": slice(1, 3), "span": slice(2),
    "call": slice(1, None), "integral": slice(1), "integral_above": slice(1),
}  # fmt: skip


def on_integer(
    context: Context,
    goal: Relation,
    name: Term,
    base: Prove,
    step: Callable[[Context, Relation, Lemma], Theorem],
    *,
    is_shifted: bool = True,
) -> Theorem:
    """The step is from the name to the name plus 1, or else from smaller values to the name."""
    least = least_value(context, name)
    if least is None or not context.may_show(whole(name) > 0):
        raise NotShown(both(whole(name), truth(name >= 0)) > 0)

    def cases(at_limit: Context, hypothesis: Lemma) -> Theorem:
        about = [h for h in at_limit.hypotheses if name in h.left.free | h.right.free]
        premise = both(*map(truth, about))
        statement = implication(premise, truth(goal))

        def at(value: Term, prove: Prove, *extra: Relation) -> Theorem:
            case = with_values(at_limit, {name: value}, *extra)
            shown = prove(case, logic.instance(goal, {name: value}))
            return supposing(substitute(premise, {name: value}), shown)

        def back(equation: Theorem, shown: Theorem) -> Theorem:
            here = transported(statement, equation, shown)
            return follows(truth(goal), here, *map(logic.assume, about))

        def first(case: Context, _: Relation) -> Theorem:
            return back(case.show(relate(name, "=", least)), at(least, base))

        def later(case: Context, _: Relation) -> Theorem:
            if not is_shifted:
                return step(case, goal, hypothesis)
            guard = both(whole(name), truth(name >= least))
            shown = at(
                name + 1, lambda c, g: step(c, g, hypothesis), whole(name) > 0, name >= least
            )
            earlier = logic.instantiate(supposing(guard, shown), {name: name - 1})
            is_inside = case.show(substitute(guard, {name: name - 1}) > 0)
            shown = follows(earlier.conclusion.left.args[1], earlier, is_inside)
            return back(algebra.identity(name, name - 1 + 1), shown)

        return on_relation(at_limit, goal, name > least, later, first)

    return context.settle(
        by_induction(context, goal, name if least is ZERO else name - least, cases)
    )


def least_value(context: Context, name: Term) -> Term | None:
    """The greatest number that a hypothesis puts below the integer, or else some other term."""
    numbers, others = [], []
    for left, op, right in context.hypotheses:
        form = expansion(left - right) if op[0] in "<>" else None
        slope = form.get((name,), 0) * (1 if op[0] == ">" else -1) if form else 0
        if form and slope > 0 and form.keys() <= {(name,), ()}:
            root = -form.get((), 0) / form[name,]
            numbers.append(ceil(root) if "=" in op else floor(root) + 1)
        elif slope == 1 and "=" in op and name in (left, right):
            others.append(right if name is left else left)
    if numbers:
        return as_term(max(numbers))
    if context.may_show(name >= 0):
        return ZERO
    return next((t for t in others if name not in t.free and context.may_show(whole(t) > 0)), None)


def counters(context: Context, relations: Sequence[Relation]) -> list[Term]:
    """The integers on which an induction may help, those that occur most often first."""
    found = [
        name
        for node in subterms(sides(relations))
        for place in node.args[_COUNTED.get(node.op, slice(0))]
        for name in sorted(place.free, key=repr)
        if name.op == "variable" and (whole(name) > 0) in context.hypotheses
    ]
    return sorted(dict.fromkeys(found), key=lambda name: -found.count(name))
