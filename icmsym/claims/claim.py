"""A claim: where it is printed, the script that checks it, and false variants of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ..errors import LimitError
from .argument import Argument
from .sources import Source

K_RANGE = range(11)
PLAYERS_RANGE = range(3, 8)


@dataclass(frozen=True)
class Scope:
    """How far the checks that depend on a size go, and whether Coq takes part."""

    max_k: int = 6
    max_players: int = 6
    coq: bool = False

    def __post_init__(self) -> None:
        for name, size, allowed in (
            ("--max-k", self.max_k, K_RANGE),
            ("--max-players", self.max_players, PLAYERS_RANGE),
        ):
            if not isinstance(size, int) or size not in allowed:
                raise LimitError(f"{name} goes from {allowed[0]} to {allowed[-1]}, not {size}")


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
