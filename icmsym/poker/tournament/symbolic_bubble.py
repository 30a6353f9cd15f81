"""Bubble factors for symbolic stacks or prizes."""

from collections.abc import Sequence
from itertools import permutations

from sympy import Expr, S

from icmsym.poker.icm.symbolic import check_terms, symbolic_amounts, symbolic_equity

from .symbolic_results import SymbolicBubbleFactors
from .symbolic_signs import Signs, is_always_zero


def symbolic_bubble_factors(
    stacks: Sequence[object], prizes: Sequence[object]
) -> SymbolicBubbleFactors:
    chips, paid = symbolic_amounts(stacks, "stack"), symbolic_amounts(prizes, "prize")
    seats = [seat for seat, stack in enumerate(chips) if stack != 0]
    pairs, signs = list(permutations(seats, 2)), Signs(chips)
    check_terms(len(seats), min(len(paid) or 1, len(seats)), len(pairs) + 1)
    tables = [_after_all_in(chips, *pair, signs) for pair in pairs]
    # Those who are out already stay below the loser of an all-in.
    found = (
        symbolic_equity([table[s] for s in seats] or table, paid) for table in (chips, *tables)
    )
    now, *later = (dict(zip(seats, values, strict=True)) for values in found)
    won = dict(zip(pairs, later, strict=True))
    cells = {(i, j): _odds(now[i], won[i, j][i], won[j, i][i]) for i, j in pairs}
    everyone = range(len(chips))
    factors, break_even, risk_premium = (
        tuple(tuple(cells.get((i, j), [None] * 3)[part] for j in everyone) for i in everyone)
        for part in range(3)
    )
    return SymbolicBubbleFactors(factors, break_even, risk_premium)


def _after_all_in(stacks: Sequence[Expr], winner: int, loser: int, signs: Signs) -> list[Expr]:
    question = f"whether player {winner + 1} covers player {loser + 1}"
    covers = signs.of(stacks[winner] - stacks[loser], question) >= 0
    after = list(stacks)
    after[winner] += stacks[loser] if covers else stacks[winner]
    after[loser] = S.Zero if covers else stacks[loser] - stacks[winner]
    return after


def _odds(now: Expr, won: Expr, lost: Expr) -> tuple[Expr | None, ...]:
    factor = None if is_always_zero(won - now) else (now - lost) / (won - now)
    if is_always_zero(won - lost):
        return factor, None, None
    break_even = (now - lost) / (won - lost)
    return factor, break_even, break_even - S.Half
