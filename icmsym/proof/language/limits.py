"""How large a statement may be. docs/prove.md lists these limits."""

from collections.abc import Sequence
from math import perm
from typing import NamedTuple

from icmsym.proof.kernel.terms import Term

MAX_CHARACTERS = 100_000
MAX_DIGITS = 1_000
MAX_NAME = 40
MAX_NESTING = 60
MAX_POWER = 1_000
MAX_DERIVATIVES = 10
MAX_PLAYERS = 12
MAX_ORDERS = 20_000
MAX_VARIABLES = 50
MAX_CONDITIONS = 200
MAX_STEPS = 500

TOO_DEEP = f"this is nested past the limit of {MAX_NESTING} levels"
TOO_HIGH = f"this power is past the limit of {MAX_POWER:,} (powers of powers multiply)"


class Size(NamedTuple):
    nesting: int = 0
    power: int = 1
    derivatives: int = 0


def size_of(term: Term, parts: Sequence[Size]) -> Size:
    """From the sizes of the term's arguments. A long sum or product counts as one level."""
    family = ("+", "-") if term.op in ("+", "-") else ("*",) if term.op == "*" else ()
    levels = [part.nesting + 1 for part in parts]
    if family and term.args[0].op in family:
        levels[0] -= 1
    power = max((part.power for part in parts), default=1)
    return Size(
        max(levels, default=0),
        power * max(abs(int(term.args[1].value)), 1) if term.op == "^" else power,
        max((part.derivatives for part in parts), default=0) + (term.op == "diff"),
    )


def excess(term: Term, size: Size) -> str | None:
    """Which limit the term is past, if any."""
    if size.nesting > MAX_NESTING:
        return TOO_DEEP
    if size.power > MAX_POWER:
        return TOO_HIGH
    if size.derivatives > MAX_DERIVATIVES:
        return f"this is past the limit of {MAX_DERIVATIVES} derivatives"
    if term.op in ("p", "q", "g", "equity"):
        counts = [len(arg.args) if arg.op == "items" else 1 for arg in term.args]
        if (counts[0] if term.op == "equity" else sum(counts)) > MAX_PLAYERS:
            return f"this is past the limit of {MAX_PLAYERS} players"
        if term.op == "equity" and _paid_orders(*counts) > MAX_ORDERS:
            return (
                f"this equity is a sum over more than the limit of {MAX_ORDERS:,} orders; "
                "pay fewer places, or use icmsym equity for numbers"
            )
    return None


def _paid_orders(players: int, prizes: int) -> int:
    return sum(perm(players - 1, ahead) for ahead in range(min(players, prizes)))
