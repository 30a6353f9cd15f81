"""The claims of "The Independent Chip Model and Risk Aversion"."""

from . import lemma_1, table

CLAIMS = (lemma_1.lemma_1, table.table, table.three_way)
