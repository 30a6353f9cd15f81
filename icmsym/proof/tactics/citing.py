"""Instances of the cited lemmas, as facts about a goal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import KernelError, Relation, Term
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.prover.signs.facts import term_of

from .atoms import fingerprint
from .context import Context, Lemma, Missing
from .matching import Matcher, Values, calls_in
from .signs import facts
from .written_out import Candidate, written_out

_MOST_INSTANCES, _MOST_CANDIDATES = 12, 150


class Instance(NamedTuple):
    """Its hypotheses hold. It stands as an assumption until it has been of use."""

    name: str
    conclusion: Relation
    theorem: Callable[[], Theorem]


def instances_of(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[Instance]:
    """`goal` holds the goal's terms as written, and last its normal form."""
    found: set[int] = set()
    for hypotheses, conclusion, theorem in candidates(context, lemma, goal):
        key = fingerprint(conclusion.left - conclusion.right, context.attempt.fingerprints)
        if key in found:
            continue
        # The cheapest hypotheses are tried first, and they also rule out most wrong instances.
        ordered = sorted(
            hypotheses,
            key=lambda h: (h.right.op != "limit", len(h.left.operations | h.right.operations)),
        )
        if (unshown := next((h for h in ordered if not context.may_show(h)), None)) is not None:
            if unshown.right.op != "limit":
                context.attempt.missing.append(Missing(lemma.name, unshown, ordered.index(unshown)))
            continue
        found.add(key)
        context.attempt.found.add(lemma.name)
        yield Instance(lemma.name, conclusion, theorem)
        if len(found) >= max(_MOST_INSTANCES, len(calls_in(goal[-1:]))):
            return


def candidates(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[Candidate]:
    """The instances that speak of the goal's terms, whether or not their hypotheses hold."""
    found = chain(written_out(context, lemma, goal), _plain(context, lemma, goal))
    return islice(found, _MOST_CANDIDATES)


def with_instances(context: Context, found: Sequence[Instance]) -> Context:
    conclusions = [instance.conclusion for instance in found]
    if not found:
        return context
    return Context(context.attempt, conclusions, (), context.lemmas, context, is_provisional=True)


def discharged(context: Context, theorem: Theorem, found: Sequence[Instance]) -> Theorem:
    for name, conclusion, proof in found:
        if conclusion in theorem.hypotheses and conclusion not in context.hypotheses:
            theorem = logic.discharge(theorem, context.settle(proof()))
            context.attempt.used.append(name)
    return theorem


def _plain(context: Context, lemma: Lemma, goal: Sequence[Term]) -> Iterator[Candidate]:
    matcher = Matcher(context, lemma)
    in_play = {v for t in [*goal, *sides(context.hypotheses)] for v in t.free}
    names = {v for t in sides([lemma.conclusion, *lemma.hypotheses]) for v in t.free}
    has_mean = any("E" in t.operations for t in sides([lemma.conclusion, *lemma.hypotheses]))
    if any(name.is_random for name in names) and not any(v.is_random for v in in_play):
        return
    for values in matcher.for_goal(goal, [term_of(fact) for fact in facts(context)]):
        is_bet = any(value.is_random and not name.is_random for name, value in values.items())
        if names - values.keys() <= in_play and not (is_bet and has_mean):
            with suppress(KernelError):
                yield *matcher.instance(values), _instantiation(lemma, values)


def _instantiation(lemma: Lemma, values: Values) -> Callable[[], Theorem]:
    return lambda: logic.instantiate(lemma.theorem(), values)
