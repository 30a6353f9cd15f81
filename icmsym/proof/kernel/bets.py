"""Fair bets: from those with two outcomes to all, and from all to one that is written out."""

from collections.abc import Mapping

from .definitions import add_up, conditions
from .logic import instances
from .sums import mean
from .terms import BETS, LISTS, ONE, ZERO, Relation, Term, fold, relate, substitute
from .theorem import Inference, Theorem, require, require_new, rule, sides, suppositions_of


def fair(bet: Term, low: Term, high: Term) -> list[Relation]:
    """The bet stays in its range, has mean 0, and is not always 0."""
    return [bet >= low, bet <= high, relate(mean(bet), "=", 0), mean(bet**2) > 0]


def two_outcomes(value: Term, op: str, bet: Term, down: Term, up: Term) -> Relation:
    """The mean over the fair bet with these two outcomes, against the value of no bet."""
    below, above, level = (substitute(value, {bet: amount}) for amount in (down, up, ZERO))
    return relate((up * below - down * above) / (up - down), op, level)


@rule
def jensen(
    theorem: Theorem, value: Term, bet: Term, low: Term, high: Term, down: Term, up: Term
) -> Inference:
    """Every fair bet is a mixture of fair bets with two outcomes, and perhaps of no bet."""
    op = theorem.conclusion.op
    require(bet.op == "bet" and down.op == up.op == "variable" and down is not up, "that is no bet")
    wanted = two_outcomes(value, op, bet, down, up)
    require(theorem.conclusion == wanted and op != "!=", "the theorem is about another mean")
    is_plain = "E" not in value.operations and not (wanted.left + low + high).is_random
    require(is_plain, "something else depends on the outcome")
    hypotheses = theorem.hypotheses - {down >= low, down < 0, up > 0, up <= high}
    require_new([down, up], [value, low, high, *sides(hypotheses)])
    conclusion = relate(mean(value), op, wanted.right)
    return Inference(conclusion, [], [*hypotheses, *fair(bet, low, high)], suppositions_of(theorem))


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
