"""ICM equity as plain SymPy expressions."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from sympy import Add, Expr, Rational, S

from icmsym.base.amounts import check_units, holding, is_symbolic, to_expression
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.readers.arguments import checked_stacks, numbered

from .exact.exact_icm import exact_places

MAX_TERMS = 25_000


def symbolic_equity(stacks: Sequence[object], prizes: Sequence[object]) -> tuple[Expr, ...]:
    """A symbolic stack is taken to be positive; only the number 0 is a player who is out."""
    chips, paid = symbolic_amounts(stacks, "stack"), symbolic_amounts(prizes, "prize")
    paid = paid[: len(chips)]
    if not any(map(is_symbolic, chips)):
        rows = exact_places(checked_stacks(chips), max(len(paid), 1))
        return tuple(
            Add(*(to_expression(chance) * prize for chance, prize in zip(row, paid, strict=False)))
            for row in rows
        )
    live = [stack for stack in chips if stack != 0]
    values = iter(_live_equities(live, paid[: len(live)]))
    busted_share = Add(*paid[len(live) :]) * Rational(1, max(len(chips) - len(live), 1))
    return tuple(next(values) if stack != 0 else busted_share for stack in chips)


def symbolic_places(stacks: Sequence[object], count: int) -> tuple[tuple[Expr, ...], ...]:
    """The chance of a place is the equity when that place alone pays 1."""
    check_terms(len(stacks), count, count)
    columns = (symbolic_equity(stacks, [0] * place + [1]) for place in range(count))
    return tuple(zip(*columns, strict=True))


def symbolic_amounts(values: Sequence[object], kind: str) -> tuple[Expr, ...]:
    named = numbered(values, kind)
    check_units(named)
    return tuple(_expression(value, what) for what, value in named)


def check_terms(players: int, places: int, tables: int = 1) -> None:
    terms = 0
    for size in range(places):
        terms += tables * players * max(comb(players - 1, size), players if size == 0 else 0)
        if terms > MAX_TERMS and tables > 1:
            raise LimitError(
                f"{tables:,} sets of formulas for {players:,} players and {places:,} places go "
                f"past the limit of {MAX_TERMS:,} terms; use fewer players or places, or numbers"
            )
        if terms > MAX_TERMS:
            raise LimitError(
                f"{players:,} symbolic stacks and {places:,} prizes go past the limit of "
                f"{MAX_TERMS:,} terms; use fewer players or prizes, or numbers for the stacks"
            )


def _expression(value: object, what: str) -> Expr:
    if not is_symbolic(value):
        return to_expression(holding(value, what))
    amount = to_expression(value)
    if amount.has(S.NaN) or amount.is_real is False or not amount.is_commutative:
        raise InputError(f"{what}: {quoted(str(amount))} is not a real number")
    if amount.is_negative:
        raise InputError(f"{what}: {quoted(str(amount))} is negative; give 0 or more")
    return S.Zero if amount.is_zero else amount


def _live_equities(stacks: Sequence[Expr], prizes: Sequence[Expr]) -> list[Expr]:
    """The formula in `weights.py`, which has far fewer terms than there are finishing orders."""
    players = len(stacks)
    check_terms(players, len(prizes))
    parts: list[list[Expr]] = [[] for _ in stacks]
    for size in range(len(prizes)):
        later = enumerate(prizes[size:])
        weight = Add(*((-1) ** j * comb(players - 1 - size, j) * prize for j, prize in later))
        for rivals in combinations(range(players), players - size):
            chips = Add(*(stacks[i] for i in rivals))
            if chips.is_zero or chips.is_negative:
                raise InputError(f"these stacks cannot all be positive: some add up to {chips}")
            for i in rivals:
                parts[i].append(stacks[i] / chips * weight)
    return [Add(*terms) for terms in parts]
