"""The search for a proof of one goal: facts and citations first, then cases, then expansion."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from icmsym.proof.derived.connectives import FALSE, OPPOSITE, claims, denial, denying
from icmsym.proof.derived.equations import flip, link
from icmsym.proof.kernel import algebra, logic, sums
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.recursion import is_measured
from icmsym.proof.kernel.terms import (
    LISTS,
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    claim,
    items,
    nameless,
    relate,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.notation import TRUTHS, is_formula
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.polynomials import written
from icmsym.proof.prover.signs.facts import term_of
from icmsym.proof.prover.signs.goal import NotShown

from . import averages
from .arithmetic import by_arithmetic, is_for_the_prover
from .atoms import arithmetic_parts, atoms_of, fingerprint, is_wider, lists_in, subterms
from .cases import (
    by_induction,
    in_any_outcome,
    on_list,
    on_proposition,
    on_relation,
    one_longer,
    waiting_lists,
)
from .cauchy_schwarz import cauchy_schwarz
from .citing import Instance, discharged, instances_of, with_instances
from .context import Context, Lemma, Missing
from .counting import counters, least_value, on_integer
from .derivatives import derivatives_of_equations
from .equals import with_equals_put_in
from .existence import by_witness, with_names
from .expanding import expanding
from .formulas import as_known, as_rules, by_parts, rules_among
from .quotients import Field
from .side_goals import absurd, decided, directly, plainly, prepare
from .signs import facts, formulas, has_sign
from .steps import after, gap_of, same, then
from .theory import Method, Prove
from .tidying import normal
from .unfolding import is_endless

_MOST_SPLITS, _LONGEST_COUNTED = 3, 12


def prove(context: Context, goal: Relation, splits: int = _MOST_SPLITS) -> Theorem:
    """A theorem that assumes only the context's hypotheses. Raises NotShown."""
    prepare(context)
    attempt = context.attempt
    again, deeper = partial(prove, splits=splits), partial(prove, splits=splits - 1)
    with suppress(NotShown):
        return absurd(context, goal)
    if counted := _counted_list(context):
        members, is_empty = counted
        longer = one_longer(context, goal, members, at_end=False)
        empty, other = (again, absurd) if is_empty else (absurd, again)
        return on_list(context, goal, members, longer, empty, other)
    if is_wider(*sides([goal])) and not (goal.left - goal.right).free:
        with suppress(KernelError):
            theorem = algebra.compute(goal)
            attempt.methods.append("working it out")
            return theorem
    if found := as_known(context, goal) or with_names(context, goal, again):
        return found
    if is_formula(goal) and goal.left.is_random and "E" not in goal.left.operations:
        with suppress(NotShown, KernelError):
            return in_any_outcome(context, goal, again)
    if not is_formula(goal) and (found := _as_instance(context, goal)):
        return found
    theories = context.theories_of(goal.left, goal.right)
    if found := _first(context, (theory.shortcuts(context, goal, again) for theory in theories)):
        return found
    mark = len(attempt.missing)
    try:
        if is_formula(goal) and is_wider(goal.left):
            return _formula(context, goal, again)
        return solve(context, goal, to_the_end=splits == _MOST_SPLITS)
    except NotShown as error:
        failure = error
    if splits > 0:
        methods = [theory.methods(context, goal, deeper) for theory in theories]
        methods.append(_splits(context, goal, attempt.missing[mark:], deeper))
        if splits == _MOST_SPLITS and len(context.given) == len(context.hypotheses):
            methods.insert(-1, _inductions(context, goal))
            methods += (theory.last_resorts(context, goal, deeper) for theory in theories)
        if found := _first(context, methods):
            return found
    if splits == _MOST_SPLITS or not waiting_lists(sides([goal])):
        with suppress(NotShown, KernelError):
            return expanding(context, goal)
    raise failure


def _first(context: Context, groups: Iterable[Iterable[Method]]) -> Theorem | None:
    for methods in groups:
        with suppress(NotShown, KernelError):
            for method in methods:
                used = len(context.attempt.used)
                with suppress(NotShown, KernelError):
                    return method()
                del context.attempt.used[used:]
    return None


def _as_instance(context: Context, goal: Relation) -> Theorem | None:
    """A result may say just this, of a term that only the result shows to be defined."""
    if "lambda" not in (gap := goal.left - goal.right).operations:
        return None
    for rule in (*context.lemmas, *rules_among(formulas(context))):
        for instance in islice(instances_of(context, rule, [goal.left, goal.right, gap]), 4):
            given = logic.assume(instance.conclusion)
            with suppress(KernelError, NotShown):
                is_flipped = nameless(instance.conclusion.left) is nameless(goal.right)
                shown = tautology(goal, flip(given) if is_flipped else given)
                return discharged(context, shown, [instance])
    return None


