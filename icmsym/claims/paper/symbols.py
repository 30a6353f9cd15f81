"""The paper's letters, and rational points at which its hypotheses hold."""

from fractions import Fraction
from itertools import pairwise

from icmsym.proof.kernel.definitions import add_up, of_items
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import (
    Relation,
    Term,
    items,
    relate,
    substitute,
    variable,
)


def numbered(letter: str, count: int) -> list[Term]:
    return [variable(f"{letter}{i}") for i in range(1, count + 1)]


x, y, w, u, v = map(variable, "xywuv")
# z_1, ..., z_k for any k, and the member that an induction step adds.
Z, z = Term("list", name="z"), variable("z_(k+1)")
S, U = Term("list", name="s"), Term("list", name="u")


def at_length(term: Term, *members: Term) -> Term:
    """A term about z_1, ..., z_k, for these members instead."""
    return substitute(term, {Z: items(members)})


def positive(*shares: Term) -> list[Relation]:
    return [of_items("least", share) > 0 if share.op == "list" else share > 0 for share in shares]


def simplex(*shares: Term) -> list[Relation]:
    """These players have chips, and so has someone else."""
    return [*positive(*shares), add_up(shares) < 1]


def at_most_all(*shares: Term) -> list[Relation]:
    return [*positive(*shares), add_up(shares) <= 1]


def whole_table(*shares: Term) -> list[Relation]:
    return [*positive(*shares), relate(add_up(shares), "=", 1)]


def falling(players: int) -> list[Relation]:
    """From second prize on: nothing is needed of the first."""
    return [high >= low for high, low in pairwise(numbered("m", players)[1:])]


def second_beats_last(players: int) -> list[Relation]:
    prizes = numbered("m", players)
    return [*(falling(players) if players > 3 else []), prizes[1] > prizes[-1]]


# The wager w is what A, who holds x, loses to B, who holds y.
INSIDE: list[Relation] = [-y < w, w < x]
UP_TO_ALL_IN: list[Relation] = [-y <= w, w <= x]

_SMALL = Fraction(1, 100)
EXAMPLE: Point = {
    **{share: _SMALL for letter in "xyzubr" for share in (variable(letter), *numbered(letter, 11))},
    **dict.fromkeys([v, z], _SMALL),
    **dict.fromkeys([w, variable("a"), variable("b"), *numbered("w", 7)], _SMALL / 2),
    **dict.fromkeys([Z, S, U], (_SMALL, _SMALL)),
    **{prize: Fraction(1, place) for place, prize in enumerate(numbered("m", 7), 1)},
}
# Where the shares add up to 1, u holds whatever the others leave.
EXAMPLES = [EXAMPLE, *({**EXAMPLE, u: 1 - others * _SMALL} for others in range(2, 14))]
