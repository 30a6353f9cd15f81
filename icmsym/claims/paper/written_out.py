"""Cross-checks at a fixed size, on p, q and g exactly as the paper prints them."""

from icmsym.proof.derived.equations import differentiated, flip, link
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up, multiply
from icmsym.proof.kernel.terms import ONE, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.poker import equity, g, p, q, rest
from icmsym.proof.prover.signs.domain import FIRST_BUDGET, Domain

from .symbols import INSIDE, at_most_all, numbered, simplex, u, w, whole_table, x, y


def _p(*shares: Term) -> Term:
    remainders = [rest(*shares[:i]) for i in range(1, len(shares))]
    return multiply(shares) / multiply(remainders) if remainders else multiply(shares)


def _q(x: Term, y: Term, *zs: Term) -> Term:
    """Equation (1)."""
    return add_up(_p(y, *zs[:i], x, *zs[i:]) for i in range(len(zs) + 1))


def _g(w: Term, y: Term, *zs: Term) -> Term:
    """Equation (2)."""
    return (y + w) / multiply(rest(y, w, *zs[:i]) for i in range(len(zs) + 1))


def _shown(domain: Domain, goal: Relation) -> Theorem:
    return domain.prove(goal, FIRST_BUDGET)[0]


def _equal(domain: Domain, left: Term, right: Term) -> Theorem:
    return _shown(domain, relate(left, "=", right))


def p_as_printed(k: int) -> Theorem:
    xs = numbered("x", k)
    return _equal(Domain(at_most_all(*xs)), p(*xs), _p(*xs))


def total_chance(players: int) -> Theorem:
    """From the last place up: the orders that follow some players add up to the chance of those."""
    xs = [*numbered("x", players - 1), u]
    domain = Domain(whole_table(*xs))
    total = _equal(domain, p(*xs), p(*xs))
    for placed in reversed(range(players)):
        ahead, others = xs[:placed], xs[placed:]
        by_next = _equal(domain, p(*ahead), add_up(p(*ahead, a) for a in others))
        swapped = (logic.instantiate(total, {others[0]: a, a: others[0]}) for a in others)
        total = logic.rewrite(by_next, *swapped)
        needed = total.hypotheses.difference(domain.hypotheses)
        total = logic.discharge(total, *(_shown(domain, h) for h in needed))
    return link(flip(total), _equal(domain, p(), ONE))


def lemma_1(k: int) -> list[Theorem]:
    zs = numbered("z", k)
    domain = Domain(at_most_all(x, y, *zs))
    closed_form = y / (x + y) * _p(x + y, *zs) - _p(y, *zs, rest(x, y, *zs))
    return [_equal(domain, _q(x, y, *zs), side) for side in (closed_form, q(x, y, *zs))]


def signs_of_g(k: int) -> list[Theorem]:
    zs = numbered("z", k)
    domain = Domain([*at_most_all(x, y, *zs), *INSIDE])
    same = flip(_equal(domain, g(w, y, *zs), _g(w, y, *zs)))
    equations = [differentiated(same, w, order) for order in range(3)]
    return [link(equation, _shown(domain, equation.conclusion.right > 0)) for equation in equations]


def curvature_of_q(k: int) -> Theorem:
    zs = numbered("z", k)
    domain = Domain([*simplex(x, y, *zs), *INSIDE])
    linear, weight = (y + w) / (x + y) * p(x + y, *zs), multiply([*zs, rest(x, y, *zs)])
    split = _equal(domain, _q(x - w, y + w, *zs), linear - weight * g(w, y, *zs))
    second = differentiated(split, w, 2)
    return link(second, _shown(domain, second.conclusion.right < 0))


def one_term_each(players: int) -> Theorem:
    """With two places paid, a bystander's equity has a multiple of g for each opponent."""
    opponents = list(zip(numbered("w", players - 1), numbered("y", players - 1), strict=True))
    stacks = [before + gain for gain, before in opponents]
    hero, (m1, m2) = rest(*stacks), numbered("m", 2)
    separate = hero * (m1 + m2 * add_up(g(gain, before) for gain, before in opponents))
    return _equal(Domain(simplex(*stacks)), equity([hero, *stacks], [m1, m2]), separate)