def _formula(context: Context, goal: Relation, again: Prove) -> Theorem:
    """A cited result may say it as a whole. Else it is taken apart."""
    if goal.left.op == "iff":
        with suppress(KernelError):
            return tautology(goal, *(f for f in formulas(context) if f.conclusion.left.op == "iff"))
    forms = [goal.left] * 2
    own = rules_among(formulas(context)) if goal.left.op == "exists" else []
    for lemma in [*context.lemmas, *own]:
        for rule in (lemma, *as_rules(lemma)):
            is_alike = rule.conclusion.left.op == goal.left.op and goal.left.op != "and"
            for instance in islice(instances_of(context, rule, forms), 2 * is_alike):
                with suppress(NotShown):
                    inner = with_instances(context, [instance]).citing([])
                    return discharged(context, again(inner, goal), [instance])
    if goal.left.op == "exists":
        return by_witness(context, goal, again)
    if goal.left.op == "integer":
        return context.show(goal)
    return by_parts(context, goal, again, deeply=True)


def _inductions(context: Context, goal: Relation) -> Iterator[Method]:
    """At first the other names stay as they are, since most other instances only mislead."""
    names = [name for name in counters(context, [goal]) if least_value(context, name)][:2]
    in_play = {v for side in sides([goal, *context.hypotheses]) for v in side.free}
    for name in names:
        yield partial(by_counting, context, goal, name, in_play - {name})
    for name in names if len(in_play) > 1 else ():
        yield partial(by_counting, context, goal, name)

    def step(case: Context, case_goal: Relation, hypothesis: Lemma) -> Theorem:
        return prove(case.citing([hypothesis, *case.lemmas]), case_goal)

    def on_members(members: Term, at_end: bool, at_limit: Context, hypothesis: Lemma) -> Theorem:
        longer = one_longer(context, goal, members, at_end=at_end)
        return on_list(at_limit, goal, members, longer, prove, partial(step, hypothesis=hypothesis))

    for members, at_end in _walked_lists(goal)[:1]:
        yield partial(by_induction, context, goal, members, partial(on_members, members, at_end))


def _walked_lists(goal: Relation) -> list[tuple[Term, bool]]:
    """Those that a product or a definition runs through, unless there is a table or a `diff`."""
    nodes = subterms(sides([goal]))
    if any(node.op in (*TABLES, "diff") for node in nodes):
        return []
    multiplied = lists_in(*(node for node in nodes if node.op == "product"))
    return [*waiting_lists([n for n in nodes if n.op == "call"]), *((z, False) for z in multiplied)]


def by_counting(
    context: Context, goal: Relation, name: Term, fixed: Iterable[Term] = ()
) -> Theorem:
    """By induction on an integer."""
    values = tuple((v, items([v]) if v.op in LISTS else v) for v in fixed)

    def step(case: Context, case_goal: Relation, hypothesis: Lemma) -> Theorem:
        citing = case.citing([hypothesis._replace(values=values), *case.lemmas])
        if rules_among(formulas(case)) and (least := least_value(case, name)):
            # A recurrence that looks back two steps needs a second base.
            at_once = partial(prove, splits=0)
            with suppress(NotShown):
                return on_relation(citing, case_goal, name > least, at_once, at_once)
        return prove(citing, case_goal)

    return on_integer(context, goal, name, prove, step)


def _counted_list(context: Context) -> tuple[Term, bool] | None:
    """A short list whose length is known, and whether that is 0."""
    for length, equation in context.solved.items():
        count = equation.conclusion.right
        if length.op == "len" and count.op == "number" and count.value <= _LONGEST_COUNTED:
            return length.args[0].args[0], count is ZERO
    return None


def _splits(
    context: Context, goal: Relation, missing: Sequence[Missing], deeper: Prove
) -> Iterator[Method]:
    """On a part of an `or`, a hypothesis that a lemma lacks, or a list that a definition awaits."""
    in_play = {v for t in sides([goal, *context.hypotheses]) for v in t.free}
    general = (m.hypothesis for m in missing if m.hypothesis.left.op in ("forall", "exists"))
    for hypothesis in islice(dict.fromkeys(general), 2):
        yield partial(_after_proving, context, goal, hypothesis, deeper)
    yield from _on_conditions(context, goal, in_play, deeper)
    options = goal.left.args if goal.left.op == "or" else ()
    lacking = [claim(o) for o in options if o.op in SIGNS and o.operations.isdisjoint(TABLES)]
    lacking += [m.hypothesis for m in sorted(missing, key=lambda m: -m.shown_before)]
    open_relations = (
        h
        for h in dict.fromkeys(lacking)
        if not (gap := h.left - h.right).is_random
        and gap.free <= in_play
        and gap.operations.isdisjoint(["limit", "least", "falling", "E", "len", "integer", *TRUTHS])
        and not context.may_show(relate(h.left, OPPOSITE[h.op], h.right))
    )
    for relation in islice(open_relations, 2):
        yield partial(on_relation, context, goal, relation, deeper, deeper)
    context.attempt.is_cut_short |= next(open_relations, None) is not None
    terms = [normal(context, gap_of(goal)).conclusion.right, *map(term_of, facts(context))]
    # A law may name the best prizes, where the goal has only a list.
    prizes = (t.args[1].args[:2] for t in subterms(terms[:1]) if t.op == "payout")
    unnamed = [(m, False) for best in prizes for m in best if m.op == "list" and context.lemmas]
    for members, at_end in list(dict.fromkeys([*waiting_lists(terms), *unnamed]))[:2]:
        longer = one_longer(context, goal, members, at_end=at_end)
        yield partial(on_list, context, goal, members, longer, deeper, deeper)


