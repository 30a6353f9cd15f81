"""Sums and products over a range, as the search asks about them."""

from collections.abc import Iterator

from icmsym.proof.kernel.terms import Term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.theory import Theory

from . import totals


class Totals(Theory):
    symbols = frozenset(["summation", "multiplication"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        return totals.simpler(context, atom)

    def facts_about(self, context: Context, atom: Term) -> Iterator[Theorem]:
        return totals.facts_about(context, atom)
