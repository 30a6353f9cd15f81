"""Which snapshots a study uses, with a note for each kind that is left out or looks odd."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from icmsym.base.errors import InputError, LimitError
from icmsym.readers.finishes import Snapshot

MAX_PLAYERS = 10_000
MAX_RATIO_DIGITS = 100


def usable(
    snapshots: Sequence[Snapshot], least: int, most: int | None, drop_repeats: bool
) -> tuple[list[Snapshot], list[str]]:
    """Those with from `least` to `most` players who have chips."""
    kept, notes = [*map(_without_busted, snapshots)], []
    if busted := sum(snapshot.stacks.count(0) for snapshot in snapshots):
        notes.append(f"Players left out, having no chips and the last places: {busted:,}.")
    if drop_repeats:
        distinct = {(s.stacks, s.places, s.prizes): s for s in reversed(kept)}
        notes.append(f"Snapshots left out as exact repeats: {len(kept) - len(distinct):,}.")
        kept = [s for s in kept if s is distinct[s.stacks, s.places, s.prizes]]
    least = max(least, 2)
    reasons: dict[str, Callable[[int], bool]] = {
        f"fewer than {least:,}": lambda players: players < least,
        f"more than {most or inf:,}": lambda players: players > (most or inf),
    }
    for reason, applies in reasons.items():
        if count := sum(applies(len(snapshot.stacks)) for snapshot in kept):
            notes.append(f"Snapshots left out, having {reason} players: {count:,}.")
            kept = [snapshot for snapshot in kept if not applies(len(snapshot.stacks))]
    if not kept:
        raise InputError(f"no snapshot is left to study. {' '.join(notes)}")
    for snapshot in kept:
        _check_limits(snapshot)
    return kept, [*notes, *_oddities(kept)]


def _without_busted(snapshot: Snapshot) -> Snapshot:
    if all(snapshot.stacks):
        return snapshot
    live = [seat for seat, stack in enumerate(snapshot.stacks) if stack]
    if any(snapshot.places[seat] >= len(live) for seat in live):
        raise InputError(
            f"{snapshot.where}: a player without chips finishes ahead of one who has some; "
            "mend the stack, or leave the snapshot out"
        )
    return snapshot._replace(
        stacks=tuple(snapshot.stacks[seat] for seat in live),
        places=tuple(snapshot.places[seat] for seat in live),
    )


def _check_limits(snapshot: Snapshot) -> None:
    if len(snapshot.stacks) > MAX_PLAYERS:
        raise LimitError(f"{snapshot.where} has more than the limit of {MAX_PLAYERS:,} players")
    if max(snapshot.stacks) > min(snapshot.stacks) * 10**MAX_RATIO_DIGITS:
        raise LimitError(
            f"{snapshot.where}: a study takes stacks within a factor of 10^{MAX_RATIO_DIGITS} "
            "of each other"
        )


def _oddities(snapshots: Sequence[Snapshot]) -> Iterator[str]:
    first_with = {tuple(sorted(s.stacks)): s for s in reversed(snapshots)}
    originals = set(map(id, first_with.values()))
    kinds = {
        "repeat another's stacks": [s for s in snapshots if id(s) not in originals],
        "have equal stacks only": [s for s in snapshots if len(set(s.stacks)) == 1],
        "pay some place more than the one above it": [
            s for s in snapshots if [*s.prizes] != sorted(s.prizes, reverse=True)
        ],
    }
    for kind, found in kinds.items():
        if found:
            first = found[0].where
            yield f"Snapshots kept although they {kind}: {len(found):,}; the first is {first}."