def _after_proving(context: Context, goal: Relation, needed: Relation, deeper: Prove) -> Theorem:
    """What a cited result needs of all numbers may be more than a side goal."""
    return deeper(context.also(theorems=[prove(context.citing([]), needed)]), goal)


def _on_conditions(
    context: Context, goal: Relation, in_play: set[Term], deeper: Prove
) -> Iterator[Method]:
    """On the condition of an `if`, on a known `or` or implication, or with more unfolded."""
    waiting = [p for p in context.waiting if p.free <= in_play and not p.is_random]
    for proposition in waiting[:1]:
        yield partial(on_proposition, context, goal, proposition, deeper, deeper)
    is_recursive = any(is_measured(t) or is_endless(t) for t in subterms(sides([goal])))
    if context.least_offset >= 0 and is_recursive:
        further = context.afresh(context.hypotheses, context.theorems)
        further.least_offset -= 1
        yield partial(deeper, further, goal)
    for fact in formulas(context):
        formula = fact.conclusion.left
        if formula.op in ("or", "implies") and not formula.is_random:
            first = claim(formula.args[0])
            if context.may_show(first):
                continue
            if not (denied := context.may_show(denial(first))):
                yield partial(on_proposition, context, goal, formula.args[0], deeper, deeper)
                return
            if formula.op == "or" and not context.may_show(second := claim(formula.args[1])):
                yield partial(
                    deeper, context.also(theorems=[tautology(second, fact, denied)]), goal
                )
                return


def solve(
    context: Context, goal: Relation, *, with_sums: bool = True, to_the_end: bool = False
) -> Theorem:
    """From the facts and the cited lemmas, without cases. `to_the_end` adds the slow methods."""
    prepare(context)
    if found := context.known(goal):
        return found
    if is_formula(goal):
        if goal.left.op == "integer":
            return context.show(goal)
        return by_parts(context, goal, partial(solve, to_the_end=to_the_end))
    if goal.left is goal.right and goal.op == "=":
        return context.show(goal)
    if goal == FALSE:
        return _impossible(context)
    gap = gap_of(goal)
    if goal.left.op == "E" and goal.right.op in ("E", "number") and goal.op != "!=":
        with suppress(NotShown, KernelError):
            return _in_each_outcome(context, goal)
    tidy = normal(context, gap)
    term = tidy.conclusion.right
    if goal.op != "!=" and (quotient := _by_numerator(context, term, goal.op)):
        inner = context.also(theorems=quotient[1:])
        return inner.settle(logic.restate(logic.chain(tidy, quotient[0]), goal))
    found_so_far: list[Instance] = []

    def finished(sign: Theorem | None, inner: Context) -> Theorem | None:
        if sign is not None:
            with suppress(NotShown):
                theorem = inner.settle(logic.restate(logic.chain(tidy, sign), goal))
                return discharged(context, theorem, found_so_far)
        return None

    inner = context
    forms = [goal.left, goal.right, term]
    if theorem := finished(has_sign(context, term, goal.op), context):
        return _as_cited(context, goal, tidy) or theorem
    cited = _instances(context, forms)
    for instance in chain(cited, derivatives_of_equations(context, [term])):
        found_so_far.append(instance)
        inner = with_instances(inner, [instance])
        if theorem := finished(has_sign(inner, term, goal.op), inner):
            return theorem
    sign = decided(inner, term, goal.op, _finish if with_sums else plainly)
    if sign is None and to_the_end:
        bounds = list(cauchy_schwarz(inner, term, solve))
        found_so_far += bounds
        inner = with_instances(inner, bounds)
        sign = _beyond_linear(inner, relate(term, goal.op, 0))
    if sign is None and any(atom.op == "if" for atom in atoms_of(term)):
        return discharged(context, inner.show(goal), found_so_far)
    if sign is None:
        raise NotShown(goal)
    theorem = inner.settle(logic.restate(logic.chain(tidy, sign), goal))
    return discharged(context, theorem, found_so_far)


