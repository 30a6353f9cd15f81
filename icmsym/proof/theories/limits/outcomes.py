"""The outcome of working out a term is a theorem: `term = value`, or `not defined(term)`.

Where it depends on a relation that the facts leave open, `Undecided` is raised.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from icmsym.proof.derived.connectives import OPPOSITE, supposing
from icmsym.proof.derived.equations import flip, itself, with_definedness
from icmsym.proof.derived.quantifiers import for_all
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import both, defined, negation
from icmsym.proof.kernel.propositions import deduce, tautology
from icmsym.proof.kernel.terms import (
    SYMBOLS,
    ZERO,
    KernelError,
    Operand,
    Relation,
    Term,
    claim,
    nameless,
    opened,
    relate,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.cases import on_relation, other_case
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import factors_of
from icmsym.proof.tactics.steps import then
from icmsym.proof.tactics.tidying import Undecided
from icmsym.proof.tactics.unfolding import branch_taken

WorkOut: TypeAlias = Callable[[Context, Term], Theorem]
LIMITING = frozenset(op for op in SYMBOLS if "limit" in op or op.startswith(("series", "integral")))
# The c of a law `s = c iff t = c`.
VALUE = variable("value ")


def value_of(outcome: Theorem) -> Term | None:
    return outcome.conclusion.right if outcome.conclusion.op == "=" else None


def undefined(term: Term) -> Relation:
    return negation(defined(term)) > 0


def opposite(relation: Relation) -> Relation:
    return relation._replace(op=OPPOSITE[relation.op])


def decide(context: Context, relation: Relation) -> bool:
    for answer, wanted in ((True, relation), (False, opposite(relation))):
        if context.may_show(wanted):
            return answer
    raise Undecided(relation)


def settled(context: Context, theorem: Theorem) -> Theorem:
    """Without its side conditions. One that may or may not hold is undecided."""
    try:
        return context.settle(theorem)
    except NotShown as error:
        left, _, right = condition = error.goal
        if left is right or context.may_show(opposite(condition)):
            raise
    for factor in factors_of(left).powers if condition[1:] == ("!=", ZERO) else ():
        if not decide(context, nonzero := relate(factor, "!=", 0)):
            raise NotShown(nonzero)
    raise Undecided(condition)


def cite(context: Context, law: str, /, *premises: Theorem, **values: Operand) -> Theorem:
    """An instance, without the hypotheses that the premises prove, whatever names they bind."""
    theorem = context.use(law, **values)
    wanted = {nameless(truth(h)): h for h in theorem.hypotheses}
    for premise in premises:
        if (hypothesis := wanted.get(nameless(truth(premise.conclusion)))) is not None:
            shown = premise if hypothesis == premise.conclusion else tautology(hypothesis, premise)
            theorem = logic.side_conditions(shown, logic.discharge(theorem, shown))
    return theorem


def everywhere(law: Theorem, name: Term, *shown: Theorem) -> Theorem:
    """The law without its hypothesis `forall x: ... implies ...`, which is shown at the name."""
    for formula in (h.left for h in law.hypotheses if h.left.op == "forall"):
        premises, wanted = [], opened(formula.args[0], name)
        while wanted.op == "implies":
            premises.append(wanted.args[0])
            wanted = wanted.args[1]
        with suppress(KernelError):  # It may be one of the context's own.
            body = tautology(claim(wanted), *shown)
            return logic.discharge(law, for_all(formula, name, supposing(both(*premises), body)))
    raise NotShown(law.conclusion)


def through(context: Context, term: Term, law: Theorem, work_out: WorkOut) -> Theorem:
    """From `term = VALUE iff other = VALUE`, where the other may be a sum of two such terms."""
    other = law.conclusion.left.args[1].args[0]
    outcome = _of_parts(context, other, work_out)
    if (value := value_of(outcome)) is not None:
        there = logic.side_conditions(outcome, logic.instantiate(law, {VALUE: value}))
        return tautology(relate(term, "=", value), there, outcome)
    supposed = logic.assume(claim(defined(term)))
    there = logic.side_conditions(supposed, logic.instantiate(law, {VALUE: term}))
    same = tautology(relate(other, "=", term), there, supposed)
    return denied(term, tautology(undefined(term), logic.chain(same, flip(same)), outcome))


def denied(term: Term, theorem: Theorem) -> Theorem:
    """From a proof that the term is undefined, which may assume that it is defined."""
    supposed = claim(defined(term))
    theorem = logic.side_conditions(logic.assume(supposed), theorem)
    renamed = (h for h in theorem.hypotheses if nameless(truth(h)) is nameless(defined(term)))
    theorem = logic.discharge(theorem, *(tautology(h, logic.assume(supposed)) for h in renamed))
    return tautology(undefined(term), deduce(supposed, theorem))


def for_lack_of(term: Term, part: Theorem) -> Theorem:
    """A term is undefined, since this outcome says that one of its parts is."""
    needed = claim(part.conclusion.left.args[0])
    return denied(term, tautology(undefined(term), logic.assume(needed), part))


def _of_parts(context: Context, term: Term, work_out: WorkOut) -> Theorem:
    if term.op in LIMITING:
        return work_out(context, term)
    outcomes, failures = [], []
    for part in (atom for atom in atoms_of(term) if atom.op in LIMITING):
        try:
            outcomes.append(work_out(context, part))
        except NotShown as error:  # The other part may be undefined.
            failures.append(error)
            continue
        if value_of(outcomes[-1]) is None:
            return for_lack_of(term, outcomes[-1])
    if failures:
        raise failures[0]
    return with_definedness(logic.rewrite(itself(term), *outcomes), outcomes)


def in_both_cases(context: Context, term: Term, relation: Relation, work_out: WorkOut) -> Theorem:
    """One value if that serves both, or else an `if`. Undecided if only one case has a value."""
    cases = context.also(relation), context.also(other_case(context, relation))
    outcomes = [work_out(case, term) for case in cases]
    one, other = map(value_of, outcomes)
    if one is None and other is None:
        return _joined(context, relation, outcomes)
    if one is None or other is None:
        raise Undecided(relation)
    for value in (one, other):
        with suppress(NotShown):
            same = [
                outcome if own is value else then(outcome, case.show(relate(own, "=", value)))
                for case, outcome, own in zip(cases, outcomes, (one, other), strict=True)
            ]
            return _joined(context, relation, same)
    either = Term("if", (truth(relation), one, other))
    taken = [branch_taken(case, either) or itself(either) for case in cases]
    return _joined(context, relation, [*map(then, outcomes, map(flip, taken))])


def _joined(context: Context, relation: Relation, shown: list[Theorem]) -> Theorem:
    holds, fails = shown
    return on_relation(
        context, holds.conclusion, relation,
        lambda case, _: case.settle(holds), lambda case, _: case.settle(fails),
    )  # fmt: skip


def named(term: Term, outcome: Theorem) -> Theorem:
    """The outcome of a term that binds other names."""
    value = value_of(outcome)
    return tautology(undefined(term) if value is None else relate(term, "=", value), outcome)
