"""With two places paid, a bystander gains from a fair bet among any number of players."""

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.curvature import jensen
from icmsym.proof.kernel.definitions import add_up, diff, equity, g, rest
from icmsym.proof.kernel.terms import Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import calc
from icmsym.proof.prover.given import Given

from .any_number import by_expansion, reach
from .symbols import EXAMPLES, numbered, simplex, u, w, y

m1, m2, m3 = numbered("m", 3)


def _one_term_each(players: int, prizes: tuple[Term, ...]) -> Theorem:
    opponents = list(zip(numbered("w", players - 1), numbered("y", players - 1), strict=True))
    stacks = [before + gain for gain, before in opponents]
    hero = rest(*stacks)
    separate = hero * (m1 + m2 * add_up(g(gain, before) for gain, before in opponents))
    return Given(*simplex(*stacks)).equal(equity([hero, *stacks], prizes), separate)


@claim(
    "two-places", "With two places paid, Theorem 2 holds for any number of bettors",
    PAPER, "proof of Theorem 2", three_places={"prizes": (m1, m2, m3)},
)  # fmt: skip
def two_places(scope: Scope, prizes: tuple[Term, ...] = (m1, m2)) -> Argument:
    formulas = [_one_term_each(players, prizes) for players in range(2, scope.max_players + 1)]
    term, low, high = u * m2 * g(w, y), -y, rest(u, y)
    given = Given(u > 0, m2 > 0)
    curvature = (
        calc(diff(term, w, 2), given.also(low < w, w < high))
        .equals(2 * u * m2 / rest(y, w) ** 3, by="equation (2)")
        .compares(">", 0, by="the bystander has chips")
    )
    defined = given.also(low <= w, w <= high).show(relate(term, "=", term))
    every = reach(scope, "two-places")
    return Argument(
        "proved",
        every.scope,
        statement=[
            Prose(
                "With two places paid and {}, any bet that is fair to each of the bettors raises "
                "the equity of a player who stays out of it.",
                m2 > 0,
            )
        ],
        proof=[
            *every.blocks,
            by_expansion(scope),
            Prose("The bystander's equity has one term for each opponent. With three players:"),
            formulas[1],
            Prose("An opponent who busts drops out of the table, and their term drops out too:"),
            calc(g(-y, y), Given()).equals(0, by="equation (2)"),
            Prose("The bystander's own share {} stays as it is, and each term is convex:", u),
            curvature,
            jensen(curvature.theorem, defined, w, low, high),
            Prose("The means are added up in the result for every size, above."),
        ],
        unprinted=formulas,
        examples=EXAMPLES,
        noted=every.noted,
    )
