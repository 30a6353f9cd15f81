"""Which of the checks at fixed sizes go with which claim."""

from collections.abc import Iterable

from icmsym.claims.claim import Scope, confirm
from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.theorem import Theorem

from . import written_out
from .symbols import EXAMPLES


def p_distribution(scope: Scope) -> None:
    _have_examples(map(written_out.p_as_printed, range(1, scope.max_k + 1)))
    _have_examples(map(written_out.total_chance, range(2, scope.max_players + 1)))


def lemma_1(scope: Scope) -> None:
    _have_examples(t for k in range(scope.max_k + 1) for t in written_out.lemma_1(k))


def g_convex(scope: Scope) -> None:
    _have_examples(t for k in range(scope.max_k + 1) for t in written_out.signs_of_g(k))


def q_concave(scope: Scope) -> None:
    _have_examples(map(written_out.curvature_of_q, range(scope.max_k + 1)))


def two_places(scope: Scope) -> None:
    _have_examples(map(written_out.one_term_each, range(2, scope.max_players + 1)))


def _have_examples(theorems: Iterable[Theorem]) -> None:
    for hypotheses in {theorem.hypotheses for theorem in theorems}:
        is_met = any(all(holds(h, point) for h in hypotheses) for point in EXAMPLES)
        confirm(is_met, "an example satisfies the hypotheses")
