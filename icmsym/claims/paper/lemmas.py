"""The paper's lemmas on q and g: for every k in the note, and written out for small k."""

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.language.typeset import Prose

from . import written_out
from .note import Misprint, proved
from .second_opinion import in_coq_too
from .symbols import EXAMPLES


@claim(
    "lemma-1", "A closed form for floating one player through an order", PAPER, "Lemma 1",
    wrong_base={"misprint": Misprint("lemma-1", "- p(y", "+ p(y")},
    wrong_step={"misprint": Misprint("lemma-1", "- p(y", "+ sum(z...) - p(y")},
)  # fmt: skip
def lemma_1(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lemma, factor = proved("lemma-1", misprint), proved("common-factor", misprint)
    return Argument(
        "proved",
        f"every k{in_coq_too('lemma-1', scope)}; also expanded for k <= {scope.max_k}",
        statement=[lemma],
        proof=[
            *lemma.proof(),
            Prose("The step takes a factor out of equation (1), which is {}.", factor.link()),
            factor,
            *factor.proof(),
        ],
        unprinted=[t for k in range(scope.max_k + 1) for t in written_out.lemma_1(k)],
        examples=EXAMPLES,
    )


@claim(
    "lemma-2", "Products keep positivity, growth and convexity", PAPER, "Lemma 2",
    weak_growth={"misprint": Misprint("lemma-2", "diff(h, w) > 0", "diff(h, w) >= 0")},
)  # fmt: skip
def lemma_2(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lemma = proved("lemma-2", misprint)
    return Argument("proved", "any two smooth functions", statement=[lemma], proof=lemma.proof())


@claim(
    "g-convex", "g and its first two derivatives are positive inside the wager range",
    PAPER, "proof of Theorem 1", reversed={"misprint": Misprint("g-convex", "2) > 0", "2) < 0")},
)  # fmt: skip
def g_convex(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lemma = proved("g-convex", misprint)
    return Argument(
        "proved",
        f"every k; also computed for k <= {scope.max_k}",
        statement=[lemma],
        proof=[
            Prose("Each further player multiplies g by a factor of the kind in Lemma 2."),
            *lemma.proof(),
        ],
        unprinted=[t for k in range(scope.max_k + 1) for t in written_out.signs_of_g(k)],
        examples=EXAMPLES,
    )


@claim(
    "q-concave", "q is strictly concave in the wager", PAPER, "proof of Theorem 1",
    reversed={"misprint": Misprint("q-concave", "2) < 0", "2) > 0")},
    nobody_else={"misprint": Misprint("q-concave", "sum(z...) < 1", "sum(z...) <= 1")},
)  # fmt: skip
def q_concave(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lemma, term, split = (proved(id, misprint) for id in ("q-concave", "last-term", "q-splits"))
    return Argument(
        "proved",
        f"every k; also computed for k <= {scope.max_k}",
        statement=[lemma],
        proof=[
            Prose("First an identity, {}.", term.link()),
            term,
            *term.proof(),
            Prose("With Lemma 1 it gives {}.", split.link()),
            split,
            Prose("Indeed,"),
            *split.proof(),
            Prose("The first term is linear in the wager, so"),
            *lemma.proof(),
        ],
        unprinted=[written_out.curvature_of_q(k) for k in range(scope.max_k + 1)],
        examples=EXAMPLES,
    )
