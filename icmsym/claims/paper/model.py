"""What the paper says of the model itself: the chance of first place, and the formula for p."""

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.terms import variable
from icmsym.proof.language.typeset import Prose

from . import written_out
from .note import Misprint, proved
from .symbols import EXAMPLES, x


@claim(
    "first-place", "Fair hands make the chance of winning equal to the chip share",
    PAPER, "Section 2", squared={"misprint": Misprint("first-place", "f = x", "f = x^2")},
)  # fmt: skip
def first_place(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lemma = proved("first-place", misprint)
    return Argument(
        "proved",
        "if play ends and the mean gain is zero",
        statement=[
            Prose(
                "A player with the share {} wins with chance {}. Since play ends, they gain {} or "
                "lose {}. That fair hands make the mean of this zero is the hypothesis.",
                x, variable("f"), 1 - x, x,
            ),
            lemma,
        ],
        proof=lemma.proof(),
    )  # fmt: skip


@claim(
    "p-distribution", "The formula for p follows from the model, and all orders sum to 1",
    PAPER, "Section 3",
    wrong_index={"misprint": Misprint("p-formula", "/divisor(z...)", "/divisor(z..., 0)")},
    wrong_total={"misprint": Misprint("p-distribution", "[z...]) = 1", "[z...]) = 2")},
)  # fmt: skip
def p_distribution(scope: Scope, misprint: Misprint | None = None) -> Argument:
    formula, total = (proved(id, misprint) for id in ("p-formula", "p-distribution"))
    return Argument(
        "proved",
        f"every k and N; also expanded for k <= {scope.max_k}, N <= {scope.max_players}",
        statement=[
            Prose("The function divisor multiplies the shares that are still in play as each place "
                  "is drawn."),
            formula,
            Prose("The function finishes adds up p over all orders in which the players of its "
                  "second list can follow those of its first."),
            total,
        ],
        proof=[*formula.proof(), Prose("Now the sum over all orders."), *total.proof()],
        unprinted=[
            *(written_out.p_as_printed(k) for k in range(1, scope.max_k + 1)),
            *(written_out.total_chance(n) for n in range(2, scope.max_players + 1)),
        ],
        examples=EXAMPLES,
    )  # fmt: skip
