"""Snapshots of tournaments: each player's stack at some moment, and the place they went on to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.files import FilePath
from icmsym.base.json_text import JsonNumber, parse_json

from .column import Entry, read_column
from .places import place_range
from .records import Records, find_records, heading_key, label_key
from .text import read_text, source_name, unfenced

HEADINGS = {
    "snapshot": ("snapshot", "snapshot id"),
    "stack": ("stack", "stacks", "chips", "chip count"),
    "place": ("place", "finish"),
    "event": ("event", "event id"),
    "prize": ("prize", "payout"),
}
REQUIRED = ("snapshot", "stack", "place")
_LISTS = ("chip_counts", "places", "payouts")


class Snapshot(NamedTuple):
    """`places` count from 0, and go with `stacks`. `prizes` are from first place down.

    Snapshots of one tournament have the same `event`, which is None where the file cannot say.
    """

    where: str
    event: str | None
    stacks: ExactAmounts
    places: tuple[int, ...]
    prizes: ExactAmounts


def read_snapshots(path: FilePath) -> tuple[list[Snapshot], list[str]]:
    """A table with a row for each player, or Kim's JSON; and notes on how it was read."""
    text, source = unfenced(read_text(path)), source_name(path)
    read = _from_json if text.lstrip().startswith("{") else _from_table
    snapshots, notes = read(text, source)
    if not snapshots:
        raise InputError(f"{source} holds no snapshot; give a row for each player")
    if snapshots[0].event is None:
        notes.append(
            f"{source} names no events, so each snapshot counts as one. If several come from one "
            "tournament, the errors are too small."
        )
    return snapshots, notes


def _from_table(text: str, source: str) -> tuple[list[Snapshot], list[str]]:
    table = _records(text, source)
    columns = {name: table.column(index) for name, index in _indices(table).items()}
    prizes, notes = _prizes(columns.pop("prize", []))
    if not any(entry.text for entry in columns.get("event", [])):
        columns.pop("event", None)
    for name, entries in columns.items():
        for entry in entries:
            if not entry.text:
                raise InputError(f"{entry.where}: the {name} is missing; give it in every row")
    stacks = _stacks(columns["stack"])
    members: dict[tuple[str | None, str], list[int]] = {}
    for row, label in enumerate(columns["snapshot"]):
        event = label_key(columns["event"][row].text) if "event" in columns else None
        members.setdefault((event, label_key(label.text)), []).append(row)
    snapshots, events_with = [], Counter(label for _, label in members)
    for (event, key), rows in members.items():
        name = f"snapshot {quoted(columns['snapshot'][rows[0]].text)}"
        if events_with[key] > 1:
            name += f" of the event {quoted(columns['event'][rows[0]].text)}"
        places = _places([columns["place"][row] for row in rows], name, first=1)
        paid = sorted(zip(places, (prizes[row] for row in rows), strict=True)) if prizes else []
        where = f"{source}, row {table.rows[rows[0]].number}, {name}"
        chips = tuple(stacks[row] for row in rows)
        snapshots.append(Snapshot(where, event, chips, places, tuple(prize for _, prize in paid)))
    return snapshots, notes


def _records(text: str, source: str) -> Records:
    """Failing a whole header, part of one serves to say which column is missing."""
    for enough in (3, 2, 1):

        def is_header(keys: set[str], enough: int = enough) -> bool:
            return sum(not keys.isdisjoint(HEADINGS[name]) for name in REQUIRED) >= enough

        if table := find_records(text, source, is_header):
            return table
    raise InputError(
        f"{source} has no header; it needs the columns snapshot, stack and place, "
        "and may have event. JSON must begin with its brace"
    )


def _indices(table: Records) -> dict[str, int]:
    where, indices = f"{table.source}, row {table.header.number}", {}
    keys = [*map(heading_key, table.header.cells)]
    for name, spellings in HEADINGS.items():
        found = [i for i, key in enumerate(keys) if key == name] or [
            i for i, key in enumerate(keys) if key in spellings
        ]
        if len(found) > 1:
            raise InputError(f"{where}: two columns hold the {name}; keep one")
        if found:
            indices[name] = found[0]
        elif name in REQUIRED:
            raise InputError(
                f"{where}: the column {quoted(name)} is missing; "
                "a table needs snapshot, stack and place"
            )
    return indices


