"""The inequality of arithmetic and geometric means, and sparse polynomials as sums of its cases."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm

from flint import fmpq, fmpq_mpoly

from icmsym.proof.derived.equations import carried, equal_after
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ZERO, Term, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import (
    Exponents,
    expanded,
    exponents_of,
    number_term,
    polynomial_term,
)
from icmsym.proof.prover.simplex_method import Vector, nonnegative_weights

from .facts import clash, supposing, term_of, weakened
from .goal import Goal, Prover

_X, _Y, _BELOW = variable("the first"), variable("the second"), variable("the lower bound")
_MOST_PAIRS, _MOST_PARTS = 150, 200


def am_gm(parts: Sequence[tuple[int, Theorem]], mean: Term, *equations: Theorem) -> Theorem:
    """`arithmetic - mean >= 0`, for terms that are not negative, each taken so many times.

    Once the equations are applied, `mean` must plainly be their geometric mean, up to its sign.
    """
    (count, sign), *others = ((n, weakened(fact, ">=")) for n, fact in parts)
    product = term_of(sign) ** count
    gap = logic.restate(algebra.identity(product, product), product - product >= 0)
    for times, fact in others:
        values = {_X: term_of(sign), _Y: term_of(fact), _BELOW: product}
        gap = logic.discharge(logic.instantiate(_one_more(count, times), values), sign, fact, gap)
        power, product = term_of(gap).args
        sign, count = algebra.structure(power.args[0], sign, fact), count + times
    same = equal_after(product, mean**count, equations)
    return by_roots(sign, logic.chain(logic.restate(gap, term_of(gap).args[0] >= product), same))


def by_roots(sign: Theorem, powers: Theorem) -> Theorem:
    """`x - y >= 0`, from `x >= 0` and `x^n >= y^n`."""
    (x, n), (y, _) = powers.conclusion.left.args, powers.conclusion.right.args
    lemma = logic.instantiate(_roots_keep_order(int(n.value)), {_X: x, _Y: y})
    return logic.discharge(lemma, sign, powers)


@cache
def _one_more(p: int, q: int) -> Theorem:
    """If x^p is at least b, then ((p x + q y)/(p + q))^(p + q) is at least b y^q."""
    power = (Fraction(p, p + q) * _X + Fraction(q, p + q) * _Y) ** (p + q)
    ring, gap = expanded(power - _X**p * _Y**q)
    cofactor = polynomial_term(gap / expanded((_X - _Y) ** 2)[1], ring)
    facts = algebra.coefficients(cofactor, _X >= 0, _Y >= 0), supposing(_X**p - _BELOW, ">=")
    total = (_X - _Y) ** 2 * cofactor + term_of(facts[1]) * _Y**q
    return carried(algebra.structure(total, *facts, supposing(_Y, ">=")), power - _BELOW * _Y**q)


@cache
def _roots_keep_order(n: int) -> Theorem:
    powers = logic.restate(logic.assume(_X**n >= _Y**n), _X**n - _Y**n >= 0)
    above, below = supposing(_X - _Y, ">="), supposing(_X - _Y, "<")
    excess = algebra.structure(-term_of(below), below)
    growth = algebra.coefficients(_X**n - (_X + _Y) ** n, _X >= 0, _Y > 0)
    less = logic.discharge(logic.instantiate(growth, {_Y: term_of(excess)}), excess)
    never = logic.absurd(clash(powers, carried(less, term_of(powers))), above.conclusion)
    return logic.cases(_X - _Y, ZERO, never, above, above)


def by_am_gm(prover: Prover, goal: Goal) -> Theorem | None:
    """Each negative monomial is the geometric mean of shares of the positive ones.

    A linear program finds shares that are tight where all the variables are 1.
    """
    ring, whole = expanded(goal.term)
    side = 1 if goal.op[0] == ">" else -1
    if goal.op not in (">=", "<=") or (shares := _shares(side * whole)) is None:
        return None
    facts = [prover.show(atom, ">=", goal.region, quickly=True) for atom in ring.atoms]
    if not all(facts):
        return None

    def monomial(exponents: Exponents) -> Theorem:
        term = polynomial_term(ring.context.term(1, exponents), ring)
        return algebra.structure(term, *filter(None, facts))

    parts = []
    for mean, weights in shares.items():
        if mean is None:
            parts += [(weight, monomial(exponents)) for exponents, weight in weights.items()]
            continue
        total = sum(weights.values(), fmpq())
        if (count := lcm(*(int((weight / total).q) for weight in weights.values()))) > _MOST_PARTS:
            return None
        means = [(int((n / total * count).p), monomial(e)) for e, n in weights.items()]
        parts.append((total, am_gm(means, term_of(monomial(mean)))))
    everything = add_up(number_term(side * weight) * term_of(fact) for weight, fact in parts)
    return carried(algebra.structure(everything, *(fact for _, fact in parts)), goal.term)


def _shares(
    polynomial: fmpq_mpoly,
) -> dict[Exponents | None, dict[Exponents, fmpq]] | None:
    """What each negative monomial takes from the positive ones. Under None is what they keep."""
    terms = dict(zip(exponents_of(polynomial), polynomial.coeffs(), strict=True))
    above, below = ([e for e, value in terms.items() if side * value > 0] for side in (1, -1))
    if len(above) * len(below) > _MOST_PAIRS:
        return None
    pairs = [(giver, taker) for taker in (None, *below) for giver in above]
    vectors: list[Vector] = []
    for giver, taker in pairs:
        vector: dict[Hashable, fmpq] = {giver: fmpq(1)}
        if taker is not None:
            vector[taker] = fmpq(-1)
            moves = enumerate(zip(giver, taker, strict=True))
            vector |= {(taker, i): fmpq(a - b) for i, (a, b) in moves if a != b}
        vectors.append(vector)
    if (weights := nonnegative_weights(vectors, dict(terms.items()))) is None:
        return None
    shares: dict[Exponents | None, dict[Exponents, fmpq]] = {}
    for position, weight in weights.items():
        giver, taker = pairs[position]
        shares.setdefault(taker, {})[giver] = weight
    return shares
