"""Slack variables: coordinates in which linear inequalities say "each variable is positive".

Facets that share no variable are charted separately, so a box is a product of intervals. Where
the facets of a group add up to 1, as a simplex's do, each variable is a ratio of slacks.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from flint import fmpq, fmpq_mat

from icmsym.base.exact import as_fmpq
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, relate, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import as_linear, weighted_sum

from .facts import ONE_IS_POSITIVE, op_of, term_of, through, weakened


def connected(facts: Sequence[Theorem]) -> list[list[Theorem]]:
    """The groups of facts that are linked by their variables, each in the order given."""
    groups: list[frozenset[Term]] = []
    for fact in facts:
        free = term_of(fact).free
        joined = free.union(*(group for group in groups if group & free))
        groups = [*(group for group in groups if not group & free), joined]
    return [[fact for fact in facts if term_of(fact).free & group] for group in groups]


class Chart:
    """With more facets than dimensions some are left out, and the chart covers a larger region.

    `circuits` then holds each dependence between facets, as weights with which they add up to 0.
    """

    def __init__(self, facets: Sequence[Theorem]) -> None:
        self.slacks: dict[Term, Theorem] = {}
        self.values: dict[Term, Term] = {}
        self.circuits: list[list[tuple[fmpq, Term]]] = []
        self.simplices: dict[Term, list[Term]] = {}  # the slacks under each common divisor
        self.heights: dict[Term, fmpq] = {}  # how complex the corner opposite each facet is
        for group in connected(facets):
            self._add(group)

    def in_slacks(self, term: Term) -> Term:
        return substitute(term, self.values)

    def sign(self, term: Term) -> Theorem | None:
        """From the signs of the coefficients in the slack variables."""
        moved = self.in_slacks(term)
        used = {slack: facet for slack, facet in self.slacks.items() if slack in moved.free}
        try:
            found = algebra.coefficients(moved, *(relate(s, op_of(used[s]), ZERO) for s in used))
        except KernelError:
            return None
        if not used:
            return found
        back = logic.instantiate(found, {slack: term_of(facet) for slack, facet in used.items()})
        equations = [self._round_trips[v] for v in self.values if v in term.free]
        same = logic.rewrite(algebra.identity(term, term), *equations)
        return through(same, logic.discharge(back, *used.values()))

    def _add(self, group: list[Theorem]) -> None:
        facets = {term_of(fact): fact for fact in group}
        variables = in_order({variable for term in facets for variable in term.free})
        coordinates = in_basis([*facets, ONE, *variables], variables)
        circuits = _dependences(facets, coordinates)
        if any(weight < 0 for weight in coordinates[ONE].values()):
            coordinates = in_basis([ONE, *facets, *variables], variables)
        # A dependence that involves 1 comes last: where 1 is no facet, cutting it gains nothing.
        self.circuits += circuits or _dependences(facets, coordinates)
        for coordinate in (ONE, *variables):
            for facet_term, weight in coordinates[coordinate].items():
                self.heights[facet_term] = self.heights.get(facet_term, 0) + abs(weight)
        names = {ONE: ONE}
        for term, facet in facets.items():
            if term in coordinates[term]:
                names[term] = Term("variable", name=f"slack {len(self.slacks) + 1}")
                self.slacks[names[term]] = facet
        divisor = weighted_sum([(weight, names[part]) for part, weight in coordinates[ONE].items()])
        if divisor is not ONE:
            self.simplices[divisor] = [name for name in names.values() if name is not ONE]
        for variable in variables:
            parts = coordinates[variable].items()
            if bound := [(weight, names[part]) for part, weight in parts if part in names]:
                value = weighted_sum(bound) if divisor is ONE else weighted_sum(bound) / divisor
                free = [(weight, part) for part, weight in parts if part not in names]
                self.values[variable] = weighted_sum([(fmpq(1), value), *free])

    @cached_property
    def _round_trips(self) -> dict[Term, Theorem]:
        """Each variable equals its value in slacks, with the facets put in for the slacks."""
        facets = {slack: term_of(facet) for slack, facet in self.slacks.items()}
        ones = [carried(ONE_IS_POSITIVE, substitute(total, facets)) for total in self.simplices]
        nonzero = [weakened(one, "!=") for one in ones]
        trips = {}
        for variable, value in self.values.items():
            same = algebra.identity(variable, substitute(value, facets))
            needed = [fact for fact in nonzero if fact.conclusion in same.hypotheses]
            trips[variable] = logic.discharge(same, *needed) if needed else same
        return trips


def _dependences(
    facets: Iterable[Term], coordinates: dict[Term, dict[Term, fmpq]]
) -> list[list[tuple[fmpq, Term]]]:
    return [
        [(fmpq(1), facet), *((-weight, part) for part, weight in coordinates[facet].items())]
        for facet in facets
        if facet not in coordinates[facet]
    ]


def in_basis(terms: Iterable[Term], variables: list[Term]) -> dict[Term, dict[Term, fmpq]]:
    """Each linear term in the basis that the first independent ones form."""
    columns = list(dict.fromkeys(terms))
    forms: list[Mapping[Term, Fraction]] = [as_linear(term) or {} for term in columns]
    entries = [[as_fmpq(f.get(a, 0)) for f in forms] for a in (ONE, *variables)]
    rows = fmpq_mat(entries).rref()[0].tolist()
    basis = [columns[next(i for i, entry in enumerate(row) if entry)] for row in rows]
    return {
        term: {base: row[i] for base, row in zip(basis, rows, strict=True) if row[i]}
        for i, term in enumerate(columns)
    }
