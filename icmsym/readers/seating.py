"""One table as it sits, from a list, a file, or a poker site's hand history."""

import os
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from icmsym.base.amounts import Amounts, whole_number
from icmsym.base.errors import InputError, quoted
from icmsym.base.files import FilePath

from .arguments import listed
from .column import Entry, check_count, read_column
from .forms import AMOUNT
from .lists import names_file
from .pastes import is_hand_history
from .sheet import BOUNTY_NOTE
from .stacks import Stacks, stacks_in
from .text import decoded, read_content, source_name

TableLike: TypeAlias = Amounts | Stacks | FilePath

_POST = re.compile(
    rf"(?:posts (?:the |an? )?(?P<kind>small blind|big blind(?! ante)|(?:big blind )?ante)|antes)"
    rf"(?: of)? [\[(]?(?P<amount>{AMOUNT})",
    re.IGNORECASE,
)
_ALL_IN = re.compile(r"\ball[- ]?in\b", re.IGNORECASE)
_ACTION = re.compile(r"(posts|antes|calls|raises|bets|straddles?|(is |goes )?all[- ]?in)\b", re.I)
_AFTER_PREFLOP = re.compile(r"(?im)^\s*\*+ *(dealing )?(first )?(flop|summary|show ?down)")
_REPEAT = re.compile(r"(\d+) ?[x\N{MULTIPLICATION SIGN}] ?", re.IGNORECASE)


class History(NamedTuple):
    """`entered` has those who called or raised before the flop, in turn. `away` hold no cards."""

    blinds: tuple[Fraction, Fraction, Fraction]
    ante: Fraction
    entered: tuple[str, ...]
    jammer: str | None
    hole_cards: dict[str, str]
    away: dict[str, Fraction]


class Seating(NamedTuple):
    """The stacks are as written. Those of a hand history are in order of action."""

    stacks: Sequence[object]
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    history: History | None = None


def read_seating(table: TableLike) -> Seating:
    """Text of several lines is what a file would hold."""
    if isinstance(table, Stacks):
        return _as_listed(table)
    if isinstance(table, str) and "\n" in table.strip():
        content, source = table.encode(errors="replace"), "the pasted text"
    elif isinstance(table, os.PathLike) or (isinstance(table, str) and names_file(table, "stacks")):
        content, source = read_content(table), source_name(table)
    else:
        return Seating(listed(table, "stacks"))
    players = stacks_in(content, source)
    text = "" if content.startswith(b"PK") else decoded(content, source)
    return _as_played(players, text, source) if is_hand_history(text) else _as_listed(players)


def repeated_stacks(stacks: Amounts, what: str) -> list[object]:
    """A list in which `97x25k` stands for 97 stacks of 25,000."""
    if isinstance(stacks, str):
        if re.search(r"(?i)(^|[ ,])\d\d?,\d{3} ?x", stacks):
            raise InputError(f"{what}: write a count without a comma, as in 1200x25k")
        listed(_REPEAT.sub("", stacks), what)  # It refuses the comma in 97x25,500.
        stacks = _REPEAT.sub(r"\1x", stacks)
    found: list[object] = []
    for item in listed(stacks, what):
        repeat = _REPEAT.match(item) if isinstance(item, str) else None
        count = whole_number(repeat[1], f"{what}: a count") if repeat else 1
        check_count(len(found) + count, what)
        found += [repeat.string[repeat.end() :] if repeat else item] * count
    return found


def _as_listed(players: Stacks) -> Seating:
    is_numbered = all(name == f"Player {n}" for n, name in enumerate(players.names, 1))
    return Seating(players.stacks, () if is_numbered else players.names, players.notes)


def _as_played(players: Stacks, text: str, source: str) -> Seating:
    lines = [" ".join(line.split()) for line in _AFTER_PREFLOP.split(text)[0].split("\n")]
    stacks = dict(zip(players.names, players.stacks, strict=True))
    if len(stacks) < len(players.names):
        raise InputError(f"{source}: two players have one name; rename one of them")
    posts: dict[str, dict[str, Fraction]] = {"small blind": {}, "big blind": {}, "ante": {}}
    entered, jammer = list[str](), None
    for name, action in _actions(lines, players.names, source):
        if post := _POST.match(action):
            kind = (post["kind"] or "ante").lower().removeprefix("big blind ")
            chips = _posted(post["amount"], f"{source}, the {kind}")
            posts[kind][name] = posts[kind].get(name, 0) + chips
        elif action.lower().startswith(("posts", "antes", "straddle")):
            raise InputError(f"{source}: {quoted(f'{name} {action}')} is no blind and no ante")
        else:
            entered.append(name)
            if not jammer and _ALL_IN.search(action) and not action.lower().startswith("calls"):
                jammer = name
    if not any(posts.values()):
        raise InputError(
            f"{source} has seats, but nobody posts a blind, so the order of action is unknown; "
            "paste the hand at least up to the blinds"
        )
    seat_lines = [line for line in lines if re.match(r"(?i)seat \d+:", line)]
    absent = [line.partition(": ")[2] for line in seat_lines if "out of hand" in line]
    away = {n: stacks[n] for n in stacks if any(line.startswith(f"{n} (") for line in absent)}
    order = _in_order([name for name in stacks if name not in away], posts, source)
    small, big = (sum(posts[kind].values(), Fraction(0)) for kind in ("small blind", "big blind"))
    antes = posts["ante"]
    ante, for_table = max(antes.values(), default=Fraction(0)), Fraction(0)
    if antes.keys() == {order[-1]}:
        ante, for_table = for_table, ante
    elif any(antes.get(name, 0) != min(ante, stacks[name]) for name in order):
        raise InputError(f"{source}: the antes are neither one for all nor the big blind's alone")
    if big < small and not for_table:  # The big blind is all in for less.
        big = small
    dealt = (re.match(r"(?i)dealt to (.+?):? ?\[([^\]]+)\]", line) for line in lines)
    cards = {found[1]: found[2] for found in dealt if found and found[1] in stacks}
    history = History((small, big, for_table), ante, tuple(entered), jammer, cards, away)
    notes = (BOUNTY_NOTE,) if any("bounty" in line.lower() for line in seat_lines) else ()
    return Seating([stacks[name] for name in order], tuple(order), notes, history)


def _actions(lines: Sequence[str], names: Sequence[str], source: str) -> Iterator[tuple[str, str]]:
    """Who puts in chips, and in what words. Of `Al` and `Al B`, the longer name is tried first."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    spoken = re.compile(rf"({choices}) ?:? (.+)")
    for line in lines:
        if (found := spoken.fullmatch(line)) and _ACTION.match(found[2]):
            yield found[1], found[2]
        elif not found and re.match(r'[^"]* (posts|calls|raises) ', line):
            raise InputError(f"{source}: {quoted(line, 80)} is by a player who has no seat line")


def _posted(text: str, where: str) -> Fraction:
    """As in any file, 1.200 is refused: it may be 1200."""
    return read_column([Entry(where, text.rstrip("."))]).values[0]


def _in_order(names: list[str], posts: dict[str, dict[str, Fraction]], source: str) -> list[str]:
    """The seats turned until the big blind is last. The small blind may be dead."""
    if len(big := [name for name in names if name in posts["big blind"]]) == 1:
        after = names.index(big[0]) + 1
        order = names[after:] + names[:after]
        if [*posts["small blind"]] in ([], order[-2:-1]):
            return order
    raise InputError(
        f"{source}: one player must post the big blind, and only the one before them the small "
        "blind; give the stacks as a list, in order of action"
    )
