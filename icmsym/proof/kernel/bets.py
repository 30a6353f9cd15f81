"""From a theorem about any outcomes to those that are written out."""

from collections.abc import Mapping

from .definitions import add_up, conditions
from .logic import instances
from .terms import BETS, LISTS, ONE, Term, fold, relate, substitute
from .theorem import Inference, Theorem, require, rule, suppositions_of


@rule
def one_bet(theorem: Theorem, chances: Term, amounts: Mapping[Term, Term]) -> Inference:
    """The case in which the outcomes have these chances, and each bet has these amounts."""
    rows = [chances, *amounts.values()]
    is_table = all(row.op == "items" and len(row.args) == len(chances.args) for row in rows)
    require(is_table and all(bet.op == "bet" for bet in amounts), "each bet needs each outcome")
    cells = [cell for row in rows for cell in row.args]
    # Not even a mean of a bet, or a member of a sum: writing out would capture them.
    is_fixed = (c.op not in LISTS and c.is_closed and c.operations.isdisjoint(BETS) for c in cells)
    require(all(is_fixed), "the outcomes must be fixed")
    outcomes = [
        {bet: row.args[i] for bet, row in amounts.items()} for i in range(len(chances.args))
    ]

    def write_out(node: Term, args: list[Term]) -> Term:
        is_hidden = node.op == "call" and "E" in node.args[0].operations
        require(not is_hidden and node.op != "diff", "a mean or a derivative is in the way")
        require(node.op not in BETS or node in amounts, f"{node} has no amounts")
        if node.op != "E":
            return node.with_args(args)
        pairs = zip(chances.args, outcomes, strict=True)
        return add_up(chance * substitute(args[0], outcome) for chance, outcome in pairs)

    conclusion, *written = (
        relate(fold(left, write_out), op, fold(right, write_out))
        for left, op, right in (theorem.conclusion, *theorem.hypotheses)
    )
    require(not (conclusion.left - conclusion.right).is_random, "a bet is outside every mean")
    hypotheses = [relate(add_up(chances.args), "=", ONE), *(c > 0 for c in chances.args)]
    hypotheses += [h for outcome in outcomes for h in instances(written, outcome)]
    return Inference(conclusion, [], [*hypotheses, *conditions(*cells)], suppositions_of(theorem))
