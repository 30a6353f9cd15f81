"""How a call is calculated: the stacks and the value after each ending, then the answers."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.poker.holdem.starting_hands import Chances
from icmsym.poker.models.interface import Situation
from icmsym.poker.tournament import place_by_place as by_hand
from icmsym.poker.tournament.outcomes import busted_prizes
from icmsym.render.arithmetic import Arithmetic, Notation, added, amount, letter, worked
from icmsym.render.blocks import Block, Heading, Inline, Paragraph, Step, Steps, Strong, Table
from icmsym.render.boxes import Box
from icmsym.render.number_text import amount_text, column_places, rounded

from .spot import ENDINGS, Spot

_LETTERS = "FWTL"
_NEEDED = Notation("(F - L)/(W - L)", Box(r"\frac{F - L}{W - L}", 3.5))
_GAIN = Notation("w W + t T + l L - F", Box(r"wW + tT + \ell L - F", 9))


def working(
    spot: Spot, values: Sequence[Fraction], held: Chances | None, needed: object, gain: object
) -> list[Block]:
    """`values` is empty if they are bounds. `needed` and `gain` are what the working must reach."""
    text = (
        "Let {} be the caller's values after folding, winning, tying and losing. If no pot is "
        "split, a call breaks even at a chance of winning of {}. A hand that wins, ties and loses "
        "with chances {} gains {} by calling. Those chances are counted over every deal."
    )
    chances = [letter("w"), letter("t"), letter(r"\ell")]
    blocks: list[Block] = [Heading(1, "The working"), _stacks(spot)]
    blocks += _equities(spot, values) if spot.setting.prizes is not None and values else []
    blocks.append(Paragraph(text, [*map(letter, _LETTERS)], _NEEDED, chances, _GAIN))
    if not values:
        return [*blocks, Paragraph("Both formulas are worked with intervals, in exact fractions.")]
    is_short = not by_hand.too_long(values, 7)
    fold, win, tie, lose = map(amount if is_short else _decimal, values)
    if isinstance(needed, Fraction):
        blocks.append(_reached(_NEEDED, needed, (fold - lose) / (win - lose), is_short))
    if held and isinstance(gain, Fraction):
        terms = (_decimal(p) * v for p, v in zip(held, (win, tie, lose), strict=True))
        blocks.append(_reached(_GAIN, gain, added(terms) - fold, is_short=False))
    return blocks


def _stacks(spot: Spot) -> Table:
    setting, after = spot.setting, spot.stacks_after().values()
    posted = [*setting.stakes.posted]
    posted[-1] += setting.stakes.dead
    rows: list[list[Inline]] = [
        [
            spot.label(seat),
            *map(amount_text, (setting.stacks[seat], chips * setting.unit)),
            *(amount_text(stacks[seat]) for stacks in after),
        ]
        for seat, chips in enumerate(posted)
    ]
    headers = ["Player", "Stack", "Posts", *map(str.capitalize, ENDINGS)]
    return Table(headers, rows, "The chips before the hand, and after each ending")


def _equities(spot: Spot, values: Sequence[Fraction]) -> list[Block]:
    """Place by place, with the caller as player A."""

    def caller_first(stacks: Sequence[Fraction]) -> tuple[Fraction, ...]:
        return stacks[spot.caller], *stacks[: spot.caller], *stacks[spot.caller + 1 :]

    prizes, before = spot.setting.prizes or (), caller_first(spot.setting.stacks)
    tables = [Situation(caller_first(stacks), prizes) for stacks in spot.stacks_after().values()]
    if reason := (
        by_hand.too_many_players(len(before))
        or by_hand.too_many_products(tables, 1)
        or by_hand.too_long(values)
    ):
        return [Paragraph(f"The ICM is not worked place by place, since {reason}.")]
    text = "The prizes are {}. The caller is A, and is listed first."
    blocks: list[Block] = [by_hand.THE_MODEL, Paragraph(text, by_hand.amounts(prizes))]
    for ending, table, value in zip(ENDINGS, tables, values, strict=True):
        title, out = Strong(f"{ending.capitalize()}."), busted_prizes(before, *table, "stack")
        blocks.append(Paragraph("{} The stacks are {}.", title, by_hand.amounts(table.stacks)))
        if table.stacks[0]:
            blocks += by_hand.place_by_place(table, [value], out, explained=False)
        else:
            blocks += [Paragraph("A is out:"), worked(by_hand.equity_of(0), value, amount(out[0]))]
    return blocks


def _decimal(value: Fraction) -> Arithmetic:
    """It prints rounded, and keeps its exact value."""
    text = rounded(value, column_places([value]))
    text = text.rstrip("0").rstrip(".") if "e" not in text else text
    return Arithmetic(text, Box(text, 0.5 * len(text)), value)


def _reached(name: Notation, result: Fraction, form: Arithmetic, is_short: bool) -> Steps:
    steps = worked(name, result, form)  # It checks the form, whether or not fractions are shown.
    if is_short:
        return steps
    return Steps(name, [Step("~=", form), Step("~=", _decimal(result))], run_on=True)
