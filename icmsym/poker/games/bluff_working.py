"""The river game worked with its numbers: the endings, the indifferences, and a check."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.poker.models.interface import Situation
from icmsym.poker.tournament import place_by_place as by_hand
from icmsym.poker.tournament.outcomes import busted_prizes
from icmsym.render.arithmetic import Arithmetic, Notation, amount, exact, letter, worked
from icmsym.render.blocks import Block, Inline, Paragraph, Strong, Table
from icmsym.render.boxes import Box

from .river import Endings, Play, chips_won

_ENDINGS = Endings(
    "The pot is taken uncalled",
    "A losing hand is checked",
    "A winning hand is called",
    "A bluff is called",
)


class RiverWorking(NamedTuple):
    """`worth` and `values` are the bettor's and the caller's. For cash there is no `table`."""

    pot: Fraction
    bet: Fraction
    prior: Fraction
    worth: Sequence[Endings[Fraction]]
    play: Play[Fraction]
    values: Sequence[Fraction]
    table: Situation | None = None

    def blocks(self) -> list[Block]:
        numbers = [self.pot, self.bet, self.prior, *self.worth[0], *self.worth[1]]
        if reason := by_hand.too_long(numbers):
            return [Paragraph(f"The working is not shown, since {reason}.")]
        bettor, caller = (
            Endings(*map(exact if self.table else amount, worth)) for worth in self.worth
        )
        rows: list[list[Inline]] = [[*row] for row in zip(_ENDINGS, bettor, caller, strict=True)]
        unit = "equities" if self.table else "chips won, counting the pot as nobody's"
        return [
            *(self._equities(self.table) if self.table else []),
            Paragraph(
                f"{{}} The hand can end in four ways. Here is what each is worth, in {unit}. The "
                "pot is taken uncalled when the caller folds, or when a winning hand is checked.",
                Strong("The endings."),
            ),
            Table(["Ending", "Bettor", "Caller"], rows),
            *self._indifferences(bettor, caller),
            *self._check(bettor, caller),
        ]

    def _equities(self, table: Situation) -> list[Block]:
        (first, second, *others), prizes = table
        endings: list[ExactAmounts] = [
            (first + won, second + lost, *others)
            for won, lost in zip(*chips_won(self.pot, self.bet), strict=True)
        ]
        tables = [Situation(stacks, prizes) for stacks in endings]
        reason = by_hand.too_many_players(len(table.stacks)) or by_hand.too_many_products(tables, 2)
        if reason := reason or by_hand.too_long(table.stacks):
            return [Paragraph(f"The equities below are not worked place by place, since {reason}.")]
        text = "A is the bettor and B the caller. From first place down, the prizes are {}."
        paid = by_hand.amounts(prizes[: len(table.stacks)])
        blocks: list[Block] = [Paragraph(text, paid), by_hand.THE_MODEL]
        before = (first + self.pot, second + self.pot, *others)
        for name, after, *equities in zip(_ENDINGS, tables, *self.worth, strict=True):
            stacks = by_hand.amounts(after.stacks)
            blocks.append(Paragraph("{} The stacks become {}.", Strong(f"{name}."), stacks))
            out = busted_prizes(before, after.stacks, prizes, "share")
            blocks += by_hand.place_by_place(after, equities, out, explained=False)
        return blocks

    def _indifferences(
        self, bettor: Endings[Arithmetic], caller: Endings[Arithmetic]
    ) -> list[Block]:
        """A player mixes two moves only if they are worth the same, which fixes the other's mix."""
        value_bet, bluff, call = self.play
        ahead, blocks = exact(self.prior), list[Block]()
        risked, caught = bettor.taken - bettor.caught, caller.caught - caller.taken
        if 0 < bluff < 1 and self.prior < 1 and risked.value:
            text = (
                "{} The bettor bluffs only some of the time, so a bluff must be worth as much as "
                "a check. The chance {} of a call is then what an uncalled bluff has over a check, "
                "divided by what it has over a called one:"
            )
            blocks += [
                Paragraph(text, Strong("How often to call."), letter("c")),
                worked(letter("c"), call, (bettor.taken - bettor.conceded) / risked),
            ]
        if 0 < call < 1 and value_bet == 1 and self.prior < 1 and caught.value:
            text = (
                "{} The caller calls only some of the time, so a call must be worth as much as a "
                "fold. What calls lose to winning hands must then come back from bluffs, which "
                "gives the chance {} of betting a losing hand:"
            )
            lost, won = ahead * (caller.taken - caller.paid_off), (exact(1) - ahead) * caught
            blocks += [
                Paragraph(text, Strong("How often to bluff."), letter("f")),
                worked(letter("f"), bluff, lost / won),
            ]
        return blocks

    def _check(self, bettor: Endings[Arithmetic], caller: Endings[Arithmetic]) -> list[Block]:
        value_bet, bluff, call = self.play
        winner = _mix(call, bettor.paid_off, bettor.taken)
        loser = _mix(call, bettor.caught, bettor.taken)
        calling, folding = (
            _mix(
                self.prior,
                _mix(value_bet, to_winner, caller.taken),
                _mix(bluff, to_loser, caller.conceded),
            )
            for to_winner, to_loser in ((caller.paid_off, caller.caught), (caller.taken,) * 2)
        )
        choices = [
            (self.prior > 0, value_bet, "bet a winner", winner, "check a winner", bettor.taken),
            (self.prior < 1, bluff, "bet a loser", loser, "check a loser", bettor.conceded),
            (True, call, "always call", calling, "always fold", folding),
        ]
        text = (
            "{} Let a winning hand be bet with chance {}, a losing one with chance {}, and a bet "
            "be called with chance {}. These are the values {} of each player's moves:"
        )
        blocks: list[Block] = [Paragraph(text, Strong("Check."), *self.play, letter("V"))]
        for occurs, chance, name, move, other_name, other in choices:
            if not occurs:
                continue
            best = max(move.value, other.value)
            if _mix(chance, move, other).value != best:
                raise ArithmeticError("the working finds a better move: this is a bug")
            blocks.append(worked(_value_of(name), move.value, move))
            blocks.append(worked(_value_of(other_name), other.value, other))
        with_winner = _mix(value_bet, exact(winner.value), bettor.taken).value
        with_loser = _mix(bluff, exact(loser.value), bettor.conceded).value
        means = (
            _mix(self.prior, exact(with_winner), exact(with_loser)),
            _mix(call, exact(calling.value), exact(folding.value)),
        )
        text = "Nobody makes a move that is worth less than its alternative. The players expect"
        return [
            *blocks,
            Paragraph(text),
            *map(worked, map(_value_of, ("bettor", "caller")), self.values, means),
        ]


def _mix(chance: Fraction, then: Arithmetic, otherwise: Arithmetic) -> Arithmetic:
    if chance in (0, 1):
        return then if chance else otherwise
    return exact(chance) * then + exact(1 - chance) * otherwise


def _value_of(words: str) -> Notation:
    return Notation(f"V({words})", Box(rf"V(\text{{{words}}})", 1.6 + 0.5 * len(words)))
