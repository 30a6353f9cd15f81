"""A polynomial is zero if it is a combination of the equations, once multiplied by what is not."""

from collections.abc import Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import add_up, multiply
from icmsym.proof.kernel.terms import Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import expanded, factors_of, polynomial_term

from .curved import polynomial_facts
from .facts import op_of, term_of
from .goal import Goal, Prover

_MOST_PAIRS, _MOST_TERMS, _MOST_BITS, _MOST_FACTORS = 120, 300, 500, 4


class _Member(NamedTuple):
    """`value` is the sum of each equation times its cofactor."""

    value: fmpq_mpoly
    cofactors: list[fmpq_mpoly]

    def minus(self, times: fmpq_mpoly, other: "_Member") -> "_Member":
        pairs = zip(self.cofactors, other.cofactors, strict=True)
        return _Member(self.value - times * other.value, [a - times * b for a, b in pairs])


def by_equations(prover: Prover, goal: Goal) -> Theorem | None:
    """The goal's term is a polynomial."""
    facts = polynomial_facts(goal.region) if goal.may_be_equation else []
    if not (equations := [fact for fact in facts if op_of(fact) == "="]):
        return None
    variables = in_order(goal.term.free.union(*(term_of(fact).free for fact in equations)))
    ring, _ = expanded(goal.term, *variables)
    graded = fmpq_mpoly_ctx.get(ring.context.names(), "degrevlex")

    def polynomial(term: Term) -> fmpq_mpoly:
        return graded.from_dict(expanded(term, *variables)[1].to_dict())

    basis = _groebner_basis([polynomial(term_of(equation)) for equation in equations])
    zero = [graded.constant(0)] * len(equations)
    factors = [f for f in _not_zero(goal) if f.free.issubset(variables)][-_MOST_FACTORS:]
    for chosen in (c for n in range(len(factors) + 1) for c in combinations(factors, n)):
        multiple = prod(map(polynomial, chosen), start=polynomial(goal.term))
        rest, cofactors = _reduced(_Member(-multiple, zero), basis)
        if rest:
            continue
        signs = [prover.show(factor, "!=", goal.region, quickly=True) for factor in chosen]
        if not all(signs):
            continue
        total = add_up(
            polynomial_term(cofactor, ring) * term_of(equation)
            for cofactor, equation in zip(cofactors, equations, strict=True)
        )
        quotient = algebra.structure(total / multiply(chosen), *equations, *filter(None, signs))
        return carried(quotient, goal.term)
    return None


def _not_zero(goal: Goal) -> list[Term]:
    """The factors of the facts that exclude zero, those that only exclude it last."""
    facts = [*goal.region.facets, *goal.region.others]
    products = (factors_of(term_of(f)) for op in (">", "!=") for f in facts if op_of(f) == op)
    return list(dict.fromkeys(base for found in products if found for base in found.powers))


def _groebner_basis(equations: Sequence[fmpq_mpoly]) -> list[_Member]:
    """By Buchberger's algorithm, cut short where it grows long."""
    context = equations[0].context()
    basis = [
        _Member(equation, [context.constant(int(i == j)) for j in range(len(equations))])
        for i, equation in enumerate(equations)
    ]
    pairs = list(combinations(basis, 2))
    for _ in range(_MOST_PAIRS):
        if not pairs:
            break
        one, other = pairs.pop(0)
        a, b = (
            context.term(m.value.leading_coefficient(), m.value.monomial(0)) for m in (one, other)
        )
        if (shared := a.gcd(b)).is_constant():
            continue
        nothing = one.minus(context.constant(1), one)
        new = _reduced(nothing.minus(a / shared, other).minus(-b / shared, one), basis)
        if new.value and _is_short(new):
            pairs += [(member, new) for member in basis]
            basis.append(new)
    return basis


def _reduced(member: _Member, basis: Sequence[_Member]) -> _Member:
    before = None
    while member is not before and member.value and _is_short(member):
        before = member
        for divisor in basis:
            if times := member.value // divisor.value:
                member = member.minus(times, divisor)
    return member


def _is_short(member: _Member) -> bool:
    is_few = max(map(len, [member.value, *member.cofactors])) <= _MOST_TERMS
    return is_few and member.value.leading_coefficient().height_bits() <= _MOST_BITS
