"""A bet whose stacks, prizes, chances or changes are symbolic."""

from collections.abc import Sequence
from functools import cmp_to_key
from itertools import groupby

from sympy import Add, Expr, S, simplify

from icmsym.base.amounts import read_chance, to_expression
from icmsym.base.errors import InputError, quoted
from icmsym.poker.icm.symbolic import check_terms, symbolic_amounts, symbolic_equity

from .outcomes import GivenOutcome
from .symbolic_results import SymbolicOutcome, SymbolicWager
from .symbolic_signs import Signs, is_always_zero


def symbolic_wager(
    stacks: Sequence[object],
    prizes: Sequence[object],
    outcomes: Sequence[GivenOutcome],
    ties: str,
    names: tuple[str, ...],
) -> SymbolicWager:
    chips, paid = symbolic_amounts(stacks, "stack"), symbolic_amounts(prizes, "prize")
    check_terms(len(chips), min(len(paid) or 1, len(chips)), len(outcomes) + 1)
    signs, chances = Signs(chips), _chances(outcomes)
    tables = [_stacks_after(chips, outcome, signs) for outcome in outcomes]
    before, *later = (symbolic_equity(table, paid) for table in (chips, *tables))
    endings = []
    for chance, table, values in zip(chances, tables, later, strict=True):
        busted = _busted_prizes(chips, table, paid, ties, signs)
        equities = tuple(busted.get(player, value) for player, value in enumerate(values))
        endings.append(SymbolicOutcome(chance, table, equities))
    players = range(len(chips))
    after = tuple(Add(*(end.chance * end.equities[i] for end in endings)) for i in players)
    change = tuple(mean - now for mean, now in zip(after, before, strict=True))
    won = (Add(*(end.chance * (end.stacks[i] - chips[i]) for end in endings)) for i in players)
    return SymbolicWager(
        names, chips, before, after, change, tuple(map(simplify, won)), tuple(endings)
    )


def _chances(outcomes: Sequence[GivenOutcome]) -> list[Expr]:
    chances = [to_expression(read_chance(o.chance, f"{o.name}, the chance")) for o in outcomes]
    if not is_always_zero((total := Add(*chances)) - 1):
        raise InputError(
            f"the outcomes' chances add up to {quoted(str(total))}, not 1; list every outcome"
        )
    return chances


def _stacks_after(stacks: Sequence[Expr], outcome: GivenOutcome, signs: Signs) -> tuple[Expr, ...]:
    what = outcome.name
    changes = [to_expression(c, f"{what}, change {i}") for i, c in enumerate(outcome.changes, 1)]
    if not is_always_zero(total := Add(*changes)):
        raise InputError(
            f"{what}: the changes add up to {quoted(str(total))}, not 0; "
            "give what each player wins or loses, not the stacks afterwards"
        )
    after = []
    for player, (stack, change) in enumerate(zip(stacks, changes, strict=True), 1):
        sign = signs.of(stack + change, f"whether player {player} has chips after {what}")
        if sign < 0:
            raise InputError(
                f"{what}: player {player} loses {quoted(str(-change))} "
                f"but has only {quoted(str(stack))}"
            )
        if sign and stack == 0:
            raise InputError(f"{what}: player {player} is out already, and cannot win chips")
        after.append(stack + change if sign else S.Zero)
    return tuple(after)


def _busted_prizes(
    before: Sequence[Expr], after: Sequence[Expr], prizes: Sequence[Expr], ties: str, signs: Signs
) -> dict[int, Expr]:
    """As `outcomes.busted_prizes`, where the assumptions rank the players."""

    def behind(i: int, j: int) -> int:
        if ties == "share" or 0 in (before[i], before[j]):
            return int(before[j] != 0) - int(before[i] != 0)
        return signs.of(before[j] - before[i], f"whether player {j + 1} outranks player {i + 1}")

    out, rank = [player for player, stack in enumerate(after) if stack == 0], cmp_to_key(behind)
    place, paid = len(after) - len(out), {}
    for _, group in groupby(sorted(out, key=rank), key=rank):
        tied = list(group)
        paid.update(dict.fromkeys(tied, Add(*prizes[place : place + len(tied)]) / len(tied)))
        place += len(tied)
    return paid
