"""The Independent Chip Model, for lists of stacks and prizes. The first stack is the player's.

`payout` takes any stacks that are not negative. `icm` is the same where somebody has chips, and
`equity` where everybody has.
"""

from .definitions import TABLES, add_up, conditions, of_items
from .terms import LISTS, Term, items, relate
from .theorem import Inference, require, rule

WINNER, LOSERS = Term("member", name="y"), Term("others", name="r")


@rule
def as_payout(table: Term) -> Inference:
    require(table.op in TABLES, "that is no table")
    return Inference(relate(table, "=", Term("payout", table.args)), hypotheses=conditions(table))


@rule
def first_prize(table: Term) -> Inference:
    """The best prize goes by chips, and the others play on for the rest."""
    own, opponents, prize, later = _parts(table)
    total = add_up([own, *opponents.args])
    value = (own * prize + Term("each", (WINNER * later, WINNER, LOSERS, opponents))) / total
    return Inference(relate(table, "=", value), hypotheses=[*conditions(table), total > 0])


@rule
def shared_prize(table: Term) -> Inference:
    """If nobody has chips, everybody is as likely to take the best prize."""
    own, opponents, prize, later = _parts(table)
    players = of_items("len", own, opponents)
    value = (prize + Term("each", (later, WINNER, LOSERS, opponents))) / players
    nothing = relate(add_up([own, *opponents.args]), "=", 0)
    return Inference(relate(table, "=", value), hypotheses=[*conditions(table), nothing])


def _parts(table: Term) -> tuple[Term, Term, Term, Term]:
    """The player's stack, the others', the best prize, and the payout once another has won it."""
    require(table.op == "payout", "that is no payout")
    (own, *opponents), prizes = table.args[0].args, table.args[1].args
    require(bool(prizes) and prizes[0].op not in LISTS, "the best prize must be written out")
    later = Term("payout", (items([own, LOSERS]), items(prizes[1:])))
    return own, items(opponents), prizes[0], later


@rule
def reorder(table: Term, *order: int) -> Inference:
    """The rules above treat all opponents alike, so their seats do not matter."""
    require(table.op in TABLES, "only a table has opponents")
    stacks = table.args[0].args
    require(sorted(order) == list(range(1, len(stacks))), "each opponent needs exactly one seat")
    reordered = table.with_args([items([stacks[0], *(stacks[i] for i in order)]), table.args[1]])
    return Inference(relate(table, "=", reordered), hypotheses=conditions(table))