def _as_cited(context: Context, goal: Relation, tidy: Theorem) -> Theorem | None:
    """If the author's own instance of a result says just the goal, the proof rests on it."""
    term, fingerprints = tidy.conclusion.right, context.attempt.fingerprints
    for lemma in (lemma for lemma in context.lemmas if lemma.values):
        for instance in islice(instances_of(context, lemma, [goal.left, goal.right, term]), 1):
            for part in (p for p in claims(truth(instance.conclusion)) if p.op == goal.op):
                theirs = normal(context, gap_of(part))
                if fingerprint(theirs.conclusion.right, fingerprints) != fingerprint(
                    term, fingerprints
                ):
                    continue
                said = tautology(part, logic.assume(instance.conclusion))
                sign = logic.restate(said, relate(gap_of(part), goal.op, 0))
                with suppress(NotShown, KernelError):
                    gaps = link(tidy, same(term, theirs.conclusion.right), flip(theirs))
                    shown = logic.restate(logic.chain(gaps, sign), goal)
                    inner = with_instances(context, [instance])
                    return discharged(context, inner.settle(shown), [instance])
    return None


def _instances(context: Context, forms: Sequence[Term]) -> Iterator[Instance]:
    """With a "for all" among the facts, the terms of the first instances get their own."""
    own = rules_among(formulas(context))
    lemmas = [*(rule for lemma in context.lemmas for rule in as_rules(lemma)), *own]
    found: dict[Relation, None] = {}
    for _ in range(2 if own else 1):
        for instance in (i for lemma in lemmas for i in instances_of(context, lemma, forms)):
            if instance.conclusion not in found:
                found[instance.conclusion] = None
                yield instance
        tidy = (normal(context, gap_of(relation)).conclusion.right for relation in found)
        forms = [add_up([*tidy, forms[-1]])] if own else forms


def _impossible(context: Context) -> Theorem:
    """`0 > 0`, from the contrary of one of the latest hypotheses."""
    with suppress(NotShown):
        return absurd(context, FALSE)
    for given in [h for h in context.given if not is_formula(h)][:-4:-1]:
        with suppress(NotShown):
            contrary = solve(context, given._replace(op=OPPOSITE[given.op]), to_the_end=True)
            return tautology(FALSE, logic.assume(given), denying(contrary))
    raise NotShown(FALSE)


def _beyond_linear(context: Context, goal: Relation) -> Theorem | None:
    """With equals put in everywhere, or else with each table, sum and mean as one number."""
    if found := has_sign(context, goal.left, goal.op):
        return found
    if simpler := with_equals_put_in(context, goal.left):
        with suppress(NotShown, KernelError):
            return solve(simpler, goal)
    if is_for_the_prover(context, goal):
        return by_arithmetic(context, goal, thoroughly=True)
    return None


def _in_each_outcome(context: Context, goal: Relation) -> Theorem:
    """A mean against a mean or a number. Splitting the means first could hide a square."""
    left, op, right = goal
    body = right.args[0] if right.op == "E" else right
    averaged = sums.on_average(directly(context, relate(left.args[0], op, body)))
    return averaged if right.op == "E" else then(averaged, algebra.by_definition(sums.mean(body)))


def _by_numerator(context: Context, term: Term, op: str) -> list[Theorem]:
    """The sign of a term that divides by tables or sums, and then that of its divisor."""
    divisors = (node.args[1] for node in subterms([term], arithmetic_parts) if node.op == "/")
    below_the_bar = {kind for divisor in divisors for kind in divisor.operations}
    by_tables = "payout" in below_the_bar and op != "="
    if not by_tables and "each" not in below_the_bar:
        return []
    field = Field([term])
    value = field.of(term)
    top, bottom = (written(field.monomials(part)) for part in (value.top, value.bottom))
    for side, wanted in ((">", op), ("<", op.translate(str.maketrans("<>", "><")))):
        with suppress(NotShown):
            below = solve(context, relate(bottom, side, 0))
            sign = algebra.structure(top / bottom, solve(context, relate(top, wanted, 0)), below)
            return [after(same(term, top / bottom), sign), below]
    if by_tables:
        raise NotShown(relate(term, op, 0))
    return []


def _finish(context: Context, term: Term, op: str) -> Theorem | None:
    """What is left of a goal, once facts have been taken from it."""
    solvers = solve, partial(solve, with_sums=False)
    if found := averages.by_members(context, term, op, *solvers):
        return found
    if "E" in term.operations and (found := averages.by_outcomes(context, term, op, solve)):
        return found
    return plainly(context, term, op)
