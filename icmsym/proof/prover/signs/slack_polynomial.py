"""A term in slack variables, reduced to the one polynomial whose coefficients are in doubt."""

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from icmsym.proof.kernel.terms import ONE, Term
from icmsym.proof.prover.polynomials import normal_form

from .chart import Chart
from .facts import term_of


class SlackPolynomial:
    """Homogeneous in each of its `groups` of slacks. Slack i is the facet `facets[i]`.

    The unbounded slacks form one group, together with a last slack that stands for 1.
    """

    def __init__(self, term: Term, chart: Chart) -> None:
        slacks = list(chart.slacks)
        ring, form = normal_form(chart.in_slacks(term), *slacks)
        product = ring.context.constant(1)
        for factor in form.powers:
            if doubt(factor.polynomial):
                product *= factor.polynomial
        self.facets = [*map(term_of, chart.slacks.values()), ONE]
        bounded = [[slacks.index(s) for s in group] for group in chart.simplices.values()]
        unbounded = [i for i in range(len(slacks)) if not any(i in group for group in bounded)]
        terms = {exponents[: len(slacks)]: value for exponents, value in product.terms()}
        heights = {exponents: sum(exponents[i] for i in unbounded) for exponents in terms}
        top = max(heights.values())
        self.polynomial = fmpq_mpoly_ctx.get(("s", len(self.facets)), "lex").from_dict(
            {(*exponents, top - heights[exponents]): value for exponents, value in terms.items()}
        )
        degrees = self.polynomial.degrees()
        groups = [[i for i in g if degrees[i]] for g in (*bounded, [*unbounded, len(slacks)])]
        self.groups = [group for group in groups if len(group) > 1]

    def halvings(self) -> Iterator[tuple[Term, list[fmpq_mpoly]]]:
        """For each pair of facets, their difference and the polynomial on either side of it."""
        slacks = self.polynomial.context().gens()
        for group in self.groups:
            for pair in combinations(group, 2):
                both = slacks[pair[0]] + slacks[pair[1]]
                halves = [
                    self.polynomial.compose(*slacks[:i], both, *slacks[i + 1 :]) for i in pair
                ]
                yield self.facets[pair[0]] - self.facets[pair[1]], halves


def doubt(polynomial: fmpq_mpoly) -> float:
    """The share of the coefficients that have the rarer sign."""
    negative = sum(value < 0 for value in polynomial.coeffs())
    return min(negative, len(polynomial) - negative) / max(len(polynomial), 1)
