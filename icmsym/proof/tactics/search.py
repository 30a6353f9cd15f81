"""The search for a proof of one goal: facts and citations first, then cases, then expansion."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from icmsym.proof.kernel import algebra, logic, piecewise, sums
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.terms import (
    LISTS,
    ONE,
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    items,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.language.notation import TRUTHS, is_formula
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.prover.signs.facts import term_of
from icmsym.proof.prover.formulas import OPPOSITE

from . import averages
from .arithmetic import by_arithmetic
from .atoms import arithmetic_parts, atoms_of, is_opaque, lists_in, subterms
from .cases import by_induction, on_list, on_relation, one_longer, waiting_lists
from .citing import Instance, discharged, instances_of, with_instances
from .context import Attempt, Context, Lemma, Missing
from .elimination import Finish, eliminated
from .quotients import Field, expansion, written
from .signs import contradiction, facts, facts_about, has_sign
from .steps import after, both_ways, congruence, gap_of, items_of, itself, same, then
from .tidying import Undecided, argument_equations, normal, solve_equations

_MOST_SPLITS, _MOST_LIST_SPLITS = 3, 60
_MOST_NUMERIC_PLAYERS = 10


def prove(context: Context, goal: Relation, splits: int = _MOST_SPLITS) -> Theorem:
    """A theorem that assumes only the context's hypotheses. Raises NotShown."""
    _prepare(context)
    attempt = context.attempt
    with suppress(NotShown):
        return _absurd(context, goal)
    for length, equation in context.solved.items():
        if (
            length.op == "len"
            and (count := equation.conclusion.right).op == "number"
            and count.value < _MOST_SPLITS
        ):
            members, again = length.args[0].args[0], partial(prove, splits=splits)
            longer = one_longer(context, goal, members, at_end=False)
            return on_list(
                context,
                goal,
                members,
                longer,
                *((again, _absurd) if count is ZERO else (_absurd, again)),
            )
    mark = len(attempt.missing)
    try:
        return solve(context, goal)
    except NotShown as error:
        failure = error
    deeper = partial(prove, splits=splits - 1)
    for strategy in _splits(context, goal, attempt.missing[mark:], deeper) if splits else ():
        used = len(attempt.used)
        with suppress(NotShown, KernelError):
            return strategy()
        del attempt.used[used:]
    if splits == _MOST_SPLITS or not waiting_lists(sides([goal])):
        with suppress(NotShown, KernelError):
            return _expanding(context, goal)
    raise failure


def _absurd(context: Context, goal: Relation) -> Theorem:
    _prepare(context)
    if (impossible := contradiction(context)) is None:
        raise NotShown(goal)
    return context.settle(logic.absurd(impossible, goal))


def _prepare(context: Context) -> None:
    if context.parent:
        _prepare(context.parent)
        context.solved = context.parent.solved | context.solved
    elif "equations" not in context.failed:
        context.failed.add("equations")
        solve_equations(context)


def _splits(
    context: Context, goal: Relation, missing: Sequence[Missing], deeper: averages.Solve
) -> Iterator[Callable[[], Theorem]]:
    """On a hypothesis that a lemma lacks, or on a list that a definition waits for."""
    in_play = {v for t in sides([goal, *context.hypotheses]) for v in t.free}
    lacking = [m.hypothesis for m in sorted(missing, key=lambda m: -m.shown_before)]
    open_relations = (
        h
        for h in dict.fromkeys(lacking)
        if not (gap := h.left - h.right).is_random
        and gap.free <= in_play
        and gap.operations.isdisjoint(["limit", "least", "falling", "E", "len", *TRUTHS])
        and not context.may_show(relate(h.left, OPPOSITE[h.op], h.right))
    )
    for _, relation in zip(range(2), open_relations, strict=False):
        yield partial(on_relation, context, goal, relation, deeper, deeper)
    terms = [normal(context, gap_of(goal)).conclusion.right, *map(term_of, facts(context))]
    # A law may name the best prizes, where the goal has only a list.
    prizes = (t.args[1].args[:2] for t in subterms(terms[:1]) if t.op == "payout")
    unnamed = [(m, False) for first in prizes for m in first if m.op == "list"] * bool(
        context.lemmas
    )
    for members, at_end in list(dict.fromkeys([*waiting_lists(terms), *unnamed]))[:2]:
        longer = one_longer(context, goal, members, at_end=at_end)
        yield partial(on_list, context, goal, members, longer, deeper, deeper)


