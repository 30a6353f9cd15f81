"""The three texts whose claims are checked."""

from typing import NamedTuple


class Source(NamedTuple):
    """`key` is its entry in proofs/sources.bib."""

    heading: str
    key: str


PAPER = Source("The paper", "gilbert")
BLUFFING_POST = Source("The bluffing post", "bluffing")
VALUE_POST = Source("The expected-value post", "value")
