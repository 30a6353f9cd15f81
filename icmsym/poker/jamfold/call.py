"""Call or fold against one all-in: the value of each ending, weighted by the showdowns."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.base.amounts import Amount, Amounts
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.progress import OnProgress
from icmsym.poker.holdem.cards import card_names
from icmsym.poker.holdem.ranges import RangeLike, parse_range
from icmsym.poker.holdem.showdown import hole_cards
from icmsym.poker.holdem.starting_hands import Range, class_name
from icmsym.readers.seating import Seating, TableLike, read_seating, repeated_stacks

from .call_result import Call, HeldHand
from .inputs import table_setting
from .spot import MAX_SEATS, Spot, find_seat


def call(
    stacks: TableLike,
    blinds: Amounts | None = None,
    *,
    range: RangeLike,
    jammer: int | str | None = None,
    caller: int | str | None = None,
    hand: str | None = None,
    ante: Amount | None = None,
    prizes: Amounts | None = None,
    others: Amounts = (),
    progress: OnProgress = lambda *_: None,
) -> Call:
    """Whether to call an all-in before the flop, if everyone else folds.

    Args:
        stacks: One table before posting, in order of action, so the last two are the blinds. It
            may be a file, or the text of a hand history, which also gives the blinds, the antes,
            the jammer, and as the caller the player whose cards it shows.
        blinds: The small blind, the big blind, and any ante that the big blind pays for all.
        range: The hands with which the jammer goes all in, such as `"22+, Ax"` or `"30%"`.
        jammer: A seat: its number from 1, a name, or a position such as `"CO"`.
        caller: A later seat.
        hand: The caller's cards, such as `"Ah9d"` or `"A9o"`.
        ante: What each player at the table pays before the blinds.
        prizes: From first place down. With them values are equities under the ICM, and without
            them chips.
        others: The stacks at other tables. `"97x25k"` is 97 stacks of 25,000.
        progress: Called with a label, the work done, and its total.

    Returns:
        The value of each ending, the equity that a call needs, and what each hand gains: exact,
        or in a large field as proven bounds.

    Raises:
        InputError: Something cannot be read, the caller acts before the jammer, a player cannot
            fold, a card is dealt twice, or the range is empty.
        LimitError: The table has more than 23 seats, or the field is too large even for bounds.

    >>> spot = call([10, 10], [0.5, 1], jammer="SB", caller="BB", range="any two")
    >>> spot.fold, spot.win, spot.needed
    (Fraction(9, 1), Fraction(20, 1), Fraction(9, 20))
    """
    seating = read_seating(stacks)
    players, history = len(seating.stacks), seating.history
    if players > MAX_SEATS:
        raise LimitError(
            f"a table has at most {MAX_SEATS} seats, not {players:,}; give the stacks at other "
            "tables with --others"
        )
    field = [*seating.stacks, *(history.away.values() if history else ())]
    field += repeated_stacks(others, "the other stacks")
    setting = table_setting(seating._replace(stacks=field), players, blinds, ante, prizes)
    spot = Spot(setting, *_seats(seating, jammer, caller))
    spot.check()
    if hand is None and history:
        hand = history.hole_cards.get(seating.names[spot.caller])
    jammed, held = parse_range(range), None if hand is None else _held(hand)
    from icmsym.poker.holdem.preflop import class_chances, heads_up_chances  # NumPy is slow

    progress("Counting the showdowns", 0, 1)
    shown = held and HeldHand(held[0], heads_up_chances(held[1], jammed))
    chances = class_chances(jammed)
    return Call._of(spot, *spot.values(progress), chances, shown, range)


def _seats(seating: Seating, jammer: object, caller: object) -> Sequence[int]:
    names, history = seating.names, seating.history
    jammed, heroes = (history.jammer, [*history.hole_cards]) if history else (None, [])
    seats = []
    for what, given, known in (
        ("jammer", jammer, jammed),
        ("caller", caller, heroes[0] if len(heroes) == 1 else None),
    ):
        if given is not None:
            seats.append(find_seat(given, f"the {what}", len(seating.stacks), names))
        elif known and known in names:
            seats.append(names.index(known))
        else:
            cause = "the hand history does not show it" if history else "a number or a position"
            raise InputError(f"give the {what}'s seat with --{what}: {cause}")
    if history and names[seats[0]] in history.entered:
        _check_first_in(history.entered, names[seats[0]], names[seats[0] + 1 : seats[1]])
    return seats


def _check_first_in(entered: Sequence[str], jammer: str, between: Sequence[str]) -> None:
    for name in entered[: entered.index(jammer)] or [n for n in entered if n in between]:
        raise InputError(
            f"in this hand {quoted(name)} calls or raises before the caller faces the all-in, but "
            "everyone else must fold; to leave that out, give the stacks as a list"
        )


def _held(hand: str) -> tuple[str, Range]:
    """Its name, and the ways to hold it."""
    name = card_names(hole_cards(hand)) or hand
    ways = parse_range(name, "the hand")
    if len({class_name(way)[:2] for way in ways}) > 1 or set(ways.values()) != {Fraction(1)}:
        raise InputError(f"the hand, {quoted(str(hand))}, is a range; give one, like Ah9d or A9o")
    return str(name).strip(), ways
