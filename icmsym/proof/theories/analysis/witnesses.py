"""Points at which an elementary comparison seems to fail, however narrow the place."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from icmsym.base.exact import as_fmpq
from icmsym.proof.derived.connectives import claims
from icmsym.proof.kernel.definitions import definition
from icmsym.proof.kernel.terms import Relation, Term, fold, relate, truth
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.tactics.steps import gap_of

from .samples import ELEMENTARY, Sample, Samples


def suspects(
    given: Sequence[Relation], goal: Relation, *, thoroughly: bool
) -> Iterator[dict[Term, Fraction]]:
    hypotheses = [_unfolded(part) for h in given for part in claims(truth(h))]
    parts = [*map(_unfolded, claims(truth(goal)))]
    if not all(side.operations <= ELEMENTARY for side in sides([*hypotheses, *parts])):
        return
    samples = Samples(hypotheses, (v for side in sides(parts) for v in side.free), 150)
    for part in parts:
        gap = gap_of(part)
        downhill = (
            samples.low_points(gap if side == ">" else -gap)
            for side in "<>"
            if part.op[0] in (side, "=")
        )
        for sample in chain(samples.all, chain.from_iterable(downhill) if thoroughly else ()):
            if not sample.allows(gap, part.op):
                yield _simplest(sample, hypotheses, part).exact()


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
        rounded = (
            Sample(sample.point | {n: as_fmpq(exact[n].limit_denominator(size)) for n in names})
            for size in (1, 2, 4, *(10**digits for digits in range(1, 16)))
        )
        sample = next(filter(breaks, rounded), sample)
    return sample
