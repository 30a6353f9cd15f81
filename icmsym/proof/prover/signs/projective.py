"""A goal as forms in homogeneous coordinates, and those forms as terms again."""

from collections.abc import Sequence
from math import log2

import numpy as np
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from icmsym.base.exact import as_fmpq
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import multiply
from icmsym.proof.kernel.terms import ONE, Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import (
    as_linear,
    degree,
    expanded,
    exponents_of,
    number_term,
    weighted_sum,
)
from icmsym.proof.prover.squares.system import System

from .chart import in_basis
from .facts import ONE_IS_POSITIVE, op_of, term_of


class Projective:
    """The coordinates are linear terms: facets where possible, and else 1 and the variables.

    Each fact compares a polynomial with zero, and the last is the denial of the goal. `bounds` and
    `equations` have the fact behind each of the system's, scaled so that their values agree.
    """

    def __init__(self, facets: Sequence[Theorem], facts: Sequence[Theorem]) -> None:
        variables = in_order({v for fact in (*facets, *facts) for v in term_of(fact).free})
        signed = {term_of(fact): fact for fact in (*facets, ONE_IS_POSITIVE)}
        weights = _basis(facets, variables, is_curved=len(facts) > 1)
        basis = [term for term in weights if term in weights[term]]
        is_implied = all(weight > 0 for weight in weights[ONE].values())
        others = [f for t, f in signed.items() if t not in basis and not (t is ONE and is_implied)]
        others += facts

        # Each coordinate is a multiple of a term of the basis.
        sizes = [1 / _size(term) for term in basis]
        context = fmpq_mpoly_ctx.get(("s", len(basis)), "degrevlex")

        def in_coordinates(polynomial: Term) -> fmpq_mpoly:
            units = dict(zip(basis, zip(context.gens(), sizes, strict=True), strict=True))
            values = [
                sum(
                    (n * units[term][0] / units[term][1] for term, n in weights[linear].items()),
                    context.constant(0),
                )
                for linear in (ONE, *variables)
            ]
            return _homogenised(polynomial, variables).compose(*values, ctx=context)

        forms = [in_coordinates(term_of(fact)) for fact in others]
        shifts = _balance(forms)
        # Like goals get like systems, whatever their variables are called.
        order = sorted(
            (i for i in range(len(basis)) if any(form.degrees()[i] > 0 for form in forms)),
            key=lambda i: (basis[i] not in signed, _profile(forms[-1], i)),
        )
        smaller = fmpq_mpoly_ctx.get(("s", len(order)), "degrevlex")
        moved = [smaller.constant(0)] * len(basis)
        self.coordinates: list[Term] = []
        self.bounds: list[Theorem] = []
        for gen, i in zip(smaller.gens(), order, strict=True):
            moved[i] = gen * shifts[i]
            self.coordinates.append(weighted_sum([(sizes[i] / shifts[i], basis[i])]))
            if basis[i] in signed:
                self.bounds.append(algebra.structure(self.coordinates[-1], signed[basis[i]]))
        slacks = len(self.bounds)
        bounds = list(smaller.gens()[:slacks])
        equations: list[fmpq_mpoly] = []
        self.equations: list[Theorem] = []
        for fact, form in zip(others, forms, strict=True):
            form = form.compose(*moved, ctx=smaller)
            scale = 1 / max(map(abs, form.coeffs()))
            scaled = algebra.structure(number_term(scale) * term_of(fact), fact)
            theorems, listed = (
                (self.equations, equations) if op_of(fact) == "=" else (self.bounds, bounds)
            )
            # Symmetries tell the bounds apart by their forms, so each is listed once.
            if form * scale not in listed or fact is facts[-1]:
                theorems.append(scaled)
                listed.append(form * scale)
            elif op_of(fact) == ">":
                theorems[listed.index(form * scale)] = scaled
        strict = frozenset(i for i, fact in enumerate(self.bounds) if op_of(fact) == ">")
        self.system = System(tuple(bounds), tuple(equations), slacks, strict)

    def term(self, form: fmpq_mpoly) -> Term:
        def monomial(exponents: Sequence[int]) -> Term:
            powers = zip(self.coordinates, exponents, strict=True)
            return multiply(c if n == 1 else c**n for c, n in powers if n and c is not ONE)

        pairs = zip(form.coeffs(), map(monomial, exponents_of(form)), strict=True)
        return weighted_sum(list(pairs))


def _basis(
    known: Sequence[Theorem], variables: list[Term], *, is_curved: bool
) -> dict[Term, dict[Term, fmpq]]:
    """The facets of a simplex, which are alike; but of a box, 1 and a facet for each side."""
    facets = [term_of(fact) for fact in known]
    weights = in_basis([*facets, ONE, *variables], variables)
    used = [facet for facet in facets if facet in weights[facet]]
    is_even = len(used) == len(facets) or weights[ONE].keys() == set(used)
    # Where all facets of a closed simplex vanish lies infinity, which a curve may well reach.
    is_closed = all(op_of(fact) == ">=" for fact in known if term_of(fact) in weights[ONE])
    escapes = is_curved and is_closed and len(weights[ONE]) <= len(variables)
    if is_even and not escapes and all(weight > 0 for weight in weights[ONE].values()):
        return weights
    return in_basis([ONE, *facets, *variables], variables)


def _size(linear: Term) -> fmpq:
    slopes = [abs(n) for atom, n in (as_linear(linear) or {}).items() if atom is not ONE]
    return as_fmpq(max(slopes, default=1))


def _homogenised(polynomial: Term, variables: list[Term]) -> fmpq_mpoly:
    """The first variable stands for 1."""
    whole = expanded(polynomial, *variables)[1]
    top = degree(whole)
    context = fmpq_mpoly_ctx.get(("v", len(variables) + 1), "lex")
    return context.from_dict({(top - sum(e), *e): value for e, value in whole.terms()})


def _profile(form: fmpq_mpoly, coordinate: int) -> list[tuple[int, fmpq]]:
    return sorted((int(exponents[coordinate]), value) for exponents, value in form.terms())


def _balance(forms: list[fmpq_mpoly]) -> list[fmpq]:
    """Powers of two for the coordinates that even out the coefficients, where they are uneven."""
    rows, logs = [], []
    for form in forms:
        exponents = np.array(exponents_of(form))
        sizes = np.array([log2(abs(int(c.p))) - log2(int(c.q)) for c in form.coeffs()])
        rows.append((exponents - exponents.mean(axis=0)) / len(form) ** 0.5)
        logs.append((sizes - sizes.mean()) / len(form) ** 0.5)
    shifts = np.linalg.lstsq(np.vstack(rows), -np.concatenate(logs), rcond=1e-6)[0].round(6)
    shifts -= np.sort(shifts)[len(shifts) // 2]
    return [fmpq(2) ** (round(shift) if abs(shift) > 1.8 else 0) for shift in shifts]
