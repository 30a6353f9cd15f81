"""A claim: where it is printed, the script that checks it, and false variants of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from icmsym.base.errors import LimitError

from .argument import Argument
from .sources import Source

K_RANGE = range(11)
# With 7 players, the check that the scenarios add up has 32 divisors in common and is out of reach.
PLAYERS_RANGE = range(3, 7)


@dataclass(frozen=True)
class Scope:
    """How far the checks that depend on a size go, and whether Coq takes part."""

    max_k: int = 6
    max_players: int = 6
    coq: bool = False

    def __post_init__(self) -> None:
        for name, size, allowed, beyond in (
            ("--max-k", self.max_k, K_RANGE, "induction covers every k"),
            ("--max-players", self.max_players, PLAYERS_RANGE, "induction covers any number"),
        ):
            if not isinstance(size, int) or size not in allowed:
                limits = f"{name} goes from {allowed[0]} to {allowed[-1]}"
                raise LimitError(f"{limits}, not {size}; {beyond}")


Script: TypeAlias = Callable[..., Argument]


@dataclass(frozen=True)
class Claim:
    id: str
    title: str
    source: Source
    place: str
    script: Script
    # Keyword arguments that make the script assert something false. It must then not pass.
    false_variants: Mapping[str, Mapping[str, object]]


def claim(
    id: str, title: str, source: Source, place: str, **false_variants: Mapping[str, object]
) -> Callable[[Script], Claim]:
    """The script takes a `Scope`; its keyword defaults are what the claim asserts."""
    return lambda script: Claim(id, title, source, place, script, false_variants)
