"""The paper's letters, and rational points at which its hypotheses hold."""

from fractions import Fraction

from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import Relation, Term, relate, variable


def numbered(letter: str, count: int) -> list[Term]:
    return [variable(f"{letter}{i}") for i in range(1, count + 1)]


x, y, w, u = map(variable, "xywu")


def positive(*shares: Term) -> list[Relation]:
    return [share > 0 for share in shares]


def simplex(*shares: Term) -> list[Relation]:
    """These players have chips, and so has someone else."""
    return [*positive(*shares), add_up(shares) < 1]


def at_most_all(*shares: Term) -> list[Relation]:
    return [*positive(*shares), add_up(shares) <= 1]


def whole_table(*shares: Term) -> list[Relation]:
    return [*positive(*shares), relate(add_up(shares), "=", 1)]


# The wager w is what A, who holds x, loses to B, who holds y.
INSIDE: list[Relation] = [-y < w, w < x]

_SMALL = Fraction(1, 100)
EXAMPLE: Point = {
    **{share: _SMALL for letter in "xyzu" for share in (variable(letter), *numbered(letter, 11))},
    **dict.fromkeys([w, *numbered("w", 7)], _SMALL / 2),
    **{prize: Fraction(1, place) for place, prize in enumerate(numbered("m", 7), 1)},
}
# Where the shares add up to 1, u holds whatever the others leave.
EXAMPLES = [EXAMPLE, *({**EXAMPLE, u: 1 - others * _SMALL} for others in range(1, 14))]
