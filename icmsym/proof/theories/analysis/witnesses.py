"""Points at which an elementary comparison seems to fail, however narrow the place."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain

from icmsym.base.exact import as_fmpq
from icmsym.proof.derived.connectives import claims
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import definition
from icmsym.proof.kernel.evaluation import Point, as_terms, evaluate
from icmsym.proof.kernel.terms import KernelError, Relation, Term, fold, relate, substitute, truth
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.tactics.steps import gap_of

from .samples import ELEMENTARY, Sample, Samples
from .shapes import roots_of


def suspects(given: Sequence[Relation], goal: Relation, *, thoroughly: bool) -> Iterator[Point]:
    hypotheses = [_unfolded(part) for h in given for part in claims(truth(h))]
    parts = [*map(_unfolded, claims(truth(goal)))]
    terms = sides([*hypotheses, *parts])
    if not all(term.operations <= ELEMENTARY for term in terms):
        return
    solved = _solved(hypotheses)
    hypotheses = [h for h in logic.instances(hypotheses, solved) if h.op != "=" or not solved]
    names = {name for term in terms for name in term.free} - solved.keys()
    samples = Samples(hypotheses, names, 150)
    for part in logic.instances(parts, solved):
        gap = gap_of(part)
        gaps = {">": [gap], "<": [-gap], "=": [gap, -gap]}.get(part.op[0], []) if thoroughly else []
        for sample in chain(samples.all, chain.from_iterable(map(samples.low_points, gaps))):
            if not sample.allows(gap, part.op):
                numbers = _simplest(sample, hypotheses, part).exact()
                yield {**numbers, **{name: _value(t, numbers) for name, t in solved.items()}}


def _solved(hypotheses: Sequence[Relation]) -> dict[Term, Term]:
    """A name for each equation, in terms of the names that are left."""
    solved: dict[Term, Term] = {}
    for equation in (h for h in hypotheses if h.op == "="):
        gap = substitute(gap_of(equation), solved)
        roots = [
            (name, root) for name in sorted(gap.free, key=repr) for root in roots_of(gap, name)
        ]
        for name, root in sorted(roots, key=lambda pair: pair[0] is not equation.left)[:1]:
            solved = {other: substitute(t, {name: root}) for other, t in solved.items()} | {
                name: root
            }
    return solved


def _value(term: Term, numbers: dict[Term, Fraction]) -> Fraction | Term:
    constant = substitute(term, as_terms(numbers))
    with suppress(KernelError):
        if (rational := evaluate(constant, {})) is not None:
            return rational
    return constant


def _unfolded(relation: Relation) -> Relation:
    def parts(node: Term) -> Sequence[Term]:
        return (
            [body]
            if node.op == "call" and (body := definition(node))
            else node.args
            if node.op in ELEMENTARY
            else ()
        )

    def rebuild(node: Term, args: list[Term]) -> Term:
        return args[0] if node.op == "call" and args else node.with_args(args)

    return relate(
        fold(relation.left, rebuild, parts), relation.op, fold(relation.right, rebuild, parts)
    )


def _simplest(sample: Sample, hypotheses: Sequence[Relation], broken: Relation) -> Sample:
    def breaks(other: Sample) -> bool:
        return other.meets(hypotheses) and not other.allows(gap_of(broken), broken.op)

    for names in ([*sample.point], *([name] for name in sample.point)):
        exact = sample.exact()
        simpler = (
            Sample(sample.point | {n: as_fmpq(exact[n].limit_denominator(size)) for n in names})
            for size in (1, 2, 4, *(10**digits for digits in range(1, 16)))
        )
        sample = next(filter(breaks, simpler), sample)
    return sample
