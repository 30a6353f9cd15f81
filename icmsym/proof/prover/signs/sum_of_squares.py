"""From an identity of squares to a theorem: where the goal fails, a sum of positive terms is 0."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, multiply
from icmsym.proof.kernel.terms import ONE, ZERO, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import degree, number_term, weighted_sum
from icmsym.proof.prover.squares.effort import Effort
from icmsym.proof.prover.squares.positivstellensatz import refutations
from icmsym.proof.prover.squares.system import Block, Refutation, Symmetry

from .curved import polynomial_facts
from .facts import ONE_IS_POSITIVE, by_cases, clash, op_of, supposing, term_of
from .goal import Goal, Prover
from .projective import Projective
from .region import Region

_MOST_CASES = 8


class _Base(NamedTuple):
    """The base of a square, and the same as a product in which only one factor can be zero."""

    term: Term
    product: Term
    doubtful: Term


def by_sum_of_squares(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """The goal is an inequality, and its term a polynomial."""
    denial = supposing(goal.term, OPPOSITE[goal.op])
    upright = algebra.structure(-goal.term, denial) if goal.op[0] == ">" else denial
    forms = Projective(goal.region.facets, [*polynomial_facts(goal.region), upright])

    def case(supposed: Theorem) -> Theorem | None:
        if op_of(supposed) == goal.op:
            return supposed
        found = (
            _from_refutation(prover, goal, forms, r) for r in refutations(forms.system, effort)
        )
        return next(filter(None, found), None)

    return by_cases(goal.term, (goal.op, op_of(denial)), goal.relation, case)


def _from_refutation(
    prover: Prover, goal: Goal, forms: Projective, refutation: Refutation
) -> Theorem | None:
    """Unless a term is plainly positive, split on whether the base of a square is zero."""
    total = _total(forms, refutation)
    vanishes = algebra.identity(total, ZERO)
    facts = [*forms.bounds, *forms.equations, *(f for f in goal.region.others if op_of(f) == "!=")]

    def contradiction(*more: Theorem) -> Theorem | None:
        sign = algebra.structure(total, *facts, *more)
        return logic.absurd(clash(sign, vanishes), goal.relation) if op_of(sign) == ">" else None

    def by_bases(bases: Sequence[_Base], region: Region) -> Theorem | None:
        if region.contradiction or not bases:
            return prover.show(goal.term, goal.op, region, quickly=True)
        term, product, doubtful = bases[0]

        def case(supposed: Theorem) -> Theorem | None:
            if op_of(supposed) == "=":
                return by_bases(bases[1:], region.adding(supposed))
            return contradiction(carried(algebra.structure(product, *facts, supposed), term))

        if doubtful is ONE:
            return case(ONE_IS_POSITIVE)
        return by_cases(doubtful, ("=", "!="), goal.relation, case)

    return contradiction() or by_bases(_bases(forms, refutation)[:_MOST_CASES], goal.region)


def _total(forms: Projective, refutation: Refutation) -> Term:
    symmetries = forms.system.symmetries
    products: dict[tuple[int, ...], dict[Term, fmpq]] = {}
    for block, squares in refutation.squares:
        for symmetry in symmetries:
            members = [forms.term(member) for member in _members(block, symmetry)]
            factors = tuple(sorted(symmetry.bounds[i] for i in block.factors))
            sums = products.setdefault(factors, {})
            for times, combination in squares:
                square = weighted_sum([(n, members[i]) for i, n in combination.items()]) ** 2
                sums[square] = sums.get(square, 0) + times
    parts = []
    for factors, sums in products.items():
        weights = [term_of(forms.bounds[i]) for i in factors]
        parts.append(multiply([*weights, weighted_sum([(n, s) for s, n in sums.items()])]))
    equations = forms.system.equations
    cofactors = [forms.system.context.constant(0) for _ in equations]
    for equation, cofactor in zip(equations, refutation.cofactors, strict=True):
        for symmetry in symmetries:
            side = 1 if symmetry(equation) in equations else -1
            cofactors[equations.index(side * symmetry(equation))] += side * symmetry(cofactor)
    parts += [forms.term(c) * term_of(e) for c, e in zip(cofactors, forms.equations, strict=True)]
    return add_up(parts)


def _bases(forms: Projective, refutation: Refutation) -> list[_Base]:
    """The bases that are zero wherever the goal fails, the simplest first."""
    system = forms.system
    strict = [(system.bounds[i], term_of(forms.bounds[i])) for i in sorted(system.strict)]
    found: dict[Term, tuple[tuple[int, int], _Base]] = {}
    for block, _ in refutation.squares:
        for symmetry in system.symmetries if system.strict.issuperset(block.factors) else ():
            for member in _members(block, symmetry):
                rest, parts = member, []
                for bound, term in strict:
                    while not rest % bound:
                        rest /= bound
                        parts.append(term)
                scale, powers = rest.factor()
                base, power = powers[0] if len(powers) == 1 else (rest / scale, 1)
                doubtful = forms.term(base)
                product = multiply([number_term(scale), *parts, doubtful ** int(power)])
                rank = degree(base), len(base)
                found[doubtful] = rank, _Base(forms.term(member), product, doubtful)
    return [base for _, base in sorted(found.values(), key=lambda entry: entry[0])]


def _members(block: Block, symmetry: Symmetry) -> list[fmpq_mpoly]:
    """Up to its sign, a square often is its own image. It is then written once."""
    images = [symmetry(member) for member in block.basis]
    return images if images[0].leading_coefficient() > 0 else [-image for image in images]
