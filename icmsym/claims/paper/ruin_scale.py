"""In the one-chip random walk, second place depends on the chips and not only on their shares."""

from fractions import Fraction

from icmsym.claims.argument import Argument, Computed, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.poker.models.registry import resolve_model
from icmsym.proof.kernel.terms import relate
from icmsym.proof.language.typeset import Prose
from icmsym.render.blocks import Inline, Table

STACKS = (1, 1, 2)


@claim(
    "ruin-scale", "In the random walk, second place depends on chip counts", PAPER, "Section 2",
    first_place={"place": 1}, under_the_icm={"model": "icm"},
)  # fmt: skip
def ruin_scale(scope: Scope, place: int = 2, model: str = "ruin") -> Argument:
    rows: list[list[Inline]] = []
    leader = []
    for stacks in (STACKS, tuple(2 * stack for stack in STACKS)):
        places = resolve_model(model).places(tuple(map(Fraction, stacks)))
        confirm(places.exact, "the chances are exact")
        leader.append(places.rows[-1])
        rows.append([[*stacks], *places.rows[-1]])
    few, many = leader
    return Argument(
        "reproduced",
        f"second place: {few[1]}, but {many[1]} with chips doubled",
        statement=[
            Prose(
                "Again and again, two of the players who have chips are chosen at random, and a "
                "fair coin moves one chip between them. The walk's equations, solved exactly, "
                "give the leader these chances."
            ),
            Table(["Stacks", "First", "Second", "Third"], rows),
            Computed(
                "The shares of the chips are the same in both rows, and so is the chance of "
                "winning, {}. The chance of second place is not: {}.",
                relate(few[0], "=", many[0]),
                relate(few[place - 1], "<", many[place - 1]),
            ),
        ],
    )
