"""Lemmas about any bet or any number of bettors, fitted to a goal that writes its bet out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import TypeAlias

from icmsym.proof.kernel import algebra, bets, logic
from icmsym.proof.kernel.definitions import add_up, definition
from icmsym.proof.kernel.induction import suppose
from icmsym.proof.kernel.terms import ZERO, KernelError, Relation, Term, fold, items, substitute
from icmsym.proof.kernel.theorem import Statement, Theorem, sides
from icmsym.proof.language.plain import plain
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.signs.goal import NotShown

from .atoms import atoms_of, fingerprint
from .context import Context, Lemma
from .matching import Matcher, Values, calls_in
from .quotients import Field

# The hypotheses and the conclusion of an instance, and what proves it.
Candidate: TypeAlias = tuple[Sequence[Relation], Relation, Callable[[], Theorem]]
_Step: TypeAlias = Callable[[Theorem], Theorem]
_MOST_BETTORS, _MOST_TRIES = 4, 6000


def written_out(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[Candidate]:
    """`goal` holds the goal's terms as written, and last its normal form."""
    tables = [atom for atom in atoms_of(goal[-1]) if atom.op in TABLES]
    if len(tables) < 3 or any("bet" in term.operations for term in goal):
        return
    used = frozenset().union(*(side.operations for side in sides([lemma.conclusion])))
    if "bet" in used:
        method = _each_seat if "bets" in used else _one_amount
    elif all(call.op == "call" for call in calls_in(sides([lemma.conclusion]))):
        method = _each_bettor
    else:
        return
    for step in method(context, lemma, goal):
        with suppress(KernelError):
            yield _after(step, lemma)


def for_two_outcomes(context: Context, down: Term, up: Term) -> Iterator[Lemma]:
    """The cited lemmas about the mean over any bet, for the fair bet with these two outcomes."""
    chances = items([up / (up - down), -down / (up - down)])

    def step(bet: Term, theorem: Theorem) -> Theorem:
        two = bets.one_bet(theorem, chances, {bet: items([down, up])})
        fair = (h for h in two.hypotheses if (h.left - h.right).free <= {down, up})
        return logic.discharge(two, *map(context.show, sorted(fair, key=plain)))

    for lemma in context.lemmas:
        gap = lemma.conclusion.left - lemma.conclusion.right
        amounts = [leaf for leaf in gap.free if leaf.is_random]
        if len(amounts) == 1 and not gap.is_random:
            with suppress(KernelError, NotShown):
                values = (*lemma.values, (down, down), (up, up))
                yield Lemma(lemma.name, *_after(partial(step, amounts[0]), lemma), values)


def _after(step: _Step, lemma: Lemma) -> Candidate:
    """A supposition shows what the step would give, before the lemma itself has been checked."""
    nothing = Term("list")
    found = step(suppose(Statement(frozenset(lemma.hypotheses), lemma.conclusion), nothing))
    needed = sorted((h for h in found.hypotheses if nothing not in h.left.free), key=plain)
    return needed, found.conclusion, lambda: step(lemma.theorem())


