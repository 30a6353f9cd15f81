"""A claim: where it is printed, and what settles it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from icmsym.base.errors import LimitError
from icmsym.render.blocks import Block

K_RANGE, PLAYERS_RANGE = range(11), range(3, 7)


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


class Source(NamedTuple):
    """`key` is its entry in proofs/sources.bib, and `note` is about it."""

    heading: str
    key: str
    note: str


PAPER = Source("The paper", "gilbert", "paper.md")
BLUFFING_POST = Source("The bluffing post", "bluffing", "bluffing.md")
VALUE_POST = Source("The expected-value post", "value", "expected-value.md")


class ClaimIsFalse(Exception):
    """An exact check disagrees with the claim."""


def confirm(holds: bool, what: str) -> None:
    if holds is not True:
        raise ClaimIsFalse(f"it is not true that {what}")


class Computation(NamedTuple):
    """What an enumeration found: in words, and as figures for the claim's scope."""

    blocks: Sequence[Block] = ()
    figures: Mapping[str, object] = {}
    witness: Mapping[str, str] = {}


@dataclass(frozen=True)
class Claim:
    """It has its `status` if its results hold as its note states them, and all its checks pass.

    `results` are printed and `rests_on` are not; both are ids, apart by spaces. `scope` may name
    {k}, {n}, the figures of the computation, and {coq}, which has Coq prove the claim too.
    """

    id: str
    title: str
    source: Source
    place: str
    status: Literal["proved", "reproduced", "erratum", "caveat"]
    scope: str
    results: str = ""
    _: KW_ONLY
    rests_on: str = ""
    correction: str = ""  # Of an erratum or a caveat, for a reader who has not seen its source.
    other_note: str = ""
    computation: Callable[[], Computation] = Computation
    cross_check: Callable[[Scope], None] = lambda _: None

    @property
    def note(self) -> str:
        return self.other_note or self.source.note
