"""Jensen's inequality, the one fact of analysis that is trusted."""

from dataclasses import InitVar, dataclass

from .definitions import add_up, diff
from .terms import ONE, ZERO, Relation, Term, relate, substitute
from .theorem import KERNEL_ONLY, Inference, Theorem, require, rule, sides, suppositions_of


@dataclass(frozen=True, eq=False)
class FairBets:
    """The mean of `value` compares by `op` with its value at zero, for every fair bet.

    A fair bet gives `wager` finitely many values from `low` to `high`, ends included, which have
    mean zero and are not all zero.
    """

    hypotheses: frozenset[Relation]
    value: Term
    op: str
    wager: Term
    low: Term
    high: Term
    key: InitVar[object]

    def __post_init__(self, key: object) -> None:
        require(key is KERNEL_ONLY, "only Jensen's inequality speaks of all fair bets")


def jensen(curvature: Theorem, defined: Theorem, wager: Term, low: Term, high: Term) -> FairBets:
    """The curvature is needed inside the range only; being defined makes the ends continuous."""
    value = defined.conclusion.left
    second, op, zero = curvature.conclusion
    require(second is diff(value, wager, 2) and zero is ZERO, "that is not the value's curvature")
    require(op != "!=", "the curvature has no sign")
    require(not suppositions_of(curvature, defined), "an induction is unfinished")
    hypotheses = curvature.hypotheses - {low < wager, wager < high}
    hypotheses |= defined.hypotheses - {low <= wager, wager <= high}
    fixed = [low, high, *sides(hypotheses)]
    require(not any(t.varies_with(wager) for t in fixed), "a hypothesis restricts the wager")
    require(all(leaf.op != "function" for leaf in value.free), "the value must be written out")
    return FairBets(hypotheses, value, op, wager, low, high, KERNEL_ONLY)


@rule
def one_fair_bet(bets: FairBets, *outcomes: tuple[Term, Term]) -> Inference:
    """The case of one bet, given as pairs of a chance and an amount."""
    require(isinstance(bets, FairBets) and bool(outcomes), "a bet needs a theorem and outcomes")

    def value_at(amount: Term) -> Term:
        return substitute(bets.value, {bets.wager: amount})

    is_fair: list[Relation] = [
        relate(add_up(chance for chance, _ in outcomes), "=", ONE),
        relate(add_up(chance * amount for chance, amount in outcomes), "=", ZERO),
        relate(outcomes[0][1], "!=", ZERO),
    ]
    for chance, amount in outcomes:
        is_fair += [chance > 0, bets.low <= amount, amount <= bets.high]
    mean = add_up(chance * value_at(amount) for chance, amount in outcomes)
    return Inference(relate(mean, bets.op, value_at(ZERO)), [], [*bets.hypotheses, *is_fair])
