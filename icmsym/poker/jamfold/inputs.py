"""The arguments of `jamfold` and `call`, checked before any table is counted."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from icmsym.base.amounts import (
    BIG_BLINDS,
    Amount,
    Amounts,
    ExactAmounts,
    check_units,
    holding,
    unit_of,
)
from icmsym.base.errors import InputError, LimitError, quoted, shortened
from icmsym.base.exact import fraction_text
from icmsym.poker.holdem.ranges import RangeLike, parse_range
from icmsym.poker.holdem.starting_hands import class_weights, split_class
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed, numbered
from icmsym.readers.seating import Seating
from icmsym.render.number_text import amount_text

from .rules import SEAT_NAMES, SEATS, TURNS, Stakes

MAX_SMALL_BLINDS = 100
MAX_WEIGHT_DIGITS = {2: 20_000, 3: 100}


class Setting(NamedTuple):
    """`stakes` counts in `unit`s. `fixed` has the chances that the user gave, by turn.

    Those who are dealt in have the first `stacks`, and those who have folded the next.
    """

    stacks: ExactAmounts
    prizes: ExactAmounts | None
    stakes: Stakes
    unit: Fraction
    fixed: dict[int, list[Fraction]]
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def players(self) -> int:
        return len(self.stakes.stacks)

    def after(self, is_in: Sequence[bool], beaten_by: Sequence[int]) -> ExactAmounts:
        """All the stacks after the hand."""
        seats, ante = self.players + self.stakes.folded, self.stakes.ante * self.unit
        dealt = (chips * self.unit for chips in self.stakes.after(is_in, beaten_by))
        folded = (stack - ante for stack in self.stacks[self.players : seats])
        return (*dealt, *folded, *self.stacks[seats:])

    @property
    def posts(self) -> str:
        """Such as `blinds of 1 and 2, and an ante of 0.25`."""
        stakes = self.stakes
        small, big, ante, for_table = (amount_text(chips * self.unit) for chips in stakes[1:5])
        text = f"blinds of {small} and {big}"
        if stakes.ante:
            text += f", and an ante of {ante}"
            text += f" from each of {self.players + stakes.folded}" if stakes.folded else ""
        return text + (f", and a big-blind ante of {for_table}" if stakes.big_blind_ante else "")


def table_setting(
    seating: Seating,
    players: int,
    blinds: Amounts | None,
    ante: Amount | None,
    prizes: Amounts | None,
) -> Setting:
    """The first `players` are dealt in. A hand history supplies what is not given."""
    if history := seating.history:
        blinds = history.blinds if blinds is None else blinds
        ante = history.ante if ante is None else ante
    if blinds is None:
        raise InputError("give the blinds, such as --blinds 300,600, or a hand history")
    if players < 2:
        raise InputError("a hand needs two players or more; give a stack for each")
    posts = [*_blinds(blinds), ("the ante", 0 if ante is None else ante)]
    stacks, big = numbered(seating.stacks, "stack"), holding(posts[1][1], "the big blind")
    if not big:
        raise InputError("the big blind must be above 0")
    check_units(named for named in stacks + posts if unit_of(named[1]) != BIG_BLINDS)
    chips = checked_stacks(_in_chips(*named, big) for named in stacks)
    small, _, for_table, each = (_in_chips(*named, big) for named in posts)
    if small > big:
        raise InputError(
            f"the blinds are in the wrong order: the small blind, {amount_text(small)}, is larger "
            f"than the big blind, {amount_text(big)}"
        )
    if {"SB", "BB"} <= set(named := [name.upper() for name in seating.names]) and (
        not history and named[players - 2 : players] != ["SB", "BB"]
    ):
        raise InputError(
            f"the blinds are stacks {players - 1} and {players}, but SB and BB are listed "
            "elsewhere; put the players in order of action"
        )
    amounts = *chips[:players], small, big, each, for_table
    unit = Fraction(1, lcm(*(amount.denominator for amount in amounts)))
    paid = None if prizes is None else checked_prizes(prizes)[: len(chips)]
    stakes = _stakes([int(amount / unit) for amount in amounts])
    return Setting(chips, paid, stakes, unit, {}, seating.names, seating.notes)


def checked_hand(
    seating: Seating,
    blinds: Amounts | None,
    ante: Amount | None,
    prizes: Amounts | None,
    active: int | None,
    seats: int | None,
    fix: Mapping[str, RangeLike] | None,
) -> Setting:
    count = len(seating.stacks)
    players = min(count, 3) if active is None else active
    if count >= 2 and (not isinstance(players, int) or players not in SEATS):
        raise InputError(f"2 or 3 players can be dealt in, not {quoted(str(players))}")
    if count >= 2 and players > count:
        raise InputError(f"{players} players are to be dealt in, but there are {count} stacks")
    if history := seating.history:
        seats = count if seats is None else seats
        seating = seating._replace(
            stacks=[*seating.stacks[-players:], *seating.stacks[:-players], *history.away.values()],
            names=(*seating.names[-players:], *seating.names[:-players], *history.away),
        )
    setting = table_setting(seating, players if count >= 2 else count, blinds, ante, prizes)
    for i, (seat, stack) in enumerate(zip(SEATS[players], setting.stacks, strict=False), 1):
        if not stack:
            raise InputError(
                f"stack {i} is empty, but the {SEAT_NAMES[seat]} needs chips to be dealt in; "
                "list players who are out after those in the hand, and deal in 2 if two are left"
            )
    stakes = setting.stakes._replace(folded=_folded(setting, seats))
    return setting._replace(stakes=stakes, fixed=_fixed({} if fix is None else fix, stakes))


def _folded(setting: Setting, seats: int | None) -> int:
    """How many have paid the ante and folded."""
    players, count = setting.players, len(setting.stacks)
    ante = setting.stakes.ante * setting.unit
    if seats is None:
        if ante and any(setting.stacks[players:]):
            raise InputError(
                f"{players} of the {count} stacks are dealt in, so who pays the ante? Give --seats "
                f"{count} if all sit at this table, or --seats {players} if the others do not"
            )
        return 0
    if not isinstance(seats, int) or not players <= seats <= count:
        raise InputError(
            f"the seats must number from {players}, who are dealt in, to {count}, who have stacks"
        )
    for i, stack in enumerate(setting.stacks[players:seats], players + 1):
        if ante and stack <= ante:
            raise InputError(f"stack {i} has no more than the ante, so that player cannot fold")
    return seats - players


def checked_tournament(hand: Setting) -> Setting:
    """The same, counted in small blinds, and with three prizes."""
    stacks, small, big, ante, for_table, _ = hand.stakes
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
    names = "stack 1", "stack 2", "stack 3", "the big blind", "the ante", "the big blind's ante"
    for name, amount in zip(names, (*stacks, big, ante, for_table), strict=True):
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
    stakes = _stakes([amount // small for amount in (*stacks, small, big, ante, for_table)])
    return hand._replace(prizes=prizes, stakes=stakes, unit=small * hand.unit)


def _stakes(amounts: list[int]) -> Stakes:
    *stacks, small, big, ante, big_blind_ante = amounts
    return Stakes(tuple(stacks), small, big, ante, big_blind_ante)


def _blinds(blinds: Amounts) -> list[tuple[str, object]]:
    """The two blinds and the big blind's ante, each after its name."""
    if isinstance(blinds, str) and "/" in blinds and re.search(r",\d{3}", blinds):
        raise InputError(
            f"the blinds {quoted(blinds)} can be read in two ways; write them like 1250/2500"
        )
    items = listed(blinds, "blinds", count=2)
    if len(items) == 1 and isinstance(items[0], str):
        items = [*items[0].split("/")]
    if len(items) not in (2, 3):
        raise InputError(
            "give two blinds, the small and then the big, such as 300,600; a third amount is the "
            "big blind's ante"
        )
    names = "the small blind", "the big blind", "the big blind's ante"
    return list(zip(names, [*items, 0], strict=False))


def _in_chips(what: str, amount: object, big_blind: Fraction) -> Fraction:
    """`10bb` is ten big blinds."""
    return holding(amount, what) * (big_blind if unit_of(amount) == BIG_BLINDS else 1)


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