def _stacks(entries: Sequence[Entry]) -> list[Fraction]:
    stacks = read_column(entries).values
    for entry, stack in zip(entries, stacks, strict=True):
        if stack < 0:
            raise InputError(f"{entry.where}: {quoted(entry.text)} is negative; give 0 or more")
    return stacks


def _prizes(entries: Sequence[Entry]) -> tuple[list[Fraction], list[str]]:
    """They only serve to check the places, so a column of seats or tickets is no reason to stop."""
    try:
        return read_column([entry._replace(text=entry.text or "0") for entry in entries]).values, []
    except InputError as error:
        return [], [f"The places were not compared with the prizes. {error}."]


def _places(entries: Sequence[Entry], snapshot: str, first: int) -> tuple[int, ...]:
    """Each of the places from `first` on is taken once."""
    last, places = first + len(entries) - 1, dict[int, None]()
    for entry in entries:
        span = place_range(entry.text)
        if span is None or len(span) != 1:
            raise InputError(
                f"{entry.where}: {quoted(entry.text)} is not a single place; write it like 2"
            )
        if span.start - first in places:
            raise InputError(
                f"{entry.where}: place {span.start} is given twice in {snapshot}; "
                "each player needs a place of their own"
            )
        places[span.start - first] = None
    for entry, place in zip(entries, places, strict=True):
        if not 0 <= place < len(entries):
            raise InputError(
                f"{entry.where}: place {place + first} does not fit {snapshot}, whose "
                f"{len(entries):,} listed players take the places from {first} to {last}; "
                "list everyone who was left"
            )
    return tuple(places)


def _from_json(text: str, source: str) -> tuple[list[Snapshot], list[str]]:
    document = parse_json(text, source, key=str.casefold)
    members = document if isinstance(document, dict) else {}
    lists = {}
    for key in _LISTS if "payouts" in members else _LISTS[:2]:
        if not isinstance(members.get(key), list):
            raise InputError(
                f"{source}: the list {quoted(key)} is missing; the JSON needs chip_counts and "
                "places, each with a list for every snapshot, and may have payouts"
            )
        lists[key] = members[key]
    if len(set(map(len, lists.values()))) > 1:
        lengths = ", ".join(f"{key} has {len(values):,}" for key, values in lists.items())
        raise InputError(f"{source}: each list needs an entry for every snapshot, but {lengths}")
    guess = (
        f"{source} names no events, so snapshots with the same first two payouts count as one "
        "tournament."
    )
    return [*_json_snapshots(lists, source)], [guess] * ("payouts" in lists)


def _json_snapshots(lists: dict[str, list[object]], source: str) -> Iterator[Snapshot]:
    for number, parts in enumerate(zip(*lists.values(), strict=True), 1):
        name = f"snapshot {number}"
        where = f"{source}, {name}"
        chips, places, *payouts = (
            _entries(part, f"{where}, {key}") for key, part in zip(lists, parts, strict=True)
        )
        if len(chips) != len(places):
            raise InputError(
                f"{where} has {len(chips):,} chip counts and {len(places):,} places; "
                "give one of each for every player"
            )
        prizes = tuple(read_column(payouts[0]).values if payouts else ())
        event = None if not payouts else f"paying {prizes[:2]}" if prizes else where
        yield Snapshot(where, event, tuple(_stacks(chips)), _places(places, name, first=0), prizes)


def _entries(part: object, where: str) -> list[Entry]:
    if not isinstance(part, list) or not all(isinstance(item, str) for item in part):
        raise InputError(f"{where}: this must be a list of numbers")
    return [
        Entry(f"{where}, entry {n}", item, dot_is_decimal=isinstance(item, JsonNumber))
        for n, item in enumerate(part, 1)
    ]