def _one_amount(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[_Step]:
    """Each table but the one before the bet gives an outcome, and its weight gives the chance."""
    leaves = {v for side in sides([lemma.conclusion]) for v in side.free}
    bet, *others = (leaf for leaf in leaves if leaf.op == "bet")
    amount = Term("variable", name="amount ")

    def one_outcome(node: Term, args: list[Term]) -> Term:
        return amount if node is bet else args[0] if node.op == "E" else node.with_args(args)

    left, op, right = lemma.conclusion
    pattern = Relation(fold(left, one_outcome), op, fold(right, one_outcome))
    inside = [call for call in calls_in(sides([pattern])) if amount in call.free]
    if others or len(inside) != 1:
        return
    tables = _by_print(context, goal[-1])
    outcomes: dict[object, tuple[Values, Values]] = {}
    matcher = Matcher(context, lemma._replace(hypotheses=(), conclusion=pattern))
    for values in matcher.for_goal(goal[-1:], []):
        if values.keys() >= leaves - {bet} | {amount}:
            after = logic.instance(inside[0] > 0, values).left
            table, gain = (
                tables.get(fingerprint(after, context.attempt.fingerprints)),
                values.pop(amount),
            )
            if table and gain is not ZERO:
                gains = outcomes.setdefault(frozenset(values.items()), (values, {}))[1]
                # The bettors could also have changed seats, which takes a longer amount.
                gains[table] = min(gains.get(table, gain), gain, key=lambda term: len(term.free))
    for values, gains in outcomes.values():
        if len(gains) > 1 and (chances := _chances(goal[-1], list(gains))):
            yield _on_outcomes(values, chances, {bet: items(gains.values())})


def _each_seat(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[_Step]:
    """The stack in each opponent's seat is a bet. The tables must seat the players alike."""
    written = [call for call in calls_in(goal[:-1]) if call.op in TABLES]
    tables = _by_print(context, goal[-1])
    patterns = [c for c in calls_in(sides([lemma.conclusion])) if c.op in TABLES and c.is_random]
    if len(patterns) != 1 or len({len(table.args[0].args) for table in written}) != 1:
        return
    for before in written:
        after = [table for table in written if table is not before]
        atoms = [
            tables.get(fingerprint(table, context.attempt.fingerprints), ZERO) for table in after
        ]
        if (chances := _chances(goal[-1], atoms)) is None:
            continue
        columns = list(zip(*(table.args[0].args[1:] for table in after), strict=True))
        # A seat whose stack moves goes first, since the lemma may ask that of one.
        columns.sort(key=lambda column: len(set(column)) == 1)
        amounts = {Term("bet", name=f"seat {i}"): items(column) for i, column in enumerate(columns)}
        table = before.with_args([items([before.args[0].args[0], *amounts]), before.args[1]])
        for values in Matcher(context, lemma).of_atom(patterns[0], table):
            if next(iter(amounts)) in values.values():
                yield _on_outcomes(values, chances, amounts)


def _each_bettor(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[_Step]:
    """Lengths for the lists on which its definitions recurse, so that they unfold to our tables."""
    tables = _by_print(context, goal[-1])
    counted = [h for h in lemma.hypotheses if h.op == "=" and h.left.op == "len"]
    lists = sorted({v for side in sides(counted) for v in side.free if v.op == "list"}, key=repr)
    if not lists or len(tables) > _MOST_BETTORS + 1:
        return
    for lengths in product(range(len(tables)), repeat=len(lists)):
        members = {
            name: items(Term("variable", name=f"{name.name} {i}") for i in range(length))
            for name, length in zip(lists, lengths, strict=True)
        }
        conclusion = logic.instance(lemma.conclusion, members)
        calls = calls_in(sides([conclusion]), unfolding=True)
        calls = [call for call in calls if call.op in TABLES or definition(call) is None]
        if len(calls) != len(tables) or any(call.op not in TABLES for call in calls):
            continue
        hypotheses = logic.instances(lemma.hypotheses, members)
        special = lemma._replace(hypotheses=hypotheses, conclusion=conclusion)
        for values in Matcher(context, special, _MOST_TRIES).for_goal(goal[-1:], []):
            filled = (logic.instance(call > 0, values).left for call in calls)
            if {
                fingerprint(table, context.attempt.fingerprints) for table in filled
            } == tables.keys():
                whole = {name: substitute(row, values) for name, row in members.items()} | values
                yield partial(_instantiated, whole)
                return


def _instantiated(values: Values, theorem: Theorem) -> Theorem:
    return logic.instantiate(theorem, values)


def _on_outcomes(values: Values, chances: Term, amounts: Values) -> _Step:
    def step(theorem: Theorem) -> Theorem:
        theorem = logic.instantiate(theorem, values)
        # A definition may hide a mean, which must be in the open to be written out.
        while (right := theorem.conclusion.right).op == "call" and definition(right) is not None:
            theorem = logic.chain(
                theorem, logic.side_conditions(theorem, algebra.by_definition(right))
            )
        return bets.one_bet(theorem, chances, amounts)

    return step


def _chances(gap: Term, tables: Sequence[Term]) -> Term | None:
    """In proportion to the weights that the tables have in the goal."""
    field = Field([gap])
    slopes = [field.slope(field.of(gap), table) for table in tables]
    weights = [field.factored(slope) for slope in slopes if slope]
    total = field.of(add_up(weights))
    if len(weights) < len(tables) or total.top.is_zero():
        return None
    return items(field.factored(field.of(weight) / total) for weight in weights)


def _by_print(context: Context, gap: Term) -> dict[int, Term]:
    return {
        fingerprint(a, context.attempt.fingerprints): a for a in atoms_of(gap) if a.op in TABLES
    }
