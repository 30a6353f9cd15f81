"""Goals about sums over a list and about means, reduced to goals about one member or outcome."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from icmsym.proof.derived.equations import flip, itself
from icmsym.proof.kernel import algebra, logic, sums
from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, relate, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.model.bets import jensen, two_outcomes
from icmsym.proof.prover.signs.facts import op_of
from icmsym.proof.prover.signs.goal import NotShown

from .atoms import atoms_of
from .context import Context
from .elimination import WEAK
from .quotients import Field, Quotient
from .steps import combined, same, then
from .theory import Prove
from .tidying import closed, joined_sums
from .written_out import for_two_outcomes

_DOWN, _UP = Term("variable", name="down "), Term("variable", name="up ")


def by_members(
    context: Context, term: Term, op: str, solve: Prove, outside: Prove
) -> Theorem | None:
    """Join the sums over each list into one, and show that its body has the sign.

    `outside` shows the sign of what is left beside the sums.
    """
    totals = [a for a in atoms_of(term) if a.op == "each" and a.args[3].args[0].op == "list"]
    lists = list(dict.fromkeys([*(t.args[3].args[0] for t in totals), *_bounded(context, term)]))
    if not lists:
        return None
    counts = [of_items(kind, members) for members in lists for kind in ("sum", "len")]
    field = Field([term, *counts])
    if (split := _split(field, field.of(term), totals)) is None:
        return None
    parts, rest = split
    below = Quotient(field.of(term).bottom, field.of(ONE).top)
    # What is a multiple of the list's sum or length may belong with the members, or not.
    for moved in (counts, []):
        weighted, left = list(parts), rest
        for count in moved:
            share = field.multiples_of(left * below, count) / below
            if not share.top.is_zero():
                members, left = count.args[0].args[0], left - share * field.of(count)
                inside = context.inside(members)
                body = inside.member if count.op == "sum" else ONE
                weighted.append((field.factored(share), closed(inside, members, body)))
        if not weighted or (moved and left is rest):
            continue
        with suppress(NotShown, KernelError):
            beside = partial(_sign, context, field.factored(left), outside)
            return _part_by_part(context, term, op, weighted, beside, solve)
    return None


def _bounded(context: Context, term: Term) -> list[Term]:
    """The lists whose sum is in the term, and whose members have a bound other than 0."""
    summed = (atom.args[0].args[0] for atom in atoms_of(term) if atom.op == "sum")
    return [z for z in summed if z.op == "list" and sums.images_of(z, context.conditions)]


def _sign(context: Context, term: Term, solve: Prove, op: str) -> Theorem:
    return solve(context, relate(term, op, 0))


def _split(
    field: Field, value: Quotient, totals: list[Term]
) -> tuple[list[tuple[Term, Term]], Quotient] | None:
    parts = []
    for total in totals:
        if (slope := field.slope(value, total)) is None or set(field.atoms_in(slope)) & set(totals):
            return None
        parts.append((field.factored(slope), total))
        value -= slope * field.of(total)
    return parts, value


def _part_by_part(
    context: Context,
    term: Term,
    op: str,
    weighted: list[tuple[Term, Term]],
    beside: Callable[[str], Theorem],
    solve: Prove,
) -> Theorem:
    def of_list(members: Term) -> Callable[[str], Theorem]:
        own = [pair for pair in weighted if pair[1].args[3].args[0] is members]
        return lambda wanted: _sum_sign(context, members, own, wanted, solve)

    lists = dict.fromkeys(total.args[3].args[0] for _, total in weighted)
    provers = [beside, *map(of_list, lists)]
    signs = [prove(WEAK.get(op, op)) for prove in provers]
    for i, prove in enumerate(provers if op in WEAK else ()):
        with suppress(NotShown):
            signs[i] = prove(op)
            break
    one = algebra.structure(ONE)
    return logic.restate(combined(term, [(one, sign) for sign in signs]), relate(term, op, 0))


def _sum_sign(
    context: Context, members: Term, parts: list[tuple[Term, Term]], op: str, solve: Prove
) -> Theorem:
    if op in WEAK:
        context.show(of_items("len", members) > 0)
    inside = context.inside(members)
    joined = joined_sums(inside, parts)
    whole, nothing = joined.conclusion.right, closed(inside, members, 0 * ONE)
    body = solve(inside.context, relate(sums.body_at(whole, inside.member, inside.others), op, 0))
    body = logic.chain(body, algebra.identity(ZERO, 0 * ONE))
    compared = sums.termwise(body, whole, nothing, inside.member, inside.others)
    ones = closed(inside, members, ONE)
    zero = sums.linear(0 * ones)
    vanishes = logic.chain(flip(zero), algebra.identity(0 * ones, ZERO))
    total = logic.chain(joined, logic.chain(compared, vanishes))
    simple = [algebra.by_definition(t) for _, t in parts if t.args[0] in (ONE, t.args[1])]
    spelled = logic.rewrite(itself(joined.conclusion.left), *simple)
    return logic.chain(flip(spelled), total)


def by_outcomes(context: Context, term: Term, op: str, solve: Prove) -> Theorem | None:
    """Join the means into one, and show that its sign holds in each outcome, or by Jensen."""
    means = [atom for atom in atoms_of(term) if atom.op == "E"]
    field = Field([term])
    if not means or term.is_random or (split := _split(field, field.of(term), means)) is None:
        return None
    parts, rest = split
    steady = sums.mean(field.factored(rest))
    joined = sums.linear(*(weight * mean for weight, mean in parts), ONE * steady)
    spelled = logic.rewrite(itself(joined.conclusion.left), algebra.by_definition(steady))
    start = logic.chain(same(term, spelled.conclusion.right), flip(spelled))
    for method in (_by_jensen, each_outcome):
        with suppress(NotShown, KernelError):
            return then(then(start, joined), method(context, joined.conclusion.right, op, solve))
    return None


def each_outcome(context: Context, mean: Term, op: str, solve: Prove) -> Theorem:
    averaged = sums.on_average(solve(context, relate(mean.args[0], op, 0)))
    return logic.chain(averaged, algebra.by_definition(sums.mean(ZERO)))


def _by_jensen(context: Context, mean: Term, op: str, solve: Prove) -> Theorem:
    """Against the value of no bet, or else against the chord between the ends of the range."""
    value = mean.args[0]
    for bet, low, high in _ranges(context, value):
        level = substitute(value, {bet: ZERO})
        outcomes = context.also(_DOWN >= low, _DOWN < 0, _UP > 0, _UP <= high)
        if "each" in value.operations:  # Its terms may be what a cited lemma takes the mean of.
            outcomes = outcomes.citing([*for_two_outcomes(outcomes, _DOWN, _UP), *context.lemmas])
        with suppress(NotShown):
            at_zero = context.show(relate(level, WEAK.get(op, op), 0))
            at_zero = context.may_show(relate(level, op, 0)) or at_zero
            wanted = op if op_of(at_zero) != op or op not in WEAK else WEAK[op]
            two = solve(outcomes, two_outcomes(value, wanted, bet, _DOWN, _UP))
            return logic.chain(jensen(two, value, bet, low, high, _DOWN, _UP), at_zero)
        slope = (substitute(value, {bet: high}) - substitute(value, {bet: low})) / (high - low)
        joined = sums.linear(ONE * mean, -slope * sums.mean(bet))
        level_off = logic.rewrite(
            itself(joined.conclusion.left), context.show(relate(sums.mean(bet), "=", 0))
        )
        start = logic.chain(same(mean, level_off.conclusion.right), flip(level_off))
        return then(then(start, joined), each_outcome(context, joined.conclusion.right, op, solve))
    raise NotShown(relate(mean, op, 0))


def _ranges(context: Context, value: Term) -> Iterator[tuple[Term, Term, Term]]:
    leaves = [leaf for leaf in value.free if leaf.is_random]
    lows, highs = (
        [
            h.right
            for h in context.hypotheses
            if [h.left] == leaves and h.op == op and not h.right.is_random
        ]
        for op in (">=", "<=")
    )
    if lows and highs and context.may_show(relate(sums.mean(leaves[0]), "=", 0)):
        yield leaves[0], lows[0], highs[0]
