"""Seeded random points of a region, drawn in its slack variables."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from random import Random

from ...kernel.terms import Term
from ...language.problem import in_order
from ..search.facts import op_of, term_of
from ..search.region import Region
from .program import Check, Point, Program, as_fraction, sign

SMALL = (1, 1, 1, 2, 2, 3, 4, 5)
UNEVEN = (1, 2, 3, 7, 20, 100, 1000, Fraction(1, 2), Fraction(1, 10), Fraction(1, 100))
EXTREME = tuple(Fraction(10) ** power for power in (-40, -12, -6, -3, -1, 0, 0, 1, 3, 6, 12, 40))


def samples(
    region: Region, variables: Sequence[Term], sizes: Sequence[int | Fraction], random: Random
) -> Iterator[Point]:
    """Endless. The points keep to the chart and the equations, but maybe not to other facts."""
    chart = region.chart
    layers = [chart.values, {term_of(e): e.conclusion.right for e in region.solved}]
    programs = [(list(layer), Program(list(layer.values()))) for layer in layers]
    every = in_order({*variables, *(v for t in layers for u in t.values() for v in u.free)})
    while True:
        point = {v: Fraction(random.choice(sizes)) * random.choice((1, 1, -1)) for v in every}
        for slack, facet in chart.slacks.items():
            on_face = op_of(facet) == ">=" and random.random() < 0.25
            point[slack] = Fraction(0 if on_face else random.choice(sizes))
        for names, program in programs:
            point.update(zip(names, map(as_fraction, program.values(point) or ()), strict=False))
        yield {variable: point[variable] for variable in variables}


def signs_at_samples(term: Term, region: Region) -> set[int]:
    facts = [fact.conclusion for fact in (*region.facets, *region.others)]
    variables = in_order(term.free.union(*(fact.left.free for fact in facts)))
    inside, program = Check(*facts), Program([term])
    unsolved = Region(region.facets) if region.solved else region
    points = filter(inside, islice(samples(unsolved, variables, UNEVEN, Random(0)), 12))
    return {sign(values[0]) for values in map(program.values, islice(points, 6)) if values}
