"""The outcomes of a bet: reading them, and placing the players who bust."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts, to_amount, to_chance
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text, of_any_length
from icmsym.readers.arguments import listed

MAX_OUTCOMES = 1000
TIES = ("share", "stack")


class Ending(NamedTuple):
    chance: Fraction
    stacks: ExactAmounts


class GivenOutcome(NamedTuple):
    """An outcome whose amounts are not read yet. `name` is for messages."""

    name: str
    chance: object
    changes: list[object]


def given_outcomes(outcomes: object, players: int) -> list[GivenOutcome]:
    """Each outcome is a pair `(chance, changes)`, or text such as `1/2:16,-8,-8,0`."""
    given = [outcomes] if isinstance(outcomes, str) else outcomes
    items = listed(given, "outcomes", "(chance, changes) pairs")
    if len(items) > MAX_OUTCOMES:
        raise LimitError(f"a wager has at most {MAX_OUTCOMES:,} outcomes, not {len(items):,}")
    return [_given(item, f"outcome {i}", players) for i, item in enumerate(items, 1)]


def _given(outcome: object, what: str, players: int) -> GivenOutcome:
    parts = outcome.split(":") if isinstance(outcome, str) else outcome
    if not isinstance(parts, tuple | list) or len(parts) != 2:
        raise InputError(f"{what} must be a chance and each player's change, like 1/2:16,-8,-8,0")
    changes = listed(parts[1], f"{what}'s changes", count=players)
    if len(changes) != players:
        raise InputError(
            f"{what} has {len(changes):,} changes for {players:,} players; "
            "give one for each player, 0 for a bystander"
        )
    return GivenOutcome(what, parts[0], changes)


def checked_endings(outcomes: list[GivenOutcome], stacks: ExactAmounts) -> list[Ending]:
    endings = [_ending(outcome, stacks) for outcome in outcomes]
    if (total := sum(chance for chance, _ in endings)) != 1:
        raise InputError(
            f"the outcomes' chances add up to {_short(total)}, not 1; "
            "list every outcome, and write a third as 1/3"
        )
    return endings


def _ending(outcome: GivenOutcome, stacks: ExactAmounts) -> Ending:
    what = outcome.name
    chance = to_chance(outcome.chance, f"{what}, the chance")
    if not 0 <= chance <= 1:
        raise InputError(f"{what}: the chance {_short(chance)} is not between 0 and 1")
    changes = [to_amount(c, f"{what}, change {i}") for i, c in enumerate(outcome.changes, 1)]
    if sum(changes):
        raise InputError(
            f"{what}: the changes add up to {_short(sum(changes))}, not 0; "
            "give what each player wins or loses, not the stacks afterwards"
        )
    for player, (stack, change) in enumerate(zip(stacks, changes, strict=True), 1):
        if stack + change < 0:
            raise InputError(
                f"{what}: player {player} loses {_short(-change)} but has only {_short(stack)}"
            )
        if change and not stack:
            raise InputError(f"{what}: player {player} is out already, and cannot win chips")
    after = (of_any_length(stack + change) for stack, change in zip(stacks, changes, strict=True))
    return Ending(of_any_length(chance), tuple(after))


def _short(value: Fraction | int) -> str:
    text = fraction_text(value)
    return text if len(text) <= 40 else quoted(text)


def busted_prizes(
    before: ExactAmounts, after: ExactAmounts, prizes: ExactAmounts, ties: str
) -> dict[int, Fraction]:
    """What each player without chips is paid. Those who were out already stay at the bottom."""

    def rank(player: int) -> Fraction | bool:
        return before[player] if ties == "stack" else before[player] > 0

    out = (player for player, stack in enumerate(after) if not stack)
    place, paid = sum(map(bool, after)), {}
    for _, group in groupby(sorted(out, key=rank, reverse=True), key=rank):
        tied = list(group)
        share = sum(prizes[place : place + len(tied)], Fraction(0)) / len(tied)
        paid.update(dict.fromkeys(tied, share))
        place += len(tied)
    return paid
