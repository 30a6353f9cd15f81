"""Splitting a proof into cases: on a relation, on whether a list is empty, and by induction."""

from collections.abc import Callable, Iterable, Sequence

from icmsym.proof.derived.connectives import OPPOSITE, claims, denial, either_way
from icmsym.proof.kernel import induction, logic
from icmsym.proof.kernel.definitions import collapse, conditions, definition
from icmsym.proof.kernel.terms import (
    LISTS,
    SIGNS,
    KernelError,
    Relation,
    Term,
    claim,
    items,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Statement, Theorem, sides

from .atoms import subterms
from .context import Context, Lemma
from .theory import Prove

INDUCTION = "induction"
_WEAK = {">": ">=", "<": "<=", "=": ">=", "!=": ">="}


def other_case(context: Context, relation: Relation) -> Relation:
    """Where a weak inequality is known, its strict form fails only by an equation."""
    left, op, right = relation
    if op in _WEAK and context.may_show(relate(left, _WEAK[op], right)):
        (other,) = (o for o in SIGNS if SIGNS[o] == SIGNS[_WEAK[op]] - SIGNS[op])
        return relate(left, other, right)
    return relate(left, OPPOSITE[op], right)


def on_relation(
    context: Context, goal: Relation, relation: Relation, yes: Prove, no: Prove
) -> Theorem:
    left, op, right = relation
    opposite, weak = other_case(context, relation).op, _WEAK.get(op)
    proofs: dict[int, Theorem] = {}
    for case_op, prove in ((op, yes), (opposite, no)):
        proofs |= dict.fromkeys(
            SIGNS[case_op], prove(context.also(relate(left, case_op, right)), goal)
        )
    for sign in {-1, 1} - proofs.keys():
        beyond = logic.assume(relate(left, "<" if sign < 0 else ">", right))
        back = logic.restate(beyond, relate(right, ">" if sign < 0 else "<", left))
        proofs[sign] = logic.absurd(
            logic.chain(context.show(relate(left, weak or op, right)), back), goal
        )
    return context.settle(logic.cases(left, right, proofs[-1], proofs[0], proofs[1]))


def on_proposition(
    context: Context, goal: Relation, proposition: Term, yes: Prove, no: Prove
) -> Theorem:
    sides_defined = conditions(*proposition.args) if proposition.op in SIGNS else None
    if sides_defined is not None and all(map(context.may_show, sides_defined)):
        return on_relation(context, goal, claim(proposition), yes, no)
    holds = yes(context.also(*claims(proposition)), goal)
    return either_way(proposition, holds, no(context.also(denial(claim(proposition))), goal))


def with_values(context: Context, values: dict[Term, Term], *more: Relation) -> Context:
    """The same context, about these values in the place of the names."""
    about = [
        h for h in context.hypotheses if not values.keys().isdisjoint(h.left.free | h.right.free)
    ]
    others = [h for h in context.hypotheses if h not in about]
    theorems = [logic.instantiate(theorem, values) for theorem in context.theorems]
    case = context.afresh([*others, *more, *logic.instances(about, values)], theorems)
    case.lemmas = [_about(lemma, values) for lemma in context.lemmas]
    return case


def in_any_outcome(context: Context, goal: Relation, prove: Prove) -> Theorem:
    """Without a mean, a bet is any number, and so cases may depend on it."""
    kinds = {"bet": "variable", "bets": "list"}
    leaves = {v for side in sides([goal, *context.conditions]) for v in side.free}
    names = {bet: Term(kinds[bet.op], name=f"{bet.name} ") for bet in leaves if bet.op in kinds}

    def standing_for(pairs: Iterable[tuple[Term, Term]]) -> dict[Term, Term]:
        return {old: items([new]) if old.op in LISTS else new for old, new in pairs}

    values = standing_for(names.items())
    plain = (c for c in context.conditions if "E" not in (c.left - c.right).operations)
    case = context.afresh(logic.instances(plain, values), [])
    case.lemmas = [_about(lemma, values) for lemma in context.lemmas]
    theorem = prove(case, logic.instance(goal, values))
    back = standing_for((name, bet) for bet, name in names.items())
    return context.settle(logic.instantiate(theorem, back))


def on_list(
    context: Context, goal: Relation, members: Term, longer: Term, empty: Prove, other: Prove
) -> Theorem:
    about = [h for h in context.hypotheses if members in h.left.free | h.right.free]
    others = [h for h in context.hypotheses if h not in about]
    proofs = []
    for value, prove in ((items([]), empty), (longer, other)):
        values = {members: value}
        proofs.append(prove(with_values(context, values), logic.instance(goal, values)))
    used = [h for h in others if any(h in proof.hypotheses for proof in proofs)]
    statement = Statement(frozenset([*about, *used]), goal)
    return induction.list_cases(statement, members, longer, *proofs)


def _about(lemma: Lemma, values: dict[Term, Term]) -> Lemma:
    return lemma._replace(values=tuple((n, substitute(v, values)) for n, v in lemma.values))


def by_induction(
    context: Context, goal: Relation, members: Term, step: Callable[[Context, Lemma], Theorem]
) -> Theorem:
    """`step` gets the induction hypothesis, for every shorter list or smaller natural number."""
    statement = Statement(frozenset(context.hypotheses), goal)
    supposed = induction.suppose(statement, members)
    shorter = collapse("len", members) < induction.LIMIT
    natural = sorted(supposed.hypotheses - {*context.hypotheses, shorter}, key=repr)
    hypothesis = Lemma(INDUCTION, [*context.hypotheses, *natural, shorter], goal, lambda: supposed)
    at_limit = context.also(relate(shorter.left, "=", induction.LIMIT))
    return induction.induction(statement, members, step(at_limit, hypothesis))


def one_longer(context: Context, goal: Relation, members: Term, *, at_end: bool) -> Term:
    """The list with a new member before or after it."""
    taken = {
        v.name for t in sides([goal, *context.hypotheses]) for v in t.free if v.op not in LISTS
    }
    name = f"{members.name}_(k+1)" if at_end else f"{members.name}_new"
    while name in taken:
        name += "'"
    member = Term("bet" if members.op == "bets" else "variable", name=name)
    return items([members, member] if at_end else [member, members])


def waiting_lists(terms: Sequence[Term]) -> list[tuple[Term, bool]]:
    """The lists that keep a definition from unfolding, each with whether its end is needed."""
    found: dict[tuple[Term, bool], None] = {}
    for node in subterms(terms):
        if (
            node.op in ("call", "first", "at", "p", "q", "g")
            and node.is_closed
            and definition(node) is None
        ):
            for members in sorted((v for v in node.free if v.op in LISTS), key=repr):
                for at_end in (False, True):
                    if _unfolds(node, members, at_end):
                        found[members, at_end] = None
                        break
    return list(found)


def _unfolds(node: Term, members: Term, at_end: bool) -> bool:
    """Whether it does once the list has a member at that end, and every other list at both."""

    def with_own(own: list[Term]) -> bool:
        new = Term("variable", name="new ")
        values = {v: items([new, v, new]) for v in node.free if v.op in LISTS}
        try:
            return definition(substitute(node, values | {members: items(own)})) is not None
        except KernelError:
            return False

    new = Term("variable", name="new ")
    return with_own([members, new] if at_end else [new, members]) and not with_own([members])
