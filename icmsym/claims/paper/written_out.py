"""Cross-checks at a fixed size, on p, q and g exactly as the paper prints them."""

from icmsym.proof.derived.equations import differentiated, flip, link
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import add_up, multiply
from icmsym.proof.kernel.terms import Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.poker import equity, g, p, q, rest
from icmsym.proof.prover.given import Given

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


def p_as_printed(k: int) -> Theorem:
    xs = numbered("x", k)
    return Given(*at_most_all(*xs)).equal(p(*xs), _p(*xs))


def total_chance(players: int) -> Theorem:
    """From the last place up: the orders that follow some players add up to the chance of those."""
    xs = [*numbered("x", players - 1), u]
    given = Given(*whole_table(*xs))
    total = given.equal(p(*xs), p(*xs))
    for placed in reversed(range(players)):
        ahead, others = xs[:placed], xs[placed:]
        in_play = given.show(relate(rest(*ahead), "=", add_up(others)))
        by_next = given.equal(p(*ahead), add_up(p(*ahead, a) for a in others), in_play)
        later = (given.use(total, {others[0]: a, a: others[0]}) for a in others)
        total = logic.rewrite(by_next, *later)
    return link(flip(total), given.equal(p(), 1))


def lemma_1(k: int) -> list[Theorem]:
    zs = numbered("z", k)
    given = Given(*at_most_all(x, y, *zs))
    closed_form = y / (x + y) * _p(x + y, *zs) - _p(y, *zs, rest(x, y, *zs))
    return [given.equal(_q(x, y, *zs), side) for side in (closed_form, q(x, y, *zs))]


def signs_of_g(k: int) -> list[Theorem]:
    zs = numbered("z", k)
    given = Given(*at_most_all(x, y, *zs), *INSIDE)
    same = flip(given.equal(g(w, y, *zs), _g(w, y, *zs)))
    equations = [differentiated(same, w, order) for order in range(3)]
    return [link(equation, given.show(equation.conclusion.right > 0)) for equation in equations]


def curvature_of_q(k: int) -> Theorem:
    zs = numbered("z", k)
    given = Given(*simplex(x, y, *zs), *INSIDE)
    linear, weight = (y + w) / (x + y) * p(x + y, *zs), multiply([*zs, rest(x, y, *zs)])
    split = given.equal(_q(x - w, y + w, *zs), linear - weight * g(w, y, *zs))
    second = differentiated(split, w, 2)
    return link(second, given.show(second.conclusion.right < 0))


def one_term_each(players: int) -> Theorem:
    """With two places paid, a bystander's equity has a multiple of g for each opponent."""
    opponents = list(zip(numbered("w", players - 1), numbered("y", players - 1), strict=True))
    stacks = [before + gain for gain, before in opponents]
    hero, (m1, m2) = rest(*stacks), numbered("m", 2)
    separate = hero * (m1 + m2 * add_up(g(gain, before) for gain, before in opponents))
    return Given(*simplex(*stacks)).equal(equity([hero, *stacks], [m1, m2]), separate)
