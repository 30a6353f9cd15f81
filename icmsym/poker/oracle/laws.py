"""Laws that the ICM obeys. They compare a calculator's answers with one another.

Each allows for the error that the tolerance permits in every value it uses, so a calculator
that is within the tolerance everywhere breaks none.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from .judge import AnswerJudge, Trial, share_of_pool
from .tables import PokerTable, amounts_text

_SCALE = 1000


class Law(NamedTuple):
    """`related` gives the tables to compare, or none where the law says nothing."""

    name: str
    related: Callable[[PokerTable], list[PokerTable]]
    breach: Callable[[Sequence[Trial], Fraction], str]

    def check(self, table: PokerTable, judge: AnswerJudge) -> tuple[list[Trial], str]:
        """The trials made, and what is wrong with them."""
        trials = []
        for related in self.related(table):
            trials.append(judge.trial(related))
            if not trials[-1].values:
                return trials, ""
        return trials, self.breach(trials, judge.slack(table)) if trials else ""


def _unconserved(trials: Sequence[Trial], slack: Fraction) -> str:
    table, values = trials[0].table, trials[0].values
    gap = sum(values) - sum(table.prizes[: len(values)], Fraction(0))
    if abs(gap) <= slack * len(values):
        return ""
    return f"the equities and the prizes paid differ in sum by {share_of_pool(gap, table)}"


def _scaled(table: PokerTable) -> list[PokerTable]:
    return [table, PokerTable.of([stack * _SCALE for stack in table.stacks], table.prizes)]


def _rotated(table: PokerTable) -> list[PokerTable]:
    return [table, PokerTable(table.stacks[1:] + table.stacks[:1], table.prizes)]


def _moved(trials: Sequence[Trial], slack: Fraction, shift: int = 0) -> str:
    first, second = trials
    before = first.values[shift:] + first.values[:shift]
    gap = max(abs(a - b) for a, b in zip(before, second.values, strict=True))
    if gap <= 2 * slack:
        return ""
    return (
        f"an equity moves by {share_of_pool(gap, first.table)} between stacks "
        f"{amounts_text(first.table.stacks)} and {amounts_text(second.table.stacks)}"
    )


def _coin_flip(table: PokerTable) -> list[PokerTable]:
    """Before and after a fair bet between the first two players, where the theorems apply."""
    prizes = (table.prizes + (Fraction(0),) * len(table.stacks))[: len(table.stacks)]
    falling = all(a >= b for a, b in pairwise(prizes))
    if len(prizes) < 3 or 0 in table.stacks or not falling or prizes[1] == prizes[-1]:
        return []
    first, second, *others = table.stacks
    bet = min(first, second) // 2
    after = [PokerTable.of([first + w, second - w, *others], table.prizes) for w in (bet, -bet)]
    return [table, *after] if bet else []


def _wrong_way(trials: Sequence[Trial], slack: Fraction, players: slice, sign: int) -> str:
    """An effect must show only if the exact one is too large for the tolerance to hide."""
    before, won, lost = trials
    for i in range(len(before.values))[players]:
        effect = (won.values[i] + lost.values[i]) / 2 - before.values[i]
        exact = (won.exact[i] + lost.exact[i]) / 2 - before.exact[i]
        if sign * effect <= slack and sign * exact > 3 * slack:
            return (
                f"a coin flip for {won.table.stacks[0] - before.table.stacks[0]} between the first "
                f"two of {amounts_text(before.table.stacks)} should "
                f"{'raise' if sign > 0 else 'lower'} player {i + 1}'s equity, and does not"
            )
    return ""


LAWS = (
    Law("conservation", lambda table: [table], _unconserved),
    Law("scaling", _scaled, _moved),
    Law("reordering", _rotated, lambda trials, slack: _moved(trials, slack, shift=1)),
    Law("theorem-1", _coin_flip, lambda trials, slack: _wrong_way(trials, slack, slice(2), -1)),
    Law(
        "theorem-2", _coin_flip, lambda trials, slack: _wrong_way(trials, slack, slice(2, None), 1)
    ),
)
