"""The arguments of `jamfold`, checked before any table is counted."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from icmsym.base.amounts import Amount, Amounts, ExactAmounts, holding, unit_of
from icmsym.base.errors import InputError, LimitError, quoted, shortened
from icmsym.base.exact import fraction_text
from icmsym.poker.holdem.ranges import RangeLike, parse_range
from icmsym.poker.holdem.starting_hands import class_weights, split_class
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed, numbered
from icmsym.render.number_text import amount_text

from .rules import SEAT_NAMES, SEATS, TURNS, Stakes

MAX_SMALL_BLINDS = 100
MAX_WEIGHT_DIGITS = {2: 20_000, 3: 100}


class Setting(NamedTuple):
    """`stakes` counts in `unit`s. `fixed` has the chances that the user gave, by turn."""

    stacks: ExactAmounts
    prizes: ExactAmounts | None
    stakes: Stakes
    unit: Fraction
    fixed: dict[int, list[Fraction]]

    @property
    def players(self) -> int:
        return len(self.stakes.stacks)


def checked_hand(
    stacks: Amounts,
    blinds: Amounts,
    ante: Amount,
    prizes: Amounts | None,
    active: int | None,
    fix: Mapping[str, RangeLike] | None,
) -> Setting:
    small, big = _blinds(blinds)
    written = listed(stacks, "stacks")
    chips = checked_stacks(
        holding(v, what) * _worth(v, big) for what, v in numbered(written, "stack")
    )
    if len(chips) < 2:
        raise InputError("a hand needs two players or more; give a stack for each")
    players = min(len(chips), 3) if active is None else active
    if not isinstance(players, int) or players not in SEATS:
        raise InputError(f"2 or 3 players can be dealt in, not {quoted(str(players))}")
    if players > len(chips):
        raise InputError(f"{players} players are to be dealt in, but there are {len(chips)} stacks")
    for i, (seat, stack) in enumerate(zip(SEATS[players], chips, strict=False), 1):
        if not stack:
            raise InputError(
                f"stack {i} is empty, but the {SEAT_NAMES[seat]} needs chips to be dealt in; "
                "list players who are out after those in the hand, and deal in 2 if two are left"
            )
    amounts = *chips[:players], small, big, holding(ante, "the ante") * _worth(ante, big)
    unit = Fraction(1, lcm(*(amount.denominator for amount in amounts)))
    stakes = _stakes([int(amount / unit) for amount in amounts])
    paid = None if prizes is None else checked_prizes(prizes)[: len(chips)]
    return Setting(chips, paid, stakes, unit, _fixed({} if fix is None else fix, stakes))


def checked_tournament(hand: Setting) -> Setting:
    """The same, counted in small blinds, and with three prizes."""
    stacks, small, big, ante = hand.stakes
    if len(hand.stacks) != 3 or hand.players != 3:
        raise InputError("a tournament is for exactly three players, all dealt in")
    if hand.prizes is None:
        raise InputError("a tournament needs prizes, such as 50,30,20")
    if len(set(prizes := (*hand.prizes, Fraction(0), Fraction(0))[:3])) == 1:
        raise InputError("the three prizes are equal, so a tournament has nothing to play for")
    if hand.fixed:
        raise InputError("a fixed range is for one hand; in a tournament each state has its own")
    if not small:
        raise InputError("a tournament counts chips in small blinds, so that must be above 0")
    names = "stack 1", "stack 2", "stack 3", "the big blind", "the ante"
    for name, amount in zip(names, (*stacks, big, ante), strict=True):
        if amount % small:
            raise InputError(
                f"{name} is {amount_text(amount * hand.unit)}, but in a tournament it must be a "
                f"multiple of the small blind, {amount_text(small * hand.unit)}"
            )
    if sum(stacks) > MAX_SMALL_BLINDS * small:
        total = shortened(fraction_text(sum(stacks) // small), 40)
        raise LimitError(
            f"the stacks add up to {total} small blinds, and the limit for a tournament is "
            f"{MAX_SMALL_BLINDS}; raise the blinds, or solve one hand"
        )
    stakes = _stakes([amount // small for amount in (*stacks, small, big, ante)])
    return Setting(hand.stacks, prizes, stakes, small * hand.unit, {})


def _stakes(amounts: list[int]) -> Stakes:
    *stacks, small, big, ante = amounts
    return Stakes(tuple(stacks), small, big, ante)


def _blinds(blinds: Amounts) -> tuple[Fraction, Fraction]:
    items = listed(blinds, "blinds", count=2)
    if len(items) == 1 and isinstance(items[0], str):
        items = [*items[0].split("/")]
    if len(items) != 2:
        raise InputError("give two blinds, the small and then the big, such as 300,600")
    small, big = holding(items[0], "the small blind"), holding(items[1], "the big blind")
    small *= _worth(items[0], big)
    if small > big:
        raise InputError(
            f"the blinds are in the wrong order: the small blind, {amount_text(small)}, is larger "
            f"than the big blind, {amount_text(big)}"
        )
    if not big:
        raise InputError("the big blind must be above 0")
    return small, big


def _worth(amount: object, big_blind: Fraction) -> Fraction | int:
    """The chips in one unit of an amount that has been read already: `10bb` is ten big blinds."""
    return big_blind if unit_of(amount) == "BB" else 1


def _fixed(fix: Mapping[str, RangeLike], stakes: Stakes) -> dict[int, list[Fraction]]:
    if not isinstance(fix, Mapping):
        raise InputError('fix must map decisions to ranges, as in {"sb": "22+, A2+"}')
    turns, fixed = TURNS[len(stakes.stacks)], dict[int, list[Fraction]]()
    names = [turn.name for turn in turns]
    for given, hands in fix.items():
        if (name := str(given).strip().lower()) not in names:
            raise InputError(
                f"{quoted(str(given))} is not a decision; with {len(stakes.stacks)} players dealt "
                f"in they are {', '.join(names)}"
            )
        if (turn := names.index(name)) in fixed:
            raise InputError(f"the decision {name} is fixed twice; give it one range")
        fixed[turn] = _chances(hands, f"the range for {name}")
        divisor = lcm(*{chance.denominator for row in fixed.values() for chance in row})
        if divisor > 10 ** (most := MAX_WEIGHT_DIGITS[len(stakes.stacks)]):
            raise LimitError(f"the fixed weights are past the limit of {most:,} digits; round them")
        if stakes.is_forced(turns[turn]) and set(fixed[turn]) != {1}:
            raise InputError(
                f"{name} cannot be fixed: with these stacks that player is all in by posting, or "
                "has nothing to call"
            )
    return fixed


def _chances(hands: RangeLike, what: str) -> list[Fraction]:
    if isinstance(hands, str) and not hands.strip():
        raise InputError(f"{what} is missing; write none to fold every hand")
    weights = parse_range(hands, what, may_be_empty=True)
    if name := split_class(weights):
        raise InputError(f"{what} treats the hands of {name} differently; a chart has no suits")
    return class_weights(weights)
