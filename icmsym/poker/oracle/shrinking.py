"""From a failing table to a small one that fails in the same way."""

import math
import time
from collections.abc import Callable, Iterator
from fractions import Fraction

from icmsym.base.amounts import ExactAmounts

from .findings import Failure
from .generation import USUAL_PRIZES
from .tables import PokerTable

# With more players than this, one player at a time would be too slow a way down.
_FEW = 24


def shrink(
    failure: Failure, retry: Callable[[PokerTable], Failure | None], seconds: float
) -> Failure:
    """Greedy. A smaller table may lose a trait but gain none, or one fault would hide another."""
    deadline, tried = time.monotonic() + seconds, set()
    while True:
        table = failure._table
        for candidate in _candidates(table):
            if time.monotonic() > deadline:
                return failure
            if candidate in tried or not _is_progress(candidate, table):
                continue
            tried.add(candidate)
            smaller = retry(candidate)
            if (
                smaller
                and smaller.symptom == failure.symptom
                and size(smaller._table) < size(table)
            ):
                failure = smaller
                break
        else:
            return failure


def size(table: PokerTable) -> tuple[int | Fraction, ...]:
    whole = all(stack.denominator == 1 for stack in table.stacks)
    usual = table.prizes == USUAL_PRIZES[: len(table.prizes)]
    digits = sum(len(f"{float(x):e}".partition("e")[0].rstrip("0")) for x in table.stacks)
    shape = len(table.stacks), len(table.prizes), not whole, not usual
    return *shape, table.ante, sum(table.blinds), digits, sum(table.stacks)


def _is_progress(candidate: PokerTable, table: PokerTable) -> bool:
    if not (any(candidate.stacks) and any(candidate.prizes)):
        return False
    is_simpler = size(candidate) < size(table) and set(candidate.traits) <= set(table.traits)
    return is_simpler and candidate.is_fair


def _candidates(table: PokerTable) -> Iterator[PokerTable]:
    for simpler in _simpler(table):
        yield table._replace(stacks=simpler.stacks, prizes=simpler.prizes)
    if table.blinds:
        yield table._replace(ante=Fraction(0))
        ranks = sorted({Fraction(0), *table.stacks})
        stacks = tuple(Fraction(10 * ranks.index(stack)) for stack in table.stacks)
        blinds = Fraction(1), Fraction(2)
        yield table._replace(stacks=stacks, blinds=blinds, ante=Fraction(bool(table.ante)))


def _simpler(table: PokerTable) -> Iterator[PokerTable]:
    stacks, prizes = table.stacks, table.prizes
    players = len(stacks)
    for keep in (3, players // 2, players * 3 // 4, players - 1):
        yield PokerTable(stacks[:keep], prizes[:keep])
    yield PokerTable(stacks, prizes[: len(prizes) // 2])
    if players > _FEW:
        return
    for i in range(players):
        yield PokerTable(_without(stacks, i), prizes)
        yield PokerTable(_without(stacks, i), prizes[:-1])
    for i in reversed(range(len(prizes))):
        yield PokerTable(stacks, _without(prizes, i))
    yield PokerTable.of(stacks, USUAL_PRIZES[: len(prizes)])
    ranks = sorted({Fraction(0), *stacks})
    yield PokerTable.of(map(ranks.index, stacks), prizes)
    if all(stack % 10 == 0 for stack in stacks):
        yield PokerTable.of([stack / 10 for stack in stacks], prizes)
    for i, stack in enumerate(stacks):
        for value in (1, 2, 3, _leading_digit(stack)):
            yield PokerTable.of([*stacks[:i], value, *stacks[i + 1 :]], prizes)


def _without(amounts: ExactAmounts, index: int) -> ExactAmounts:
    return amounts[:index] + amounts[index + 1 :]


def _leading_digit(amount: Fraction) -> Fraction:
    unit = Fraction(10) ** math.floor(math.log10(amount or 1))
    return amount // unit * unit
