"""How often to bluff and to call on the river, for cash or under the ICM."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.base.amounts import (
    Amounts,
    SymbolicAmount,
    check_units,
    is_amount,
    is_symbolic,
    read_chance,
    read_stake,
)
from icmsym.base.errors import InputError
from icmsym.poker.models.interface import Situation
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.language.typeset import Phrase, Prose
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed, numbered
from icmsym.render.blocks import Block, Inline, Table
from icmsym.render.latex import Latex, document
from icmsym.render.number_text import amount_text, brief, column_places, rounded
from icmsym.render.result import Shown

from .bluff_numbers import SolvedRiver, gains, solve, tournament_worth
from .bluff_working import RiverWorking
from .regimes import (
    REGIME_HEADINGS,
    ClosedForm,
    P,
    b,
    closed_forms,
    h,
    regime_row,
    written_proofs,
)
from .river import Play, chips_won
from .values import ExactValue, read_pot

if TYPE_CHECKING:
    from .bluff_symbols import Regime

_NAME = re.compile(r"(?!(?:nan|inf|infinity)$)[^\W\d_]\w{0,29}", re.IGNORECASE)


@dataclass(frozen=True, repr=False, kw_only=True)
class Bluffing(Shown):
    """An equilibrium of the river game, in Fractions or, with symbols, in SymPy expressions.

    Attributes:
        bluff, call, value_bet: The chances of betting a loser, of calling, and of betting a winner.
        values: What the bettor and the caller then expect.
        bluff_range, call_range: The lowest and the highest chance in any equilibrium.
        fills_ranges: Whether every pair of chances in the two ranges is an equilibrium.
        equilibria: With numbers, the extreme equilibria; the first is the one above.
        regime: For cash with numbers, the name of the regime.
        regimes: With symbols, each regime that can hold.
        cash: In a tournament, the result of the cash game.
        equities, gains: In a tournament, each player's equity, and its gain over checking down.
    """

    bluff: ExactValue
    call: ExactValue
    value_bet: ExactValue
    values: tuple[ExactValue, ...]
    bluff_range: tuple[ExactValue, ExactValue]
    call_range: tuple[ExactValue, ExactValue]
    fills_ranges: bool = True
    equilibria: tuple[Play[Fraction], ...] = ()
    regime: str | None = None
    regimes: tuple[Regime, ...] = ()
    cash: Bluffing | None = None
    equities: tuple[Fraction, ...] = ()
    gains: tuple[Fraction, ...] = ()
    _summary: Sequence[Block] = field(default=(), compare=False)
    _forms: Sequence[ClosedForm] = field(default=(), compare=False)
    _working: RiverWorking | None = field(default=None, compare=False)

    def latex(self, *, fragment: bool = False) -> str:
        """The result, its working and the proofs of its closed forms, as a LaTeX document.

        With `fragment` there is no preamble, so that another document can input it.

        >>> "documentclass" in bluff(100, 50).latex(fragment=True)
        False
        """
        working = self._working.blocks() if self._working else []
        body = Latex().blocks([*self._summary, *working, *written_proofs(self._forms)])
        return document("Bluffing on the river", body, fragment=fragment)

    def _blocks(self) -> list[Block]:
        return [*self._summary]

    def _json(self) -> dict[str, object]:
        found = _json_of(
            self,
            "bluff",
            "call",
            "values",
            "bluff_range",
            "call_range",
            "value_bet",
            "fills_ranges",
        )
        if self.cash:
            plays = [play._asdict() for play in self.equilibria]
            found |= {"equities": self.equities, "gains": self.gains, "equilibria": plays}
            return found | {"cash": self.cash._json()}
        if self.regimes:
            keys = "name", "condition", "bluff_range", "call_range", "values"
            return found | {"regimes": [_json_of(regime, *keys) for regime in self.regimes]}
        return found | {"regime": self.regime}


def bluff(
    pot: SymbolicAmount,
    bet: SymbolicAmount,
    *,
    prior: SymbolicAmount = Fraction(1, 2),
    stacks: Amounts | None = None,
    prizes: Amounts | None = None,
) -> Bluffing:
    """How often to bluff and to call on the river, when the bettor knows who is ahead.

    For cash, a name such as `"P"` or a SymPy expression in place of a number gives closed forms.

    Args:
        pot: What is in the pot before the bet; above 0.
        bet: The size of the bet; 0 or more.
        prior: The chance that the bettor has the better hand, such as `"1/3"` or `"30%"`.
        stacks: The chips behind: the bettor's, the caller's, then the others'. With them and
            `prizes`, each ending of the hand is worth its ICM equities.
        prizes: From first place down.

    Returns:
        The equilibrium, with the ranges of chances where there are several.

    Raises:
        InputError: An amount is out of range, the bet exceeds a stack, only one of `stacks` and
            `prizes` is given, or a tournament is given symbols.
        LimitError: The table is too large for exact equities, or an expression is too long.

    >>> found = bluff(100, 50)
    >>> found.bluff, found.call
    (Fraction(1, 3), Fraction(2, 3))
    >>> bluff("P", "b").call
    P/(P + b)
    """
    game = read_pot(_named(pot)), read_stake(_named(bet), "the bet")
    amounts = *game, read_chance(_named(prior), "the prior")
    if (stacks is None) != (prizes is None):
        raise InputError("a tournament needs both the stacks and the prizes; give both, or neither")
    held = [] if stacks is None else listed(stacks, "stacks")
    check_units([("the pot", pot), ("the bet", bet), *numbered(held, "stack")])
    if stacks is None:
        return _in_symbols(*amounts) if any(map(is_symbolic, amounts)) else _for_cash(*amounts)
    if symbol := next(filter(is_symbolic, amounts), None):
        raise InputError(
            f"with stacks and prizes every amount must be a number, and {symbol} is not"
        )
    return _in_a_tournament(*amounts, checked_stacks(held), checked_prizes(prizes))


def _named(value: SymbolicAmount) -> ExactValue | SymbolicAmount:
    """Text that is one name stands for a symbol."""
    name = value.strip() if isinstance(value, str) else ""
    if not _NAME.fullmatch(name) or is_amount(name):
        return value
    from sympy import Symbol

    return Symbol(name)


def _result(solution: SolvedRiver) -> Bluffing:
    value_bet, bluffs, calls = solution.plays[0]
    return Bluffing(
        bluff=bluffs, call=calls, value_bet=value_bet, values=solution.values[:2],
        bluff_range=solution.bluff_range, call_range=solution.call_range,
        fills_ranges=solution.fills_ranges, equilibria=solution.plays,
    )  # fmt: skip


def _for_cash(pot: Fraction, bet: Fraction, prior: Fraction) -> Bluffing:
    worth = chips_won(pot, bet)
    solution = solve(worth, prior)
    point = {P: pot, b: bet, h: prior}
    (form,) = (
        f for f in closed_forms() if all(holds(condition, point) for condition in f.conditions)
    )
    closed = [evaluate(term, point) for term in (*form.bluff, *form.call, *form.values)]
    if closed != [*solution.bluff_range, *solution.call_range, *solution.values]:
        raise ArithmeticError("the closed form and the solved game disagree: this is a bug")
    result = replace(_result(solution), regime=form.name, _forms=[form])
    bettor, caller = map(brief, result.values)
    rows = _chances(result)
    rows += ["Bettor's value", bettor], ["Caller's value", caller]
    summary: list[Block] = [
        _setting(pot, bet, prior),
        Table(["In equilibrium", "Cash game"], rows),
        *_not_unique(result),
        Prose(
            "This is the regime where {}. In terms of a pot {}, a bet {} and a prior {}:",
            form.name, P, b, h,
        ),
        Table(REGIME_HEADINGS, [regime_row(form.conditions, form.bluff, form.call, form.value)]),
    ]  # fmt: skip
    working = RiverWorking(pot, bet, prior, worth, solution.plays[0], solution.values)
    return replace(result, _summary=summary, _working=working)


def _in_a_tournament(
    pot: Fraction,
    bet: Fraction,
    prior: Fraction,
    stacks: Sequence[Fraction],
    prizes: Sequence[Fraction],
) -> Bluffing:
    worth = tournament_worth(pot, bet, stacks, prizes)
    solution = solve(worth, prior)
    cash, gained = _for_cash(pot, bet, prior), gains(worth, prior, solution.values)
    result = replace(_result(solution), cash=cash, equities=solution.values, gains=gained)
    summary = [
        _setting(pot, bet, prior),
        Table(["In equilibrium", "Cash game", "ICM"], _chances(cash, result)),
        *_not_unique(result),
        *_equities(stacks, result),
    ]
    table = Situation(tuple(stacks), tuple(prizes))
    working = RiverWorking(
        pot, bet, prior, worth[:2], solution.plays[0], solution.values[:2], table
    )
    return replace(result, _summary=summary, _working=working)


def _in_symbols(pot: ExactValue, bet: ExactValue, prior: ExactValue) -> Bluffing:
    from sympy import S

    from .bluff_symbols import SymbolicRiver, in_every_regime

    river = SymbolicRiver(pot, bet, prior)
    regimes = river.regimes()
    bluffs, calls, values = (
        in_every_regime(regimes, part) for part in ("bluff_range", "call_range", "values")
    )
    summary: list[Block] = [
        _setting(*river.values.values()),
        *([Prose("It is assumed that {}.", [*river.domain])] if river.domain else []),
        Table(REGIME_HEADINGS, [regime._row for regime in regimes]),
        Prose(
            "Every winning hand is bet, and the caller's value is the rest of the pot. In each "
            "row the kernel has proved that neither player gains by a change."
        ),
    ]
    return Bluffing(
        bluff=bluffs[0], call=calls[0], value_bet=S.One, values=values,
        bluff_range=bluffs, call_range=calls, regimes=regimes,
        _summary=summary, _forms=[regime._general for regime in regimes],
    )  # fmt: skip


def _setting(pot: Phrase, bet: Phrase, prior: Phrase) -> Prose:
    return Prose("Pot {}, bet {}; the bettor has the better hand with chance {}.", pot, bet, prior)


def _equities(stacks: Sequence[Fraction], result: Bluffing) -> list[Block]:
    names = ["Bettor", "Caller", *(f"Player {seat + 1}" for seat in range(2, len(stacks)))]
    places = column_places(result.equities)
    players: list[list[Inline]] = [
        [
            name, amount_text(stack), rounded(value - gain, places), rounded(value, places),
            "+" * (gain > 0) + rounded(gain, places),
        ]
        for name, stack, value, gain in zip(
            names, stacks, result.equities, result.gains, strict=True
        )
    ]  # fmt: skip
    blocks: list[Block] = [
        Table(["Equity of", "Stack", "If checked down", "In equilibrium", "Gain"], players)
    ]
    if len(stacks) > 2:
        gain = sum(result.gains[2:], Fraction(0))
        verb = "lose" if gain < 0 else "gain"
        blocks.append(
            Prose(f"Together the bystanders {verb} {{}} by the betting.", brief(abs(gain)))
        )
    return blocks


def _chances(*results: Bluffing) -> list[list[Inline]]:
    def interval(low: Fraction, high: Fraction) -> str:
        return brief(low) if low == high else f"{brief(low)} to {brief(high)}"

    return [
        ["Bets a winning hand", *(brief(result.value_bet) for result in results)],
        ["Bluffs a losing hand", *(interval(*result.bluff_range) for result in results)],
        ["Calls a bet", *(interval(*result.call_range) for result in results)],
    ]


def _not_unique(result: Bluffing) -> list[Block]:
    if not result.fills_ranges:
        rows: list[list[Inline]] = [[*map(brief, play)] for play in result.equilibria]
        return [
            Prose(
                "A pair of chances in these ranges need not be an equilibrium. The ranges span "
                "the following extreme equilibria, and the equities are those of the first."
            ),
            Table(["Bets a winning hand", "Bluffs a losing hand", "Calls a bet"], rows),
        ]
    if all(low == high for low, high in (result.bluff_range, result.call_range)):
        return []
    ends = " The equities are those at the low ends." if result.equities else ""
    return [Prose("Every chance in a range is an equilibrium." + ends)]


def _json_of(result: Bluffing | Regime, *keys: str) -> dict[str, object]:
    def exact(value: object) -> object:
        """An expression is written as SymPy prints it."""
        if isinstance(value, tuple):
            return list(map(exact, value))
        return value if isinstance(value, Fraction | bool) else str(value)

    return {key: exact(getattr(result, key)) for key in keys}