def solve(context: Context, goal: Relation, *, with_sums: bool = True) -> Theorem:
    """From the facts and the cited lemmas, without cases."""
    _prepare(context)
    if found := context.known(goal):
        return found
    if is_formula(goal):
        return _formula(context, goal, solve)
    if goal.left is goal.right and goal.op == "=":
        return context.show(goal)
    gap = gap_of(goal)
    if goal.left.op == "E" and goal.right.op in ("E", "number") and goal.op != "!=":
        # Splitting the means first could hide that one side is a square.
        with suppress(NotShown, KernelError):
            bodies = relate(goal.left.args[0], goal.op, (goal.right.args or [goal.right])[0])
            averaged = sums.on_average(_directly(context, bodies))
            return (
                averaged
                if goal.right.args
                else then(averaged, algebra.by_definition(averaged.conclusion.right))
            )
    tidy = normal(context, gap)
    term = tidy.conclusion.right
    if goal.op in ("<", "<=", ">", ">=") and (quotient := _by_numerator(context, term, goal.op)):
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
    if theorem := finished(has_sign(context, term, goal.op), context):
        return theorem
    for lemma in context.lemmas:
        for instance in instances_of(context, lemma, [goal.left, goal.right, term]):
            found_so_far.append(instance)
            inner = with_instances(inner, [instance])
            if theorem := finished(has_sign(inner, term, goal.op), inner):
                return theorem
    sign = _decided(inner, term, goal.op, _finish if with_sums else _plainly)
    if sign is None:
        raise NotShown(goal)
    theorem = inner.settle(logic.restate(logic.chain(tidy, sign), goal))
    return discharged(context, theorem, found_so_far)


def _by_numerator(context: Context, term: Term, op: str) -> list[Theorem]:
    """The sign of a term that divides by tables, and then that of its divisor."""
    if not any(
        node.op == "/" and "payout" in node.args[1].operations
        for node in subterms([term], arithmetic_parts)
    ):
        return []
    field = Field([term])
    value = field.of(term)
    top, bottom = (written(field.monomials(part)) for part in (value.top, value.bottom))
    for side, wanted in ((">", op), ("<", op.translate(str.maketrans("<>", "><")))):
        with suppress(NotShown):
            below = solve(context, relate(bottom, side, 0))
            sign = algebra.structure(top / bottom, solve(context, relate(top, wanted, 0)), below)
            return [after(same(term, top / bottom), sign), below]
    raise NotShown(relate(term, op, 0))


def _decided(context: Context, term: Term, op: str, finish: Finish) -> Theorem | None:
    if op == "!=":
        either = _decided(context, term, ">", finish) or _decided(context, term, "<", finish)
        return either and logic.restate(either, relate(term, op, ZERO))
    try:
        found = eliminated(context, term, op, finish)
    except KernelError:
        return None
    if found is None and op == "=" and (low := _decided(context, term, ">=", finish)):
        high = _decided(context, term, "<=", finish)
        return high and both_ways(low, high)
    return found


def _finish(context: Context, term: Term, op: str) -> Theorem | None:
    """What is left of a goal, once facts have been taken from it."""
    solvers = solve, partial(solve, with_sums=False)
    if "each" in term.operations and (found := averages.by_members(context, term, op, *solvers)):
        return found
    if "E" in term.operations and (found := averages.by_outcomes(context, term, op, solve)):
        return found
    return _plainly(context, term, op)


def _plainly(context: Context, term: Term, op: str) -> Theorem | None:
    is_linear = all(len(monomial) < 2 for monomial in expansion(term) or [(ONE, ONE)])
    has_pieces = not term.operations.isdisjoint(["sqrt", "abs", "min", "max"])
    is_plain = all(atom.op not in ("payout", "each") for atom in atoms_of(term))
    key = "arithmetic", term, op
    if not is_plain or (is_linear and not has_pieces) or key in context.failed:
        return None
    context.failed.add(key)
    return by_arithmetic(context, relate(term, op, ZERO))


def _directly(context: Context, goal: Relation) -> Theorem:
    """From the facts alone."""
    tidy = normal(context, gap_of(goal))
    term = tidy.conclusion.right
    sign = has_sign(context, term, goal.op)
    if sign is None and any(map(is_opaque, atoms_of(term))):
        sign = _decided(context, term, goal.op, _plainly)
    if (sign := sign or _plainly(context, term, goal.op)) is None:
        raise NotShown(goal)
    return context.settle(logic.restate(logic.chain(tidy, sign), goal))


def side_goal(context: Context, goal: Relation, splits: int = _MOST_LIST_SPLITS) -> Theorem:
    """What a rule or a lemma needs. It is tried often, and must fail quickly."""
    _prepare(context)
    if goal.left is goal.right and goal.op == "=":
        return _defined(context, goal.left)
    if is_formula(goal):
        return _formula(context, goal, Context.show)
    try:
        return _directly(context, goal)
    except NotShown:
        term = normal(context, gap_of(goal)).conclusion.right
        # A place among prizes that are written out is found by counting the players.
        counted = [
            (members, at_end)
            for atom in atoms_of(term)
            for members, at_end in waiting_lists([atom])
            if atom.op == "call" and len(lists_in(atom)) == 1
        ]
        if not counted or not splits:
            raise
    members, at_end = counted[0]
    longer = one_longer(context, goal, members, at_end=at_end)

    def empty(case: Context, case_goal: Relation) -> Theorem:
        with suppress(NotShown):
            return _absurd(case, case_goal)
        return side_goal(case, case_goal, 0)

    return on_list(context, goal, members, longer, empty, partial(side_goal, splits=splits - 1))


