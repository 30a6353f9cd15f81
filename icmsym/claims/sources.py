"""The three texts whose claims are checked."""

from typing import NamedTuple


class Source(NamedTuple):
    heading: str
    citation: str


PAPER = Source(
    "The paper",
    'George T. Gilbert, "The Independent Chip Model and Risk Aversion", arXiv:0911.3100 (2009)',
)
BLUFFING_POST = Source(
    "The bluffing post",
    '"It\'s More Likely Your Opponent is Bluffing When It Comes to Large Bets in Poker"',
)
VALUE_POST = Source(
    "The expected-value post", 'the one on expected value in the blog "pokeit method"'
)
