"""The claims of "The Independent Chip Model and Risk Aversion"."""

from icmsym.claims.claim import PAPER, Claim

from . import computations, cross_checks

_THEOREM_1, _THEOREM_2 = "proof of Theorem 1", "proof of Theorem 2"
_REMARK, _MODELS = "the remark after Theorem 1", "models.md"

CLAIMS = (
    Claim(
        "first-place", "Fair hands make the chance of winning equal to the chip share",
        PAPER, "Section 2", "proved", "if play ends and the mean gain is zero", "first-place",
    ),
    Claim(
        "p-distribution", "The formula for p follows from the model, and all orders sum to 1",
        PAPER, "Section 3", "proved", "every k and N; also expanded for k <= {k}, N <= {n}",
        "p-formula p-distribution", cross_check=cross_checks.p_distribution,
    ),
    Claim(
        "lemma-1", "A closed form for floating one player through an order",
        PAPER, "Lemma 1", "proved", "every k{coq}; also expanded for k <= {k}",
        "common-factor lemma-1", cross_check=cross_checks.lemma_1,
    ),
    Claim(
        "lemma-2", "Products keep positivity, growth and convexity",
        PAPER, "Lemma 2", "proved", "any two smooth functions", "lemma-2",
    ),
    Claim(
        "g-convex", "g and its first two derivatives are positive inside the wager range",
        PAPER, _THEOREM_1, "proved", "every k; also computed for k <= {k}",
        "g-convex", cross_check=cross_checks.g_convex,
    ),
    Claim(
        "q-concave", "q is strictly concave in the wager",
        PAPER, _THEOREM_1, "proved", "every k; also computed for k <= {k}",
        "last-term q-splits q-concave", cross_check=cross_checks.q_concave,
    ),
    Claim(
        "theorem-1", "A fair bet with one opponent lowers a bettor's equity",
        PAPER, "Theorem 1", "proved", "every N{coq}", "theorem-1",
    ),
    Claim(
        "theorem-2", "A fair bet between two players raises each bystander's equity",
        PAPER, "Theorem 2", "proved", "every N{coq}", "theorem-2",
    ),
    Claim(
        "two-places", "With two places paid, Theorem 2 holds for any number of bettors",
        PAPER, _THEOREM_2, "proved", "every N; the equity also expanded for N <= {n}",
        "two-places", cross_check=cross_checks.two_places,
    ),
    Claim(
        "corollary-1", "Pooled bets and merged stacks help every bystander",
        PAPER, "Corollary 1", "proved", "every N{coq}", "corollary-1 merging",
    ),
    Claim(
        "table", "The printed table is the exact one, rounded",
        PAPER, "the table after Theorem 2", "reproduced",
        "all 8 entries; B and C gain, the bystander D loses", computation=computations.table,
    ),
    Claim(
        "three-way", "Theorem 1 fails for three bettors",
        PAPER, _REMARK, "reproduced", "a bettor gains from a fair three-way bet",
        computation=computations.three_way,
    ),
    Claim(
        "wager-range", "The printed range of wagers is too wide",
        PAPER, _THEOREM_1, "erratum", "the range of wagers is -y <= w <= x",
        "wager-range right-range", rests_on="g-convex",
        correction="The range of wagers is too wide: nobody can lose more than they hold",
    ),
    Claim(
        "theorem-2-index", "The last term of Theorem 2's proof has the wrong index",
        PAPER, _THEOREM_2, "erratum", "g_k, not g_(k+1); the theorem stands",
        "theorem-2-index last-term",
        correction="An index in the last term is one too high; the theorem stands",
    ),
    Claim(
        "abstract-always", "The abstract's \"always\" needs the theorems' condition on the prizes",
        PAPER, "the abstract", "caveat",
        "for prizes that never rise, second prize must exceed the last",
        "abstract-always flat-prizes", rests_on="theorem-1 theorem-2",
        correction="A fair bet costs nothing if all places after the first pay alike",
    ),
    Claim(
        "g-endpoint", "g is positive only inside the range of wagers",
        PAPER, _THEOREM_1, "caveat", "g_k is 0 when B is all in and loses",
        "g-endpoint g-vanishes", rests_on="g-convex",
        correction="A function that is called positive is 0 at one end of the range",
    ),
    Claim(
        "tiny-stack", "A tiny bystander can spoil a three-way counterexample",
        PAPER, _REMARK, "caveat", "it can fail if two bettors bust at once",
        "tiny-loss tiny-stack", computation=computations.tiny_stack,
        correction="Adding a tiny stack can spoil a counterexample with three bettors",
    ),
    Claim(
        "corollary-reduction", "After a bust, the Corollary's later bets may gain nothing",
        PAPER, "proof of Corollary 1", "caveat",
        "a gap in the proof; the Corollary needs no added condition",
        "corollary-reduction three-all-ins", rests_on="corollary-1",
        correction="The later bets of a pool may gain nothing; the corollary stands",
    ),
    Claim(
        "ruin-scale", "In the random walk, second place depends on chip counts",
        PAPER, "Section 2", "reproduced", "second place: {few}, but {many} with chips doubled",
        other_note=_MODELS, computation=computations.ruin_scale,
    ),
    Claim(
        "gamblers-ruin", "The gambler's ruin, with a fair coin and with a biased one",
        PAPER, "Section 2", "proved", "every N", "fair-ruin biased-ruin", other_note=_MODELS,
    ),
    Claim(
        "small-pot", "The small-pot formula follows from its assumptions",
        PAPER, "Section 2", "proved", "every number of steps",
        "small-pot fair-small-pot", other_note=_MODELS,
    ),
    Claim(
        "big-pot", "The big-pot formula, at whole doublings",
        PAPER, "Section 2", "proved", "every whole number of doublings",
        "big-pot big-pot-everywhere", other_note=_MODELS,
    ),
)  # fmt: skip
