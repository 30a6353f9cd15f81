"""Goals and facts that are formulas: the connectives, and "for all"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from icmsym.proof.derived import connectives
from icmsym.proof.derived.connectives import FALSE, OPPOSITE, claims, follows, spelled, supposing
from icmsym.proof.derived.quantifiers import for_all, inwards
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions, implication, negation
from icmsym.proof.kernel.propositions import specialize, tautology
from icmsym.proof.kernel.terms import (
    LISTS,
    NAMED,
    SIGNS,
    Relation,
    Term,
    claim,
    items,
    nameless,
    opened,
    relate,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.prover.formulas import is_joined
from icmsym.proof.prover.signs.goal import NotShown

from .context import Context, Lemma
from .theory import Prove

HYPOTHESIS = "hypothesis"
_RULE_LIKE = frozenset(["forall", "implies", "iff", "not"])


def by_parts(context: Context, goal: Relation, show: Prove, *, deeply: bool = False) -> Theorem:
    """A formula from its parts. Only `deeply` is one part supposed false for another's sake."""
    formula = spelled(goal.left)
    if found := as_known(context, goal):
        return found
    match formula.op, formula.args:
        case "or", (one, other):
            for option in (one, other):
                with suppress(NotShown):
                    return tautology(
                        goal, (Context.show if deeply else show)(context, claim(option))
                    )
            if deeply:
                return tautology(goal, show(context, implication(negation(one), other) > 0))
        case "implies", (one, other):
            case = context.also(*claims(one))
            try:
                shown = show(case, claim(other))
            except NotShown:
                if deeply or not (impossible := case.may_show(FALSE)):
                    raise
                shown = logic.absurd(impossible, claim(other))
            return tautology(goal, supposing(one, shown))
        case "iff", (one, other):
            ways = implication(one, other), implication(other, one)
            return tautology(goal, *(show(context, way > 0) for way in ways))
        case "not", (denied,):
            if same := inwards(formula):
                return tautology(goal, same, show(context, claim(same.conclusion.left.args[1])))
            return tautology(goal, _denied(context, denied, show, deeply))
        case "forall", (predicate,):
            name = context.new_name(predicate.name, formula)
            body = opened(predicate, name)
            shown = _narrowed(context, body, name) or show(context, claim(body))
            return for_all(formula, name, shown)
        case op, _ if op == "and" or op in SIGNS:
            return tautology(goal, *(show(context, part) for part in claims(formula)))
    raise NotShown(goal)


def as_known(context: Context, goal: Relation) -> Theorem | None:
    """It may have been shown with other names for its bound variables."""
    if "lambda" in goal.left.operations:
        for shown, theorem in context.shown.items():
            if shown.left.op == goal.left.op and nameless(truth(shown)) is nameless(truth(goal)):
                return tautology(goal, theorem)
    return None


def _narrowed(context: Context, body: Term, name: Term) -> Theorem | None:
    """An implication, from a "for all" that says the same under a weaker premise."""
    for known in context.general_facts() if body.op == "implies" else ():
        wider = opened(known.left.args[0], name)
        if wider.op == "implies" and nameless(wider.args[1]) is nameless(body.args[1]):
            case = context.also(*claims(body.args[0]))
            if (fact := context.known(known)) and (
                is_inside := case.may_show(claim(wider.args[0]))
            ):
                return supposing(
                    body.args[0], follows(body.args[1], specialize(fact, name), is_inside)
                )
    return None


def _denied(context: Context, denied: Term, show: Prove, deeply: bool) -> Theorem:
    if denied.op not in SIGNS:
        return connectives.refuting(denied, show(context.also(denied > 0), FALSE))
    comparison = left, op, right = claim(denied)
    contrary = relate(left, OPPOSITE[op], right)
    if not deeply:
        return connectives.denying(show(context, contrary))
    # A comparison that holds is defined, which may be all that the contrary lacks.
    supposed = logic.assume(comparison)
    needs = [logic.side_conditions(supposed, logic.assume(c)) for c in conditions(left, right)]
    shown = connectives.denying(show(context.also(comparison, theorems=needs), contrary))
    return tautology(shown.conclusion, supposing(denied, shown))


def taken_apart(fact: Theorem) -> list[Theorem]:
    """What a formula says outright. A comparison that is denied may have side conditions."""
    formula = spelled(fact.conclusion.left)
    match formula.op, formula.args:
        case "iff", (one, other):
            return [follows(implication(*pair), fact) for pair in ((one, other), (other, one))]
        case "not", (denied,):
            if same := inwards(formula):
                return [follows(same.conclusion.left.args[1], same, fact)]
            is_comparison = denied.op in SIGNS and not denied.is_random
            return [connectives.opposite(fact)] if is_comparison else []
    return connectives.parts(fact) if formula.op == "and" or formula.op in SIGNS else []


def rules_among(facts: Sequence[Theorem]) -> list[Lemma]:
    """The facts that are used as lemmas are: each "for all" and each implication."""
    found: list[Lemma] = []
    for fact in facts:
        if (formula := fact.conclusion.left).op == "or" and not is_joined(formula):
            fact = follows(implication(negation(formula.args[0]), formula.args[1]), fact)
        if fact.conclusion.left.op in ("forall", "implies"):
            leaves = {v for t in sides([fact.conclusion, *fact.hypotheses]) for v in t.free}
            fixed = tuple((v, items([v]) if v.op in LISTS else v) for v in leaves if v.op in NAMED)
            whole = Lemma(HYPOTHESIS, (), fact.conclusion, partial(lambda t: t, fact), fixed)
            found += as_rules(whole)
    return found


def as_rules(lemma: Lemma, depth: int = 0) -> Iterator[Lemma]:
    """With bound variables set free, and the premises of implications among the hypotheses."""
    formula = truth(lemma.conclusion)

    def then(part: Term, *premises: Relation, using: Theorem | None = None) -> Iterator[Lemma]:
        def theorem() -> Theorem:
            given = [*map(logic.assume, premises), *([using] if using else [])]
            return follows(part, lemma.theorem(), *given)

        hypotheses = [*lemma.hypotheses, *premises]
        return as_rules(Lemma(lemma.name, hypotheses, claim(part), theorem, lemma.values), depth)

    match formula.op, formula.args:
        case "forall", (predicate,):
            name = variable(f"bound {depth}")
            body = claim(opened(predicate, name))
            free = lemma._replace(
                conclusion=body, theorem=lambda: specialize(lemma.theorem(), name)
            )
            yield from as_rules(free, depth + 1)
        case "implies", (one, other):
            yield from then(other, *claims(one))
        case "iff", (one, other):
            yield from then(other, *claims(one))
            yield from then(one, *claims(other))
        case "and", halves if not _RULE_LIKE.isdisjoint(formula.operations):
            for half in halves:
                yield from then(half)
        case "not", _ if same := inwards(formula):
            yield from then(same.conclusion.left.args[1], using=same)
        case _:
            yield lemma
