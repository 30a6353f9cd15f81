"""The paper's letters, and one rational point at which all of its hypotheses hold."""

from fractions import Fraction

from ...kernel.definitions import add_up
from ...kernel.evaluation import Point
from ...kernel.terms import AllPositive, Hypothesis, Term, items, substitute


def variable(name: str) -> Term:
    return Term("variable", name=name)


def numbered(letter: str, count: int) -> list[Term]:
    return [variable(f"{letter}{i}") for i in range(1, count + 1)]


x, y, w, u, v = map(variable, "xywuv")
# z_1, ..., z_k for any k, and the member that an induction step adds.
Z, z = Term("list", name="z:k"), variable("z_(k+1)")
S = Term("list", name="s:l")


def at_length(term: Term, *members: Term) -> Term:
    """A term about z_1, ..., z_k, for these members instead."""
    return substitute(term, {Z: items(members)})


def positive(*shares: Term) -> list[Hypothesis]:
    return [AllPositive(share) if share.op == "list" else share > 0 for share in shares]


def simplex(*shares: Term) -> list[Hypothesis]:
    """These players have chips, and so has someone else."""
    return [*positive(*shares), add_up(shares) < 1]


_SMALL = Fraction(1, 100)
EXAMPLE: Point = {
    **dict.fromkeys([x, y, u, v, z, *numbered("z", 11), *numbered("x", 11)], _SMALL),
    **dict.fromkeys([Z, S], (_SMALL, _SMALL)),
    **{prize: Fraction(1, place) for place, prize in enumerate(numbered("m", 7), 1)},
    w: _SMALL / 2,
}
