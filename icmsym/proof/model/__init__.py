"""The Independent Chip Model and fair bets, from proofs/icm.md and proofs/jensen.md."""

from functools import partial
from importlib import import_module

from icmsym.proof.kernel.terms import ON_FIRST_USE
from icmsym.proof.language.poker import TABLES

from . import bets, tables  # noqa: F401  They register their rules.

# Reading the definitions would slow down every statement that has no use for them.
_declare = partial(import_module, f"{__name__}.declarations")
ON_FIRST_USE |= dict.fromkeys(["p", "q", "g", *TABLES], _declare)
