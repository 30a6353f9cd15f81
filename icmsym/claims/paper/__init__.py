"""The claims of "The Independent Chip Model and Risk Aversion"."""

from . import caveats, errata, lemmas, model, other_models, ruin_scale, table, theorems

CLAIMS = (
    model.first_place,
    model.p_distribution,
    lemmas.lemma_1,
    lemmas.lemma_2,
    lemmas.g_convex,
    lemmas.q_concave,
    theorems.theorem_1,
    theorems.theorem_2,
    theorems.two_places,
    theorems.corollary_1,
    table.table,
    table.three_way,
    errata.wager_range,
    errata.theorem_2_index,
    caveats.abstract_always,
    caveats.g_endpoint,
    caveats.tiny_stack,
    caveats.corollary_reduction,
    ruin_scale.ruin_scale,
    other_models.gamblers_ruin,
    other_models.small_pot,
    other_models.big_pot,
)