def _formula(context: Context, goal: Relation, show: averages.Solve) -> Theorem:
    truth = goal.left
    if truth.op in SIGNS:
        is_one = piecewise.is_true(show(context, relate(truth.args[0], truth.op, truth.args[1])))
        return logic.chain(is_one, algebra.structure(ONE))
    meaning = algebra.by_definition(truth)
    if truth.op == "rounds":
        return logic.chain(meaning, _formula(context, meaning.conclusion.right > 0, show))
    signs = []
    for part in truth.args:
        try:
            signs.append(_formula(context, part > 0, show))
        except NotShown:
            if truth.op == "and" or (part is truth.args[1] and signs[0].conclusion.op != ">"):
                raise
            signs.append(_is_a_truth(part))
    return logic.chain(meaning, algebra.structure(meaning.conclusion.right, *signs))


def _is_a_truth(truth: Term) -> Theorem:
    """`truth >= 0`"""
    if truth.op not in SIGNS:
        meaning = algebra.by_definition(truth)
        whole = meaning.conclusion.right
        if truth.op == "rounds":
            return logic.chain(meaning, _is_a_truth(whole))
        return logic.chain(meaning, algebra.structure(whole, *map(_is_a_truth, truth.args)))
    relation = relate(truth.args[0], truth.op, truth.args[1])
    holds = logic.chain(piecewise.is_true(logic.assume(relation)), algebra.structure(ONE))
    cases = (
        logic.restate(case, truth >= 0) for case in (holds, logic.assume(relate(truth, "=", 0)))
    )
    return piecewise.whether(relation, *cases)


def _defined(context: Context, term: Term) -> Theorem:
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
        for members, at_end in waiting_lists([call]):
            with suppress(NotShown, KernelError):
                attempt.is_total[head] = induct(Context(attempt), goal, members, at_end)
                break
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


def induct(context: Context, goal: Relation, members: Term, at_end: bool) -> Theorem:
    """Induction with nothing written out."""

    def step(at_limit: Context, hypothesis: Lemma) -> Theorem:
        def longer_case(case: Context, case_goal: Relation) -> Theorem:
            return prove(case.citing([hypothesis, *case.lemmas]), case_goal)

        longer = one_longer(at_limit, goal, members, at_end=at_end)
        return on_list(at_limit, goal, members, longer, prove, longer_case)

    return by_induction(context, goal, members, step)


def _expanding(context: Context, goal: Relation) -> Theorem:
    """Write out the tables that are small enough, and use all that the prover knows."""
    gap = normal(context, gap_of(goal)).conclusion.right
    tables = [
        t for t in subterms([gap, goal.left, goal.right]) if t.op in ("icm", "payout", "equity")
    ]
    spelled = [t for t in tables if not any(item.op in LISTS for item in items_of(t))]
    if len(spelled) < len(tables):
        raise NotShown(goal)
    for table in spelled:
        players, prizes = (len(part.args) for part in table.args)
        if not can_expand(players, prizes) and (table.free or players > _MOST_NUMERIC_PLAYERS):
            raise NotShown(goal)
    expanded = context.afresh(context.hypotheses, context.theorems)
    expanded.expands = True
    return _thoroughly(expanded, goal)


def _thoroughly(context: Context, goal: Relation) -> Theorem:
    _prepare(context)
    try:
        if is_formula(goal):
            with suppress(NotShown):
                return _formula(context, goal, _thoroughly)
            tidy = _normal_formula(context, goal.left)
        else:
            tidy = normal(context, gap_of(goal))
        facts(context)
    except Undecided as waiting:
        context.attempt.spend(100)
        return on_relation(context, goal, waiting.relation, _thoroughly_afresh, _thoroughly_afresh)
    term = tidy.conclusion.right
    if "payout" in term.operations and "E" not in term.operations:
        raise NotShown(goal)  # Nothing is gained by a variable in place of a table.
    found = [
        i
        for lemma in context.lemmas
        for i in instances_of(context, lemma, [goal.left, goal.right, term])
    ]
    inner = with_instances(context, found)
    averaged = "E" in term.operations and averages.by_outcomes(inner, term, goal.op, _thoroughly)
    sign = (
        averaged
        or has_sign(inner, term, goal.op)
        or by_arithmetic(inner, relate(term, goal.op, 0), thoroughly=True)
    )
    if sign is None:
        raise NotShown(goal)
    return discharged(context, inner.settle(logic.restate(logic.chain(tidy, sign), goal)), found)


def _thoroughly_afresh(context: Context, goal: Relation) -> Theorem:
    return _thoroughly(context.afresh(context.hypotheses, context.theorems), goal)


def _normal_formula(context: Context, truth: Term) -> Theorem:
    compared = [
        node
        for node in subterms([truth], lambda n: n.args if n.op in TRUTHS else ())
        if node.op not in TRUTHS
    ]
    return logic.rewrite(
        itself(truth), *(context.settle(normal(context, side)) for side in compared if side.args)
    )
