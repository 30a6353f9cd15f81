"""How often to bluff and to call on the river, for cash or under the ICM."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.base.amounts import is_amount, is_symbolic, read_chance, read_stake
from icmsym.base.errors import InputError
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.readers.arguments import checked_prizes, checked_stacks
from icmsym.render.blocks import Block
from icmsym.render.latex import Latex, document
from icmsym.render.result import Shown

from . import bluff_text
from .bluff_numbers import Solution, gains, solve, tournament_worth
from .regimes import CLOSED_FORMS, ClosedForm, P, b, h, prove
from .river import Play, chips_won
from .values import Value, read_pot

if TYPE_CHECKING:
    from .bluff_symbols import Regime

_NAME = re.compile(r"(?!(?:nan|inf|infinity)$)[^\W\d_]\w{0,29}", re.IGNORECASE)


@dataclass(frozen=True, repr=False, kw_only=True)
class Bluffing(Shown):
    """An equilibrium of the river game. docs/bluffing.md describes each attribute."""

    bluff: Value
    call: Value
    value_bet: Value
    values: tuple[Value, ...]
    bluff_range: tuple[Value, Value]
    call_range: tuple[Value, Value]
    fills_ranges: bool = True
    equilibria: tuple[Play[Fraction], ...] = ()
    regime: str | None = None
    regimes: tuple[Regime, ...] = ()
    cash: Bluffing | None = None
    equities: tuple[Fraction, ...] = ()
    gains: tuple[Fraction, ...] = ()
    _summary: Sequence[Block] = field(default=(), compare=False)
    _forms: Sequence[ClosedForm] = field(default=(), compare=False)

    def latex(self, *, fragment: bool = False) -> str:
        """The result and the proofs of its closed forms, as a document or for `\\input`."""
        body = Latex().blocks([*self._summary, *bluff_text.proofs(self._forms)])
        return document("Bluffing on the river", body, fragment=fragment)

    def _blocks(self) -> list[Block]:
        return [*self._summary]


def bluff(
    pot: object,
    bet: object,
    *,
    prior: object = Fraction(1, 2),
    stacks: Iterable[object] | None = None,
    prizes: Iterable[object] | None = None,
) -> Bluffing:
    """The equilibrium when the bettor has the better hand with chance `prior`, and knows it.

    `pot` does not include the bet. `stacks` are the chips behind: the bettor's, the caller's, then
    the others'. With them and `prizes`, each ending is worth its ICM equities.

    >>> found = bluff(100, 50)
    >>> found.bluff, found.call
    (Fraction(1, 3), Fraction(2, 3))
    """
    game = read_pot(_named(pot)), read_stake(_named(bet), "the bet")
    amounts = *game, read_chance(_named(prior), "the prior")
    if (stacks is None) != (prizes is None):
        raise InputError("a tournament needs both the stacks and the prizes; give both, or neither")
    if stacks is None:
        return _in_symbols(*amounts) if any(map(is_symbolic, amounts)) else _for_cash(*amounts)
    if symbol := next(filter(is_symbolic, amounts), None):
        raise InputError(
            f"with stacks and prizes every amount must be a number, and {symbol} is not"
        )
    return _in_a_tournament(*amounts, checked_stacks(stacks), checked_prizes(prizes))


def _named(value: object) -> object:
    """Text that is one name stands for a symbol."""
    name = value.strip() if isinstance(value, str) else ""
    if not _NAME.fullmatch(name) or is_amount(name):
        return value
    from sympy import Symbol

    return Symbol(name)


def _result(solution: Solution) -> Bluffing:
    value_bet, bluffs, calls = solution.plays[0]
    return Bluffing(
        bluff=bluffs, call=calls, value_bet=value_bet, values=solution.values[:2],
        bluff_range=solution.bluff_range, call_range=solution.call_range,
        fills_ranges=solution.fills_ranges, equilibria=solution.plays,
    )  # fmt: skip


def _for_cash(pot: Fraction, bet: Fraction, prior: Fraction) -> Bluffing:
    solution = solve(chips_won(pot, bet, Fraction(0)), prior)
    point = {P: pot, b: bet, h: prior}
    (form,) = (
        f for f in CLOSED_FORMS if all(holds(condition, point) for condition in f.conditions)
    )
    prove(form)
    closed = [evaluate(term, point) for term in (*form.bluff, *form.call, *form.values)]
    if closed != [*solution.bluff_range, *solution.call_range, *solution.values]:
        raise ArithmeticError("the closed form and the solved game disagree: this is a bug")
    result = replace(_result(solution), regime=form.name, _forms=[form])
    return replace(result, _summary=bluff_text.for_cash(pot, bet, prior, result, form))


def _in_a_tournament(
    pot: Fraction,
    bet: Fraction,
    prior: Fraction,
    stacks: Sequence[Fraction],
    prizes: Sequence[Fraction],
) -> Bluffing:
    worth = tournament_worth(pot, bet, stacks, prizes)
    solution = solve(worth, prior)
    result = replace(
        _result(solution),
        cash=_for_cash(pot, bet, prior),
        equities=solution.values,
        gains=gains(worth, prior, solution.values),
    )
    return replace(result, _summary=bluff_text.in_a_tournament(pot, bet, prior, stacks, result))


def _in_symbols(pot: Value, bet: Value, prior: Value) -> Bluffing:
    from sympy import S

    from .bluff_symbols import Instance, in_every_regime

    instance = Instance(pot, bet, prior)
    regimes = instance.regimes()
    bluffs, calls, values = (
        in_every_regime(regimes, part) for part in ("bluff_range", "call_range", "values")
    )
    return Bluffing(
        bluff=bluffs[0], call=calls[0], value_bet=S.One, values=values,
        bluff_range=bluffs, call_range=calls, regimes=regimes,
        _summary=bluff_text.in_symbols(instance, regimes),
        _forms=[regime._general for regime in regimes],
    )  # fmt: skip
