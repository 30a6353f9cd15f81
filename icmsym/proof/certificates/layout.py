"""What the writer and the reader of certificates agree on. See docs/certificates.md."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.language.problem import Problem

FORMAT, VERSION = "icmsym-certificate", 3
MAX_BYTES = 50_000_000
MAX_ENTRIES = 1_000_000
# A step that stands for a result proved elsewhere. Only the cache of checked notes has them.
CITED = "cited"

# The kinds of each rule's arguments. A last kind that ends in "..." stands for any number.
SIGNATURES = {
    "assume": ("relation",),
    "discharge": ("step", "step..."),
    "side_conditions": ("step", "step"),
    "restate": ("step", "relation"),
    "chain": ("step", "step"),
    "rewrite": ("step", "step..."),
    "instantiate": ("step", "values"),
    "cases": ("term", "term", "step", "step", "step"),
    "absurd": ("step", "relation"),
    "by_definition": ("term",),
    "identity": ("term", "term"),
    "structure": ("term", "step..."),
    "coefficients": ("term", "relation..."),
    "differentiate": ("step", "term"),
    "suppose": ("statement", "term"),
    "induction": ("statement", "term", "step"),
    "list_cases": ("statement", "term", "term", "step", "step"),
    "linear": ("term...",),
    "termwise": ("step", "term", "term", "term", "term"),
    "on_average": ("step",),
    "jensen": ("step", "term", "term", "term", "term", "term", "term"),
    "one_bet": ("step", "term", "values"),
    "as_payout": ("term",),
    "first_prize": ("term",),
    "shared_prize": ("term",),
    "reorder": ("term", "integer..."),
    "tautology": ("relation", "step..."),
    "deduce": ("relation", "step"),
    "generalize": ("term", "step"),
    "specialize": ("step", "term"),
    "lazily": ("term",),
    "derivative": ("term", "step..."),
    "differentiable": ("term",),
    "compute": ("relation",),
    "in_symbols": ("step",),
    "axiom": ("name",),
    # Versions 1 and 2 had these as rules of the kernel.
    "root_sign": ("term",),
    "root_squared": ("term",),
    "branch": ("term", "integer"),
    "is_true": ("step",),
    "whether": ("relation", "step", "step"),
}


class Entry(NamedTuple):
    """One result. With a step it is proved, and without one the point refutes it.

    `argued` are the steps that prove what holds at the point, where evaluation cannot tell.
    """

    problem: Problem
    point: Point
    step: int | None
    id: str | None = None
    argued: Sequence[int] = ()
    is_misleading: bool = False


@lru_cache(maxsize=1 << 10)
def argument_kinds(rule: str, count: int) -> Sequence[str]:
    """There are `count` of them if the rule can take so many."""
    *fixed, last = SIGNATURES[rule]
    if last.endswith("..."):
        return fixed + [last.removesuffix("...")] * (count - len(fixed))
    return [*fixed, last]
