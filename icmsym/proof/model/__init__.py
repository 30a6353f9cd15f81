"""The Independent Chip Model and fair bets, from proofs/icm.md and proofs/jensen.md."""

from . import bets, declarations, tables  # noqa: F401  They declare symbols, and register rules.
