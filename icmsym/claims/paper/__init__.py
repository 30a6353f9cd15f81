"""The claims of "The Independent Chip Model and Risk Aversion"."""

from . import (
    caveats,
    corollary,
    errata,
    g_convex,
    lemma_1,
    lemma_2,
    model,
    q_concave,
    ruin_scale,
    table,
    theorem_1,
    theorem_2,
    two_places,
)

CLAIMS = (
    model.first_place,
    model.p_distribution,
    lemma_1.lemma_1,
    lemma_2.lemma_2,
    g_convex.g_convex,
    q_concave.q_concave,
    theorem_1.theorem_1,
    theorem_2.theorem_2,
    two_places.two_places,
    corollary.corollary_1,
    table.table,
    table.three_way,
    errata.wager_range,
    errata.theorem_2_index,
    caveats.abstract_always,
    errata.g_endpoint,
    caveats.tiny_stack,
    caveats.corollary_reduction,
    ruin_scale.ruin_scale,
)
