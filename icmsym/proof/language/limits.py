"""How large a statement may be. docs/language.md lists these limits."""

from collections.abc import Sequence
from typing import NamedTuple

from icmsym.proof.kernel.definitions import definition
from icmsym.proof.kernel.terms import Term, fold

from .poker import TABLES

MAX_CHARACTERS = 100_000
MAX_DIGITS = 1_000
MAX_NAME = 40
MAX_NESTING = 60
MAX_POWER = 1_000
MAX_DERIVATIVES = 10
MAX_SHARES = 12
MAX_PLAYERS = 50
MAX_UNFOLDED = 20_000
MAX_BUILT = 500_000
MAX_VARIABLES = 200
MAX_CONDITIONS = 400
MAX_STEPS = 500

TOO_DEEP = f"this is nested past the limit of {MAX_NESTING} levels"
TOO_MANY_BUILT = f"written out, these lists may be past the limit of {MAX_BUILT:,} operations"
TOO_HIGH = f"this power is past the limit of {MAX_POWER:,} (powers of powers multiply)"
_ROWS = ("*", "and", "or")


class Size(NamedTuple):
    nesting: int = 0
    power: int = 1
    derivatives: int = 0
    connectives: int = 0


def size_of(term: Term, parts: Sequence[Size]) -> Size:
    """From the sizes of the term's arguments. A long sum or product counts as one level."""
    family = ("+", "-") if term.op in ("+", "-") else (term.op,) if term.op in _ROWS else ()
    levels = [part.nesting + 1 for part in parts]
    if family and term.args[0].op in family:
        levels[0] -= 1
    power = max((part.power for part in parts), default=1)
    return Size(
        max(levels, default=0),
        power * max(abs(int(term.args[1].value)), 1) if term.op == "^" else power,
        max((part.derivatives for part in parts), default=0) + (term.op in ("diff", "slope")),
        sum(part.connectives for part in parts) + 1 if term.op in ("and", "or") else 0,
    )


def excess(term: Term, size: Size) -> str | None:
    """Which limit the term is past, if any."""
    if size.nesting > MAX_NESTING:
        return TOO_DEEP
    if size.power > MAX_POWER:
        return TOO_HIGH
    if size.derivatives > MAX_DERIVATIVES:
        return f"this is past the limit of {MAX_DERIVATIVES} derivatives"
    if size.connectives >= MAX_CONDITIONS:
        return f"this is past the limit of {MAX_CONDITIONS} conditions"
    counts = [len(arg.args) if arg.op == "items" else 1 for arg in term.args]
    if term.op in ("p", "q", "g") and sum(counts) > MAX_SHARES:
        return f"this is past the limit of {MAX_SHARES} players"
    if term.op in TABLES and max(counts) > MAX_PLAYERS:
        return f"this is past the limit of {MAX_PLAYERS} players or prizes"
    return None


class BlowsUp(Exception):
    pass


def unfolded_degree(term: Term, known: dict[Term, int]) -> int:
    """A bound on the degree with all definitions written out. Raises BlowsUp past the limits."""

    def meaning(node: Term) -> Term | None:
        is_defined = node.op == "each" or (node.op == "call" and node.args[0].op == "definition")
        return definition(node) if is_defined and node.is_closed else None

    def parts(node: Term) -> Sequence[Term]:
        visits[0] += 1
        if visits[0] > MAX_UNFOLDED:
            raise BlowsUp(f"written out, this is past the limit of {MAX_UNFOLDED:,} operations")
        return node.args if (body := meaning(node)) is None else [body]

    def degree(node: Term, below: list[int]) -> int:
        total = sum(below) if node.op in ("*", "/") else max(below, default=1)
        total *= max(abs(int(node.args[1].value)), 1) if node.op == "^" else 1
        if total > 10 * MAX_POWER:
            raise BlowsUp(f"written out, this is past the limit of degree {10 * MAX_POWER:,}")
        return total

    visits = [0]
    return fold(term, degree, parts, known)
