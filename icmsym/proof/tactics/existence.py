"""Proving "there is" by a value, and using it by a name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice

from icmsym.proof.derived.connectives import claims
from icmsym.proof.derived.quantifiers import obtained, witnessed
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import whole
from icmsym.proof.kernel.terms import (
    ONE,
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    as_term,
    claim,
    opened,
    relate,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.prover.signs.goal import NotShown

from . import examples
from .atoms import atoms_of, subterms
from .context import Context
from .quotients import factors_of, solutions
from .signs import formulas
from .theory import Prove
from .tidying import normal

_MOST_VALUES, _SCREENING_POINTS = 8, 6


def with_names(context: Context, goal: Relation, prove: Prove) -> Theorem | None:
    """The goal, once a name is given to what some fact says there is. None if each has one."""
    for fact in formulas(context):
        if (exists := fact.conclusion.left).op == "exists":
            name = context.attempt.named.get(exists)
            if name and context.hypotheses.keys() >= {*claims(opened(exists.args[0], name))}:
                continue
            name = context.new_name(exists.args[0].name, truth(goal), exists)
            return naming(context, goal, fact, name, prove)
    return None


def naming(context: Context, goal: Relation, fact: Theorem, name: Term, prove: Prove) -> Theorem:
    """If the fact says that there is more, that gets its name too."""
    exists = fact.conclusion.left
    context.attempt.named[exists] = name
    *_, last = parts = claims(opened(exists.args[0], name))
    inner = context.also(*parts)
    if last.left.op != "exists":
        return obtained(fact, name, prove(inner, goal))
    other = inner.new_name(last.left.args[0].name, truth(goal))
    return obtained(fact, name, naming(inner, goal, logic.assume(last), other, prove))


def by_witness(context: Context, goal: Relation, prove: Prove) -> Theorem:
    exists = goal.left
    predicate = exists.args[0]
    if (hint := context.attempt.witnesses.get(predicate.name)) is not None:
        values: Iterator[Term] = iter([hint])
    else:
        values = (v for v in _candidates(context, exists) if _may_do(context, opened(predicate, v)))
    failure = NotShown(goal)
    for value in islice(values, _MOST_VALUES):
        try:
            return at_value(context, goal, value, prove)
        except NotShown as error:
            failure = failure if hint is None else error
    raise failure


def at_value(
    context: Context, goal: Relation, value: Term, prove: Prove, *, is_named: bool = False
) -> Theorem:
    """If `is_named`, the proof may call the value by the name that the goal binds."""
    name, body = variable(goal.left.args[0].name), claim(opened(goal.left.args[0], value))
    if is_named:
        shown = logic.instantiate(
            prove(context.also(relate(name, "=", value)), body), {name: value}
        )
    else:
        shown = prove(context, body)
    return context.settle(witnessed(goal.left, value, shown))


def _candidates(context: Context, exists: Term) -> Iterator[Term]:
    """Each once: where the body's comparisons turn, the names at hand, and simple numbers."""
    names: list[Term] = []
    parts = [claim(exists)]
    while (inner := parts[-1].left).op == "exists":
        names.append(context.new_name(inner.args[0].name, exists))
        parts[-1:] = claims(opened(inner.args[0], names[-1]))
    seen: set[Term] = set()
    for value in _values(context, names, parts):
        if value not in seen and value.free.isdisjoint(names):
            seen.add(value)
            yield value


def _values(context: Context, names: Sequence[Term], parts: Sequence[Relation]) -> Iterator[Term]:
    name = names[0]
    comparisons = [t for t in subterms(map(truth, parts)) if t.op in SIGNS and t.is_closed]
    roots: dict[str, list[Term]] = {op: [] for op in SIGNS}
    for comparison in comparisons:
        roots[comparison.op] += _roots(context, comparison.args[0] - comparison.args[1], name)
    yield from roots.pop("=")
    known = {v for side in sides(context.hypotheses) for v in side.free}
    yield from (other for other in context.attempt.named.values() if other in known)
    if all(side.free <= {*names} for side in sides(parts)):
        value = (examples.example(parts) or {}).get(name)
        if isinstance(value, Fraction):
            yield as_term(value)
    ends = [*dict.fromkeys(root for found in roots.values() for root in found)][:4]
    if (whole(name) > 0) in parts:
        yield from (Term("floor", (end,)) + step for end in ends for step in (1, 0, -1))
        yield from (Term("floor", (Term("max", pair),)) + 1 for pair in combinations(ends, 2))
    yield from ends
    yield from ((one + other) / 2 for one, other in combinations(ends, 2))
    yield from (end + step for end in ends for step in (1, -1))
    yield from (ZERO, ONE, -ONE, as_term(2), as_term(Fraction(1, 2)))
    for one, other in combinations(ends, 2):
        yield from (Term("max", (one, other)) + 1, Term("min", (one, other)) / 2)
    in_play = {v for side in sides([*parts, *context.hypotheses]) for v in side.free}
    yield from sorted((v for v in in_play if v.op == "variable"), key=repr)


def _roots(context: Context, gap: Term, name: Term) -> Iterator[Term]:
    """Of the factors of degree 1 and 2."""
    with suppress(KernelError, NotShown):
        tidy = normal(context, gap).conclusion.right
        if all(name not in atom.free for atom in atoms_of(tidy) if atom is not name):
            for factor, power in factors_of(tidy).powers.items():
                yield from solutions(factor, name) if power > 0 else ()


def _may_do(context: Context, body: Term) -> bool:
    """False if a sample speaks against it, which is quicker to see than a proof is to give up."""
    found = examples.samples(context.given, claim(body))
    return all(is_true for _, is_true in islice(found, _SCREENING_POINTS))
