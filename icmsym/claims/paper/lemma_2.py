"""Lemma 2: a product of positive, growing, convex functions is one too."""

from functools import cache

from icmsym.claims.argument import Argument, Together
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import diff
from icmsym.proof.kernel.terms import Term, relate
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given

from .symbols import EXAMPLES, w

F, G = Term("function", name="f"), Term("function", name="g")


@cache
def product_signs(g_grows: str = ">") -> list[Calculation]:
    """That the product, its first and its second derivative are positive."""
    f, df, ddf = (diff(F, w, order) for order in range(3))
    g, dg, ddg = (diff(G, w, order) for order in range(3))
    given = Given(f > 0, df >= 0, ddf >= 0, g > 0, relate(dg, g_grows, 0), ddg > 0)
    return [
        calc(f * g, given).compares(">", 0, by="both are positive"),
        calc(diff(f * g, w), given)
        .equals(df * g + f * dg, by="product rule")
        .compares(">", 0, by="no term is negative, and the last is positive"),
        calc(diff(f * g, w, 2), given)
        .equals(ddf * g + 2 * df * dg + f * ddg, by="product rule, twice")
        .compares(">", 0, by="no term is negative, and the last is positive"),
    ]


@claim(
    "lemma-2", "Products keep positivity, growth and convexity", PAPER, "Lemma 2",
    weak_growth={"g_grows": ">="},
)  # fmt: skip
def lemma_2(scope: Scope, g_grows: str = ">") -> Argument:
    steps = product_signs(g_grows)
    return Argument(
        "proved",
        "any smooth f and g",
        statement=[Together(*(step.theorem for step in steps))],
        proof=steps,
        examples=EXAMPLES,
        example_functions={F: 1 + w, G: (1 + w) ** 2},
    )
