"""The river game, its equilibria and the proofs of its closed forms, in words and formulas."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.proof.kernel.terms import ZERO, Relation, Term, relate, variable
from icmsym.proof.language.typeset import Phrase, Prose, display, inline
from icmsym.render.blocks import Block, Inline, Table
from icmsym.render.number_text import amount_text, brief, column_places, rounded

from .regimes import (
    ANY,
    ClosedForm,
    P,
    Span,
    b,
    c,
    d,
    f,
    gains_from_the_rules,
    h,
    prove,
    u,
    v,
)

if TYPE_CHECKING:
    from .bluff import Bluffing
    from .bluff_symbols import Instance, Regime

GAME = Prose(
    "The pot is {}. The bettor has the better hand with chance {} and knows it, bets {} with every "
    "winning hand, and bluffs a losing one with chance {}. The caller calls with chance {}.",
    P, h, b, f, c,
)  # fmt: skip
_OWN_LETTERS = Prose("The proofs are for the general game, and have letters of their own.")
_HEADINGS = "If", "Bluff", "Call", "Bettor's value"


def for_cash(
    pot: Fraction, bet: Fraction, prior: Fraction, result: Bluffing, form: ClosedForm
) -> list[Block]:
    bettor, caller = map(brief, result.values)
    rows = _chances(result)
    rows += ["Bettor's value", bettor], ["Caller's value", caller]
    return [
        _setting(pot, bet, prior),
        Table(["In equilibrium", "Cash game"], rows),
        *_not_unique(result),
        Prose(
            "This is the regime where {}. In terms of a pot {}, a bet {} and a prior {}:",
            form.name, P, b, h,
        ),
        Table(_HEADINGS, [_row(form.conditions, form.bluff, form.call, form.value)]),
    ]  # fmt: skip


def in_a_tournament(
    pot: Fraction, bet: Fraction, prior: Fraction, stacks: Sequence[Fraction], result: Bluffing
) -> list[Block]:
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
        _setting(pot, bet, prior),
        Table(["In equilibrium", "Cash game", "ICM"], _chances(result.cash or result, result)),
        *_not_unique(result),
        Table(["Equity of", "Stack", "If checked down", "In equilibrium", "Gain"], players),
    ]
    if len(stacks) > 2:
        gain = sum(result.gains[2:], Fraction(0))
        verb = "lose" if gain < 0 else "gain"
        blocks.append(
            Prose(f"Together the bystanders {verb} {{}} by the betting.", brief(abs(gain)))
        )
    return blocks


def in_symbols(instance: Instance, regimes: Sequence[Regime]) -> list[Block]:
    return [
        _setting(*instance.values.values()),
        *([Prose("It is assumed that {}.", [*instance.domain])] if instance.domain else []),
        Table(_HEADINGS, [_row(regime._conditions, *regime._terms) for regime in regimes]),
        Prose(
            "Every winning hand is bet, and the caller's value is the rest of the pot. In each "
            "row the kernel has proved that neither player gains by a change."
        ),
    ]


def proofs(forms: Sequence[ClosedForm]) -> list[Block]:
    blocks: list[Block] = [_OWN_LETTERS, GAME, *gain_formulas()] if forms else []
    for form in forms:
        proof = prove(form)
        blocks += [
            Prose(
                "The regime where {}. Suppose {}, and let {}. This is worth {} to the bettor, "
                "and is an equilibrium: by a change the bettor gains",
                form.name, [P > 0, *form.conditions], [*form.equations()], form.value,
            ),
            proof.bettor.written(),
            Prose("and the caller gains"),
            proof.caller.written(),
        ]  # fmt: skip
    return blocks


def gain_formulas() -> list[Block]:
    bettor, caller = (theorem.conclusion.right for theorem in gains_from_the_rules())
    return [
        Prose(
            "Averaged over the endings of the hand, a bettor who instead bets winning hands with "
            "chance {} and losing ones with chance {} gains", v, u,
        ),
        display(bettor),
        Prose("and a caller who instead calls with chance {} gains", d),
        display(caller),
    ]  # fmt: skip


def _setting(pot: Phrase, bet: Phrase, prior: Phrase) -> Prose:
    return Prose("Pot {}, bet {}; the bettor has the better hand with chance {}.", pot, bet, prior)


def _row(conditions: Sequence[Relation], bluff: Span, call: Span, value: Term) -> list[Inline]:
    cells: list[Phrase] = [[*conditions] or "always", _span(bluff, "bluff"), _span(call, "call")]
    return [*map(inline, cells), inline(value)]


def _span(span: Span, name: str) -> Phrase:
    chance = variable(name)
    if span.low is span.high or span == ANY:
        return "any" if span == ANY else span.low
    return relate(chance, "<=", span.high) if span.low is ZERO else relate(chance, ">=", span.low)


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
