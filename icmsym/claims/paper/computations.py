"""The paper's examples with three bettors, and its random walk, in exact rationals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from icmsym.base.exact import decimal_text
from icmsym.claims.claim import Computation, confirm
from icmsym.poker.models.registry import resolve_model
from icmsym.poker.tournament.equity import equity
from icmsym.render.blocks import Block, Inline, Paragraph, Table

STACKS, BET, PRIZES = (140, 10, 10, 50), (16, -8, -8, 0), (1, 1, 1)
PRINTED = {
    "A": ("0.9952", "0.9914"),
    "B": ("0.5256", "0.5316"),
    "C": ("0.5256", "0.5316"),
    "D": ("0.9536", "0.9455"),
}
ALL_IN, ALL_IN_BET, TWO_PRIZES = (1, 1, 2), (1, 1, -2), (1, 1)
TINY = Fraction(1, 1000)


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


def table(printed: Mapping[str, tuple[str, str]] = PRINTED) -> Computation:
    values = coin_flip(STACKS, BET, PRIZES)
    rows: list[list[Inline]] = []
    for name, stack, (before, after) in zip(printed, STACKS, values, strict=True):
        rounded = decimal_text(before, 4), decimal_text(after, 4)
        confirm(rounded == printed[name], f"{name}'s equities round to {printed[name]}")
        rows.append([name, stack, before, rounded[0], after, rounded[1]])
    gains = [after > before for before, after in values]
    confirm(gains == [False, True, True, False], "just B and C gain")
    return Computation([
        Paragraph(
            "Four players hold the chips below, and the prizes are {}. A coin decides whether the "
            "stacks change by {} or by the opposite. The mean equities round to the printed ones.",
            [*PRIZES], [*BET],
        ),
        Table(["Player", "Chips", "Before", "Rounded", "After", "Rounded"], rows),
        Paragraph("The bettors B and C gain, and D, who did not bet, loses. So both theorems fail "
                  "for three bettors."),
    ])  # fmt: skip


def three_way(bet: Sequence[int] = BET) -> Computation:
    large, small = coin_flip(STACKS, bet, PRIZES)[1], coin_flip(ALL_IN, ALL_IN_BET, TWO_PRIZES)[0]
    confirm(large[1] > large[0] and small[1] > small[0], "a bettor gains")
    return Computation([
        Paragraph(
            "Let A, B and C hold {}, with the prizes {}, and let a coin decide whether their "
            "stacks change by {} or by the opposite. Players who bust together share their prizes. "
            "The bet is fair, and yet the equity of A rises from {} to {}. In the paper's table "
            "that of B rises from {} to {}.",
            [*ALL_IN], [*TWO_PRIZES], [*ALL_IN_BET], *small, *(decimal_text(e, 4) for e in large),
        )
    ])  # fmt: skip


def tiny_stack(stacks: Sequence[int] = ALL_IN) -> Computation:
    alone = coin_flip(stacks, ALL_IN_BET, TWO_PRIZES)
    watched = coin_flip([*stacks, TINY], [*ALL_IN_BET, 0], TWO_PRIZES)[:3]
    confirm(alone[0][1] > alone[0][0], "A gains without the tiny stack")
    confirm(all(after < before for before, after in watched), "all three bettors lose")
    uneven, all_in = (1, 2, 3), (1, 2, -3)
    before, after = coin_flip([*uneven, TINY], [*all_in, 0], TWO_PRIZES)[0]
    confirm(after > before, "A may gain though two bettors bust")
    rows: list[list[Inline]] = [
        [name, *(decimal_text(value, 4) for value in (*without, *beside))]
        for name, without, beside in zip("ABC", alone, watched, strict=True)
    ]
    blocks: list[Block] = [
        Paragraph(
            "By the paper, a player with very few chips can be added to a counterexample with "
            "three bettors. Let a coin change the stacks {} by {} or by the opposite, with the "
            "prizes {}. Then A gains. But beside D, who holds {}, all three lose.",
            [*stacks], [*ALL_IN_BET], [*TWO_PRIZES], TINY,
        ),
        Table(["Player", "Before", "After", "Before, with D", "After, with D"], rows),
        Paragraph(
            "Two bettors may bust at once and still leave the gain: with the stacks {} and the "
            "changes {}, the equity of A beside D rises from {} to {}.",
            [*uneven], [*all_in], decimal_text(before, 4), decimal_text(after, 4),
        ),
    ]  # fmt: skip
    witness = dict(zip(("before", "after"), map(str, watched[0]), strict=True))
    return Computation(blocks, {}, {"stacks": ", ".join(map(str, [*stacks, TINY])), **witness})


def ruin_scale(place: int = 2, model: str = "ruin") -> Computation:
    rows: list[list[Inline]] = []
    leader = []
    for stacks in ((1, 1, 2), (2, 2, 4)):
        places = resolve_model(model).places(tuple(map(Fraction, stacks)))
        confirm(places.exact, "the chances are exact")
        leader.append(places.rows[-1])
        rows.append([[*stacks], *places.rows[-1]])
    few, many = leader
    confirm(few[0] == many[0] and few[place - 1] < many[place - 1], "the chips matter")
    lead = Paragraph(
        "Again and again, two of the players who have chips are chosen at random, and a fair coin "
        "moves one chip between them. The walk's equations give the leader the chances below. The "
        "shares of the chips are the same in both rows, and so is the chance of winning, but that "
        "of second place is not."
    )
    chances = Table(["Stacks", "First", "Second", "Third"], rows)
    return Computation([lead, chances], {"few": few[1], "many": many[1]})
