"""The paper's counterexample with three bettors, in exact rationals."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.base.exact import decimal_text
from icmsym.claims.argument import Argument, Computed, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.poker.tournament.equity import equity
from icmsym.proof.kernel.terms import relate
from icmsym.proof.language.typeset import Prose
from icmsym.render.blocks import Inline, Table

STACKS, BET, PRIZES = (140, 10, 10, 50), (16, -8, -8, 0), (1, 1, 1)
PRINTED = {
    "A": ("0.9952", "0.9914"),
    "B": ("0.5256", "0.5316"),
    "C": ("0.5256", "0.5316"),
    "D": ("0.9536", "0.9455"),
}


def coin_flip(
    stacks: Sequence[int | Fraction], bet: Sequence[int], prizes: Sequence[int]
) -> list[tuple[Fraction, Fraction]]:
    """Each player's equity before and after a bet that is won or lost with equal chances."""
    confirm(sum(bet) == 0 and any(bet), "the bet moves chips between the players")
    won, lost = (
        equity([stack + side * amount for stack, amount in zip(stacks, bet, strict=True)], prizes)
        for side in (1, -1)
    )
    return [(e, (a + b) / 2) for e, a, b in zip(equity(stacks, prizes), won, lost, strict=True)]


def _setting(bet: Sequence[int]) -> Prose:
    return Prose(
        "A, B, C and D hold {} chips, and the prizes are {}. A coin decides whether the stacks "
        "change by {} or by the opposite.",
        [*STACKS], [*PRIZES], [*bet],
    )  # fmt: skip


@claim(
    "table", "The printed table is the exact one, rounded", PAPER, "the table after Theorem 2",
    last_digit={"printed": PRINTED | {"D": ("0.9536", "0.9456")}},
)  # fmt: skip
def table(scope: Scope, printed: dict[str, tuple[str, str]] = PRINTED) -> Argument:
    values = dict(zip(printed, coin_flip(STACKS, BET, PRIZES), strict=True))
    rows: list[list[Inline]] = []
    for stack, (name, (before, after)) in zip(STACKS, values.items(), strict=True):
        rounded = decimal_text(before, 4), decimal_text(after, 4)
        confirm(rounded == printed[name], f"{name}'s equities round to {printed[name]}")
        rows.append([name, stack, before, rounded[0], after, rounded[1]])
    gains = [relate(values[name][1], op, values[name][0]) for name, op in ("B>", "C>", "D<")]
    return Argument(
        "reproduced",
        "all 8 entries; B and C gain, the bystander D loses",
        statement=[
            _setting(BET),
            Table(["Player", "Chips", "Before", "Rounded", "After", "Rounded"], rows),
            Computed("B gains, {}; C gains, {}; and D, who did not bet, loses: {}.", *gains),
            Prose("So Theorem 2 fails for three bettors."),
        ],
    )


@claim(
    "three-way", "Theorem 1 fails for three bettors", PAPER, "the remark after Theorem 1",
    two_bettors={"bet": (8, -8, 0, 0)},
)  # fmt: skip
def three_way(scope: Scope, bet: Sequence[int] = BET) -> Argument:
    before, after = coin_flip(STACKS, bet, PRIZES)[1]
    few_stacks, few_bet = (1, 1, 2), (1, 1, -2)
    small = coin_flip(few_stacks, few_bet, (1, 1))[0]
    return Argument(
        "reproduced",
        "a bettor gains from a fair three-way bet",
        statement=[
            _setting(bet),
            Computed("The bet is fair, and yet B gains by it: {}.", relate(after, ">", before)),
            Computed(
                "The construction with three players and two equal prizes works too: with stacks "
                "{} that change by {} or the opposite, and a prize shared by two who bust "
                "together, the first player gains, {}.",
                [*few_stacks],
                [*few_bet],
                relate(small[1], ">", small[0]),
            ),
        ],
    )
