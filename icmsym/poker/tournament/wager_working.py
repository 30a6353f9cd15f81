"""How a bet's effect is calculated: the equities in each outcome, then their means."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.poker.models.interface import Situation
from icmsym.render.arithmetic import added, exact, letter, worked
from icmsym.render.blocks import Block, Paragraph, Strong

from . import place_by_place as by_hand
from .outcomes import busted_prizes

MAX_OUTCOMES = 6


class ValuedTable(NamedTuple):
    chance: Fraction
    stacks: ExactAmounts
    equities: Sequence[Fraction]


class WagerWorking(NamedTuple):
    """`after` and `change` are the results, which the working must reach."""

    before: ValuedTable
    outcomes: Sequence[ValuedTable]
    after: Sequence[Fraction]
    change: Sequence[Fraction]
    prizes: ExactAmounts
    ties: str
    is_icm: bool

    def why_not_shown(self) -> str:
        tables = self.before, *self.outcomes
        if len(self.outcomes) > MAX_OUTCOMES:
            return f"there are more than {MAX_OUTCOMES} outcomes"
        return (
            by_hand.too_many_players(len(self.after))
            or by_hand.too_long(
                [
                    value
                    for table in tables
                    for value in (table.chance, *table.stacks, *table.equities)
                ]
            )
            or by_hand.too_long([*self.after, *self.change], 2 * by_hand.MAX_DIGITS)
        )

    def blocks(self) -> list[Block]:
        tables = [Situation(table.stacks, self.prizes) for table in (self.before, *self.outcomes)]
        reason = by_hand.too_many_products(tables)
        reason = reason if self.is_icm else "only the ICM is worked by hand"
        prizes = by_hand.amounts(self.prizes[: len(self.after)])
        blocks: list[Block] = [Paragraph("From first place down, the prizes are {}.", prizes)]
        if reason:
            text = f"We write {{}} for A's equity. It is not worked place by place, since {reason}."
            blocks.append(Paragraph(text, by_hand.equity_of(0)))
        else:
            blocks.append(by_hand.THE_MODEL)
        stacks = by_hand.amounts(self.before.stacks)
        blocks.append(Paragraph("{} The stacks are {}.", Strong("Before the bet."), stacks))
        blocks += self._equities(self.before, by_places=not reason)
        for n, table in enumerate(self.outcomes, 1):
            values = Strong(f"Outcome {n}."), table.chance, by_hand.amounts(table.stacks)
            blocks.append(Paragraph("{} With chance {}, the stacks become {}.", *values))
            blocks += self._equities(table, by_places=not reason)
        return blocks + self._means()

    def _equities(self, table: ValuedTable, by_places: bool) -> list[Block]:
        if not by_places:
            return [worked(by_hand.equity_of(n), value) for n, value in enumerate(table.equities)]
        out = busted_prizes(self.before.stacks, table.stacks, self.prizes, self.ties)
        situation = Situation(table.stacks, self.prizes)
        return by_hand.place_by_place(situation, table.equities, out, explained=False)

    def _means(self) -> list[Block]:
        text = "{} Player A's mean equity {} weights each outcome by its chance."
        blocks: list[Block] = [Paragraph(text, Strong("After the bet."), letter("M", "A"))]
        for seat, mean in enumerate(self.after):
            terms = (exact(table.chance) * exact(table.equities[seat]) for table in self.outcomes)
            blocks.append(worked(letter("M", by_hand.label(seat)), mean, added(terms)))
        text = "{} It is the mean, less the equity before the bet."
        blocks.append(Paragraph(text, Strong("The change.")))
        for seat, change in enumerate(self.change):
            difference = exact(self.after[seat]) - exact(self.before.equities[seat])
            blocks.append(worked(letter(r"\Delta", by_hand.label(seat)), change, difference))
        return blocks
